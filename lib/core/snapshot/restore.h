/* Putting a world in the state of a snapshot. */
#ifndef VG3_RESTORE_H
#define VG3_RESTORE_H

#include "core/base/world_parts.h"

/* As VG3_restore. With placeholders, the world must be new, and is its own `vgame`. */
int vg3_restore(struct vg3_ofunc *world, void *vgame, const void *bytes, size_t size,
                bool makes_placeholders);

#endif
