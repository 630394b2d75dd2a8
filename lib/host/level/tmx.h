/* What the parts of the TMX reader share. */
#ifndef VG3_LEVEL_TMX_H
#define VG3_LEVEL_TMX_H

#include "tile-map.h"
#include "xml.h"

/* doc/tiled.md states these. */
enum {
    MAX_CELLS = 1 << 26, /* of all tile layers together */
    MAX_GID = 1 << 22,
    MAX_LAYERS = 1 << 14,
    MAX_PICTURE_SIDE = 1 << 14,
    MAX_PIXELS = 1 << 28, /* of all pictures together */
    MAX_SHAPES = 256,     /* of one tile */
    MAX_TEMPLATE_DEPTH = 16
};

struct tmx {
    struct reader *reader;
    struct tile_map *map;
    struct entry *tilesets, *templates, *pictures; /* by path */
    struct layer **layer_tail;
    struct box extent; /* of the chunks, in cells */
    size_t cells, pixels;
    unsigned char *needs_look; /* by gid: it spawns, or is out of range */
    int template_depth;
    bool infinite;
};

/* An object's geometry, or a tile's collision shape. */
struct shape {
    enum { SHAPE_RECTANGLE, SHAPE_ELLIPSE, SHAPE_POLYGON, SHAPE_POLYLINE } kind;
    /* The corners, clockwise from the top left one, or a polygon's or polyline's points. */
    struct vector *points;
    size_t count;
};

/* An `<object>` with what it inherits from its template. */
struct object {
    const char *type, *name;
    struct properties properties;
    struct vector position, size;
    double degrees;
    bool visible;
    const struct node *outline; /* <ellipse>, <point>, <polygon>, <polyline> or <text> */
    const struct tile *tile;
    uint32_t flips;
    struct origin origin;
};

/* One of the objects that a tile in a tile layer spawns. */
struct stamp {
    struct blueprint *blueprint;
    struct vg3_rect rect; /* in the cell 0,0 */
    struct stamp *next;
};

/* What a `<tile>` says beyond its picture. */
struct tile_traits {
    const char *type;
    struct properties properties;
    struct object *shapes;
    size_t shape_count;
    struct origin origin;
    struct stamp *stamps[1 << (32 - FLIP_SHIFT)]; /* by flips, for the layer that last used them */
};

/* tmx-properties.c */

/* Gives the path of a file that `node` names, which is relative to the node's own file. */
const char *vg3_tmx_path(struct reader *reader, const struct node *node, const char *name);

/* Gives the class of a tile or an object, whichever way it was saved, or "". */
const char *vg3_tmx_class(const struct node *node);

/* Gives the `<properties>` of a node. */
struct properties vg3_tmx_properties(struct reader *reader, const struct node *node);

/* Gives `own`, and those of `inherited` that it does not override. */
struct properties vg3_tmx_inherit(struct reader *reader, struct properties inherited,
                                  struct properties own);

/* Gives `list` with a property that the author did not write, unless it has one of that name. */
struct properties vg3_tmx_imply(struct reader *reader, struct properties list,
                                struct vg3_property implied);

/* Gives the label of an object's id. */
size_t vg3_tmx_label(struct reader *reader, int64_t id);

/* tmx-data.c */

/* Gives the bytes of a `<data encoding="base64">`. */
struct content vg3_tmx_base64(struct reader *reader, const struct node *node);

/* Gives the `count` cells of `node`, which is `data` or one of its chunks. */
uint32_t *vg3_tmx_cells(struct reader *reader, const struct node *data, const struct node *node,
                        size_t count);

/* tmx-tileset.c */

/* Gives the picture of an `<image>`, or NULL if the node is NULL or names none. */
const struct picture *vg3_tmx_picture(struct tmx *tmx, const struct node *image);

/* Gives the tileset that a `<tileset>` holds or names. */
const struct tileset *vg3_tmx_tileset(struct tmx *tmx, const struct node *node);

/* Reads the `<tileset>` children of the map, and numbers their tiles. */
void vg3_tmx_number_tiles(struct tmx *tmx, const struct node *root);

/* tmx-shape.c */

/* Gives the shape of an object that is no tile, in its parent's coordinates. */
struct shape vg3_tmx_shape(struct reader *reader, const struct object *object);

struct shape vg3_tmx_rectangle(struct reader *reader, struct box box);

/* Gives a collision shape as it lies on its tile's picture, when that covers `box`. */
struct shape vg3_tmx_shape_on_tile(struct reader *reader, const struct object *object,
                                   const struct tile *tile, uint32_t flips, struct box box);

/* Turns a shape about 0,0 and then moves it. */
void vg3_tmx_place_shape(struct shape *shape, double degrees, struct vector offset);

struct box vg3_tmx_bounds(struct shape shape);

struct box vg3_tmx_union(struct box first, struct box second);

/* Rounds to a rectangle of at least 1 by 1. */
struct vg3_rect vg3_tmx_round(struct reader *reader, struct box box);

/* Gives a blueprint the points of a polygon or polyline, and the slope if it is one. */
void vg3_tmx_outline(struct reader *reader, struct blueprint *blueprint, struct shape shape,
                     bool may_slope);

/* tmx-objects.c */

struct object vg3_tmx_object(struct tmx *tmx, const struct node *node);

void vg3_tmx_object_layer(struct tmx *tmx, const struct node *node, struct layer *layer);

/* tmx-cells.c */

void vg3_tmx_tile_layer(struct tmx *tmx, const struct node *node, struct layer *layer);

/* Notes how far the picture of a tile lies from the instance that it spawns. */
void vg3_tmx_note_worn(struct tile_map *map, struct box picture, struct box instance);

#endif
