/* One use of each public call of the core. Where a call should find or move something, its result
 * is checked, so that a figure is never that of a call that did nothing. */
#include "operations.h"

#include "measure.h"

#include <errno.h>
#include <stdlib.h>

/* Defines a call from an expression that is true if it did its job. */
#define CALL(name, ...)                                                                            \
    static int64_t name(struct test_world *test, const struct room *room)                          \
    {                                                                                              \
        (void)test, (void)room;                                                                    \
        return (__VA_ARGS__) ? 0 : -1;                                                             \
    }
#define HITS test->hits, (int)COUNT(test->hits)
#define THE(role) room->objects[role]

static const struct vg3_filter coins = {.oid = "coin"}, by_category = {.categories = 1};

static struct vg3_rect shifted(struct vg3_rect rect, int x, int y)
{
    return (struct vg3_rect){rect.x + x, rect.y + y, rect.w, rect.h};
}

static struct vg3_rect around(const struct room *room)
{
    return (struct vg3_rect){room->centre.x - 64, room->centre.y - 64, 128, 128};
}

static struct vg3_point corner(const struct room *room, enum role role)
{
    return (struct vg3_point){room->rects[role].x, room->rects[role].y};
}

static bool find(struct vg3_quadtree *qdtr, struct vg3_rect rect)
{
    struct vg3_coll *found = NULL;
    int count = VG3_coll_q_find(qdtr, &rect, NULL, &found);
    free(found);
    return count > 0;
}

static void see_cell(void *context, struct vg3_rect cell, int depth, int entries)
{
    (void)context, (void)cell, (void)depth, (void)entries;
}

CALL(find_around, find(test->qdtr, around(room)))
CALL(rect_by_type, VG3_query_rect(test->qdtr, around(room), &coins, HITS) == 1)
CALL(rect_by_category, VG3_query_rect(test->qdtr, around(room), &by_category, HITS) == 1)
CALL(radius, VG3_query_radius(test->qdtr, room->centre, 64, NULL, HITS) > 0)
CALL(nearest_eight, VG3_query_nearest(test->qdtr, room->centre, NULL, test->hits, 8) == 8)
CALL(nearest_coin, VG3_query_nearest(test->qdtr, corner(room, HERO), &coins, test->hits, 1) == 1)
CALL(nearest_absent,
     VG3_query_nearest(test->qdtr, room->centre, &(struct vg3_filter){.oid = "own"}, HITS) == 0)
CALL(sweep, VG3_query_sweep(test->qdtr, shifted(room->rects[COIN], 0, 9),
                            (struct vg3_point){-60, 90}, NULL, test->hits, 1) == 1)
CALL(ray_all,
     VG3_query_ray(test->qdtr, room->centre,
                   (struct vg3_point){room->centre.x + 300, room->centre.y + 400}, NULL, HITS) > 0)
CALL(query_all, VG3_query_all(test->world, &coins, test->ids, test->room_count) == test->room_count)
CALL(tree_cells, VG3_tree_cells(test->qdtr, around(room), see_cell, NULL) > 0)

/* Moves an instance by 2 pixels to and fro, and tells whether it got anywhere. */
static bool move_to_and_fro(const struct test_world *test, struct vg3_ofunc_object *objp, int vy,
                            int (*move)(void *, struct vg3_ofunc_object *, struct vg3_motion *))
{
    struct vg3_motion motion = {.vx = 2 * VGAG3_PIXEL * test->direction, .vy = vy};
    int x = VG3_rect_of(objp).x;
    return move(NULL, objp, &motion) >= 0 && VG3_rect_of(objp).x != x;
}

static bool put_back(const struct room *room, enum role role)
{
    return VG3_place(THE(role), room->rects[role]) == 0;
}

static bool push(const struct room *room)
{
    struct vg3_motion motion = {.vx = 2 * VGAG3_PIXEL};
    return VG3_move(NULL, THE(HERO), &motion) >= 0 &&
           VG3_rect_of(THE(CRATE)).x > room->rects[CRATE].x && put_back(room, HERO) &&
           put_back(room, CRATE);
}

/* The rider jumps from below at the lift's corner, which is 2 pixels in its way. */
static bool nudge(const struct room *room)
{
    struct vg3_motion motion = {.vy = -2 * VGAG3_PIXEL, .nudge = 4};
    struct vg3_rect below_lift = shifted(room->rects[RIDER], 30, 32);
    return VG3_place(THE(RIDER), below_lift) == 0 && VG3_move(NULL, THE(RIDER), &motion) >= 0 &&
           VG3_rect_of(THE(RIDER)).x > below_lift.x;
}

CALL(move_free, move_to_and_fro(test, THE(COIN), 0, VG3_move))
CALL(walk_floor, move_to_and_fro(test, THE(RIDER), VGAG3_PIXEL, VG3_walk))
CALL(walk_ledge, move_to_and_fro(test, THE(LEDGE_HERO), VGAG3_PIXEL, VG3_walk))
CALL(walk_slope, move_to_and_fro(test, THE(SLOPE_HERO), VGAG3_PIXEL, VG3_walk))
CALL(carry, move_to_and_fro(test, THE(LIFT), 0, VG3_move_solid))
CALL(push_crate, push(room))
CALL(nudge_corner, nudge(room))
CALL(probe, VG3_probe(THE(HERO), VGAG3_COLLSIDE_BOTTOM) == THE(FLOOR)->instanceid)
CALL(fits, VG3_fits(THE(HERO), shifted(room->rects[HERO], -4, 0)) == 1)
CALL(place, VG3_place(THE(HERO), shifted(room->rects[HERO], 0, 40 * test->direction)) == 0)
CALL(try_place, VG3_try_place(THE(RIDER), shifted(room->rects[RIDER], 4 * test->direction, 0)) == 1)
CALL(escape,
     VG3_place(THE(HERO), shifted(room->rects[HERO], 0, 6)) == 0 && VG3_escape(THE(HERO), 32) == 1)
CALL(drop_through, VG3_drop_through(THE(LEDGE_HERO)) == 1 && put_back(room, LEDGE_HERO))
CALL(slope, VG3_set_slope(THE(SLOPE), VG3_slope_of(THE(SLOPE))) == 0)
CALL(aim, VG3_aim(THE(HERO)->ostruct, room->centre.x, 3000) == 0)
CALL(aim_at, VG3_aim_at(THE(HERO)->ostruct, room->rects[HERO], room->rects[COIN], 3000) == 0)

static struct vg3_ofunc_object *new_coin(const struct test_world *test, const struct room *room)
{
    const struct vg3_spawn spawn = {.oid = "coin", .rect = room->rects[COIN]};
    return VG3_create(test->world, &spawn);
}

static bool free_coin(struct vg3_ofunc_object *coin)
{
    VG3_free(NULL, coin);
    return coin != NULL;
}

static bool list_and_unlist(const struct test_world *test, bool by_type)
{
    struct vg3_ofunc_object own = {.oid = "own"};
    bool listed = VG3_ofunc_objlist_insert(test->world, &own) == 0;
    if (by_type) {
        VG3_ofunc_objlist_call_free(test->world, NULL, "own");
    } else {
        VG3_ofunc_objlist_remove(test->world, &own);
    }
    return listed;
}

static bool new_world(void)
{
    struct vg3_ofunc *world = VG3_ofunc_new();
    struct vg3_quadtree *qdtr = VG3_coll_q_new(NULL, 0, 0);
    bool made = VG3_tree_join(world, qdtr) == 0 && VG3_plugin_add(world, &test_plugin) == 0;
    VG3_coll_q_free(qdtr);
    VG3_ofunc_free(world);
    return made;
}

static bool read_properties(void)
{
    static const struct vg3_property properties[] = {
        {"name", VGAG3_PROPERTY_TEXT, 0, .text = "Ada"},
        {"speed", VGAG3_PROPERTY_DECIMAL, 1500, .text = NULL},
        {"lives", VGAG3_PROPERTY_INT, 3, .text = NULL}};
    static const struct vg3_spawn spawn = {.properties = properties, .property_count = 3};
    return VG3_property(&spawn, "name") && VG3_property_text(&spawn, "name", NULL) &&
           VG3_property_milli(&spawn, "speed", 0) && VG3_property_int(&spawn, "lives", 0);
}

CALL(create_free, free_coin(new_coin(test, room)))
CALL(init, VG3_init(NULL, THE(COIN), &(struct vg3_spawn){.oid = "coin"}) == 0)
CALL(free_after, VG3_free_after(new_coin(test, room), 0) == 0)
CALL(list_unlist, list_and_unlist(test, false))
CALL(call_free, list_and_unlist(test, true))
CALL(find_id, VG3_ofunc_objlist_find_id(test->world, THE(HERO)->instanceid) == THE(HERO))
CALL(send, VG3_send(NULL, test->world, THE(HERO)->instanceid, NULL) == 0)
CALL(getters, VG3_rect_of(THE(HERO)).w &&VG3_world_of(THE(HERO)) && !VG3_parent(THE(HERO)) &&
                  VG3_tree(test->world) && !VG3_step_count(test->world))
CALL(get_type, VG3_ofunc_get_objfunc(test->world, "coin") && VG3_type_at(test->world, 4))
CALL(properties, read_properties())
CALL(world, new_world())
CALL(replace, VG3_plugin_replace(test->world, NULL, &test_plugin, &test_plugin, NULL) == 0)
CALL(call_run, VG3_ofunc_objlist_call_run(test->world, NULL) == 0)
CALL(call_draw, VG3_ofunc_objlist_call_draw(test->world, NULL) == 0)
CALL(step, VG3_step(test->world, NULL) == 0)
CALL(observe, VG3_observe(test->world, &(struct vg3_observer){0}) == 0)

CALL(attach, VG3_attach(THE(COIN), test->health) && VG3_detach(THE(COIN), test->health) >= 0)
CALL(component_of, VG3_component_of(THE(HERO), test->health))
CALL(component, VG3_component(test->world, "health", sizeof(int32_t)) == test->health)
CALL(publish, VG3_publish(test->world, &(struct vg3_event){.kind = VGAG3_EVENT_GAME,
                                                           .id1 = THE(HERO)->instanceid}) == 0)
CALL(subscribe,
     VG3_unsubscribe(test->world, VG3_subscribe(test->world, test_plugin.subscriptions)) == 0)
CALL(timer, VG3_timer(test->world, THE(HERO)->instanceid, 0, 1) == 0)
/* Each room sets a timer in one pass and cancels it in the next, so that many are pending. */
CALL(timer_cancel, test->direction > 0
                       ? VG3_timer(test->world, THE(HERO)->instanceid, 60, 1) == 0
                       : VG3_timer_cancel(test->world, THE(HERO)->instanceid, 1) == 1)
CALL(variable, VG3_var_set(test->world, "score", 1) == 0 &&
                   VG3_var_add(test->world, "score", 1) == 0 && VG3_var(test->world, "score") == 2)
CALL(roll, VG3_random(test->world, 1, 6) > 0)
CALL(seed, (VG3_seed(test->world, 7), VG3_random(test->world, 1, 6) > 0))
CALL(error, (VG3_seterror(EDOM, "out of bounds"), VG3_errmsg((char[64]){0}, 64) == EDOM))

const struct operation operations[] = {
    {"coll_q_find, 128 pixels square", find_around, EACH_ROOM},
    {"query_rect, by type", rect_by_type, EACH_ROOM},
    {"query_rect, by category", rect_by_category, EACH_ROOM},
    {"query_radius, 64 pixels", radius, EACH_ROOM},
    {"query_nearest, eight", nearest_eight, EACH_ROOM},
    {"query_nearest, by type", nearest_coin, EACH_ROOM},
    {"query_nearest, of an absent type", nearest_absent, EACH_ROOM},
    {"query_sweep, first hit", sweep, EACH_ROOM},
    {"query_ray, all hits in 500 pixels", ray_all, EACH_ROOM},
    {"query_all, by type", query_all, WHOLE_WORLD},
    {"tree_cells, 128 pixels square", tree_cells, EACH_ROOM},

    {"move, free", move_free, EACH_ROOM},
    {"move, pushing a crate + 2 place", push_crate, EACH_ROOM},
    {"move, nudged round a corner + place", nudge_corner, EACH_ROOM},
    {"walk, on a floor", walk_floor, EACH_ROOM},
    {"walk, on a one-way ledge", walk_ledge, EACH_ROOM},
    {"walk, on a slope", walk_slope, EACH_ROOM},
    {"move_solid, with a rider", carry, EACH_ROOM},
    {"probe", probe, EACH_ROOM},
    {"fits", fits, EACH_ROOM},
    {"place", place, EACH_ROOM},
    {"try_place", try_place, EACH_ROOM},
    {"escape + place", escape, EACH_ROOM},
    {"drop_through + place", drop_through, EACH_ROOM},
    {"slope_of + set_slope", slope, EACH_ROOM},
    {"aim", aim, EACH_ROOM},
    {"aim_at", aim_at, EACH_ROOM},

    {"create + free", create_free, EACH_ROOM},
    {"init", init, EACH_ROOM},
    {"create + free_after, and its step", free_after, EACH_ROOM_THEN_STEP},
    {"objlist_insert + objlist_remove", list_unlist, EACH_ROOM},
    {"objlist_insert + call_free of that type", call_free, EACH_ROOM},
    {"objlist_find_id", find_id, EACH_ROOM},
    {"send", send, EACH_ROOM},
    {"rect_of + world_of + parent + tree + step_count", getters, EACH_ROOM},
    {"get_objfunc + type_at", get_type, EACH_ROOM},
    {"property + property_text, _milli and _int", properties, EACH_ROOM},
    {"a world and tree with 6 types and 4 pairs, made and freed", world, EACH_ROOM},
    {"plugin_replace", replace, WHOLE_WORLD},
    {"call_run", call_run, WHOLE_WORLD},
    {"call_draw", call_draw, WHOLE_WORLD},
    {"step", step, WHOLE_WORLD},
    {"observe", observe, EACH_ROOM},

    {"attach + detach", attach, EACH_ROOM},
    {"component_of", component_of, EACH_ROOM},
    {"component", component, EACH_ROOM},
    {"publish, and its step", publish, EACH_ROOM_THEN_STEP},
    {"subscribe + unsubscribe", subscribe, EACH_ROOM},
    {"timer, and its step", timer, EACH_ROOM_THEN_STEP},
    {"timer or timer_cancel", timer_cancel, EACH_ROOM},
    {"var_set + var_add + var", variable, EACH_ROOM},
    {"random", roll, EACH_ROOM},
    {"seed + random", seed, EACH_ROOM},
    {"seterror + errmsg", error, EACH_ROOM},
    {0},
};
