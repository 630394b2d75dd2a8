/* The moves of a crowd's bodies. */
#ifndef VG3_CROWD_MOVE_H
#define VG3_CROWD_MOVE_H

#include "core/crowd/crowd.h"
#include "core/motion/full_move.h"

/* For a mover that a crowd covers. */
int vg3_steer_by_deltas(MOVE_PARAMETERS);

/* For valid arguments, in a pass that has a crowd. Gravity is the only rule for a walker's height.
 */
int vg3_move_in_crowd(void *vgame, struct entry *own, struct vg3_motion *motion,
                      enum move_mode mode);

#endif
