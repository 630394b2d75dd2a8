/* flare: a growing ball of light that burns hostile shots, and hurts foes and bricks. */
#include "common.h"

enum { STEPS = 18, REACH = 76, PULSE = 6, MOST_HITS = 256 };

VGAG3_STRUCT(flare, (int32_t, age));

static int init(void *game, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    (void)self;
    play_priority_sound(game, "flare");
    VG3_shake(game, 4);
    VG3_particles(game, spawn->rect, &(struct vg3_burst){70, WHITE, ORANGE, .speed = 6000});
    return 0;
}

static int radius(const struct flare *flare)
{
    return wave(30 + 60 * flare->age / STEPS, REACH);
}

static void run(void *vgame, struct vg3_ofunc_object *self)
{
    struct vg3_game *game = vgame;
    struct flare *flare = self->ostruct;
    const struct vg3_point centre = VG3_centre(VG3_rect_of(self));
    struct vg3_hit hits[MOST_HITS];
    int count = VG3_query_radius(game->qdtr, centre, radius(flare),
                                 &(struct vg3_filter){.oid = "shot"}, hits, MOST_HITS);
    for (int i = 0; i < count && i < MOST_HITS; i++) {
        struct vg3_ofunc_object *shot = VG3_ofunc_objlist_find_id(game->ofstruct, hits[i].id);
        if (shot->subid != SHOT_RAY) {
            VG3_free(game, shot);
        }
    }
    if (++flare->age % PULSE == 0) {
        count = VG3_query_radius(game->qdtr, centre, radius(flare),
                                 &(struct vg3_filter){.categories = CATEGORY_BURNABLE}, hits,
                                 MOST_HITS);
        for (int i = 0; i < count && i < MOST_HITS; i++) {
            send_message(game, hits[i].id, HURT);
        }
    }
    if (flare->age == STEPS) {
        VG3_free(game, self);
    }
}

static void draw(void *game, struct vg3_ofunc_object *self)
{
    const struct flare *flare = self->ostruct;
    for (int ring = 3; ring > 0; ring--) {
        VG3_draw_disc(game, around(VG3_rect_of(self), radius(flare) * (ring + 5) / 4),
                      VG3_fade(ring == 3 ? ORANGE : CREAM, STEPS - flare->age, 2 * STEPS));
    }
}

static const struct vg3_ofunc_objfunc types[] = {{
    "flare",
    VGAG3_STATE(struct flare),
    .f_init = init,
    .f_run = run,
    .f_draw = draw,
    .drawlevel = LAYER_SHOTS,
}};

VGAG3_PLUGIN(flare, VGAG3_TYPES(types))
