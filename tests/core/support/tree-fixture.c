#include "tree-fixture.h"

#include <stdlib.h>

struct tree_fixture new_tree_fixture(int count, const struct vg3_rect *area)
{
    struct tree_fixture fixture = {new_world(), VG3_coll_q_new(area, 0, 0), NULL};
    EXPECT(fixture.tree);
    fixture.objects = allocate((size_t)count, sizeof *fixture.objects);
    ADD_TYPE(fixture.world, .oid = "box");
    ADD_PAIR(fixture.world, .oid1 = "box", .oid2 = "box", .response = VGAG3_PASS);
    for (int i = 0; i < count; i++) {
        set_name(fixture.objects[i].oid, "box");
        EXPECT_OK(VG3_ofunc_objlist_insert(fixture.world, &fixture.objects[i]));
    }
    return fixture;
}

void end_tree_fixture(struct tree_fixture fixture)
{
    VG3_ofunc_free(fixture.world);
    VG3_coll_q_free(fixture.tree);
    free(fixture.objects);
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
