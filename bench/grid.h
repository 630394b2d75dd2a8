/* A uniform grid of numbers, each listed in every cell that its rectangle overlaps. The cells lie
 * in one flat array, and coordinates wrap round it, so that a sparse world needs no more of them.
 */
#ifndef BENCH_GRID_H
#define BENCH_GRID_H

#include "rect.h"

struct grid {
    uint32_t *words; /* `stride` for each cell: a count, and then so many numbers */
    size_t stride;
    int64_t cells_per_pixel; /* in units of 2^-32 */
    int side_bits, side_mask;
};

/* A range of cells, ends included. */
struct span {
    int left, top, right, bottom;
};

/* The grid covers `extent` pixels each way before it wraps. */
void grid_init(struct grid *grid, int cell_size, int extent);
void grid_add(struct grid *grid, struct span span, uint32_t number);
void grid_remove(struct grid *grid, struct span span, uint32_t number);

static inline int grid_line(const struct grid *grid, int pixel)
{
    return (int)((pixel * grid->cells_per_pixel) >> 32);
}

static inline struct span grid_span(const struct grid *grid, struct vg3_rect rect)
{
    return (struct span){grid_line(grid, rect.x), grid_line(grid, rect.y),
                         grid_line(grid, rect.x + rect.w - 1),
                         grid_line(grid, rect.y + rect.h - 1)};
}

static inline uint32_t *grid_cell(const struct grid *grid, int column, int row)
{
    size_t cell = (size_t)((row & grid->side_mask) << grid->side_bits | (column & grid->side_mask));
    return grid->words + cell * grid->stride;
}

#endif
