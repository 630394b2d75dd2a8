/* Showing a tree's cells to overlays and tools. */
#include "core/quadtree/quadtree_search.h"
#include "core/space/layer.h"

struct cell_search {
    const struct quadtree *quadtree;
    struct box area;
    void (*visit)(void *context, struct vg3_rect cell, int depth, int entries);
    void *context;
};

static int entries_in(const struct quadtree *quadtree, const struct node *node)
{
    int entries = 0;
    for (uint32_t bucket = node->bucket; bucket; bucket = quadtree->buckets[bucket].next) {
        entries += quadtree->buckets[bucket].count;
    }
    return entries;
}

static int visit_under(const struct cell_search *search, uint32_t number, int depth)
{
    const struct node *node = &search->quadtree->nodes.items[number];
    struct box cell = vg3_node_box(node);
    if (!box_overlaps(cell, search->area)) {
        return 0;
    }
    if (search->visit) {
        /* The whole range is one pixel wider than a rectangle can be. */
        cell.hi[X] = MIN(cell.hi[X], LAST_PIXEL - (cell.lo[X] == FIRST_PIXEL));
        cell.hi[Y] = MIN(cell.hi[Y], LAST_PIXEL - (cell.lo[Y] == FIRST_PIXEL));
        search->visit(search->context, rect_of(cell), depth, entries_in(search->quadtree, node));
    }
    int count = 1;
    for (uint32_t child = 0; node->children && child < 4; child++) {
        count += visit_under(search, node->children + child, depth + 1);
    }
    return count;
}

int VG3_tree_cells(struct vg3_quadtree *qdtr, struct vg3_rect area,
                   void (*visit)(void *context, struct vg3_rect cell, int depth, int entries),
                   void *context)
{
    if (!check_is_tree(qdtr)) {
        return -1;
    }
    if (!rect_is_valid(area, 0)) {
        return vg3_refuse_rect("area", area);
    }
    const struct quadtree *const quadtrees[] = {&qdtr->shared, &qdtr->separate};
    int count = 0;
    for (size_t at = 0; at < 2; at++) {
        const struct cell_search search = {quadtrees[at], box_of(area), visit, context};
        count += quadtrees[at]->root ? visit_under(&search, quadtrees[at]->root, 0) : 0;
    }
    return count;
}
