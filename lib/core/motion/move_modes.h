/* What a step does beyond the move rules: slipping round corners, following the ground, pushing. */
#ifndef VG3_MOVE_MODES_H
#define VG3_MOVE_MODES_H

#include "core/motion/move.h"

/* As attempt_step, with the move's mode and nudge. */
int vg3_assisted_step(struct move *move, int side, bool *is_taken);

#endif
