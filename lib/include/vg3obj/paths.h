/* Finding the way round walls, on the cells of a tile grid.
 *
 * A mover's walls are the cells and instances of the types that are solid to it, that have no
 * `f_run` and no `moves`, and that are not `movable`. Its own type and its target's are never
 * walls. */
#ifndef VG3OBJ_PATHS_H
#define VG3OBJ_PATHS_H

#include "motion.h"

VGAG3_BEGIN_API

enum { VGAG3_MAX_PATH_WIDTH = 64 /* cells that a mover may cover on each axis */ };

/* Where to go: to the target with the shortest way. Set either `oid` or `rects`. */
struct vg3_goal {
    const char *oid; /* each instance and cell of this type is a target */
    const struct vg3_rect *rects;
    size_t rect_count;
    int range;      /* a way of more cells than this counts as none; 0: any length */
    uint32_t walls; /* solid types with one of these categories are walls though they move */
    unsigned int
        grid; /* the instance whose grid the way lies in; 0: the one with the oldest cells */
    VGAG3_RESERVED(4);
};

/* Begins the state of a type that has a `goal`. */
struct vg3_chaser {
    struct vg3_motion motion;
    int32_t boost; /* is added to the type's `speed`; a sum below 0 counts as 0 */
};

/* What VG3_chase returns. */
enum {
    VGAG3_NO_WAY = 0,
    VGAG3_ON_THE_WAY,
    VGAG3_ARRIVED /* it overlaps its target */
};

/* Sets a velocity of at most `speed` with which VG3_move takes an instance towards a goal, and
 * meets no wall; 0 if there is no way. All that chase one goal share a flow field, so a call takes
 * constant time while the walls stay as they are and the targets stay in their cells. */
int VG3_chase(const struct vg3_ofunc_object *objp, struct vg3_motion *motion,
              const struct vg3_goal *goal, int speed);

/* Finds the way to a goal for a mover of the type `oid` that is at `from`. Writes the first
 * `capacity` places of its top left corner: going straight from each to the next, it meets no wall,
 * and at the last it overlaps a target. Returns how many there are, or 0 if there is no way. */
int VG3_path(struct vg3_ofunc *ofstruct, const char *oid, struct vg3_rect from,
             const struct vg3_goal *goal, struct vg3_point *points, int capacity);

VGAG3_END_API

#ifndef __cplusplus
VGAG3_DESCRIBE(vg3_chaser, (struct vg3_motion, motion), (int32_t, boost));
#endif

#endif
