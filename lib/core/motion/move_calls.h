/* The start of VG3_move and VG3_walk, which the loop over declared moves inlines too. */
#ifndef VG3_MOVE_CALLS_H
#define VG3_MOVE_CALLS_H

#include "core/motion/crowd_move.h"
#include "core/motion/free_move.h"
#include "core/motion/walkway.h"

/* Any move by velocity: it finds out what is not usual about it. */
int vg3_check_and_move_by_velocity(void *vgame, struct vg3_ofunc_object *objp,
                                   struct vg3_motion *motion, enum move_mode mode);

/* For FREE_BUT_NOT_MOVED. Returns NOOP. */
int vg3_finish_free_move(struct entry *own, int32_t x, int32_t y);

/* try_move that minds cells, not inlined. */
int vg3_move_among_cells(void *vgame, struct entry *own, struct vg3_motion *motion);

/* For arguments that are valid, while no move is under way. */
ALWAYS_INLINE int try_move(void *vgame, struct entry *own, struct vg3_motion *motion,
                           bool minds_cells)
{
    const struct way way = way_of(motion->xremainder + motion->vx, motion->yremainder + motion->vy);
    bool is_near_others = false;
    const enum free_move outcome =
        try_free_move(own, way.offset, (vec4){0}, minds_cells, &is_near_others);
    if (UNLIKELY(is_near_others)) {
        return vg3_move_near_others(vgame, own, motion);
    }
    if (UNLIKELY(outcome == NOT_FREE)) {
        return !minds_cells && UNLIKELY(own->layer->meets_cells)
                   ? vg3_move_among_cells(vgame, own, motion)
                   : vg3_move_by_velocity(vgame, own, motion, MODE_PLAIN, motion->nudge);
    }
    motion->xremainder = way.remainder[X];
    motion->yremainder = way.remainder[Y];
    return LIKELY(outcome == MOVED) ? VGAG3_COLL_RETURN_NOOP
                                    : vg3_finish_free_move(own, way.offset[X], way.offset[Y]);
}

ALWAYS_INLINE bool is_valid_motion(const struct vg3_motion *motion)
{
    return is_within(motion->vx, VGAG3_MAX_VELOCITY) && is_within(motion->vy, VGAG3_MAX_VELOCITY) &&
           is_within(motion->xremainder, MAX_REMAINDER) &&
           is_within(motion->yremainder, MAX_REMAINDER) && (unsigned)motion->nudge <= MAX_NUDGE;
}

/* All that is usual, tested as cheaply as can be. `mode` is a constant, and not MODE_SOLID. */
ALWAYS_INLINE int move_as_called(void *vgame, struct vg3_ofunc_object *objp,
                                 struct vg3_motion *motion, enum move_mode mode)
{
    struct entry *own = LIKELY(objp) ? &instance_of(objp)->entry : NULL;
    if (UNLIKELY(!own || own->object != objp || !own->tree ||
                 own->tree != own->tree->space->trees || own == own->tree->removed ||
                 own->tree->space->moves || !motion || !is_valid_motion(motion))) {
        return vg3_check_and_move_by_velocity(vgame, objp, motion, mode);
    }
    if (UNLIKELY(own->tree->space->has_crowd)) {
        return vg3_move_in_crowd(vgame, own, motion, mode);
    }
    return mode == MODE_WALK ? vg3_walk(vgame, own, motion) : try_move(vgame, own, motion, false);
}

#endif
