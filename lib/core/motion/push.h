/* Pushing rows and carrying riders, a pixel at a time. No callback runs meanwhile.
 *
 * Each call moves a row and its riders by a pixel, or nothing. It returns 1 or 0 for that, or -1.
 */
#ifndef VG3_PUSH_H
#define VG3_PUSH_H

#include "core/motion/move.h"
#include "core/motion/rides.h"

/* For VGAG3_PUSH, and for a walker that lifts its load. */
int vg3_push_row(struct move *move, int side);

/* For a walker that has just stepped away from a box, under its riders. */
int vg3_carry_riders(struct move *move, struct box from, int side);

/* For a moving solid, which has passed all in its way that is not movable. Its own riders come
 * along. If it returns 0, it has queued the crush events. */
int vg3_push_for_solid(struct move *move, int side);

/* For a body that lags behind its ground after the move of a solid. */
int vg3_push_laggard(struct entry *entry, struct ride ride, uint32_t solid, int side);

#endif
