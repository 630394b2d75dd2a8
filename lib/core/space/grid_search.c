#include "core/space/grid_search.h"

static bool search_part(const struct grid *grid, struct box cells, const struct box *box,
                        item_visitor *visit, void *context)
{
    for (int32_t row = cells.lo[Y]; row <= cells.hi[Y]; row++) {
        const uint16_t *kinds = &grid->cells[(size_t)row * (size_t)grid->view.columns];
        for (int32_t column = cells.lo[X]; column <= cells.hi[X]; column++) {
            if (!kinds[column]) {
                continue;
            }
            struct entry entry;
            fill_cell_entry(&entry, grid, column, row);
            if (box_overlaps(entry.item.box, *box) && !visit(&entry.item, context)) {
                return false;
            }
        }
    }
    return true;
}

/* Chunk by chunk, so that empty ones cost nothing. */
static bool search_grid(const struct grid *grid, const struct box *box, item_visitor *visit,
                        void *context)
{
    const struct box cells = cells_under(grid, *box);
    struct box part;
    for (part.lo[Y] = cells.lo[Y]; part.lo[Y] <= cells.hi[Y]; part.lo[Y] = part.hi[Y] + 1) {
        part.hi[Y] = MIN(cells.hi[Y], part.lo[Y] | (CHUNK_SIDE - 1));
        for (part.lo[X] = cells.lo[X]; part.lo[X] <= cells.hi[X]; part.lo[X] = part.hi[X] + 1) {
            part.hi[X] = MIN(cells.hi[X], part.lo[X] | (CHUNK_SIDE - 1));
            if (chunk_at(grid, part.lo[X], part.lo[Y])->filled > 0 &&
                !search_part(grid, part, box, visit, context)) {
                return false;
            }
        }
    }
    return true;
}

bool vg3_search_cells(const struct grid *grid, const struct box *box, item_visitor *visit,
                      void *context)
{
    for (; grid; grid = grid->next) {
        if (box_overlaps(grid->box, *box) && !search_grid(grid, box, visit, context)) {
            return false;
        }
    }
    return true;
}
