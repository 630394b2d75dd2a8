#include "forest.h"

#include <stdlib.h>

struct forest new_forest(int count, const struct vg3_rect *area)
{
    struct forest forest = {new_world(), VG3_coll_q_new(area, 0, 0), NULL};
    EXPECT(forest.tree);
    forest.objects = allocate((size_t)count, sizeof *forest.objects);
    ADD_TYPE(forest.world, .oid = "oak");
    ADD_PAIR(forest.world, .oid1 = "oak", .oid2 = "oak", .response = VGAG3_PASS);
    for (int i = 0; i < count; i++) {
        set_name(forest.objects[i].oid, "oak");
        EXPECT_OK(VG3_ofunc_objlist_insert(forest.world, &forest.objects[i]));
    }
    return forest;
}

void end_forest(struct forest forest)
{
    VG3_ofunc_free(forest.world);
    VG3_coll_q_free(forest.tree);
    free(forest.objects);
}

static void add_cell(void *context, struct vg3_rect cell, int depth, int entries)
{
    struct cells *cells = context;
    EXPECT(cell.w > 0 && cell.h > 0);
    cells->count++;
    cells->entries += entries;
    cells->depth = depth > cells->depth ? depth : cells->depth;
    cells->fullest = entries > cells->fullest ? entries : cells->fullest;
}

struct cells count_cells(struct vg3_quadtree *tree)
{
    struct cells cells = {0};
    const int count = VG3_tree_cells(tree, EVERYWHERE, add_cell, &cells);
    EXPECT_EQ(count, cells.count);
    return cells;
}
