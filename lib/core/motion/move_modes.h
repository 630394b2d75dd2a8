/* What a step does beyond the move rules: slipping round corners, following the ground, pushing. */
#ifndef VG3_MOVE_MODES_H
#define VG3_MOVE_MODES_H

#include "core/motion/move.h"

/* Whether a walker stands on one flat obstacle now and after going by `x`. */
bool vg3_keeps_ground(struct move *move, int32_t x);

/* As attempt_step, with the move's mode and nudge. */
int vg3_assisted_step(struct move *move, int side, bool *is_taken);

#endif
