/* Telling the game of a contact, and acting on its answer. */
#ifndef VG3_COLLISION_H
#define VG3_COLLISION_H

#include "core/motion/move.h"

/* Reports the obstacle at a position of the stack, which may be reallocated meanwhile, and acts on
 * the answer. Where it returns GOING_ON, `*is_blocked` tells whether that was a block. */
int vg3_report_collision(struct move *move, size_t slot, int side, bool is_inside,
                         bool *is_blocked);

#endif
