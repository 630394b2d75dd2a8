/* Searching the cells of a world's grids. */
#ifndef VG3_GRID_SEARCH_H
#define VG3_GRID_SEARCH_H

#include "core/quadtree/quadtree_search.h"
#include "core/space/grid.h"

/* The grids that count as part of a tree, or NULL. */
static inline const struct grid *grids_in(const struct vg3_quadtree *tree)
{
    return tree->space && tree == tree->space->trees ? tree->world->grids->first : NULL;
}

/* Visits the cells that overlap a box, in a grid and those after it. An entry is valid only during
 * its visit. Returns false if the visitor ended it. */
bool vg3_search_cells(const struct grid *grid, const struct box *box, item_visitor *visit,
                      void *context);

/* Returns true only if no cell overlaps a box. It is for small boxes, and gives up on others. */
ALWAYS_INLINE bool is_clear_of_cells(const struct grid *grid, struct box box)
{
    for (; grid; grid = grid->next) {
        if (!box_overlaps(grid->box, box)) {
            continue;
        }
        const struct box cells = cells_under(grid, box);
        const int32_t last = cells.hi[X] - cells.lo[X];
        if (UNLIKELY(last > 3 || cells.hi[Y] - cells.lo[Y] > 3)) {
            return false;
        }
        /* These four columns are all of up to four, so that nothing branches on their number. */
        const uint16_t *row = &grid->cells[cells.lo[Y] * grid->view.columns + cells.lo[X]];
        const uint16_t *bottom = &grid->cells[cells.hi[Y] * grid->view.columns + cells.lo[X]];
        unsigned kinds = bottom[0] | bottom[last / 2] | bottom[last - last / 2] | bottom[last];
        do {
            kinds |= row[0] | row[last / 2] | row[last - last / 2] | row[last];
        } while (UNLIKELY(bottom - row > grid->view.columns) && (row += grid->view.columns));
        if (kinds) {
            return false;
        }
    }
    return true;
}

#endif
