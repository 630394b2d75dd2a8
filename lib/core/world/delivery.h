/* Delivering events to instances and subscribers. */
#ifndef VG3_DELIVERY_H
#define VG3_DELIVERY_H

#include "core/base/world_parts.h"

/* What callbacks add meanwhile waits for the next step, so that a delivery always ends. */
void vg3_deliver_events(struct vg3_ofunc *world, void *vgame);

#endif
