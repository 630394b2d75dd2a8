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
