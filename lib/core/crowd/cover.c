/* How much of each body the others cover. The sums do not depend on the order of the bodies.
 *
 * `add_overlap` is the rule. Bodies of one small set, which is nearly all of a horde, take the same
 * rule eight neighbours at a time. */
#include "core/base/vec4.h"
#include "core/crowd/bodies.h"

/* What stands firm covers as much as this many that give way. */
enum { ONE_SIDED_WEIGHT = 3 };

struct cover_search {
    const struct body_set *others;
    const struct crowd_body *body;
    bool is_one_sided;
    struct cover *cover;
};

/* Follows each addition to the sides. */
ALWAYS_INLINE void finish_cover(struct cover *cover, struct box room, bool has_same_centre)
{
    const uint32_t total =
        cover->sides[X][0] + cover->sides[X][1] + cover->sides[Y][0] + cover->sides[Y][1];
    cover->size[X] = (uint16_t)body_side(room, X);
    cover->size[Y] = (uint16_t)body_side(room, Y);
    cover->is_buried |= has_same_centre | (total >= BURIED_COVER * body_area(room));
}

static struct box without_margin(const struct crowd_body *body)
{
    const struct box box = body->box;
    return (struct box){{box.lo[X] + body->margin[X], box.lo[Y] + body->margin[Y]},
                        {box.hi[X] - body->margin[X], box.hi[Y] - body->margin[Y]}};
}

/* Cuts what two boxes share at 45 degrees from a corner. The part along its longer edge covers the
 * body's side there, and the triangle that is left covers the next side. */
static void add_overlap(const struct cover_search *search, const struct crowd_body *body)
{
    /* A body comes up to what stands firm, or it could never touch its prey. */
    const struct box box = search->is_one_sided ? without_margin(search->body) : search->body->box;
    const struct box other = search->is_one_sided ? without_margin(body) : body->box;
    if (!box_overlaps(box, other)) {
        return;
    }
    const uint32_t shared[] = {(uint32_t)box_shared(box, other, X) + 1,
                               (uint32_t)box_shared(box, other, Y) + 1};
    const uint32_t shorter = MIN(shared[X], shared[Y]);
    const uint32_t triangle = shorter * shorter / 2;
    struct cover *cover = search->cover;
    bool has_same_centre = true;
    for (enum axis axis = X; axis <= Y; axis++) {
        const int32_t offset = (other.lo[axis] - box.lo[axis]) + (other.hi[axis] - box.hi[axis]);
        uint64_t area =
            shared[across(axis)] > shared[axis] ? shared[X] * shared[Y] - triangle : triangle;
        if (search->is_one_sided) {
            area = area * ONE_SIDED_WEIGHT * body_area(box) / MIN(body_area(box), body_area(other));
        }
        cover->sides[axis][offset > 0] += offset ? (uint32_t)area : 0;
        has_same_centre &= !offset;
    }
    finish_cover(cover, search->body->box, has_same_centre);
}

/* Rows share slots, so a body counts only for its own row, unless that is this one. */
#define ANY_ROW UINT32_MAX

static inline void search_bodies(const struct cover_search *search, size_t first, size_t end,
                                 uint32_t row)
{
    const struct crowd_body *bodies = search->others->bodies.items;
    const vec4 limits = vec4_limits(vec4_load(&search->body->box));
    for (size_t at = first; at < end && !search->cover->is_buried; at++) {
        if (!vec4_any(vec4_misses(&bodies[at].box, limits)) && &bodies[at] != search->body &&
            (row == ANY_ROW || row == cell_in_set(search->others, Y, bodies[at].box.lo[Y]))) {
            add_overlap(search, &bodies[at]);
        }
    }
}

/* The first and the last column or row whose bodies may overlap a box. */
struct cell_range {
    uint32_t first, last;
};

static inline struct cell_range cells_near(const struct body_set *set, struct box box,
                                           enum axis axis)
{
    return (struct cell_range){
        cell_in_set(set, axis, (int64_t)box.lo[axis] - set->largest[axis] + 1),
        cell_in_set(set, axis, box.hi[axis])};
}

/* In a pile, those that follow a body in its set mostly bury it, which saves going through any
 * other pile that lies near. */
static void try_burying(struct cover_search search)
{
    enum { FOLLOWERS = 256 };
    const struct cover before = *search.cover;
    const size_t at = (size_t)(search.body - search.others->bodies.items);
    search_bodies(&search, at, MIN(at + FOLLOWERS, search.others->bodies.count), ANY_ROW);
    if (!search.cover->is_buried) {
        *search.cover = before;
    }
}

static void search_cells(const struct cover_search *search)
{
    const struct body_set *set = search->others;
    const struct cell_range columns = cells_near(set, search->body->box, X);
    const struct cell_range rows = cells_near(set, search->body->box, Y);
    const uint32_t width = columns.last - columns.first + 1;
    if (width > set->slot_mask || rows.last - rows.first >= set->bodies.count) {
        search_bodies(search, 0, set->bodies.count, ANY_ROW);
        return;
    }
    const uint32_t *starts = set->starts.items;
    for (uint32_t row = rows.first; row <= rows.last; row++) {
        const uint32_t first = slot_in_set(set, columns.first, row);
        const uint32_t in_table = MIN(width, set->slot_mask + 1 - first);
        search_bodies(search, starts[first], starts[first + in_table], row);
        search_bodies(search, 0, starts[width - in_table], row);
    }
}

typedef int16_t vec8 __attribute__((vector_size(2 * EDGE_LANES)));
typedef uint16_t unsigned_vec8 __attribute__((vector_size(2 * EDGE_LANES)));

ALWAYS_INLINE vec8 vec8_load(const int16_t *numbers)
{
    vec8 lanes;
    memcpy(&lanes, numbers, sizeof lanes);
    return lanes;
}

/* Compilers make one instruction of each of these two loops. */
ALWAYS_INLINE vec8 vec8_min(vec8 a, vec8 b)
{
    for (int lane = 0; lane < EDGE_LANES; lane++) {
        a[lane] = (int16_t)MIN(a[lane], b[lane]);
    }
    return a;
}

ALWAYS_INLINE vec8 vec8_max(vec8 a, vec8 b)
{
    for (int lane = 0; lane < EDGE_LANES; lane++) {
        a[lane] = (int16_t)MAX(a[lane], b[lane]);
    }
    return a;
}

/* The sums of neighbouring lanes. */
ALWAYS_INLINE vec4 vec8_widened(unsigned_vec8 lanes)
{
    return (vec4)(((unsigned_vec4)lanes & UINT16_MAX) + ((unsigned_vec4)lanes >> 16));
}

/* The sum of each one's lanes. */
ALWAYS_INLINE vec4 vec4_totals(vec4 a, vec4 b, vec4 c, vec4 d)
{
    const vec4 ab = MIXED(a, b, 0, 4, 1, 5) + MIXED(a, b, 2, 6, 3, 7);
    const vec4 cd = MIXED(c, d, 0, 4, 1, 5) + MIXED(c, d, 2, 6, 3, 7);
    return MIXED(ab, cd, 0, 1, 4, 5) + MIXED(ab, cd, 2, 3, 6, 7);
}

/* One body in all lanes, and what has been found of its cover. */
struct lane_search {
    vec8 left, top, right, bottom;
    unsigned_vec8 sides[2][2];
    vec8 same_centre;
};

/* Takes the `count` bodies from `first`, but at most eight. Lanes that overlap nothing may wrap
 * around. */
ALWAYS_INLINE void add_lanes(struct lane_search *search, const int16_t *edges, size_t run,
                             uint32_t first, uint32_t count, uint32_t self)
{
    const vec8 lane = {0, 1, 2, 3, 4, 5, 6, 7};
    const vec8 left = vec8_load(edges + first);
    const vec8 top = vec8_load(edges + run + first);
    const vec8 right = vec8_load(edges + 2 * run + first);
    const vec8 bottom = vec8_load(edges + 3 * run + first);
    const vec8 width = vec8_min(right, search->right) - vec8_max(left, search->left);
    const vec8 height = vec8_min(bottom, search->bottom) - vec8_max(top, search->top);
    const vec8 overlaps = (vec8_min(vec8_min(width, height), (int16_t)count - lane) > 0) &
                          (lane != (int16_t)MIN(self - first, EDGE_LANES));
    const unsigned_vec8 shorter = (unsigned_vec8)(vec8_min(width, height) & overlaps);
    const unsigned_vec8 triangle = shorter * shorter >> 1;
    const unsigned_vec8 surplus = shorter * (unsigned_vec8)vec8_max(width, height) - 2 * triangle;
    const unsigned_vec8 beside = triangle + (surplus & (unsigned_vec8)(height > width));
    const unsigned_vec8 stacked = triangle + (surplus & (unsigned_vec8)(width > height));
    const vec8 x =
        (vec8)((unsigned_vec8)(left - search->left) + (unsigned_vec8)(right - search->right));
    const vec8 y =
        (vec8)((unsigned_vec8)(top - search->top) + (unsigned_vec8)(bottom - search->bottom));
    search->sides[X][0] += beside & (unsigned_vec8)(x < 0);
    search->sides[X][1] += beside & (unsigned_vec8)(x > 0);
    search->sides[Y][0] += stacked & (unsigned_vec8)(y < 0);
    search->sides[Y][1] += stacked & (unsigned_vec8)(y > 0);
    search->same_centre |= ((x | y) == 0) & overlaps;
}

/* Finds what its own small set covers of a body. Returns false, and adds nothing, where its cells
 * wrap around the table or hold more than the lanes can sum. */
ALWAYS_INLINE bool search_lanes(const struct body_set *set, uint32_t self, struct cover *cover)
{
    enum { ROWS = 3, MOST_IN_ROW = 5 * EDGE_LANES };
    const struct box box = set->bodies.items[self].box;
    const struct cell_range columns = cells_near(set, box, X);
    const uint32_t first_row = cells_near(set, box, Y).first;
    const size_t run = edge_run(set);
    const int16_t *edges = set->edges.items;
    struct lane_search search = {.left = (vec8){0} + edges[self],
                                 .top = (vec8){0} + edges[run + self],
                                 .right = (vec8){0} + edges[2 * run + self],
                                 .bottom = (vec8){0} + edges[3 * run + self]};
#pragma GCC unroll 3
    for (uint32_t row = 0; row < ROWS; row++) {
        const uint32_t slot = slot_in_set(set, columns.first, first_row + row);
        const uint32_t last_slot = slot + (columns.last - columns.first);
        if (UNLIKELY(last_slot > set->slot_mask)) {
            return false;
        }
        uint32_t first = set->starts.items[slot];
        const uint32_t end = set->starts.items[last_slot + 1];
        if (UNLIKELY(end - first > MOST_IN_ROW)) {
            return false;
        }
        do {
            add_lanes(&search, edges, run, first, end - first, self);
        } while (UNLIKELY((first += EDGE_LANES) < end));
    }
    const vec4 sums = vec4_load(cover->sides) + vec4_totals(vec8_widened(search.sides[X][0]),
                                                            vec8_widened(search.sides[X][1]),
                                                            vec8_widened(search.sides[Y][0]),
                                                            vec8_widened(search.sides[Y][1]));
    vec4_store(cover->sides, sums);
    finish_cover(cover, box, vec4_any((vec4)search.same_centre));
    return true;
}

void vg3_add_covers(const struct body_set *set, const struct body_set *others, bool is_one_sided,
                    struct cover *covers)
{
    const struct body_set own = *set;
    for (uint32_t at = 0; at < own.bodies.count; at++) {
        const struct crowd_body *body = &own.bodies.items[at];
        const struct cover_search search = {others, body, is_one_sided, &covers[body->position]};
        if (set != others) {
            if (box_overlaps(body->box, others->bounds)) {
                search_cells(&search);
            }
        } else if (!own.is_small || !search_lanes(&own, at, search.cover)) {
            if (own.starts.items[slot_of(&own, body->box) + 1] - at > BURIED_COVER) {
                try_burying(search);
            }
            search_cells(&search);
        }
    }
}
