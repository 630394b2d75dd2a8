#include "core/base/shape.h"

#include "core/base/ellipse.h"
#include "core/base/vec4.h"

static __attribute__((noinline)) enum meeting inside_contact(const struct shape *shape,
                                                             const struct box *mover, int side)
{
    return vg3_nearest_side(*mover, shape_under(*shape, *mover)) == side ? CONTACT_INSIDE
                                                                         : NO_CONTACT;
}

static __attribute__((noinline)) enum meeting round_contact(const struct shape *shape,
                                                            const struct box *mover, int side)
{
    const struct box next = box_stepped(*mover, side);
    if (!vg3_round_overlaps(shape, &next)) {
        return NO_CONTACT;
    }
    return vg3_round_overlaps(shape, mover) ? inside_contact(shape, mover, side) : CONTACT;
}

/* For all but two boxes that are apart. A walker on a slope calls it several times for each pixel.
 */
enum meeting vg3_shape_contact(const struct shape *shape, const struct box *mover, int side)
{
    if (UNLIKELY(has_round(shape))) {
        return round_contact(shape, mover, side);
    }
    const struct box next = box_of_vec4(vec4_load(mover) + vec4_step(side));
    struct box part = shape_under(*shape, next);
    if (!part_overlaps(part, next)) {
        return NO_CONTACT;
    }
    if (axis_of(side) == X) {
        part = shape_under(*shape, *mover);
    }
    return part_overlaps(part, *mover) ? inside_contact(shape, mover, side) : CONTACT;
}

/* Cuts a box of more than one pixel in two, across its longer side. */
static void halve(struct box box, struct box halves[2])
{
    const enum axis axis = box.hi[X] - box.lo[X] >= box.hi[Y] - box.lo[Y] ? X : Y;
    halves[0] = halves[1] = box;
    halves[0].hi[axis] = box.lo[axis] + (box.hi[axis] - box.lo[axis]) / 2;
    halves[1].lo[axis] = halves[0].hi[axis] + 1;
}

/* Whether a shape, whose mover is not round, and an ellipse share a pixel within an area. */
static bool share_pixel_in(const struct shape *shape, const struct box *ellipse, struct box area)
{
    if (!vg3_ellipse_overlaps(ellipse, &area) || !shape_overlaps(*shape, area)) {
        return false;
    }
    if (area.lo[X] == area.hi[X] && area.lo[Y] == area.hi[Y]) {
        return true;
    }
    struct box halves[2];
    halve(area, halves);
    return share_pixel_in(shape, ellipse, halves[0]) || share_pixel_in(shape, ellipse, halves[1]);
}

bool vg3_round_overlaps(const struct shape *shape, const struct box *mover)
{
    if (!shape->is_mover_round) {
        return vg3_ellipse_overlaps(&shape->box, mover);
    }
    struct shape alone = *shape;
    alone.is_mover_round = false;
    if (are_boxes(&alone)) {
        return vg3_ellipse_overlaps(mover, &shape->box);
    }
    if (shape->kind == SHAPE_ROUND) {
        const enum verdict verdict = vg3_ellipses_verdict(&shape->box, mover);
        if (verdict != TOO_CLOSE_TO_TELL) {
            return verdict == OVERLAPPING;
        }
    }
    return box_overlaps(shape->box, *mover) &&
           share_pixel_in(&alone, mover, box_common(shape->box, *mover));
}

/* Lowers `*least` to the square of the distance of a shape's nearest pixel within an area. */
static void find_nearest(const struct shape *shape, struct box area, struct vg3_point point,
                         int64_t *least)
{
    const struct vg3_point pixel = box_nearest(area, point);
    const int64_t distance = distance_squared(pixel, point);
    if (distance >= *least || !shape_overlaps(*shape, area)) {
        return;
    }
    if (shape_overlaps(*shape, box_of_pixel(pixel))) {
        *least = distance;
        return;
    }
    struct box halves[2];
    halve(area, halves);
    const bool is_second_nearer = box_overlaps(halves[1], box_of_pixel(pixel));
    find_nearest(shape, halves[is_second_nearer], point, least);
    find_nearest(shape, halves[!is_second_nearer], point, least);
}

int64_t vg3_shape_distance(const struct shape *shape, struct vg3_point point, int64_t limit)
{
    int64_t least = limit + (limit < INT64_MAX);
    const struct vg3_rect rect = rect_of(shape->box);
    if (shape->kind == SHAPE_ROUND && MAX(rect.w, rect.h) <= SMALL_ELLIPSE) {
        least = vg3_small_ellipse_distance(&shape->box, point);
    } else {
        find_nearest(shape, shape->box, point, &least);
    }
    return least <= limit ? least : INT64_MAX;
}
