/* What the hash stands for, and inspecting, comparing and opening worlds. */

#include <string.h>

#include "support/fixture.h"

VGAG3_STRUCT(ball, (struct vg3_point, goal), (int16_t, hits), (char, tag[4]), (uint8_t, seen[20]));
VGAG3_STRUCT(later_ball, (int64_t, added, hits), (uint8_t, seen[30]), (char, tag[9]),
             (struct vg3_point, goal));

static struct vg3_ofunc *world_of_balls(void)
{
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, "ball", VGAG3_STATE(struct ball));
    ADD_TYPE(world, "lump", .state_size = 2);
    for (int at = 0; at < 3; at++) {
        struct ball *ball = put(world, "ball", RECT(at, -2, 3, 4))->ostruct;
        *ball = (struct ball){{7, 0}, -5, "a\"", .seen[18] = 1};
    }
    memcpy(put(world, "lump", RECT(0, 0, 0, 0))->ostruct, "\x01\xab", 2);
    return world;
}

static struct vg3_ofunc_object *instance(struct vg3_ofunc *world, unsigned int id)
{
    return VG3_ofunc_objlist_find_id(world, id);
}

static struct ball *ball_of(struct vg3_ofunc *world, unsigned int id)
{
    return instance(world, id)->ostruct;
}

static void log_value(const struct vg3_value *value, void *only_id)
{
    if (value->id == *(const unsigned int *)only_id) {
        log_word("%s:%s=%s", value->owner, value->name, value->text);
    }
}

TEST(inspecting_shows_each_value_by_name)
{
    struct vg3_ofunc *world = world_of_balls();
    *(int32_t *)VG3_attach(instance(world, 2), VGAG3_COMPONENT(world, "heat", int32_t)) = 9;
    EXPECT_OK(VG3_inspect(world, 2, log_value, &(unsigned int){2}));
    EXPECT_LOG(
        "ball:id=2 ball:x=1 ball:y=-2 ball:w=3 ball:h=4 ball:state.goal.x=7 ball:state.goal.y=0 "
        "ball:state.hits=-5 ball:state.tag=\"a\\042\" ball:state.seen[18]=1 "
        "ball:heat.is_attached=1 ball:heat=9");
    EXPECT_OK(VG3_inspect(world, 0, log_value, &(unsigned int){4}));
    EXPECT_LOG("lump:id=4 lump:state=bytes 01ab");
    EXPECT_OK(VG3_var_set(world, "score", 12));
    EXPECT_OK(VG3_timer(world, 3, 10, 8));
    EXPECT_OK(VG3_inspect(world, 0, log_value, &(unsigned int){0}));
    EXPECT_LOG("world:step=0 world:last_id=4 world:random=0 variable:score=12 timer:[0].due=11 "
               "timer:[0].id=3 timer:[0].tag=8");
    EXPECT_FAILS(VG3_inspect(world, 5, log_value, NULL), ENOENT, "5");
    EXPECT_FAILS(VG3_inspect(world, 0, NULL, NULL), EINVAL, "visit");
    end_world(world, NULL);
}

/* Recordings hold these. */
TEST(the_hash_never_changes)
{
    struct vg3_ofunc *world = world_of_balls();
    EXPECT(VG3_attach(instance(world, 1), VG3_component(world, "burning", 0)));
    EXPECT_OK(VG3_var_set(world, "score", 12));
    EXPECT_OK(VG3_timer(world, 3, 10, 8));
    EXPECT_OK(VG3_free_after(instance(world, 2), 4));
    EXPECT_OK(VG3_publish(world, &(struct vg3_event){VGAG3_EVENT_GAME, 1, .value = -1}));
    struct vg3_digest digest;
    EXPECT_OK(VG3_digest(world, &digest));
    EXPECT_EQ(digest.hash, UINT64_C(0xf0331dc8760806bf));
    EXPECT_EQ(digest.by_instance, 0x9dd3301b);
    EXPECT_EQ(digest.by_field, 0x2d7b41dd);
    EXPECT_EQ(VG3_hash(world), UINT64_C(0x8a0218f3bfadba84));
    end_world(world, NULL);
}

TEST(what_a_game_cannot_observe_is_not_in_the_hash)
{
    struct vg3_ofunc *world = world_of_balls();
    EXPECT_OK(VG3_free_after(instance(world, 1), 5));
    const uint64_t hash = VG3_hash(world);
    struct vg3_snapshot before = snapshot_of(world);
    const int heat = VG3_component(world, "heat", 4);
    EXPECT(VG3_attach(instance(world, 2), heat) && VG3_hash(world) != hash);
    EXPECT(VG3_detach(instance(world, 2), heat) == 0 && VG3_hash(world) == hash);
    EXPECT(VG3_var_set(world, "v", 1) == 0 && VG3_hash(world) != hash);
    EXPECT(VG3_var_add(world, "v", -1) == 0 && VG3_hash(world) == hash);
    EXPECT(VG3_timer(world, 1, 3, 0) == 0 && VG3_hash(world) != hash);
    EXPECT(VG3_timer_cancel(world, 1, 0) == 1 && VG3_hash(world) == hash);
    EXPECT(VG3_free_after(instance(world, 1), 6) == 0 && VG3_hash(world) == hash);
    EXPECT(VG3_free_after(instance(world, 1), 4) == 0 && VG3_hash(world) != hash);

    struct vg3_ofunc *later = new_world();
    ADD_TYPE(later, "lump", .state_size = 2);
    ADD_TYPE(later, "ball", VGAG3_STATE(struct later_ball));
    EXPECT_OK(VG3_restore(later, NULL, before.bytes, before.size));
    EXPECT(VG3_hash(later) == hash);
    VG3_snapshot_free(&before);
    end_world(later, NULL);
    end_world(world, NULL);
}

VGAG3_STRUCT(flat, (int8_t, hits), (struct vg3_point, goal));
VGAG3_STRUCT(with_arrays, (struct vg3_point, goal[2]), (int32_t, hits[3]));

TEST(a_field_that_becomes_an_array_keeps_the_hash)
{
    struct vg3_ofunc *worlds[] = {new_world(), new_world()};
    ADD_TYPE(worlds[0], "ball", VGAG3_STATE(struct flat));
    ADD_TYPE(worlds[1], "ball", VGAG3_STATE(struct with_arrays));
    *(struct flat *)put(worlds[0], "ball", RECT(0, 0, 1, 1))->ostruct = (struct flat){-1, {2, 3}};
    struct with_arrays *state = put(worlds[1], "ball", RECT(0, 0, 1, 1))->ostruct;
    *state = (struct with_arrays){{{2, 3}}, {-1}};
    EXPECT(VG3_hash(worlds[0]) == VG3_hash(worlds[1]));
    *state = (struct with_arrays){{{0, 3}, {2, 0}}, {-1}};
    EXPECT(VG3_hash(worlds[0]) != VG3_hash(worlds[1]));
    end_world(worlds[0], NULL);
    end_world(worlds[1], NULL);
}

TEST(the_order_of_timers_that_are_due_together_is_in_the_hash)
{
    uint64_t hashes[2][2];
    for (int turn = 0; turn < 4; turn++) {
        struct vg3_ofunc *world = new_world();
        for (int at = 0; at < 2; at++) {
            const int tag = at ^ turn % 2;
            EXPECT_OK(VG3_timer(world, 0, 5 + tag * (turn / 2), tag));
        }
        hashes[turn / 2][turn % 2] = VG3_hash(world);
        end_world(world, NULL);
    }
    EXPECT(hashes[0][0] != hashes[0][1] && hashes[1][0] == hashes[1][1]);
}

/* Expects the two explanations of how a world differs from a new world_of_balls, and frees it. */
static void expect_difference(struct vg3_ofunc *world, const char *by_digest, const char *compared)
{
    struct vg3_ofunc *expected = world_of_balls();
    struct vg3_digest digest;
    char text[200] = "";
    EXPECT_OK(VG3_digest(expected, &digest));
    EXPECT_EQ(VG3_digest_check(world, &digest, text, sizeof text), *compared != 0);
    EXPECT_TEXT(text, by_digest);
    EXPECT_EQ(VG3_compare(world, expected, text, sizeof text), *compared != 0);
    EXPECT_TEXT(text, compared);
    EXPECT(VG3_hash(world) != VG3_hash(expected));
    end_world(expected, NULL);
    end_world(world, NULL);
}

TEST(a_difference_is_named_as_far_as_it_can_be_known)
{
    struct vg3_ofunc *world = world_of_balls();
    ball_of(world, 2)->hits = 0;
    expect_difference(world, "ball 2: state.hits is 0", "ball 2: state.hits is 0, but was -5");

    world = world_of_balls();
    ball_of(world, 3)->goal = POINT(8, 1);
    expect_difference(world, "ball 3", "ball 3: state.goal.x is 8, but was 7");

    world = world_of_balls();
    ball_of(world, 3)->hits = ball_of(world, 2)->hits = 1;
    expect_difference(world, "state.hits of more than one ball",
                      "ball 2: state.hits is 1, but was -5");

    world = world_of_balls();
    VG3_var_set(world, "score", 4);
    expect_difference(world, "variable score is 4", "variable score is 4, but was not there");

    world = world_of_balls();
    VG3_var_set(world, "score", 4);
    VG3_free(NULL, instance(world, 1));
    expect_difference(world, "", "ball 1: id is not there, but was 1");

    world = world_of_balls();
    *(char *)instance(world, 4)->ostruct = 9; /* for all that the library knows, padding */
    expect_difference(world, "", "");
}

static size_t save_subid(const struct vg3_ofunc_object *objp, void *bytes, size_t room)
{
    if (room >= sizeof objp->subid) {
        memcpy(bytes, &objp->subid, sizeof objp->subid);
    }
    return sizeof objp->subid;
}

static struct vg3_ofunc_object *never_load(void *vgame, const void *bytes, size_t size,
                                           unsigned int version)
{
    (void)vgame, (void)bytes, (void)size, (void)version;
    FAIL_TEST("an instance that was dropped has been loaded");
}

TEST(a_snapshot_opens_without_its_types_and_can_be_edited)
{
    struct vg3_ofunc *world = world_of_balls();
    struct vg3_quadtree *second = VG3_coll_q_new(NULL, 0, 0);
    ADD_TYPE(world, "own", .f_free = free_own, .f_save = save_subid, .f_load = never_load);
    new_own(world, "own")->subid = 77;
    enter(second, instance(world, 5), RECT(5, 5, 5, 5));
    ((struct ball *)VG3_attach(instance(world, 1), VGAG3_COMPONENT(world, "twin", struct ball)))
        ->hits = 3;
    struct vg3_snapshot snapshot = snapshot_of(world);
    struct vg3_ofunc *opened = VG3_snapshot_open(snapshot.bytes, snapshot.size);
    EXPECT(opened && VG3_hash(opened) == VG3_hash(world));
    EXPECT_NULL(VG3_snapshot_open(snapshot.bytes, snapshot.size - 1), EINVAL, "damaged");

    VG3_ofunc_objlist_call_free(opened, NULL, "own");
    EXPECT_OK(VG3_snapshot(opened, &snapshot));
    EXPECT_OK(VG3_restore(world, NULL, snapshot.bytes, snapshot.size));
    EXPECT(!instance(world, 5) && ball_of(world, 3)->hits == -5);
    VG3_snapshot_free(&snapshot);
    VG3_ofunc_free(opened);
    VG3_coll_q_free(second);
    end_world(world, NULL);
}

static void count_value(const struct vg3_value *value, void *count)
{
    *(size_t *)count += strlen(value->name) > 0 && strlen(value->text) > 0;
}

static void opens_or_is_refused(struct dice *dice)
{
    struct vg3_ofunc *world = world_of_balls();
    EXPECT(VG3_attach(instance(world, 1), VGAG3_COMPONENT(world, "twin", struct later_ball)));
    struct vg3_snapshot snapshot = snapshot_of(world);
    for (int count = roll(dice, 1, 3); count > 0; count--) {
        snapshot.bytes[roll(dice, 0, (int)snapshot.size - 1)] ^=
            (unsigned char)(1 << roll(dice, 0, 7));
    }
    struct vg3_ofunc *opened = VG3_snapshot_open(snapshot.bytes, snapshot.size);
    size_t values = 0;
    EXPECT(!opened || (VG3_inspect(opened, 0, count_value, &values) == 0 && values >= 3));
    const uint64_t hash = VG3_hash(world);
    EXPECT(VG3_restore(world, NULL, snapshot.bytes, snapshot.size) == 0 || VG3_hash(world) == hash);
    VG3_ofunc_free(opened);
    VG3_snapshot_free(&snapshot);
    end_world(world, NULL);
}

TEST(damaged_descriptions_open_or_are_refused)
{
    for_each_seed(2000, opens_or_is_refused);
}

static void log_timer(void *vgame, const struct vg3_event *event, void *context)
{
    (void)vgame, (void)context;
    log_word("%u:%d", event->id1, (int)event->value);
}

TEST(a_lasting_timer_outlives_the_end_of_all_others)
{
    struct vg3_ofunc *world = world_of_balls();
    EXPECT(VG3_subscribe(world, &(struct vg3_subscription){.f_event = log_timer}) > 0);
    EXPECT_OK(VG3_timer(world, 0, 1, 1));
    EXPECT_OK(VG3_timer(world, 0, 1, 2));
    EXPECT_OK(VG3_timer(world, VGAG3_LASTING, 1, 3));
    EXPECT_OK(VG3_timer(world, 2, 1, 4));
    EXPECT_EQ(VG3_timer_cancel(world, 0, VGAG3_ANY_TAG), 2);
    struct vg3_snapshot snapshot = snapshot_of(world);
    EXPECT_OK(VG3_restore(world, NULL, snapshot.bytes, snapshot.size));
    run_steps(world, NULL, 2);
    EXPECT_LOG("0:3 2:4");
    VG3_snapshot_free(&snapshot);
    end_world(world, NULL);
}

TEST(an_origin_is_saved_but_not_hashed)
{
    struct vg3_ofunc *world = world_of_balls();
    EXPECT(VG3_spawn(NULL, world, &(struct vg3_spawn){"lump", .origin = UINT64_MAX - 1}));
    const uint64_t hash = VG3_hash(world);
    struct vg3_snapshot snapshot = snapshot_of(world);
    EXPECT(VG3_set_origin(instance(world, 5), 0) == 0 &&
           VG3_set_origin(instance(world, 1), 6) == 0);
    EXPECT(VG3_hash(world) == hash);
    EXPECT_OK(VG3_restore(world, NULL, snapshot.bytes, snapshot.size));
    EXPECT(VG3_origin(instance(world, 5)) == UINT64_MAX - 1 && VG3_origin(instance(world, 1)) == 0);
    VG3_snapshot_free(&snapshot);
    end_world(world, NULL);
}
