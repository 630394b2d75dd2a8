/* How much of each body the others overlap. The sums do not depend on the order of the bodies.
 *
 * `add_overlap` and `write_cover` are the rule. Bodies of one small set, which is nearly all of a
 * horde, take the same rule by pairs (body_pairs.h). */
#include "core/crowd/body_pairs.h"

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

/* Writes the covers of two bodies from the overlaps of their pairs, as write_cover does. Returns
 * false if those of either are unsure, or if it may be buried. */
ALWAYS_INLINE bool write_small_covers(struct cover *covers, const struct crowd_body *bodies,
                                      const struct overlaps *overlaps)
{
    const vec4 first = vec4_load(&overlaps[0]);
    const vec4 second = vec4_load(&overlaps[1]);
    const unsigned_vec8 sums = (unsigned_vec8)vec8_narrowed(first, second);
    uint32_t two[2];
    memcpy(&two[0], bodies[0].sizing.scale, sizeof *two);
    memcpy(&two[1], bodies[1].sizing.scale, sizeof *two);
    const unsigned_vec8 both = (unsigned_vec8)(unsigned_vec4){two[0], two[1]};
    const vec4 scales = (vec4)SHUFFLED(both, 0, 0, 1, 1, 2, 2, 3, 3);
    const unsigned_vec8 shares =
        sums * (unsigned_vec8)SHUFFLED(scales, 0, 0, 2, 2) +
        vec8_unsigned_high_product(sums, (unsigned_vec8)SHUFFLED(scales, 1, 1, 3, 3));
    memcpy(&covers[bodies[0].position], &(uint64_t){((halves)shares)[0]}, sizeof *covers);
    memcpy(&covers[bodies[1].position], &(uint64_t){((halves)shares)[1]}, sizeof *covers);
    const vec4 is_high = (vec4)(shares >= BURIED_COVER * WHOLE / 4 - 1);
    return !vec4_any_true((((first | second) & -UNSURE_OVERLAP) | is_high) != 0);
}

static void cover_small_set(const struct body_set *set, struct cover *covers)
{
    vg3_add_up_pairs(set);
    const struct body_set own = *set;
    for (size_t at = 0; at + 1 < own.bodies.count; at += 2) {
        if (UNLIKELY(!write_small_covers(covers, own.bodies.items + at, own.overlaps.items + at))) {
            search_own_set(set, at, covers);
            search_own_set(set, at + 1, covers);
        }
    }
    if (own.bodies.count % 2) {
        search_own_set(set, own.bodies.count - 1, covers);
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
    } else {
        cover_small_set(set, covers);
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
