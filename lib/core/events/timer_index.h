/* The timers of each id and tag, so that cancelling need not look for them. A cancelled timer stays
 * in the heap until it is due or purged, like that of a dead instance. */
#ifndef VG3_TIMER_INDEX_H
#define VG3_TIMER_INDEX_H

#include "common/hash_table.h"

struct timer_group {
    uint32_t id;
    int32_t tag;
    uint32_t in_heap; /* its timers there */
    uint32_t live;    /* those of them that are not cancelled */
    uint64_t first_live_serial;
};

/* All zero is an empty one. */
struct timer_index {
    ARRAY(struct timer_group) groups;
    struct hash_table table;
};

/* Returns the group of an id and a tag, or NULL. */
struct timer_group *vg3_timer_group_find(const struct timer_index *index, uint32_t id, int32_t tag);

/* The same, making it if need be; or sets ENOMEM. */
struct timer_group *vg3_timer_group(struct timer_index *index, uint32_t id, int32_t tag);

/* Another group may take its place in memory. */
void vg3_timer_group_remove(struct timer_index *index, struct timer_group *group);

#endif
