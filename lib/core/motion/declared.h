/* Moving the instances whose type declares `moves`. */
#ifndef VG3_DECLARED_H
#define VG3_DECLARED_H

#include "core/base/world_parts.h"

/* Moves the first `count` of the instance list's movers. It is part of a pass. */
void vg3_move_declared(struct vg3_ofunc *world, void *vgame, size_t count);

#endif
