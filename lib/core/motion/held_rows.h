/* Remembers which bodies are held: stuck, or with a held one in their way. Without it, each body of
 * a row at a wall would search the whole row ahead of it. It only saves time. */
#ifndef VG3_HELD_ROWS_H
#define VG3_HELD_ROWS_H

#include "core/motion/blockers.h"

/* Returns true if a body, which is at its entry's place, is known to be held. */
bool vg3_is_known_held(struct body body, int side);

/* Remembers a body if it is stuck, or has one in its way that is known to be held. Without memory
 * it sets ENOMEM and returns false. */
bool vg3_remember_if_held(struct body body, int side);

void vg3_forget_held_rows(struct vg3_ofunc *world);

#endif
