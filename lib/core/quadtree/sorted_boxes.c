#include "core/quadtree/sorted_boxes.h"

enum { LEAST_CELL_BITS = 4, BOXES_PER_CELL = 2 };

static unsigned highest_bit(uint64_t value)
{
    return 63U - (unsigned)__builtin_clzll(value | 1);
}

static uint32_t cell_at(const struct sorted_boxes *sorted, int32_t x, int32_t y)
{
    return ((uint32_t)(x >> sorted->cell_bits) +
            ((uint32_t)(y >> sorted->cell_bits) << sorted->row_bits)) &
           sorted->last_cell;
}

bool vg3_sort_boxes(struct sorted_boxes *sorted, const struct box *boxes, size_t count,
                    struct box sample)
{
    const unsigned table_bits = highest_bit(count / BOXES_PER_CELL);
    const size_t cell_count = (size_t)1 << table_bits;
    if (!ARRAY_RESERVE(sorted->starts, cell_count + 2) || !ARRAY_RESERVE(sorted->order, count) ||
        !ARRAY_RESERVE(sorted->cells, count)) {
        return false;
    }
    const int32_t side = MAX(sample.hi[X] - sample.lo[X], sample.hi[Y] - sample.lo[Y]);
    sorted->cell_bits = MAX(highest_bit((uint32_t)side), LEAST_CELL_BITS);
    sorted->row_bits = (table_bits + 1) / 2;
    sorted->last_cell = (uint32_t)cell_count - 1;

    /* A counting sort. A cell is counted two places on, so that handing out its places leaves each
     * start where it belongs. The copy tells the compiler that no store changes the layout. */
    const struct sorted_boxes layout = *sorted;
    uint32_t *starts = layout.starts.items;
    memset(starts, 0, (cell_count + 2) * sizeof *starts);
    vec4 reach = {0};
    for (size_t at = 0; at < count; at++) {
        const vec4 box = vec4_load(&boxes[at]);
        reach |= box - vec4_corner(box);
        const uint32_t cell = cell_at(&layout, boxes[at].lo[X], boxes[at].lo[Y]);
        layout.cells.items[at] = cell;
        starts[cell + 2]++;
    }
    sorted->reach[X] = reach[2 + X];
    sorted->reach[Y] = reach[2 + Y];
    for (size_t cell = 0; cell <= cell_count; cell++) {
        starts[cell + 1] += starts[cell];
    }
    for (uint32_t at = 0; at < count; at++) {
        layout.order.items[starts[layout.cells.items[at] + 1]++] = at;
    }
    return true;
}

struct cell_runs vg3_cell_runs(const struct sorted_boxes *sorted, struct box area)
{
    const int32_t left = clamp_pixel((int64_t)area.lo[X] - sorted->reach[X]);
    const int32_t top = clamp_pixel((int64_t)area.lo[Y] - sorted->reach[Y]);
    const unsigned bits = sorted->cell_bits;
    const uint32_t length = (uint32_t)((area.hi[X] >> bits) - (left >> bits)) + 1;
    const uint32_t rows = (uint32_t)((area.hi[Y] >> bits) - (top >> bits)) + 1;
    const bool fits = length <= UINT32_C(1) << sorted->row_bits &&
                      rows <= (sorted->last_cell + 1) >> sorted->row_bits;
    return (struct cell_runs){cell_at(sorted, left, top), length, fits ? rows : 0};
}
