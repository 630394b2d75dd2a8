/* A bitmap of the square cells that some boxes cover. One load tells that a small box is clear of
 * them all. It may take a clear box for a covered one, but never the reverse.
 *
 * A word holds a window of 8 by 8 cells, and a window begins at every fourth cell, so a box that is
 * up to four cells wide lies within one. The table wraps round, which bounds its size in any world.
 */
#ifndef VG3_BITMAP_H
#define VG3_BITMAP_H

#include "common/array.h"
#include "core/base/vec4.h"

enum { WINDOW_CELLS = 8, WINDOW_SPACING_BITS = 2, WINDOW_SPACING = 1 << WINDOW_SPACING_BITS };

/* A block is 4 by 4 windows, so that the notes stay in the cache. */
enum { BLOCK_BITS = 2 };

struct bitmap {
    int32_t last_window[4]; /* column, row, column, row; each is a power of two less one */
    int32_t cell_bits;      /* a cell's side is 2^cell_bits */
    uint32_t columns, block_columns;
    ARRAY(uint64_t) windows;
    ARRAY(uint32_t) notes; /* a number for each block of windows, for the owner; 0 at first */
};

/* The bits of a window's columns, and of its rows, by first + WINDOW_SPACING * last. */
extern const uint64_t vg3_window_spans[2][WINDOW_SPACING * WINDOW_CELLS];

/* The column and the row of the window that begins nearest before a box. */
ALWAYS_INLINE vec4 window_at(const struct bitmap *bitmap, vec4 box)
{
    return (box >> bitmap->cell_bits >> WINDOW_SPACING_BITS) & vec4_load(bitmap->last_window);
}

ALWAYS_INLINE uint64_t window_of(const struct bitmap *bitmap, vec4 box)
{
    const vec4 window = window_at(bitmap, box);
    return bitmap->windows.items[(uint32_t)window[X] + (uint32_t)window[Y] * bitmap->columns];
}

ALWAYS_INLINE uint32_t *note_of(const struct bitmap *bitmap, vec4 box)
{
    const vec4 block = window_at(bitmap, box) >> BLOCK_BITS;
    return &bitmap->notes.items[(uint32_t)block[X] + (uint32_t)block[Y] * bitmap->block_columns];
}

/* A box in cells, counted from the corner of its window. */
ALWAYS_INLINE vec4 cells_in_window(const struct bitmap *bitmap, vec4 box)
{
    const vec4 cells = box >> bitmap->cell_bits;
    return cells - (vec4_corner(cells) & -WINDOW_SPACING);
}

/* Has bits set unless such cells are all within the window. */
ALWAYS_INLINE vec4 outside_window_mask(vec4 cells)
{
    return cells & -WINDOW_CELLS;
}

/* The bits of cells that are all within the window. */
ALWAYS_INLINE uint64_t window_bits(vec4 cells)
{
    const vec4 spans = cells + SHUFFLED(cells, 2, 3, 2, 3) * WINDOW_SPACING;
    return vg3_window_spans[X][(uint32_t)spans[X]] & vg3_window_spans[Y][(uint32_t)spans[Y]];
}

/* Empties a bitmap, and fits it to about `count` boxes within `bounds`, and to tests of boxes that
 * are up to `side` pixels wide. Returns false without memory. */
bool vg3_bitmap_reset(struct bitmap *bitmap, struct box bounds, size_t count, uint32_t side);

/* Marks a box, which may lie anywhere. Returns the number of windows that this took. */
size_t vg3_bitmap_mark(struct bitmap *bitmap, struct box box);

static inline void bitmap_free(struct bitmap *bitmap)
{
    free(bitmap->windows.items);
    free(bitmap->notes.items);
}

#endif
