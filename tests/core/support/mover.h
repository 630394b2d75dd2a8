/* The arguments of VG3_move_object_check_collision, in one place. */
#ifndef TESTS_MOVER_H
#define TESTS_MOVER_H

#include "fixture.h"

struct mover {
    struct vg3_ofunc *world;
    struct vg3_quadtree *tree;
    struct vg3_ofunc_object *objp;
    struct vg3_rect rect;
    int xdelta, ydelta, xremainder, yremainder;
};

/* Makes a world with the managed types "ball" and "wall", a pair of them, and a ball at `rect`. */
struct mover new_mover(struct vg3_rect rect, collision_function *collide,
                       enum vg3_response response);

/* The callbacks get the mover as their `vgame`. */
int advance(struct mover *mover, int factor);

#endif
