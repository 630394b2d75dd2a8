/* What a world keeps from one checkpoint to the next, besides its sleepers. */
#ifndef VG3_CHECKPOINT_H
#define VG3_CHECKPOINT_H

#include "core/snapshot/sleepers.h"

struct checkpoints {
    struct shared_part *grids; /* their section as it last was, or NULL */
    size_t last_size;
};

/* Is called first when a world is freed. Its checkpoints live on. */
void vg3_checkpoints_free(struct vg3_ofunc *world);

#endif
