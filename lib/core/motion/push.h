/* Pushing rows and carrying riders, a pixel at a time. No callback runs meanwhile.
 *
 * Both calls move all that is in the way of a step, and its riders, by a pixel, or nothing. They
 * return 1 or 0 for that, or -1. */
#ifndef VG3_PUSH_H
#define VG3_PUSH_H

#include "core/motion/move.h"

/* For VGAG3_PUSH. */
int vg3_push_row(struct move *move, int side);

/* For a moving solid, which has passed all in its way that is not movable. Its own riders come
 * along. If it returns 0, it has queued the crush events. */
int vg3_push_for_solid(struct move *move, int side);

#endif
