/* A survivors game: 20,000 foes chase you through a generated arena. The arrow keys or WASD walk,
 * and the weapons fire by themselves. Gems bring levels, and each level one more orb.
 *
 *     cc horde.c -o horde $(pkg-config --cflags --libs vg3obj-host) */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vg3obj-host.h>

enum { FOE = 1 << 0, WEAPON = 1 << 1, SOLID = 1 << 2 };
enum { GEM_LAYER = 1, FOE_LAYER, WEAPON_LAYER, HERO_LAYER };
enum { TILE = 16, ROOM = 16, WALL = 1, SECOND = VGAG3_STEPS_PER_SECOND, TURN = 360 * VGAG3_DEGREE };
enum { HEALTH = 1500, MAX_LEVEL = 12, SIGHT = 160, CALM = 420, PIERCES = 12, MOST_NEAR = 2048 };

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
VGAG3_STRUCT(hero, (struct vg3_motion, motion), (int32_t, wounds, gems, level));
VGAG3_STRUCT(foe, (struct vg3_chaser, chaser), (int32_t, kind, health), (bool, sees_hero));
VGAG3_STRUCT(shot, (struct vg3_motion, motion), (int32_t, hits));
VGAG3_STRUCT(orb, (int32_t, number));

static struct vg3_ofunc_object *the_hero(const struct vg3_game *game)
{
    return VG3_ofunc_objlist_find_id(game->ofstruct, (unsigned int)VG3_var(game->ofstruct, "hero"));
}

static struct vg3_point centre_of(struct vg3_rect rect)
{
    return (struct vg3_point){rect.x + rect.w / 2, rect.y + rect.h / 2};
}

static bool is_near(struct vg3_rect one, struct vg3_rect other, int distance)
{
    return VG3_length(one.x - other.x, one.y - other.y) < distance;
}

static void shoot(struct vg3_game *game, const char *oid, struct vg3_rect from,
                  struct vg3_rect target, int speed)
{
    struct vg3_ofunc_object *objp = VG3_game_spawn(game, oid, from.x + 2, from.y + 2);
    if (objp) {
        VG3_aim_at(&((struct shot *)objp->ostruct)->motion, from, target, speed);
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

/* Tops up the horde, out of the hero's view. */
static void arena_run(void *vgame, struct vg3_ofunc_object *self)
{
    struct vg3_game *game = vgame;
    const struct vg3_rect hero = VG3_rect_of(the_hero(game));
    const int last = VG3_game_bounds(game).w - 2 * TILE;
    const int missing =
        ((struct arena *)self->ostruct)->foes -
        VG3_query_all(game->ofstruct, &(struct vg3_filter){.categories = FOE}, NULL, 0);
    for (int i = 0; i < missing && i < 500; i++) {
        const int kind = VG3_random(game->ofstruct, 0, VGAG3_COUNT(kinds) - 1);
        const int x = VG3_random(game->ofstruct, TILE, last),
                  y = VG3_random(game->ofstruct, TILE, last);
        if (!is_near((struct vg3_rect){x, y, 1, 1}, hero, CALM)) {
            VG3_game_spawn(game, kinds[kind].name, x, y);
        }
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
                     VG3_query_ray(game->qdtr, centre_of(own), centre_of(hero),
                                   &(struct vg3_filter){.categories = SOLID}, &wall, 1) == 0;
    foe->chaser.boost = foe->sees_hero && kind->habit == CHARGES ? kind->speed : 0;
    if (foe->sees_hero && kind->habit == SPITS && VG3_random(game->ofstruct, 0, 9) == 0) {
        shoot(game, "spit", own, hero, 1500);
    }
}

/* Twice a second, the foes that may see the hero or have just lost sight of him look for him. */
static void be_seen(struct vg3_game *game, struct vg3_rect hero)
{
    static struct vg3_hit near[MOST_NEAR];
    const int count =
        VG3_step_count(game->ofstruct) % (SECOND / 2)
            ? 0
            : VG3_query_radius(game->qdtr, centre_of(hero), 2 * SIGHT,
                               &(struct vg3_filter){.categories = FOE}, near, MOST_NEAR);
    for (int i = 0; i < count && i < MOST_NEAR; i++) {
        look(game, VG3_ofunc_objlist_find_id(game->ofstruct, near[i].id), hero);
    }
}

static void level_up(struct vg3_game *game, struct vg3_ofunc_object *self)
{
    struct hero *hero = self->ostruct;
    struct vg3_ofunc_object *orb =
        VG3_spawn(game, game->ofstruct,
                  &(struct vg3_spawn){"orb", VG3_rect_of(self), .parent = self->instanceid});
    if (orb) {
        ((struct orb *)orb->ostruct)->number = hero->level++;
        hero->wounds = hero->gems = 0;
        VG3_particles(game, VG3_rect_of(self), &(struct vg3_burst){60, .color = 0x70f0ff});
    }
}

static int hero_init(void *vgame, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    (void)spawn;
    ((struct hero *)self->ostruct)->motion.nudge = 5;
    level_up(vgame, self);
    VG3_var_set(VG3_world_of(self), "hero", self->instanceid);
    VG3_var_set(VG3_world_of(self), "kills", 0);
    return VG3_camera_follow(vgame, self);
}

static void hero_run(void *vgame, struct vg3_ofunc_object *self)
{
    struct vg3_game *game = vgame;
    struct hero *hero = self->ostruct;
    const int x = VG3_axis(game, 0, "left", "right"), y = VG3_axis(game, 0, "up", "down");
    VG3_aim(&hero->motion, VG3_angle(x, y) / VGAG3_DEGREE, x || y ? 1600 : 0);
    VG3_move(game, self, &hero->motion);
    const struct vg3_rect own = VG3_rect_of(self);
    struct vg3_hit foe;
    if (VG3_step_count(game->ofstruct) % (uint64_t)(MAX_LEVEL + 2 - hero->level) == 0 &&
        VG3_query_nearest(game->qdtr, centre_of(own), &(struct vg3_filter){.categories = FOE}, &foe,
                          1) > 0) {
        shoot(game, "bolt", own, foe.rect, 6000);
    }
    be_seen(game, own);
    if (hero->gems >= 10 * hero->level && hero->level < MAX_LEVEL) {
        level_up(game, self);
    }
    if (hero->wounds >= HEALTH) {
        VG3_best_offer(game, VG3_var(game->ofstruct, "kills"));
        VG3_game_goto(game, NULL);
    }
}

static void orb_run(void *vgame, struct vg3_ofunc_object *self)
{
    const int count = ((struct hero *)the_hero(vgame)->ostruct)->level;
    const int angle = (int)(VG3_step_count(VG3_world_of(self)) % 80) * (TURN / 80) +
                      ((struct orb *)self->ostruct)->number * TURN / count;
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
    const struct vg3_point middle = centre_of(rect);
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
    const int left = HEALTH - ((struct hero *)self->ostruct)->wounds;
    draw_face(vgame, rect, 0xffffff, 0x101018);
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
    const int orbs = VG3_query_all(game->ofstruct, &(struct vg3_filter){.oid = "orb"}, NULL, 0);
    VG3_draw_text(game, 8, 8, &(struct vg3_text){.scale = 2, .shadow = 0xff000000},
                  "level %d  kills %lld  best %lld", orbs,
                  (long long)VG3_var(game->ofstruct, "kills"), (long long)VG3_best(game));
}

#define DISC(SIZE, LAYER) .round = 1, .width = (SIZE), .height = (SIZE), .drawlevel = (LAYER)

static const struct vg3_property arena_properties[] = {{.name = "foes"}, {0}};

static const struct vg3_ofunc_objfunc types[] = {
    {"arena", VGAG3_STATE(struct arena), .f_init = arena_init, .f_run = arena_run,
     .properties = arena_properties},
    {"wall", .categories = SOLID, .f_draw = wall_draw},
    {"hero", VGAG3_STATE(struct hero), DISC(12, HERO_LAYER), .f_init = hero_init, .f_run = hero_run,
     .f_draw = hero_draw},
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

int main(int argc, char **argv)
{
    vg3_pluginfunc *const plugins[] = {vg3_plugin_horde, NULL};
    const struct vg3_config config = {.name = "horde",
                                      .plugins = plugins,
                                      .data = ".",
                                      .level = "horde.level",
                                      .f_setup = setup,
                                      .f_hud = hud};
    return VG3_game_main(&config, argc, argv);
}
