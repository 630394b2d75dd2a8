/* Sliding round what is round, by the rules of doc/round.md. */
#ifndef VG3_SLIP_H
#define VG3_SLIP_H

#include "core/motion/move.h"

/* For a step that has returned MAY_SLIP: slips, or else blocks it. Sets `*is_taken` if it has taken
 * the step after all. */
int vg3_slip(struct move *move, int side, bool *is_taken);

#endif
