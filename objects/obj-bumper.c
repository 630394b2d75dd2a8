/* bumper: kicks sunnyboy away, and turns shots back. */
#include "common.h"

enum { LIT_STEPS = 10 };

VGAG3_STRUCT(bumper, (int32_t, lit)); /* steps left */

static void run(void *game, struct vg3_ofunc_object *self)
{
    (void)game;
    struct bumper *bumper = self->ostruct;
    bumper->lit -= bumper->lit > 0;
}

static void draw(void *game, struct vg3_ofunc_object *self)
{
    const struct bumper *bumper = self->ostruct;
    draw_halo(game, VG3_rect_of(self), 36 + 2 * bumper->lit, GREEN);
    VG3_draw_sprite(game, VG3_rect_of(self),
                    &(struct vg3_sprite){"bumper", 22, 22, .frame = bumper->lit > 0});
}

static int kick(void *game, struct vg3_ofunc_object *self, struct vg3_ofunc_object *sunnyboy,
                struct vg3_coll_ret *contact)
{
    (void)contact;
    struct bumper *bumper = self->ostruct;
    const struct vg3_rect rect = VG3_rect_of(self);
    bumper->lit = LIT_STEPS;
    sound_at(game, rect, "bumper");
    VG3_particles(game, rect, &(struct vg3_burst){10, WHITE, GREEN, .speed = 3000});
    VG3_send(game, VG3_world_of(self), sunnyboy->instanceid, &(struct message){KICK, rect});
    return VGAG3_COLL_RETURN_CONTINUE;
}

static const struct vg3_ofunc_objfunc types[] = {{
    "bumper",
    VGAG3_STATE(struct bumper),
    .f_run = run,
    .f_draw = draw,
    .categories = CATEGORY_SOLID,
    .drawlevel = LAYER_ITEMS,
    .width = 16,
    .height = 16,
}};

static const struct vg3_ofunc_objobjfunc pairs[] = {
    {"bumper", "sunnyboy", kick, .ordered = 1},
    {"bumper", "shot", .response = VGAG3_BOUNCE},
};

VGAG3_PLUGIN(bumper, VGAG3_TYPES(types), VGAG3_PAIRS(pairs), FAMILY)
