/* The riders of a row that can move, and the pixel that all of them then go. */
#ifndef VG3_CARRY_H
#define VG3_CARRY_H

#include "core/motion/rides.h"
#include "core/motion/row.h"

/* Returns a body's ride, which begins when a solid first touches it. Returns NULL without memory,
 * or if the push is not a solid's. */
struct ride *vg3_ride_of(struct push *push, const struct entry *entry);

/* Lists the riders of the mover if it carries, those of all that are listed, and their rows. */
void vg3_add_riders(struct push *push, bool mover_carries);

/* Moves all that are listed, and lets them follow the slopes under them. */
void vg3_shift_row(struct push *push);

#endif
