/* What a mover can strike: a box, the part of a box that lies under or over a slope, or the ellipse
 * that fits a box. */
#ifndef VG3_SHAPE_H
#define VG3_SHAPE_H

#include "core/base/box.h"

struct slope {
    uint16_t left, right;
};

/* With SHAPE_FLOOR, a slope's heights rise from the box's bottom, and two of 0 are the whole box.
 * With SHAPE_CEILING they hang from its top. SHAPE_ROUND has no slope. */
enum shape_kind { SHAPE_FLOOR, SHAPE_CEILING, SHAPE_ROUND };

struct shape {
    struct box box;
    struct slope slope;
    uint8_t kind;
    /* The functions here take a mover as a box. This makes it the ellipse that fits that box. */
    bool is_mover_round;
};

static inline bool is_sloped(struct slope slope)
{
    return (slope.left | slope.right) != 0;
}

/* Whether a shape or its mover is round. */
static inline bool has_round(const struct shape *shape)
{
    return (shape->kind == SHAPE_ROUND) | shape->is_mover_round;
}

/* Whether a shape and its mover are both whole boxes. */
static inline bool are_boxes(const struct shape *shape)
{
    return !(shape->slope.left | shape->slope.right | shape->kind | shape->is_mover_round);
}

static inline bool is_floor_slope(const struct shape *shape)
{
    return is_sloped(shape->slope) && shape->kind == SHAPE_FLOOR;
}

/* Whether a walker goes up and down with a shape, as on a slope. */
static inline bool is_uneven(const struct shape *shape)
{
    return is_floor_slope(shape) || (has_round(shape) && shape->kind != SHAPE_CEILING);
}

/* The box that stands in for a shape, for a mover in these columns. That of a slope is as high as
 * its longest column among them. If it is empty, its top is below its bottom. That of a round
 * shape is its whole box. */
static inline struct box shape_under(struct shape shape, struct box mover)
{
    struct box box = shape.box;
    if (UNLIKELY(is_sloped(shape.slope))) {
        const int64_t width = box.hi[X] - box.lo[X] + 1;
        const int low = MIN(shape.slope.left, shape.slope.right);
        const int rise = MAX(shape.slope.left, shape.slope.right) - low;
        const int64_t from_low_end = shape.slope.left == low
                                         ? box_depth(mover, box, VGAG3_COLLSIDE_LEFT)
                                         : box_depth(mover, box, VGAG3_COLLSIDE_RIGHT);
        const int64_t columns = MIN(from_low_end + 1, width);
        const int32_t height = low + (int32_t)((rise * MAX(columns, 0) + width - 1) / width);
        if (shape.kind == SHAPE_CEILING) {
            box.hi[Y] = MIN(box.hi[Y], box.lo[Y] - 1 + height);
        } else {
            box.lo[Y] = MAX(box.lo[Y], box.hi[Y] + 1 - height);
        }
    }
    return box;
}

/* For a box from shape_under, which may be empty. */
static inline bool part_overlaps(struct box part, struct box mover)
{
    return box_overlaps(part, mover) && part.lo[Y] <= part.hi[Y];
}

/* For a shape that has_round. */
bool vg3_round_overlaps(const struct shape *shape, const struct box *mover);

static inline bool shape_overlaps(struct shape shape, struct box mover)
{
    if (UNLIKELY(has_round(&shape))) {
        return vg3_round_overlaps(&shape, &mover);
    }
    return part_overlaps(shape_under(shape, mover), mover);
}

/* Whether a mover of any shape might overlap a shape while it stays within an area. */
static inline bool may_meet(struct shape shape, struct box area)
{
    shape.is_mover_round = false;
    return shape_overlaps(shape, area);
}

/* Returns the square of the distance from a point to a shape's nearest pixel, or INT64_MAX if that
 * is more than `limit`. Its mover must not be round. */
int64_t vg3_shape_distance(const struct shape *shape, struct vg3_point point, int64_t limit);

enum meeting { NO_CONTACT, CONTACT, CONTACT_INSIDE };

enum meeting vg3_shape_contact(const struct shape *shape, const struct box *mover, int side);

/* Whether a step that strikes `side` meets a shape: a mover can always leave what it is inside of,
 * and cannot sink deeper. */
static inline enum meeting shape_contact(const struct shape *shape, const struct box *mover,
                                         int side)
{
    if (LIKELY(are_boxes(shape) && !box_overlaps(shape->box, *mover))) {
        return box_overlaps(shape->box, box_stepped(*mover, side)) ? CONTACT : NO_CONTACT;
    }
    return vg3_shape_contact(shape, mover, side);
}

/* Sorts the contacts of a step: the widest first, then the oldest. */
static inline uint64_t rank_by_width(int32_t width, uint32_t id)
{
    return (uint64_t)(INT32_MAX - MAX(width, 0)) << 32 | id;
}

static inline uint64_t contact_rank(struct shape shape, uint32_t id, struct box mover, int side)
{
    const struct box next = box_stepped(mover, side);
    const int32_t width = box_shared(shape_under(shape, next), next, across(axis_of(side)));
    return rank_by_width(width, id);
}

#endif
