/* Beginning a move that try_free_move has found to be near others, from what it has learnt. */
#ifndef VG3_NEIGHBOURS_H
#define VG3_NEIGHBOURS_H

#include "core/motion/obstacles.h"

/* Sets an entry's `neighbours` for a path that its layer's map shows not to be clear. Returns false
 * if one leaf does not hold them all. */
ALWAYS_INLINE bool find_neighbours(struct entry *own, vec4 path)
{
    const struct quadtree *quadtree = &own->tree->shared;
    const uint32_t number = *start_bucket_of(own, path);
    const struct bucket *bucket = &quadtree->buckets[number];
    if (own->layer->has_unshared_partners || !holds_all_in_cell(quadtree, number) ||
        vec4_any(outside_cell_mask(bucket, path))) {
        return false;
    }
    own->last_bucket = number;
    own->neighbours = bucket_lanes(quadtree, number, to_lane_units(bucket, path));
    return true;
}

/* As vg3_begin_move, for a plain move. No other is under way, so nothing is passed or hidden. */
ALWAYS_INLINE enum move_start begin_near_others(struct move *move, struct entry *own, vec4 offset)
{
    struct layer *layer = own->layer;
    struct vg3_quadtree *tree = own->tree;
    struct move_scratch *scratch = tree->world->move_scratch;
    const vec4 path = vec4_swept(vec4_load(&own->item.box), offset);
    if (UNLIKELY(!is_within_first_reach(offset) || scratch->obstacles.capacity < LANE_COUNT ||
                 (layer->has_map && !find_neighbours(own, path)))) {
        /* After a failure here, the search finds out for itself whether it has room. */
        (void)ARRAY_RESERVE(scratch->obstacles, LANE_COUNT);
        return vg3_begin_move(move, own, offset[X], offset[Y], MODE_PLAIN);
    }
    count_way(&layer->map, path);
    size_t count = 0;
    for (uint64_t lanes = own->neighbours; lanes; lanes &= lanes - 1) {
        const struct entry *entry = entry_of(bucket_item(&tree->shared, own->last_bucket, lanes));
        if (!vec4_overlaps(&entry->item.box, path) || entry == own) {
            continue;
        }
        const struct pair *pair = pair_of(layer->type, entry->layer->type);
        if (LIKELY(pair && entry != tree->removed)) {
            write_obstacle(&scratch->obstacles.items[count++], own->object, entry, pair);
        } else {
            count_useless_find(layer, entry);
        }
    }
    review_if_wasteful(&layer->partners);
    if (count == 0) {
        move_entry(own, vec4_load(&own->item.box) + offset);
        return ARRIVED;
    }
    prepare_move(move, tree);
    scratch->obstacles.count = move->seen = count;
    move->active.needs_search = false;
    move->are_obstacles_current = true;
    vec4_store(&move->active.area, path);
    return NEEDS_STEPPER;
}

#endif
