/* A world with many entries, and a count of its tree's cells. */
#ifndef TESTS_FOREST_H
#define TESTS_FOREST_H

#include "fixture.h"

struct forest {
    struct vg3_ofunc *world;
    struct vg3_quadtree *tree;
    struct vg3_ofunc_object *objects; /* listed, and not yet in the tree */
};

struct cells {
    int count, depth, entries, fullest;
};

/* The type has a pair with itself, so that its entries are indexed. */
struct forest new_forest(int count, const struct vg3_rect *area);
void end_forest(struct forest forest);
struct cells count_cells(struct vg3_quadtree *tree);

#endif
