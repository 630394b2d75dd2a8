#include "core/motion/declared.h"

#include "core/objects/instance_list.h"

static void move_instance(void *vgame, struct vg3_ofunc_object *object)
{
    static int (*const calls[])(void *, struct vg3_ofunc_object *, struct vg3_motion *) = {
        [VGAG3_MOVES] = VG3_move, [VGAG3_WALKS] = VG3_walk, [VGAG3_MOVES_SOLID] = VG3_move_solid};
    const struct vg3_ofunc_objfunc *functions = &type_of(object)->functions;
    struct vg3_motion *motion = object->ostruct;
    if (functions->gravity | functions->max_fall) {
        const int64_t vy = (int64_t)motion->vy + functions->gravity;
        const int32_t most = functions->max_fall ? functions->max_fall : VGAG3_MAX_VELOCITY;
        motion->vy = (int32_t)MAX(-VGAG3_MAX_VELOCITY, MIN(vy, most));
    }
    const int result = calls[functions->moves](vgame, object, motion);
    if (result != VGAG3_COLL_RETURN_NOOP && result != VGAG3_COLL_RETURN_DEAD &&
        functions->f_moved) {
        functions->f_moved(vgame, object, result);
    }
}

void vg3_move_declared(struct vg3_ofunc *world, void *vgame, size_t count)
{
    struct instance_list *list = world->instances;
    size_t removed = 0;
    for (size_t at = 0; at < count; at++) {
        struct vg3_ofunc_object *object = listed_at(list, &list->movers, at);
        if (LIKELY(object)) {
            move_instance(vgame, object);
        } else {
            removed++;
        }
    }
    /* Each one costs a mispredicted branch in each pass. */
    if (removed > count / 64) {
        vg3_list_drop_removed(list, &list->movers);
    }
}
