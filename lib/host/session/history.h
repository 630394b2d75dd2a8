/* Checkpoints of a world's recent past, for rewinding. */
#ifndef VG3_HOST_HISTORY_H
#define VG3_HOST_HISTORY_H

#include <vgagames3.h>

enum { HISTORY_STEPS = 20 * 60, HISTORY_BUDGET = 64 << 20 };

struct history_entry {
    uint64_t time;
    struct vg3_checkpoint *checkpoint;
};

/* Start with all zero but `budget`. The entries are in order of time. */
struct history {
    size_t budget; /* bytes; two entries are kept however large they are */
    size_t used;
    uint64_t now; /* in steps; it runs backwards in a rewind */
    size_t count;
    struct history_entry entries[HISTORY_STEPS + 1];
    size_t sizes[2]; /* of the last two that were taken */
};

/* Call it before each step. A world too large to keep at every step is kept at every few, so that
 * the past always reaches HISTORY_STEPS back. */
int vg3_history_remember(struct history *history, struct vg3_ofunc *world);

/* Goes one step back. Returns 1 if that changed the world, or 0 between two entries and before the
 * first. `accept`, unless it is NULL, is called for the changed world, and may fail. After a
 * failure the world is as it was, and the past is forgotten. */
int vg3_history_go_back(struct history *history, struct vg3_ofunc *world, void *vgame,
                        int (*accept)(void *vgame));

void vg3_history_forget(struct history *history);

#endif
