/* What both formats are read into. */
#ifndef VG3_LEVEL_MODEL_H
#define VG3_LEVEL_MODEL_H

#include "arena.h"

#include <stdbool.h>
#include <vg3obj-host/level.h>

/* The component by which an instance made from a tile knows its placement. It is in the world, so
 * that pictures follow their instances through saves and rewinds. */
#define TILE_COMPONENT "vg3.tile"

/* A place in a file. Line 0 is the file as a whole. */
struct origin {
    const char *file;
    int line;
};

struct property {
    /* `text` is the value as written, whatever its kind. An object's `number` is a label's. */
    struct vg3_property value;
    struct origin origin;
    bool optional; /* not set by the level's author, so a type need not declare it */
};

struct properties {
    struct property *items;
    size_t count;
};

/* All of an object but its place. The cells of a layer with one symbol or tile share one. */
struct blueprint {
    const char *type; /* "" for none */
    struct properties properties;
    const struct vg3_point *points; /* from the corner of the placement */
    size_t point_count;
    struct vg3_slope slope;
    struct origin origin;
    uint32_t gid; /* of a tile in a tile layer */
    uint16_t layer;
    bool hidden;
    bool from_tile;
    bool has_picture; /* of a tile's several shapes, only the first has */
    size_t index;
    const struct blueprint *next;
};

struct placement {
    const struct blueprint *blueprint;
    struct vg3_rect rect;
    struct vg3_point cell; /* in a tile layer; in an object layer `x` counts the objects */
};

/* What references point to. Label 0 is "no object". */
struct label {
    const char *name;
    size_t placement; /* counted from 1; 0 if no object has the label */
};

struct vg3_level {
    struct arena arena;
    struct vg3_spawn info;
    const char **files;
    size_t file_count;
    const struct blueprint *blueprints; /* in the order of their first placements */
    size_t blueprint_count;
    struct placement *placements;
    size_t placement_count;
    struct label *labels;
    size_t label_count;
    size_t most_properties, most_points; /* of any one blueprint */
    unsigned int *ids; /* of the instance last spawned from each placement; NULL before */
    size_t last_respawned;
    struct tile_map *map; /* NULL for a text level */
};

/* Sets the last error to "FILE:LINE: text", and gives -1. */
__attribute__((format(printf, 3, 4))) int vg3_level_error(int errnum, struct origin origin,
                                                          const char *format, ...);

/* Sets the last error to ENOMEM, and gives -1. */
int vg3_level_no_memory(const char *file);

#endif
