/* Searching the cells of a world's grids. An entry that is shown for a cell is valid only during
 * its visit. */
#ifndef VG3_GRID_SEARCH_H
#define VG3_GRID_SEARCH_H

#include "core/quadtree/quadtree_search.h"
#include "core/space/grid.h"

/* Each search returns false if the visitor ended it. */

/* Visits the cells of a tree's grids that overlap a box. With a `mover`, it leaves out those that
 * have no pair with that type. */
bool vg3_search_cells(const struct vg3_quadtree *tree, const struct type *mover,
                      const struct box *box, item_visitor *visit, void *context);

/* The same for the cells whose type_bit is in `types`, in all grids or in one. Others cost next to
 * nothing. */
bool vg3_search_cell_types(const struct vg3_quadtree *tree, uint32_t types, const struct box *box,
                           item_visitor *visit, void *context);
bool vg3_search_grid(const struct grid *grid, uint32_t types, const struct box *box,
                     item_visitor *visit, void *context);

/* Visits the `item` of each grid that overlaps a box, in a tree that has some. */
ALWAYS_INLINE bool visit_grids(const struct vg3_quadtree *tree, const struct box *box,
                               item_visitor *visit, void *context)
{
    return LIKELY(tree->only_grid)
               ? !box_overlaps(tree->only_grid->box, *box) ||
                     visit((struct item *)&tree->only_grid->item, context)
               : vg3_box_tree_search(&tree->grids->by_place, box, visit, context);
}

/* Reads four cells of a row at once. */
ALWAYS_INLINE uint64_t four_cells(const uint16_t *cells)
{
    uint64_t kinds = 0;
    memcpy(&kinds, cells, sizeof kinds);
    return kinds;
}

/* The bits of the cells from 0 to `last` among four. */
ALWAYS_INLINE uint64_t cell_mask(size_t last)
{
    static const uint16_t masks[4][4] = {
        {0xffff}, {0xffff, 0xffff}, {0xffff, 0xffff, 0xffff}, {0xffff, 0xffff, 0xffff, 0xffff}};
    return four_cells(masks[last]);
}

/* Whether the cells of a row from `cells[0]` to `cells[last]` are all empty. */
ALWAYS_INLINE bool are_cells_empty(const uint16_t *cells, size_t last)
{
    for (; last > 3; last -= 4, cells += 4) {
        if (four_cells(cells)) {
            return false;
        }
    }
    return !(four_cells(cells) & cell_mask(last));
}

/* Returns true only if all of a grid's cells under a box are empty. It is for a box over up to 4 by
 * 4 cells, and gives up on others, and on one across the grid's edge. */
ALWAYS_INLINE bool is_clear_in_grid(const struct grid *grid, vec4 box)
{
    const vec4 bounds = vec4_load(&grid->box);
    if (UNLIKELY(vec4_any((bounds ^ (vec4){0, 0, -1, -1}) > (box ^ (vec4){0, 0, -1, -1})))) {
        return !vec4_overlaps(&grid->box, box);
    }
    const unsigned_vec4 pixels = (unsigned_vec4)(box - vec4_corner(bounds));
    const size_t left = divide(pixels[0], grid->divisors[X]);
    const size_t top = divide(pixels[1], grid->divisors[Y]);
    const size_t more_columns = divide(pixels[2], grid->divisors[X]) - left;
    const size_t more_rows = divide(pixels[3], grid->divisors[Y]) - top;
    if (UNLIKELY((more_columns | more_rows) > 3)) {
        return false;
    }
    const size_t columns = (uint32_t)grid->view.columns;
    const uint16_t *cells = &grid->cells[top * columns + left];
    uint64_t kinds = four_cells(cells) | four_cells(cells + more_rows * columns);
    if (UNLIKELY(more_rows > 1)) {
        kinds |= four_cells(cells + columns) | four_cells(cells + 2 * columns);
    }
    return !(kinds & cell_mask(more_columns));
}

bool vg3_is_clear_in_grids(const struct grids *grids, struct box box);

/* The same for all the grids of a tree. */
ALWAYS_INLINE bool is_clear_of_cells(const struct vg3_quadtree *tree, vec4 box)
{
    return LIKELY(tree->only_grid)
               ? is_clear_in_grid(tree->only_grid, box)
               : !tree->grids || vg3_is_clear_in_grids(tree->grids, box_of_vec4(box));
}

#endif
