/* Where a mover joins a flow field, and where it leaves it for its target. */
#ifndef VG3_ROUTE_H
#define VG3_ROUTE_H

#include "core/paths/path_cache.h"

struct route {
    struct flow_field *field;
    struct path_map *map;
    struct box mover;
    int32_t spot[2]; /* the first of its way */
    uint32_t index;  /* of that spot */
    uint32_t length; /* from there, or UNREACHED */
    /* The mover is partly in a cell that a wall overlaps, or outside the grid, so it must first
     * get into that spot. */
    bool is_astray;
    /* Unless it is: the spot's exits, how far the mover's corner is from the spot's, and how far it
     * can be without jutting out. */
    unsigned exits;
    int32_t inset[2], slack[2];
};

/* Whether a mover stays in free spots on its way by x and y, which leads no further than into the
 * spots next to its own. */
ALWAYS_INLINE bool has_exits_for(const struct route *route, int32_t x, int32_t y)
{
    /* By the sides to which it reaches, a bit for each as in the straight exits. */
    static const uint8_t needed[16] = {0x0, 0x1,  0x2,  0x3,  0x4, 0x15, 0x86, 0x97,
                                       0x8, 0x49, 0x2a, 0x6b, 0xc, 0x5d, 0xae, 0xff};
    const int sides =
        (route->inset[X] + MAX(x, 0) > route->slack[X]) | (route->inset[X] + x < 0) << 1 |
        (route->inset[Y] + MAX(y, 0) > route->slack[Y]) << 2 | (route->inset[Y] + y < 0) << 3;
    return !(needed[sides] & ~route->exits);
}

/* Chooses among the near spots that the mover can get into, or past to their target, directly. One
 * that is not astray keeps its own, unless it can go straight to an outlying target. */
void vg3_choose_first_spot(struct route *route, uint32_t limit);

/* The longest way that counts, for a range that is not negative. */
static inline uint32_t length_limit(const struct vg3_goal *goal)
{
    return goal->range == 0 || goal->range > 2 * VGAG3_MAX_CELLS
               ? UNREACHED
               : (uint32_t)goal->range * STRAIGHT_LENGTH;
}

/* Checks a goal, and finds a mover's first spot. Returns false after an error. */
ALWAYS_INLINE bool begin_route(struct route *route, const struct type *type, struct box mover,
                               const struct vg3_goal *goal)
{
    if (UNLIKELY(!goal || goal->range < 0)) {
        goal ? vg3_set_error(EINVAL, "the goal's range is %d; pass 0 or more", goal->range)
             : vg3_set_error(IS_NULL("goal"));
        return false;
    }
    if (!(route->field = vg3_field_for(type, mover, goal))) {
        return false;
    }
    struct path_map *map = route->map = route->field->map;
    const uint32_t limit = length_limit(goal);
    route->mover = mover;
    route->is_astray = !box_contains(map->grid->box, mover);
    if (LIKELY(!route->is_astray)) {
#pragma GCC unroll 2
        for (enum axis axis = X; axis <= Y; axis++) {
            route->spot[axis] = cell_of_pixel(map->grid, axis, mover.lo[axis]);
            route->inset[axis] = mover.lo[axis] - pixel_of_cell(map->grid, axis, route->spot[axis]);
            route->slack[axis] = map->span[axis] * cell_side(map->grid, axis) -
                                 (mover.hi[axis] - mover.lo[axis] + 1);
        }
        route->index = spot_index(map, route->spot[X], route->spot[Y]);
        const unsigned bits = spot_bits(map, route->index);
        route->exits = bits & ALL_EXITS;
        route->is_astray =
            route->exits != ALL_EXITS && !((bits & SPOT_FREE) && has_exits_for(route, 0, 0));
    }
    route->length =
        UNLIKELY(route->is_astray) ? UNREACHED : length_from(route->field, route->index, limit);
    /* On its way out from among walls that fill cells in part, it may cross a spot that is cut off.
     */
    route->is_astray |= route->length == UNREACHED && limit == UNREACHED;
    if (UNLIKELY(route->is_astray || vec4_overlaps(&route->field->near_outlying, vec4_of(mover)))) {
        vg3_choose_first_spot(route, limit);
    }
    return true;
}

/* A box, shifted by the least that puts it inside a larger one. */
static inline struct box box_inside(struct box box, struct box outer)
{
    return box_shifted(box, MAX(outer.lo[X] - box.lo[X], MIN(0, outer.hi[X] - box.hi[X])),
                       MAX(outer.lo[Y] - box.lo[Y], MIN(0, outer.hi[Y] - box.hi[Y])));
}

/* The next place, on the way to overlap its target, of a mover that can get into a last spot. */
struct box vg3_last_leg(const struct path_map *map, struct box mover, struct box spot,
                        struct box target);

#endif
