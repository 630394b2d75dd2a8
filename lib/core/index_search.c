/* Searching the quadtree. */
#include "index.h"

struct search {
    const struct index *index;
    const struct box *box;
    entry_visitor *visit;
    void *context;
    /* Of an entry's places, the one that reports it holds its pixel nearest to this. */
    struct vg3_point anchor;
};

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

uint32_t vg3_index_node_around(const struct index *index, struct box box, uint32_t hint)
{
    const struct node *nodes = index->nodes.items;
    uint32_t number = hint;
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

/* Visits the entries of one node, which the search's box overlaps. */
static inline bool search_node(const struct search *search, const struct node *node)
{
    const struct index *index = search->index;
    const struct small_box small = node_small_box(node, *search->box);
    uint32_t bucket = node->bucket;
    for (uint64_t used = node->used;; used = UINT64_MAX) {
        for (uint64_t lanes = lanes_overlapping(&index->lanes[bucket], small) & used; lanes;
             lanes &= lanes - 1) {
            struct entry *entry = bucket_entry(index, bucket, lanes);
            const struct vg3_point pixel = box_nearest(entry->box, search->anchor);
            if ((box_overlaps(entry->box, *search->box) &
                 node_contains(node, (struct box){{pixel.x, pixel.y}, {pixel.x, pixel.y}})) &&
                !search->visit(entry, search->context)) {
                return false;
            }
        }
        if (LIKELY(!node->chained) || !(bucket = index->links[bucket].next)) {
            return true;
        }
    }
}

static bool search_under(const struct search *search, const struct node *node)
{
    if (node->bucket && !search_node(search, node)) {
        return false;
    }
    if (node->children) {
        const struct node *children = &search->index->nodes.items[node->children];
        for (unsigned rest = children_overlapping(node, *search->box); rest; rest &= rest - 1) {
            if (!search_under(search, &children[__builtin_ctz(rest)])) {
                return false;
            }
        }
    }
    return true;
}

/* Visits the large entries that lie in a node's ancestors. */
static bool search_above(const struct search *search, const struct node *node)
{
    while (node->level < search->index->top_level) {
        node = &search->index->nodes.items[node->parent];
        if (node->bucket && !search_node(search, node)) {
            return false;
        }
    }
    return true;
}

bool vg3_index_search(const struct index *index, struct box box, uint32_t *hint,
                      entry_visitor *visit, void *context)
{
    *hint = vg3_index_node_around(index, box, *hint);
    const struct node *node = &index->nodes.items[*hint];
    if (*hint == index->root && (!index->root || !box_overlaps(vg3_node_box(node), box))) {
        return true;
    }
    const struct search search = {index, &box, visit, context, {box.lo[X], box.lo[Y]}};
    return search_under(&search, node) && search_above(&search, node);
}

static void search_near_under(const struct search *search, const struct node *node,
                              const int64_t *reach)
{
    const struct box cell = vg3_node_box(node);
    if (distance_squared(box_nearest(cell, search->anchor), search->anchor) > *reach ||
        !box_overlaps(cell, *search->box)) {
        return;
    }
    if (node->children) {
        const struct node *children = &search->index->nodes.items[node->children];
        const unsigned nearest = (cell_coordinate(search->anchor.x) >= children[3].corner[X]) +
                                 2U * (cell_coordinate(search->anchor.y) >= children[3].corner[Y]);
        const unsigned overlapping = children_overlapping(node, *search->box);
        for (unsigned turn = 0; turn < 4; turn++) {
            if (overlapping >> (nearest ^ turn) & 1) {
                search_near_under(search, &children[nearest ^ turn], reach);
            }
        }
    }
    if (node->bucket && box_overlaps(cell, *search->box)) {
        search_node(search, node);
    }
}

void vg3_index_search_near(const struct index *index, struct vg3_point point, const int64_t *reach,
                           const struct box *box, entry_visitor *visit, void *context)
{
    if (index->root) {
        const struct node *node = &index->nodes.items[vg3_index_node_around(index, *box, 0)];
        const struct search search = {index, box, visit, context, point};
        search_near_under(&search, node, reach);
        search_above(&search, node);
    }
}
