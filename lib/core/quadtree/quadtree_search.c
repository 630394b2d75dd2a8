#include "core/quadtree/quadtree_search.h"

uint32_t vg3_quadtree_node_around(const struct quadtree *quadtree, const struct box *box,
                                  uint32_t start_bucket)
{
    return node_around(quadtree, *box, start_bucket);
}

bool vg3_quadtree_search(const struct quadtree *quadtree, const struct box *box,
                         uint32_t *start_bucket, int64_t *chained, item_visitor *visit,
                         void *context)
{
    ASSUME(visit);
    return quadtree_search(quadtree, box, start_bucket, chained, visit, context);
}

bool vg3_quadtree_list(const struct quadtree *quadtree, const struct box *box,
                       uint32_t *start_bucket, int64_t *chained, struct item_list *list)
{
    return quadtree_search(quadtree, box, start_bucket, chained, NULL, list);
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
