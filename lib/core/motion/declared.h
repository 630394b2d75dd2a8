/* Moving an instance whose type declares `moves`. */
#ifndef VG3_DECLARED_H
#define VG3_DECLARED_H

#include "core/motion/move_calls.h"

static inline void report_move(void *vgame, struct vg3_ofunc_object *object,
                               const struct vg3_ofunc_objfunc *functions, int result)
{
    if (result != VGAG3_COLL_RETURN_NOOP && result != VGAG3_COLL_RETURN_DEAD &&
        functions->f_moved) {
        functions->f_moved(vgame, object, result);
    }
}

ALWAYS_INLINE void move_as_declared(void *vgame, struct vg3_ofunc_object *object)
{
    const struct vg3_ofunc_objfunc *functions = &type_of(object)->functions;
    struct vg3_motion *motion = object->ostruct;
    if (functions->gravity | functions->max_fall) {
        const int64_t vy = (int64_t)motion->vy + functions->gravity;
        const int32_t most = functions->max_fall ? functions->max_fall : VGAG3_MAX_VELOCITY;
        motion->vy = (int32_t)MAX(-VGAG3_MAX_VELOCITY, MIN(vy, most));
    }
    const int result =
        LIKELY(functions->moves == VGAG3_MOVES) ? move_as_called(vgame, object, motion, MODE_PLAIN)
        : functions->moves == VGAG3_WALKS       ? move_as_called(vgame, object, motion, MODE_WALK)
                                                : VG3_move_solid(vgame, object, motion);
    report_move(vgame, object, functions, result);
}

#endif
