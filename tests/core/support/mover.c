#include "mover.h"

struct mover new_mover(struct vg3_rect rect, collision_function *collide,
                       enum vg3_response response)
{
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, .oid = "ball", .state_size = 4);
    ADD_TYPE(world, .oid = "wall", .state_size = 4);
    ADD_PAIR(world, .oid1 = "ball", .oid2 = "wall", .f_collision = collide, .response = response);
    return (struct mover){
        .world = world, .tree = VG3_tree(world), .objp = put(world, "ball", rect), .rect = rect};
}

int advance(struct mover *mover, int factor)
{
    return VG3_move_object_check_collision(mover, mover->world, mover->tree, mover->objp,
                                           &mover->rect, factor, &mover->xdelta, &mover->ydelta,
                                           &mover->xremainder, &mover->yremainder);
}
