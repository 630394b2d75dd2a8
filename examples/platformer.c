/* A platform game: jumping, slopes, one-way and moving platforms, and crates to push.
 *
 *     cc platformer.c -o platformer $(pkg-config --cflags --libs vg3obj-host) && ./platformer */
#include <vg3obj-host.h>

/* Speeds are in 1/1000 pixel a step. GRACE is for how many steps a late jump still counts. */
enum { GRAVITY = 280, FALL = 6000, RUN = 1800, JUMP = 5200, GRACE = 6 };
enum { INK = 0x1a1030, EARTH = 0x74382f, GRASS = 0x58d68d, WOOD = 0xe09a5f, GOLD = 0xffd93b };

VGAG3_STRUCT(hero, (struct vg3_motion, motion), (struct vg3_rect, start), (int32_t, grace, facing));

VGAG3_STRUCT(lift,
             (struct vg3_motion, motion),
             (int32_t, steps, clock)); /* it turns round after so many steps */

static void fall(void *game, struct vg3_ofunc_object *self)
{
    struct vg3_motion *motion = self->ostruct;
    motion->vy = motion->vy + GRAVITY < FALL ? motion->vy + GRAVITY : FALL;
    VG3_walk(game, self, motion);
}

static int init_hero(void *game, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    (void)spawn;
    struct hero *hero = self->ostruct;
    *hero = (struct hero){.motion.nudge = 2, .start = VG3_rect_of(self), .facing = 1};
    return VG3_camera_follow(game, self);
}

static void run_hero(void *game, struct vg3_ofunc_object *self)
{
    struct hero *hero = self->ostruct;
    const int direction = VG3_axis(game, 0, "left", "right");
    hero->facing = direction ? direction : hero->facing;
    hero->motion.vx = (3 * hero->motion.vx + direction * RUN) / 4;
    hero->grace = VG3_probe(self, VGAG3_COLLSIDE_BOTTOM) ? GRACE : hero->grace - (hero->grace > 0);
    if (VG3_pressed(game, 0, "down")) {
        VG3_drop_through(self);
    } else if (VG3_pressed(game, 0, "jump") && hero->grace > 0) {
        hero->motion.vy = -JUMP;
        hero->grace = 0;
    } else if (VG3_released(game, 0, "jump") && hero->motion.vy < 0) {
        hero->motion.vy /= 2;
    }
    fall(game, self);
    const struct vg3_rect bounds = VG3_game_bounds(game);
    if (VG3_rect_of(self).y > bounds.y + bounds.h) {
        VG3_place(self, hero->start);
    }
}

static int init_lift(void *game, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    (void)game;
    struct lift *lift = self->ostruct;
    lift->motion.vx = VG3_property_milli(spawn, "vx", 0);
    lift->motion.vy = VG3_property_milli(spawn, "vy", 0);
    lift->steps = VG3_property_int(spawn, "steps", 60);
    return 0;
}

static void run_lift(void *game, struct vg3_ofunc_object *self)
{
    struct lift *lift = self->ostruct;
    const int result = VG3_move_solid(game, self, &lift->motion);
    if (result != VGAG3_COLL_RETURN_CATCHED && ++lift->clock >= lift->steps) {
        lift->motion = (struct vg3_motion){.vx = -lift->motion.vx, .vy = -lift->motion.vy};
        lift->clock = 0;
    }
}

static void draw_hero(void *game, struct vg3_ofunc_object *self)
{
    const struct hero *hero = self->ostruct;
    const struct vg3_rect r = VG3_rect_of(self);
    VG3_draw_box(game, r, 0xff5c8a);
    VG3_draw_box(game, (struct vg3_rect){r.x + 3 + hero->facing, r.y + 3, 1, 3}, INK);
    VG3_draw_box(game, (struct vg3_rect){r.x + 6 + hero->facing, r.y + 3, 1, 3}, INK);
}

static void draw_ground(void *game, struct vg3_ofunc_object *self)
{
    const struct vg3_rect r = VG3_rect_of(self);
    const struct vg3_slope slope = VG3_slope_of(self);
    for (int x = 0; x < r.w; x++) {
        const int rise = slope.left + (slope.right - slope.left) * x / r.w; /* < 0: a ceiling */
        const int height = !slope.left && !slope.right ? r.h : rise < 0 ? -rise : rise;
        const int top = slope.left < 0 || slope.right < 0 ? r.y : r.y + r.h - height;
        VG3_draw_box(game, (struct vg3_rect){r.x + x, top, 1, height}, EARTH);
        VG3_draw_box(game, (struct vg3_rect){r.x + x, top, 1, 3 + x / 3 % 2}, GRASS);
    }
}

static void draw_wood(void *game, struct vg3_ofunc_object *self)
{
    VG3_draw_box(game, VG3_rect_of(self), WOOD);
    VG3_draw_outline(game, VG3_rect_of(self), INK);
}

static void draw_coin(void *game, struct vg3_ofunc_object *self)
{
    VG3_draw_disc(game, VG3_rect_of(self), GOLD);
}

static void draw_hud(struct vg3_game *game)
{
    const int coins = VG3_query_all(game->ofstruct, &(struct vg3_filter){.oid = "coin"}, NULL, 0);
    VG3_draw_text(game, 6, 4, &(struct vg3_text){.shadow = INK},
                  "Arrows run, Up jumps, Down drops. Coins left: %d", coins);
}

static const struct vg3_ofunc_objfunc types[] = {
    {"hero", VGAG3_STATE(struct hero), .f_init = init_hero, .f_run = run_hero, .f_draw = draw_hero,
     .drawlevel = 2, .width = 10, .height = 14, .movable = 1},
    {"crate", VGAG3_STATE(struct vg3_motion), .f_run = fall, .f_draw = draw_wood, .width = 16,
     .height = 16, .movable = 1},
    {"lift", VGAG3_STATE(struct lift), .f_init = init_lift, .f_run = run_lift, .f_draw = draw_wood},
    {"ground", .f_draw = draw_ground},
    {"ledge", .f_draw = draw_wood},
    {"coin", .f_draw = draw_coin, .width = 8, .height = 8},
};

static const struct vg3_ofunc_objobjfunc pairs[] = {
    {"hero", "ground", .response = VGAG3_SLIDE},
    {"hero", "ledge", .response = VGAG3_ONE_WAY},
    {"hero", "lift", .response = VGAG3_SLIDE},
    {"hero", "crate", .response = VGAG3_PUSH},
    {"hero", "coin", .response = VGAG3_DESTROY_SECOND},
    {"crate", "ground", .response = VGAG3_SLIDE},
    {"crate", "ledge", .response = VGAG3_ONE_WAY},
    {"crate", "lift", .response = VGAG3_SLIDE},
    {"crate", "crate", .response = VGAG3_PUSH},
};

VGAG3_PLUGIN(platformer, VGAG3_TYPES(types), VGAG3_PAIRS(pairs))

int main(int argc, char **argv)
{
    vg3_pluginfunc *const plugins[] = {vg3_plugin_platformer, NULL};
    const struct vg3_config config = {
        .name = "platformer",
        .width = 320,
        .height = 180,
        .plugins = plugins,
        .data = ".",
        .level = "platformer.level",
        .f_hud = draw_hud,
    };
    return VG3_game_main(&config, argc, argv);
}
