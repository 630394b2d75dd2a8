#include "core/quadtree/quadtree_search.h"

uint32_t vg3_quadtree_node_around(const struct quadtree *quadtree, const struct box *box,
                                  uint32_t start_bucket)
{
    return node_around(quadtree, *box, start_bucket);
}

/* The node that a search goes down from, or 0 if the box misses the quadtree. */
ALWAYS_INLINE uint32_t start_node(const struct quadtree *quadtree, const struct box *box,
                                  uint32_t start_bucket)
{
    const uint32_t start = node_around(quadtree, *box, start_bucket);
    const struct node *node = &quadtree->nodes.items[start];
    return start != quadtree->root || node_contains(node, *box) ||
                   (start && box_overlaps(vg3_node_box(node), *box))
               ? start
               : 0;
}

bool vg3_quadtree_search(const struct quadtree *quadtree, const struct box *box,
                         uint32_t *start_bucket, int64_t *chained, item_visitor *visit,
                         void *context)
{
    const struct node *nodes = quadtree->nodes.items;
    const uint32_t start = start_node(quadtree, box, *start_bucket);
    if (!start) {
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

/* Finds the first bucket of each node that overlaps a box, with a branch only for each inner node.
 * Returns their count, which is over MAX_LISTED if it gave up. There is room for four more. */
ALWAYS_INLINE size_t find_buckets(const struct quadtree *quadtree, const struct box *box,
                                  uint32_t start, uint32_t *buckets)
{
    const struct node *nodes = quadtree->nodes.items;
    size_t count = 0;
    for (uint32_t number = start;; number = nodes[number].parent) {
        buckets[count] = nodes[number].bucket;
        count += nodes[number].bucket != 0;
        if (LIKELY(nodes[number].level >= quadtree->top_level)) {
            break;
        }
    }
    uint32_t inner[4 * MAX_LEVEL];
    inner[0] = start;
    for (size_t waiting = nodes[start].children != 0; waiting > 0 && count <= MAX_LISTED;) {
        const struct node *node = &nodes[inner[--waiting]];
        const uint32_t children = node->children;
        const unsigned overlapping = children_overlapping(node, *box);
#pragma GCC unroll 4
        for (uint32_t at = 0; at < 4; at++) {
            const struct node child = nodes[children + at];
            buckets[count] = child.bucket;
            count += overlapping >> at & (child.bucket != 0);
            inner[waiting] = children + at;
            waiting += overlapping >> at & (child.children != 0);
        }
    }
    return count;
}

/* Each stage runs over all buckets before the next begins. So the lanes of several are tested at
 * once, and a mispredicted branch does not have to wait for that. */
bool vg3_quadtree_list(const struct quadtree *quadtree, const struct box *box,
                       uint32_t *start_bucket, int64_t *chained, struct item_list *list)
{
    const uint32_t start = start_node(quadtree, box, *start_bucket);
    uint32_t buckets[MAX_LISTED + 4];
    uint64_t candidates[MAX_LISTED];
    size_t bucket_count = start ? find_buckets(quadtree, box, start, buckets) : 0;
    const vec4 edges = vec4_load(box);
    for (size_t at = 0; at < bucket_count; at++) {
        if (UNLIKELY(bucket_count > MAX_LISTED)) {
            return false;
        }
        candidates[at] = bucket_candidates(quadtree, buckets[at], edges);
        if (UNLIKELY(quadtree->buckets[buckets[at]].next)) {
            buckets[bucket_count++] = quadtree->buckets[buckets[at]].next;
            ++*chained;
        }
    }
    size_t count = list->count;
    for (size_t at = 0; at < bucket_count && count <= MAX_LISTED; at++) {
        const struct edge_ranges ranges = ranges_in_cell(&quadtree->buckets[buckets[at]], edges);
        struct item *const *items = &quadtree->items[(size_t)buckets[at] * LANE_COUNT];
        for (uint64_t lanes = candidates[at]; lanes; lanes &= lanes - 1) {
            struct item *item = list->items[count] = items[first_lane(lanes)];
            count += is_in_ranges(item, ranges);
        }
    }
    *start_bucket = bucket_count > 0 ? buckets[bucket_count - 1] : *start_bucket;
    return (list->count = count) <= MAX_LISTED;
}

struct near_search {
    const struct quadtree *quadtree;
    struct vg3_point point;
    const int64_t *reach;
    const struct box *box;
    item_visitor *visit;
    void *context;
};

/* An item in several nodes is reported by the one that holds its pixel nearest to the point. */
static bool search_near_in(const struct near_search *search, const struct node *node)
{
    const struct quadtree *quadtree = search->quadtree;
    for (uint32_t bucket = node->bucket; bucket; bucket = quadtree->buckets[bucket].next) {
        for (uint64_t lanes = bucket_candidates(quadtree, bucket, vec4_load(search->box)); lanes;
             lanes &= lanes - 1) {
            struct item *item = bucket_item(quadtree, bucket, lanes);
            const struct vg3_point pixel = box_nearest(item->box, search->point);
            if (node_contains(node, box_of_pixel(pixel)) && !search->visit(item, search->context)) {
                return false;
            }
        }
    }
    return true;
}

static bool search_near_under(const struct near_search *search, const struct node *node)
{
    if (distance_squared(box_nearest(vg3_node_box(node), search->point), search->point) >
        *search->reach) {
        return true;
    }
    if (node->children) {
        const struct node *children = &search->quadtree->nodes.items[node->children];
        const unsigned nearest = (cell_coordinate(search->point.x) >= children[3].corner[X]) +
                                 2U * (cell_coordinate(search->point.y) >= children[3].corner[Y]);
        for (unsigned turn = 0; turn < 4; turn++) {
            if (!search_near_under(search, &children[nearest ^ turn])) {
                return false;
            }
        }
    }
    return search_near_in(search, node);
}

bool vg3_quadtree_search_near(const struct quadtree *quadtree, struct vg3_point point,
                              const int64_t *reach, const struct box *box, item_visitor *visit,
                              void *context)
{
    const struct near_search search = {quadtree, point, reach, box, visit, context};
    return !quadtree->root || search_near_under(&search, &quadtree->nodes.items[quadtree->root]);
}
