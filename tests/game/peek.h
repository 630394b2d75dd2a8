/* What the tests know of the types' insides. */
#ifndef TESTS_GAME_PEEK_H
#define TESTS_GAME_PEEK_H

#include <vgagames3.h>

/* The state of each sample type that moves starts with its motion. */
static inline struct vg3_motion *motion_of(const struct vg3_ofunc_object *mover)
{
    return mover->ostruct;
}

/* A foe's health follows its motion. */
static inline int health_of(const struct vg3_ofunc_object *foe)
{
    return *(const int32_t *)(motion_of(foe) + 1);
}

/* Sunnyboy's state ends with his player. */
static inline int player_of(const struct vg3_ofunc_object *hero)
{
    const size_t size = VG3_ofunc_get_objfunc(VG3_world_of(hero), hero->oid)->state_size;
    return ((const int32_t *)hero->ostruct)[size / sizeof(int32_t) - 1];
}

#endif
