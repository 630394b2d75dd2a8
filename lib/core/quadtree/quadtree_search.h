/* Searching the quadtree. The inline form is for callers whose visitor should be inlined too. */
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

#endif
