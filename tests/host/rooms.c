/* Travelling between levels, marks, and what levels remember. */
#include "fixture.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>

static struct vg3_game *game;
static int rings;

static int init_thing(void *vgame, struct vg3_ofunc_object *objp, const struct vg3_spawn *spawn)
{
    *(int64_t *)objp->ostruct = VG3_recall(vgame, objp) + VG3_property_int(spawn, "target", 0);
    return VG3_property_int(spawn, "result", 0);
}

static void free_coin(void *vgame, struct vg3_ofunc_object *objp)
{
    VG3_remember(vgame, objp, VGAG3_GONE);
}

static void count_ring(void *vgame, const struct vg3_event *event, void *context)
{
    (void)vgame, (void)event, (void)context;
    rings++;
}

static const struct vg3_ofunc_objfunc types[] = {
    {.oid = "hero", .state_size = 8, .width = 10, .height = 14},
    {.oid = "thing", .state_size = 8, .width = 4, .height = 4, .f_init = init_thing},
    {.oid = "coin", .state_size = 1, .width = 4, .height = 4, .f_free = free_coin},
};
static const struct vg3_subscription subscriptions[] = {
    {.kind = VGAG3_EVENT_TIMER, .f_event = count_ring}};

VGAG3_PLUGIN(rooms, VGAG3_TYPES(types), VGAG3_SUBSCRIPTIONS(subscriptions))

#define HALL                                                                                       \
    "[objects]\nhero 0 0\ncoin 20 0\ncoin 30 0\nchest: thing 40 0\nflag: thing 100 50 20 30\n"
#define CAVE                                                                                       \
    "[objects]\nthing 9 9 target=@me\nme: hero 60 70\ncoin 20 0\nwest: thing 200 100 16 32\n"

static void start_in(const char *level)
{
    static vg3_pluginfunc *const plugins[] = {vg3_plugin_rooms, NULL};
    fixture.config.plugins = plugins;
    fixture.config.level = level;
    game = new_game();
    ck_assert_ptr_nonnull(game);
}

static void start(void)
{
    write_text("hall.level", HALL);
    write_text("cave.level", CAVE);
    start_in("hall");
}

static int count(const char *oid)
{
    return VG3_query_all(game->ofstruct, &(struct vg3_filter){.oid = oid}, NULL, 0);
}

static struct vg3_ofunc_object *by_id(unsigned int id)
{
    return VG3_ofunc_objlist_find_id(game->ofstruct, id);
}

static struct vg3_ofunc_object *nth(const char *oid, int index)
{
    unsigned int ids[8];
    ck_assert_int_gt(VG3_query_all(game->ofstruct, &(struct vg3_filter){.oid = oid}, ids, 8),
                     index);
    return by_id(ids[index]);
}

static int64_t *state_of(const struct vg3_ofunc_object *objp)
{
    return objp->ostruct;
}

static void step(void)
{
    char text[512];
    const int result = VG3_game_run(game, 1);
    VG3_errmsg(text, sizeof text);
    ck_assert_msg(result == 0, "%s", text);
}

static void go(const char *level)
{
    ck_assert_int_eq(VG3_game_goto(game, level), 0);
    step();
}

static void travel(struct vg3_trip trip)
{
    ck_assert_int_eq(VG3_travel(game, nth("hero", 0), &trip), 0);
    step();
}

#define assert_at(objp, left, top)                                                                 \
    ck_assert_msg(VG3_rect_of(objp).x == (left) && VG3_rect_of(objp).y == (top), "it is at %d,%d", \
                  VG3_rect_of(objp).x, VG3_rect_of(objp).y)

START_TEST(a_camera_goes_along_with_a_traveller)
{
    start();
    const struct vg3_camera camera = {
        {nth("hero", 0)->instanceid}, .smoothing = 30, .zoom = 8000, .bounds = {0, 0, 30, 30}};
    ck_assert_int_eq(VG3_camera(game, 0, &camera), 0);
    step();
    travel((struct vg3_trip){"cave", "West", .offset = {-50, 0}});
    const struct vg3_rect hero = VG3_rect_of(nth("hero", 0));
    ck_assert_int_eq(VG3_view(game).x, hero.x + hero.w / 2 - WIDTH / 2 / 8);
    ck_assert_int_eq(VG3_camera_of(game, 0).smoothing, 30);
}
END_TEST

START_TEST(a_traveller_keeps_all_that_it_has)
{
    start();
    struct vg3_ofunc_object *hero = nth("hero", 0);
    const unsigned int id = hero->instanceid;
    const int armour = VG3_component(game->ofstruct, "armour", sizeof(int));
    *state_of(hero) = 77;
    *(int *)VG3_attach(hero, armour) = 5;
    struct vg3_ofunc_object *sword = VG3_game_spawn(game, "thing", 0, 0);
    struct vg3_ofunc_object *gem = VG3_game_spawn(game, "thing", 0, 0);
    VG3_attach_to(sword, id, (struct vg3_point){10, 0});
    VG3_attach_to(gem, sword->instanceid, (struct vg3_point){3, 0});
    VG3_attach_to(hero, nth("thing", 0)->instanceid, (struct vg3_point){0, 0});
    const unsigned int gem_id = gem->instanceid;
    VG3_timer(game->ofstruct, id, 3, 1);
    VG3_timer(game->ofstruct, nth("coin", 0)->instanceid, 3, 1);

    travel((struct vg3_trip){"cave", "West", .offset = {1, -2}});
    ck_assert_str_eq(VG3_game_level(game), "cave");
    ck_assert_int_eq(count("hero"), 1);
    ck_assert_int_eq(count("thing"), 4);
    ck_assert_int_eq(*state_of(by_id(id)), 77);
    ck_assert_int_eq(*(int *)VG3_component_of(by_id(id), armour), 5);
    assert_at(by_id(id), 204, 116);
    assert_at(by_id(gem_id), 220, 121);
    ck_assert_int_eq(*state_of(nth("thing", 2)), id); /* the reference to the level's own hero */
    VG3_game_run(game, 5);
    ck_assert_int_eq(rings, 1);
}
END_TEST

START_TEST(without_a_name_each_arrives_at_its_copy)
{
    start();
    write_text("two.level", "[objects]\nhero 5 6\nhero 7 8\nhero 9 9\n");
    write_text("none.level", "title = An empty level\n");
    VG3_travel(game, nth("hero", 0), &(struct vg3_trip){.level = "cave"});
    VG3_travel(game, VG3_game_spawn(game, "hero", 0, 0), &(struct vg3_trip){.level = "two"});
    step();
    ck_assert_int_eq(count("hero"), 2);
    assert_at(nth("hero", 0), 5, 6);
    assert_at(nth("hero", 1), 7, 8);
    VG3_travel(game, nth("hero", 0), &(struct vg3_trip){"none", .offset = {50, 0}});
    travel((struct vg3_trip){"none", .offset = {100, 0}});
    ck_assert_int_eq(count(NULL), 1);
    assert_at(nth("hero", 0), 105, 6);
    ck_assert_str_eq(VG3_property_text(VG3_game_info(game), "title", ""), "An empty level");

    const unsigned int id = nth("hero", 0)->instanceid;
    VG3_travel(game, by_id(id), &(struct vg3_trip){"cave", .at = "missing"});
    go("cave");
    ck_assert_ptr_null(by_id(id));
}
END_TEST

START_TEST(what_is_carried_home_is_not_doubled)
{
    start();
    const unsigned int id = nth("coin", 1)->instanceid;
    VG3_travel(game, by_id(id), &(struct vg3_trip){"cave", "west", .joins = 1});
    step();
    ck_assert_int_eq(count("coin"), 2);
    VG3_travel(game, by_id(id), &(struct vg3_trip){"hall", .joins = 1});
    step();
    ck_assert_int_eq(count("coin"), 2);
    VG3_travel(game, by_id(id), &(struct vg3_trip){"cave", .joins = 1});
    step();
    VG3_free(game, by_id(id));
    go("cave");
    ck_assert_int_eq(count("coin"), 1);
    go("hall");
    ck_assert_int_eq(count("coin"), 1);
    assert_at(nth("coin", 0), 20, 0);
}
END_TEST

START_TEST(a_failed_trip_changes_nothing)
{
    static const struct vg3_trip trips[] = {{.level = "nowhere"},
                                            {"cave", .at = "east"},
                                            {.level = "broken"},
                                            {"cave", .offset = {INT32_MAX, 0}}};
    static const char *const causes[] = {"nowhere", "no object is named 'east'", "broken.level:3",
                                         "rect"};
    start();
    write_text("broken.level", "[objects]\nhero 50 50\nthing 0 0 result=-1\n");
    VG3_attach_to(nth("hero", 0), nth("thing", 0)->instanceid, (struct vg3_point){0, 0});
    struct vg3_snapshot before = {0};
    VG3_snapshot(game->ofstruct, &before);
    step();
    const uint64_t expected = VG3_hash(game->ofstruct);
    const uint64_t origin = VG3_origin(nth("hero", 0));
    VG3_restore(game->ofstruct, game, before.bytes, before.size);
    VG3_snapshot_free(&before);

    VG3_travel(game, nth("hero", 0), &trips[_i]);
    ck_assert_int_eq(VG3_game_run(game, 1), -1);
    assert_error(_i < 2 ? ENOENT : _i == 2 ? ECANCELED : EINVAL, causes[_i]);
    VG3_var_clear(game->ofstruct, "host.next");
    ck_assert_uint_eq(VG3_hash(game->ofstruct), expected);
    ck_assert_uint_eq(VG3_origin(nth("hero", 0)), origin);
    travel((struct vg3_trip){.level = "cave"});
    assert_at(nth("hero", 0), 60, 70);
}
END_TEST

START_TEST(a_level_remembers_under_each_of_its_names)
{
    static const char *const names[] = {"",           "hall",   "hall.level",
                                        "rooms/hall", "./hall", "../rooms/hall"};
    mkdir("rooms", 0700);
    write_text("rooms/hall.level", HALL);
    write_text("hall2.level", HALL);
    start_in("rooms/hall");
    VG3_free(game, nth("coin", 0));
    VG3_remember(game, nth("thing", 0), 42);
    go("hall2");
    ck_assert_int_eq(count("coin"), 2);
    go(names[_i]);
    ck_assert_int_eq(count("coin"), 1);
    assert_at(nth("coin", 0), 30, 0);
    ck_assert_int_eq(*state_of(nth("thing", 0)), 42);
    ck_assert_int_eq(*state_of(nth("thing", 1)), 0);
    VG3_forget(game);
    go(NULL);
    ck_assert_int_eq(count("coin"), 2);
    ck_assert_int_eq(*state_of(nth("thing", 0)), 0);
}
END_TEST

START_TEST(memory_and_trips_are_saved_and_outlast_edits)
{
    start();
    const uint64_t fresh = VG3_hash(game->ofstruct);
    VG3_free(game, nth("coin", 0));
    VG3_remember(game, nth("thing", 0), 42);
    VG3_mark(game, "flag", nth("thing", 1));
    ck_assert_uint_ne(VG3_hash(game->ofstruct), fresh);
    VG3_travel(game, nth("hero", 0), &(struct vg3_trip){"cave", .at = "west"});
    ck_assert_int_eq(VG3_save(game->ofstruct, "a.save"), 0);
    step();
    const uint64_t arrived = VG3_hash(game->ofstruct);

    write_text("hall.level", "[objects]\ncoin 10 0\nflag: thing 300 50 20 30\ncoin 20 0\n"
                             "chest: thing 90 9\nhero 0 0\n");
    start_in("cave");
    ck_assert_int_eq(VG3_load(game->ofstruct, game, "a.save"), 0);
    step();
    ck_assert_uint_eq(VG3_hash(game->ofstruct), arrived);
    travel((struct vg3_trip){.mark = "flag"});
    assert_at(nth("hero", 0), 305, 66);
    ck_assert_int_eq(count("coin"), 1);
    assert_at(nth("coin", 0), 10, 0);
    ck_assert_int_eq(*state_of(nth("thing", 1)), 42);
}
END_TEST

START_TEST(a_mark_is_a_place_or_nothing)
{
    start();
    VG3_place(nth("hero", 0), (struct vg3_rect){33, 44, 10, 14});
    VG3_mark(game, "here", nth("hero", 0));
    travel((struct vg3_trip){"cave", "west", .mark = "unset"});
    assert_at(nth("hero", 0), 203, 118);
    travel((struct vg3_trip){"cave", "west", .mark = "here"});
    assert_at(nth("hero", 0), 33, 44);
    ck_assert_int_eq(count("coin"), 2);
    VG3_mark(game, "here", NULL);
    travel((struct vg3_trip){.mark = "here"});
    assert_at(nth("hero", 0), 0, 0);
}
END_TEST

START_TEST(the_camera_follows_through_a_door)
{
    start();
    write_text("wide.level", "width = 2000\nheight = 2000\n[objects]\nfar: thing 1000 900 10 14\n");
    VG3_camera_follow(game, nth("hero", 0));
    travel((struct vg3_trip){"wide", .at = "far"});
    ck_assert_int_eq(VG3_view(game).x, 1005 - WIDTH / 2);
}
END_TEST

START_TEST(cells_are_remembered)
{
    write_text("grid.level", "grid_types = coin\n[legend]\no = coin\nh = hero 0 0\n[map]\nhooo\n");
    start_in("grid");
    VG3_free(game, nth("coin", 1));
    ck_assert_int_eq(VG3_travel(game, nth("coin", 0), NULL), -1);
    travel((struct vg3_trip){0});
    ck_assert_int_eq(count("coin"), 2);
    assert_at(nth("coin", 1), 48, 0);
}
END_TEST

START_TEST(an_object_can_decline_and_knows_itself)
{
    write_text("a.level", "[objects]\nthing 0 0 result=-2\nlever: thing 1 1 target=@prize to=cave\n"
                          "prize: coin 5 5\n");
    start_in("a");
    ck_assert_int_eq(count("thing"), 1);
    const struct vg3_spawn *object = VG3_object_of(game, nth("thing", 0));
    ck_assert_str_eq(object->name, "lever");
    ck_assert_str_eq(VG3_property_text(object, "to", ""), "cave");
    ck_assert_int_eq(VG3_property_int(object, "target", -1), nth("coin", 0)->instanceid);
    VG3_free(game, nth("coin", 0));
    ck_assert_int_eq(VG3_property_int(VG3_object_of(game, nth("thing", 0)), "target", -1), 0);
    go(NULL);
    ck_assert_int_eq(*state_of(nth("thing", 0)), 0);
    ck_assert_ptr_null(VG3_object_of(game, VG3_game_spawn(game, "coin", 0, 0))->oid);
}
END_TEST

#ifdef HAVE_TMX
START_TEST(a_map_has_ids_and_names)
{
    start();
    write_text("map.tmx",
               "<map orientation='orthogonal' width='9' height='9' tilewidth='8' tileheight='8'>"
               "<objectgroup><object id='7' name='Gold' type='coin' x='8' y='8'/>"
               "<object id='9' name='way in' x='50' y='60'><point/></object></objectgroup></map>");
    travel((struct vg3_trip){"map", .at = "way in"});
    assert_at(nth("hero", 0), 45, 46);
    ck_assert_uint_eq(VG3_object_of(game, nth("coin", 0))->origin, 7);
    ck_assert_str_eq(VG3_object_of(game, nth("coin", 0))->name, "Gold");
}
END_TEST
#endif

/* Levels are watched by the real clock. */
static void edit_the_cave(int frame)
{
    game = fixture.game;
    if (frame == 1) {
        VG3_travel(game, nth("hero", 0), &(struct vg3_trip){"cave", .at = "west"});
    } else if (frame == 30) {
        write_text("cave.level", "[objects]\ncoin 0 0\ncoin 1 1\ncoin 2 2\n");
    } else if (count("coin") == 3) {
        assert_at(nth("hero", 0), 203, 118);
        VG3_game_quit(game);
    }
    nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
}

START_TEST(a_guest_stays_when_its_level_is_edited)
{
    start();
    write_text("cave.level", "[objects]\nwest: thing 200 100 16 32\n");
    fixture.on_frame = edit_the_cave;
    ck_assert_int_eq(play("--frames 300"), 0);
    ck_assert_int_lt(fixture.frames, 290);
}
END_TEST

void add_room_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "rooms");
    tcase_add_test(tests, a_camera_goes_along_with_a_traveller);
    tcase_add_test(tests, a_traveller_keeps_all_that_it_has);
    tcase_add_test(tests, without_a_name_each_arrives_at_its_copy);
    tcase_add_test(tests, what_is_carried_home_is_not_doubled);
    tcase_add_loop_test(tests, a_failed_trip_changes_nothing, 0, 4);
    tcase_add_loop_test(tests, a_level_remembers_under_each_of_its_names, 0, 6);
    tcase_add_test(tests, memory_and_trips_are_saved_and_outlast_edits);
    tcase_add_test(tests, a_mark_is_a_place_or_nothing);
    tcase_add_test(tests, the_camera_follows_through_a_door);
    tcase_add_test(tests, cells_are_remembered);
    tcase_add_test(tests, an_object_can_decline_and_knows_itself);
#ifdef HAVE_TMX
    tcase_add_test(tests, a_map_has_ids_and_names);
#endif
    tcase_add_test(tests, a_guest_stays_when_its_level_is_edited);
}
