/* Showing a tree's cells to overlays and tools. */
#include "tree.h"

struct tour {
    const struct index *index;
    struct box area;
    void (*visit)(void *context, struct vg3_rect cell, int depth, int entries);
    void *context;
};

static int entries_in(const struct index *index, const struct node *node)
{
    int entries = 0;
    for (uint32_t bucket = node->bucket; bucket; bucket = index->buckets[bucket].next) {
        entries += index->buckets[bucket].count;
    }
    return entries;
}

static int visit_under(const struct tour *tour, uint32_t number, int depth)
{
    const struct node *node = &tour->index->nodes.items[number];
    struct box cell = vg3_node_box(node);
    if (!box_overlaps(cell, tour->area)) {
        return 0;
    }
    if (tour->visit) {
        /* The whole range is one pixel wider than a rectangle can be. */
        cell.hi[X] = MIN(cell.hi[X], LAST_PIXEL - (cell.lo[X] == FIRST_PIXEL));
        cell.hi[Y] = MIN(cell.hi[Y], LAST_PIXEL - (cell.lo[Y] == FIRST_PIXEL));
        tour->visit(tour->context, rect_of(cell), depth, entries_in(tour->index, node));
    }
    int count = 1;
    for (uint32_t child = 0; node->children && child < 4; child++) {
        count += visit_under(tour, node->children + child, depth + 1);
    }
    return count;
}

int VG3_tree_cells(struct vg3_quadtree *qdtr, struct vg3_rect area,
                   void (*visit)(void *context, struct vg3_rect cell, int depth, int entries),
                   void *context)
{
    if (!qdtr) {
        return FAIL(IS_NULL("qdtr"));
    }
    if (!rect_is_valid(area, 0)) {
        return vg3_refuse_rect("area", area);
    }
    const struct index *const indexes[] = {&qdtr->shared, &qdtr->apart};
    int count = 0;
    for (size_t at = 0; at < 2; at++) {
        const struct tour tour = {indexes[at], box_of(area), visit, context};
        count += indexes[at]->root ? visit_under(&tour, indexes[at]->root, 0) : 0;
    }
    return count;
}
