/* Adding a plug-in's table, and swapping it for another build. */
#include "support/fixture.h"

#include <string.h>

static void count_up(void *vgame, struct vg3_ofunc_object *objp)
{
    (void)vgame;
    log_word("old%d", ++*(int32_t *)objp->ostruct);
}

static void count_by_tens(void *vgame, struct vg3_ofunc_object *objp)
{
    (void)vgame;
    log_word("new%d", *(int32_t *)objp->ostruct += 10);
}

static void old_free(void *vgame, struct vg3_ofunc_object *objp)
{
    (void)vgame;
    log_word("bye%u", objp->instanceid);
}

static void log_context(void *vgame, const struct vg3_event *event, void *context)
{
    (void)vgame;
    log_word("%s%d", (const char *)context, (int)event->value);
}

static int upgrade(void *state, const void *old_state, size_t old_size, unsigned int old_version)
{
    EXPECT(old_size == sizeof(int32_t) && old_version == 1 && *(int32_t *)state == 0);
    const int32_t old = *(const int32_t *)old_state;
    *(int32_t *)state = old * 1000;
    return old < 0 ? -1 : 0;
}

struct build {
    struct vg3_ofunc_objfunc types[2];
    struct vg3_ofunc_objobjfunc pair;
    struct vg3_subscription subscription;
    struct vg3_plugin plugin;
};

static void make_build(struct build *build, bool is_new)
{
    *build = (struct build){
        .types = {{"counter", .state_size = sizeof(int32_t), .state_version = 1,
                   .f_run = is_new ? count_by_tens : count_up, .f_free = is_new ? NULL : old_free},
                  {"spare", .state_size = 1}},
        .pair = {"counter", "wall", .response = is_new ? VGAG3_STOP : VGAG3_SLIDE},
        .subscription = {.f_event = log_context, .context = is_new ? "heard-new" : "heard-old"},
        .plugin = {VGAG3_ABI, "counter", build->types, 2, &build->pair, 1, &build->subscription,
                   1}};
}

struct fixture {
    struct vg3_ofunc *world;
    struct build old, new;
};

/* A wall, 1, and next to it a counter, 2, which has run once. */
static void open_fixture(struct fixture *fixture)
{
    make_build(&fixture->old, false);
    make_build(&fixture->new, true);
    fixture->world = new_world();
    EXPECT_OK(VG3_plugin_add(fixture->world, &fixture->old.plugin));
    ADD_TYPE(fixture->world, "wall", .state_size = 1);
    put(fixture->world, "wall", RECT(10, 0, 5, 5));
    EXPECT(VG3_spawn(NULL, fixture->world,
                     &(struct vg3_spawn){"counter", {5, 0, 5, 5}, 1, .slope = {2, 3}}));
    run_steps(fixture->world, NULL, 1);
    EXPECT_LOG("old1");
}

static int swap(struct fixture *fixture)
{
    return VG3_plugin_replace(fixture->world, fixture, &fixture->old.plugin, &fixture->new.plugin,
                              NULL);
}

/* Shows which build's type, subscription and pair are at work. */
static const char *exercise(const struct fixture *fixture, unsigned int counter_id)
{
    EXPECT_OK(
        VG3_publish(fixture->world, &(struct vg3_event){.kind = VGAG3_EVENT_GAME, .value = 7}));
    run_steps(fixture->world, NULL, 1);
    const int result = VG3_move(NULL, VG3_ofunc_objlist_find_id(fixture->world, counter_id),
                                &(struct vg3_motion){.vx = VGAG3_PIXEL});
    log_word("%s", result == VGAG3_COLL_RETURN_FULLSTOP   ? "stops"
                   : result == VGAG3_COLL_RETURN_HALFSTOP ? "slides"
                                                          : "passes");
    return take_log();
}

TEST(a_swap_changes_the_code_and_keeps_the_state)
{
    struct fixture fixture;
    open_fixture(&fixture);
    const struct vg3_ofunc_objfunc *type = VG3_ofunc_get_objfunc(fixture.world, "counter");
    const uint64_t hash = VG3_hash(fixture.world);
    EXPECT_OK(swap(&fixture));
    memset(&fixture.old, 0xFF, sizeof fixture.old);
    EXPECT(VG3_hash(fixture.world) == hash && type->f_run == count_by_tens);
    EXPECT_TEXT(exercise(&fixture, 2), "new11 heard-new7 stops");
    end_world(fixture.world, NULL);
}

TEST(a_swap_keeps_the_order_of_subscribers)
{
    struct fixture fixture;
    open_fixture(&fixture);
    const struct vg3_subscription later = {.f_event = log_context, .context = "later"};
    const int handle = VG3_subscribe(fixture.world, &later);
    EXPECT_OK(swap(&fixture));
    EXPECT_TEXT(exercise(&fixture, 2), "new11 heard-new7 later7 stops");
    EXPECT_OK(VG3_unsubscribe(fixture.world, handle));
    EXPECT_TEXT(exercise(&fixture, 2), "new21 heard-new7 stops");
    end_world(fixture.world, NULL);
}

TEST(a_parent_hears_of_no_death_when_its_child_is_spawned_again)
{
    struct fixture fixture;
    open_fixture(&fixture);
    fixture.new.types[0].state_version++;
    EXPECT_OK(swap(&fixture));
    EXPECT_TEXT(exercise(&fixture, 3), "new10 heard-new7 stops");
    VG3_free(NULL, VG3_ofunc_objlist_find_id(fixture.world, 3));
    run_steps(fixture.world, NULL, 1);
    EXPECT_LOG("heard-new0");
    end_world(fixture.world, NULL);
}

TEST(a_changed_state_goes_through_its_upgrade_function)
{
    for (int resized = 0; resized <= 1; resized++) {
        struct fixture fixture;
        open_fixture(&fixture);
        const int component = VG3_component(fixture.world, "tag", 0);
        EXPECT(VG3_attach(VG3_ofunc_objlist_find_id(fixture.world, 2), component));
        EXPECT_OK(VG3_timer(fixture.world, 2, 0, 5));
        struct vg3_quadtree *second = VG3_coll_q_new(NULL, 0, 0);
        enter(second, VG3_ofunc_objlist_find_id(fixture.world, 2), RECT(70, 70, 1, 1));
        fixture.new.types[0].f_upgrade = upgrade;
        fixture.new.types[0].state_size += resized ? 500 : 0;
        fixture.new.types[0].state_version += !resized;
        EXPECT_OK(swap(&fixture));
        EXPECT_TEXT(exercise(&fixture, 2), "new1010 heard-new7 heard-new5 stops");
        const struct vg3_ofunc_object *counter = VG3_ofunc_objlist_find_id(fixture.world, 2);
        EXPECT(VG3_component_of(counter, component) && VG3_parent(counter) == 1);
        EXPECT_EQ(VG3_slope_of(counter).right, 3);
        struct vg3_hit hit;
        EXPECT(VG3_query_point(second, POINT(70, 70), NULL, &hit, 1) == 1 && hit.id == 2);
        VG3_coll_q_free(second);
        end_world(fixture.world, NULL);
    }
}

TEST(a_state_that_cannot_be_upgraded_is_respawned_and_never_reread)
{
    for (int refusing = 0; refusing <= 1; refusing++) {
        struct fixture fixture;
        open_fixture(&fixture);
        *(int32_t *)VG3_ofunc_objlist_find_id(fixture.world, 2)->ostruct = -5;
        fixture.new.types[0].f_upgrade = refusing ? upgrade : NULL;
        fixture.new.types[0].state_version++;
        fixture.new.subscription.kind = VGAG3_EVENT_GAME;
        EXPECT_OK(swap(&fixture));
        EXPECT_TEXT(exercise(&fixture, 3), "new10 heard-new7 stops");
        const struct vg3_ofunc_object *counter = VG3_ofunc_objlist_find_id(fixture.world, 3);
        EXPECT_RECT(VG3_rect_of(counter), 5, 0, 5, 5);
        EXPECT(VG3_parent(counter) == 1 && VG3_slope_of(counter).left == 2);
        end_world(fixture.world, NULL);
    }
}

static void log_respawn(void *vgame, unsigned int old_id, const struct vg3_spawn *spawn)
{
    const struct fixture *fixture = vgame;
    EXPECT(VG3_ofunc_get_objfunc(fixture->world, "counter")->f_run == count_by_tens);
    log_word("respawn:%u,%s,%d,%u,%d", old_id, spawn->oid, spawn->rect.x, spawn->parent,
             spawn->slope.right);
}

TEST(a_game_can_do_the_respawning_and_dropped_types_are_gone)
{
    struct fixture fixture;
    open_fixture(&fixture);
    put(fixture.world, "spare", RECT(0, 0, 1, 1));
    fixture.new.types[0].state_size++;
    fixture.new.plugin.type_count = 1;
    EXPECT_OK(VG3_plugin_replace(fixture.world, &fixture, &fixture.old.plugin, &fixture.new.plugin,
                                 log_respawn));
    EXPECT_LOG("respawn:2,counter,5,1,3");
    EXPECT_EQ(VG3_query_all(fixture.world, NULL, NULL, 0), 1);
    EXPECT(!VG3_ofunc_get_objfunc(fixture.world, "spare"));
    ADD_TYPE(fixture.world, "spare", .state_size = 64);
    memset(put(fixture.world, "spare", RECT(0, 0, 1, 1))->ostruct, 1, 64);
    end_world(fixture.world, NULL);
}

static struct vg3_ofunc_object *make_own(void *vgame, unsigned int parent_objid, ...)
{
    (void)parent_objid;
    log_word("made");
    return new_own(((struct fixture *)vgame)->world, "spare");
}

static void free_and_try_to_spawn(void *vgame, struct vg3_ofunc_object *objp)
{
    struct vg3_ofunc *world = ((struct fixture *)vgame)->world;
    EXPECT_NULL(VG3_spawn(vgame, world, &(struct vg3_spawn){.oid = "counter"}), EBUSY, "reloaded");
    log_word("freed-by-old");
    free_own(vgame, objp);
}

TEST(an_instance_with_its_own_memory_is_freed_by_the_old_code_and_made_anew)
{
    struct fixture fixture = {.world = new_world()};
    make_build(&fixture.old, false);
    make_build(&fixture.new, true);
    fixture.old.types[1] = (struct vg3_ofunc_objfunc){"spare", .f_free = free_and_try_to_spawn};
    fixture.new.types[1] =
        (struct vg3_ofunc_objfunc){"spare", .f_new = make_own, .f_free = free_own};
    EXPECT_OK(VG3_plugin_add(fixture.world, &fixture.old.plugin));
    new_own(fixture.world, "spare");
    EXPECT_OK(swap(&fixture));
    EXPECT_LOG("freed-by-old made");
    end_world(fixture.world, NULL);
}

TEST(a_dropped_pair_and_subscription_stop_working)
{
    struct fixture fixture;
    open_fixture(&fixture);
    fixture.new.plugin.pair_count = fixture.new.plugin.subscription_count = 0;
    EXPECT_OK(swap(&fixture));
    EXPECT_TEXT(exercise(&fixture, 2), "new11 passes");
    end_world(fixture.world, NULL);
}

enum { FAULTS = 8 };

/* Returns the error that the fault should cause. */
static int add_fault(struct build *build, int fault)
{
    switch (fault) {
    case 0:
        build->plugin.abi++;
        return ENOEXEC;
    case 1:
        set_name(build->types[1].oid, "wall");
        return EEXIST;
    case 2:
        build->types[1] = build->types[0];
        return EEXIST;
    case 3:
        set_name(build->pair.oid1, "wall");
        return EEXIST;
    case 4:
        build->types[1].oid[0] = '\0';
        return EINVAL;
    case 5:
        build->subscription.f_event = NULL;
        return EINVAL;
    case 6: {
        static const struct vg3_ofunc_objobjfunc duplicates[] = {{"a", .oid2 = "b"},
                                                                 {"b", .oid2 = "a"}};
        build->plugin.pairs = duplicates;
        build->plugin.pair_count = 2;
        return EEXIST;
    }
    default:
        build->plugin.pairs = NULL;
        return EINVAL;
    }
}

TEST(a_bad_build_leaves_the_old_one_running)
{
    for (int fault = 0; fault < FAULTS; fault++) {
        set_context("fault %d", fault);
        struct fixture fixture;
        open_fixture(&fixture);
        ADD_PAIR(fixture.world, "wall", "wall", .response = VGAG3_PASS);
        fixture.new.types[0].state_version++;
        const int errnum = add_fault(&fixture.new, fault);
        EXPECT_FAILS(swap(&fixture), errnum, "");
        EXPECT_TEXT(exercise(&fixture, 2), "old2 heard-old7 slides");
        end_world(fixture.world, NULL);
    }
}

TEST(a_bad_plugin_registers_nothing)
{
    for (int fault = 0; fault < FAULTS; fault++) {
        set_context("fault %d", fault);
        struct vg3_ofunc *world = new_world();
        ADD_TYPE(world, "wall", .state_size = 1);
        ADD_PAIR(world, "wall", "wall", .response = VGAG3_PASS);
        struct build build;
        make_build(&build, false);
        const int errnum = add_fault(&build, fault);
        EXPECT_FAILS(VG3_plugin_add(world, &build.plugin), errnum, "");
        EXPECT(!VG3_type_at(world, 1));
        make_build(&build, true);
        EXPECT_OK(VG3_plugin_add(world, &build.plugin));
        EXPECT_OK(VG3_publish(world, &(struct vg3_event){.kind = VGAG3_EVENT_GAME}));
        run_steps(world, NULL, 1);
        EXPECT_LOG("heard-new0");
        end_world(world, NULL);
    }
}

static void swap_in_a_callback(void *vgame)
{
    EXPECT_FAILS(swap(vgame), EBUSY, "callback");
    log_word("refused");
}

TEST(a_swap_inside_a_callback_is_refused)
{
    struct fixture fixture;
    open_fixture(&fixture);
    ADD_TYPE(fixture.world, "meddler", .f_manage = swap_in_a_callback);
    run_steps(fixture.world, &fixture, 1);
    EXPECT_LOG("refused old2");
    end_world(fixture.world, NULL);
}

static const struct vg3_ofunc_objfunc linked_types[] = {{"linked", .state_size = 1}};

VGAG3_PLUGIN(linked, VGAG3_TYPES(linked_types))

TEST(the_plugin_macro_makes_a_table_for_linking_and_for_loading)
{
    struct vg3_ofunc *world = new_world();
    EXPECT(vg3_plugin_entry() == vg3_plugin_linked());
    EXPECT_TEXT(vg3_plugin_linked()->name, "linked");
    EXPECT_OK(VG3_plugin_add(world, vg3_plugin_linked()));
    EXPECT(VG3_ofunc_get_objfunc(world, "linked"));
    end_world(world, NULL);
}
