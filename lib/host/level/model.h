/* A level in memory: what both the text format and TMX are read into. */
#ifndef VG3_HOST_MODEL_H
#define VG3_HOST_MODEL_H

#include "common/array.h"
#include "host/base/arena.h"

#include <stdbool.h>
#include <vg3obj-host/level.h>

/* An instance that was spawned from a tile has this component, which holds the index of its
 * placement. It is in the world so that the picture stays with it through saves and rewinds. */
#define TILE_COMPONENT "vg3.tile"

/* A place in a file. Line 0 is the file as a whole. */
struct location {
    const char *file;
    int line;
};

struct property {
    /* `text` is the value as written, whatever its kind. For a reference to an object,
     * `number` is the index of a label. */
    struct vg3_property value;
    struct location location;
    bool optional;  /* not set by the level's author, so a type need not declare it */
    bool too_large; /* written as a number beyond the limit, so it can only be declared as text */
};

struct properties {
    struct property *items;
    size_t count;
};

/* An object's type, properties and shape. All cells with the same symbol or tile share one. */
struct blueprint {
    const char *type; /* "" for none */
    struct properties properties;
    const struct vg3_point *points; /* from the corner of the placement */
    size_t point_count;
    struct vg3_slope slope;
    struct location location;
    uint32_t gid; /* of a tile in a tile layer */
    uint16_t layer;
    bool hidden;
    bool from_tile;
    bool has_picture; /* of a tile's several shapes, only the first shows its picture */
    size_t index;
    const struct blueprint *next;
};

/* One object of the level: a blueprint at a place. */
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
    ARRAY(const char *) files;          /* the level's own first */
    const struct blueprint *blueprints; /* in the order of their first placements */
    size_t blueprint_count;
    ARRAY(struct placement) placements;
    ARRAY(struct label) labels;
    size_t most_properties, most_points; /* of any one blueprint */
    unsigned int *ids;     /* of the instance last spawned from each placement; NULL before */
    size_t last_respawned; /* the placement at which the search for the next one starts */
    struct tile_map *map;  /* NULL for a text level */
};

/* Sets the last error to "FILE:LINE: text", and returns -1. */
__attribute__((format(printf, 3, 4))) int vg3_level_error(int errnum, struct location location,
                                                          const char *format, ...);

/* Sets the last error to ENOMEM, and returns -1. */
int vg3_level_no_memory(const char *file);

#endif
