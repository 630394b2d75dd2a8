/* What all foes share. By their category they hurt sunnyboy, and his rays hurt them. */
#ifndef OBJECTS_FOE_H
#define OBJECTS_FOE_H

#include "common.h"

/* The state of a foe is this, or starts with it. */
VGAG3_STRUCT(foe,
             (struct vg3_motion, motion),
             (int32_t, health, points),
             (uint32_t, color), /* of its dust */
             (int32_t, hurt_at),
             (int32_t, clock)); /* the type's own */

/* Puts the nearest sunnyboy's rectangle in `found` if he is within `range` pixels. */
static inline bool sunnyboy_near(struct vg3_game *game, struct vg3_rect from, int range,
                                 struct vg3_rect *found)
{
    struct vg3_hit hit = {0};
    const int count = VG3_query_radius(game->qdtr, VG3_centre(from), range,
                                       &(struct vg3_filter){.oid = "sunnyboy"}, &hit, 1);
    *found = hit.rect;
    return count > 0;
}

static inline bool sunnyboy_in_sight(struct vg3_game *game, struct vg3_rect from, int range,
                                     struct vg3_rect *found)
{
    return find_in_sight(game, from, range, (struct vg3_filter){.oid = "sunnyboy"}, found);
}

/* Blows a closed ring of snow, three flakes deep, in the shape of a flower. */
static inline void blow_snow(struct vg3_game *game, struct vg3_rect from, int speed, int petals,
                             int twist)
{
    for (int degrees = 0; degrees < 360; degrees++) {
        const int flake_speed =
            speed + wave(degrees * petals + twist, speed / 14) + degrees % 3 * speed / 40;
        shoot(game, from, SHOT_SNOW, (struct vg3_motion){.vx = flake_speed}, degrees);
    }
    sound_at(game, from, "blow");
}

static inline void foe_die(struct vg3_game *game, struct vg3_ofunc_object *self)
{
    const struct foe *foe = self->ostruct;
    const struct vg3_rect rect = VG3_rect_of(self);
    VG3_particles(game, rect, &(struct vg3_burst){2 * rect.w, WHITE, foe->color, .size = 3});
    VG3_shake(game, rect.w / 5);
    sound_at(game, rect, "pop");
    award(game, rect, foe->points);
    VG3_free(game, self);
}

static inline int foe_data(void *game, struct vg3_ofunc_object *self, void *message)
{
    struct foe *foe = self->ostruct;
    if (kind_of(message) == HURT) {
        foe->hurt_at = ticks(game);
        sound_at(game, VG3_rect_of(self), "hit");
        if (--foe->health <= 0) {
            foe_die(game, self);
        }
    }
    return 0;
}

static inline void foe_event(void *game, struct vg3_ofunc_object *self,
                             const struct vg3_event *event)
{
    if (event->kind == VGAG3_EVENT_CRUSH) {
        foe_die(game, self);
    }
}

/* Draws a foe, which lights up when it is hit. */
static inline void foe_draw(struct vg3_game *game, const struct vg3_ofunc_object *self,
                            struct vg3_sprite sprite)
{
    const struct foe *foe = self->ostruct;
    VG3_draw_sprite(game, VG3_rect_of(self), &sprite);
    if (foe->hurt_at > 0 && abs(ticks(game) - foe->hurt_at) < 4) {
        sprite.glow = 1;
        VG3_draw_sprite(game, VG3_rect_of(self), &sprite);
    }
}

/* What every foe's type has, given its functions `init`, `run` and `draw`. */
// clang-format off
#define FOE_FIELDS(STATE, CATEGORIES)                                                              \
    VGAG3_STATE(STATE), .f_init = init, .f_run = run, .f_draw = draw,                              \
    .categories = CATEGORY_FOE | CATEGORY_BURNABLE | (CATEGORIES), .drawlevel = LAYER_FOES
// clang-format on

#endif
