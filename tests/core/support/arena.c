#include "arena.h"

#include <stdlib.h>
#include <string.h>

enum { MOVER = 1, MAX_POPULATION = 2000, MAX_SPEED = 9000 };

/* The state of the type that is written in the VgaGames3 way. */
struct bat {
    struct vg3_rect rect;
    int32_t xdelta, ydelta, xremainder, yremainder;
};

static void must(const struct arena *arena, bool succeeded)
{
    EXPECT(succeeded || arena->lenient);
}

static void mix(struct arena *arena, int64_t value)
{
    arena->digest = (arena->digest ^ (uint64_t)value) * UINT64_C(0x100000001B3);
}

static int pick(const struct arena *arena, int low, int high)
{
    return VG3_random(arena->world, low, high);
}

/* A damaged snapshot may hold any number. */
static int bounded(int64_t value, int limit)
{
    return (int)(value < -limit ? -limit : smaller(value, limit));
}

static int width_of(const struct arena *arena)
{
    return 100 + 12 * abs(bounded(VG3_var(arena->world, "population"), MAX_POPULATION));
}

static struct vg3_rect somewhere(const struct arena *arena, int size)
{
    const int x = pick(arena, 0, width_of(arena) - size);
    return RECT(x, pick(arena, 0, 100), size, size);
}

static struct vg3_ofunc_object *spawn(struct arena *arena, struct vg3_spawn what)
{
    struct vg3_ofunc_object *objp = VG3_spawn(arena, arena->world, &what);
    must(arena, objp);
    return objp;
}

static struct vg3_motion *motion_of(const struct vg3_ofunc_object *objp)
{
    struct vg3_motion *motion = objp->ostruct;
    motion->vx = bounded(motion->vx, MAX_SPEED);
    motion->vy = bounded(motion->vy, MAX_SPEED);
    return motion;
}

/* Gives whether the mover lives. */
static bool after_move(struct arena *arena, int result)
{
    mix(arena, result);
    must(arena, result >= 0);
    return result != VGAG3_COLL_RETURN_DEAD;
}

static int init_mover(void *vgame, struct vg3_ofunc_object *objp, const struct vg3_spawn *what)
{
    struct arena *arena = vgame;
    const int degrees = pick(arena, 0, 359);
    must(arena, VG3_aim(objp->ostruct, degrees, pick(arena, 300, 4000)) == 0);
    must(arena, VG3_free_after(objp, pick(arena, 5, what->parent ? 20 : 200)) == 0);
    must(arena, VG3_timer(arena->world, objp->instanceid, pick(arena, 0, 30), degrees) == 0);
    must(arena, VG3_escape(objp, 8) >= 0);
    motion_of(objp)->nudge = pick(arena, 0, 3);
    objp->drawlevel = pick(arena, -2, 2);
    objp->subid = (unsigned short)degrees;
    return 0;
}

static void run_flier(void *vgame, struct vg3_ofunc_object *objp)
{
    after_move(vgame, VG3_move(vgame, objp, motion_of(objp)));
}

static void run_walker(void *vgame, struct vg3_ofunc_object *objp)
{
    struct arena *arena = vgame;
    motion_of(objp)->vy += 300;
    if (VG3_probe(objp, VGAG3_COLLSIDE_BOTTOM) && pick(arena, 0, 20) == 0) {
        motion_of(objp)->vx = pick(arena, -2500, 2500);
        motion_of(objp)->vy = VG3_drop_through(objp) ? 0 : -5000;
    }
    after_move(arena, VG3_walk(arena, objp, motion_of(objp)));
}

static void run_lift(void *vgame, struct vg3_ofunc_object *objp)
{
    struct arena *arena = vgame;
    const bool outwards = VG3_step_count(arena->world) % 80 < 40;
    motion_of(objp)->vx = outwards ? 700 : -700;
    motion_of(objp)->vy = outwards ? -1300 : 1300;
    after_move(arena, VG3_move_solid(arena, objp, motion_of(objp)));
}

static void shoot(struct arena *arena, const struct vg3_ofunc_object *shooter)
{
    const struct vg3_rect from = VG3_rect_of(shooter);
    const struct vg3_point eye = {from.x, from.y};
    const struct vg3_filter prey = {.categories = MOVER, .except = shooter->instanceid};
    struct vg3_hit hits[3];
    if (VG3_query_nearest(VG3_tree(arena->world), eye, &prey, hits, 3) < 1) {
        return;
    }
    const struct vg3_rect target = hits[0].rect;
    const int count =
        VG3_query_ray(VG3_tree(arena->world), eye, POINT(target.x, target.y), NULL, hits, 3);
    for (int i = 0; i < count; i++) {
        mix(arena, hits[i].id + hits[i].distance);
    }
    mix(arena, VG3_query_radius(arena->radar, eye, 50, NULL, hits, 3));
    struct vg3_ofunc_object *shot = spawn(
        arena, (struct vg3_spawn){"shot", {eye.x, eye.y, 2, 2}, .parent = shooter->instanceid});
    must(arena, shot && VG3_aim_at(shot->ostruct, from, target, 6000) == 0);
}

static void on_own_event(void *vgame, struct vg3_ofunc_object *objp, const struct vg3_event *event)
{
    struct arena *arena = vgame;
    if (event->kind == VGAG3_EVENT_TIMER) {
        shoot(arena, objp);
    } else if (event->kind == VGAG3_EVENT_CHILD_DIED) {
        must(arena, VG3_attach(objp, arena->charge));
    } else if (event->kind == VGAG3_EVENT_CRUSH) {
        VG3_free(arena, objp);
    } else {
        must(arena, VG3_timer(arena->world, objp->instanceid, 3, 0) == 0);
    }
}

static void on_any_event(void *vgame, const struct vg3_event *event, void *context)
{
    struct arena *arena = vgame;
    const int64_t facts[] = {event->kind, event->id1,  event->id2,  event->side,
                             event->at.x, event->at.y, event->value};
    for (int i = 0; i < COUNT(facts); i++) {
        mix(arena, facts[i]);
    }
    if (event->kind == VGAG3_EVENT_ENTER && pick(arena, 0, 30) == 0) {
        must(arena, VG3_var_add(arena->world, context, 1) == 0);
        const struct vg3_event news = {VGAG3_EVENT_GAME, event->id1, .value = -event->side};
        must(arena, VG3_publish(arena->world, &news) == 0);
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

static void add_bat(struct arena *arena)
{
    struct bat bat = {.rect = somewhere(arena, 5), .xdelta = 100};
    bat.ydelta = pick(arena, -100, 100);
    struct vg3_ofunc_object *objp = load_bat(arena, &bat, sizeof bat, 0);
    if (!objp || VG3_ofunc_objlist_insert(arena->world, objp) < 0) {
        must(arena, false);
        free(objp);
        return;
    }
    must(arena, VG3_free_after(objp, pick(arena, 10, 100)) == 0);
}

static void run_bat(void *vgame, struct vg3_ofunc_object *objp)
{
    struct arena *arena = vgame;
    struct vg3_quadtree *tree = VG3_tree(arena->world);
    struct bat *bat = objp->ostruct;
    VG3_coll_q_remove(tree, objp);
    if (after_move(arena, VG3_move_object_check_collision(
                              arena, arena->world, tree, objp, &bat->rect, 25, &bat->xdelta,
                              &bat->ydelta, &bat->xremainder, &bat->yremainder))) {
        const struct vg3_coll coll = {.rect = bat->rect, .optr = objp};
        must(arena, VG3_coll_q_insert(tree, &coll) == 0);
        must(arena, VG3_coll_q_insert(arena->radar, &coll) == 0);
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
    struct arena *arena = context;
    uint32_t *charges = batch->columns[0];
    for (size_t i = 0; i < batch->count; i++) {
        /* The order of a walk decides the future here, so a snapshot has to keep it. */
        charges[i] += (uint32_t)pick(arena, 1, 9);
        if (charges[i] > 100) {
            must(arena, VG3_detach(batch->objects[i], arena->charge) == 0);
        }
    }
}

static void manage(void *vgame)
{
    static const char *const names[] = {"ball", "ball", "ball", "hero", "crate"};
    struct arena *arena = vgame;
    const int movers =
        VG3_query_all(arena->world, &(struct vg3_filter){.categories = MOVER}, NULL, 0);
    for (int i = bounded(VG3_var(arena->world, "population"), MAX_POPULATION); i > movers; i--) {
        const int kind = pick(arena, 0, COUNT(names));
        if (kind == COUNT(names)) {
            add_bat(arena);
        } else {
            spawn(arena, (struct vg3_spawn){names[kind], .rect = somewhere(arena, 6)});
        }
    }
    must(arena, VG3_each_with(arena->world, &arena->charge, 1, drain, arena) == 0);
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

static const struct vg3_subscription subscriptions[] = {{NULL, NULL, 0, on_any_event, NULL},
                                                        {"hero", "ball", 0, on_any_event, "kicks"},
                                                        {"ball", "ball", 0, on_any_event, "bumps"},
                                                        {"bat", "shot", 0, on_any_event, "kills"}};

void open_arena(struct arena *arena)
{
    static const struct vg3_plugin game = {VGAG3_ABI, "arena", VGAG3_TYPES(types),
                                           VGAG3_PAIRS(pairs), VGAG3_SUBSCRIPTIONS(subscriptions)};
    *arena = (struct arena){.world = new_world(), .radar = VG3_coll_q_new(NULL, 0, 0)};
    EXPECT(VG3_tree(arena->world));
    EXPECT_OK(VG3_tree_join(arena->world, arena->radar));
    EXPECT_OK(VG3_plugin_add(arena->world, &game));
    arena->charge = VG3_component(arena->world, "charge", sizeof(uint32_t));
    EXPECT(arena->charge >= 0);
}

void populate(struct arena *arena, uint64_t seed, int population)
{
    VG3_seed(arena->world, seed);
    EXPECT_OK(VG3_var_set(arena->world, "population", population));
    const int width = width_of(arena);
    put(arena->world, "wall", RECT(-20, -20, width + 40, 20));
    put(arena->world, "wall", RECT(-20, 140, width + 40, 20));
    put(arena->world, "wall", RECT(-20, 0, 20, 140));
    put(arena->world, "wall", RECT(width, 0, 20, 140));
    for (int x = 0; x + 150 <= width; x += 150) {
        spawn(arena, (struct vg3_spawn){"wall", {x, 124, 32, 16}, .slope = {0, 16}});
        spawn(arena, (struct vg3_spawn){"wall", {x + 32, 124, 16, 16}, .slope = {16, 0}});
        put(arena->world, "ledge", RECT(x + 50, 110, 40, 3));
        put(arena->world, "lift", RECT(x + 90, 134, 30, 4));
    }
}

void close_arena(struct arena *arena)
{
    VG3_ofunc_objlist_call_free(arena->world, arena, NULL);
    VG3_ofunc_free(arena->world);
    VG3_coll_q_free(arena->radar);
}

uint64_t play_arena(uint64_t seed, int population, int steps)
{
    struct arena arena;
    open_arena(&arena);
    populate(&arena, seed, population);
    for (int step = 0; step < steps; step++) {
        run_steps(arena.world, &arena, 1);
        EXPECT_OK(VG3_ofunc_objlist_call_draw(arena.world, &arena));
    }
    const uint64_t hash = VG3_hash(arena.world);
    EXPECT(hash != 0);
    close_arena(&arena);
    return hash ^ arena.digest;
}
