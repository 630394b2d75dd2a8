#include "core/paths/chasers.h"

#include "core/objects/instance_list.h"

static void chase_and_move(void *vgame, struct vg3_ofunc_object *object)
{
    const struct vg3_ofunc_objfunc *functions = &type_of(object)->functions;
    struct vg3_chaser *chaser = object->ostruct;
    const int64_t speed = (int64_t)functions->speed + chaser->boost;
    const int result = VG3_chase(object, &chaser->motion, functions->goal,
                                 (int)MAX(0, MIN(speed, VGAG3_MAX_VELOCITY))) < 0
                           ? -1
                           : VG3_move(vgame, object, &chaser->motion);
    if (result != VGAG3_COLL_RETURN_NOOP && result != VGAG3_COLL_RETURN_DEAD &&
        functions->f_moved) {
        functions->f_moved(vgame, object, result);
    }
}

void vg3_move_chasers(struct vg3_ofunc *world, void *vgame, size_t count)
{
    struct instance_list *list = world->instances;
    size_t removed = 0;
    for (size_t at = 0; at < count; at++) {
        struct vg3_ofunc_object *object = listed_at(list, &list->chasers, at);
        if (LIKELY(object)) {
            chase_and_move(vgame, object);
        } else {
            removed++;
        }
    }
    if (removed > count / 64) {
        vg3_list_drop_removed(list, &list->chasers);
    }
}
