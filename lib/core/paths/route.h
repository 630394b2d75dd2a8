/* Where a mover joins a flow field, and where it leaves it for its target. */
#ifndef VG3_ROUTE_H
#define VG3_ROUTE_H

#include "core/paths/flow_field.h"

struct route {
    struct flow_field *field;
    struct box mover;
    int32_t spot[2]; /* the first of its way */
    uint32_t index;  /* of that spot */
    uint32_t length; /* from there, or UNREACHED */
    /* The mover is partly in a cell that a wall overlaps, or outside the grid, so it must first
     * get into that spot. */
    bool is_astray;
};

/* Checks a goal, and finds a mover's first spot. Returns false after an error. */
bool vg3_begin_route(struct route *route, const struct type *type, struct box mover,
                     const struct vg3_goal *goal);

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
