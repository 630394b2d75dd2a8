/* slider: a wall that goes to and fro. It pushes what is in its way, and crushes what is caught. */
#include "common.h"

VGAG3_STRUCT(slider,
             (struct vg3_motion, motion),
             (int32_t, rest)); /* steps until it sets off again */

static int init(void *game, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    (void)game;
    struct slider *slider = self->ostruct;
    slider->motion.vx = VG3_property_milli(spawn, "vx", 0);
    slider->motion.vy = VG3_property_milli(spawn, "vy", 0);
    return 0;
}

static void run(void *game, struct vg3_ofunc_object *self)
{
    struct slider *slider = self->ostruct;
    if (slider->rest > 0) {
        slider->rest--;
        return;
    }
    const int result = VG3_move_solid(game, self, &slider->motion);
    if (result == VGAG3_COLL_RETURN_CATCHED) {
        VG3_shake(game, 4);
        slider->rest = SECOND / 4;
    } else if (result == VGAG3_COLL_RETURN_FULLSTOP) {
        sound_at(game, VG3_rect_of(self), "thud");
        slider->motion = (struct vg3_motion){.vx = -slider->motion.vx, .vy = -slider->motion.vy};
        slider->rest = 3 * SECOND / 4;
    }
}

static void draw(void *game, struct vg3_ofunc_object *self)
{
    VG3_draw_sprite(game, VG3_rect_of(self), &(struct vg3_sprite){"slider", .fit = VGAG3_TILED});
    VG3_draw_outline(game, VG3_rect_of(self), INK);
}

static int meet_shot(void *game, struct vg3_ofunc_object *slider, struct vg3_ofunc_object *shot,
                     struct vg3_coll_ret *contact)
{
    (void)game, (void)shot;
    return contact->mover == slider ? VG3_respond(contact, VGAG3_DESTROY_SECOND)
                                    : VGAG3_COLL_RETURN_HIT;
}

static const struct vg3_ofunc_objfunc types[] = {{
    "slider",
    VGAG3_STATE(struct slider),
    .f_init = init,
    .f_run = run,
    .f_draw = draw,
    .categories = CATEGORY_SOLID,
    .drawlevel = LAYER_SHOTS,
    .width = 32,
    .height = 32,
}};

static const struct vg3_ofunc_objobjfunc pairs[] = {
    {"slider", .categories2 = CATEGORY_SOLID, .response = VGAG3_STOP},
    {"slider", "shot", meet_shot, VGAG3_PASS, .ordered = 1},
    {"slider", "sunnyboy", .response = VGAG3_BOUNCE},
};

VGAG3_PLUGIN(slider, VGAG3_TYPES(types), VGAG3_PAIRS(pairs), FAMILY)
