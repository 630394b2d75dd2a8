/* A hostile shot and sunnyboy destroy each other, unless he is shielded. */
#include "common.h"

static int meet(void *game, struct vg3_ofunc_object *sunnyboy, struct vg3_ofunc_object *shot,
                struct vg3_coll_ret *contact)
{
    if (shot->subid == SHOT_RAY) {
        return VGAG3_COLL_RETURN_NOOP;
    }
    if (sunnyboy->subid == SUNNYBOY_SHIELDED) {
        return VG3_respond(contact, VGAG3_DESTROY_SECOND);
    }
    send_message(game, sunnyboy->instanceid, HURT);
    VG3_free(game, shot);
    return VGAG3_COLL_RETURN_DEAD;
}

static const struct vg3_ofunc_objobjfunc pairs[] = {
    {"sunnyboy", "shot", meet, VGAG3_PASS, .ordered = 1},
};

VGAG3_PLUGIN(sunnyboy_shot, VGAG3_PAIRS(pairs))
