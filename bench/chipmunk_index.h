/* Chipmunk's spatial indexes, used directly, without the physics around them. */
#ifndef BENCH_CHIPMUNK_INDEX_H
#define BENCH_CHIPMUNK_INDEX_H

#include <chipmunk/chipmunk.h>
#include <vgagames3.h>

struct chipmunk_index {
    cpSpatialIndex *index;
    cpSpatialIndex *partner;
};

/* A `cell_size` of 0 makes a box tree. A tree would also keep a list of its overlapping pairs,
 * which nothing here needs; as the static partner of an empty tree it is spared that work. */
static inline struct chipmunk_index chipmunk_index_new(int cell_size, int slots,
                                                       cpSpatialIndexBBFunc box_of)
{
    if (cell_size > 0) {
        return (struct chipmunk_index){cpSpaceHashNew(cell_size, slots, box_of, NULL), NULL};
    }
    cpSpatialIndex *tree = cpBBTreeNew(box_of, NULL);
    return (struct chipmunk_index){tree, cpBBTreeNew(box_of, tree)};
}

static inline void chipmunk_index_optimize(struct chipmunk_index index)
{
    if (index.partner) {
        cpBBTreeOptimize(index.index);
    }
}

static inline void chipmunk_index_free(struct chipmunk_index index)
{
    cpSpatialIndexFree(index.index);
    cpSpatialIndexFree(index.partner);
}

/* Chipmunk's boxes include their edges, so this one runs from the first pixel to the last. */
static inline cpBB chipmunk_box(struct vg3_rect rect)
{
    return cpBBNew(rect.x, rect.y, rect.x + rect.w - 1, rect.y + rect.h - 1);
}

#endif
