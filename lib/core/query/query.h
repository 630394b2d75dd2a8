/* What the queries share: a filter, and the best hits so far, kept in the caller's array. */
#ifndef VG3_QUERY_H
#define VG3_QUERY_H

#include "common/heap.h"
#include "core/space/tree_search.h"

/* Until a query ends, a hit's `distance` is any number that sorts it; then comes its id. */
static inline bool hit_is_before(const struct vg3_hit *a, const struct vg3_hit *b)
{
    return (a->distance < b->distance) | ((a->distance == b->distance) & (a->id < b->id));
}

DEFINE_HEAP(hits, struct vg3_hit, hit_is_before)

struct query {
    struct vg3_quadtree *tree;
    const struct type *only;
    uint32_t categories, except;
    struct vg3_hit *hits; /* a heap with the worst on top, once there are too many */
    size_t capacity;
    size_t found;
    uint32_t start_bucket;
};

static inline bool query_wants_type(const struct query *query, const struct type *type)
{
    return (!query->only || query->only == type) &&
           (!query->categories || (query->categories & type->functions.categories));
}

static inline bool query_wants(const struct query *query, const struct entry *entry)
{
    return (is_visible(entry) & (entry->id != query->except)) &&
           query_wants_type(query, entry->layer->type);
}

static inline size_t query_kept(const struct query *query)
{
    return MIN(query->found, query->capacity);
}

static inline void query_offer(struct query *query, struct vg3_hit hit)
{
    if (LIKELY(query->found < query->capacity)) {
        query->hits[query->found] = hit;
        if (query->found + 1 == query->capacity) {
            hits_heapify(query->hits, query->capacity);
        }
    } else if (query->capacity > 0 && hit_is_before(&hit, query->hits)) {
        query->hits[0] = hit;
        hits_sink(query->hits, query->capacity, 0);
    }
    query->found++;
}

static inline bool query_search(struct query *query, struct box box, item_visitor *visit,
                                void *context)
{
    return vg3_tree_search(query->tree, &box, (struct wanted){.only = query->only},
                           &query->start_bucket, visit, context);
}

/* These two check an argument, or set an error and return false. */
bool vg3_set_filter(struct query *query, struct vg3_ofunc *world, const struct vg3_filter *filter);
bool vg3_check_capacity(const char *name, const void *results, int capacity);

/* Checks the arguments and fills in a query, or sets an error and returns false. */
bool vg3_begin_query(struct query *query, struct vg3_quadtree *tree,
                     const struct vg3_filter *filter, struct vg3_hit *hits, int capacity);

/* Whether a point is within the limits; sets EINVAL if not. */
static inline bool check_point(const char *name, struct vg3_point point)
{
    const struct vg3_rect pixel = {point.x, point.y, 1, 1};
    return LIKELY(rect_is_valid(pixel, 0)) || vg3_refuse_rect(name, pixel) == 0;
}

#endif
