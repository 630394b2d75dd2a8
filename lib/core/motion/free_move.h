/* The hot path: a move that meets nothing, settled by one look at one leaf. It calls nothing, so
 * its callers need not save a register. */
#ifndef VG3_FREE_MOVE_H
#define VG3_FREE_MOVE_H

#include "core/space/grid_search.h"

enum free_move {
    NOT_FREE,          /* nothing has changed */
    MOVED,             /* the entry has moved */
    FREE_BUT_NOT_MOVED /* the caller must still move the entry */
};

ALWAYS_INLINE bool may_meet_cell(const struct entry *own, vec4 path)
{
    return !is_clear_of_cells(own->tree->grids, path);
}

/* Tries to move an entry by an offset of x, y, x, y: its way must lie in the leaf of its last
 * bucket, with no other entry near. `vetoes` has bits set if the caller has a reason against it. No
 * move may be under way in the entry's world. Unless `minds_cells`, a constant, it gives up on an
 * entry that may meet cells. */
ALWAYS_INLINE enum free_move try_free_move(struct entry *own, vec4 offset, vec4 vetoes,
                                           bool minds_cells)
{
    struct layer *layer = own->layer;
    const struct quadtree *quadtree = &own->tree->shared;
    const size_t number = own->last_bucket;
    const struct bucket *bucket = &quadtree->buckets[number];
    /* One in several leaves would fail further down too, but a branch that is mispredicted early
     * costs less. */
    const bool has_too_many_slots = minds_cells ? (own->item.slot_count > 1) & layer->is_all_shared
                                                : own->item.slot_count >= layer->slot_limit;
    if (UNLIKELY(has_too_many_slots | own->item.is_watched)) {
        return NOT_FREE;
    }
    const vec4 box = vec4_load(&own->item.box);
    const vec4 path = vec4_swept(box, offset);
    if (UNLIKELY(vec4_any(vetoes | outside_cell_mask(bucket, path)) ||
                 !holds_all_in_cell(quadtree, own->last_bucket) || layer->updates_left == 1)) {
        return NOT_FREE;
    }
    const vec4 end = box + offset;
    const uint64_t lanes = bucket_lanes(quadtree, number, to_lane_units(bucket, path));
    if (LIKELY(layer->is_all_shared)) {
        /* The entry lies in this leaf alone, so its own lane is one of them. */
        if (UNLIKELY((lanes & (lanes - 1)) || (minds_cells && may_meet_cell(own, path)))) {
            return NOT_FREE;
        }
        lanes_set(quadtree->groups, own->item.slots[0], to_lane_units(bucket, end));
    } else if (UNLIKELY(lanes || layer->has_unshared_partners ||
                        (minds_cells && may_meet_cell(own, path)))) {
        return NOT_FREE;
    } else if (LIKELY(!layer->quadtree)) {
        vec4_store(&layer->boxes.items[own->in_layer], end);
    } else {
        return FREE_BUT_NOT_MOVED;
    }
    vec4_store(&own->item.box, end);
    layer->updates_left--;
    return MOVED;
}

#endif
