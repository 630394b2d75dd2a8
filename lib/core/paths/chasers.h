/* Moving the instances whose type declares a `goal`. */
#ifndef VG3_CHASERS_H
#define VG3_CHASERS_H

#include "core/base/world_parts.h"

/* Moves the first `count` of the instance list's chasers. It is part of a pass. */
void vg3_move_chasers(struct vg3_ofunc *world, void *vgame, size_t count);

#endif
