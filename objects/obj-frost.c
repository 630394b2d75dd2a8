/* frost: blows ring after ring of snow. It keeps the gate shut. */
#include "foe.h"

enum { PERIOD = 100, SNOW_SPEED = 620 };

VGAG3_STRUCT(frost, (struct foe, foe), (int32_t, petals));

static int init(void *game, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    (void)game;
    struct frost *frost = self->ostruct;
    frost->foe = (struct foe){.health = 45, .points = 1000, .color = CYAN};
    frost->petals = VG3_property_int(spawn, "petals", 6) % 360;
    return 0;
}

static void run(void *game, struct vg3_ofunc_object *self)
{
    struct frost *frost = self->ostruct;
    if (frost->foe.clock % PERIOD == 0) {
        blow_snow(game, VG3_rect_of(self), SNOW_SPEED, frost->petals,
                  frost->foe.clock / PERIOD * 30);
    }
    frost->foe.clock = (frost->foe.clock + 1) % (12 * PERIOD);
}

static void draw(void *game, struct vg3_ofunc_object *self)
{
    draw_halo(game, VG3_rect_of(self), 64, CYAN);
    foe_draw(game, self, (struct vg3_sprite){"frost", 30, 30, .frames = 2, .period = PERIOD / 4});
}

static const struct vg3_ofunc_objfunc types[] = {
    {"frost", FOE_FIELDS(struct frost, CATEGORY_GOAL), .f_data = foe_data, .width = 18,
     .height = 18},
};

VGAG3_PLUGIN(frost, VGAG3_TYPES(types), FAMILY)
