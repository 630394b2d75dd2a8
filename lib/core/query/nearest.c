/* Queries by distance from a point. */
#include "core/base/maths.h"
#include "core/query/query.h"

struct circle {
    struct query query;
    struct vg3_point centre;
    struct score worst; /* its distance is the square of the radius */
    struct box box;     /* around it */
    bool shrinks;       /* to the worst hit, once there are enough */
};

static void set_radius(struct circle *circle, int64_t radius)
{
    circle->worst = (struct score){radius * radius, UINT32_MAX};
    vec4_store(&circle->box, vec4_of(box_around(circle->centre, radius)));
}

ALWAYS_INLINE int64_t distance_of_box(const struct box *box, void *context)
{
    const struct circle *circle = context;
    return distance_squared(box_nearest(*box, circle->centre), circle->centre);
}

static void shrink(struct circle *circle)
{
    const struct vg3_hit *worst = circle->query.hits;
    circle->worst = (struct score){worst->distance, worst->id};
    /* The next power of two is quicker to find than the root, and as safe a bound. */
    const int bits = 64 - __builtin_clzll((uint64_t)worst->distance | 1);
    const struct box bound = box_around(circle->centre, INT64_C(1) << (bits + 1) / 2);
    circle->box = box_contains(circle->box, bound) ? bound : circle->box;
}

static bool offer_by_distance(struct item *item, void *context)
{
    struct entry *entry = entry_of(item);
    struct circle *circle = context;
    struct query *query = &circle->query;
    int64_t distance = distance_of_box(&item->box, circle);
    if (distance > circle->worst.distance || !query_wants(query, entry)) {
        return query_goes_on(query);
    }
    if (!query_sees_box(query, entry)) {
        struct shape shape = query_shape(query, entry);
        shape.is_mover_round = false;
        distance = vg3_shape_distance(&shape, circle->centre, circle->worst.distance);
    }
    if (distance <= circle->worst.distance) {
        query_offer(query, entry, distance);
        if (circle->shrinks && query->found >= query->capacity) {
            shrink(circle);
        }
    }
    return query_goes_on(query);
}

static void finish(const struct query *query)
{
    hits_sort(query->hits, query_kept(query));
    for (size_t at = 0; at < query_kept(query); at++) {
        query->hits[at].distance = vg3_square_root(query->hits[at].distance);
    }
}

int VG3_query_radius(struct vg3_quadtree *qdtr, struct vg3_point centre, int radius,
                     const struct vg3_filter *filter, struct vg3_hit *hits, int capacity)
{
    struct circle circle = {.centre = centre};
    if (radius < 0) {
        return FAIL(EINVAL, "radius is %d; pass 0 or more", radius);
    }
    if (!check_point("centre", centre) ||
        !begin_query(&circle.query, FOR_ALL, qdtr, filter, hits, capacity)) {
        return -1;
    }
    set_radius(&circle, radius);
    do {
        query_search(&circle.query, &circle.box, offer_by_distance, &circle);
    } while (query_must_repeat(&circle.query, circle.query.found));
    if (query_wants_cells(&circle.query)) {
        vg3_search_wanted_cells(&circle.query, &circle.box, offer_by_distance, &circle);
    }
    finish(&circle.query);
    return (int)circle.query.found;
}

/* A radius that is likely to hold the query's hits and some to spare, judged by a leaf. */
static int64_t guess_radius(const struct query *query, const struct node *leaf, uint32_t count)
{
    const uint32_t share = ((uint32_t)MIN(query->capacity, 1 << 16) + 1) * 512 / (count + 1);
    return MIN((int64_t)(rough_square_root(share) << leaf->level) / 32, VGAG3_MAX_COORDINATE / 4) +
           1;
}

static bool offer_and_tighten(struct item *item, void *context)
{
    struct circle *circle = context;
    const bool goes_on = offer_by_distance(item, circle);
    if (circle->query.found >= circle->query.capacity) {
        circle->worst.distance = circle->query.hits->distance;
    }
    return goes_on;
}

ALWAYS_INLINE void offer_list(struct circle *circle, struct item_list *list)
{
    visit_best_first(&circle->query, list, distance_of_box, &circle->worst.distance,
                     offer_and_tighten, circle);
}

/* Searches only the leaf at the centre. Returns 0 if that settles the query, or else a radius that
 * is likely to. */
static int64_t search_own_leaf(struct circle *circle)
{
    struct query *query = &circle->query;
    const struct quadtree *quadtree = &query->tree->shared;
    const struct node *leaf =
        &quadtree->nodes.items[node_around(quadtree, box_of_pixel(circle->centre), 0)];
    const struct bucket *bucket = &quadtree->buckets[query->start_bucket = leaf->bucket];
    const int64_t radius = guess_radius(query, leaf, bucket->count);
    struct item_list list;
    set_radius(circle, radius);
    list.count = 0;
    for (uint64_t lanes = bucket_candidates(quadtree, leaf->bucket, vec4_of(circle->box)); lanes;
         lanes &= lanes - 1) {
        list.items[list.count++] = bucket_item(quadtree, leaf->bucket, lanes);
    }
    offer_list(circle, &list);
    if (query->found < query->capacity) {
        return radius + radius / 2;
    }
    const int64_t enough = (int64_t)rough_square_root((uint64_t)circle->worst.distance);
    return holds_all_in_cell(quadtree, leaf->bucket) && !query->tree->unshared &&
                   !vec4_any(outside_cell_mask(bucket, vec4_of(box_around(circle->centre, enough))))
               ? 0
               : enough;
}

/* Tries two small circles. Returns true if they settle the query, or if it has given up. */
static bool search_close_by(struct circle *circle)
{
    struct query *query = &circle->query;
    const int64_t radius = search_own_leaf(circle);
    for (int64_t times = 1; radius > 0 && times <= 2; times++) {
        struct item_list list;
        set_radius(circle, times * radius);
        query->found = 0;
        if (query_list(query, &circle->box, &list)) {
            offer_list(circle, &list);
        } else {
            query_search(query, &circle->box, offer_and_tighten, circle);
        }
        if (query->seen > query->seen_limit || query->found >= query->capacity) {
            return true;
        }
    }
    query->found = radius > 0 ? 0 : query->found;
    return radius == 0;
}

static void search_everywhere(struct circle *circle)
{
    struct query *query = &circle->query;
    /* No two pixels are so far apart. */
    circle->worst = (struct score){INT64_MAX - 1, UINT32_MAX};
    circle->box = box_around(circle->centre, INT32_MAX);
    circle->shrinks = true;
    if (query->way == THROUGH_LAYERS) {
        vg3_search_layers_near(query->selection, circle->centre, &circle->worst.distance,
                               &circle->box, offer_by_distance, circle);
    } else if (query->way == THROUGH_INDEX) {
        box_tree_search_best(&query->selection->holder->index, distance_of_box, &circle->worst,
                             offer_by_distance, circle);
    } else {
        query_search(query, &circle->box, offer_by_distance, circle);
    }
    circle->shrinks = false;
}

struct ring {
    struct circle *circle;
    struct box inner; /* that has been searched */
};

static bool offer_if_in_ring(struct item *item, void *context)
{
    struct ring *ring = context;
    return box_overlaps(item->box, ring->inner) || offer_by_distance(item, ring->circle);
}

/* Searches ever larger squares round the grid's pixel that is nearest to the centre. */
static bool search_grid(struct item *item, void *context)
{
    struct circle *circle = context;
    const struct grid *grid = grid_of_item(item);
    const uint32_t types = vg3_wanted_cell_types(&circle->query);
    const struct vg3_point nearest = box_nearest(grid->box, circle->centre);
    const int64_t least = distance_squared(nearest, circle->centre);
    struct ring ring = {circle, {{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}}};
    for (int64_t radius = 0; !box_contains(ring.inner, grid->box) &&
                             radius * radius <= circle->worst.distance - least;) {
        radius = 2 * radius + MIN(cell_side(grid, X), cell_side(grid, Y));
        const struct box square = box_around(nearest, radius);
        vg3_search_grid(grid, types, &square, offer_if_in_ring, &ring);
        ring.inner = square;
    }
    return true;
}

static void search_cells(struct circle *circle)
{
    circle->worst = (struct score){INT64_MAX - 1, UINT32_MAX};
    circle->shrinks = true;
    if (circle->query.found >= circle->query.capacity) {
        shrink(circle);
    }
    box_tree_search_best(&circle->query.tree->grids->by_place, distance_of_box, &circle->worst,
                         search_grid, circle);
}

int VG3_query_nearest(struct vg3_quadtree *qdtr, struct vg3_point point,
                      const struct vg3_filter *filter, struct vg3_hit *hits, int capacity)
{
    struct circle circle;
    struct query *query = &circle.query;
    if (!check_point("point", point) ||
        !begin_query(query, FOR_BEST, qdtr, filter, hits, capacity)) {
        return -1;
    }
    if (capacity == 0) {
        return 0;
    }
    circle.centre = point;
    circle.shrinks = false;
    do {
        if (query->way != THROUGH_LAYERS || !search_close_by(&circle)) {
            search_everywhere(&circle);
        }
    } while (query_must_repeat(query, query_kept(query)));
    if (query_wants_cells(query)) {
        search_cells(&circle);
    }
    finish(query);
    return (int)query_kept(query);
}
