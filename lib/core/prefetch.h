/* Fetching what the next runners will need, in a world that is larger than the caches.
 *
 * Runners come in order of age, so their leaves and their neighbours come in no order at all, and
 * each would wait for memory three times over. Each stage reads only what an earlier one has
 * fetched. Nothing here has any effect but on speed. */
#ifndef VG3_PREFETCH_H
#define VG3_PREFETCH_H

#include "tree.h"

enum {
    /* With fewer runners, the caches hold enough of what they need. */
    LEAST_PREFETCHED = 25000,
    LEAST_SCATTERED = 2000,
    /* How many runners ahead each stage works. */
    INSTANCE_STAGE = 56,
    BUCKET_STAGE = 40,
    SLOT_STAGE = 24,
    NEIGHBOUR_STAGE = 10,
    RING_SIZE = 16,
    ENTRY_OFFSET = offsetof(struct vg3_ofunc_object, library) + offsetof(struct instance, entry),

};

/* The positions in an index's `entries` of two neighbours of each of the last few runners. They
 * are numbers, as callbacks may move the array or free the tree. */
struct prefetcher {
    uint32_t slots[RING_SIZE][2];
};

ALWAYS_INLINE void prefetch_address(uintptr_t address)
{
    __builtin_prefetch((const void *)address); /* NOLINT(performance-no-int-to-ptr): never read */
}

/* From the instance's `ostruct` to its entry's places. A slot that is not in use may hold anything,
 * which does no harm here. */
ALWAYS_INLINE void prefetch_entry(uintptr_t entry)
{
    const uintptr_t start = entry - ENTRY_OFFSET + offsetof(struct vg3_ofunc_object, ostruct);
    prefetch_address(start);
    prefetch_address(start + 44);
    prefetch_address(start + 88);
}

ALWAYS_INLINE void prefetch_bucket(const struct index *index, size_t number)
{
    __builtin_prefetch(&index->buckets[number]);
#pragma GCC unroll 4
    for (size_t group = 0; group < GROUP_COUNT; group++) {
        __builtin_prefetch(&index->groups[number * GROUP_COUNT + group]);
    }
}

/* The box around an entry's next way, if that is like its last one or a pixel longer. */
ALWAYS_INLINE quad likely_path(struct entry *own)
{
    const uint32_t x = (uint32_t)own->box.lo[X];
    const uint32_t y = (uint32_t)own->box.lo[Y];
    const quad way = quad_twice((int32_t)((x - own->last_seen) << 28),
                                (int32_t)((y - own->last_seen / 16U) << 28)) >>
                     28;
    own->last_seen = (uint8_t)(x % 16 + y * 16);
    return quad_swept(quad_at(&own->box), way + ((way >> 31) | 1));
}

/* Gives the slots of the first and the last entry near a runner in one bucket, or else its own: to
 * prefetch what is not mapped costs a walk of the page tables each time. */
ALWAYS_INLINE void find_neighbours(const struct index *index, struct entry *own, uint32_t place,
                                   uint32_t *slots)
{
    const uint32_t first = place / LANE_COUNT * LANE_COUNT;
    const uint64_t others =
        bucket_candidates(index, place / LANE_COUNT, likely_path(own)) & ~set_of_place(place);
    const uint64_t lanes = others | (set_of_place(place) & -(uint64_t)!others);
    slots[0] = first + first_lane(lanes);
    slots[1] = first + first_lane(UINT64_C(1) << (63 - __builtin_clzll(lanes)));
}

/* Whether a sample of runners lie so far from their successors that the processor cannot see what
 * comes next: many types have many pools, and spawns fill the holes that others left. */
static inline bool are_runners_scattered(const struct roster *roster)
{
    enum { SAMPLES = 32, NEAR = 1024 };
    const size_t stride = roster->runners.count / SAMPLES;
    unsigned jumps = 0;
    for (size_t at = 0; at < SAMPLES * stride; at += stride) {
        jumps += (uintptr_t)runner_at(roster, at + 1) - (uintptr_t)runner_at(roster, at) > NEAR;
    }
    return jumps >= SAMPLES / 4;
}

/* Fetches only a later runner's own memory. There must be NEIGHBOUR_STAGE * 2 more after `at`. */
ALWAYS_INLINE void prefetch_runner(const struct roster *roster, size_t at)
{
    const struct vg3_ofunc_object *far = runner_at(roster, at + 2 * (size_t)NEIGHBOUR_STAGE);
    const struct vg3_ofunc_object *near = runner_at(roster, at + NEIGHBOUR_STAGE);
    if (LIKELY(far && near)) {
        prefetch_entry((uintptr_t)far + ENTRY_OFFSET);
        __builtin_prefetch(near->ostruct ? near->ostruct : near);
    }
}

/* A runner's entry if that is in a tree, or NULL. */
ALWAYS_INLINE struct entry *runner_entry(const struct vg3_ofunc *world, size_t at)
{
    const struct vg3_ofunc_object *object = runner_at(&world->roster, at);
    return LIKELY(object && instance_of(object)->entry.tree == world->trees)
               ? &instance_of(object)->entry
               : NULL;
}

/* The world must have a tree, and INSTANCE_STAGE more runners after `at`. */
ALWAYS_INLINE void prefetch_ahead(struct prefetcher *prefetcher, const struct vg3_ofunc *world,
                                  size_t at)
{
    const struct index *index = &world->trees->shared;
    prefetch_entry((uintptr_t)runner_at(&world->roster, at + INSTANCE_STAGE) + ENTRY_OFFSET);

    struct entry *own = runner_entry(world, at + BUCKET_STAGE);
    if (LIKELY(own)) {
        prefetch_address((uintptr_t)own->object->ostruct);
        prefetch_address((uintptr_t)own->object->ostruct + 32);
        prefetch_bucket(index, own->hint);
        if (UNLIKELY(own->place_count > 1) && own->layer->home == SHARED) {
            prefetch_bucket(index, own->places[own->place_count - 1] / LANE_COUNT);
        }
    }
    /* Those that are not shared look for few, which stay in the cache by themselves. */
    own = runner_entry(world, at + SLOT_STAGE);
    if (LIKELY(own) && own->layer->home == SHARED) {
        uint32_t *slots = prefetcher->slots[at % RING_SIZE];
        find_neighbours(index, own, own->places[0], slots);
        __builtin_prefetch(&index->entries[slots[0]]);
        __builtin_prefetch(&index->entries[slots[1]]);
        slots = prefetcher->slots[(at - (SLOT_STAGE - NEIGHBOUR_STAGE)) % RING_SIZE];
        if (LIKELY(MAX(slots[0], slots[1]) / LANE_COUNT < index->buckets_made)) {
            prefetch_entry((uintptr_t)index->entries[slots[0]]);
            prefetch_entry((uintptr_t)index->entries[slots[1]]);
        }
    }
}

#endif
