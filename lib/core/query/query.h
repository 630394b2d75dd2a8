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

/* In whole vectors. Copying a struct that was just filled in field by field stalls the processor.
 */
ALWAYS_INLINE void write_hit(struct vg3_hit *hit, const struct entry *entry, int64_t distance)
{
    _Static_assert(offsetof(struct vg3_hit, rect) == 8 && offsetof(struct vg3_hit, at) == 24,
                   "id, side, rect and at fill two vectors");
    const vec4 rect = vec4_rect_of(vec4_load(&entry->item.box));
    vec4_store(hit, MIXED(((vec4){(int32_t)entry->id}), rect, 0, 1, 4, 5));
    vec4_store((char *)hit + 16, MIXED(rect, (vec4){0}, 2, 3, 4, 5));
    hit->distance = distance;
    hit->reserved[0] = NULL;
}

static inline void query_offer(struct query *query, const struct entry *entry, int64_t distance)
{
    if (LIKELY(query->found < query->capacity)) {
        write_hit(&query->hits[query->found], entry, distance);
        if (query->found + 1 == query->capacity) {
            hits_heapify(query->hits, query->capacity);
        }
    } else if (query->capacity > 0 &&
               hit_is_before(&(struct vg3_hit){.id = entry->id, .distance = distance},
                             query->hits)) {
        write_hit(query->hits, entry, distance);
        if (query->capacity > 1) {
            hits_sink(query->hits, query->capacity, 0);
        }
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

/* Lists what query_search would visit, if that is the quicker way and they are few. It does not
 * count them as seen. */
static inline bool query_list(struct query *query, const struct box *box, struct item_list *list)
{
    return LIKELY(query->way == THROUGH_LAYERS) &&
           vg3_list_layers(query->selection, box, &query->start_bucket, list);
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

bool vg3_begin_any_query(struct query *query, enum purpose purpose, struct vg3_quadtree *tree,
                         const struct vg3_filter *filter, struct vg3_hit *hits, int capacity);

static inline size_t cost_of_scan(const struct selection *selection)
{
    enum { SCAN_COST = 64 }; /* of starting anew, in entries seen */
    return SCAN_COST + selection->count + (selection->only ? 0 : selection->tree->layers.count);
}

ALWAYS_INLINE void choose_index_or_layers(struct query *query)
{
    const bool uses_index = selection_uses_index(query->selection);
    query->way = uses_index ? THROUGH_INDEX : THROUGH_LAYERS;
    query->seen_limit = uses_index ? SIZE_MAX : cost_of_scan(query->selection);
}

/* Field by field, as the string instruction that would clear the whole struct is slow to start. */
ALWAYS_INLINE void clear_query(struct query *query, struct vg3_quadtree *tree, struct vg3_hit *hits,
                               int capacity)
{
    query->tree = tree;
    query->only = NULL;
    query->categories = query->except = query->start_bucket = 0;
    query->by_rect = query->is_round = false;
    query->hits = hits;
    query->capacity = (size_t)capacity;
    query->found = query->seen = 0;
}

/* Checks the arguments and fills in a query, or sets an error and returns false. */
ALWAYS_INLINE bool begin_query(struct query *query, enum purpose purpose, struct vg3_quadtree *tree,
                               const struct vg3_filter *filter, struct vg3_hit *hits, int capacity)
{
    if (filter || !hits || capacity < 0 || !tree || tree->tag != TREE_TAG) {
        return vg3_begin_any_query(query, purpose, tree, filter, hits, capacity);
    }
    clear_query(query, tree, hits, capacity);
    query->selection = &tree->everything[purpose];
    query->selection->queries++;
    choose_index_or_layers(query);
    return true;
}

/* Visits those of a list that may be no worse than `*worst`, which the visitor may improve. The
 * most promising one goes first, as it mostly rules out the rest, at a quarter of a visit's cost.
 */
ALWAYS_INLINE void visit_best_first(struct query *query, struct item_list *list,
                                    box_distance *distance_of, const int64_t *worst,
                                    item_visitor *visit, void *context)
{
    int64_t distances[MAX_LISTED];
    int64_t least = INT64_MAX, second = INT64_MAX;
    size_t best = 0;
    const size_t count = list->count;
    for (size_t at = 0; at < count; at++) {
        const int64_t distance = distances[at] = distance_of(&list->items[at]->box, context);
        best = distance < least ? at : best;
        second = MIN(second, MAX(least, distance));
        least = MIN(least, distance);
    }
    if (least <= *worst) {
        visit(list->items[best], context);
    }
    for (size_t at = 0; second <= *worst && at < count; at++) {
        if (distances[at] <= *worst && at != best) {
            visit(list->items[at], context);
        }
    }
    query->seen += count / 4;
}

/* Whether a point is within the limits; sets EINVAL if not. */
static inline bool check_point(const char *name, struct vg3_point point)
{
    const struct vg3_rect pixel = {point.x, point.y, 1, 1};
    return LIKELY(rect_is_valid(pixel, 0)) || vg3_refuse_rect(name, pixel) == 0;
}

#endif
