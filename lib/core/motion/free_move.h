/* The hot path: a move that meets nothing, settled by one look at one leaf or at a bitmap. It calls
 * nothing. */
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
    return !is_clear_of_cells(own->tree, path);
}

/* Ends a free move, if that takes only a store to a flat array. */
ALWAYS_INLINE enum free_move move_if_flat(struct entry *own, vec4 end)
{
    struct layer *layer = own->layer;
    if (UNLIKELY(layer->quadtree || layer->is_indexed)) {
        return FREE_BUT_NOT_MOVED;
    }
    vec4_store(&layer->boxes.items[own->in_layer], end);
    vec4_store(&own->item.box, end);
    layer->updates_left--;
    return MOVED;
}

/* try_free_move for a layer that has a map of its partners: the way must be clear on that. */
ALWAYS_INLINE enum free_move try_move_on_map(struct entry *own, vec4 offset, vec4 vetoes,
                                             bool minds_cells, bool *is_near_others)
{
    const struct layer *layer = own->layer;
    const struct bitmap *bitmap = &layer->map.bitmap;
    const vec4 box = vec4_load(&own->item.box);
    const vec4 path = vec4_swept(box, offset);
    const vec4 cells = cells_in_window(bitmap, path);
    if (UNLIKELY(vec4_any(vetoes | outside_window_mask(cells) | vec4_near_limits(box)) ||
                 own->item.is_watched || layer->updates_left == 1 ||
                 (minds_cells ? may_meet_cell(own, path) : layer->meets_cells))) {
        return NOT_FREE;
    }
    if (UNLIKELY(window_of(bitmap, path) & window_bits(cells))) {
        *is_near_others = !minds_cells;
        return NOT_FREE;
    }
    return move_if_flat(own, box + offset);
}

/* What must not be near a way. */
struct partners {
    uint64_t tags;
    bool may_be_cells;
    vec4 margin; /* is added to the way */
};

/* try_free_move for any other layer: the way must lie in the leaf of the entry's last bucket, with
 * no partner near. */
ALWAYS_INLINE enum free_move try_move_in_leaf(struct entry *own, vec4 offset, vec4 vetoes,
                                              bool minds_cells, struct partners partners,
                                              bool *is_near_others)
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
    const vec4 path = vec4_swept(box, offset) + partners.margin;
    if (UNLIKELY(vec4_any(vetoes | outside_cell_mask(bucket, path)) ||
                 !holds_all_in_cell(quadtree, own->last_bucket) || layer->updates_left == 1)) {
        return NOT_FREE;
    }
    const vec4 end = box + offset;
    const uint64_t lanes = bucket_lanes(quadtree, number, to_lane_units(bucket, path));
    /* An entry in the shared quadtree lies in this leaf alone, so its own lane is one of them.
     * Where this branch would often be mispredicted, it is always taken. */
    if (UNLIKELY(!layer->is_mostly_alone || (lanes & (lanes - 1)))) {
        if (UNLIKELY(layer->has_unshared_partners)) {
            return NOT_FREE;
        }
        uint64_t others = layer->is_all_shared ? lanes & ~lane_set_of(own->item.slots[0]) : lanes;
        if (partners.tags != UINT64_MAX) {
            const uint64_t all = others;
            others = lanes_with_tags(quadtree, number, all, partners.tags);
            layer->ignored_neighbours += others != all;
        }
        if (others) {
            layer->same_neighbours += (others & own->neighbours) != 0;
            own->neighbours = others;
            *is_near_others = !minds_cells;
            return NOT_FREE;
        }
    }
    if (partners.may_be_cells && UNLIKELY(may_meet_cell(own, path))) {
        return NOT_FREE;
    }
    if (UNLIKELY(!layer->is_all_shared)) {
        return move_if_flat(own, end);
    }
    lanes_set(quadtree->groups, own->item.slots[0], to_lane_units(bucket, end));
    vec4_store(&own->item.box, end);
    layer->updates_left--;
    return MOVED;
}

/* Tries to move an entry by an offset of x, y, x, y. `vetoes` has bits set if the caller has a
 * reason against it. No move may be under way in the entry's world. Unless `minds_cells`, a
 * constant, it gives up on an entry that may meet cells. It sets `*is_near_others` if nothing but
 * other entries near the way kept it from moving. */
ALWAYS_INLINE enum free_move try_free_move(struct entry *own, vec4 offset, vec4 vetoes,
                                           bool minds_cells, bool *is_near_others)
{
    *is_near_others = false;
    return own->layer->has_map
               ? try_move_on_map(own, offset, vetoes, minds_cells, is_near_others)
               : try_move_in_leaf(own, offset, vetoes, minds_cells,
                                  (struct partners){own->layer->partner_tags, minds_cells, {0}},
                                  is_near_others);
}

#endif
