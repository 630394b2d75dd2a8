/* From a level to a world. */
#include "support.h"

static struct vg3_level *level;
static struct vg3_ofunc *world;

static void start(const char *text)
{
    level = read_text(text);
    world = spawned(level);
}

static void finish(void)
{
    VG3_level_free(level);
    free_world(world);
}

static struct vg3_ofunc_object *instance(unsigned int id)
{
    struct vg3_ofunc_object *objp = VG3_ofunc_objlist_find_id(world, id);
    ck_assert_ptr_nonnull(objp);
    return objp;
}

static const struct given *given(unsigned int id)
{
    return instance(id)->ostruct;
}

START_TEST(instances_get_order_size_slope_and_properties)
{
    start("[objects]\nown 0 0\nwall 1 2 3 4 slope=1,4\nthing 7 8 points=0,0,1,1\n"
          "coin 0 0 speed=2 value=3.0 sound=4 secret=1");
    ck_assert_str_eq(instance(1)->oid, "own");
    ck_assert_int_eq(VG3_rect_of(instance(2)).h, 4);
    ck_assert_int_eq(VG3_slope_of(instance(2)).left, 1);
    ck_assert_int_eq(VG3_rect_of(instance(3)).w, 5);
    ck_assert_int_eq(given(3)->point_count, 2);
    ck_assert_int_eq(given(4)->speed, 2000);
    ck_assert_int_eq(given(4)->value, 3);
    finish();
}

START_TEST(references_may_point_forwards_and_in_circles)
{
    start("[objects]\na: thing 0 0 target=@B\nb: coin 0 0 target=@a\nc: thing 0 0 target=@c\n"
          "d: own 0 0 target=@e value=4\ne: own 0 0 target=@f value=5\nf: thing 0 0 target=@d");
    ck_assert_uint_eq(given(1)->target, 2);
    ck_assert(given(1)->target_was_alive);
    ck_assert_uint_eq(given(2)->target, 1);
    ck_assert_uint_eq(given(3)->target, 3);
    const struct given *fourth = given(given(4)->target);
    ck_assert_int_eq(fourth->value, 4);
    ck_assert_int_eq(given(fourth->target)->value, 5);
    ck_assert_uint_eq(given(fourth->target)->target, 4);
    finish();
}

static void expect_failure(const char *text, int errnum, const char *message)
{
    struct vg3_level *bad = read_text(text);
    ck_assert_int_eq(VG3_level_spawn(bad, world, world), -1);
    expect_error(errnum, message);
    VG3_level_free(bad);
}

/* Lines that differ only in place share their description. A comment on each keeps them apart. */
START_TEST(alike_lines_give_what_each_gives_alone)
{
    enum { LINES = 7 };
    uint64_t origins[LINES];
    start("[objects]\nthing 0 0 value=1 #a\nthing 9 0 value=1 #b\nthing 9 0 value=1 #c\n"
          "thing 5 5 2 2 value=1 #d\nthing 1 1 value=2 #e\nx: thing 2 2 value=2 #f\nthing 3 3 "
          "value=2 #g");
    const uint64_t hash = VG3_hash(world);
    for (unsigned int i = 0; i < LINES; i++) {
        origins[i] = VG3_origin(instance(i + 1));
    }
    ck_assert_uint_ne(origins[1], origins[2]);
    finish();
    start("[objects]\nthing 0 0 value=1\nthing 9 0 value=1\nthing 9 0 value=1\n"
          "thing 5 5 2 2 value=1\nthing 1 1 value=2\nx: thing 2 2 value=2\nthing 3 3 value=2");
    ck_assert_uint_eq(VG3_hash(world), hash);
    for (unsigned int i = 0; i < LINES; i++) {
        ck_assert_uint_eq(VG3_origin(instance(i + 1)), origins[i]);
    }
    finish();
}

static const char FAILS_LAST[] =
    "[objects]\nwall 0 0\nown 0 0\nthing 0 0 child=true\nthing 3 4 fail=true";

START_TEST(a_failure_leaves_the_world_as_it_was)
{
    start("[objects]\nthing 0 0\nwall 0 0 1 1");
    const uint64_t before = VG3_hash(world);
    expect_failure(FAILS_LAST, EDOM, "level:5: cannot spawn the thing at 3,4: it was told to fail");
    ck_assert_uint_eq(VG3_hash(world), before);
    expect_failure("width = 9\n[objects]\nthing 0 0\nthing 1073741822 0", EINVAL,
                   "level:4: cannot spawn");
    expect_failure("[objects]\nthing 0 0\nthin 0 0", EINVAL, "level:3: unknown type 'thin'");
    ck_assert_uint_eq(VG3_hash(world), before);
    expect_failure("[objects]\nwall 0 0\na: own 0 0 target=@b\nb: own 0 0 target=@a", EINVAL,
                   "level:3: this own is in a circle of references");
    ck_assert_uint_eq(VG3_hash(world), before);
    finish();
}

START_TEST(a_world_that_cannot_be_saved_still_keeps_only_its_own_instances)
{
    start("[objects]\nown 0 0\nwall 0 0 1 1");
    expect_failure(FAILS_LAST, EDOM, "level:5: cannot spawn the thing");
    ck_assert_int_eq(instance_count(world), 2);
    ck_assert_str_eq(instance(2)->oid, "wall");
    finish();
}

START_TEST(types_that_differ_in_letter_case_need_the_exact_name)
{
    start("[objects]");
    const struct vg3_ofunc_objfunc twin = {.oid = "Wall", .state_size = 1};
    ck_assert_int_eq(VG3_ofunc_add_objfunc(world, &twin), 0);
    expect_failure("[objects]\nWall 0 0\nwall 0 0\nWALL 0 0", EINVAL,
                   "level:4: the type 'WALL' could be 'wall' or 'Wall'");
    finish();
}

static unsigned int respawn(unsigned int id, const char *type)
{
    const struct vg3_spawn spawn = {
        .oid = type, .rect = {50, 60, 7, 8}, .origin = VG3_origin(instance(id))};
    VG3_free(world, instance(id));
    const struct vg3_ofunc_object *objp = VG3_level_respawn(level, world, world, id, &spawn);
    ck_assert_ptr_nonnull(objp);
    return objp->instanceid;
}

START_TEST(a_respawned_instance_has_its_properties_at_its_present_place)
{
    start("[objects]\na: wall 0 0\nthing 0 0 value=7 target=@a\nown 0 0 value=8");
    const unsigned int wall = respawn(1, "wall");
    const unsigned int thing = respawn(respawn(2, "thing"), "thing");
    ck_assert_int_eq(given(thing)->value, 7);
    ck_assert_uint_eq(given(thing)->target, wall);
    ck_assert_int_eq(VG3_rect_of(instance(thing)).x, 50);
    ck_assert_int_eq(given(respawn(3, "own"))->value, 8);

    const struct vg3_spawn stranger = {.oid = "thing"};
    ck_assert_int_eq(given(respawn(VG3_spawn(world, world, &stranger)->instanceid, "thing"))->value,
                     0);
    finish();
}

START_TEST(null_arguments_are_errors)
{
    start("[objects]");
    ck_assert_int_eq(VG3_level_spawn(NULL, world, world), -1);
    expect_error(EINVAL, "level is NULL");
    ck_assert_int_eq(VG3_level_check(level, NULL), -1);
    expect_error(EINVAL, "ofstruct is NULL");
    ck_assert_int_eq(VG3_level_each(level, NULL, NULL), -1);
    expect_error(EINVAL, "visit is NULL");
    ck_assert_ptr_null(VG3_level_respawn(level, world, world, 1, NULL));
    ck_assert_ptr_null(VG3_level_file(NULL, 0));
    ck_assert_uint_eq(VG3_level_info(NULL)->property_count, 0);
    finish();
}

void add_spawn_tests(TCase *tests)
{
    tcase_add_test(tests, instances_get_order_size_slope_and_properties);
    tcase_add_test(tests, references_may_point_forwards_and_in_circles);
    tcase_add_test(tests, alike_lines_give_what_each_gives_alone);
    tcase_add_test(tests, a_failure_leaves_the_world_as_it_was);
    tcase_add_test(tests, a_world_that_cannot_be_saved_still_keeps_only_its_own_instances);
    tcase_add_test(tests, types_that_differ_in_letter_case_need_the_exact_name);
    tcase_add_test(tests, a_respawned_instance_has_its_properties_at_its_present_place);
    tcase_add_test(tests, null_arguments_are_errors);
}
