/* Fetching what the next runners will need, where the processor cannot see it coming. Nothing here
 * has any effect but on speed.
 *
 * Fetching their neighbours too does not pay: finding them costs as much as waiting for them. */
#ifndef VG3_PREFETCH_H
#define VG3_PREFETCH_H

#include "core/space/tree.h"

enum {
    /* The caches hold fewer runners than this, and the leaves of fewer instances than this. */
    LEAST_SCATTERED = 2000,
    LEAST_WITH_LEAVES = 25000,
    /* How many runners ahead the instance is fetched, and then what it points to. */
    FAR_AHEAD = 32,
    NEAR_AHEAD = 16
};

/* Whether a sample of runners lie far from their successors: many types have many pools, and spawns
 * fill the holes that others left. */
static inline bool are_runners_scattered(const struct instance_list *list)
{
    enum { SAMPLES = 32, CLOSE = 1024 };
    const size_t spacing = list->runners.count / SAMPLES;
    unsigned jumps = 0;
    for (size_t at = 0; at < SAMPLES * spacing; at += spacing) {
        jumps += (uintptr_t)runner_at(list, at + 1) - (uintptr_t)runner_at(list, at) > CLOSE;
    }
    return jumps >= SAMPLES / 4;
}

ALWAYS_INLINE void prefetch_bucket(const struct quadtree *quadtree, size_t number)
{
    __builtin_prefetch(&quadtree->buckets[number]);
#pragma GCC unroll 4
    for (size_t group = 0; group < GROUP_COUNT; group++) {
        __builtin_prefetch(&quadtree->groups[number * GROUP_COUNT + group]);
    }
}

/* There must be FAR_AHEAD more runners after `at`. */
ALWAYS_INLINE void prefetch_ahead(const struct instance_list *list, size_t at, bool with_leaves)
{
    const struct vg3_ofunc_object *far = runner_at(list, at + FAR_AHEAD);
    const struct vg3_ofunc_object *near = runner_at(list, at + NEAR_AHEAD);
    if (LIKELY(far)) {
        __builtin_prefetch(&far->ostruct);
        __builtin_prefetch(&instance_of(far)->entry.tree);
        __builtin_prefetch(&instance_of(far)->entry.next);
    }
    if (UNLIKELY(!near)) {
        return;
    }
    /* To prefetch what is not mapped costs a walk of the page tables each time. */
    __builtin_prefetch(near->ostruct ? near->ostruct : near);
    const struct entry *own = &instance_of(near)->entry;
    if (with_leaves && LIKELY(own->tree)) {
        prefetch_bucket(&own->tree->shared, own->last_bucket);
        if (UNLIKELY(own->item.slot_count > 1)) {
            prefetch_bucket(own->layer->quadtree,
                            own->item.slots[own->item.slot_count - 1] / LANE_COUNT);
        }
    }
}

#endif
