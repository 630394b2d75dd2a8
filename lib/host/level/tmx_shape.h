/* From Tiled's shapes to rectangles, slopes and points. */
#ifndef VG3_HOST_TMX_SHAPE_H
#define VG3_HOST_TMX_SHAPE_H

#include "host/level/tmx_object.h"

/* An object's geometry, or a tile's collision shape. */
struct shape {
    enum { SHAPE_RECTANGLE, SHAPE_ELLIPSE, SHAPE_CAPSULE, SHAPE_POLYGON, SHAPE_POLYLINE } kind;
    /* The corners, clockwise from the top left one, or a polygon's or polyline's points. */
    struct vector *points;
    size_t count;
};

/* Returns the shape of an object that is no tile, in its parent's coordinates. */
struct shape vg3_tmx_shape(struct reader *reader, const struct object *object);

struct shape vg3_tmx_rectangle(struct reader *reader, struct box box);

/* Returns a collision shape as it lies on its tile's picture, when that covers `box`. */
struct shape vg3_tmx_shape_on_tile(struct reader *reader, const struct object *object,
                                   const struct tile *tile, uint32_t flips, struct box box);

/* Rotates a shape about 0,0 and then moves it. */
void vg3_tmx_place_shape(struct shape *shape, double degrees, struct vector offset);

struct box vg3_tmx_bounds(struct shape shape);

struct box vg3_tmx_union(struct box first, struct box second);

/* Rounds to a rectangle of at least 1 by 1. */
struct vg3_rect vg3_tmx_round(struct reader *reader, struct box box);

/* Sets a blueprint's points from a polygon or polyline, and its slope if the shape is one. */
void vg3_tmx_outline(struct reader *reader, struct blueprint *blueprint, struct shape shape,
                     bool may_slope);

/* Notes how far the picture of a tile lies from the instance that it spawns. */
void vg3_tmx_note_tile_instance(struct tile_map *map, struct box picture, struct box instance);

#endif
