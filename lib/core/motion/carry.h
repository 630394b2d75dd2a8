/* The riders of a row that can move, and the pixel that all of them then go. */
#ifndef VG3_CARRY_H
#define VG3_CARRY_H

#include "core/motion/row.h"

/* Lists the riders of the mover if it carries, those of all that are listed, and their rows. */
void vg3_add_riders(struct push *push, bool mover_carries);

/* Moves all that are listed, and lets them follow the slopes under them. */
void vg3_shift_row(struct push *push);

#endif
