#include "index_search.h"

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

uint32_t vg3_index_node_around(const struct index *index, const struct box *box, uint32_t hint)
{
    return node_around(index, *box, hint);
}

bool vg3_index_search(const struct index *index, const struct box *box, uint32_t *hint,
                      entry_visitor *visit, void *context)
{
    return index_search(index, box, hint, visit, context);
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
