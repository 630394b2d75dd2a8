/* The horde on vg3obj, written as examples/horde.c is. */
#include "horde.h"

#include <stdio.h>
#include <stdlib.h>

enum { FOE = 1, WEAPON = 2 };

VGAG3_STRUCT(foe, (struct vg3_chaser, chaser), (int32_t, number, health));

struct game {
    struct vg3_ofunc *world;
    const struct arena *arena;
    struct vg3_ofunc_object *hero, *orbs[ORBS];
    struct vg3_ofunc_object **foes; /* by number */
    uint64_t random;
    int step;
    struct tally tally;
};

static struct vg3_ofunc_object *spawn(struct game *game, const char *oid, struct vg3_point at,
                                      int size)
{
    struct vg3_ofunc_object *objp =
        VG3_spawn(game, game->world, &(struct vg3_spawn){oid, .rect = {at.x, at.y, size, size}});
    must(objp);
    return objp;
}

static void spawn_foe(struct game *game, int number)
{
    const char oid[] = {(char)('a' + number % FOE_KINDS), '\0'};
    const struct vg3_point at = horde_start(game->arena, &game->random);
    game->foes[number] = spawn(game, oid, at, foe_size(number));
    *(struct foe *)game->foes[number]->ostruct =
        (struct foe){.number = number, .health = FOE_HEALTH};
}

static bool can_see(const struct game *game, struct vg3_point from, struct vg3_point to)
{
    const int64_t x = to.x - from.x, y = to.y - from.y;
    struct vg3_hit wall;
    return x * x + y * y < (int64_t)SIGHT * SIGHT &&
           VG3_query_ray(VG3_tree(game->world), from, to, &(struct vg3_filter){.oid = "wall"},
                         &wall, 1) == 0;
}

/* The foes take turns to look for the hero. */
static void run_arena(void *vgame, struct vg3_ofunc_object *self)
{
    (void)self;
    struct game *game = vgame;
    const struct vg3_point hero = VG3_centre(VG3_rect_of(game->hero));
    const int first = (LOOK_PERIOD - game->step % LOOK_PERIOD) % LOOK_PERIOD;
    for (int number = first; number < game->arena->foes; number += LOOK_PERIOD) {
        const bool sees = can_see(game, VG3_centre(VG3_rect_of(game->foes[number])), hero);
        struct foe *foe = game->foes[number]->ostruct;
        foe->chaser.boost = foe_speed(number, sees) - foe_speed(number, false);
        game->tally.sightings += sees;
    }
}

static const struct vg3_goal goal = {.oid = "hero"};

/* What the library does for a foe that declares its goal. */
static void run_foe(void *vgame, struct vg3_ofunc_object *self)
{
    struct foe *foe = self->ostruct;
    VG3_chase(self, &foe->chaser.motion, &goal, foe_speed(foe->number, foe->chaser.boost > 0));
    VG3_move(vgame, self, &foe->chaser.motion);
}

static void run_hero(void *vgame, struct vg3_ofunc_object *self)
{
    struct game *game = vgame;
    const struct vg3_rect from = VG3_rect_of(self);
    const struct vg3_point to = horde_hero_at(game->arena, game->step);
    VG3_move(
        game, self,
        &(struct vg3_motion){(to.x - from.x) * VGAG3_PIXEL, .vy = (to.y - from.y) * VGAG3_PIXEL});
    for (int i = 0; i < ORBS; i++) {
        must(VG3_attach_to(game->orbs[i], self->instanceid, horde_orb_at(i, game->step)) == 0);
    }
    if (game->step % BOLT_PERIOD == 0) {
        const struct vg3_point velocity = horde_bolt_velocity(game->step);
        *(struct vg3_motion *)spawn(game, "bolt", to, BOLT_SIZE)->ostruct =
            (struct vg3_motion){velocity.x, .vy = velocity.y};
    }
}

static void strike(void *vgame, const struct vg3_event *event, void *context)
{
    (void)context;
    struct game *game = vgame;
    struct foe *foe = event->objp2 ? event->objp2->ostruct : NULL;
    if (foe && --foe->health == 0) {
        spawn_foe(game, foe->number);
        VG3_free(game, event->objp2);
        game->tally.kills++;
    }
}

static void bite(void *vgame, const struct vg3_event *event, void *context)
{
    (void)context;
    ((struct game *)vgame)->tally.bites += event->kind != VGAG3_EVENT_LEAVE;
}

static const struct vg3_ofunc_objfunc types[] = {
    {"arena", .f_run = run_arena},
    {.oid = "wall"},
    {"hero", .f_run = run_hero},
    {"orb", .categories = WEAPON},
    {"bolt", VGAG3_STATE(struct vg3_motion), .moves = VGAG3_MOVES, .categories = WEAPON},
};
static const struct vg3_ofunc_objobjfunc pairs[] = {
    {.categories1 = FOE, .categories2 = FOE, .response = VGAG3_CROWD},
    {.categories1 = FOE, .oid2 = "hero", .response = VGAG3_GIVE_WAY},
    {.categories1 = FOE, .oid2 = "wall", .response = VGAG3_SLIDE},
    {"bolt", "wall", .response = VGAG3_DESTROY_FIRST},
};
static const struct vg3_subscription subscriptions[] = {
    {.categories1 = WEAPON, .categories2 = FOE, .kind = VGAG3_EVENT_ENTER, .f_event = strike},
    {"hero", .categories2 = FOE, .f_event = bite},
};
static const struct vg3_plugin plugin = {VGAG3_ABI, "horde", VGAG3_TYPES(types), VGAG3_PAIRS(pairs),
                                         VGAG3_SUBSCRIPTIONS(subscriptions)};

static void *start(const struct arena *arena, uint64_t seed, struct vg3_ofunc_objfunc foe)
{
    static const struct vg3_cell_kind kinds[] = {[1] = {.oid = "wall"}};
    struct game *game = allocate(1, sizeof *game);
    *game = (struct game){VG3_ofunc_new(), arena,
                          .foes = allocate((size_t)arena->foes, sizeof(void *)), .random = seed};
    must(VG3_plugin_add(game->world, &plugin) == 0);
    for (int i = 0; i < FOE_KINDS; i++) {
        foe.oid[0] = (char)('a' + i);
        foe.categories = FOE;
        foe.speed = foe.goal ? foe_speed(i, false) : 0;
        must(VG3_ofunc_add_objfunc(game->world, &foe) == 0);
    }
    const struct vg3_grid grid = {{0, 0, HORDE_TILE, HORDE_TILE},
                                  arena->side,
                                  arena->side,
                                  VGAG3_KINDS(kinds),
                                  .cells = arena->walls};
    must(VG3_set_grid(spawn(game, "arena", (struct vg3_point){0}, 0), &grid) == 0);
    game->hero = spawn(game, "hero", horde_hero_at(arena, 0), HERO_SIZE);
    for (int i = 0; i < ORBS; i++) {
        game->orbs[i] = spawn(game, "orb", (struct vg3_point){0}, ORB_SIZE);
    }
    for (int i = 0; i < arena->foes; i++) {
        spawn_foe(game, i);
    }
    return game;
}

static void *start_declared(const struct arena *arena, uint64_t seed)
{
    return start(
        arena, seed,
        (struct vg3_ofunc_objfunc){VGAG3_STATE(struct foe), .moves = VGAG3_MOVES, .goal = &goal});
}

static void *start_discs(const struct arena *arena, uint64_t seed)
{
    return start(arena, seed,
                 (struct vg3_ofunc_objfunc){VGAG3_STATE(struct foe), .moves = VGAG3_MOVES,
                                            .goal = &goal, .round = 1});
}

static void *start_by_calls(const struct arena *arena, uint64_t seed)
{
    return start(arena, seed,
                 (struct vg3_ofunc_objfunc){VGAG3_STATE(struct foe), .f_run = run_foe});
}

static void step(void *vgame)
{
    struct game *game = vgame;
    must(VG3_step(game->world, game) == 0);
    game->step++;
}

static void finish(void *vgame, struct tally *tally)
{
    struct game *game = vgame;
    const int count = game->arena->foes;
    unsigned int *ids = allocate((size_t)count, sizeof *ids);
    must(VG3_query_all(game->world, &(struct vg3_filter){.categories = FOE}, ids, count) == count);
    for (int i = 0; i < count; i++) {
        tally->rects[i] = VG3_rect_of(VG3_ofunc_objlist_find_id(game->world, ids[i]));
    }
    game->tally.rects = tally->rects;
    *tally = game->tally;
    free(ids);
    free(game->foes);
    VG3_ofunc_free(game->world);
    free(game);
}

const struct horde_player horde_declared = {start_declared, step, finish};
const struct horde_player horde_of_discs = {start_discs, step, finish};
const struct horde_player horde_by_calls = {start_by_calls, step, finish};
