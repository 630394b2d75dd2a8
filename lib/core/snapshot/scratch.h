/* The working memory of snapshots and hashes. The world keeps it, so that a steady frame allocates
 * nothing. */
#ifndef VG3_SCRATCH_H
#define VG3_SCRATCH_H

#include "core/events/timers.h"

struct write_scratch {
    struct vg3_snapshot written;
    ARRAY(char *) sorted_names;
    ARRAY(struct timer) sorted_timers;
    ARRAY(unsigned char) own_state; /* what an f_save wrote last */
    ARRAY(void *) placeholders;     /* the instances that VG3_snapshot_open has allocated */
};

/* Fills `own_state` for an instance that is not managed, or sets an error and returns false. */
bool vg3_save_own_state(const struct vg3_ofunc_object *object);

void vg3_write_scratch_free(struct write_scratch *scratch);

#endif
