/* gate: opens when no goal is left. It takes sunnyboy in, and sets the variable "cleared". */
#include "common.h"

VGAG3_STRUCT(gate, (int32_t, open));

static void run(void *vgame, struct vg3_ofunc_object *self)
{
    struct vg3_game *game = vgame;
    struct gate *gate = self->ostruct;
    const struct vg3_rect rect = VG3_rect_of(self);
    if (!gate->open) {
        gate->open = goals_left(game) == 0;
        if (gate->open) {
            play_priority_sound(game, "open");
        }
        return;
    }
    VG3_particles(game, rect, &(struct vg3_burst){1, CREAM, ORANGE, .steps = 45, .size = 1});
    struct vg3_hit hero;
    if (VG3_query_rect(game->qdtr, rect, &(struct vg3_filter){.oid = "sunnyboy"}, &hero, 1) > 0) {
        VG3_particles(game, rect, &(struct vg3_burst){120, WHITE, YELLOW, 6000, .steps = 70});
        VG3_free(game, VG3_ofunc_objlist_find_id(game->ofstruct, hero.id));
        VG3_var_set(game->ofstruct, "cleared", 1);
    }
}

static void draw(void *game, struct vg3_ofunc_object *self)
{
    const struct gate *gate = self->ostruct;
    const struct vg3_rect rect = VG3_rect_of(self);
    if (gate->open) {
        draw_halo(game, rect, 72 + wave(6 * ticks(game), 6), YELLOW);
    }
    VG3_draw_sprite(game, rect,
                    &(struct vg3_sprite){"gate", 28, 28, gate->open, .frames = gate->open ? 4 : 1});
}

static const struct vg3_ofunc_objfunc types[] = {{
    "gate",
    VGAG3_STATE(struct gate),
    .f_run = run,
    .f_draw = draw,
    .drawlevel = LAYER_FLOOR,
    .width = 16,
    .height = 16,
}};

VGAG3_PLUGIN(gate, VGAG3_TYPES(types))
