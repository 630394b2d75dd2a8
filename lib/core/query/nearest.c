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
    circle->box = box_around(circle->centre, radius);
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
        query_offer(query, (struct vg3_hit){.id = entry->id,
                                            .rect = rect_of(entry->item.box),
                                            .distance = distance});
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
        !vg3_begin_query(&circle.query, FOR_ALL, qdtr, filter, hits, capacity)) {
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

/* The side of a square that holds as many entries as it takes for the query's hits and some to
 * spare, given one that holds `count`. */
static int64_t side_for_enough(const struct query *query, int64_t side, uint64_t count)
{
    const uint64_t share = ((uint64_t)query->capacity + 1) * 512 / (count + 1);
    return MIN(vg3_square_root((int64_t)MIN(share, 1 << 20)) * side / 16, VGAG3_MAX_COORDINATE / 2);
}

/* A radius that is likely to hold enough, judged by the leaf at the centre. */
static int64_t guess_radius(struct circle *circle)
{
    struct query *query = &circle->query;
    const struct quadtree *quadtree = &query->tree->shared;
    const struct node *leaf =
        &quadtree->nodes.items[node_around(quadtree, box_of_pixel(circle->centre), 0)];
    query->start_bucket = leaf->bucket;
    int64_t side =
        side_for_enough(query, INT64_C(1) << leaf->level, quadtree->buckets[leaf->bucket].count);
    /* A leaf at the edge of a room has its entries closer together than that. */
    const vec4 square = vec4_of(box_around(circle->centre, side / 2));
    const uint64_t count =
        (uint64_t)__builtin_popcountll(bucket_candidates(quadtree, leaf->bucket, square));
    if (count > 2 * ((uint64_t)query->capacity + 1)) {
        side = side_for_enough(query, side, 2 * count);
    }
    return side / 2 + 1;
}

/* Tries two small circles. Returns true if they settle the query, or if it has given up. */
static bool search_close_by(struct circle *circle)
{
    struct query *query = &circle->query;
    const int64_t radius = guess_radius(circle);
    for (int64_t times = 1; times <= 2; times++) {
        set_radius(circle, times * radius);
        if (!query_search(query, &circle->box, offer_by_distance, circle) ||
            query->found >= query->capacity) {
            return true;
        }
        query->found = 0;
    }
    return false;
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
static void search_grid(struct circle *circle, const struct grid *grid, uint32_t types)
{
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
}

static void search_cells(struct circle *circle)
{
    circle->worst = (struct score){INT64_MAX - 1, UINT32_MAX};
    circle->shrinks = true;
    if (circle->query.found >= circle->query.capacity) {
        shrink(circle);
    }
    const uint32_t types = vg3_wanted_cell_types(&circle->query);
    for (const struct grid *grid = circle->query.tree->grids; grid; grid = grid->next) {
        search_grid(circle, grid, types);
    }
}

int VG3_query_nearest(struct vg3_quadtree *qdtr, struct vg3_point point,
                      const struct vg3_filter *filter, struct vg3_hit *hits, int capacity)
{
    struct circle circle;
    struct query *query = &circle.query;
    if (!check_point("point", point) ||
        !vg3_begin_query(query, FOR_BEST, qdtr, filter, hits, capacity)) {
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
