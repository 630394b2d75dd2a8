/* Telling the game of a contact, and acting on its answer. */
#ifndef VG3_COLLISION_H
#define VG3_COLLISION_H

#include "core/motion/move.h"

/* Reports the obstacle at a position of the stack, which may be reallocated meanwhile, and acts on
 * the answer. Where it returns GOING_ON, `*is_blocked` tells whether that was a block. */
int vg3_report_collision(struct move *move, size_t slot, int side, bool is_inside,
                         bool *is_blocked);

/* The same for a step of a plain move into a box that the mover does not overlap. */
int vg3_report_box(struct move *move, size_t slot, int side, bool *is_blocked);

/* The same for ground that a walker stands on. No step is being tried, so nothing can block. */
int vg3_report_ground(struct move *move, size_t slot, bool is_at_end);

/* Blocks the step that has returned MAY_SLIP, as its answer asked. */
int vg3_refuse_slip(struct move *move);

#endif
