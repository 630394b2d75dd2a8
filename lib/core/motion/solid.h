/* The move of a platform or a piston. doc/platforms.md has the rules. */
#ifndef VG3_SOLID_H
#define VG3_SOLID_H

#include "core/motion/move.h"

/* Before the stepper, for a solid that sets out to go by `way`. Without memory it sets ENOMEM and
 * returns false. */
bool vg3_begin_solid(struct move *move, struct vg3_point way);

/* As attempt_step. */
int vg3_solid_step(struct move *move, int side, bool *is_taken);

/* After the stepper: lets the bodies that lag behind their ground catch up. Returns the stepper's
 * result, or -1. */
int vg3_end_solid(const struct move *move, int result);

#endif
