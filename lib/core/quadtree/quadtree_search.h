/* Searching the quadtree. The inline forms are for callers whose visitor should be inlined too. */
#ifndef VG3_QUADTREE_SEARCH_H
#define VG3_QUADTREE_SEARCH_H

#include "core/quadtree/quadtree.h"

/* Is called for each item found, and ends the search by returning false. It changes no tree. */
typedef bool item_visitor(struct item *item, void *context);

/* What a search with no visitor has found. That takes no branch for each item, so the processor can
 * fetch several from memory at once. There is room for one bucket more than the limit. */
enum { MAX_LISTED = 128 };

struct item_list {
    size_t count;
    struct item *items[MAX_LISTED + LANE_COUNT];
};

/* node_around, not inlined. */
uint32_t vg3_quadtree_node_around(const struct quadtree *quadtree, const struct box *box,
                                  uint32_t start_bucket);

/* Visits each item that overlaps a box once, and sets `*start_bucket` to one that it searched.
 * Adds 1 to `*chained` for each bucket after the first of a node. Returns false if the visitor
 * ended it. */
bool vg3_quadtree_search(const struct quadtree *quadtree, const struct box *box,
                         uint32_t *start_bucket, int64_t *chained, item_visitor *visit,
                         void *context);

/* As vg3_quadtree_search, but adds the items to a list. Returns false if they are too many. */
bool vg3_quadtree_list(const struct quadtree *quadtree, const struct box *box,
                       uint32_t *start_bucket, int64_t *chained, struct item_list *list);

/* Visits each item within a distance of a point once, roughly the nearest first. The visitor may
 * shrink `*reach`, the square of that distance, and `*box`, which holds that circle. Returns
 * false if the visitor ended it. */
bool vg3_quadtree_search_near(const struct quadtree *quadtree, struct vg3_point point,
                              const int64_t *reach, const struct box *box, item_visitor *visit,
                              void *context);

/* An item in several nodes counts only in the one that holds the top left pixel that it shares with
 * the searched box. So each of its edges must lie in a range, which one compare can test. */
struct edge_ranges {
    vec4 bias, last; /* an edge plus the bias is at most `last`, with wrap-around */
};

/* For a box that overlaps a bucket's cell. */
ALWAYS_INLINE struct edge_ranges ranges_in_cell(const struct bucket *bucket, vec4 box)
{
    const vec4 origin = vec4_load(bucket->origin);
    const vec4 begins_earlier = (origin > box) & (vec4){-1, -1, 0, 0};
    const vec4 first = MIXED((vec4){0} + FIRST_PIXEL, box, 0, 1, 4, 5);
    const vec4 last = MIXED(box, (vec4){0} + LAST_PIXEL, 2, 3, 4, 5);
    const vec4 bias =
        (vec4)(0x80000000U - (unsigned_vec4)(first ^ ((first ^ origin) & begins_earlier)));
    return (struct edge_ranges){bias, vec4_sum(last, bias)};
}

ALWAYS_INLINE bool is_in_ranges(const struct item *item, struct edge_ranges ranges)
{
    return !vec4_any(vec4_sum(vec4_load(&item->box), ranges.bias) > ranges.last);
}

/* Visits the items of a bucket that overlap a box and count in its cell. */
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

/* Lists them instead. Returns false if the list is then over its limit. */
ALWAYS_INLINE bool list_bucket(const struct quadtree *quadtree, uint32_t number, vec4 box,
                               struct item_list *list)
{
    const struct edge_ranges ranges = ranges_in_cell(&quadtree->buckets[number], box);
    struct item *const *items = &quadtree->items[(size_t)number * LANE_COUNT];
    size_t count = list->count;
    for (uint64_t lanes = bucket_candidates(quadtree, number, box); lanes; lanes &= lanes - 1) {
        struct item *item = list->items[count] = items[first_lane(lanes)];
        count += is_in_ranges(item, ranges);
    }
    return (list->count = count) <= MAX_LISTED;
}

/* As vg3_quadtree_search. With no visitor, `context` is a struct item_list to add to. */
ALWAYS_INLINE bool quadtree_search(const struct quadtree *quadtree, const struct box *box,
                                   uint32_t *start_bucket, int64_t *chained, item_visitor *visit,
                                   void *context)
{
    const struct node *nodes = quadtree->nodes.items;
    const uint32_t start = node_around(quadtree, *box, *start_bucket);
    if (start == quadtree->root && !node_contains(&nodes[start], *box) &&
        (!start || !box_overlaps(vg3_node_box(&nodes[start]), *box))) {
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
            if (visit ? !search_bucket(quadtree, bucket, edges, 0, visit, context)
                      : !list_bucket(quadtree, bucket, edges, context)) {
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
