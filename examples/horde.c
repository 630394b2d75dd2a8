/* A survivors game: 20,000 foes chase you through a generated arena. The left stick or WASD walks,
 * and the right stick or the mouse button aims; without aim, you shoot at the nearest foe. A second
 * player joins with another gamepad, or with the arrow keys and IJKL. Gems bring levels.
 *
 *     cc horde.c -o horde $(pkg-config --cflags --libs vg3obj-host) */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vg3obj-host.h>

enum { FOE = 1 << 0, WEAPON = 1 << 1, SOLID = 1 << 2 };
enum { GEM_LAYER = 1, FOE_LAYER, WEAPON_LAYER, HERO_LAYER };
enum { WIDTH = 640, HEIGHT = 360 };
enum { TILE = 16, ROOM = 16, WALL = 1, SECOND = VGAG3_STEPS_PER_SECOND, TURN = 360 * VGAG3_DEGREE };
enum { HEALTH = 1500, HEROES = 2, SIGHT = 160, CALM = 420, PIERCES = 12, MOST_NEAR = 2048 };

static const struct kind {
    const char *name;
    int size, speed, health;
    uint32_t color;
    enum { WALKS, CHARGES, SPITS, SPLITS } habit;
} kinds[] = {
    {"rat", 7, 900, 1, 0xa08878, WALKS},     {"imp", 8, 1000, 1, 0xe0605a, CHARGES},
    {"beetle", 8, 600, 3, 0x5a8fd0, WALKS},  {"zombie", 9, 550, 2, 0x7fae62, WALKS},
    {"bones", 9, 800, 2, 0xd8d4c0, WALKS},   {"bat", 7, 1200, 1, 0x9a70d0, WALKS},
    {"wolf", 10, 850, 2, 0x8a93a0, CHARGES}, {"slime", 10, 500, 2, 0x48d0a0, SPLITS},
    {"toad", 10, 600, 2, 0xc0b040, SPITS},   {"ghost", 9, 350, 1, 0xa8e0f0, WALKS},
    {"boar", 11, 700, 4, 0xb07040, CHARGES}, {"ogre", 12, 450, 9, 0xd08ab0, WALKS},
};

VGAG3_STRUCT(arena, (int32_t, foes));
VGAG3_STRUCT(hero, (struct vg3_motion, motion), (int32_t, player, wounds, gems, level, orbs, rate, haste));
VGAG3_STRUCT(foe, (struct vg3_chaser, chaser), (int32_t, kind, health), (bool, sees_hero));
VGAG3_STRUCT(shot, (struct vg3_motion, motion), (int32_t, hits));
VGAG3_STRUCT(orb, (int32_t, number));

static const char *const hero_ids[HEROES] = {"hero 1", "hero 2"};

static struct vg3_ofunc_object *hero_of(const struct vg3_game *game, int player)
{
    const int64_t id = VG3_var(game->ofstruct, hero_ids[player]);
    return VG3_ofunc_objlist_find_id(game->ofstruct, (unsigned int)id);
}

static bool is_near(struct vg3_rect one, struct vg3_rect other, int distance)
{
    return VG3_length(one.x - other.x, one.y - other.y) < distance;
}

static void shoot(struct vg3_game *game, const char *oid, struct vg3_rect from,
                  struct vg3_point target, int speed)
{
    struct vg3_ofunc_object *objp = VG3_game_spawn(game, oid, from.x + 3, from.y + 3);
    if (objp) {
        VG3_aim_at(objp->ostruct, from, (struct vg3_rect){target.x, target.y, 1, 1}, speed);
        VG3_free_after(objp, 2 * SECOND);
    }
}

/* Square rooms with a pillar, and a door in each wall but those at the border. */
static int arena_init(void *vgame, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    static const struct vg3_cell_kind cells[] = {[WALL] = {.oid = "wall"}};
    struct vg3_ofunc *world = VG3_world_of(self);
    const int side = VG3_game_bounds(vgame).w / TILE;
    ((struct arena *)self->ostruct)->foes = VG3_property_int(spawn, "foes", 1000);
    VG3_var_set(world, "kills", 0);
    VG3_var_set(world, hero_ids[1], 0);
    if (VG3_set_grid(self, &(struct vg3_grid){{0, 0, TILE, TILE}, side, side, VGAG3_KINDS(cells)}) <
        0) {
        return -1;
    }
    for (int y = 0; y < side; y += ROOM) {
        for (int x = 0; x < side; x += ROOM) {
            const int door = VG3_random(world, 2, 9), width = VG3_random(world, 2, 5);
            VG3_set_cells(self, (struct vg3_rect){x, y, ROOM, 1}, WALL);
            VG3_set_cells(self, (struct vg3_rect){x, y, 1, ROOM}, WALL);
            VG3_set_cells(self, (struct vg3_rect){x + door, y, width, 1}, y == 0);
            VG3_set_cells(self, (struct vg3_rect){x, y + 11 - door, 1, width}, x == 0);
            VG3_set_cells(self, (struct vg3_rect){x + door + 2, y + 11, 2, 2}, WALL);
        }
    }
    VG3_set_cells(self, (struct vg3_rect){side - 1, 0, 1, side}, WALL);
    return VG3_set_cells(self, (struct vg3_rect){0, side - 1, side, 1}, WALL);
}

/* Tops up the horde, out of the heroes' views. */
static void arena_run(void *vgame, struct vg3_ofunc_object *self)
{
    struct vg3_game *game = vgame;
    const struct vg3_rect first = VG3_rect_of(hero_of(game, 0)),
                          second = VG3_rect_of(hero_of(game, 1));
    const int last = VG3_game_bounds(game).w - 2 * TILE;
    const int missing =
        ((struct arena *)self->ostruct)->foes -
        VG3_query_all(game->ofstruct, &(struct vg3_filter){.categories = FOE}, NULL, 0);
    for (int i = 0; i < missing && i < 500; i++) {
        const int kind = VG3_random(game->ofstruct, 0, VGAG3_COUNT(kinds) - 1);
        const int x = VG3_random(game->ofstruct, TILE, last),
                  y = VG3_random(game->ofstruct, TILE, last);
        const struct vg3_rect place = {x, y, 1, 1};
        if (!is_near(place, first, CALM) && !is_near(place, second, CALM)) {
            VG3_game_spawn(game, kinds[kind].name, x, y);
        }
    }
    const struct vg3_point stick = VG3_stick(game, 1, "left", "right", "up", "down");
    if ((stick.x || stick.y) && !VG3_var(game->ofstruct, hero_ids[1])) {
        VG3_game_spawn(game, "hero", first.x, first.y);
    }
}

static int foe_init(void *vgame, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    (void)vgame;
    struct foe *foe = self->ostruct;
    while (strcmp(kinds[foe->kind].name, spawn->oid) != 0) {
        foe->kind++;
    }
    foe->health = kinds[foe->kind].health;
    return VG3_escape(self, 2 * TILE) > 0 ? 0 : -1;
}

static void look(struct vg3_game *game, struct vg3_ofunc_object *self, struct vg3_rect hero)
{
    struct foe *foe = self->ostruct;
    const struct kind *kind = &kinds[foe->kind];
    const struct vg3_rect own = VG3_rect_of(self);
    struct vg3_hit wall;
    foe->sees_hero = is_near(own, hero, SIGHT) &&
                     VG3_query_ray(game->qdtr, VG3_centre(own), VG3_centre(hero),
                                   &(struct vg3_filter){.categories = SOLID}, &wall, 1) == 0;
    foe->chaser.boost = foe->sees_hero && kind->habit == CHARGES ? kind->speed : 0;
    if (foe->sees_hero && kind->habit == SPITS && VG3_random(game->ofstruct, 0, 9) == 0) {
        shoot(game, "spit", own, VG3_centre(hero), 1500);
    }
}

/* Twice a second, the foes that may see the hero or have just lost sight of him look for him. */
static void be_seen(struct vg3_game *game, struct vg3_rect hero)
{
    static struct vg3_hit near[MOST_NEAR];
    const int count =
        VG3_step_count(game->ofstruct) % (SECOND / 2)
            ? 0
            : VG3_query_radius(game->qdtr, VG3_centre(hero), 2 * SIGHT,
                               &(struct vg3_filter){.categories = FOE}, near, MOST_NEAR);
    for (int i = 0; i < count && i < MOST_NEAR; i++) {
        look(game, VG3_ofunc_objlist_find_id(game->ofstruct, near[i].id), hero);
    }
}

static void add_orb(struct vg3_game *game, struct vg3_ofunc_object *self)
{
    const struct vg3_spawn spawn = {"orb", VG3_rect_of(self), .parent = self->instanceid};
    struct vg3_ofunc_object *orb = VG3_spawn(game, game->ofstruct, &spawn);
    if (orb) {
        ((struct orb *)orb->ostruct)->number = ((struct hero *)self->ostruct)->orbs++;
    }
}

static void level_up(struct vg3_game *game, int player)
{
    struct vg3_ofunc_object *self = hero_of(game, player);
    if (!self) {
        return;
    }
    struct hero *hero = self->ostruct;
    VG3_menu_text(game, "Player %d has reached level %d.", player + 1, hero->level);
    if (hero->orbs < 12 && VG3_menu_item(game, "One more orb")) {
        add_orb(game, self);
    }
    if (hero->rate < 10 && VG3_menu_item(game, "Faster fire")) {
        hero->rate++;
    }
    if (hero->haste < 6 && VG3_menu_item(game, "Quicker feet")) {
        hero->haste++;
    }
    if (VG3_menu_item(game, "Heal")) {
        hero->wounds = 0;
    }
}

/* Each hero who lives gets a share of the screen. */
static void share_screen(struct vg3_game *game)
{
    const int width = hero_of(game, 0) && hero_of(game, 1) ? WIDTH / 2 - 1 : WIDTH;
    VG3_camera(game, 1, NULL);
    for (int player = 0, view = 0; player < HEROES; player++) {
        if (hero_of(game, player)) {
            const struct vg3_camera camera = {{hero_of(game, player)->instanceid},
                                              .smoothing = 4,
                                              .players = 1U << player,
                                              .screen = {view * (WIDTH / 2 + 1), 0, width, HEIGHT}};
            VG3_camera(game, view++, &camera);
        }
    }
}

static int hero_init(void *vgame, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    (void)spawn;
    struct vg3_game *game = vgame;
    struct hero *hero = self->ostruct;
    *hero = (struct hero){.motion.nudge = 5, .player = hero_of(game, 0) != NULL, .level = 1};
    VG3_var_set(game->ofstruct, hero_ids[hero->player], self->instanceid);
    add_orb(game, self);
    share_screen(game);
    return 0;
}

static void fire(struct vg3_game *game, int player, struct vg3_rect own)
{
    const struct vg3_point aim =
        VG3_stick(game, player, "aim left", "aim right", "aim up", "aim down");
    const struct vg3_point from = VG3_centre(own);
    struct vg3_hit foe;
    if (aim.x || aim.y) {
        shoot(game, "bolt", own, (struct vg3_point){from.x + aim.x, from.y + aim.y}, 6000);
    } else if (VG3_held(game, player, "aim at pointer")) {
        shoot(game, "bolt", own, VG3_pointer_of(game, player).world, 6000);
    } else if (VG3_query_nearest(game->qdtr, from, &(struct vg3_filter){.categories = FOE}, &foe,
                                 1) > 0) {
        shoot(game, "bolt", own, VG3_centre(foe.rect), 6000);
    }
}

static void hero_run(void *vgame, struct vg3_ofunc_object *self)
{
    struct vg3_game *game = vgame;
    struct hero *hero = self->ostruct;
    const struct vg3_point stick = VG3_stick(game, hero->player, "left", "right", "up", "down");
    hero->motion.vx = stick.x * (8 + hero->haste) / 5;
    hero->motion.vy = stick.y * (8 + hero->haste) / 5;
    if (VG3_step_count(game->ofstruct) % (uint64_t)(12 - hero->rate) == 0) {
        fire(game, hero->player, VG3_rect_of(self));
    }
    be_seen(game, VG3_rect_of(self));
    if (hero->wounds >= HEALTH) {
        VG3_particles(game, VG3_rect_of(self), &(struct vg3_burst){60, .color = 0xffffff});
        VG3_free(game, self);
        share_screen(game);
    } else if (hero->gems >= 10 * hero->level) {
        hero->gems = 0;
        hero->level++;
        VG3_menu_open(game, hero->player, "level-up");
    }
    if (!hero_of(game, 0) && !hero_of(game, 1)) {
        VG3_best_offer(game, VG3_var(game->ofstruct, "kills"));
        VG3_menu_open(game, VGAG3_ANY_PLAYER, "overrun");
    }
}

static void overrun(struct vg3_game *game, int player)
{
    (void)player;
    if (VG3_menu_item(game, "Again")) {
        VG3_game_goto(game, NULL);
    }
    VG3_menu_link(game, "Options", "options");
    VG3_menu_link(game, "Quit", "quit");
}

static void orb_run(void *vgame, struct vg3_ofunc_object *self)
{
    struct vg3_ofunc *world = ((struct vg3_game *)vgame)->ofstruct;
    const struct hero *hero = VG3_ofunc_objlist_find_id(world, VG3_parent(self))->ostruct;
    const int angle = (int)(VG3_step_count(world) % 80) * (TURN / 80) +
                      ((struct orb *)self->ostruct)->number * TURN / hero->orbs;
    VG3_attach_to(self, VG3_parent(self),
                  (struct vg3_point){VG3_cos(angle, 34), VG3_sin(angle, 34)});
}

/* A contact begins once, so a weapon that passes through a foe hurts it once. */
static void strike(void *vgame, const struct vg3_event *event, void *context)
{
    (void)context;
    struct vg3_game *game = vgame;
    if (!event->objp1 || !event->objp2) {
        return;
    }
    if (strcmp(event->objp1->oid, "bolt") == 0 &&
        ++((struct shot *)event->objp1->ostruct)->hits == PIERCES) {
        VG3_free(game, event->objp1);
    }
    struct foe *foe = event->objp2->ostruct;
    if (--foe->health == 0) {
        const struct vg3_rect rect = VG3_rect_of(event->objp2);
        const struct kind *kind = &kinds[foe->kind];
        VG3_free(game, event->objp2);
        VG3_var_add(game->ofstruct, "kills", 1);
        VG3_particles(game, rect, &(struct vg3_burst){5, .color = kind->color});
        VG3_free_after(VG3_game_spawn(game, "gem", rect.x, rect.y), 10 * SECOND);
        for (int i = 0; i < 2 && kind->habit == SPLITS; i++) {
            VG3_game_spawn(game, "rat", rect.x, rect.y);
        }
    }
}

/* A foe bites for as long as it touches the hero. Spit and gems are used up. */
static void touch(void *vgame, const struct vg3_event *event, void *context)
{
    (void)context;
    if (event->objp1 && event->objp2 && event->kind != VGAG3_EVENT_LEAVE) {
        struct hero *hero = event->objp1->ostruct;
        const bool is_gem = strcmp(event->objp2->oid, "gem") == 0;
        const bool is_spit = strcmp(event->objp2->oid, "spit") == 0;
        hero->gems += is_gem;
        hero->wounds += is_gem ? 0 : is_spit ? 20 : 1;
        VG3_free(vgame, is_gem || is_spit ? event->objp2 : NULL);
    }
}

static void draw_face(struct vg3_game *game, struct vg3_rect rect, uint32_t color, uint32_t eyes)
{
    const struct vg3_point middle = VG3_centre(rect);
    VG3_draw_disc(game, rect, color);
    VG3_draw_box(game, (struct vg3_rect){middle.x - 2, middle.y - 1, 1, 2}, eyes);
    VG3_draw_box(game, (struct vg3_rect){middle.x + 1, middle.y - 1, 1, 2}, eyes);
}

static void foe_draw(void *vgame, struct vg3_ofunc_object *self)
{
    const struct foe *foe = self->ostruct;
    draw_face(vgame, VG3_rect_of(self), kinds[foe->kind].color,
              foe->sees_hero ? 0xb00010 : 0x101018);
}

static void hero_draw(void *vgame, struct vg3_ofunc_object *self)
{
    const struct vg3_rect rect = VG3_rect_of(self);
    const struct hero *hero = self->ostruct;
    const int left = HEALTH - hero->wounds;
    draw_face(vgame, rect, hero->player ? 0xffa030 : 0xffffff, 0x101018);
    VG3_draw_box(vgame, (struct vg3_rect){rect.x - 4, rect.y - 5, 20 * left / HEALTH, 2}, 0x60ff70);
}

static void wall_draw(void *vgame, struct vg3_ofunc_object *self)
{
    VG3_draw_box(vgame, VG3_rect_of(self), 0x4a5568);
    VG3_draw_outline(vgame, VG3_rect_of(self), 0x39424f);
}

static void dot_draw(void *vgame, struct vg3_ofunc_object *self)
{
    const bool is_gem = self->drawlevel == GEM_LAYER, is_spit = self->drawlevel == FOE_LAYER;
    VG3_draw_disc(vgame, VG3_rect_of(self), is_gem ? 0x40e0ff : is_spit ? 0x90ff30 : 0xffe040);
}

static void hud(struct vg3_game *game)
{
    VG3_draw_text(game, 8, 8, &(struct vg3_text){.scale = 2, .shadow = 0xff000000},
                  "kills %lld  best %lld", (long long)VG3_var(game->ofstruct, "kills"),
                  (long long)VG3_best(game));
}

#define DISC(SIZE, LAYER) .round = 1, .width = (SIZE), .height = (SIZE), .drawlevel = (LAYER)

static const struct vg3_property arena_properties[] = {{.name = "foes"}, {0}};

static const struct vg3_ofunc_objfunc types[] = {
    {"arena", VGAG3_STATE(struct arena), .f_init = arena_init, .f_run = arena_run,
     .properties = arena_properties},
    {"wall", .categories = SOLID, .f_draw = wall_draw},
    {"hero", VGAG3_STATE(struct hero), DISC(12, HERO_LAYER), .f_init = hero_init, .f_run = hero_run,
     .moves = VGAG3_MOVES, .f_draw = hero_draw},
    {"orb", VGAG3_STATE(struct orb), DISC(12, WEAPON_LAYER), .categories = WEAPON, .f_run = orb_run,
     .f_draw = dot_draw},
    {"bolt", VGAG3_STATE(struct shot), DISC(5, WEAPON_LAYER), .categories = WEAPON,
     .moves = VGAG3_MOVES, .f_draw = dot_draw},
    {"spit", VGAG3_STATE(struct shot), DISC(4, FOE_LAYER), .moves = VGAG3_MOVES,
     .f_draw = dot_draw},
    {"gem", DISC(5, GEM_LAYER), .f_draw = dot_draw},
};

static const struct vg3_ofunc_objobjfunc pairs[] = {
    {.categories1 = FOE, .categories2 = FOE, .response = VGAG3_CROWD},
    {.categories1 = FOE, .oid2 = "hero", .response = VGAG3_GIVE_WAY},
    {.categories1 = FOE, .categories2 = SOLID, .response = VGAG3_SLIDE},
    {"ghost", .categories2 = SOLID, .response = VGAG3_PASS},
    {"hero", .categories2 = SOLID, .response = VGAG3_SLIDE},
    {"bolt", .categories2 = SOLID, .response = VGAG3_DESTROY_FIRST},
    {"spit", .categories2 = SOLID, .response = VGAG3_DESTROY_FIRST},
};

static const struct vg3_subscription subscriptions[] = {
    {.categories1 = WEAPON, .categories2 = FOE, .kind = VGAG3_EVENT_ENTER, .f_event = strike},
    {"hero", .categories2 = FOE, .f_event = touch},
    {"hero", "spit", .f_event = touch},
    {"hero", "gem", .f_event = touch},
};

VGAG3_PLUGIN(horde, VGAG3_TYPES(types), VGAG3_PAIRS(pairs), VGAG3_SUBSCRIPTIONS(subscriptions))

static int setup(struct vg3_game *game)
{
    static const struct vg3_goal goal = {.oid = "hero"};
    for (const struct kind *kind = kinds; kind < kinds + VGAG3_COUNT(kinds); kind++) {
        struct vg3_ofunc_objfunc type = {VGAG3_STATE(struct foe), DISC(kind->size, FOE_LAYER),
                                         .categories = FOE,       .f_init = foe_init,
                                         .moves = VGAG3_MOVES,    .goal = &goal,
                                         .speed = kind->speed,    .f_draw = foe_draw};
        snprintf(type.oid, sizeof type.oid, "%s", kind->name);
        if (VG3_ofunc_add_objfunc(game->ofstruct, &type) < 0) {
            return -1;
        }
    }
    return 0;
}

static const struct vg3_action actions[] = {
    {"left", {"A", "Left"}, .pad = "-leftx, dpleft"},
    {"right", {"D", "Right"}, .pad = "+leftx, dpright"},
    {"up", {"W", "Up"}, .pad = "-lefty, dpup"},
    {"down", {"S", "Down"}, .pad = "+lefty, dpdown"},
    {"aim left", {NULL, "J"}, .pad = "-rightx"},
    {"aim right", {NULL, "L"}, .pad = "+rightx"},
    {"aim up", {NULL, "I"}, .pad = "-righty"},
    {"aim down", {NULL, "K"}, .pad = "+righty"},
    {"aim at pointer", .keys = {"Mouse Left"}},
    {0},
};

static const struct vg3_menu menus[] = {
    {"level-up", level_up, .title = "Level up"}, {"overrun", overrun, .title = "Overrun"}, {0}};

int main(int argc, char **argv)
{
    vg3_pluginfunc *const plugins[] = {vg3_plugin_horde, NULL};
    const struct vg3_config config = {.name = "horde",
                                      .width = WIDTH,
                                      .height = HEIGHT,
                                      .plugins = plugins,
                                      .actions = actions,
                                      .menus = menus,
                                      .data = ".",
                                      .level = "horde.level",
                                      .f_setup = setup,
                                      .f_hud = hud};
    return VG3_game_main(&config, argc, argv);
}
