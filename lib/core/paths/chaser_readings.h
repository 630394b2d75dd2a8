/* Gathering what the plan of a block of chasers needs. */
#ifndef VG3_CHASER_READINGS_H
#define VG3_CHASER_READINGS_H

#include "core/paths/chaser_block.h"

/* Fills in a block's count, objects and readings, for the arguments of vg3_plan_block. */
void vg3_read_block(struct chaser_block *block, struct chaser_kinds *kinds,
                    const struct vg3_ofunc *world, size_t first, size_t count);

#endif
