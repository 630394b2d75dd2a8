/* A world with many entries, and a count of its tree's cells. */
#ifndef TESTS_TREE_FIXTURE_H
#define TESTS_TREE_FIXTURE_H

#include "fixture.h"

struct tree_fixture {
    struct vg3_ofunc *world;
    struct vg3_quadtree *tree;
    struct vg3_ofunc_object *objects; /* listed, and not yet in the tree */
};

struct cells {
    int count, depth, entries, fullest;
};

/* The type has a pair with itself, so that its entries are put in a quadtree. */
struct tree_fixture new_tree_fixture(int count, const struct vg3_rect *area);
void end_tree_fixture(struct tree_fixture fixture);
struct cells count_cells(struct vg3_quadtree *tree);

#endif
