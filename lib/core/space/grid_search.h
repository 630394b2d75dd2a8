/* Searching the cells of a world's grids. An entry that is shown for a cell is valid only during
 * its visit. */
#ifndef VG3_GRID_SEARCH_H
#define VG3_GRID_SEARCH_H

#include "core/quadtree/quadtree_search.h"
#include "core/space/grid.h"

/* Each search returns false if the visitor ended it. With a `mover`, it leaves out the cells that
 * have no pair with that type. */

/* Visits the cells of one grid that overlap a box. */
bool vg3_search_grid(const struct grid *grid, const struct type *mover, const struct box *box,
                     item_visitor *visit, void *context);

/* The same, in all the grids of a tree. */
bool vg3_search_cells(const struct vg3_quadtree *tree, const struct type *mover,
                      const struct box *box, item_visitor *visit, void *context);

/* Returns true only if all the cells under a box are empty, in a grid and those after it. It is for
 * a box over up to 4 by 4 cells, and gives up on others. */
ALWAYS_INLINE bool is_clear_of_cells(const struct grid *grid, struct box box)
{
    for (; grid; grid = grid->next) {
        if (UNLIKELY(!vec4_overlaps(&grid->box, vec4_of(box)))) {
            continue;
        }
        const struct box cells = cells_under(grid, box);
        const size_t last = (uint32_t)(cells.hi[X] - cells.lo[X]);
        if (UNLIKELY((last | (uint32_t)(cells.hi[Y] - cells.lo[Y])) > 3)) {
            return false;
        }
        /* One load reads four cells of a row, and a mask keeps those under the box. */
        static const uint16_t masks[4][4] = {
            {0xffff}, {0xffff, 0xffff}, {0xffff, 0xffff, 0xffff}, {0xffff, 0xffff, 0xffff, 0xffff}};
        const size_t columns = (uint32_t)grid->view.columns;
        const uint16_t *top = &grid->cells[(uint32_t)cells.lo[Y] * columns + (uint32_t)cells.lo[X]];
        const size_t rows = (uint32_t)(cells.hi[Y] - cells.lo[Y]);
        if ((four_cells(top) | four_cells(top + rows / 2 * columns) |
             four_cells(top + (rows - rows / 2) * columns) | four_cells(top + rows * columns)) &
            four_cells(masks[last])) {
            return false;
        }
    }
    return true;
}

#endif
