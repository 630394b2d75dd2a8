/* A move that is not known to be free: a search for obstacles, and then the stepper if need be. */
#ifndef VG3_FULL_MOVE_H
#define VG3_FULL_MOVE_H

#include "core/motion/move.h"

enum { MAX_DELTA = 100, MAX_REMAINDER = VGAG3_PIXEL - 1, MAX_NUDGE = 64 };

#define MOVE_PARAMETERS                                                                            \
    void *vgame, struct vg3_ofunc *ofstruct, struct vg3_quadtree *qdtr,                            \
        struct vg3_ofunc_object *objp, struct vg3_rect *opos, int factor, int *xdelta,             \
        int *ydelta, int *xremainder, int *yremainder

/* A free move, in whole pixels and what is left over. */
struct way {
    vec4 offset;
    int32_t remainder[2];
};

ALWAYS_INLINE struct way way_of(int32_t x, int32_t y)
{
    return (struct way){vec4_offset(x / VGAG3_PIXEL, y / VGAG3_PIXEL),
                        {x % VGAG3_PIXEL, y % VGAG3_PIXEL}};
}

ALWAYS_INLINE void apply_way(struct vg3_rect *opos, int *xremainder, int *yremainder,
                             struct way way)
{
    vec4_store(opos, vec4_load(opos) + (way.offset & (vec4){-1, -1, 0, 0}));
    *xremainder = way.remainder[X];
    *yremainder = way.remainder[Y];
}

/* For arguments that are valid, but perhaps for the rectangle and for whose the tree is. */
int vg3_move_by_deltas(MOVE_PARAMETERS);

/* For arguments that are valid, but perhaps for the mover's room. */
int vg3_move_by_velocity(void *vgame, struct entry *own, struct vg3_motion *motion,
                         enum move_mode mode, int nudge);

/* The same two, for a plain move that try_free_move has just found to be near others. */
int vg3_move_near_others_by_deltas(MOVE_PARAMETERS);
int vg3_move_near_others(void *vgame, struct entry *own, struct vg3_motion *motion);

#endif
