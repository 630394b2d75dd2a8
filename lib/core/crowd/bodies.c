/* Sorting bodies by cell, with one counting sort. */
#include "core/crowd/bodies.h"

enum { FETCH_AHEAD = 16, LEAST_SLOTS = 64, SMALL_EXTENT = INT16_MAX - 1 };

/* Chooses the cells for so many bodies, and returns how many slots those have. */
static size_t lay_out_cells(struct body_set *set, size_t count, const struct extent *extent)
{
    enum { MOST_OWN_SLOTS = 8, LEAST_SHARED_SLOTS = 3 }; /* for each body */
    uint64_t cells[2];
    set->is_small = true;
    for (enum axis axis = X; axis <= Y; axis++) {
        const uint32_t largest = set->largest[axis] = extent->largest[axis];
        /* Narrow columns cost nothing more, as a row's cells are read in one go. */
        set->cells_per_pixel[axis] = UINT32_MAX / (axis == X ? (largest + 1) / 2 : largest);
        set->bounds.lo[axis] = extent->corners.lo[axis] - (int32_t)largest - 2;
        set->bounds.hi[axis] = extent->corners.hi[axis] + 2 * (int32_t)largest + 2;
        cells[axis] =
            (uint64_t)cell_in_set(set, axis, set->bounds.hi[axis], set->bounds.hi[axis]) + 1;
        set->is_small &= largest <= SMALL_SIDE &&
                         (int64_t)set->bounds.hi[axis] - set->bounds.lo[axis] < SMALL_EXTENT;
    }
    if (cells[X] * cells[Y] <= MIN(MOST_OWN_SLOTS * (uint64_t)count + LEAST_SLOTS, INT32_MAX)) {
        set->slot_mask = OWN_SLOTS;
        set->row_stride = (uint32_t)cells[X];
        return (size_t)(cells[X] * cells[Y]);
    }
    size_t slots = LEAST_SLOTS;
    while (slots < LEAST_SHARED_SLOTS * count && slots <= INT32_MAX / 2) {
        slots *= 2;
    }
    set->slot_mask = (uint32_t)slots - 1;
    /* At the golden ratio, any number of rows spread evenly over the table. */
    set->row_stride = (uint32_t)((uint64_t)slots * 40503 >> 16) | 1;
    return slots;
}

bool vg3_sort_bodies(struct body_set *set, struct crowd_body *bodies, size_t count,
                     const struct extent *extent)
{
    const size_t slots = lay_out_cells(set, count, extent);
    set->bodies.count = count;
    const size_t room = count + SPARE_BODIES;
    if (!ARRAY_RESERVE(set->bodies, room) || !ARRAY_RESERVE(set->overlaps, room) ||
        !ARRAY_RESERVE(set->edges, room) || !ARRAY_RESERVE(set->low_bytes, room) ||
        !ARRAY_RESERVE(set->starts, slots + 2)) {
        return false;
    }

    /* The counts lie two places late. Summing moves each start one early, and filling another. */
    const struct body_set grid = *set;
    uint32_t *starts = memset(set->starts.items, 0, (slots + 2) * sizeof *starts);
    for (size_t at = 0; at < count; at++) {
        const struct box *box = &bodies[at].box;
        bodies[at].slot =
            slot_in_set(&grid, cell_of_body(&grid, X, box), cell_of_body(&grid, Y, box));
        starts[bodies[at].slot + 2]++;
    }
    uint32_t sum = 0;
#pragma GCC unroll 8
    for (size_t at = 2; at < slots + 2; at++) {
        starts[at] = sum += starts[at];
    }
    for (size_t at = 0; at < count; at++) {
        if (LIKELY(at + FETCH_AHEAD < count)) {
            __builtin_prefetch(&grid.bodies.items[starts[bodies[at + FETCH_AHEAD].slot + 1]]);
        }
        grid.bodies.items[starts[bodies[at].slot + 1]++] = bodies[at];
    }
    return true;
}

void vg3_body_set_free(struct body_set *set)
{
    free(set->bodies.items);
    free(set->overlaps.items);
    free(set->starts.items);
    free(set->edges.items);
    free(set->low_bytes.items);
}
