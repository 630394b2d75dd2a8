/* Working out the next move of a block of chasers at once, without changing any of them.
 *
 * It is a shortcut for what is usual, with the very results of VG3_chase and VG3_move: a chaser
 * follows the heading of its spot, the crowd steers it, and it stays in free spots or slides along
 * plain walls. */
#ifndef VG3_CHASER_BLOCK_H
#define VG3_CHASER_BLOCK_H

#include "core/crowd/bodies.h"
#include "core/paths/chaser_kinds.h"

enum { BLOCK_SIZE = 64 };

/* What is left to the public calls. */
enum { NEEDS_MOVE = 1, NEEDS_CHASE = 2 };

/* What is read of each chaser, in rows of four numbers that eight lanes take as columns. For one
 * that is not usual, the heading is 0 and the rest is left from another. */
struct chaser_readings {
    int16_t places[BLOCK_SIZE]
                  [4]; /* its inset, and a cell less 1 less its slack; see struct route */
    int16_t states[BLOCK_SIZE][4]; /* its nudge, its remainders with their bias, and its speed */
    struct spot_heading headings[BLOCK_SIZE];
    struct kind_facts kinds[BLOCK_SIZE]; /* without SPOT_KNOWN if more than walls may be near */
    struct cover covers[BLOCK_SIZE];
    int16_t ids[BLOCK_SIZE]; /* their low bits */
};

/* It is zeroed before its first use. */
struct chaser_block {
    size_t count;
    struct vg3_ofunc_object *objects[BLOCK_SIZE]; /* NULL for one that has been removed */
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
