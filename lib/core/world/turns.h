/* The instances' turns in a pass: each f_run, and then the moves that the library makes. */
#ifndef VG3_TURNS_H
#define VG3_TURNS_H

#include "core/base/world_parts.h"

void vg3_take_turns(struct vg3_ofunc *world, void *vgame);

#endif
