/* How a body that is pushed or carried gets past a solid that cannot be moved. */
#ifndef VG3_CLIMB_H
#define VG3_CLIMB_H

#include "core/motion/blockers.h"

/* For a body that has a fixed solid in its way: the pixels that it must go up, or 0 if it cannot
 * get past. Movable solids are left out of account. */
int vg3_climb_height(struct body body, int side);

/* Whether a body could not take a step even if nothing movable were about. */
bool vg3_is_stuck(struct body body, int side);

#endif
