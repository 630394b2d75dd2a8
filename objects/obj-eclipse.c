/* eclipse: the boss. With each third of its health it changes its attack. */
#include "foe.h"

enum { HEALTH = 270, SPEED = 550, BOLT_SPEED = 1500, SNOW_SPEED = 900, ROUND = 6 * SECOND };

static int init(void *game, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    (void)game, (void)spawn;
    struct foe *eclipse = self->ostruct;
    *eclipse = (struct foe){.health = HEALTH, .points = 5000, .color = PINK};
    return VG3_aim(&eclipse->motion, 200, SPEED);
}

static void spit_fan(struct vg3_game *game, struct vg3_rect me, struct vg3_rect prey, int spread)
{
    struct vg3_motion heading = {0};
    VG3_aim_at(&heading, me, prey, BOLT_SPEED);
    for (int degrees = -spread; degrees <= spread; degrees += 24) {
        shoot(game, me, SHOT_BOLT, heading, degrees);
    }
    sound_at(game, me, "spit");
}

static void attack(struct vg3_game *game, const struct foe *eclipse, struct vg3_rect me,
                   struct vg3_rect prey)
{
    const int fury = 2 - (eclipse->health - 1) * 3 / HEALTH, clock = eclipse->clock;
    if (clock % 90 == 0 && fury < 2) {
        spit_fan(game, me, prey, fury == 0 ? 48 : 24);
    }
    if (clock % 180 == 45 && fury != 1) {
        VG3_game_spawn(game, "bat", VG3_centre(me).x, VG3_centre(me).y);
    }
    if (clock % (fury == 1 ? 120 : ROUND) == 60 && fury > 0) {
        blow_snow(game, me, SNOW_SPEED, 5, clock);
    }
    if (clock % 12 == 0 && clock > 90 && fury == 2) {
        for (int arm = 0; arm < 360; arm += 72) {
            shoot(game, me, SHOT_BOLT, (struct vg3_motion){.vx = 1100}, arm + clock * 2 / 3);
        }
    }
}

static void run(void *game, struct vg3_ofunc_object *self)
{
    struct foe *eclipse = self->ostruct;
    struct vg3_rect prey;
    if (sunnyboy_near(game, VG3_rect_of(self), 600, &prey)) {
        eclipse->clock = (eclipse->clock + 1) % ROUND;
        attack(game, eclipse, VG3_rect_of(self), prey);
    }
    VG3_move(game, self, &eclipse->motion);
}

/* It explodes, and its bats and shots are freed with it. */
static int data(void *vgame, struct vg3_ofunc_object *self, void *message)
{
    struct vg3_game *game = vgame;
    const struct foe *eclipse = self->ostruct;
    if (kind_of(message) == HURT && eclipse->health == 1) {
        VG3_particles(game, VG3_rect_of(self),
                      &(struct vg3_burst){500, WHITE, PINK, 9000, .steps = 120, .size = 3});
        play_priority_sound(game, "boom");
        VG3_ofunc_objlist_call_free(game->ofstruct, game, "bat");
        VG3_ofunc_objlist_call_free(game->ofstruct, game, "shot");
    }
    return foe_data(game, self, message);
}

static void draw(void *game, struct vg3_ofunc_object *self)
{
    const struct foe *eclipse = self->ostruct;
    const struct vg3_rect me = VG3_rect_of(self), view = VG3_view(game);
    draw_halo(game, me, 110, PINK);
    VG3_draw_sprite(game, me, &(struct vg3_sprite){"eclipse-corona", 62, 62, .frames = 4});
    foe_draw(game, self, (struct vg3_sprite){"eclipse", 44, 44, .frame = eclipse->clock % 90 > 65});

    VG3_draw_on_screen(game, 1);
    const int left = (view.w - HEALTH) / 2, top = 19;
    VG3_draw_box(game, (struct vg3_rect){left - 2, top - 2, HEALTH + 4, 8}, INK);
    VG3_draw_box(game, (struct vg3_rect){left, top, eclipse->health, 4}, PINK);
}

static const struct vg3_ofunc_objfunc types[] = {
    {"eclipse", FOE_FIELDS(struct foe, CATEGORY_GOAL), .f_data = data, .width = 34, .height = 34},
};

static const struct vg3_ofunc_objobjfunc pairs[] = {
    {"eclipse", "wall", .response = VGAG3_BOUNCE},
    {"eclipse", "brick", .response = VGAG3_DESTROY_SECOND},
};

VGAG3_PLUGIN(eclipse, VGAG3_TYPES(types), VGAG3_PAIRS(pairs), FAMILY)
