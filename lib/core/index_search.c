/* Searching the quadtree. */
#include "index.h"

struct box vg3_node_box(const struct node *node)
{
    struct box box;
    for (int axis = X; axis <= Y; axis++) {
        const int64_t first = (int64_t)node->corner[axis] - CELL_BIAS;
        box.lo[axis] = clamp_pixel(first);
        box.hi[axis] = clamp_pixel(first + (INT64_C(1) << node->level) - 1);
    }
    return box;
}

ALWAYS_INLINE uint32_t node_around(const struct index *index, struct box box, uint32_t hint)
{
    const struct node *nodes = index->nodes.items;
    uint32_t number = index->buckets[hint].node;
    while (number && !node_contains(&nodes[number], box)) {
        number = nodes[number].parent;
    }
    if (!number) {
        number = index->root;
        if (!node_contains(&nodes[number], box)) {
            return number;
        }
    }
    const uint32_t x = cell_coordinate(box.lo[X]);
    const uint32_t y = cell_coordinate(box.lo[Y]);
    const uint32_t spread = (x ^ cell_coordinate(box.hi[X])) | (y ^ cell_coordinate(box.hi[Y]));
    for (unsigned level = nodes[number].level - 1U; nodes[number].children && spread >> level == 0;
         level--) {
        number = nodes[number].children + (x >> level & 1) + 2 * (y >> level & 1);
    }
    return number;
}

uint32_t vg3_index_node_around(const struct index *index, const struct box *box, uint32_t hint)
{
    return node_around(index, *box, hint);
}

bool vg3_index_search(const struct index *index, const struct box *box, uint32_t *hint,
                      entry_visitor *visit, void *context)
{
    const struct node *nodes = index->nodes.items;
    const uint32_t start = node_around(index, *box, *hint);
    if (start == index->root && (!start || !box_overlaps(vg3_node_box(&nodes[start]), *box))) {
        return true;
    }
    /* Three siblings wait at each level, and the ancestors that may hold large entries. */
    uint32_t waiting[4 * MAX_LEVEL];
    size_t count = 0;
    for (uint32_t number = start; nodes[number].level < index->top_level;) {
        number = nodes[number].parent;
        waiting[count] = number;
        count += nodes[number].bucket != 0;
    }
    const size_t ancestors = count;
    waiting[count++] = start;
    const quad edges = quad_at(box);
    do {
        const struct node *node = &nodes[waiting[--count]];
        for (uint32_t bucket = node->bucket; bucket; bucket = index->buckets[bucket].next) {
            *hint = count >= ancestors ? bucket : *hint;
            if (!search_bucket(index, bucket, edges, 0, visit, context)) {
                return false;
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

struct near_search {
    const struct index *index;
    struct vg3_point point;
    const int64_t *reach;
    const struct box *box;
    entry_visitor *visit;
    void *context;
};

/* Of an entry's places, the one that reports it holds its pixel nearest to the point. */
static void search_near_in(const struct near_search *search, const struct node *node)
{
    const struct index *index = search->index;
    for (uint32_t bucket = node->bucket; bucket; bucket = index->buckets[bucket].next) {
        for (uint64_t lanes = bucket_candidates(index, bucket, quad_at(search->box)); lanes;
             lanes &= lanes - 1) {
            struct entry *entry = bucket_entry(index, bucket, lanes);
            const struct vg3_point pixel = box_nearest(entry->box, search->point);
            if (node_contains(node, (struct box){{pixel.x, pixel.y}, {pixel.x, pixel.y}})) {
                search->visit(entry, search->context);
            }
        }
    }
}

static void search_near_under(const struct near_search *search, const struct node *node)
{
    if (distance_squared(box_nearest(vg3_node_box(node), search->point), search->point) >
        *search->reach) {
        return;
    }
    if (node->children) {
        const struct node *children = &search->index->nodes.items[node->children];
        const unsigned nearest = (cell_coordinate(search->point.x) >= children[3].corner[X]) +
                                 2U * (cell_coordinate(search->point.y) >= children[3].corner[Y]);
        for (unsigned turn = 0; turn < 4; turn++) {
            search_near_under(search, &children[nearest ^ turn]);
        }
    }
    search_near_in(search, node);
}

void vg3_index_search_near(const struct index *index, struct vg3_point point, const int64_t *reach,
                           const struct box *box, entry_visitor *visit, void *context)
{
    if (index->root) {
        const struct near_search search = {index, point, reach, box, visit, context};
        search_near_under(&search, &index->nodes.items[index->root]);
    }
}
