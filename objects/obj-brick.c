/* brick: a wall that three rays break. */
#include "common.h"

enum { STRENGTH = 3, CLAY = 0xe09a5f, DARK_CLAY = 0x74382f };

VGAG3_STRUCT(brick, (int32_t, cracks));

static int data(void *game, struct vg3_ofunc_object *self, void *message)
{
    struct brick *brick = self->ostruct;
    const struct vg3_rect rect = VG3_rect_of(self);
    if (kind_of(message) == HURT && ++brick->cracks == STRENGTH) {
        VG3_particles(game, rect,
                      &(struct vg3_burst){20, CLAY, DARK_CLAY, .gravity = 90, .size = 3});
        sound_at(game, rect, "crumble");
        award(game, rect, 10);
        VG3_free(game, self);
    }
    return 0;
}

static void draw(void *game, struct vg3_ofunc_object *self)
{
    const struct brick *brick = self->ostruct;
    VG3_draw_sprite(game, VG3_rect_of(self),
                    &(struct vg3_sprite){"brick", 16, 16, brick->cracks, .fit = VGAG3_TILED});
}

static int meet_shot(void *game, struct vg3_ofunc_object *brick, struct vg3_ofunc_object *shot,
                     struct vg3_coll_ret *contact)
{
    (void)contact;
    if (shot->subid == SHOT_RAY) {
        sound_at(game, VG3_rect_of(shot), "hit");
        send_message(game, brick->instanceid, HURT);
    }
    return VGAG3_COLL_RETURN_HIT;
}

static const struct vg3_ofunc_objfunc types[] = {{
    "brick",
    VGAG3_STATE(struct brick),
    .f_draw = draw,
    .f_data = data,
    .categories = CATEGORY_SOLID | CATEGORY_BURNABLE,
    .width = 16,
    .height = 16,
}};

static const struct vg3_ofunc_objobjfunc pairs[] = {
    {"brick", "shot", meet_shot, .ordered = 1},
    {"brick", "sunnyboy", .response = VGAG3_BOUNCE},
};

VGAG3_PLUGIN(brick, VGAG3_TYPES(types), VGAG3_PAIRS(pairs), FAMILY)
