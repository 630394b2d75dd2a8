/* The stepper: the one loop behind every move that may meet something. */
#ifndef VG3_STEPPER_H
#define VG3_STEPPER_H

#include "core/motion/move.h"

/* Runs a move that vg3_begin_move has begun, and returns its result. */
int vg3_run_stepper(struct move *move);

/* The same, faster, for a move in MODE_PLAIN with no nudge, whose first search was complete. */
int vg3_run_plain_stepper(struct move *move);

#endif
