#include "core/quadtree/bitmap.h"

enum {
    LEAST_CELL_BITS = 4, /* finer cells cost more cache misses than they spare searches */
    MOST_CELL_BITS = 24,
    /* The table wraps round rather than have more windows than this. */
    WINDOWS_PER_BOX = 16,
    LEAST_WINDOW_LIMIT = 4096,
    MOST_WINDOW_LIMIT = 1 << 22
};

/* Cell x, y of a window is bit x + 8 * y. */
#define COLUMNS(first, last)                                                                       \
    ((0xffU << (first)&0xffU >> (7 - (last))) * UINT64_C(0x0101010101010101))
#define ROWS(first, last) (UINT64_MAX << 8 * (first)&UINT64_MAX >> 8 * (7 - (last)))
#define ENDING_AT(span, last) span(0, last), span(1, last), span(2, last), span(3, last)
#define ALL(span)                                                                                  \
    ENDING_AT(span, 0), ENDING_AT(span, 1), ENDING_AT(span, 2), ENDING_AT(span, 3),                \
        ENDING_AT(span, 4), ENDING_AT(span, 5), ENDING_AT(span, 6), ENDING_AT(span, 7)

const uint64_t vg3_window_spans[2][WINDOW_SPACING * WINDOW_CELLS] = {{ALL(COLUMNS)}, {ALL(ROWS)}};

/* The power of two that is enough windows for the bounds on one axis. */
static uint64_t windows_across(struct box bounds, enum axis axis, int32_t cell_bits)
{
    const int32_t shift = cell_bits + WINDOW_SPACING_BITS;
    const int32_t needed = (bounds.hi[axis] >> shift) - (bounds.lo[axis] >> shift) + 1;
    uint64_t count = 1;
    while (count < (uint64_t)needed) {
        count *= 2;
    }
    return count;
}

bool vg3_bitmap_reset(struct bitmap *bitmap, struct box bounds, size_t count, uint32_t side)
{
    int32_t cell_bits = LEAST_CELL_BITS;
    while (cell_bits < MOST_CELL_BITS && (uint32_t)WINDOW_SPACING << cell_bits < side) {
        cell_bits++;
    }
    const uint64_t limit =
        MIN(LEAST_WINDOW_LIMIT + (uint64_t)count * WINDOWS_PER_BOX, MOST_WINDOW_LIMIT);
    uint64_t across[] = {windows_across(bounds, X, cell_bits),
                         windows_across(bounds, Y, cell_bits)};
    while (across[X] * across[Y] > limit) {
        across[across[X] > across[Y] ? X : Y] /= 2;
    }
    const size_t total = (size_t)(across[X] * across[Y]);
    const size_t block_columns = (size_t)MAX(across[X] >> BLOCK_BITS, 1);
    const size_t blocks = block_columns * (size_t)MAX(across[Y] >> BLOCK_BITS, 1);
    if (!ARRAY_RESERVE(bitmap->windows, total) || !ARRAY_RESERVE(bitmap->notes, blocks)) {
        return false;
    }
    memset(bitmap->windows.items, 0, total * sizeof *bitmap->windows.items);
    memset(bitmap->notes.items, 0, blocks * sizeof *bitmap->notes.items);
    vec4_store(bitmap->last_window, vec4_offset((int32_t)across[X] - 1, (int32_t)across[Y] - 1));
    bitmap->cell_bits = cell_bits;
    bitmap->columns = (uint32_t)across[X];
    bitmap->block_columns = (uint32_t)block_columns;
    return true;
}

/* The cells and the windows that a box reaches on one axis. */
struct reach {
    int32_t first_cell, last_cell;
    int32_t first_window, last_window;
};

static struct reach reach_of(const struct bitmap *bitmap, struct box box, enum axis axis)
{
    struct reach reach = {.first_cell = box.lo[axis] >> bitmap->cell_bits,
                          .last_cell = box.hi[axis] >> bitmap->cell_bits};
    reach.first_window = (reach.first_cell >> WINDOW_SPACING_BITS) - 1;
    /* The first two may be marked in part. One turn round the table after them fills all. */
    reach.last_window = MIN(reach.last_cell >> WINDOW_SPACING_BITS,
                            reach.first_window + 2 + bitmap->last_window[axis]);
    return reach;
}

static uint64_t bits_in(struct reach reach, int32_t window, enum axis axis)
{
    const int32_t first = MAX(reach.first_cell - window * WINDOW_SPACING, 0);
    const int32_t last = MIN(reach.last_cell - window * WINDOW_SPACING, WINDOW_CELLS - 1);
    return axis == X ? COLUMNS(first, last) : ROWS(first, last);
}

size_t vg3_bitmap_mark(struct bitmap *bitmap, struct box box)
{
    const struct reach x = reach_of(bitmap, box, X);
    const struct reach y = reach_of(bitmap, box, Y);
    for (int32_t row = y.first_window; row <= y.last_window; row++) {
        uint64_t *windows =
            &bitmap->windows.items[(size_t)(row & bitmap->last_window[Y]) * bitmap->columns];
        const uint64_t rows = bits_in(y, row, Y);
        for (int32_t column = x.first_window; column <= x.last_window; column++) {
            windows[column & bitmap->last_window[X]] |= rows & bits_in(x, column, X);
        }
    }
    return (size_t)(x.last_window - x.first_window + 1) *
           (size_t)(y.last_window - y.first_window + 1);
}
