/* A level in memory: what both the text format and TMX are read into. */
#ifndef VG3_HOST_MODEL_H
#define VG3_HOST_MODEL_H

#include "common/hash_table.h"
#include "common/picture_component.h"
#include "host/base/arena.h"

#include <stdbool.h>
#include <vg3obj-host/level.h>

/* What an instance that was spawned from a tile looks like. It is a component, so that the picture
 * stays with the instance through saves, and it says enough to draw a tile that has since been
 * erased from the map. */
VGAG3_STRUCT(
    tile_picture, (uint32_t, tile), /* from vg3_tile_key, with flips in the top bits as in a gid */
    (int16_t, x, y), /* from the instance's corner, before it is rotated about its centre */
    (uint16_t, w, h), (int16_t, degrees), (uint16_t, layer)); /* the low bits of the layer's key */

/* A place in a file. Line 0 is the file as a whole. In JSON, the line is 0 and `file` goes on to
 * name the place: "map.tmj: layers[2].objects[5]". */
struct location {
    const char *file;
    int line;
};

struct property {
    /* `text` is the value as written, whatever its kind. For a reference to an object,
     * `number` is the index of a label. */
    struct vg3_property value;
    struct location location;
    uint32_t owner_length; /* of "a" in the name "a.b" of a member of a class or list; else 0 */
    bool optional;         /* not set by the level's author, so a type need not declare it */
    bool has_mistake;      /* that the reader has reported */
    bool too_large; /* written as a number beyond the limit, so it can only be declared as text */
};

struct properties {
    struct property *items;
    size_t count;
};

/* An object's type, properties and shape. All cells with the same symbol or tile share one. */
struct blueprint {
    const char *type; /* "" for none */
    const char *name; /* or NULL */
    struct properties properties;
    const struct vg3_point *points; /* from the corner of the placement */
    size_t point_count;
    struct vg3_slope slope;
    struct location location;
    uint64_t key;      /* see origin.h */
    bool is_in_grid;   /* it is placed in cells, and `key` is shared by them */
    bool is_for_lines; /* [objects] lines that differ only in place, or a shape's edges, share it
                          and `key` */
    bool starts_outside_cell; /* in a text level */
    struct tile_picture picture;
    uint32_t gid; /* of a tile in a tile layer */
    uint16_t layer;
    bool hidden;
    bool from_tile;
    bool is_scenery;         /* its class had no type when the level was read */
    bool is_by_rule;         /* its type comes from a rule, not from its class */
    bool is_cell_by_rule;    /* and that type could be in `grid_types` */
    bool has_picture;        /* of a tile's several shapes, only the first shows its picture */
    struct level_grid *grid; /* if it makes cells of a tile grid, and no instances */
    uint16_t cell_kind;
    size_t index, first_placement;
    const struct blueprint *next;
};

/* One object of the level: a blueprint at a place. */
struct placement {
    const struct blueprint *blueprint;
    struct vg3_rect rect;
    union {
        struct vg3_point cell; /* in a grid; in an object layer `x` counts the objects */
        int line;              /* if its blueprint is for lines */
    };
};

static inline struct location location_of(const struct placement *placement)
{
    const struct location first = placement->blueprint->location;
    return placement->blueprint->is_for_lines ? (struct location){first.file, placement->line}
                                              : first;
}

/* A class that a map uses and that had no type when it was read, where it is first used. */
struct unknown_class {
    const char *name;
    struct location location;
    const struct unknown_class *next;
};

/* What references point to. Label 0 is "no object". */
struct label {
    const char *name;
    size_t placement; /* counted from 1; 0 if no object has the label */
    int line;         /* of a text level that gives it to an object or a symbol, or 0 */
};

struct vg3_level {
    struct arena arena;
    struct vg3_spawn info;
    ARRAY(const char *) files; /* the level's own first */
    ARRAY(const char *) warnings;
    const struct blueprint *blueprints; /* in the order of their first placements */
    size_t blueprint_count;
    ARRAY(struct placement) placements;
    ARRAY(struct label) labels;
    size_t most_properties, most_points; /* of any one blueprint */
    unsigned int
        *ids; /* of the instance last seen for each placement; may be NULL or out of date */
    struct hash_table by_origin; /* empty until the first respawn */
    struct vg3_point cell;       /* its size */
    const char *const *grid_types;
    size_t grid_type_count;
    struct level_grid *grids;
    const struct unknown_class *unknown_classes;
    struct tile_map *map; /* NULL for a text level */
};

enum { LEVEL_ERROR_SIZE = 2048 };

/* Sets the last error to "FILE:LINE: text", and returns -1. */
__attribute__((format(printf, 3, 4))) int vg3_level_error(int errnum, struct location location,
                                                          const char *format, ...);

/* Adds the warning "FILE:LINE: text", unless the level has that one or MAX_WARNINGS already. It
 * fails only for lack of memory. */
__attribute__((format(printf, 3, 4))) int
vg3_level_warn(struct vg3_level *level, struct location location, const char *format, ...);

/* Sets the last error to ENOMEM, and returns -1. */
int vg3_level_no_memory(const char *file);

#endif
