/* Slipping round the corner of a solid. */
#ifndef VG3_NUDGE_H
#define VG3_NUDGE_H

#include "core/motion/move.h"

/* As attempt_step, after a detour of up to the move's `nudge` if a solid is in the way. */
int vg3_nudged_step(struct move *move, int side, bool *is_taken);

#endif
