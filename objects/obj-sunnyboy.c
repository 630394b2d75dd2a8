/* sunnyboy: the player's little sun. He drifts, bounces, shoots rays and flares up. */
#include "common.h"

enum {
    THRUST = 170, /* in 1/1000 pixel a step, each step */
    DAMPING = 93, /* percent of his speed that is left after a step */
    RAY_SPEED = 5 * VGAG3_PIXEL,
    KICKED_SPEED = 6 * VGAG3_PIXEL,
    RELOAD_STEPS = 9,
    AIM_RANGE = 150,
    PRISM_STEPS = 20 * SECOND
};

VGAG3_STRUCT(sunnyboy,
             (struct vg3_motion, motion),
             (int32_t, facing_x, facing_y),
             (int32_t, charge), /* of the flare */
             (int32_t, reload, shield, prism)); /* steps left */

static int init(void *game, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    struct sunnyboy *sun = self->ostruct;
    *sun = (struct sunnyboy){.motion.nudge = 4, .facing_x = 1, .charge = FULL_CHARGE};
    sun->shield = VG3_property_int(spawn, "shield", 0);
    self->subid = sun->shield > 0 ? SUNNYBOY_SHIELDED : SUNNYBOY_BARE;
    return VG3_camera_follow(game, self);
}

static void steer(const struct vg3_game *game, struct sunnyboy *sun)
{
    const int x = VG3_axis(game, 0, "left", "right"), y = VG3_axis(game, 0, "up", "down");
    const int thrust = x && y ? THRUST * 707 / 1000 : THRUST;
    sun->motion.vx = sun->motion.vx * DAMPING / 100 + x * thrust;
    sun->motion.vy = sun->motion.vy * DAMPING / 100 + y * thrust;
    if (x || y) {
        sun->facing_x = x;
        sun->facing_y = y;
    }
}

/* Returns what to shoot at: the pointer, or else the nearest foe in sight, or else straight ahead.
 */
static struct vg3_rect target(struct vg3_game *game, const struct sunnyboy *sun, struct vg3_rect me)
{
    if (VG3_held(game, 0, "click")) {
        return (struct vg3_rect){VG3_pointer(game).x, VG3_pointer(game).y, 1, 1};
    }
    struct vg3_hit foes[4];
    const int count = VG3_query_radius(game->qdtr, centre_of(me), AIM_RANGE,
                                       &(struct vg3_filter){.categories = CATEGORY_FOE}, foes, 4);
    for (int i = 0; i < count && i < 4; i++) {
        if (in_sight(game, me, foes[i].rect)) {
            return foes[i].rect;
        }
    }
    return (struct vg3_rect){me.x + sun->facing_x, me.y + sun->facing_y, me.w, me.h};
}

static void attack(struct vg3_game *game, struct sunnyboy *sun, struct vg3_rect me)
{
    if (sun->reload == 0 && (VG3_held(game, 0, "fire") || VG3_held(game, 0, "click"))) {
        struct vg3_motion heading = {0};
        VG3_aim_at(&heading, me, target(game, sun, me), RAY_SPEED);
        const int spread = sun->prism > 0 ? 12 : 0;
        for (int degrees = -spread; degrees <= spread; degrees += 12) {
            shoot(game, me, SHOT_RAY, heading, degrees);
        }
        sound_at(game, me, "fire");
        sun->reload = RELOAD_STEPS;
    }
    if (sun->charge == FULL_CHARGE && VG3_pressed(game, 0, "flare")) {
        VG3_spawn(game, game->ofstruct, &(struct vg3_spawn){"flare", .rect = me});
        sun->charge = 0;
    } else if (sun->charge < FULL_CHARGE && ++sun->charge == FULL_CHARGE) {
        play_priority_sound(game, "ready");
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
    if (abs(sun->motion.vx) + abs(sun->motion.vy) > VGAG3_PIXEL) {
        VG3_particles(game, me, &(struct vg3_burst){1, YELLOW, PINK, .speed = 300, .size = 1});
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
    const struct sunnyboy *sun = self->ostruct;
    const struct vg3_rect me = VG3_rect_of(self);
    const struct vg3_rect face = {me.x + sun->facing_x, me.y + sun->facing_y, me.w, me.h};
    const int face_frame =
        sun->reload > 0 ? 2 : ticks(game) % 200 > 190; /* fierce, blinking or calm */
    draw_halo(game, me, 60 + wave(4 * ticks(game), 3), sun->prism > 0 ? GREEN : YELLOW);
    if (sun->shield > SECOND || sun->shield / 4 % 2) {
        VG3_draw_sprite(game, me, &(struct vg3_sprite){.picture = "sun-shield"});
    }
    VG3_draw_sprite(game, me, &(struct vg3_sprite){"sun-rays", 26, 26, .frames = 4});
    VG3_draw_sprite(game, me, &(struct vg3_sprite){.picture = "sun"});
    VG3_draw_sprite(game, face, &(struct vg3_sprite){"sun-face", 10, 6, .frame = face_frame});
}

static int meet_foe(void *game, struct vg3_ofunc_object *foe, struct vg3_ofunc_object *sunnyboy,
                    struct vg3_coll_ret *contact)
{
    (void)foe;
    send_message(game, sunnyboy->instanceid, HURT);
    return VG3_respond(contact, VGAG3_PASS);
}

static const struct vg3_ofunc_objfunc types[] = {{
    "sunnyboy",
    VGAG3_STATE(struct sunnyboy),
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
