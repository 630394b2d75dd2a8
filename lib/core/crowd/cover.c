/* How much of each body the others overlap. The sums do not depend on the order of the bodies.
 *
 * `add_overlap` and `write_cover` are the rule. Bodies of one small set, which is nearly all of a
 * horde, take the same rule eight neighbours at a time. */
#include "core/crowd/bodies.h"

/* What stands firm covers as much as this many that give way. */
enum { ONE_SIDED_WEIGHT = 3 };

static struct box without_margin(const struct crowd_body *body)
{
    const struct box box = body->box;
    return (struct box){{box.lo[X] + body->sizing.margin[X], box.lo[Y] + body->sizing.margin[Y]},
                        {box.hi[X] - body->sizing.margin[X], box.hi[Y] - body->sizing.margin[Y]}};
}

/* Cuts what two boxes share at 45 degrees from a corner. The part along its longer edge covers the
 * body's side there, and the triangle that is left covers the next side. */
static void add_overlap(struct overlaps *overlaps, const struct crowd_body *body,
                        const struct crowd_body *neighbour, bool is_one_sided)
{
    /* A body comes up to what stands firm, or it could never touch its prey. */
    const struct box box = is_one_sided ? without_margin(body) : body->box;
    const struct box other = is_one_sided ? without_margin(neighbour) : neighbour->box;
    if (!box_overlaps(box, other) || is_buried(overlaps, body->box)) {
        return;
    }
    const int32_t width = box_shared(box, other, X) + 1;
    const int32_t height = box_shared(box, other, Y) + 1;
    const int32_t beside = (width * height + MIN(width, height) * (height - width)) / 2;
    const int32_t parts[] = {beside, width * height - beside};
    bool has_same_centre = true;
    for (enum axis axis = X; axis <= Y; axis++) {
        const int32_t offset = (other.lo[axis] - box.lo[axis]) + (other.hi[axis] - box.hi[axis]);
        uint64_t area = (uint64_t)parts[axis];
        if (is_one_sided) {
            area = area * ONE_SIDED_WEIGHT * body_area(box) / MIN(body_area(box), body_area(other));
        }
        overlaps->sides[axis][offset > 0] += offset ? (uint32_t)area : 0;
        has_same_centre &= !offset;
    }
    overlaps->sides[X][0] += has_same_centre ? BURIED_COVER * body_area(body->box) : 0;
}

/* A small room's scale has 16 bits after the point, so that lanes can multiply by it. */
static void write_cover(struct cover *covers, const struct crowd_body *body,
                        const struct overlaps *overlaps)
{
    const uint32_t area = body_area(body->box);
    const int bits = area <= SMALL_AREA ? 16 : 32;
    const uint64_t scale = ((uint64_t)WHOLE << bits) / area;
    const bool buried = is_buried(overlaps, body->box);
    for (int at = 0; at < 4; at++) {
        covers[body->position].shares[at / 2][at % 2] =
            (int16_t)(buried ? BURIED : overlaps->sides[at / 2][at % 2] * scale >> bits);
    }
}

/* A search of one set for those that overlap a body. */
struct search {
    const struct body_set *set;
    const struct crowd_body *body;
    struct overlaps *overlaps; /* the body's */
    struct cover *covers;
    bool is_one_sided;
    bool adds_to_found; /* rather than to the body */
};

/* Rows may share slots, so a body counts only for its own row, unless that is this one. */
#define ANY_ROW UINT32_MAX

static inline void search_bodies(const struct search *search, size_t first, size_t end,
                                 uint32_t row)
{
    const struct body_set *set = search->set;
    const vec4 limits = vec4_limits(vec4_load(&search->body->box));
    for (size_t at = first; at < end; at++) {
        const struct crowd_body *found = &set->bodies.items[at];
        if (!search->adds_to_found && is_buried(search->overlaps, search->body->box)) {
            return;
        }
        if (vec4_any(vec4_misses(&found->box, limits)) || found == search->body ||
            (row != ANY_ROW && row != cell_of_body(set, Y, &found->box))) {
            continue;
        }
        if (!search->adds_to_found) {
            add_overlap(search->overlaps, search->body, found, search->is_one_sided);
        } else {
            add_overlap(&set->overlaps.items[at], found, search->body, search->is_one_sided);
            write_cover(search->covers, found, &set->overlaps.items[at]);
        }
    }
}

/* The first and the last column or row whose bodies may overlap a box, which overlaps the bounds.
 */
struct cell_range {
    uint32_t first, last;
};

static inline struct cell_range cells_near(const struct body_set *set, struct box box,
                                           enum axis axis)
{
    const int32_t reach = (int32_t)set->largest[axis] / 2;
    const int32_t first = MAX(box.lo[axis] - reach, set->bounds.lo[axis]);
    const int32_t last = MIN(box.hi[axis] + reach, set->bounds.hi[axis]);
    return (struct cell_range){cell_in_set(set, axis, first, first),
                               cell_in_set(set, axis, last, last)};
}

static void search_cells(const struct search *search)
{
    const struct body_set *set = search->set;
    if (!box_overlaps(search->body->box, set->bounds)) {
        return;
    }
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

/* Finds a body's cover in its own set, one neighbour at a time. */
static __attribute__((noinline)) void search_own_set(const struct body_set *set, size_t at,
                                                     struct cover *covers)
{
    enum { FOLLOWERS = 256 };
    const struct crowd_body *body = &set->bodies.items[at];
    const struct search search = {
        .set = set, .body = body, .overlaps = &set->overlaps.items[at], .covers = covers};
    *search.overlaps = (struct overlaps){0};
    /* In a pile, those that follow a body in its set mostly bury it, which saves going through any
     * other pile that lies near. */
    if (set->starts.items[body->slot + 1] - at > BURIED_COVER) {
        search_bodies(&search, at, MIN(at + FOLLOWERS, set->bodies.count), ANY_ROW);
    }
    if (!is_buried(search.overlaps, body->box)) {
        *search.overlaps = (struct overlaps){0};
        search_cells(&search);
    }
    write_cover(covers, body, search.overlaps);
}

/* One body in all lanes, and what has been found of its overlaps. */
struct lane_search {
    vec8 left, top, right, bottom;
    vec8 centre[2];
    unsigned_vec8 sides[2][2];
    vec8 same_centres; /* minus their number, but for the body itself */
};

enum row { ABOVE, LEVEL, BELOW };

/* Takes the eight bodies from `edges` on, as far as `is_wanted`. Their row, which is a constant,
 * mostly tells on which side their centres are. */
ALWAYS_INLINE void add_lanes(struct lane_search *search, const int16_t *edges, size_t run,
                             vec8 is_wanted, enum row row)
{
    const vec8 left = vec8_load(edges);
    const vec8 top = vec8_load(edges + run);
    const vec8 right = vec8_load(edges + 2 * run);
    const vec8 bottom = vec8_load(edges + 3 * run);
    const vec8 width =
        vec8_max(vec8_min(right, search->right) - vec8_max(left, search->left), (vec8){0}) &
        is_wanted;
    const vec8 height =
        vec8_max(vec8_min(bottom, search->bottom) - vec8_max(top, search->top), (vec8){0});
    const vec8 area = width * height;
    const vec8 beside = (area + vec8_min(width, height) * (height - width)) >> 1;
    const vec8 stacked = area - beside;
    const vec8 x = left + right;
    const vec8 y = top + bottom;
    search->sides[X][0] += (unsigned_vec8)(beside & (x < search->centre[X]));
    search->sides[X][1] += (unsigned_vec8)(beside & (x > search->centre[X]));
    if (row == LEVEL) {
        search->sides[Y][0] += (unsigned_vec8)(stacked & (y < search->centre[Y]));
        search->sides[Y][1] += (unsigned_vec8)(stacked & (y > search->centre[Y]));
        search->same_centres += (x == search->centre[X]) & (y == search->centre[Y]) & is_wanted;
    } else {
        search->sides[Y][row == BELOW] += (unsigned_vec8)stacked;
    }
}

enum { MOST_IN_ROW = 5 * VEC8_LANES }; /* more could overflow a lane's sum */

/* A mask of the first `count` lanes, for a count up to MOST_IN_ROW. */
ALWAYS_INLINE vec8 first_lanes(size_t count)
{
#define SET_LANES -1, -1, -1, -1, -1, -1, -1, -1
    static const int16_t masks[MOST_IN_ROW + VEC8_LANES] = {SET_LANES, SET_LANES, SET_LANES,
                                                            SET_LANES, SET_LANES};
#undef SET_LANES
    return vec8_load(masks + MOST_IN_ROW - count);
}

/* Takes the five cells of a row around a body's column. Returns false where they wrap around the
 * table, or hold too many. */
ALWAYS_INLINE bool add_row(struct lane_search *search, const struct body_set *set, size_t self,
                           enum row row, bool shares_slots)
{
    static const int16_t one_lane[2 * VEC8_LANES] = {[VEC8_LANES] = 1};
    const size_t slot = (set->bodies.items[self].slot + (row - 1U) * set->row_stride - 2) &
                        (shares_slots ? set->slot_mask : UINT32_MAX);
    if (shares_slots && UNLIKELY(slot + 4 > set->slot_mask)) {
        return false;
    }
    size_t first = set->starts.items[slot];
    size_t count = set->starts.items[slot + 5] - first;
    if (row == LEVEL) {
        search->same_centres = vec8_load(one_lane + VEC8_LANES - (self - first) % VEC8_LANES);
    }
    for (; UNLIKELY(count > VEC8_LANES); first += VEC8_LANES, count -= VEC8_LANES) {
        if (count > MOST_IN_ROW) {
            return false;
        }
        add_lanes(search, set->edges.items + first, edge_run(set), ~(vec8){0}, row);
    }
    add_lanes(search, set->edges.items + first, edge_run(set), first_lanes(count), row);
    return true;
}

/* The sum of each one's lanes, in the first four lanes and again in the others. */
ALWAYS_INLINE unsigned_vec8 totals(unsigned_vec8 a, unsigned_vec8 b, unsigned_vec8 c,
                                   unsigned_vec8 d)
{
    const vec4 ab =
        (vec4)(MIXED(a, b, 0, 8, 1, 9, 2, 10, 3, 11) + MIXED(a, b, 4, 12, 5, 13, 6, 14, 7, 15));
    const vec4 cd =
        (vec4)(MIXED(c, d, 0, 8, 1, 9, 2, 10, 3, 11) + MIXED(c, d, 4, 12, 5, 13, 6, 14, 7, 15));
    const unsigned_vec8 all =
        (unsigned_vec8)MIXED(ab, cd, 0, 4, 1, 5) + (unsigned_vec8)MIXED(ab, cd, 2, 6, 3, 7);
    return all + (unsigned_vec8)SHUFFLED((vec4)all, 2, 3, 0, 1);
}

/* Finds a body's cover in its own small set. Returns false if it cannot, or if it may be buried. */
ALWAYS_INLINE bool search_lanes(const struct body_set *set, size_t self, struct cover *covers,
                                bool shares_slots)
{
    const struct crowd_body *body = &set->bodies.items[self];
    const unsigned_vec4 edges = (unsigned_vec4)edges_in_set(set, &body->box);
    const vec4 twice = (vec4)((edges & UINT16_MAX) | edges << 16);
    struct lane_search search = {.left = (vec8)SHUFFLED(twice, 0, 0, 0, 0),
                                 .top = (vec8)SHUFFLED(twice, 1, 1, 1, 1),
                                 .right = (vec8)SHUFFLED(twice, 2, 2, 2, 2),
                                 .bottom = (vec8)SHUFFLED(twice, 3, 3, 3, 3)};
    search.centre[X] = search.left + search.right;
    search.centre[Y] = search.top + search.bottom;
    if (!add_row(&search, set, self, ABOVE, shares_slots) ||
        !add_row(&search, set, self, LEVEL, shares_slots) ||
        !add_row(&search, set, self, BELOW, shares_slots)) {
        return false;
    }
    unsigned_vec8(*sides)[2] = search.sides;
    const unsigned_vec8 sums = totals(sides[X][0], sides[X][1], sides[Y][0], sides[Y][1]);
    const unsigned_vec8 may_overflow =
        (sides[X][0] | sides[X][1] | sides[Y][0] | sides[Y][1]) >> 13;
    const vec8 shares =
        (vec8)(sums * body->sizing.scale[0] +
               vec8_unsigned_high_product(sums, (unsigned_vec8){0} + body->sizing.scale[1]));
    memcpy(&covers[body->position], &shares, sizeof *covers);
    vec4_store(&set->overlaps.items[self], vec8_widened(sums));
    return !vec4_any((vec4)(search.same_centres | (vec8)may_overflow |
                            (shares >= BURIED_COVER * WHOLE / 4 - 1)));
}

ALWAYS_INLINE void search_small_set(const struct body_set *set, struct cover *covers,
                                    bool shares_slots)
{
    const struct body_set own = *set;
    for (size_t at = 0; at < own.bodies.count; at++) {
        if (UNLIKELY(!search_lanes(&own, at, covers, shares_slots))) {
            search_own_set(set, at, covers);
        }
    }
}

void vg3_find_own_covers(const struct body_set *set, bool gives_way, struct cover *covers)
{
    if (!gives_way) {
        memset(set->overlaps.items, 0, set->bodies.count * sizeof *set->overlaps.items);
    } else if (!set->is_small) {
        for (size_t at = 0; at < set->bodies.count; at++) {
            search_own_set(set, at, covers);
        }
    } else if (set->slot_mask == OWN_SLOTS) {
        search_small_set(set, covers, false);
    } else {
        search_small_set(set, covers, true);
    }
}

void vg3_add_covers(const struct body_set *set, const struct body_set *others, bool is_one_sided,
                    struct cover *covers)
{
    /* A few heroes look for the horde, rather than the horde for them. They have to be few, as
     * nothing ends such a search in a pile. */
    enum { FEW = 32 };
    if (others->bodies.count <= MIN(FEW, set->bodies.count)) {
        for (size_t at = 0; at < others->bodies.count; at++) {
            search_cells(
                &(struct search){set, &others->bodies.items[at], NULL, covers, is_one_sided, true});
        }
        return;
    }
    for (size_t at = 0; at < set->bodies.count; at++) {
        const struct crowd_body *body = &set->bodies.items[at];
        if (box_overlaps(body->box, others->bounds)) {
            search_cells(&(struct search){others, body, &set->overlaps.items[at], covers,
                                          is_one_sided, false});
            write_cover(covers, body, &set->overlaps.items[at]);
        }
    }
}
