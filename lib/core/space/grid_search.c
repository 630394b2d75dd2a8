#include "core/space/grid_search.h"

struct cell_search {
    const struct grid *grid;
    const struct type *mover;
    const struct box *box;
    item_visitor *visit;
    void *context;
};

ALWAYS_INLINE bool search_part(const struct cell_search *search, struct box cells)
{
    const struct grid *grid = search->grid;
    for (int32_t row = cells.lo[Y]; row <= cells.hi[Y]; row++) {
        const uint16_t *kinds = &grid->cells[(size_t)row * (size_t)grid->view.columns];
        for (int32_t column = cells.lo[X]; column <= cells.hi[X]; column++) {
            if (!kinds[column] ||
                (search->mover &&
                 !pair_of(search->mover, kind_type(&grid->kinds[kinds[column]])))) {
                continue;
            }
            struct entry entry;
            fill_cell_entry(&entry, grid, column, row);
            if (box_overlaps(entry.item.box, *search->box) &&
                !search->visit(&entry.item, search->context)) {
                return false;
            }
        }
    }
    return true;
}

/* Chunk by chunk, so that empty ones cost nothing. */
bool vg3_search_grid(const struct grid *grid, const struct type *mover, const struct box *box,
                     item_visitor *visit, void *context)
{
    if (!box_overlaps(grid->box, *box)) {
        return true;
    }
    const struct cell_search search = {grid, mover, box, visit, context};
    const struct box cells = cells_under(grid, *box);
    struct box part;
    for (part.lo[Y] = cells.lo[Y]; part.lo[Y] <= cells.hi[Y]; part.lo[Y] = part.hi[Y] + 1) {
        part.hi[Y] = MIN(cells.hi[Y], part.lo[Y] | (CHUNK_SIDE - 1));
        for (part.lo[X] = cells.lo[X]; part.lo[X] <= cells.hi[X]; part.lo[X] = part.hi[X] + 1) {
            part.hi[X] = MIN(cells.hi[X], part.lo[X] | (CHUNK_SIDE - 1));
            if (chunk_at(grid, part.lo[X], part.lo[Y])->filled > 0 && !search_part(&search, part)) {
                return false;
            }
        }
    }
    return true;
}

bool vg3_search_cells(const struct vg3_quadtree *tree, const struct type *mover,
                      const struct box *box, item_visitor *visit, void *context)
{
    if (LIKELY(is_clear_of_cells(tree->grids, vec4_load(box)))) {
        return true;
    }
    for (const struct grid *grid = tree->grids; grid; grid = grid->next) {
        if (!vg3_search_grid(grid, mover, box, visit, context)) {
            return false;
        }
    }
    return true;
}
