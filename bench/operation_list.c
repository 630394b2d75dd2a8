/* One use of each public call of the core. Where a call should find or move something, its result
 * is checked, so that a figure is never that of a call that did nothing. */
#include "operations.h"

#include "measure.h"

#include <errno.h>
#include <stdlib.h>

/* Defines a call from an expression that is true if it did its job. */
#define CALL(name, ...)                                                                            \
    static int64_t name(struct yard *yard, const struct plot *plot)                                \
    {                                                                                              \
        (void)yard, (void)plot;                                                                    \
        return (__VA_ARGS__) ? 0 : -1;                                                             \
    }
#define HITS yard->hits, (int)COUNT(yard->hits)
#define THE(role) plot->objects[role]

static const struct vg3_filter coins = {.oid = "coin"}, shiny = {.categories = 1};

static struct vg3_rect shifted(struct vg3_rect rect, int x, int y)
{
    return (struct vg3_rect){rect.x + x, rect.y + y, rect.w, rect.h};
}

static struct vg3_rect around(const struct plot *plot)
{
    return (struct vg3_rect){plot->centre.x - 64, plot->centre.y - 64, 128, 128};
}

static struct vg3_point corner(const struct plot *plot, enum role role)
{
    return (struct vg3_point){plot->rects[role].x, plot->rects[role].y};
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

CALL(find_around, find(yard->qdtr, around(plot)))
CALL(rect_by_type, VG3_query_rect(yard->qdtr, around(plot), &coins, HITS) == 1)
CALL(rect_by_category, VG3_query_rect(yard->qdtr, around(plot), &shiny, HITS) == 1)
CALL(radius, VG3_query_radius(yard->qdtr, plot->centre, 64, NULL, HITS) > 0)
CALL(nearest_eight, VG3_query_nearest(yard->qdtr, plot->centre, NULL, yard->hits, 8) == 8)
CALL(nearest_coin, VG3_query_nearest(yard->qdtr, corner(plot, HERO), &coins, yard->hits, 1) == 1)
CALL(nearest_absent,
     VG3_query_nearest(yard->qdtr, plot->centre, &(struct vg3_filter){.oid = "own"}, HITS) == 0)
CALL(sweep, VG3_query_sweep(yard->qdtr, shifted(plot->rects[COIN], 0, 9),
                            (struct vg3_point){-60, 90}, NULL, yard->hits, 1) == 1)
CALL(ray_all,
     VG3_query_ray(yard->qdtr, plot->centre,
                   (struct vg3_point){plot->centre.x + 300, plot->centre.y + 400}, NULL, HITS) > 0)
CALL(query_all, VG3_query_all(yard->world, &coins, yard->ids, yard->plot_count) == yard->plot_count)
CALL(tree_cells, VG3_tree_cells(yard->qdtr, around(plot), see_cell, NULL) > 0)

/* Moves an instance by 2 pixels to and fro, and tells whether it got anywhere. */
static bool shuttle(const struct yard *yard, struct vg3_ofunc_object *objp, int vy,
                    int (*move)(void *, struct vg3_ofunc_object *, struct vg3_motion *))
{
    struct vg3_motion motion = {.vx = 2 * VGAG3_PIXEL * yard->way, .vy = vy};
    int x = VG3_rect_of(objp).x;
    return move(NULL, objp, &motion) >= 0 && VG3_rect_of(objp).x != x;
}

static bool put_back(const struct plot *plot, enum role role)
{
    return VG3_place(THE(role), plot->rects[role]) == 0;
}

static bool push(const struct plot *plot)
{
    struct vg3_motion motion = {.vx = 2 * VGAG3_PIXEL};
    return VG3_move(NULL, THE(HERO), &motion) >= 0 &&
           VG3_rect_of(THE(CRATE)).x > plot->rects[CRATE].x && put_back(plot, HERO) &&
           put_back(plot, CRATE);
}

/* The rider jumps from below at the lift's corner, which is 2 pixels in its way. */
static bool nudge(const struct plot *plot)
{
    struct vg3_motion motion = {.vy = -2 * VGAG3_PIXEL, .nudge = 4};
    struct vg3_rect below_lift = shifted(plot->rects[RIDER], 30, 32);
    return VG3_place(THE(RIDER), below_lift) == 0 && VG3_move(NULL, THE(RIDER), &motion) >= 0 &&
           VG3_rect_of(THE(RIDER)).x > below_lift.x;
}

CALL(move_free, shuttle(yard, THE(COIN), 0, VG3_move))
CALL(walk_floor, shuttle(yard, THE(RIDER), VGAG3_PIXEL, VG3_walk))
CALL(walk_ledge, shuttle(yard, THE(PERCHER), VGAG3_PIXEL, VG3_walk))
CALL(walk_slope, shuttle(yard, THE(CLIMBER), VGAG3_PIXEL, VG3_walk))
CALL(carry, shuttle(yard, THE(LIFT), 0, VG3_move_solid))
CALL(push_crate, push(plot))
CALL(nudge_corner, nudge(plot))
CALL(probe, VG3_probe(THE(HERO), VGAG3_COLLSIDE_BOTTOM) == THE(FLOOR)->instanceid)
CALL(fits, VG3_fits(THE(HERO), shifted(plot->rects[HERO], -4, 0)) == 1)
CALL(place, VG3_place(THE(HERO), shifted(plot->rects[HERO], 0, 40 * yard->way)) == 0)
CALL(try_place, VG3_try_place(THE(RIDER), shifted(plot->rects[RIDER], 4 * yard->way, 0)) == 1)
CALL(escape,
     VG3_place(THE(HERO), shifted(plot->rects[HERO], 0, 6)) == 0 && VG3_escape(THE(HERO), 32) == 1)
CALL(drop_through, VG3_drop_through(THE(PERCHER)) == 1 && put_back(plot, PERCHER))
CALL(slope, VG3_set_slope(THE(SLOPE), VG3_slope_of(THE(SLOPE))) == 0)
CALL(aim, VG3_aim(THE(HERO)->ostruct, plot->centre.x, 3000) == 0)
CALL(aim_at, VG3_aim_at(THE(HERO)->ostruct, plot->rects[HERO], plot->rects[COIN], 3000) == 0)

static struct vg3_ofunc_object *new_coin(const struct yard *yard, const struct plot *plot)
{
    const struct vg3_spawn spawn = {.oid = "coin", .rect = plot->rects[COIN]};
    return VG3_create(yard->world, &spawn);
}

static bool free_coin(struct vg3_ofunc_object *coin)
{
    VG3_free(NULL, coin);
    return coin != NULL;
}

static bool list_and_unlist(const struct yard *yard, bool by_type)
{
    struct vg3_ofunc_object own = {.oid = "own"};
    bool listed = VG3_ofunc_objlist_insert(yard->world, &own) == 0;
    if (by_type) {
        VG3_ofunc_objlist_call_free(yard->world, NULL, "own");
    } else {
        VG3_ofunc_objlist_remove(yard->world, &own);
    }
    return listed;
}

static bool new_world(void)
{
    struct vg3_ofunc *world = VG3_ofunc_new();
    struct vg3_quadtree *qdtr = VG3_coll_q_new(NULL, 0, 0);
    bool made = VG3_tree_join(world, qdtr) == 0 && VG3_plugin_add(world, &yard_plugin) == 0;
    VG3_coll_q_free(qdtr);
    VG3_ofunc_free(world);
    return made;
}

static bool read_properties(void)
{
    static const struct vg3_property properties[] = {{"name", VGAG3_PROPERTY_TEXT, 0, "Ada"},
                                                     {"speed", VGAG3_PROPERTY_DECIMAL, 1500, NULL},
                                                     {"lives", VGAG3_PROPERTY_INT, 3, NULL}};
    static const struct vg3_spawn spawn = {.properties = properties, .property_count = 3};
    return VG3_property(&spawn, "name") && VG3_property_text(&spawn, "name", NULL) &&
           VG3_property_milli(&spawn, "speed", 0) && VG3_property_int(&spawn, "lives", 0);
}

CALL(create_free, free_coin(new_coin(yard, plot)))
CALL(init, VG3_init(NULL, THE(COIN), &(struct vg3_spawn){.oid = "coin"}) == 0)
CALL(free_after, VG3_free_after(new_coin(yard, plot), 0) == 0)
CALL(list_unlist, list_and_unlist(yard, false))
CALL(call_free, list_and_unlist(yard, true))
CALL(find_id, VG3_ofunc_objlist_find_id(yard->world, THE(HERO)->instanceid) == THE(HERO))
CALL(send, VG3_send(NULL, yard->world, THE(HERO)->instanceid, NULL) == 0)
CALL(getters, VG3_rect_of(THE(HERO)).w &&VG3_world_of(THE(HERO)) && !VG3_parent(THE(HERO)) &&
                  VG3_tree(yard->world) && !VG3_step_count(yard->world))
CALL(get_type, VG3_ofunc_get_objfunc(yard->world, "coin") && VG3_type_at(yard->world, 4))
CALL(properties, read_properties())
CALL(world, new_world())
CALL(replace, VG3_plugin_replace(yard->world, NULL, &yard_plugin, &yard_plugin, NULL) == 0)
CALL(call_run, VG3_ofunc_objlist_call_run(yard->world, NULL) == 0)
CALL(call_draw, VG3_ofunc_objlist_call_draw(yard->world, NULL) == 0)
CALL(step, VG3_step(yard->world, NULL) == 0)
CALL(observe, VG3_observe(yard->world, &(struct vg3_observer){0}) == 0)

CALL(attach, VG3_attach(THE(COIN), yard->health) && VG3_detach(THE(COIN), yard->health) >= 0)
CALL(component_of, VG3_component_of(THE(HERO), yard->health))
CALL(component, VG3_component(yard->world, "health", sizeof(int32_t)) == yard->health)
CALL(publish, VG3_publish(yard->world, &(struct vg3_event){.kind = VGAG3_EVENT_GAME,
                                                           .id1 = THE(HERO)->instanceid}) == 0)
CALL(subscribe,
     VG3_unsubscribe(yard->world, VG3_subscribe(yard->world, yard_plugin.subscriptions)) == 0)
CALL(timer, VG3_timer(yard->world, THE(HERO)->instanceid, 0, 1) == 0)
/* Each plot sets a timer in one pass and cancels it in the next, so that many are pending. */
CALL(timer_cancel, yard->way > 0 ? VG3_timer(yard->world, THE(HERO)->instanceid, 60, 1) == 0
                                 : VG3_timer_cancel(yard->world, THE(HERO)->instanceid, 1) == 1)
CALL(variable, VG3_var_set(yard->world, "score", 1) == 0 &&
                   VG3_var_add(yard->world, "score", 1) == 0 && VG3_var(yard->world, "score") == 2)
CALL(roll, VG3_random(yard->world, 1, 6) > 0)
CALL(seed, (VG3_seed(yard->world, 7), VG3_random(yard->world, 1, 6) > 0))
CALL(error, (VG3_seterror(EDOM, "out of bounds"), VG3_errmsg((char[64]){0}, 64) == EDOM))

const struct operation operations[] = {
    {"coll_q_find, 128 pixels square", find_around, EACH_PLOT},
    {"query_rect, by type", rect_by_type, EACH_PLOT},
    {"query_rect, by category", rect_by_category, EACH_PLOT},
    {"query_radius, 64 pixels", radius, EACH_PLOT},
    {"query_nearest, eight", nearest_eight, EACH_PLOT},
    {"query_nearest, by type", nearest_coin, EACH_PLOT},
    {"query_nearest, of an absent type", nearest_absent, EACH_PLOT},
    {"query_sweep, first hit", sweep, EACH_PLOT},
    {"query_ray, all hits in 500 pixels", ray_all, EACH_PLOT},
    {"query_all, by type", query_all, WHOLE_WORLD},
    {"tree_cells, 128 pixels square", tree_cells, EACH_PLOT},

    {"move, free", move_free, EACH_PLOT},
    {"move, pushing a crate + 2 place", push_crate, EACH_PLOT},
    {"move, nudged round a corner + place", nudge_corner, EACH_PLOT},
    {"walk, on a floor", walk_floor, EACH_PLOT},
    {"walk, on a one-way ledge", walk_ledge, EACH_PLOT},
    {"walk, on a slope", walk_slope, EACH_PLOT},
    {"move_solid, with a rider", carry, EACH_PLOT},
    {"probe", probe, EACH_PLOT},
    {"fits", fits, EACH_PLOT},
    {"place", place, EACH_PLOT},
    {"try_place", try_place, EACH_PLOT},
    {"escape + place", escape, EACH_PLOT},
    {"drop_through + place", drop_through, EACH_PLOT},
    {"slope_of + set_slope", slope, EACH_PLOT},
    {"aim", aim, EACH_PLOT},
    {"aim_at", aim_at, EACH_PLOT},

    {"create + free", create_free, EACH_PLOT},
    {"init", init, EACH_PLOT},
    {"create + free_after, and its step", free_after, EACH_PLOT_THEN_STEP},
    {"objlist_insert + objlist_remove", list_unlist, EACH_PLOT},
    {"objlist_insert + call_free of that type", call_free, EACH_PLOT},
    {"objlist_find_id", find_id, EACH_PLOT},
    {"send", send, EACH_PLOT},
    {"rect_of + world_of + parent + tree + step_count", getters, EACH_PLOT},
    {"get_objfunc + type_at", get_type, EACH_PLOT},
    {"property + property_text, _milli and _int", properties, EACH_PLOT},
    {"a world and tree with 6 types and 4 pairs, made and freed", world, EACH_PLOT},
    {"plugin_replace", replace, WHOLE_WORLD},
    {"call_run", call_run, WHOLE_WORLD},
    {"call_draw", call_draw, WHOLE_WORLD},
    {"step", step, WHOLE_WORLD},
    {"observe", observe, EACH_PLOT},

    {"attach + detach", attach, EACH_PLOT},
    {"component_of", component_of, EACH_PLOT},
    {"component", component, EACH_PLOT},
    {"publish, and its step", publish, EACH_PLOT_THEN_STEP},
    {"subscribe + unsubscribe", subscribe, EACH_PLOT},
    {"timer, and its step", timer, EACH_PLOT_THEN_STEP},
    {"timer or timer_cancel", timer_cancel, EACH_PLOT},
    {"var_set + var_add + var", variable, EACH_PLOT},
    {"random", roll, EACH_PLOT},
    {"seed + random", seed, EACH_PLOT},
    {"seterror + errmsg", error, EACH_PLOT},
    {0},
};
