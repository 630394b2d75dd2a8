/* What would block a step near the mover, among the obstacles that its move has found. */
#ifndef VG3_NEARBY_H
#define VG3_NEARBY_H

#include "core/motion/blockers.h"

/* Makes sure that the obstacles in an area near the mover are on the stack. Returns false if the
 * move is out of memory. */
ALWAYS_INLINE bool search_nearby(struct move *move, vec4 area)
{
    enum { MARGIN = STEEPEST_SLOPE + 1 };
    if (LIKELY(has_searched(move, area))) {
        return true;
    }
    const struct box wider = box_of_vec4(area + (vec4){-MARGIN, -MARGIN, MARGIN, MARGIN});
    return vg3_find_obstacles(move, &wider, SIZE_MAX);
}

/* Whether an obstacle overlaps an area and is still one. If so, it is up to date. */
ALWAYS_INLINE bool is_obstacle_in(const struct move *move, struct obstacle *obstacle, vec4 area)
{
    return vec4_overlaps(&obstacle->shape.box, area) && obstacle->id &&
           (move->are_obstacles_current || vg3_refresh_obstacle(move, obstacle));
}

/* The first blocker of a step from a box, or NULL. It is valid until the next search. */
const struct obstacle *vg3_nearby_blocker(struct move *move, struct box box, int side,
                                          enum blocker_kind kind);

/* The same, for SOLIDS. */
const struct obstacle *vg3_nearby_solid(struct move *move, struct box box, int side);

/* The fewest steps aside, up to `limit` and through no blocker of `aside_kind`, after which a step
 * has no blocker of `kind`; or 0. */
int vg3_detour_length(struct move *move, int side, enum blocker_kind kind, int aside,
                      enum blocker_kind aside_kind, int limit);

#endif
