/* Queries by distance from a point. */
#include "core/base/maths.h"
#include "core/query/query.h"

struct circle {
    struct query query;
    struct vg3_point centre;
    int64_t reach;  /* the square of the radius */
    struct box box; /* around it */
    bool shrinks;   /* to the worst hit, once there are enough */
};

static void set_radius(struct circle *circle, int64_t radius)
{
    circle->reach = radius * radius;
    circle->box = box_around(circle->centre, radius);
}

static bool offer_by_distance(struct item *item, void *context)
{
    struct entry *entry = entry_of(item);
    struct circle *circle = context;
    struct query *query = &circle->query;
    const int64_t distance =
        distance_squared(box_nearest(entry->item.box, circle->centre), circle->centre);
    if (distance <= circle->reach && query_wants(query, entry)) {
        query_offer(query, (struct vg3_hit){.id = entry->id,
                                            .rect = rect_of(entry->item.box),
                                            .distance = distance});
        if (circle->shrinks && query->found >= query->capacity) {
            /* The next power of two is quicker to find than the root, and as safe a bound. */
            circle->reach = query->hits[0].distance;
            const int bits = 64 - __builtin_clzll((uint64_t)circle->reach | 1);
            const struct box bound = box_around(circle->centre, INT64_C(1) << (bits + 1) / 2);
            circle->box = box_contains(circle->box, bound) ? bound : circle->box;
        }
    }
    return true;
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
        !vg3_begin_query(&circle.query, qdtr, filter, hits, capacity)) {
        return -1;
    }
    set_radius(&circle, radius);
    query_search(&circle.query, circle.box, offer_by_distance, &circle);
    finish(&circle.query);
    return (int)circle.query.found;
}

/* How many entries a query wants, and how many there are. */
struct counts {
    uint64_t wanted, all;
};

static struct counts count_entries(const struct query *query)
{
    struct counts counts = {0};
    for (size_t at = 0; at < query->tree->layers.count; at++) {
        const struct layer *layer = query->tree->layers.items[at];
        if (layer) {
            counts.all += layer->entries.count;
            counts.wanted += query_wants_type(query, layer->type) ? layer->entries.count : 0;
        }
    }
    return counts;
}

static void offer_all_wanted(struct circle *circle)
{
    const struct vg3_quadtree *tree = circle->query.tree;
    for (size_t at = 0; at < tree->layers.count; at++) {
        const struct layer *layer = tree->layers.items[at];
        const size_t count =
            layer && query_wants_type(&circle->query, layer->type) ? layer->entries.count : 0;
        for (size_t held = 0; held < count; held++) {
            offer_by_distance(&layer->entries.items[held]->item, circle);
        }
    }
}

/* The side of a square that holds as many entries as it takes for the query's hits and some to
 * spare, given one that holds `count`. */
static int64_t side_for_enough(const struct query *query, struct counts counts, int64_t side,
                               uint64_t count)
{
    const uint64_t share = (query->capacity + 1) * 512 * counts.all / (counts.wanted * (count + 1));
    return MIN(vg3_square_root((int64_t)MIN(share, 1 << 20)) * side / 16, VGAG3_MAX_COORDINATE / 2);
}

/* A radius that is likely to hold enough, judged by the leaf at the centre. */
static int64_t guess_radius(struct circle *circle, struct counts counts)
{
    struct query *query = &circle->query;
    const struct quadtree *quadtree = &query->tree->shared;
    const struct node *leaf =
        &quadtree->nodes.items[node_around(quadtree, box_around(circle->centre, 0), 0)];
    query->start_bucket = leaf->bucket;
    int64_t side = side_for_enough(query, counts, INT64_C(1) << leaf->level,
                                   quadtree->buckets[leaf->bucket].count);
    /* A leaf at the edge of a room has its entries closer together than that. */
    const vec4 square = vec4_of(box_around(circle->centre, side / 2));
    const uint64_t count =
        (uint64_t)__builtin_popcountll(bucket_candidates(quadtree, leaf->bucket, square));
    if (count * counts.wanted > 2 * (query->capacity + 1) * counts.all) {
        side = side_for_enough(query, counts, side, 2 * count);
    }
    return side / 2 + 1;
}

static void search_everywhere(struct circle *circle)
{
    struct vg3_quadtree *tree = circle->query.tree;
    const struct wanted wanted = {.only = circle->query.only};
    vg3_prepare_search(tree, wanted);
    vg3_quadtree_search_near(&tree->shared, circle->centre, &circle->reach, &circle->box,
                             offer_by_distance, circle);
    vg3_quadtree_search_near(&tree->separate, circle->centre, &circle->reach, &circle->box,
                             offer_by_distance, circle);
    vg3_scan_flat_layers(tree, &circle->box, wanted, offer_by_distance, circle);
}

int VG3_query_nearest(struct vg3_quadtree *qdtr, struct vg3_point point,
                      const struct vg3_filter *filter, struct vg3_hit *hits, int capacity)
{
    struct circle circle = {.centre = point};
    struct query *query = &circle.query;
    if (!check_point("point", point) || !vg3_begin_query(query, qdtr, filter, hits, capacity)) {
        return -1;
    }
    const struct counts counts = count_entries(query);
    if (capacity == 0 || counts.wanted == 0) {
        return 0;
    }
    /* A search of the quadtree would find about all/wanted others for each hit. */
    const bool is_rare = counts.wanted / query->capacity <= 2 * counts.all / counts.wanted;
    int64_t radius = is_rare ? 0 : guess_radius(&circle, counts);
    for (int tries = 0; !is_rare && tries < 2 && query->found < query->capacity;
         tries++, radius *= 2) {
        query->found = 0;
        set_radius(&circle, radius);
        query_search(query, circle.box, offer_by_distance, &circle);
    }
    if (query->found < query->capacity) {
        query->found = 0;
        circle.reach = INT64_MAX;
        circle.box = box_around(point, INT32_MAX);
        circle.shrinks = true;
        is_rare ? offer_all_wanted(&circle) : search_everywhere(&circle);
    }
    finish(query);
    return (int)query_kept(query);
}
