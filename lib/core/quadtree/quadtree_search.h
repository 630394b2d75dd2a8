/* Searching the quadtree. The inline forms are for callers whose visitor should be inlined too. */
#ifndef VG3_QUADTREE_SEARCH_H
#define VG3_QUADTREE_SEARCH_H

#include "core/quadtree/quadtree.h"

/* Is called for each item found, and ends the search by returning false. It changes no tree. */
typedef bool item_visitor(struct item *item, void *context);

/* node_around, not inlined. */
uint32_t vg3_quadtree_node_around(const struct quadtree *quadtree, const struct box *box,
                                  uint32_t start_bucket);

/* Visits each item that overlaps a box once, and sets `*start_bucket` to one that it searched.
 * Adds 1 to `*chained` for each bucket after the first of a node. Returns false if the visitor
 * ended it. */
bool vg3_quadtree_search(const struct quadtree *quadtree, const struct box *box,
                         uint32_t *start_bucket, int64_t *chained, item_visitor *visit,
                         void *context);

/* Visits each item within a distance of a point once, roughly the nearest first. The visitor may
 * shrink `*reach`, the square of that distance, and `*box`, which holds that circle. Returns
 * false if the visitor ended it. */
bool vg3_quadtree_search_near(const struct quadtree *quadtree, struct vg3_point point,
                              const int64_t *reach, const struct box *box, item_visitor *visit,
                              void *context);

/* Visits the items of a bucket that overlap a box, which overlaps its cell. An item in several
 * nodes is reported by the one that holds the top left pixel that it shares with the box. */
ALWAYS_INLINE bool search_bucket(const struct quadtree *quadtree, uint32_t number, vec4 box,
                                 uint64_t ignored, item_visitor *visit, void *context)
{
    const vec4 origin = vec4_load(quadtree->buckets[number].origin);
    const vec4 begins_earlier = (origin > box) & (vec4){-1, -1, 0, 0};
    const vec4 limits = vec4_limits(box);
    for (uint64_t lanes = bucket_candidates(quadtree, number, box) & ~ignored; lanes;
         lanes &= lanes - 1) {
        struct item *item = bucket_item(quadtree, number, lanes);
        const vec4 is_anothers = begins_earlier & (origin > vec4_load(&item->box));
        if (!vec4_any(vec4_misses(&item->box, limits) | is_anothers) && !visit(item, context)) {
            return false;
        }
    }
    return true;
}

ALWAYS_INLINE bool quadtree_search(const struct quadtree *quadtree, const struct box *box,
                                   uint32_t *start_bucket, int64_t *chained, item_visitor *visit,
                                   void *context)
{
    const struct node *nodes = quadtree->nodes.items;
    const uint32_t start = node_around(quadtree, *box, *start_bucket);
    if (start == quadtree->root && (!start || !box_overlaps(vg3_node_box(&nodes[start]), *box))) {
        return true;
    }
    /* Three siblings wait at each level, and the ancestors that may hold large items. */
    uint32_t waiting[4 * MAX_LEVEL];
    size_t count = 0;
    for (uint32_t number = start; nodes[number].level < quadtree->top_level;) {
        number = nodes[number].parent;
        waiting[count] = number;
        count += nodes[number].bucket != 0;
    }
    const size_t ancestors = count;
    waiting[count++] = start;
    const vec4 edges = vec4_load(box);
    do {
        const struct node *node = &nodes[waiting[--count]];
        for (uint32_t bucket = node->bucket; bucket; ++*chained) {
            *start_bucket = count >= ancestors ? bucket : *start_bucket;
            if (!search_bucket(quadtree, bucket, edges, 0, visit, context)) {
                return false;
            }
            bucket = quadtree->buckets[bucket].next;
            if (LIKELY(!bucket)) {
                break;
            }
        }
        if (node->children && count >= ancestors) {
            const unsigned overlapping = children_overlapping(node, *box);
#pragma GCC unroll 4
            for (uint32_t child = 0; child < 4; child++) {
                waiting[count] = node->children + child;
                count += overlapping >> child & 1;
            }
        }
    } while (count > 0);
    return true;
}

#endif
