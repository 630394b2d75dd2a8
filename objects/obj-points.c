/* points: adds its `amount` to the variable "score", floats up and fades. */
#include "common.h"

enum { LIFE = 40 };

VGAG3_STRUCT(points, (int32_t, amount, age));

static int init(void *vgame, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    struct vg3_game *game = vgame;
    struct points *points = self->ostruct;
    points->amount = VG3_property_int(spawn, "amount", 0);
    VG3_var_add(game->ofstruct, "score", points->amount);
    return VG3_free_after(self, LIFE);
}

static void run(void *game, struct vg3_ofunc_object *self)
{
    (void)game;
    struct points *points = self->ostruct;
    points->age++;
}

static void draw(void *game, struct vg3_ofunc_object *self)
{
    const struct points *points = self->ostruct;
    const struct vg3_rect rect = VG3_rect_of(self);
    if (points->age < LIFE - 10 || points->age % 4 < 2) {
        VG3_draw_text(game, rect.x, rect.y - 8 - wave(2 * points->age, 14),
                      &(struct vg3_text){.color = CREAM, INK, .align = VGAG3_ALIGN_CENTRE}, "%d",
                      points->amount);
    }
}

static const struct vg3_ofunc_objfunc types[] = {{
    "points",
    VGAG3_STATE(struct points),
    .f_init = init,
    .f_run = run,
    .f_draw = draw,
    .drawlevel = LAYER_TOP,
}};

VGAG3_PLUGIN(points, VGAG3_TYPES(types))
