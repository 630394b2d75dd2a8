/* Making room for bodies that have made no move of their own. */
#ifndef VG3_RESTING_H
#define VG3_RESTING_H

#include "core/base/world_parts.h"

/* Pushes those that are covered and have not moved, oldest first, and forgets the covers. */
void vg3_push_resting_bodies(struct vg3_ofunc *world, void *vgame);

#endif
