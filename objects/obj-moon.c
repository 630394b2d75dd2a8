/* moon: stays where it is, blushes, and spits a bolt at sunnyboy when it sees him. */
#include "foe.h"

enum { RANGE = 200, PERIOD = 75, BLUSH_STEPS = 25, BOLT_SPEED = 1700 };

static int init(void *game, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    (void)game, (void)spawn;
    struct foe *moon = self->ostruct;
    *moon = (struct foe){.health = 8, .points = 150, .color = GREY};
    return 0;
}

static void run(void *game, struct vg3_ofunc_object *self)
{
    struct foe *moon = self->ostruct;
    const struct vg3_rect me = VG3_rect_of(self);
    struct vg3_rect prey;
    if (!sunnyboy_in_sight(game, me, RANGE, &prey)) {
        moon->clock = PERIOD - BLUSH_STEPS;
    } else if (++moon->clock == PERIOD) {
        struct vg3_motion heading = {0};
        VG3_aim_at(&heading, me, prey, BOLT_SPEED);
        shoot(game, me, SHOT_BOLT, heading, 0);
        sound_at(game, me, "spit");
        moon->clock = 0;
    }
}

static void draw(void *game, struct vg3_ofunc_object *self)
{
    const struct foe *moon = self->ostruct;
    const bool blushing = moon->clock > PERIOD - BLUSH_STEPS;
    draw_halo(game, VG3_rect_of(self), 36, blushing ? PINK : GREY);
    foe_draw(game, self, (struct vg3_sprite){"moon", 18, 18, .frame = blushing});
}

static const struct vg3_ofunc_objfunc types[] = {
    {"moon", FOE_FIELDS(struct foe, 0), .f_data = foe_data, .width = 14, .height = 14},
};

VGAG3_PLUGIN(moon, VGAG3_TYPES(types), FAMILY)
