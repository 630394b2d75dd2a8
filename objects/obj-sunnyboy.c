/* sunnyboy: a player's little sun. He flies, bounces, shoots rays and flares up. */
#include "common.h"

#include <string.h>

enum {
    THRUST = 170, /* in 1/1000 pixel a step, each step */
    DAMPING = 93, /* percent of his speed that is left after a step */
    TOP_SPEED = THRUST * 100 / (100 - DAMPING),
    GRIP = 30, /* in steady flight, percent of the way to the stick's speed that a step makes up */
    RAY_SPEED = 5 * VGAG3_PIXEL,
    KICKED_SPEED = 6 * VGAG3_PIXEL,
    RELOAD_STEPS = 9,
    AIM_RANGE = 150,
    REACH = 14, /* from his centre: as far as his rays are drawn */
    PRISM_STEPS = 20 * SECOND
};

VGAG3_STRUCT(sunnyboy,
             (struct vg3_motion, motion),
             (int32_t, facing_x, facing_y), /* of any length */
             (int32_t, charge), /* of the flare */
             (int32_t, reload, shield, prism), /* steps left */
             (int32_t, player));

static int init(void *game, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    struct sunnyboy *sun = self->ostruct;
    *sun = (struct sunnyboy){.facing_x = 1, .charge = FULL_CHARGE};
    sun->shield = VG3_property_int(spawn, "shield", 0);
    sun->player = VG3_property_int(spawn, "player", 0) & (VGAG3_PLAYERS - 1);
    self->subid = sun->shield > 0 ? SUNNYBOY_SHIELDED : SUNNYBOY_BARE;
    return VG3_camera_follow(game, self);
}

/* A bumper's kick is faster than he can fly, and lets him drift until it has worn off. */
static void steer(const struct vg3_game *game, struct sunnyboy *sun)
{
    struct vg3_motion *motion = &sun->motion;
    const struct vg3_point stick = VG3_stick(game, sun->player, "left", "right", "up", "down");
    const bool steady =
        VG3_setting(game, "steady") && VG3_length(motion->vx, motion->vy) <= TOP_SPEED * 11 / 10;
    const int damping = steady ? 100 - GRIP : DAMPING;
    const int thrust = steady ? TOP_SPEED * GRIP / 100 : THRUST;
    motion->nudge = steady ? 8 : 4;
    motion->vx = motion->vx * damping / 100 + stick.x * thrust / VGAG3_FULL;
    motion->vy = motion->vy * damping / 100 + stick.y * thrust / VGAG3_FULL;
    if (stick.x || stick.y) {
        sun->facing_x = stick.x;
        sun->facing_y = stick.y;
    }
}

/* Returns whether he shoots, and finds at what: along the second stick, at the pointer, or else at
 * the nearest foe in sight or straight ahead. */
static bool take_aim(struct vg3_game *game, const struct sunnyboy *sun, struct vg3_rect me,
                     struct vg3_rect *target)
{
    const struct vg3_point stick =
        VG3_stick(game, sun->player, "aim left", "aim right", "aim up", "aim down");
    if (VG3_length(stick.x, stick.y) >= VGAG3_FULL / 4) {
        *target = (struct vg3_rect){me.x + stick.x, me.y + stick.y, me.w, me.h};
    } else if (VG3_held(game, sun->player, "click")) {
        const struct vg3_pointer own = VG3_pointer_of(game, sun->player);
        const struct vg3_point point = own.active ? own.world : VG3_pointer(game);
        *target = (struct vg3_rect){point.x, point.y, 1, 1};
    } else if (!VG3_held(game, sun->player, "fire")) {
        return false;
    } else if (!find_in_sight(game, me, AIM_RANGE, (struct vg3_filter){.categories = CATEGORY_FOE},
                              target)) {
        *target = (struct vg3_rect){me.x + sun->facing_x, me.y + sun->facing_y, me.w, me.h};
    }
    return true;
}

static void attack(struct vg3_game *game, struct sunnyboy *sun, struct vg3_rect me)
{
    struct vg3_rect target;
    if (sun->reload == 0 && take_aim(game, sun, me, &target)) {
        struct vg3_motion heading = {0};
        VG3_aim_at(&heading, me, target, RAY_SPEED);
        const int spread = sun->prism > 0 ? 12 : 0;
        for (int degrees = -spread; degrees <= spread; degrees += 12) {
            shoot(game, me, SHOT_RAY, heading, degrees);
        }
        sound_at(game, me, "fire");
        sun->reload = RELOAD_STEPS;
    }
    if (sun->charge == FULL_CHARGE && VG3_pressed(game, sun->player, "flare")) {
        VG3_spawn(game, game->ofstruct, &(struct vg3_spawn){"flare", .rect = me});
        sun->charge = 0;
    } else if (sun->charge < FULL_CHARGE && ++sun->charge == FULL_CHARGE) {
        play_priority_sound(game, "ready");
    }
}

static void reach_for_star(struct vg3_game *game, struct vg3_rect me)
{
    struct vg3_hit star;
    if (VG3_query_radius(game->qdtr, VG3_centre(me), REACH, &(struct vg3_filter){.oid = "star"},
                         &star, 1) > 0 &&
        in_sight(game, me, star.rect)) {
        send_message(game, star.id, COLLECT);
    }
}

static void burn_out(struct vg3_game *game, struct vg3_ofunc_object *self)
{
    VG3_particles(game, VG3_rect_of(self),
                  &(struct vg3_burst){90, CREAM, PINK, .speed = 4500, .steps = 60, .size = 3});
    VG3_shake(game, 8);
    play_priority_sound(game, "ouch");
    VG3_free(game, self);
}

static bool bounced(int before, int after)
{
    return abs(before) > VGAG3_PIXEL && after == -before;
}

static void run(void *game, struct vg3_ofunc_object *self)
{
    struct sunnyboy *sun = self->ostruct;
    const struct vg3_rect me = VG3_rect_of(self);
    sun->reload -= sun->reload > 0;
    sun->prism -= sun->prism > 0;
    if (sun->shield > 0 && --sun->shield == 0) {
        self->subid = SUNNYBOY_BARE;
    }
    steer(game, sun);
    attack(game, sun, me);
    if (VG3_setting(game, "assist")) {
        reach_for_star(game, me);
    }
    if (abs(sun->motion.vx) + abs(sun->motion.vy) > VGAG3_PIXEL) {
        VG3_particles(
            game, me,
            &(struct vg3_burst){1, player_color(sun->player), PINK, .speed = 300, .size = 1});
    }

    const struct vg3_motion before = sun->motion;
    const int result = VG3_move(game, self, &sun->motion);
    if (result == VGAG3_COLL_RETURN_DEAD) {
        return;
    }
    if (result == VGAG3_COLL_RETURN_CATCHED) {
        burn_out(game, self);
    } else if (bounced(before.vx, sun->motion.vx) || bounced(before.vy, sun->motion.vy)) {
        VG3_particles(game, me, &(struct vg3_burst){6, WHITE, YELLOW, .steps = 16});
        sound_at(game, me, "bounce");
    }
}

static int data(void *game, struct vg3_ofunc_object *self, void *message)
{
    struct sunnyboy *sun = self->ostruct;
    switch (kind_of(message)) {
    case HURT:
        if (self->subid == SUNNYBOY_BARE) {
            burn_out(game, self);
        }
        break;
    case EMPOWER:
        sun->prism = PRISM_STEPS;
        break;
    case KICK:
        return VG3_aim_at(&sun->motion, ((struct message *)message)->from, VG3_rect_of(self),
                          KICKED_SPEED);
    case ASK_CHARGE:
        return sun->charge;
    case ASK_PLAYER:
        return sun->player;
    case COLLECT:
        break;
    }
    return 0;
}

static void event(void *game, struct vg3_ofunc_object *self, const struct vg3_event *event)
{
    if (event->kind == VGAG3_EVENT_CRUSH) {
        burn_out(game, self);
    }
}

static void draw(void *game, struct vg3_ofunc_object *self)
{
    static const char *const bodies[VGAG3_PLAYERS] = {"sun", "sun-2", "sun-3", "sun-4"};
    static const char *const rays[VGAG3_PLAYERS] = {"sun-rays", "sun-rays-2", "sun-rays-3",
                                                    "sun-rays-4"};
    const struct sunnyboy *sun = self->ostruct;
    const struct vg3_rect me = VG3_rect_of(self);
    const int facing = VG3_angle(sun->facing_x, sun->facing_y);
    const struct vg3_rect face = {me.x + VG3_cos(facing, 1), me.y + VG3_sin(facing, 1), me.w, me.h};
    const int face_frame =
        sun->reload > 0 ? 2 : ticks(game) % 200 > 190; /* fierce, blinking or calm */
    draw_halo(game, me, 60 + wave(4 * ticks(game), 3),
              sun->prism > 0 ? GREEN : player_color(sun->player));
    if (sun->shield > SECOND || sun->shield / 4 % 2) {
        VG3_draw_sprite(game, me, &(struct vg3_sprite){.picture = "sun-shield"});
    }
    VG3_draw_sprite(game, me, &(struct vg3_sprite){rays[sun->player], 26, 26, .frames = 4});
    VG3_draw_sprite(game, me, &(struct vg3_sprite){.picture = bodies[sun->player]});
    VG3_draw_sprite(game, face, &(struct vg3_sprite){"sun-face", 10, 6, .frame = face_frame});
}

static int meet_foe(void *game, struct vg3_ofunc_object *foe, struct vg3_ofunc_object *sunnyboy,
                    struct vg3_coll_ret *contact)
{
    (void)foe;
    send_message(game, sunnyboy->instanceid, HURT);
    return VG3_respond(contact, VGAG3_PASS);
}

/* Version 0 ends before `player`. */
static int upgrade(void *state, const void *old_state, size_t old_size, unsigned int old_version)
{
    if (old_version != 0 || old_size != offsetof(struct sunnyboy, player)) {
        return -1;
    }
    memcpy(state, old_state, old_size);
    return 0;
}

static const struct vg3_ofunc_objfunc types[] = {{
    "sunnyboy",
    VGAG3_STATE(struct sunnyboy),
    .state_version = 1,
    .f_upgrade = upgrade,
    .f_init = init,
    .f_run = run,
    .f_draw = draw,
    .f_data = data,
    .f_event = event,
    .drawlevel = LAYER_HERO,
    .width = 10,
    .height = 10,
    .movable = 1,
}};

static const struct vg3_ofunc_objobjfunc pairs[] = {
    {.categories1 = CATEGORY_FOE, .oid2 = "sunnyboy", meet_foe, VGAG3_PASS, .ordered = 1},
};

VGAG3_PLUGIN(sunnyboy, VGAG3_TYPES(types), VGAG3_PAIRS(pairs), FAMILY)
