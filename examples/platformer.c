/* The Lighthouse, a small complete platform game. Its maps, pictures and sounds are in
 * platformer-data; edit a map in Tiled while the game runs. Add -DVGAG3_SHIPPED for players.
 *
 *     cc platformer.c -o platformer $(pkg-config --cflags --libs vg3obj-host) && ./platformer */
#include <stdbool.h>
#include <vg3obj-host.h>

/* Speeds are in 1/1000 pixel a step. GRACE is for how many steps a late jump still counts. */
enum { GRAVITY = 280, FALL = 6000, RUN = 1800, JUMP = 5200, CLIMB = 1000, RECOIL = 2400 };
enum { GRACE = 6, ALL_COINS = 12 };
enum { INK = 0x1a1030, GOLD = 0xffd93b, PURPLE = 0xa866e0 };

/* The categories of types, for pairs, subscriptions and queries. */
enum { BODY = 1, FLOOR = 2, ONE_WAY = 4, FLYING = 8, BARRIER = 16, FOE = 32, USABLE = 64 };

/* ---- The hero ---- */

VGAG3_STRUCT(hero,
             (struct vg3_motion, motion),
             (int32_t, facing, hearts, grace),
             (int32_t, striking, hurting), /* the steps that are left of each */
             (bool, is_climbing));

static void heal(void *game, struct hero *hero)
{
    hero->hearts = VG3_setting(game, "hearts");
}

static int init_hero(void *game, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    (void)spawn;
    struct hero *hero = self->ostruct;
    *hero = (struct hero){.motion.nudge = 2, .facing = 1};
    heal(game, hero);
    return VG3_camera(game, 0,
                      &(struct vg3_camera){.follow = {self->instanceid},
                                           .offset = {0, -12},
                                           .dead_zone = {16, 20},
                                           .look_ahead = {32, 0},
                                           .smoothing = 6});
}

/* Returns whether the hero holds on to a ladder, and then steers along it. */
static bool climb(struct vg3_game *game, struct vg3_ofunc_object *self, struct hero *hero)
{
    const int way = VG3_axis(game, 0, "up", "down");
    const bool wants_to = hero->is_climbing ? way || !VG3_axis(game, 0, "left", "right")
                                            : way && hero->motion.vy >= 0;
    struct vg3_rect rect = VG3_rect_of(self);
    const struct vg3_point feet = {rect.x + rect.w / 2, rect.y + rect.h - (way <= 0)};
    struct vg3_hit ladder;
    if (!wants_to ||
        VG3_query_point(game->qdtr, feet, &(struct vg3_filter){.oid = "ladder"}, &ladder, 1) < 1) {
        return false;
    }
    rect.x = ladder.rect.x + (ladder.rect.w - rect.w) / 2;
    VG3_try_place(self, rect);
    hero->motion.vx = 0;
    hero->motion.vy = way * CLIMB;
    return true;
}

/* The sword is an instance of its own, which follows the hero for as long as the strike lasts. */
static void strike(void *game, struct vg3_ofunc_object *self, struct hero *hero)
{
    struct vg3_ofunc_object *sword = VG3_game_spawn(game, "sword", 0, 0);
    hero->striking = VG3_tag_steps(game, "hero", "strike");
    VG3_attach_to(sword, self->instanceid, (struct vg3_point){13 * hero->facing, 0});
    VG3_animate(game, sword, NULL, hero->facing < 0 ? VGAG3_FLIP_X : 0);
    VG3_free_after(sword, hero->striking);
    VG3_sound(game, "swing", &(struct vg3_sound){.vary = 1});
}

static void steer(struct vg3_game *game, struct vg3_ofunc_object *self, struct hero *hero)
{
    const int direction = VG3_axis(game, 0, "left", "right");
    hero->facing = direction && !hero->striking ? direction : hero->facing;
    hero->motion.vx = (3 * hero->motion.vx + direction * RUN) / 4;
    hero->is_climbing = climb(game, self, hero);
    if (hero->is_climbing || VG3_probe(self, VGAG3_COLLSIDE_BOTTOM)) {
        hero->grace = GRACE;
    }
    if (VG3_pressed(game, 0, "jump") && hero->grace) {
        hero->motion.vy = -JUMP;
        hero->grace = 0;
        hero->is_climbing = false;
        VG3_sound(game, "jump", NULL);
    } else if (VG3_released(game, 0, "jump") && hero->motion.vy < 0) {
        hero->motion.vy /= 2;
    } else if (VG3_held(game, 0, "down")) {
        VG3_drop_through(self);
    }
    if (VG3_pressed(game, 0, "strike") && !hero->striking && VG3_var(game->ofstruct, "has.sword")) {
        strike(game, self, hero);
    }
}

static const char *pose(const struct hero *hero)
{
    if (hero->hurting || hero->striking) {
        return hero->hurting ? "hurt" : "strike";
    }
    if (hero->is_climbing) {
        return hero->motion.vy ? "climb" : "hang";
    }
    return !hero->grace ? "jump" : hero->motion.vx / 400 ? "run" : "idle";
}

static void run_hero(void *game, struct vg3_ofunc_object *self)
{
    struct hero *hero = self->ostruct;
    hero->grace -= hero->grace > 0;
    hero->striking -= hero->striking > 0;
    if (hero->hurting) {
        hero->hurting--;
    } else if (hero->hearts > 0) {
        steer(game, self, hero);
    } else {
        hero->motion.vx = hero->motion.vy = 0;
        heal(game, hero);
        VG3_travel(game, self, &(struct vg3_trip){.mark = "checkpoint"});
    }
    hero->motion.vy += hero->is_climbing ? 0 : GRAVITY;
    VG3_animate(game, self, pose(hero), hero->facing < 0 ? VGAG3_FLIP_X : 0);
}

static void hurt(void *game, struct hero *hero, int hearts)
{
    if (!hero->hurting && hero->hearts > 0) {
        hero->hearts -= hearts;
        hero->hurting = VG3_tag_steps(game, "hero", "hurt");
        hero->is_climbing = false;
        hero->motion.vx = -hero->facing * RECOIL / 3;
        hero->motion.vy = -RECOIL;
        VG3_sound(game, "hurt", NULL);
        VG3_shake(game, 3);
    }
}

/* Draws what goes with the hero's sprite: a prompt at doors and people, and the status line. */
static void draw_hero(void *vgame, struct vg3_ofunc_object *self)
{
    struct vg3_game *game = vgame;
    const struct hero *hero = self->ostruct;
    const struct vg3_rect rect = VG3_rect_of(self);
    const struct vg3_text centred = {.shadow = INK, .align = VGAG3_ALIGN_CENTRE};
    if (VG3_query_rect(game->qdtr, rect, &(struct vg3_filter){.categories = USABLE}, NULL, 0) > 0) {
        VG3_draw_text(game, rect.x + rect.w / 2, rect.y - 14, &centred, "%s",
                      VG3_control_name(game, 0, "up", VGAG3_ANY_DEVICE, 0));
    }
    VG3_draw_on_screen(game, 1);
    for (int i = 0; i < hero->hearts; i++) {
        VG3_draw_sprite(game, (struct vg3_rect){4 + 10 * i, 4, 10, 10},
                        &(struct vg3_sprite){.picture = "things", .tag = "heart"});
    }
    VG3_draw_text(game, 160, 4, &centred, "%s",
                  VG3_property_text(VG3_game_info(game), "title", ""));
    VG3_draw_text(game, 314, 4,
                  &(struct vg3_text){.color = GOLD, .shadow = INK, .align = VGAG3_ALIGN_RIGHT},
                  "Coins %d", (int)VG3_var(game->ofstruct, "has.coins"));
}

/* ---- Foes and lifts: the library moves them, and their pairs turn them round ---- */

static int init_mover(void *game, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    (void)game;
    struct vg3_motion *motion = self->ostruct;
    motion->vx = VG3_property_milli(spawn, "vx", 0);
    motion->vy = VG3_property_milli(spawn, "vy", 0);
    return 0;
}

static void face_ahead(void *game, struct vg3_ofunc_object *self)
{
    const struct vg3_motion *motion = self->ostruct;
    VG3_animate(game, self, NULL, motion->vx < 0 ? VGAG3_FLIP_X : 0);
}

/* ---- What happens when two things meet ---- */

static void touch_foe(void *game, const struct vg3_event *event, void *context)
{
    (void)context;
    hurt(game, event->objp1->ostruct, 1);
}

static void touch_hazard(void *game, const struct vg3_event *event, void *context)
{
    (void)context;
    struct hero *hero = event->objp1->ostruct;
    hurt(game, hero, hero->hearts);
}

/* Frees a coin or a foe, so that it is still gone when the hero comes back to its room. */
static void remove_for_good(void *game, struct vg3_ofunc_object *thing, const char *sound,
                            uint32_t color)
{
    VG3_sound(game, sound, NULL);
    VG3_particles(game, VG3_rect_of(thing), &(struct vg3_burst){.color = color});
    VG3_remember(game, thing, VGAG3_GONE);
    VG3_free(game, thing);
}

static void slay(void *game, const struct vg3_event *event, void *context)
{
    (void)context;
    remove_for_good(game, event->objp2, "hit", PURPLE);
}

static void collect(void *game, const struct vg3_event *event, void *context)
{
    (void)context;
    VG3_var_add(VG3_world_of(event->objp1), "has.coins", 1);
    remove_for_good(game, event->objp2, "coin", GOLD);
}

static void reach_flag(void *game, const struct vg3_event *event, void *context)
{
    (void)context;
    heal(game, event->objp1->ostruct);
    VG3_animate(game, event->objp2, "flying", 0);
    VG3_sound(game, "flag", NULL);
    VG3_mark(game, "checkpoint", event->objp2);
    VG3_slot_save(game, "checkpoint");
}

/* Up goes through a door. Anything else that is usable opens the menu of its type's name. */
static void use(void *game, const struct vg3_event *event, void *context)
{
    (void)context;
    if (!VG3_pressed(game, 0, "up")) {
        return;
    }
    const struct vg3_spawn *thing = VG3_object_of(game, event->objp2);
    const struct vg3_trip trip = {.level = VG3_property_text(thing, "to", NULL),
                                  .at = VG3_property_text(thing, "at", NULL)};
    if (trip.level) {
        VG3_travel(game, event->objp1, &trip);
        VG3_sound(game, "door", NULL);
    } else {
        VG3_var_set(VG3_world_of(event->objp2), "speaker", event->id2);
        VG3_menu_open(game, 0, event->objp2->oid);
    }
}

/* ---- Menus and dialogue ---- */

static void title_menu(struct vg3_game *game, int player)
{
    (void)player;
    if (VG3_slot(game, "checkpoint") && VG3_menu_item(game, "Continue")) {
        VG3_slot_load(game, "checkpoint");
    }
    if (VG3_menu_item(game, "New game")) {
        VG3_forget(game);
        VG3_var_clear(game->ofstruct, "has.");
        VG3_game_goto(game, "meadow");
    }
    VG3_menu_link(game, "Options", "options");
    VG3_menu_link(game, "Quit", "quit");
}

static void pause_menu(struct vg3_game *game, int player)
{
    (void)player;
    VG3_menu_link(game, "Resume", "back");
    VG3_menu_link(game, "Options", "options");
    if (VG3_menu_item(game, "To the title")) {
        VG3_game_goto(game, "title");
    }
    VG3_menu_link(game, "Quit", "quit");
}

static void read_sign(struct vg3_game *game, int player)
{
    (void)player;
    const unsigned int id = (unsigned int)VG3_var(game->ofstruct, "speaker");
    const struct vg3_spawn *sign =
        VG3_object_of(game, VG3_ofunc_objlist_find_id(game->ofstruct, id));
    VG3_menu_text(game, "%s", VG3_property_text(sign, "says", ""));
    VG3_menu_item(game, "Go on");
}

static void talk_to_keeper(struct vg3_game *game, int player)
{
    if (VG3_var(game->ofstruct, "has.sword")) {
        VG3_menu_text(game, "Keeper: Jump with %s, strike with %s, and rest at each flag.",
                      VG3_control_name(game, player, "jump", VGAG3_ANY_DEVICE, 0),
                      VG3_control_name(game, player, "strike", VGAG3_ANY_DEVICE, 0));
        VG3_menu_item(game, "Goodbye");
        return;
    }
    VG3_menu_text(game, "Keeper: The lamp is out, and the boats are still at sea. Will you go?");
    if (VG3_menu_item(game, "Lend me your sword")) {
        VG3_var_set(game->ofstruct, "has.sword", 1);
        VG3_menu_open(game, player, "keeper");
    }
    VG3_menu_item(game, "Not now");
}

static void look_at_lamp(struct vg3_game *game, int player)
{
    (void)player;
    VG3_menu_text(game, "The great lamp is cold, but there is oil in it.");
    if (VG3_menu_item(game, "Light it")) {
        VG3_game_goto(game, "ending");
    }
    VG3_menu_item(game, "Not yet");
}

static void ending_menu(struct vg3_game *game, int player)
{
    (void)player;
    VG3_menu_text(game, "The boats come home.\nYou found %d of %d coins.",
                  (int)VG3_var(game->ofstruct, "has.coins"), ALL_COINS);
    if (VG3_menu_item(game, "To the title")) {
        VG3_game_goto(game, "title");
    }
}

/* The title and the ending are maps that name a menu. */
static int start_level(struct vg3_game *game)
{
    return VG3_menu_open(game, VGAG3_ANY_PLAYER,
                         VG3_property_text(VG3_game_info(game), "menu", NULL));
}

/* ---- The game's tables ---- */

#define SPRITE(...) (&(const struct vg3_sprite){__VA_ARGS__})

/* A type with no sprite shows the tile that it has in Tiled. */
static const struct vg3_ofunc_objfunc types[] = {
    {"hero", VGAG3_STATE(struct hero), .categories = BODY, .moves = VGAG3_WALKS, .max_fall = FALL,
     .movable = 1, .f_init = init_hero, .f_run = run_hero, .f_draw = draw_hero, .drawlevel = 2,
     .sprite = SPRITE("hero", .tag = "idle", .fit = VGAG3_STANDING)},
    {"sword", .width = 16, .height = 16, .drawlevel = 1,
     .sprite = SPRITE("things", .tag = "sword", .once = 1)},
    {"beetle", VGAG3_STATE(struct vg3_motion), .categories = FOE, .moves = VGAG3_WALKS,
     .gravity = GRAVITY, .max_fall = FALL, .f_init = init_mover, .f_run = face_ahead,
     .sprite = SPRITE("things", .tag = "beetle", .fit = VGAG3_STANDING)},
    {"bat", VGAG3_STATE(struct vg3_motion), .categories = FOE | FLYING, .moves = VGAG3_MOVES,
     .f_init = init_mover, .f_run = face_ahead, .sprite = SPRITE("things", .tag = "bat")},
    {"lift", VGAG3_STATE(struct vg3_motion), .categories = FLOOR | FLYING,
     .moves = VGAG3_MOVES_SOLID, .f_init = init_mover,
     .sprite = SPRITE("things", .tag = "lift", .fit = VGAG3_TILED)},
    {"crate", VGAG3_STATE(struct vg3_motion), .categories = BODY, .moves = VGAG3_WALKS,
     .gravity = GRAVITY, .max_fall = FALL, .movable = 1, .drawlevel = 1},
    {"ground", .categories = FLOOR | BARRIER},
    {"fence", .categories = BARRIER, .drawlevel = VGAG3_HIDDEN},
    {"ledge", .categories = ONE_WAY},
    {"ladder", .categories = ONE_WAY,
     .sprite = SPRITE("things", .tag = "ladder", .fit = VGAG3_TILED)},
    {"flag", .sprite = SPRITE("things", .tag = "flag")},
    {"door", .categories = USABLE},
    {"sign", .categories = USABLE},
    {"keeper", .categories = USABLE},
    {"lamp", .categories = USABLE},
    {.oid = "coin"},
    {.oid = "hazard"},
};

static const struct vg3_ofunc_objobjfunc pairs[] = {
    {.categories1 = BODY, .categories2 = FLOOR, .response = VGAG3_SLIDE},
    {.categories1 = BODY, .categories2 = ONE_WAY, .response = VGAG3_ONE_WAY},
    {.categories1 = BODY, .oid2 = "crate", .response = VGAG3_PUSH},
    {.categories1 = FLYING, .categories2 = BARRIER, .response = VGAG3_BOUNCE},
    {"beetle", .categories2 = BARRIER, .response = VGAG3_TURN},
};

static const struct vg3_subscription subscriptions[] = {
    {"sword", .categories2 = FOE, .kind = VGAG3_EVENT_ENTER, .f_event = slay},
    {"hero", .categories2 = FOE, .kind = VGAG3_EVENT_STAY, .f_event = touch_foe},
    {"hero", "hazard", VGAG3_EVENT_STAY, .f_event = touch_hazard},
    {"hero", "coin", VGAG3_EVENT_ENTER, .f_event = collect},
    {"hero", "flag", VGAG3_EVENT_ENTER, .f_event = reach_flag},
    {"hero", .categories2 = USABLE, .kind = VGAG3_EVENT_STAY, .f_event = use},
};

VGAG3_PLUGIN(platformer, VGAG3_TYPES(types), VGAG3_PAIRS(pairs), VGAG3_SUBSCRIPTIONS(subscriptions))

static const struct vg3_action actions[] = {
    {.name = "left", .keys = {"Left, A"}, .pad = "dpleft, -leftx"},
    {.name = "right", .keys = {"Right, D"}, .pad = "dpright, +leftx"},
    {.name = "up", .keys = {"Up, W"}, .pad = "dpup, -lefty"},
    {.name = "down", .keys = {"Down, S"}, .pad = "dpdown, +lefty"},
    {.name = "jump", .keys = {"Space, Z"}, .pad = "a"},
    {.name = "strike", .keys = {"X, J"}, .pad = "x"},
    {0},
};

static const struct vg3_setting settings[] = {
    {"hearts", "Hearts", .initial = 3, .min = 1, .max = 9},
    {0},
};

static const struct vg3_menu_style plain = {.move_sound = "blip", .choose_sound = "blip"};
static const struct vg3_menu_style beside_tower = {
    .area = {.x = 40, .y = 56}, .move_sound = "blip", .choose_sound = "blip"};
static const struct vg3_menu_style speech = {
    .text.typewriter = 1, .area = {2, 2, 316, 0}, .move_sound = "blip", .choose_sound = "blip"};

static const struct vg3_menu menus[] = {
    {"title", title_menu, .title = "The Lighthouse", .style = &beside_tower, .stays_open = 1},
    {"pause", pause_menu, .title = "Paused"},
    {"ending", ending_menu, .title = "The End", .style = &beside_tower},
    {"sign", read_sign, .style = &speech, .can_cancel = 1},
    {"keeper", talk_to_keeper, .style = &speech, .can_cancel = 1},
    {"lamp", look_at_lamp, .style = &speech, .can_cancel = 1},
    {0},
};

int main(int argc, char **argv)
{
    vg3_pluginfunc *const plugins[] = {vg3_plugin_platformer, NULL};
    const struct vg3_config config = {
        .name = "platformer",
        .title = "The Lighthouse",
        .width = 320,
        .height = 180,
        .data = "platformer-data",
        .level = "title",
        .plugins = plugins,
        .actions = actions,
        .settings = settings,
        .menus = menus,
        .menu_style = &plain,
        .f_start = start_level,
    };
    return VG3_game_main(&config, argc, argv);
}
