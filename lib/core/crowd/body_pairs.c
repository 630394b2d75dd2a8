/* Each body looks at those after it in its own row and at those in the row below, four at a time,
 * and lists the ones that it may overlap. The listed pairs are then measured eight at a time.
 * Neither stage has a branch that depends on who overlaps whom. */
#include "core/crowd/body_pairs.h"

#include <limits.h>

/* The cells of a row that a body may overlap: on each side of its own, and in all. */
enum { REACH = 2, ROW_CELLS = 2 * REACH + 1 };

/* More in the cells of one row are a pile. With no more, no body's share overflows 16 bits. */
enum { MOST_IN_ROW = 40 };

enum { BATCH = 256, LIST_ROOM = BATCH + 2 * (MOST_IN_ROW + 2 * VEC8_LANES) };

/* The first bodies of the pairs, and then the second ones. A body is listed as twice its position
 * in the set, from which one instruction finds its edges or its overlaps. */
struct pair_list {
    uint32_t bodies[2 * LIST_ROOM];
};

typedef uint8_t bytes __attribute__((vector_size(16)));

static void pack_edges(const struct body_set *set)
{
    /* Edges lie around 0, so that the sum of two fits in a lane. */
    enum { BIAS = 1 << 14, L = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ };
    const struct body_set own = *set;
    const vec4 origin =
        vec4_corner(vec4_load(&own.bounds)) + (vec4){BIAS, BIAS, BIAS - 1, BIAS - 1};
    /* No body reaches the corner of the bounds. */
    for (size_t at = 0; at < SPARE_BODIES; at++) {
        own.bodies.items[own.bodies.count + at].box =
            box_of_vec4(vec4_corner(vec4_load(&own.bounds)));
    }
    for (size_t at = 0; at < own.bodies.count + SPARE_BODIES - 4; at += 4) {
        vec8 edges[2];
#pragma GCC unroll 2
        for (size_t half = 0; half < 2; half++) {
            const struct crowd_body *two = &own.bodies.items[at + 2 * half];
            edges[half] = vec8_narrowed(vec4_sum(vec4_load(&two[0].box), -origin),
                                        vec4_sum(vec4_load(&two[1].box), -origin)) ^
                          (vec8) { -1, -1, 0, 0, -1, -1, 0, 0 };
        }
        memcpy(own.edges.items + at, edges, sizeof edges);
        const bytes low =
            MIXED((bytes)edges[0], (bytes)edges[1], L, L + 2, L + 4, L + 6, L + 8, L + 10, L + 12,
                  L + 14, L + 16, L + 18, L + 20, L + 22, L + 24, L + 26, L + 28, L + 30);
        memcpy(own.low_bytes.items + at, &low, sizeof low);
    }
}

/* The left, top, right and bottom edges of eight bodies. */
ALWAYS_INLINE void load_edges(vec8 columns[4], const struct edges *edges, const uint32_t *bodies)
{
#pragma GCC unroll 4
    for (size_t at = 0; at < 4; at++) {
        uint64_t two[2];
        memcpy(&two[0], (const uint32_t *)edges + bodies[2 * at], sizeof *two);
        memcpy(&two[1], (const uint32_t *)edges + bodies[2 * at + 1], sizeof *two);
        columns[at] = (vec8)(halves){two[0], two[1]};
    }
    vec8_to_columns(columns);
}

/* What the second of eight pairs covers of the first, in the order of struct overlaps. The rule is
 * that of `add_overlap` in cover.c. */
ALWAYS_INLINE void measure_pairs(vec8 sides[4], const vec8 first[4], const vec8 second[4])
{
    vec8 shared[2];
    vec8 offset[2];
#pragma GCC unroll 2
    for (enum axis axis = X; axis <= Y; axis++) {
        shared[axis] = vec8_max(vec8_min(first[axis], second[axis]) +
                                    vec8_min(first[2 + axis], second[2 + axis]) + 1,
                                (vec8){0});
        offset[axis] = (vec8)(((unsigned_vec8)second[2 + axis] - (unsigned_vec8)second[axis]) -
                              ((unsigned_vec8)first[2 + axis] - (unsigned_vec8)first[axis]));
    }
    const vec8 area = shared[X] * shared[Y];
    const vec8 beside = (area + vec8_min(shared[X], shared[Y]) * (shared[Y] - shared[X])) >> 1;
    const vec8 stacked = area - beside;
    sides[0] = (beside & (offset[X] < 0)) | (((offset[X] | offset[Y]) == 0) & UNSURE_OVERLAP);
    sides[1] = beside & (offset[X] > 0);
    sides[2] = stacked & (offset[Y] < 0);
    sides[3] = stacked & (offset[Y] > 0);
}

ALWAYS_INLINE void add_sides(struct overlaps *overlaps, size_t twice, vec4 sides)
{
    void *own = (uint64_t *)overlaps + twice;
    vec4_store(own, vec4_sum(vec4_load(own), sides));
}

static __attribute__((noinline)) void add_listed(const struct body_set *set, struct pair_list *list,
                                                 size_t count)
{
    const struct edges *edges = set->edges.items;
    struct overlaps *overlaps = set->overlaps.items;
    for (size_t at = count; at < count + VEC8_LANES; at++) {
        list->bodies[at] = list->bodies[LIST_ROOM + at] =
            2 * (uint32_t)set->bodies.count; /* a spare one */
    }
    for (size_t at = 0; at < count; at += VEC8_LANES) {
        const uint32_t *firsts = list->bodies + at;
        const uint32_t *seconds = firsts + LIST_ROOM;
        vec8 first[4];
        vec8 second[4];
        vec8 sides[4];
        load_edges(first, edges, firsts);
        load_edges(second, edges, seconds);
        measure_pairs(sides, first, second);
        vec8_to_rows(sides);
#pragma GCC unroll 8
        for (int pair = 0; pair < VEC8_LANES; pair++) {
            const vec4 wide = vec8_widened((unsigned_vec8)sides[pair / 2], pair % 2);
            add_sides(overlaps, firsts[pair], wide);
            add_sides(overlaps, seconds[pair], SHUFFLED(wide, 1, 0, 3, 2));
        }
    }
}

/* The search for one body's neighbours. */
struct pair_search {
    const uint32_t *low_bytes; /* the set's */
    uint32_t *end;             /* of the list's first bodies */
    vec4 number;               /* the body's, as it is listed, in all lanes */
    bytes edges;               /* its low bytes, four times, with the pairs of edges swapped */
};

/* Lists those of four bodies that the searching one may overlap, if they have a bit in `wanted`.
 * Where two small rooms overlap, the sums of their edges are below 128, so the low bytes tell. */
ALWAYS_INLINE void list_four(struct pair_search *search, size_t first, vec4 number, unsigned wanted)
{
    static const vec4 offsets[16] = {{0},    {0},       {2},       {0, 2},      {4},    {0, 4},
                                     {2, 4}, {0, 2, 4}, {6},       {0, 6},      {2, 6}, {0, 2, 6},
                                     {4, 6}, {0, 4, 6}, {2, 4, 6}, {0, 2, 4, 6}};
    static const size_t counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    const bytes sums = (bytes)vec4_load(search->low_bytes + first) + search->edges;
    const size_t found = vec4_true_bits((vec4)(sums & 128) == 0) & wanted;
    uint32_t *const end = search->end;
    search->end += counts[found];
    vec4_store(end, search->number);
    vec4_store(end + LIST_ROOM, offsets[found] + number);
}

/* Some bodies that lie side by side in a set. */
struct run {
    size_t first, end;
    vec4 number; /* of the first, as it is listed */
};

/* Looks at a run, the first `usual` with no branch. Unless `is_exact`, it may go on past its end.
 * Returns where it stopped, or 0 at a pile. */
ALWAYS_INLINE size_t list_run(struct pair_search *search, struct run run, size_t usual,
                              bool is_exact)
{
    const size_t count = run.end - run.first;
    const uint64_t wanted = ~(UINT64_MAX << MIN(count, MOST_IN_ROW));
    size_t at = 0;
#pragma GCC unroll 2
    for (; at < usual; at += 4) {
        list_four(search, run.first + at, run.number + 2 * (int32_t)at,
                  is_exact ? (unsigned)(wanted >> at) : UINT_MAX);
    }
    for (; UNLIKELY(run.first + at < run.end); at += 4) {
        if (count > MOST_IN_ROW) {
            return 0;
        }
        list_four(search, run.first + at, run.number + 2 * (int32_t)at,
                  is_exact ? (unsigned)(wanted >> at) : UINT_MAX);
    }
    return run.first + at;
}

/* Lists the pairs of the body at a position. Returns false at a pile, or where its cells wrap
 * around the table. Where cells have their own slots, a look past a run's end does no harm, as long
 * as the second run does not repeat it. */
ALWAYS_INLINE bool list_pairs(struct pair_search *search, const struct body_set *set, size_t at,
                              bool shares_slots)
{
    const uint32_t *starts = set->starts.items;
    const size_t slot = set->bodies.items[at].slot;
    const size_t below =
        (slot + set->row_stride - REACH) & (shares_slots ? set->slot_mask : SIZE_MAX);
    if (shares_slots && MAX(slot + REACH + 1, below + ROW_CELLS) > set->slot_mask) {
        return false;
    }
    const uint32_t edges = search->low_bytes[at];
    search->edges = (bytes)((unsigned_vec4){0} + (edges << 16 | edges >> 16));
    const size_t stop =
        list_run(search, (struct run){at + 1, starts[slot + REACH + 1], search->number + 2}, 4,
                 shares_slots);
    const size_t first = shares_slots ? starts[below] : MAX(starts[below], stop);
    return stop &&
           list_run(search,
                    (struct run){first, starts[below + ROW_CELLS], (vec4){0} + 2 * (int32_t)first},
                    8, shares_slots);
}

/* Marks the bodies of a slot, and all that they would look at. */
static __attribute__((noinline)) void mark_unsure(const struct body_set *set, uint32_t slot)
{
    for (uint32_t cell = REACH; cell < 2 * ROW_CELLS; cell++) {
        const uint32_t other = slot_in_set(set, slot + cell % ROW_CELLS - REACH, cell / ROW_CELLS);
        for (size_t at = set->starts.items[other]; at < set->starts.items[other + 1]; at++) {
            set->overlaps.items[at].sides[X][0] += UNSURE_OVERLAP;
        }
    }
}

ALWAYS_INLINE void add_up_pairs(const struct body_set *set, bool shares_slots)
{
    const struct body_set own = *set;
    struct pair_list list;
    struct pair_search search = {.low_bytes = own.low_bytes.items, .end = list.bodies};
    for (size_t at = 0; at < own.bodies.count; at++, search.number += 2) {
        if (UNLIKELY(!list_pairs(&search, &own, at, shares_slots))) {
            mark_unsure(set, own.bodies.items[at].slot);
            at = own.starts.items[own.bodies.items[at].slot + 1] - 1;
            search.number = (vec4){0} + 2 * (int32_t)at;
        }
        if (UNLIKELY(search.end >= list.bodies + BATCH)) {
            add_listed(set, &list, (size_t)(search.end - list.bodies));
            search.end = list.bodies;
        }
    }
    add_listed(set, &list, (size_t)(search.end - list.bodies));
}

void vg3_add_up_pairs(const struct body_set *set)
{
    pack_edges(set);
    memset(set->overlaps.items, 0,
           (set->bodies.count + SPARE_BODIES) * sizeof *set->overlaps.items);
    if (set->slot_mask == OWN_SLOTS) {
        add_up_pairs(set, false);
    } else {
        add_up_pairs(set, true);
    }
}
