/* Where a mover is between whole pixels, by the remainders of the struct vg3_motion in its state.
 */
#ifndef VG3_HOST_FRACTIONS_H
#define VG3_HOST_FRACTIONS_H

#include "host/draw/seen_list.h"

/* No mover is drawn more pixels than this from its rectangle. */
enum { LARGEST_FRACTION = 3 };

/* In 1/1000 pixel. It is all zero for an instance with no known motion, and on an axis on which
 * something solid is in the way. */
struct fraction {
    int32_t x, y;
    int32_t vx, vy;
};

/* `objp` may be NULL. */
struct fraction vg3_fraction_of(const struct vg3_ofunc_object *objp);

/* Writes the fraction of each one in a list. */
void vg3_find_fractions(struct vg3_ofunc *world, const struct seen_list *list,
                        struct fraction *fractions);

#endif
