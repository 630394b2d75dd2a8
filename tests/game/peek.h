/* What the tests know of the types' insides. */
#ifndef TESTS_GAME_PEEK_H
#define TESTS_GAME_PEEK_H

#include <vgagames3.h>

/* The state of each sample type that moves starts with its motion. */
static inline struct vg3_motion *motion_of(const struct vg3_ofunc_object *mover)
{
    return mover->ostruct;
}

#endif
