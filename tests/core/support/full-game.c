#include "full-game.h"

#include <stdlib.h>
#include <string.h>

enum { MOVER = 1, MAX_POPULATION = 2000, MAX_SPEED = 9000 };

/* The state of the type that is written in the VgaGames3 way. */
struct bat {
    struct vg3_rect rect;
    int32_t xdelta, ydelta, xremainder, yremainder;
};

static void must(const struct full_game *game, bool succeeded)
{
    EXPECT(succeeded || game->may_fail);
}

static void mix(struct full_game *game, int64_t value)
{
    game->digest = (game->digest ^ (uint64_t)value) * UINT64_C(0x100000001B3);
}

static int pick(const struct full_game *game, int low, int high)
{
    return VG3_random(game->world, low, high);
}

/* A damaged snapshot may hold any number. */
static int bounded(int64_t value, int limit)
{
    return (int)(value < -limit ? -limit : smaller(value, limit));
}

static int width_of(const struct full_game *game)
{
    return 100 + 12 * abs(bounded(VG3_var(game->world, "population"), MAX_POPULATION));
}

static struct vg3_rect somewhere(const struct full_game *game, int size)
{
    const int x = pick(game, 0, width_of(game) - size);
    return RECT(x, pick(game, 0, 100), size, size);
}

static struct vg3_ofunc_object *spawn(struct full_game *game, struct vg3_spawn what)
{
    struct vg3_ofunc_object *objp = VG3_spawn(game, game->world, &what);
    must(game, objp);
    return objp;
}

static struct vg3_motion *motion_of(const struct vg3_ofunc_object *objp)
{
    struct vg3_motion *motion = objp->ostruct;
    motion->vx = bounded(motion->vx, MAX_SPEED);
    motion->vy = bounded(motion->vy, MAX_SPEED);
    return motion;
}

/* Returns whether the mover lives. */
static bool after_move(struct full_game *game, int result)
{
    mix(game, result);
    must(game, result >= 0);
    return result != VGAG3_COLL_RETURN_DEAD;
}

static int init_mover(void *vgame, struct vg3_ofunc_object *objp, const struct vg3_spawn *what)
{
    struct full_game *game = vgame;
    const int degrees = pick(game, 0, 359);
    must(game, VG3_aim(objp->ostruct, degrees, pick(game, 300, 4000)) == 0);
    must(game, VG3_free_after(objp, pick(game, 5, what->parent ? 20 : 200)) == 0);
    must(game, VG3_timer(game->world, objp->instanceid, pick(game, 0, 30), degrees) == 0);
    must(game, VG3_escape(objp, 8) >= 0);
    motion_of(objp)->nudge = pick(game, 0, 3);
    objp->drawlevel = pick(game, -2, 2);
    objp->subid = (unsigned short)degrees;
    return 0;
}

static void run_flier(void *vgame, struct vg3_ofunc_object *objp)
{
    after_move(vgame, VG3_move(vgame, objp, motion_of(objp)));
}

static void run_walker(void *vgame, struct vg3_ofunc_object *objp)
{
    struct full_game *game = vgame;
    motion_of(objp)->vy += 300;
    if (VG3_probe(objp, VGAG3_COLLSIDE_BOTTOM) && pick(game, 0, 20) == 0) {
        motion_of(objp)->vx = pick(game, -2500, 2500);
        motion_of(objp)->vy = VG3_drop_through(objp) ? 0 : -5000;
    }
    after_move(game, VG3_walk(game, objp, motion_of(objp)));
}

static void run_lift(void *vgame, struct vg3_ofunc_object *objp)
{
    struct full_game *game = vgame;
    const bool outwards = VG3_step_count(game->world) % 80 < 40;
    motion_of(objp)->vx = outwards ? 700 : -700;
    motion_of(objp)->vy = outwards ? -1300 : 1300;
    after_move(game, VG3_move_solid(game, objp, motion_of(objp)));
}

static void shoot(struct full_game *game, const struct vg3_ofunc_object *shooter)
{
    const struct vg3_rect from = VG3_rect_of(shooter);
    const struct vg3_point eye = {from.x, from.y};
    const struct vg3_filter targets = {.categories = MOVER, .except = shooter->instanceid};
    struct vg3_hit hits[3];
    if (VG3_query_nearest(VG3_tree(game->world), eye, &targets, hits, 3) < 1) {
        return;
    }
    const struct vg3_rect target = hits[0].rect;
    const int count =
        VG3_query_ray(VG3_tree(game->world), eye, POINT(target.x, target.y), NULL, hits, 3);
    for (int i = 0; i < count; i++) {
        mix(game, hits[i].id + hits[i].distance);
    }
    mix(game, VG3_query_radius(game->second_tree, eye, 50, NULL, hits, 3));
    struct vg3_ofunc_object *shot = spawn(
        game, (struct vg3_spawn){"shot", {eye.x, eye.y, 2, 2}, .parent = shooter->instanceid});
    must(game, shot && VG3_aim_at(shot->ostruct, from, target, 6000) == 0);
}

static void on_own_event(void *vgame, struct vg3_ofunc_object *objp, const struct vg3_event *event)
{
    struct full_game *game = vgame;
    if (event->kind == VGAG3_EVENT_TIMER) {
        shoot(game, objp);
    } else if (event->kind == VGAG3_EVENT_CHILD_DIED) {
        must(game, VG3_attach(objp, game->charge));
    } else if (event->kind == VGAG3_EVENT_CRUSH) {
        VG3_free(game, objp);
    } else {
        must(game, VG3_timer(game->world, objp->instanceid, 3, 0) == 0);
    }
}

static void on_any_event(void *vgame, const struct vg3_event *event, void *context)
{
    struct full_game *game = vgame;
    const int64_t facts[] = {event->kind, event->id1,  event->id2,  event->side,
                             event->at.x, event->at.y, event->value};
    for (int i = 0; i < COUNT(facts); i++) {
        mix(game, facts[i]);
    }
    if (event->kind == VGAG3_EVENT_ENTER && pick(game, 0, 30) == 0) {
        must(game, VG3_var_add(game->world, context, 1) == 0);
        const struct vg3_event published = {VGAG3_EVENT_GAME, event->id1, .value = -event->side};
        must(game, VG3_publish(game->world, &published) == 0);
    }
}

static void draw(void *vgame, struct vg3_ofunc_object *objp)
{
    mix(vgame, objp->instanceid + objp->subid);
}

static struct vg3_ofunc_object *load_bat(void *vgame, const void *bytes, size_t size,
                                         unsigned int version)
{
    (void)vgame;
    struct vg3_ofunc_object *objp =
        size == sizeof(struct bat) && version == 0 ? calloc(1, sizeof *objp + size) : NULL;
    if (objp) {
        set_name(objp->oid, "bat");
        objp->ostruct = memcpy(objp + 1, bytes, size);
    }
    return objp;
}

static size_t save_bat(const struct vg3_ofunc_object *objp, void *bytes, size_t room)
{
    if (room >= sizeof(struct bat)) {
        memcpy(bytes, objp->ostruct, sizeof(struct bat));
    }
    return sizeof(struct bat);
}

static void add_bat(struct full_game *game)
{
    struct bat bat = {.rect = somewhere(game, 5), .xdelta = 100};
    bat.ydelta = pick(game, -100, 100);
    struct vg3_ofunc_object *objp = load_bat(game, &bat, sizeof bat, 0);
    if (!objp || VG3_ofunc_objlist_insert(game->world, objp) < 0) {
        must(game, false);
        free(objp);
        return;
    }
    must(game, VG3_free_after(objp, pick(game, 10, 100)) == 0);
}

static void run_bat(void *vgame, struct vg3_ofunc_object *objp)
{
    struct full_game *game = vgame;
    struct vg3_quadtree *tree = VG3_tree(game->world);
    struct bat *bat = objp->ostruct;
    VG3_coll_q_remove(tree, objp);
    if (after_move(game, VG3_move_object_check_collision(game, game->world, tree, objp, &bat->rect,
                                                         25, &bat->xdelta, &bat->ydelta,
                                                         &bat->xremainder, &bat->yremainder))) {
        const struct vg3_coll coll = {.rect = bat->rect, .optr = objp};
        must(game, VG3_coll_q_insert(tree, &coll) == 0);
        must(game, VG3_coll_q_insert(game->second_tree, &coll) == 0);
    }
}

static int on_bump(void *vgame, struct vg3_ofunc_object *objp1, struct vg3_ofunc_object *objp2,
                   struct vg3_coll_ret *collret)
{
    mix(vgame, objp1->instanceid);
    mix(vgame, objp2->instanceid);
    mix(vgame, collret->side * 2 + collret->inside);
    return VG3_respond(collret, VGAG3_BOUNCE);
}

static void drain(const struct vg3_batch *batch, void *context)
{
    struct full_game *game = context;
    uint32_t *charges = batch->columns[0];
    for (size_t i = 0; i < batch->count; i++) {
        /* The order of iteration decides the future here, so a snapshot has to keep it. */
        charges[i] += (uint32_t)pick(game, 1, 9);
        if (charges[i] > 100) {
            must(game, VG3_detach(batch->objects[i], game->charge) == 0);
        }
    }
}

static void manage(void *vgame)
{
    static const char *const names[] = {"ball", "ball", "ball", "hero", "crate"};
    struct full_game *game = vgame;
    const int movers =
        VG3_query_all(game->world, &(struct vg3_filter){.categories = MOVER}, NULL, 0);
    for (int i = bounded(VG3_var(game->world, "population"), MAX_POPULATION); i > movers; i--) {
        const int kind = pick(game, 0, COUNT(names));
        if (kind == COUNT(names)) {
            add_bat(game);
        } else {
            spawn(game, (struct vg3_spawn){names[kind], .rect = somewhere(game, 6)});
        }
    }
    must(game, VG3_each_with(game->world, &game->charge, 1, drain, game) == 0);
}

#define MOVING(name, run)                                                                          \
    name, .state_size = sizeof(struct vg3_motion), .f_init = init_mover, .f_run = (run),           \
          .f_draw = draw

static const struct vg3_ofunc_objfunc types[] = {
    {"wall", .state_size = 1, .f_manage = manage},
    {"ledge", .state_size = 1},
    {"lift", .state_size = sizeof(struct vg3_motion), .f_run = run_lift},
    {MOVING("shot", run_flier)},
    {MOVING("ball", run_flier), .categories = MOVER},
    {MOVING("hero", run_walker), .categories = MOVER, .movable = 1, .f_event = on_own_event},
    {MOVING("crate", run_walker), .categories = MOVER, .movable = 1, .f_event = on_own_event},
    {"bat", .f_run = run_bat, .f_free = free_own, .f_save = save_bat, .f_load = load_bat,
     .categories = MOVER}};

static const struct vg3_ofunc_objobjfunc pairs[] = {
    {"ball", "ball", .f_collision = on_bump},
    {"ball", "bat", .f_collision = on_bump},
    {"ball", "wall", .response = VGAG3_BOUNCE},
    {"bat", "wall", .response = VGAG3_BOUNCE},
    {"hero", "wall", .response = VGAG3_SLIDE},
    {"crate", "wall", .response = VGAG3_SLIDE},
    {"hero", "lift", .response = VGAG3_SLIDE},
    {"crate", "lift", .response = VGAG3_SLIDE},
    {"hero", "ledge", .response = VGAG3_ONE_WAY},
    {"hero", "crate", .response = VGAG3_PUSH},
    {"crate", "crate", .response = VGAG3_PUSH},
    {"shot", "bat", .response = VGAG3_DESTROY_BOTH},
    {"shot", "wall", .response = VGAG3_DESTROY_FIRST}};

static const struct vg3_subscription subscriptions[] = {
    {NULL, NULL, 0, on_any_event, .context = NULL},
    {"hero", "ball", 0, on_any_event, .context = "kicks"},
    {"ball", "ball", 0, on_any_event, .context = "bumps"},
    {"bat", "shot", 0, on_any_event, .context = "kills"}};

void open_full_game(struct full_game *game)
{
    static const struct vg3_plugin plugin = {VGAG3_ABI, "full_game", VGAG3_TYPES(types),
                                             VGAG3_PAIRS(pairs),
                                             VGAG3_SUBSCRIPTIONS(subscriptions)};
    *game = (struct full_game){.world = new_world(), .second_tree = VG3_coll_q_new(NULL, 0, 0)};
    EXPECT(VG3_tree(game->world));
    EXPECT_OK(VG3_tree_join(game->world, game->second_tree));
    EXPECT_OK(VG3_plugin_add(game->world, &plugin));
    game->charge = VG3_component(game->world, "charge", sizeof(uint32_t));
    EXPECT(game->charge >= 0);
}

void populate(struct full_game *game, uint64_t seed, int population)
{
    VG3_seed(game->world, seed);
    EXPECT_OK(VG3_var_set(game->world, "population", population));
    const int width = width_of(game);
    put(game->world, "wall", RECT(-20, -20, width + 40, 20));
    put(game->world, "wall", RECT(-20, 140, width + 40, 20));
    put(game->world, "wall", RECT(-20, 0, 20, 140));
    put(game->world, "wall", RECT(width, 0, 20, 140));
    for (int x = 0; x + 150 <= width; x += 150) {
        spawn(game, (struct vg3_spawn){"wall", {x, 124, 32, 16}, .slope = {0, 16}});
        spawn(game, (struct vg3_spawn){"wall", {x + 32, 124, 16, 16}, .slope = {16, 0}});
        put(game->world, "ledge", RECT(x + 50, 110, 40, 3));
        put(game->world, "lift", RECT(x + 90, 134, 30, 4));
    }
}

void close_full_game(struct full_game *game)
{
    VG3_ofunc_objlist_call_free(game->world, game, NULL);
    VG3_ofunc_free(game->world);
    VG3_coll_q_free(game->second_tree);
}

uint64_t play_full_game(uint64_t seed, int population, int steps)
{
    struct full_game game;
    open_full_game(&game);
    populate(&game, seed, population);
    for (int step = 0; step < steps; step++) {
        run_steps(game.world, &game, 1);
        EXPECT_OK(VG3_ofunc_objlist_call_draw(game.world, &game));
    }
    const uint64_t hash = VG3_hash(game.world);
    EXPECT(hash != 0);
    close_full_game(&game);
    return hash ^ game.digest;
}
