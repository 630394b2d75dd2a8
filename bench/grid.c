#include "grid.h"

#include "measure.h"

#include <stdlib.h>
#include <string.h>

static size_t cell_count(const struct grid *grid)
{
    return (size_t)1 << (2 * grid->side_bits);
}

void grid_init(struct grid *grid, int cell_size, int extent)
{
    *grid = (struct grid){.stride = 4, .cells_per_pixel = (((int64_t)1 << 32) - 1) / cell_size + 1};
    while (cell_size << grid->side_bits < extent) {
        grid->side_bits++;
    }
    grid->side_mask = (1 << grid->side_bits) - 1;
    grid->words = allocate(cell_count(grid), grid->stride * sizeof *grid->words);
}

static void widen_cells(struct grid *grid)
{
    size_t cell_bytes = grid->stride * sizeof *grid->words;
    uint32_t *words = allocate(cell_count(grid), 2 * cell_bytes);
    for (size_t cell = 0; cell < cell_count(grid); cell++) {
        memcpy(words + 2 * cell * grid->stride, grid->words + cell * grid->stride, cell_bytes);
    }
    free(grid->words);
    grid->words = words;
    grid->stride *= 2;
}

void grid_add(struct grid *grid, struct span span, uint32_t number)
{
    for (int row = span.top; row <= span.bottom; row++) {
        for (int column = span.left; column <= span.right; column++) {
            if (*grid_cell(grid, column, row) + 1 == grid->stride) {
                widen_cells(grid);
            }
            uint32_t *cell = grid_cell(grid, column, row);
            cell[++cell[0]] = number;
        }
    }
}

void grid_remove(struct grid *grid, struct span span, uint32_t number)
{
    for (int row = span.top; row <= span.bottom; row++) {
        for (int column = span.left; column <= span.right; column++) {
            uint32_t *cell = grid_cell(grid, column, row), *slot = cell + 1;
            while (*slot != number) {
                slot++;
            }
            *slot = cell[cell[0]--];
        }
    }
}
