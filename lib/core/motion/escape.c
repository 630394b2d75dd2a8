/* The shortest way out of solids.
 *
 * It keeps regions of offsets that may still be free, and tries the nearest offset of the nearest
 * region. A solid that is in the way there is cut out of that region, which leaves up to four. */
#include "common/heap.h"
#include "core/motion/blockers.h"

enum { MAX_REACH = 1 << 20 };

struct region {
    struct box offsets;
    struct vg3_point nearest;
    int64_t distance;
};

struct regions {
    ARRAY(struct region) heap;
};

static bool is_tried_later(const struct region *a, const struct region *b)
{
    if (a->distance != b->distance) {
        return a->distance > b->distance;
    }
    if (abs(a->nearest.x) != abs(b->nearest.x)) {
        return abs(a->nearest.x) > abs(b->nearest.x);
    }
    return a->nearest.y != b->nearest.y ? a->nearest.y > b->nearest.y : a->nearest.x > b->nearest.x;
}

DEFINE_HEAP(regions, struct region, is_tried_later)

/* There must be room. */
static void add_region(struct regions *regions, struct box offsets)
{
    if (offsets.lo[X] <= offsets.hi[X] && offsets.lo[Y] <= offsets.hi[Y]) {
        const struct vg3_point origin = {0, 0};
        const struct vg3_point nearest = box_nearest(offsets, origin);
        ARRAY_PUSH(regions->heap,
                   (struct region){offsets, nearest, distance_squared(nearest, origin)});
        regions_rise(regions->heap.items, regions->heap.count - 1);
    }
}

/* The offsets within `all`, among them `at`, at which `start` is sure to overlap a box or a slope.
 */
static struct box offsets_in_part(struct box all, struct vg3_point at, struct box start,
                                  struct shape solid)
{
    const struct box part = shape_under(solid, box_shifted(start, at.x, at.y));
    struct box cut;
    for (enum axis axis = X; axis <= Y; axis++) {
        cut.lo[axis] = MAX(all.lo[axis], part.lo[axis] - start.hi[axis]);
        cut.hi[axis] = MIN(all.hi[axis], part.hi[axis] - start.lo[axis]);
    }
    /* A slope is at least this high only towards its high end. */
    if (solid.slope.left < solid.slope.right) {
        cut.lo[X] = at.x;
    } else if (solid.slope.left > solid.slope.right) {
        cut.hi[X] = at.x;
    }
    return cut;
}

/* How far from `at` towards `limit` the offset on y can go with `start` still overlapping a solid.
 * The offsets at which it does have no gap between them. */
static int32_t end_of_overlap(struct vg3_point at, int32_t limit, struct box start,
                              struct shape solid)
{
    int32_t apart = limit + (limit > at.y ? 1 : -1);
    while (abs(apart - at.y) > 1) {
        const int32_t middle = (apart + at.y) / 2;
        *(shape_overlaps(solid, box_shifted(start, at.x, middle)) ? &at.y : &apart) = middle;
    }
    return at.y;
}

/* Keeps what is left of a region without offsets at which `start` would overlap a solid. Where one
 * of the two is round, those are taken a column at a time. */
static void cut_out(struct regions *regions, struct region region, struct box start,
                    struct shape solid)
{
    const struct box all = region.offsets;
    const struct vg3_point at = region.nearest;
    const struct box cut = has_round(&solid)
                               ? (struct box){{at.x, end_of_overlap(at, all.lo[Y], start, solid)},
                                              {at.x, end_of_overlap(at, all.hi[Y], start, solid)}}
                               : offsets_in_part(all, at, start, solid);
    add_region(regions, (struct box){{all.lo[X], all.lo[Y]}, {all.hi[X], cut.lo[Y] - 1}});
    add_region(regions, (struct box){{all.lo[X], cut.hi[Y] + 1}, {all.hi[X], all.hi[Y]}});
    add_region(regions, (struct box){{all.lo[X], cut.lo[Y]}, {cut.lo[X] - 1, cut.hi[Y]}});
    add_region(regions, (struct box){{cut.hi[X] + 1, cut.lo[Y]}, {all.hi[X], cut.hi[Y]}});
}

/* Moves a body to the nearest free place. Returns 1, 0 if there is none, or -1. */
static int find_way_out(struct regions *regions, struct body *body, int reach)
{
    const struct box start = body->box;
    struct region region = {0};
    for (enum axis axis = X; axis <= Y; axis++) {
        region.offsets.lo[axis] = MAX(-reach, FIRST_PIXEL - start.lo[axis]);
        region.offsets.hi[axis] = MIN(reach, LAST_PIXEL - start.hi[axis]);
    }
    for (struct shape solid; vg3_overlaps_solid(*body, &solid);) {
        if (!ARRAY_RESERVE(regions->heap, regions->heap.count + 4)) {
            return -1;
        }
        cut_out(regions, region, start, solid);
        if (regions->heap.count == 0) {
            return 0;
        }
        region = regions->heap.items[0];
        regions->heap.items[0] = regions->heap.items[--regions->heap.count];
        regions_sink(regions->heap.items, regions->heap.count, 0);
        body->box = box_shifted(start, region.nearest.x, region.nearest.y);
    }
    return 1;
}

int VG3_escape(struct vg3_ofunc_object *objp, int reach)
{
    if (reach < 0 || reach > MAX_REACH) {
        return FAIL(EINVAL, "reach is %d; keep it within 0..%d", reach, MAX_REACH);
    }
    struct body body;
    if (!vg3_find_body(objp, &body)) {
        return -1;
    }
    struct regions regions = {0};
    const int found = find_way_out(&regions, &body, reach);
    free(regions.heap.items);
    return found > 0 && VG3_place(objp, rect_of(body.box)) < 0 ? -1 : found;
}
