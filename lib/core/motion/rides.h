/* How far solids have shifted each body in this round. That lets the tiles of a platform, which
 * move one after the other, carry like one: no tile carries a body again over pixels that another
 * has, and a body that is left behind its ground catches up. */
#ifndef VG3_RIDES_H
#define VG3_RIDES_H

#include "core/motion/move_scratch.h"

/* One instance, and the solids that set out to go one way. Each of those has a ride too. */
struct ride {
    uint32_t id;
    struct vg3_point way;
    uint32_t first_solid; /* that has touched it */
    uint32_t ground;      /* what it stood on then, or 0 */
    int32_t shifted[2];
    bool is_in_shifted; /* the scratch's list */
};

/* Returns a ride, which is valid until one is added, or NULL. */
struct ride *vg3_find_ride(const struct rides *rides, uint32_t id, struct vg3_point way);

/* Adds a ride that there is not yet, or sets ENOMEM and returns NULL. */
struct ride *vg3_add_ride(struct rides *rides, struct ride ride);

void vg3_forget_rides(struct rides *rides);

#endif
