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

enum search_way { THROUGH_LAYERS, THROUGH_INDEX, BY_SCAN };

struct query {
    struct vg3_quadtree *tree;
    const struct type *only;
    uint32_t categories, except;
    bool by_rect, is_round;
    struct vg3_hit *hits; /* a heap with the worst on top, once there are too many */
    size_t capacity;
    size_t found;

    struct selection *selection; /* NULL if the filter lets no entry through */
    enum search_way way;
    /* A search of the layers is given up once it has seen more entries than a scan would. */
    size_t seen, seen_limit;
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

/* Whether boxes alone decide what a query sees of an entry. */
static inline bool query_sees_box(const struct query *query, const struct entry *entry)
{
    return LIKELY((has_box_shape(entry->object) || query->by_rect) && !query->is_round);
}

/* An entry's shape as a query sees it. The query's rectangle, if it has one, is the mover. */
static inline struct shape query_shape(const struct query *query, const struct entry *entry)
{
    struct shape shape = query->by_rect ? (struct shape){.box = entry->item.box} : shape_of(entry);
    shape.is_mover_round = query->is_round;
    return shape;
}

/* Whether a query sees a pixel of an entry in an area that the entry's box overlaps. */
static inline bool query_sees_in(const struct query *query, const struct entry *entry,
                                 struct box area)
{
    return query_sees_box(query, entry) || shape_overlaps(query_shape(query, entry), area);
}

/* Counts an entry as seen. Each visitor of a query returns this. */
static inline bool query_goes_on(struct query *query)
{
    return ++query->seen <= query->seen_limit;
}

/* Visits the entries that overlap a box and that the query may want. */
static inline bool query_search(struct query *query, const struct box *box, item_visitor *visit,
                                void *context)
{
    struct selection *selection = query->selection;
    if (LIKELY(query->way == THROUGH_LAYERS)) {
        return vg3_search_layers(selection, box, &query->start_bucket, visit, context);
    }
    return query->way == THROUGH_INDEX
               ? vg3_box_tree_search(&selection->holder->index, box, visit, context)
               : !selection || vg3_scan_selection(selection, box, visit, context);
}

/* Starts a query anew that has given up, in a way that will cost less. */
void vg3_restart_query(struct query *query);

/* Is called after a query's searches, which had to find so many entries. Returns true if they were
 * given up and must be made again. */
static inline bool query_must_repeat(struct query *query, size_t needed)
{
    enum { COST_OF_RESULT = 3 }; /* in an index, against an entry seen in vain */
    if (UNLIKELY(query->seen > query->seen_limit)) {
        vg3_restart_query(query);
        return true;
    }
    if (LIKELY(query->way == THROUGH_LAYERS)) {
        const int64_t waste = (int64_t)query->seen - COST_OF_RESULT * (int64_t)needed;
        query->selection->waste = MAX(query->selection->waste + waste, 0);
    }
    return false;
}

/* Whether a query must search its tree's grids too. It does so last, and then never gives up. */
static inline bool query_wants_cells(struct query *query)
{
    if (LIKELY(!query->tree->grids)) {
        return false;
    }
    query->seen_limit = SIZE_MAX;
    return query->only
               ? cell_type_of(query->only)->cells > 0
               : !query->categories || (query->categories & query->tree->world->grids->categories);
}

/* The type_bit of each type of cell that a query wants. */
uint32_t vg3_wanted_cell_types(const struct query *query);

/* Visits the cells that overlap a box and that the query may want. */
void vg3_search_wanted_cells(const struct query *query, const struct box *box, item_visitor *visit,
                             void *context);

/* These two check an argument, or set an error and return false. */
bool vg3_set_filter(struct query *query, struct vg3_ofunc *world, const struct vg3_filter *filter);
bool vg3_check_capacity(const char *name, const void *results, int capacity);

/* Checks the arguments and fills in a query, or sets an error and returns false. */
bool vg3_begin_query(struct query *query, enum purpose purpose, struct vg3_quadtree *tree,
                     const struct vg3_filter *filter, struct vg3_hit *hits, int capacity);

/* Whether a point is within the limits; sets EINVAL if not. */
static inline bool check_point(const char *name, struct vg3_point point)
{
    const struct vg3_rect pixel = {point.x, point.y, 1, 1};
    return LIKELY(rect_is_valid(pixel, 0)) || vg3_refuse_rect(name, pixel) == 0;
}

#endif
