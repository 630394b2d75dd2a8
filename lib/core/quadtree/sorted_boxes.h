/* An array of boxes, sorted by the square cell that each begins in. That takes a few scans' time,
 * and then a search reads only the cells near it. It is valid until a box changes.
 *
 * Rows of cells follow each other in one table that wraps round, so its size depends only on the
 * number of boxes. */
#ifndef VG3_SORTED_BOXES_H
#define VG3_SORTED_BOXES_H

#include "common/array.h"
#include "core/base/vec4.h"

struct sorted_boxes {
    unsigned cell_bits, row_bits; /* a cell's side and a row's length are these powers of two */
    uint32_t last_cell;           /* a power of two less one */
    int32_t reach[2];             /* no box ends further than this from where it begins */
    ARRAY(uint32_t) starts;       /* of each cell in `order`, and then the end */
    ARRAY(uint32_t) order;        /* positions in the array */
    ARRAY(uint32_t) cells;        /* of each box, only while sorting */
};

/* Sorts for searches of about the size of `sample`. Returns false without memory. */
bool vg3_sort_boxes(struct sorted_boxes *sorted, const struct box *boxes, size_t count,
                    struct box sample);

/* The runs of cells in which a box that overlaps an area may begin: one in each row. */
struct cell_runs {
    uint32_t first, length, rows;
};

/* Returns no rows if the area is so large that runs would overlap in the table. */
struct cell_runs vg3_cell_runs(const struct sorted_boxes *sorted, struct box area);

static inline void sorted_boxes_free(struct sorted_boxes *sorted)
{
    free(sorted->starts.items);
    free(sorted->order.items);
    free(sorted->cells.items);
}

#endif
