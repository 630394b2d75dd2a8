#include "core/base/shape.h"

/* For a slope, or a box that the mover overlaps. */
enum meeting vg3_shape_contact(struct shape shape, struct box mover, int side)
{
    if (!shape_overlaps(shape, box_stepped(mover, side))) {
        return NO_CONTACT;
    }
    if (!shape_overlaps(shape, mover)) {
        return CONTACT;
    }
    return vg3_nearest_side(mover, shape_under(shape, mover)) == side ? CONTACT_INSIDE : NO_CONTACT;
}

/* Cuts a box of more than one pixel in two, across its longer side. */
static void halve(struct box box, struct box halves[2])
{
    const enum axis axis = box.hi[X] - box.lo[X] >= box.hi[Y] - box.lo[Y] ? X : Y;
    halves[0] = halves[1] = box;
    halves[0].hi[axis] = box.lo[axis] + (box.hi[axis] - box.lo[axis]) / 2;
    halves[1].lo[axis] = halves[0].hi[axis] + 1;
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
    find_nearest(shape, shape->box, point, &least);
    return least <= limit ? least : INT64_MAX;
}
