/* Working out the next move of a block of chasers at once, without changing any of them.
 *
 * It is a shortcut for what is usual, with the very results of VG3_chase and VG3_move: a chaser
 * follows the heading of its spot, the crowd steers it, and it stays in free spots or slides along
 * plain walls. */
#ifndef VG3_CHASER_BLOCK_H
#define VG3_CHASER_BLOCK_H

#include "core/paths/chaser_readings.h"

/* What is left to the public calls. */
enum { NEEDS_MOVE = 1, NEEDS_CHASE = 2 };

/* It is zeroed before its first use. */
struct chaser_block {
    /* Unless it NEEDS_CHASE, its velocity; and if it needs nothing, the rest too. */
    int16_t needs[BLOCK_SIZE];
    int16_t velocity[2][BLOCK_SIZE], remainder[2][BLOCK_SIZE], offset[2][BLOCK_SIZE];
    struct chaser_readings readings;
};

/* For `count` of a world's chasers from `first` on, at most BLOCK_SIZE. No move may be under way.
 */
void vg3_plan_block(struct chaser_block *block, struct chaser_kinds *kinds,
                    const struct vg3_ofunc *world, size_t first, size_t count);

#endif
