/* Rectangles as the library keeps them, and the geometry of sides. */
#ifndef VG3_BOX_H
#define VG3_BOX_H

#include <stdbool.h>
#include <vgagames3.h>

#include "common/macros.h"

enum axis { X, Y };

/* The first and the last pixel on each axis. */
struct box {
    int32_t lo[2], hi[2];
};

enum { FIRST_PIXEL = -VGAG3_MAX_COORDINATE, LAST_PIXEL = VGAG3_MAX_COORDINATE - 1 };

/* Whether a rectangle has pixels, all of them at least `margin` inside the limits. */
static inline bool rect_is_valid(struct vg3_rect rect, int margin)
{
    const int64_t first = MIN(rect.x, rect.y);
    const int64_t end = MAX((int64_t)rect.x + rect.w, (int64_t)rect.y + rect.h);
    return MIN(rect.w, rect.h) > 0 && first - margin >= FIRST_PIXEL &&
           end + margin <= VGAG3_MAX_COORDINATE;
}

/* Sets EINVAL for a rectangle that is not valid, and returns -1. */
__attribute__((cold)) int vg3_refuse_rect(const char *name, struct vg3_rect rect);

static inline struct box box_of(struct vg3_rect rect)
{
    return (struct box){{rect.x, rect.y}, {rect.x + (rect.w - 1), rect.y + (rect.h - 1)}};
}

static inline struct vg3_rect rect_of(struct box box)
{
    return (struct vg3_rect){box.lo[X], box.lo[Y], box.hi[X] - box.lo[X] + 1,
                             box.hi[Y] - box.lo[Y] + 1};
}

static inline struct box box_of_pixel(struct vg3_point pixel)
{
    return (struct box){{pixel.x, pixel.y}, {pixel.x, pixel.y}};
}

static inline int32_t clamp_pixel(int64_t coordinate)
{
    return (int32_t)MAX(FIRST_PIXEL, MIN(coordinate, LAST_PIXEL));
}

/* The part within the limits of the square that reaches `radius` from a pixel. */
static inline struct box box_around(struct vg3_point centre, int64_t radius)
{
    return (struct box){{clamp_pixel(centre.x - radius), clamp_pixel(centre.y - radius)},
                        {clamp_pixel(centre.x + radius), clamp_pixel(centre.y + radius)}};
}

/* The pixels that two boxes share on an axis, less one: below 0 if they are apart there. */
static inline int32_t box_shared(struct box a, struct box b, enum axis axis)
{
    return MIN(a.hi[axis], b.hi[axis]) - MAX(a.lo[axis], b.lo[axis]);
}

/* This and the next test all four edges at once: one branch is mispredicted less than four. */
static inline bool box_overlaps(struct box a, struct box b)
{
    return (a.lo[X] <= b.hi[X]) & (b.lo[X] <= a.hi[X]) & (a.lo[Y] <= b.hi[Y]) &
           (b.lo[Y] <= a.hi[Y]);
}

static inline bool box_contains(struct box outer, struct box inner)
{
    return (outer.lo[X] <= inner.lo[X]) & (inner.hi[X] <= outer.hi[X]) &
           (outer.lo[Y] <= inner.lo[Y]) & (inner.hi[Y] <= outer.hi[Y]);
}

static inline bool box_is_in_limits(struct box box)
{
    return box_contains((struct box){{FIRST_PIXEL, FIRST_PIXEL}, {LAST_PIXEL, LAST_PIXEL}}, box);
}

static inline struct box box_shifted(struct box box, int32_t x, int32_t y)
{
    return (struct box){{box.lo[X] + x, box.lo[Y] + y}, {box.hi[X] + x, box.hi[Y] + y}};
}

static inline struct box box_union(struct box a, struct box b)
{
    return (struct box){{MIN(a.lo[X], b.lo[X]), MIN(a.lo[Y], b.lo[Y])},
                        {MAX(a.hi[X], b.hi[X]), MAX(a.hi[Y], b.hi[Y])}};
}

/* What two boxes share. If that is nothing, it ends before it begins on an axis. */
static inline struct box box_common(struct box a, struct box b)
{
    return (struct box){{MAX(a.lo[X], b.lo[X]), MAX(a.lo[Y], b.lo[Y])},
                        {MIN(a.hi[X], b.hi[X]), MIN(a.hi[Y], b.hi[Y])}};
}

/* The pixel of a box that is nearest to a point. */
static inline struct vg3_point box_nearest(struct box box, struct vg3_point point)
{
    return (struct vg3_point){MAX(box.lo[X], MIN(point.x, box.hi[X])),
                              MAX(box.lo[Y], MIN(point.y, box.hi[Y]))};
}

static inline int64_t distance_squared(struct vg3_point a, struct vg3_point b)
{
    const int64_t x = (int64_t)a.x - b.x;
    const int64_t y = (int64_t)a.y - b.y;
    return x * x + y * y;
}

/* A step is named by the side that it strikes: going right, it strikes LEFT. */
static inline int side_struck(enum axis axis, bool forward)
{
    return 1 << (2 * axis + !forward);
}

static inline enum axis axis_of(int side)
{
    return side >= VGAG3_COLLSIDE_TOP ? Y : X;
}

static inline enum axis across(enum axis axis)
{
    return axis == X ? Y : X;
}

/* 1 or -1: where a step that strikes this side goes. */
static inline int direction_of(int side)
{
    return side & (VGAG3_COLLSIDE_LEFT | VGAG3_COLLSIDE_TOP) ? 1 : -1;
}

static inline int opposite(int side)
{
    return direction_of(side) > 0 ? side << 1 : side >> 1;
}

static inline struct box box_stepped(struct box box, int side)
{
    return box_shifted(box, (side & 1) - (side >> 1 & 1), (side >> 2 & 1) - (side >> 3));
}

/* The pixels, less one, that `mover` must go to leave `other` through one of its sides. */
static inline int32_t box_depth(struct box mover, struct box other, int side)
{
    const enum axis axis = axis_of(side);
    return direction_of(side) > 0 ? mover.hi[axis] - other.lo[axis]
                                  : other.hi[axis] - mover.lo[axis];
}

/* The side of `other` through which `mover` gets out soonest. */
int vg3_nearest_side(struct box mover, struct box other);

#endif
