/* Sorting bodies by cell, with one counting sort. */
#include "core/crowd/bodies.h"

enum { LEAST_SLOTS = 64, SMALL_SIDE = 64, SMALL_EXTENT = INT16_MAX - 1 };

static void measure(struct body_set *set, const struct crowd_body *bodies, size_t count)
{
    struct box bounds = bodies[0].box;
    uint32_t width = 1;
    uint32_t height = 1;
    for (size_t at = 0; at < count; at++) {
        bounds = box_union(bounds, bodies[at].box);
        width = MAX(width, body_side(bodies[at].box, X));
        height = MAX(height, body_side(bodies[at].box, Y));
    }
    set->bounds = bounds;
    set->largest[X] = width;
    set->largest[Y] = height;
    /* Narrow columns cost nothing more, as a row's cells are read in one go. */
    set->cells_per_pixel[X] = UINT32_MAX / ((width + 1) / 2);
    set->cells_per_pixel[Y] = UINT32_MAX / height;
    set->is_small = MAX(width, height) <= SMALL_SIDE &&
                    MAX(body_side(bounds, X), body_side(bounds, Y)) <= SMALL_EXTENT;
}

static void pack_edges(struct body_set *set)
{
    const size_t run = edge_run(set);
    const struct box bounds = set->bounds;
    int16_t *edges = set->edges.items;
    for (size_t at = 0; at < set->bodies.count; at++) {
        const struct box *box = &set->bodies.items[at].box;
        edges[at] = (int16_t)(box->lo[X] - bounds.lo[X]);
        edges[run + at] = (int16_t)(box->lo[Y] - bounds.lo[Y]);
        edges[2 * run + at] = (int16_t)(box->hi[X] + 1 - bounds.lo[X]);
        edges[3 * run + at] = (int16_t)(box->hi[Y] + 1 - bounds.lo[Y]);
    }
    for (size_t edge = 1; edge <= 4; edge++) {
        memset(&edges[edge * run - EDGE_LANES], 0, EDGE_LANES * sizeof *edges);
    }
}

bool vg3_sort_bodies(struct body_set *set, const struct crowd_body *bodies, size_t count)
{
    size_t slots = LEAST_SLOTS;
    while (slots < 3 * count && slots <= INT32_MAX / 2) {
        slots *= 2;
    }
    if (!ARRAY_RESERVE(set->bodies, count) || !ARRAY_RESERVE(set->slots, count) ||
        !ARRAY_RESERVE(set->starts, slots + 2) ||
        !ARRAY_RESERVE(set->edges, 4 * (count + EDGE_LANES))) {
        return false;
    }
    measure(set, bodies, count);
    set->bodies.count = count;
    set->slot_mask = (uint32_t)slots - 1;
    /* At the golden ratio, any number of rows spread evenly over the table. */
    set->row_stride = (uint32_t)((uint64_t)slots * 40503 >> 16) | 1;

    /* The counts lie two places late. Summing moves each start one early, and filling another. */
    const struct body_set grid = *set;
    uint32_t *starts = memset(set->starts.items, 0, (slots + 2) * sizeof *starts);
    for (size_t at = 0; at < count; at++) {
        grid.slots.items[at] = slot_of(&grid, bodies[at].box);
        starts[grid.slots.items[at] + 2]++;
    }
    uint32_t sum = 0;
#pragma GCC unroll 8
    for (size_t at = 2; at < slots + 2; at++) {
        starts[at] = sum += starts[at];
    }
    for (size_t at = 0; at < count; at++) {
        grid.bodies.items[starts[grid.slots.items[at] + 1]++] = bodies[at];
    }
    if (set->is_small) {
        pack_edges(set);
    }
    return true;
}

void vg3_body_set_free(struct body_set *set)
{
    free(set->bodies.items);
    free(set->slots.items);
    free(set->starts.items);
    free(set->edges.items);
}
