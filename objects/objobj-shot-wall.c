/* A shot's move ends at a wall with HIT, on which the shot bursts. */
#include <vgagames3.h>

static int meet(void *game, struct vg3_ofunc_object *shot, struct vg3_ofunc_object *wall,
                struct vg3_coll_ret *contact)
{
    (void)game, (void)shot, (void)wall, (void)contact;
    return VGAG3_COLL_RETURN_HIT;
}

static const struct vg3_ofunc_objobjfunc pairs[] = {{"shot", "wall", .f_collision = meet}};

VGAG3_PLUGIN(shot_wall, VGAG3_PAIRS(pairs))
