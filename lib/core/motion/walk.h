/* A walker's steps along the ground, and its meetings with that. doc/platforms.md has the rules. */
#ifndef VG3_WALK_H
#define VG3_WALK_H

#include "core/motion/move.h"

/* Whether a walker stands on one level obstacle now and after going by `x`, and leaves no other
 * ground on the way that the game must be told of. */
bool vg3_keeps_ground(struct move *move, int32_t x);

/* As attempt_step, for a step sideways. */
int vg3_walk_along(struct move *move, int side, bool *is_taken);

/* Meets the ground at the end of a move that has this result so far. Returns the move's result. */
int vg3_end_walk(struct move *move, int result);

#endif
