/* Misuse is an error that names its cause, and leaves the world as it was. */
#include "support/platform-world.h"

#include <limits.h>
#include <string.h>

static const struct vg3_rect spot = {0, 0, 1, 1};
static const struct vg3_point origin = {0, 0};

static struct vg3_ofunc *world;
static struct vg3_quadtree *tree;
static struct vg3_ofunc_object *hero;
static uint64_t hash;

static void set_up(void)
{
    world = new_platform_world();
    tree = VG3_tree(world);
    hero = put(world, "hero", RECT(0, 0, 8, 8));
    put(world, "wall", RECT(0, 20, 8, 8));
    put(world, "coin", RECT(0, 0, 0, 0));
    EXPECT_EQ(VG3_component(world, "health", 4), 0);
    hash = VG3_hash(world);
}

static void expect_no_change(void)
{
    EXPECT(hash != 0 && VG3_hash(world) == hash);
    end_world(world, NULL);
}

#define REFUSED(call, word) EXPECT_FAILS(call, EINVAL, word)

static void never_visit(const struct vg3_batch *batch, void *context)
{
    (void)batch;
    (void)context;
    FAIL_TEST("a refused iteration visited something");
}

static void ignore_event(void *vgame, const struct vg3_event *event, void *context)
{
    (void)vgame;
    (void)event;
    (void)context;
}

static void expect_refused_as_world(void *wrong)
{
    const char *const word = "ofstruct";
    const struct vg3_spawn spawn = {.oid = "t"};
    const struct vg3_plugin plugin = {.abi = VGAG3_ABI, .name = "p"};
    struct vg3_ofunc_object object = {.oid = "t"};
    struct vg3_snapshot snapshot = {0};
    set_up();
    REFUSED(VG3_ofunc_add_objfunc(wrong, &(struct vg3_ofunc_objfunc){.oid = "t"}), word);
    REFUSED(VG3_ofunc_add_objobjfunc(wrong, &(struct vg3_ofunc_objobjfunc){"a", .oid2 = "b"}),
            word);
    REFUSED(VG3_ofunc_objlist_insert(wrong, &object), word);
    REFUSED(VG3_ofunc_objlist_call_run(wrong, NULL), word);
    REFUSED(VG3_ofunc_objlist_call_draw(wrong, NULL), word);
    REFUSED(VG3_step(wrong, NULL), word);
    REFUSED(VG3_tree_join(wrong, tree), word);
    REFUSED(VG3_var_set(wrong, "v", 1), word);
    REFUSED(VG3_var_add(wrong, "v", 1), word);
    REFUSED(VG3_send(NULL, wrong, 1, NULL), word);
    REFUSED(VG3_component(wrong, "c", 1), word);
    REFUSED(VG3_each_with(wrong, &(int){0}, 1, never_visit, NULL), word);
    REFUSED(VG3_subscribe(wrong, &(struct vg3_subscription){.f_event = ignore_event}), word);
    REFUSED(VG3_unsubscribe(wrong, 1), word);
    REFUSED(VG3_publish(wrong, &(struct vg3_event){.kind = VGAG3_EVENT_GAME}), word);
    REFUSED(VG3_timer(wrong, 0, 0, 0), word);
    REFUSED(VG3_timer_cancel(wrong, 0, 0), word);
    REFUSED(VG3_query_all(wrong, NULL, NULL, 0), word);
    REFUSED(VG3_observe(wrong, NULL), word);
    REFUSED(VG3_plugin_add(wrong, &plugin), word);
    REFUSED(VG3_plugin_replace(wrong, NULL, &plugin, &plugin, NULL), word);
    REFUSED(VG3_snapshot(wrong, &snapshot), word);
    REFUSED(VG3_restore(wrong, NULL, "", 0), word);
    EXPECT_NULL(VG3_checkpoint(wrong, NULL), EINVAL, word);
    REFUSED(VG3_count_with(wrong, 0), word);
    EXPECT_ERROR(EXPECT(VG3_hash(wrong) == 0), EINVAL, word);
    EXPECT_ERROR(VG3_random(wrong, 0, 1), EINVAL, word);

    EXPECT_ERROR(VG3_ofunc_objlist_call_free(wrong, NULL, NULL), EINVAL, word);
    EXPECT_NULL(VG3_tree(wrong), EINVAL, word);
    EXPECT_NULL(VG3_spawn(NULL, wrong, &spawn), EINVAL, word);
    EXPECT_NULL(VG3_create(wrong, &spawn), EINVAL, word);
    EXPECT(!VG3_ofunc_get_objfunc(wrong, "t") && !VG3_ofunc_objlist_find_id(wrong, 1));
    EXPECT(!VG3_type_at(wrong, 0) && !VG3_var(wrong, "v") && !VG3_step_count(wrong));
    VG3_ofunc_objlist_remove(wrong, hero);
    VG3_seed(wrong, 0);
    VG3_ofunc_free(wrong);
    expect_no_change();
}

TEST(every_call_refuses_what_is_no_world)
{
    struct vg3_ofunc *other = VG3_ofunc_new();
    void *game[] = {other, VG3_tree(other)}; /* as the host's game begins */
    expect_refused_as_world(NULL);
    expect_refused_as_world(game);
    expect_refused_as_world(VG3_tree(other));
    VG3_ofunc_free(other);
}

static void expect_refused_as_tree(void *wrong)
{
    struct vg3_hit hit;
    struct vg3_coll *found = NULL;
    set_up();
    REFUSED(VG3_coll_q_insert(wrong, &(struct vg3_coll){.rect = spot, .optr = hero}), "qdtr");
    REFUSED(VG3_coll_q_find(wrong, &spot, NULL, &found), "qdtr");
    REFUSED(VG3_tree_join(world, wrong), "qdtr");
    REFUSED(VG3_tree_cells(wrong, spot, NULL, NULL), "qdtr");
    REFUSED(VG3_query_rect(wrong, spot, NULL, &hit, 1), "qdtr");
    REFUSED(VG3_query_point(wrong, origin, NULL, &hit, 1), "qdtr");
    REFUSED(VG3_query_radius(wrong, origin, 1, NULL, &hit, 1), "qdtr");
    REFUSED(VG3_query_nearest(wrong, origin, NULL, &hit, 1), "qdtr");
    REFUSED(VG3_query_sweep(wrong, spot, origin, NULL, &hit, 1), "qdtr");
    REFUSED(VG3_query_ray(wrong, origin, origin, NULL, &hit, 1), "qdtr");
    VG3_coll_q_remove(wrong, hero);
    VG3_coll_q_free(wrong);
    expect_no_change();
}

TEST(every_call_refuses_what_is_no_tree)
{
    struct vg3_ofunc *other = VG3_ofunc_new();
    void *game[] = {other, VG3_tree(other)}; /* as the host's game begins */
    expect_refused_as_tree(NULL);
    expect_refused_as_tree(game);
    expect_refused_as_tree(other);
    VG3_ofunc_free(other);
}

TEST(every_call_refuses_its_other_null_pointers)
{
    const struct vg3_plugin plugin = {.abi = VGAG3_ABI, .name = "p"};
    struct vg3_coll *found = NULL;
    set_up();
    REFUSED(VG3_ofunc_add_objfunc(world, NULL), "ofc");
    REFUSED(VG3_ofunc_add_objobjfunc(world, NULL), "oofc");
    REFUSED(VG3_ofunc_objlist_insert(world, NULL), "objp");
    REFUSED(VG3_coll_q_insert(tree, NULL), "coll");
    REFUSED(VG3_coll_q_insert(tree, &(struct vg3_coll){.rect = spot}), "optr");
    REFUSED(VG3_coll_q_find(tree, NULL, NULL, &found), "rectfrom");
    REFUSED(VG3_coll_q_find(tree, &spot, NULL, NULL), "pcoll");
    REFUSED(VG3_respond(NULL, VGAG3_PASS), "collret");
    REFUSED(VG3_var_set(world, NULL, 1), "name");
    REFUSED(VG3_var_add(world, NULL, 1), "name");
    REFUSED(VG3_component(world, NULL, 1), "name");
    REFUSED(VG3_each_with(world, NULL, 1, never_visit, NULL), "components");
    REFUSED(VG3_each_with(world, &(int){0}, 1, NULL, NULL), "visit");
    REFUSED(VG3_subscribe(world, NULL), "subscription");
    REFUSED(VG3_subscribe(world, &(struct vg3_subscription){0}), "f_event");
    REFUSED(VG3_publish(world, NULL), "event");
    REFUSED(VG3_move(NULL, hero, NULL), "motion");
    REFUSED(VG3_walk(NULL, hero, NULL), "motion");
    REFUSED(VG3_move_solid(NULL, hero, NULL), "motion");
    REFUSED(VG3_aim(NULL, 0, 1), "motion");
    REFUSED(VG3_aim_at(NULL, spot, spot, 1), "motion");
    REFUSED(VG3_plugin_add(world, NULL), "plug-in");
    REFUSED(VG3_plugin_replace(world, NULL, NULL, &plugin, NULL), "plugin");
    REFUSED(VG3_snapshot(world, NULL), "snapshot");
    REFUSED(VG3_roll_back(world, NULL, NULL), "checkpoint");
    REFUSED(VG3_init(NULL, hero, NULL), "spawn");
    REFUSED(VG3_restore(world, NULL, NULL, 100), "bytes");
    EXPECT_NULL(VG3_spawn(NULL, world, NULL), EINVAL, "spawn");
    EXPECT_NULL(VG3_create(world, &(struct vg3_spawn){0}), EINVAL, "oid");
    EXPECT(!VG3_ofunc_get_objfunc(world, NULL) && !VG3_var(world, NULL));
    EXPECT(!VG3_property(NULL, "p") && !VG3_property(&(struct vg3_spawn){0}, NULL));
    VG3_ofunc_objlist_remove(world, NULL);
    VG3_coll_q_remove(tree, NULL);
    VG3_snapshot_free(NULL);
    VG3_checkpoint_free(NULL);
    expect_no_change();
}

static void expect_needs_a_place(struct vg3_ofunc_object *objp, const char *word)
{
    struct vg3_motion motion = {0};
    REFUSED(VG3_move(NULL, objp, &motion), word);
    REFUSED(VG3_walk(NULL, objp, &motion), word);
    REFUSED(VG3_move_solid(NULL, objp, &motion), word);
    REFUSED(VG3_escape(objp, 1), word);
    REFUSED(VG3_drop_through(objp), word);
    EXPECT_ERROR(EXPECT_EQ(ground_of(objp), 0), EINVAL, word);
    EXPECT_RECT(VG3_rect_of(objp), 0, 0, 0, 0);
}

TEST(every_call_refuses_an_instance_that_is_null_unlisted_or_nowhere)
{
    struct vg3_ofunc_object unlisted = {.oid = "hero"};
    struct vg3_ofunc_object *const not_listed[] = {NULL, &unlisted};
    set_up();
    for (int i = 0; i < COUNT(not_listed); i++) {
        struct vg3_ofunc_object *objp = not_listed[i];
        expect_needs_a_place(objp, "objp");
        REFUSED(VG3_fits(objp, spot), "objp");
        REFUSED(VG3_place(objp, spot), "objp");
        REFUSED(VG3_try_place(objp, spot), "objp");
        REFUSED(VG3_set_slope(objp, (struct vg3_slope){0, 1}), "objp");
        REFUSED(VG3_free_after(objp, 0), "objp");
        REFUSED(VG3_detach(objp, 0), "objp");
        EXPECT_NULL(VG3_attach(objp, 0), EINVAL, "objp");
        EXPECT(!VG3_component_of(objp, 0) && !VG3_parent(objp) && !VG3_world_of(objp));
        EXPECT_EQ(VG3_slope_of(objp).right, 0);
        VG3_free(NULL, objp);
    }
    expect_needs_a_place(VG3_ofunc_objlist_find_id(world, 3), "main tree");
    expect_no_change();
}

TEST(every_call_refuses_a_bad_rectangle_or_point)
{
    static const struct vg3_rect rects[] = {
        {0, 0, 0, 5}, {0, 0, 5, -5}, {INT_MAX, 0, INT_MAX, 1}, {0, INT_MIN, 1, 1}};
    const struct vg3_point beyond = {INT_MAX, INT_MIN};
    struct vg3_hit hit;
    struct vg3_coll *found = NULL;
    set_up();
    for (int i = 0; i < COUNT(rects); i++) {
        const struct vg3_rect rect = rects[i];
        set_context("rectangle %d", i);
        REFUSED(VG3_fits(hero, rect), "rect");
        REFUSED(VG3_tree_cells(tree, rect, NULL, NULL), "area");
        REFUSED(VG3_place(hero, rect), "rect");
        REFUSED(VG3_try_place(hero, rect), "rect");
        REFUSED(VG3_query_rect(tree, rect, NULL, &hit, 1), "rect");
        REFUSED(VG3_query_sweep(tree, rect, origin, NULL, &hit, 1), "box");
        REFUSED(VG3_coll_q_find(tree, &rect, NULL, &found), "rectfrom");
        REFUSED(VG3_coll_q_find(tree, &spot, &rect, &found), "rectto");
        EXPECT_NULL(VG3_spawn(NULL, world, &(struct vg3_spawn){"wall", .rect = rect}), EINVAL,
                    "rect");
    }
    REFUSED(VG3_query_point(tree, beyond, NULL, &hit, 1), "range");
    REFUSED(VG3_query_radius(tree, beyond, 1, NULL, &hit, 1), "range");
    REFUSED(VG3_query_nearest(tree, beyond, NULL, &hit, 1), "range");
    REFUSED(VG3_query_sweep(tree, spot, beyond, NULL, &hit, 1), "range");
    REFUSED(VG3_query_ray(tree, origin, beyond, NULL, &hit, 1), "range");
    REFUSED(VG3_query_ray(tree, beyond, origin, NULL, &hit, 1), "range");
    expect_no_change();
}

TEST(every_move_mode_refuses_a_motion_out_of_range)
{
    int (*const move_modes[])(void *, struct vg3_ofunc_object *,
                              struct vg3_motion *) = {VG3_move, VG3_walk, VG3_move_solid};
    set_up();
    for (int i = 0; i < COUNT(move_modes); i++) {
        REFUSED(move_modes[i](NULL, hero, &(struct vg3_motion){.vx = VGAG3_MAX_VELOCITY + 1}),
                "vx");
        REFUSED(move_modes[i](NULL, hero, &(struct vg3_motion){.vy = INT32_MIN}), "vy");
        REFUSED(move_modes[i](NULL, hero, &(struct vg3_motion){.nudge = 65}), "nudge");
        REFUSED(move_modes[i](NULL, hero, &(struct vg3_motion){.nudge = -1}), "nudge");
        REFUSED(move_modes[i](NULL, hero, &(struct vg3_motion){.xremainder = 1000}), "xremainder");
        REFUSED(move_modes[i](NULL, hero, &(struct vg3_motion){.yremainder = -1000}), "yremainder");
        EXPECT_OK(VG3_place(hero, RECT(VGAG3_MAX_COORDINATE - 9, 0, 8, 8)));
        REFUSED(move_modes[i](NULL, hero, &(struct vg3_motion){.vx = 2000}), "range");
        EXPECT_OK(VG3_place(hero, RECT(0, 0, 8, 8)));
    }
    expect_no_change();
}

TEST(every_call_refuses_a_number_out_of_range)
{
    struct vg3_hit hit;
    struct vg3_motion motion = {0};
    const int nine[VGAG3_MAX_BATCH_COLUMNS + 1] = {0};
    set_up();
    EXPECT_NULL(VG3_coll_q_new(NULL, -1, 0), EINVAL, "max_rect");
    EXPECT_NULL(VG3_coll_q_new(NULL, 0, -1), EINVAL, "max_level");
    REFUSED(VG3_aim(&motion, 0, INT_MIN), "speed");
    REFUSED(VG3_aim_at(&motion, spot, spot, VGAG3_MAX_VELOCITY + 1), "speed");
    REFUSED(VG3_escape(hero, -1), "reach");
    REFUSED(VG3_escape(hero, INT_MAX), "reach");
    REFUSED(VG3_set_slope(hero, (struct vg3_slope){-1, 1}), "slope");
    REFUSED(VG3_set_slope(hero, (struct vg3_slope){0, 65536}), "slope");
    REFUSED(VG3_set_slope(hero, (struct vg3_slope){-65536, 0}), "slope");
    EXPECT_NULL(VG3_spawn(NULL, world, &(struct vg3_spawn){"wall", spot, .slope = {-1, 1}}), EINVAL,
                "slope");
    EXPECT_ERROR(VG3_probe(hero, VGAG3_COLLSIDE_LEFT | VGAG3_COLLSIDE_TOP), EINVAL, "side");
    EXPECT_ERROR(VG3_random(world, 1, 0), EINVAL, "low");
    REFUSED(VG3_free_after(hero, -1), "steps");
    REFUSED(VG3_timer(world, 1, -1, 0), "steps");
    EXPECT_FAILS(VG3_timer(world, 99, 1, 0), ENOENT, "99");
    REFUSED(VG3_publish(world, &(struct vg3_event){.kind = VGAG3_EVENT_GAME - 1}), "kind");
    REFUSED(VG3_query_radius(tree, origin, -1, NULL, &hit, 1), "radius");
    REFUSED(VG3_query_rect(tree, spot, NULL, &hit, -1), "capacity");
    REFUSED(VG3_query_rect(tree, spot, NULL, NULL, 1), "hits");
    REFUSED(VG3_query_all(world, NULL, NULL, 1), "ids");
    REFUSED(VG3_component(world, "vast", VGAG3_MAX_STATE_SIZE + 1), "vast");
    EXPECT_NULL(VG3_attach(hero, 1), EINVAL, "component");
    REFUSED(VG3_detach(hero, -1), "component");
    EXPECT(!VG3_component_of(hero, -1) && !VG3_component_of(hero, VGAG3_MAX_COMPONENTS));
    REFUSED(VG3_each_with(world, &(int){1}, 1, never_visit, NULL), "component");
    REFUSED(VG3_each_with(world, nine, 0, never_visit, NULL), "count");
    REFUSED(VG3_each_with(world, nine, COUNT(nine), never_visit, NULL), "count");
    expect_no_change();
}

static struct vg3_ofunc_object *forget_to_list(void *vgame, unsigned int parent_objid, ...)
{
    static struct vg3_ofunc_object object = {.oid = "never_listed"};
    (void)parent_objid;
    return vgame ? &object : NULL;
}

static int subscribe_to(const char *oid1, const char *oid2, int kind)
{
    return VG3_subscribe(
        world, &(struct vg3_subscription){oid1, oid2, kind, ignore_event, .context = NULL});
}

TEST(a_type_or_a_name_that_does_not_suit_the_call_is_named)
{
    char endless[VGAG3_OID_SIZE + 1] = "";
    memset(endless, 'x', VGAG3_OID_SIZE);
    set_up();
    ADD_TYPE(world, "own", .f_free = free_own);
    ADD_TYPE(world, "never_listed", .f_new = forget_to_list);
    const struct vg3_ofunc_objfunc vast = {"vast", .state_size = VGAG3_MAX_STATE_SIZE + 1};
    const struct vg3_ofunc_objobjfunc odd = {"a", "b", .response = VGAG3_TURN + 1};
    REFUSED(VG3_ofunc_add_objfunc(world, &vast), "state_size");
    REFUSED(VG3_ofunc_add_objobjfunc(world, &odd), "response");
    REFUSED(VG3_ofunc_objlist_insert(world, &(struct vg3_ofunc_object){.oid = "hero"}), "managed");
    EXPECT_NULL(VG3_spawn(NULL, world, &(struct vg3_spawn){.oid = "heor"}), EINVAL, "heor");
    EXPECT_NULL(VG3_spawn(NULL, world, &(struct vg3_spawn){.oid = "own"}), EINVAL, "f_new");
    EXPECT_NULL(VG3_spawn(NULL, world, &(struct vg3_spawn){.oid = "never_listed"}), ECANCELED,
                "refused");
    EXPECT_NULL(VG3_spawn(world, world, &(struct vg3_spawn){.oid = "never_listed"}), ECANCELED,
                "list");
    REFUSED(VG3_query_all(world, &(struct vg3_filter){.oid = "heor"}, NULL, 0), "heor");
    REFUSED(VG3_query_rect(tree, spot, &(struct vg3_filter){.oid = "heor"}, NULL, 0), "heor");
    REFUSED(VG3_var_set(world, "", 1), "name");
    REFUSED(VG3_var_set(world, endless, 1), "name");
    REFUSED(VG3_component(world, endless, 1), "name");
    REFUSED(subscribe_to("hero", NULL, 0), "oid2");
    REFUSED(subscribe_to(endless, "hero", 0), "oid1");
    REFUSED(subscribe_to("hero", "wall", VGAG3_EVENT_TIMER), "kind");
    REFUSED(subscribe_to(NULL, NULL, VGAG3_EVENT_ENTER), "kind");
    expect_no_change();
}

static int respond_badly(void *vgame, struct vg3_ofunc_object *objp1,
                         struct vg3_ofunc_object *objp2, struct vg3_coll_ret *collret)
{
    (void)vgame;
    (void)objp1;
    (void)objp2;
    REFUSED(VG3_respond(collret, VGAG3_CUSTOM), "response");
    return VG3_respond(collret, VGAG3_TURN + 1);
}

TEST(respond_needs_a_real_collision_and_a_real_response)
{
    set_up();
    REFUSED(VG3_respond(&(struct vg3_coll_ret){0}, VGAG3_BOUNCE), "collret");
    ADD_PAIR(world, "hero", "hero", .f_collision = respond_badly);
    put(world, "hero", spot);
    hash = VG3_hash(world);
    REFUSED(VG3_move(NULL, hero, &(struct vg3_motion){0}), "response");
    expect_no_change();
}

TEST(a_move_refuses_an_instance_or_a_tree_of_another_world)
{
    set_up();
    struct vg3_ofunc *other = new_platform_world();
    struct vg3_rect rect = spot;
    int zeros[4] = {0};
    REFUSED(VG3_move_object_check_collision(NULL, other, VG3_tree(other), hero, &rect, 1, zeros,
                                            zeros + 1, zeros + 2, zeros + 3),
            "another world");
    REFUSED(VG3_move_object_check_collision(NULL, world, VG3_tree(other), hero, &rect, 1, zeros,
                                            zeros + 1, zeros + 2, zeros + 3),
            "another world");
    end_world(other, NULL);
    expect_no_change();
}

/* Spawning 2^32 instances takes too long, so the counter is found in a snapshot and raised. */
TEST(a_world_that_has_used_up_its_ids_says_so)
{
    struct vg3_snapshot before = {0};
    struct vg3_snapshot after = {0};
    set_up();
    EXPECT_OK(VG3_snapshot(world, &before));
    VG3_free(NULL, put(world, "wall", spot));
    EXPECT_OK(VG3_snapshot(world, &after));
    size_t counter = 0;
    while (before.bytes[counter] == after.bytes[counter]) {
        counter++;
    }
    memcpy(after.bytes + counter, "\xF0\xFF\xFF\xFF", 4);
    EXPECT_OK(VG3_restore(world, NULL, after.bytes, after.size));
    unsigned int last_id = 0;
    const struct vg3_spawn wall = {.oid = "wall", .rect = spot};
    for (const struct vg3_ofunc_object *objp; (objp = VG3_spawn(NULL, world, &wall));) {
        EXPECT(objp->instanceid > last_id && objp->instanceid >= 0xFFFFFFF0);
        EXPECT(VG3_ofunc_objlist_find_id(world, objp->instanceid) == objp);
        last_id = objp->instanceid;
    }
    expect_error(HERE, EOVERFLOW, "ids");
    EXPECT(last_id >= UINT_MAX - 1);
    VG3_snapshot_free(&before);
    VG3_snapshot_free(&after);
    end_world(world, NULL);
}
