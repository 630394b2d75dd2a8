/* A world with the types that the test levels use. */
#ifndef TESTS_LEVEL_TYPES_H
#define TESTS_LEVEL_TYPES_H

#include <vgagames3.h>

/* The state of every type but "wall": what the level gave it. */
struct given {
    uint32_t target;
    int32_t target_was_alive, value, speed, point_count;
};

/* wall   has no state and never runs; draws, unless it is made from a tile
 * coin   declares its properties, and neither draws nor runs
 * thing  takes any property, runs and draws; counts itself in the variable "things", and refuses
 *        to spawn with fail=true
 * own    allocates itself in `f_new`, and cannot be saved
 *
 * The `vgame` of callbacks is the world. */
struct vg3_ofunc *world_with_types(void);

void free_world(struct vg3_ofunc *world);

#endif
