/* Fetching what the next instances to run or move will need, where the processor cannot see it
 * coming. Nothing here has any effect but on speed.
 *
 * To find their neighbours would cost as much as waiting for them, so only former ones are fetched.
 */
#ifndef VG3_PREFETCH_H
#define VG3_PREFETCH_H

#include "core/paths/path_cache.h"
#include "core/space/grid_search.h"

enum {
    /* The caches hold fewer instances than this, and the leaves of fewer instances than this. */
    LEAST_SCATTERED = 2000,
    LEAST_WITH_LEAVES = 25000,
    /* How many instances ahead the instance is fetched, and then what it points to. */
    FAR_AHEAD = 32,
    NEAR_AHEAD = 16,
    NEIGHBOURS_AHEAD = 8,
    USUAL_STATE_SIZE = 48
};

/* Whether a sample of instances lie far from their successors: many types have many pools, and
 * spawns fill the holes that others left. */
static inline bool are_scattered(const struct instance_list *list, const struct positions *turns)
{
    enum { SAMPLES = 32, CLOSE = 1024 };
    const size_t spacing = turns->count / SAMPLES;
    unsigned jumps = 0;
    for (size_t at = 0; at < SAMPLES * spacing; at += spacing) {
        jumps += (uintptr_t)listed_at(list, turns, at + 1) - (uintptr_t)listed_at(list, turns, at) >
                 CLOSE;
    }
    return jumps >= SAMPLES / 4;
}

/* For an address that may lie in no object, which pointer arithmetic must not make. */
ALWAYS_INLINE void prefetch_address(uintptr_t address)
{
    __builtin_prefetch((const void *)address); /* NOLINT(performance-no-int-to-ptr) */
}

ALWAYS_INLINE void prefetch_bucket(const struct quadtree *quadtree, size_t number)
{
    __builtin_prefetch(&quadtree->buckets[number]);
#pragma GCC unroll 4
    for (size_t group = 0; group < GROUP_COUNT; group++) {
        __builtin_prefetch(&quadtree->groups[number * GROUP_COUNT + group]);
    }
}

/* Where the first and the last of an entry's former neighbours were listed. */
ALWAYS_INLINE struct item *const *neighbour_slot(const struct entry *own, bool is_last)
{
    const uint64_t last = UINT64_C(1) << 63 >> __builtin_clzll(own->neighbours);
    return &own->tree->shared.items[(size_t)own->last_bucket * LANE_COUNT +
                                    first_lane(is_last ? last : own->neighbours)];
}

ALWAYS_INLINE bool has_lasting_neighbours(const struct entry *own)
{
    return own->tree && own->layer->keeps_neighbours && own->neighbours;
}

/* The item may be gone, or never have been there. */
ALWAYS_INLINE void prefetch_neighbour(const struct item *item)
{
    const uintptr_t instance = (uintptr_t)item - offsetof(struct instance, entry);
    prefetch_address(instance);
    prefetch_address(instance + offsetof(struct instance, entry.id));
    prefetch_address(instance + offsetof(struct instance, entry.object));
}

/* There must be FAR_AHEAD more instances after `at`. */
ALWAYS_INLINE void prefetch_ahead(const struct instance_list *list, const struct positions *turns,
                                  size_t at, bool with_leaves)
{
    const struct vg3_ofunc_object *far = listed_at(list, turns, at + FAR_AHEAD);
    const struct vg3_ofunc_object *near = listed_at(list, turns, at + NEAR_AHEAD);
    if (LIKELY(far)) {
        /* These are less than a cache line apart, so none is left out between them. */
        __builtin_prefetch(&far->ostruct);
        __builtin_prefetch(&instance_of(far)->entry.item.slot_count);
        __builtin_prefetch(&instance_of(far)->entry.next);
    }
    const struct vg3_ofunc_object *next = listed_at(list, turns, at + NEIGHBOURS_AHEAD);
    if (with_leaves && LIKELY(next) && has_lasting_neighbours(&instance_of(next)->entry)) {
        prefetch_neighbour(*neighbour_slot(&instance_of(next)->entry, false));
        prefetch_neighbour(*neighbour_slot(&instance_of(next)->entry, true));
    }
    if (UNLIKELY(!near)) {
        return;
    }
    /* To prefetch what is not mapped costs a walk of the page tables each time. */
    const uintptr_t state = (uintptr_t)(near->ostruct ? near->ostruct : near);
    prefetch_address(state);
    prefetch_address(state + USUAL_STATE_SIZE - 1);
    const struct entry *own = &instance_of(near)->entry;
    if (with_leaves && LIKELY(own->tree)) {
        prefetch_bucket(&own->tree->shared, own->last_bucket);
        if (has_lasting_neighbours(own)) {
            __builtin_prefetch(neighbour_slot(own, false));
            __builtin_prefetch(neighbour_slot(own, true));
        }
        if (UNLIKELY(own->item.slot_count > 1)) {
            prefetch_bucket(own->layer->quadtree,
                            own->item.slots[own->item.slot_count - 1] / LANE_COUNT);
        }
    }
}

/* For a body of a large crowd: the lane that its move writes, and what chasing and moving read of
 * the cell that it is in. A crowd's first flow field is mostly its only one. */
ALWAYS_INLINE void prefetch_crowd_body(const struct vg3_ofunc *world, const struct positions *turns,
                                       size_t at)
{
    const struct vg3_ofunc_object *far = listed_at(world->instances, turns, at + FAR_AHEAD);
    const struct vg3_ofunc_object *near = listed_at(world->instances, turns, at + NEAR_AHEAD);
    if (LIKELY(far)) {
        __builtin_prefetch(&instance_of(far)->position);
    }
    const struct entry *own = LIKELY(near) ? &instance_of(near)->entry : NULL;
    if (UNLIKELY(!own || !own->tree)) {
        return;
    }
    const struct quadtree *quadtree = own->layer->quadtree;
    if (quadtree) {
        __builtin_prefetch(&quadtree->buckets[own->item.slots[0] / LANE_COUNT]);
        __builtin_prefetch(&quadtree->groups[own->item.slots[0] / GROUP_SIZE]);
    }
    const struct grid *grid = own->tree->only_grid;
    if (grid && LIKELY(!vec4_any(vec4_misses(
                    &grid->box, vec4_limits(SHUFFLED(vec4_load(&own->item.box), 0, 1, 0, 1)))))) {
        const size_t cell =
            (size_t)cell_of_pixel(grid, Y, own->item.box.lo[Y]) * (size_t)grid->view.columns +
            (size_t)cell_of_pixel(grid, X, own->item.box.lo[X]);
        __builtin_prefetch(&grid->cells[cell]);
        const struct path_memory *paths = world->path_cache->memory;
        if (paths && paths->fields[0].field.map && paths->fields[0].field.map->grid == grid) {
            __builtin_prefetch(&paths->fields[0].field.flows[cell]);
            __builtin_prefetch(&paths->fields[0].field.headings[cell]);
            __builtin_prefetch(&paths->fields[0].field.map->spots[cell]);
        }
    }
}

#endif
