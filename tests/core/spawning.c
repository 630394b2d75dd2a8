/* Spawning by name, properties, messages, parents, the step, variables and random numbers. */
#include "support/fixture.h"

#include <limits.h>
#include <stdarg.h>
#include <string.h>

static struct vg3_ofunc_object *spawn_child(struct vg3_ofunc *world, const char *oid,
                                            unsigned int parent)
{
    return VG3_spawn(world, world, &(struct vg3_spawn){.oid = oid, .parent = parent});
}

static int dirty_state(void *vgame, struct vg3_ofunc_object *objp, const struct vg3_spawn *spawn)
{
    static const unsigned char zeros[100];
    (void)vgame;
    EXPECT(memcmp(objp->ostruct, zeros, sizeof zeros) == 0 && objp->subid == 0);
    EXPECT((uintptr_t)objp->ostruct % _Alignof(int64_t) == 0);
    expect_rect(HERE, VG3_rect_of(objp), spawn->rect);
    memset(objp->ostruct, 0xFF, sizeof zeros);
    objp->subid = 9;
    return 0;
}

TEST(a_managed_instance_starts_clean_with_its_types_defaults)
{
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, "t", .state_size = 100, .f_init = dirty_state, .drawlevel = 4, .width = 6,
             .height = 7);
    for (int i = 0; i < 300; i++) {
        struct vg3_ofunc_object *objp = put(world, "t", RECT(1, 2, i % 2 * 20, i % 2 * 30));
        EXPECT_RECT(VG3_rect_of(objp), 1, 2, i % 2 ? 20 : 6, i % 2 ? 30 : 7);
        EXPECT(objp->drawlevel == 4 && objp->subid == 9 && VG3_world_of(objp) == world);
        EXPECT_TEXT(objp->oid, "t");
        VG3_free(NULL, i % 3 ? objp : NULL);
    }
    EXPECT_EQ(VG3_create(world, &(struct vg3_spawn){.oid = "t"})->subid, 0);
    end_world(world, NULL);
}

static int refuse(void *vgame, struct vg3_ofunc_object *objp, const struct vg3_spawn *spawn)
{
    if (spawn->parent) {
        VG3_free(vgame, objp);
        return 0;
    }
    VG3_seterror(EDOM, "no room here");
    return -1;
}

TEST(a_spawn_that_is_cancelled_or_dies_at_once_leaves_nothing)
{
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, "t", .f_init = refuse, .width = 1, .height = 1);
    EXPECT_NULL(spawn_child(world, "t", 0), EDOM, "no room here");
    EXPECT(!spawn_child(world, "t", 77));
    EXPECT_EQ(VG3_query_all(world, NULL, NULL, 0), 0);
    EXPECT_EQ(count_in(VG3_tree(world), EVERYWHERE), 0);
    end_world(world, NULL);
}

TEST(creating_and_initialising_can_be_done_apart)
{
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, "good", .state_size = 100, .f_init = dirty_state, .width = 2, .height = 2);
    ADD_TYPE(world, "bad", .f_init = refuse);
    const struct vg3_spawn good = {.oid = "good"};
    const struct vg3_spawn bad = {.oid = "bad"};
    struct vg3_ofunc_object *first = VG3_create(world, &good);
    EXPECT_FAILS(VG3_init(NULL, VG3_create(world, &bad), &bad), EDOM, "no room here");
    EXPECT_OK(VG3_init(NULL, first, &good));
    EXPECT(first->subid == 9 && !VG3_ofunc_objlist_find_id(world, 2));
    end_world(world, NULL);
}

static struct vg3_ofunc_object *new_from_spawn(void *vgame, unsigned int parent_objid, ...)
{
    va_list arguments;
    va_start(arguments, parent_objid);
    const struct vg3_spawn *spawn = va_arg(arguments, const struct vg3_spawn *);
    va_end(arguments);
    log_word("new:%u,%d,%d", parent_objid, spawn->rect.w, VG3_property_int(spawn, "lives", 0));
    return new_own(vgame, spawn->oid);
}

static void log_loss(void *vgame, struct vg3_ofunc_object *objp, const struct vg3_event *event)
{
    (void)vgame;
    EXPECT(event->kind == VGAG3_EVENT_CHILD_DIED && event->objp1 == objp && !event->objp2);
    log_word("%u-lost-%u", event->id1, event->id2);
}

TEST(a_parent_learns_of_the_death_of_any_kind_of_child)
{
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, "managed", .state_size = 1, .f_event = log_loss);
    ADD_TYPE(world, "own", .f_new = new_from_spawn, .f_free = free_own, .width = 3, .height = 3);
    struct vg3_ofunc_object *parent = spawn_child(world, "managed", 0);
    struct vg3_ofunc_object *first = spawn_child(world, "managed", 1);
    const struct vg3_property lives = {.name = "lives", .number = 5};
    struct vg3_ofunc_object *second = VG3_spawn(
        world, world,
        &(struct vg3_spawn){.oid = "own", .parent = 1, .properties = &lives, .property_count = 1});
    struct vg3_ofunc_object *orphan = spawn_child(world, "managed", 1);
    EXPECT_LOG("new:1,3,5");
    EXPECT(VG3_parent(parent) == 0 && VG3_parent(first) == 1 && VG3_parent(second) == 1);
    free_own(world, second);
    EXPECT_OK(VG3_free_after(first, 0));
    run_steps(world, world, 1);
    EXPECT_LOG("1-lost-3 1-lost-2");
    VG3_free(world, parent);
    VG3_free(world, orphan);
    run_steps(world, world, 2);
    EXPECT_LOG("");
    end_world(world, world);
}

TEST(properties_are_found_in_any_case_and_converted)
{
    static const struct vg3_property properties[] = {
        {"Speed", VGAG3_PROPERTY_DECIMAL, 2500, .text = NULL},
        {"drift", VGAG3_PROPERTY_DECIMAL, -1499, .text = NULL},
        {"lives", VGAG3_PROPERTY_INT, -3, .text = NULL},
        {"angry", VGAG3_PROPERTY_BOOL, 1, .text = NULL},
        {"name", VGAG3_PROPERTY_TEXT, 0, .text = "Ada"},
        {"vast", VGAG3_PROPERTY_INT, INT64_MAX, .text = NULL},
        {"tint", VGAG3_PROPERTY_COLOR, 0xFF8040C0, .text = NULL},
        {"deep", VGAG3_PROPERTY_DECIMAL, INT64_MIN, .text = NULL}};
    const struct vg3_spawn spawn = {.properties = properties, .property_count = COUNT(properties)};
    EXPECT(VG3_property(&spawn, "sPEED") == properties);
    EXPECT(!VG3_property(&spawn, "spee") && !VG3_property(&spawn, "speeds"));
    EXPECT_EQ(VG3_property_int(&spawn, "speed", 0), 3);
    EXPECT_EQ(VG3_property_int(&spawn, "drift", 0), -1);
    EXPECT_EQ(VG3_property_int(&spawn, "angry", 0), 1);
    EXPECT_EQ((uint32_t)VG3_property_int(&spawn, "tint", 0), 0xFF8040C0);
    EXPECT_EQ(VG3_property_int(&spawn, "name", 42), 42);
    EXPECT_EQ(VG3_property_int(&spawn, "missing", 42), 42);
    EXPECT_EQ(VG3_property_int(&spawn, "vast", 0), INT_MAX);
    EXPECT_EQ(VG3_property_int(&spawn, "deep", 0), INT_MIN);
    EXPECT_EQ(VG3_property_milli(&spawn, "speed", 0), 2500);
    EXPECT_EQ(VG3_property_milli(&spawn, "lives", 0), -3000);
    EXPECT_EQ(VG3_property_milli(&spawn, "vast", 0), INT_MAX);
    EXPECT_EQ(VG3_property_milli(&spawn, "name", 42), 42);
    EXPECT_TEXT(VG3_property_text(&spawn, "NAME", ""), "Ada");
    EXPECT_TEXT(VG3_property_text(&spawn, "lives", "none"), "none");
    EXPECT_EQ(VG3_property_int(NULL, "lives", 42), 42);
}

static int take_damage(void *vgame, struct vg3_ofunc_object *objp, void *vdata)
{
    int32_t *damage = objp->ostruct;
    *damage += *(const int32_t *)vdata;
    if (*damage >= 10) {
        VG3_free(vgame, objp);
        /* Its memory is not used again while a callback runs. */
        EXPECT(put(vgame, "t", RECT(0, 0, 0, 0)) != objp);
    }
    return *damage;
}

TEST(a_message_reaches_f_data_while_the_instance_lives)
{
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, "t", .state_size = sizeof(int32_t), .f_data = take_damage);
    ADD_TYPE(world, "no_f_data", .state_size = 1);
    spawn_child(world, "t", 0);
    spawn_child(world, "no_f_data", 0);
    int32_t blow = 6;
    EXPECT_EQ(VG3_send(world, world, 1, &blow), 6);
    EXPECT_EQ(VG3_send(world, world, 1, &blow), 12);
    EXPECT_FAILS(VG3_send(world, world, 1, &blow), ENOENT, "");
    EXPECT_FAILS(VG3_send(world, world, 2, &blow), ENOSYS, "no_f_data");
    end_world(world, world);
}

static int echo(void *vgame, struct vg3_ofunc_object *objp, void *vdata)
{
    return VG3_send(vgame, vgame, objp->instanceid, vdata);
}

static int spawn_another(void *vgame, struct vg3_ofunc_object *objp, const struct vg3_spawn *spawn)
{
    (void)objp;
    return VG3_spawn(vgame, vgame, spawn) ? 0 : -1;
}

static void free_the_next(void *vgame, struct vg3_ofunc_object *objp)
{
    VG3_free(vgame, VG3_ofunc_objlist_find_id(vgame, objp->instanceid + 1));
}

TEST(runaway_messages_and_spawns_end_in_an_error)
{
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, "echo", .state_size = 1, .f_data = echo);
    ADD_TYPE(world, "spawner", .f_init = spawn_another);
    spawn_child(world, "echo", 0);
    EXPECT_FAILS(VG3_send(world, world, 1, NULL), ELOOP, "1000");
    EXPECT_NULL(spawn_child(world, "spawner", 0), ELOOP, "1000");
    EXPECT_EQ(VG3_query_all(world, NULL, NULL, 0), 1);
    end_world(world, world);
}

TEST(a_chain_of_f_free_calls_longer_than_the_nesting_limit_frees_every_link)
{
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, "link", .state_size = 1, .f_free = free_the_next);
    for (int i = 0; i < 5 * VGAG3_MAX_NESTING; i++) {
        spawn_child(world, "link", 0);
    }
    VG3_free(world, VG3_ofunc_objlist_find_id(world, 2));
    EXPECT_EQ(VG3_query_all(world, NULL, NULL, 0), 1);
    end_world(world, world);
}

static void manage_waves(void *vgame)
{
    log_word("waves@%d", (int)VG3_step_count(vgame));
}

static void manage_score(void *vgame)
{
    (void)vgame;
    log_word("score");
}

static void run_once(void *vgame, struct vg3_ofunc_object *objp)
{
    log_word("run");
    EXPECT_OK(VG3_publish(vgame, &(struct vg3_event){.kind = VGAG3_EVENT_GAME}));
    EXPECT_OK(VG3_free_after(objp, 0));
}

static void log_free(void *vgame, struct vg3_ofunc_object *objp)
{
    EXPECT(!VG3_ofunc_objlist_find_id(vgame, objp->instanceid) && VG3_world_of(objp) == vgame);
    log_word("f_free");
    VG3_free(vgame, objp);
}

static void log_delivery(void *vgame, const struct vg3_event *event, void *context)
{
    (void)vgame;
    (void)event;
    (void)context;
    log_word("event");
}

TEST(a_step_is_management_runs_lifetimes_and_then_events)
{
    struct vg3_ofunc *world = new_world();
    ADD_PAIR(world, "score", "waves", .response = VGAG3_PASS);
    ADD_TYPE(world, "waves", .f_manage = manage_waves);
    ADD_TYPE(world, "score", .f_manage = manage_score, .state_size = 1, .f_run = run_once,
             .f_free = log_free);
    EXPECT(VG3_subscribe(world, &(struct vg3_subscription){.f_event = log_delivery}) > 0);
    spawn_child(world, "score", 0);
    run_steps(world, world, 2);
    EXPECT_LOG("waves@0 score run f_free event waves@1 score");
    EXPECT_EQ(VG3_step_count(world), 2);
    end_world(world, world);
}

TEST(variables_are_shared_by_name_and_do_not_overflow)
{
    struct vg3_ofunc *world = new_world();
    EXPECT_EQ(VG3_var(world, "score"), 0);
    EXPECT_OK(VG3_var_add(world, "score", INT64_MAX));
    EXPECT_OK(VG3_var_set(world, "debt", INT64_MIN));
    EXPECT_FAILS(VG3_var_add(world, "score", 1), EOVERFLOW, "score");
    EXPECT_FAILS(VG3_var_add(world, "debt", -1), EOVERFLOW, "debt");
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < 26 * 26; i++) {
            const char name[] = {(char)('a' + i % 26), (char)('a' + i / 26), '\0'};
            EXPECT_EQ(VG3_var(world, name), pass * i);
            EXPECT_OK(VG3_var_add(world, name, i));
        }
    }
    EXPECT(VG3_var(world, "score") == INT64_MAX && VG3_var(world, "debt") == INT64_MIN);
    end_world(world, NULL);
}

TEST(random_numbers_repeat_by_seed_and_fill_their_range_evenly)
{
    struct vg3_ofunc *world = new_world();
    const int first = VG3_random(world, INT_MIN, INT_MAX);
    int counts[7] = {0};
    for (int i = 0; i < 7000; i++) {
        const int number = VG3_random(world, -3, 3);
        EXPECT_BETWEEN(number, -3, 3);
        counts[number + 3]++;
    }
    for (int i = 0; i < COUNT(counts); i++) {
        EXPECT_BETWEEN(counts[i], 880, 1120);
    }
    EXPECT_EQ(VG3_random(world, INT_MAX, INT_MAX), INT_MAX);
    VG3_seed(world, UINT64_C(1) << 40);
    EXPECT(VG3_random(world, INT_MIN, INT_MAX) != first);
    VG3_seed(world, 0);
    EXPECT_EQ(VG3_random(world, INT_MIN, INT_MAX), first);
    end_world(world, NULL);
}
