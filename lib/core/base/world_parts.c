#include "core/base/world_parts.h"

void vg3_refuse_world(const struct vg3_ofunc *world)
{
    if (!world) {
        vg3_set_error(IS_NULL("ofstruct"));
    } else if (world->tag != WORLD_TAG) {
        vg3_set_error(
            EINVAL,
            "ofstruct is not a world; in a callback, pass VG3_world_of(objp) or game->ofstruct");
    } else {
        vg3_set_error(
            EBUSY,
            "the world is being restored or reloaded; add nothing to it from f_free or f_load");
    }
}

bool vg3_check_idle(const struct vg3_ofunc *world, const char *call)
{
    if (check_world(world) && world->depth > 0) {
        vg3_set_error(
            EBUSY, "%s was called from one of the world's callbacks; call it between steps", call);
        return false;
    }
    return check_unlocked(world);
}

int VG3_observe(struct vg3_ofunc *ofstruct, const struct vg3_observer *observer)
{
    if (!check_world(ofstruct)) {
        return -1;
    }
    ofstruct->observer = observer ? *observer : (struct vg3_observer){0};
    return 0;
}
