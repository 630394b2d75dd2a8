/* Each sample type, in an otherwise empty world with sunnyboy at 100, 100. */
#include "peek.h"
#include "world.h"

static void put(const char *oid, struct vg3_rect rect, const char *name, int value)
{
    const struct vg3_property property = {name, VGAG3_PROPERTY_INT, .number = value};
    ck_assert_ptr_nonnull(VG3_spawn(
        game, game->ofstruct,
        &(struct vg3_spawn){oid, rect, .properties = &property, .property_count = name != NULL}));
}

static void put_at(const char *oid, int x, int y)
{
    put(oid, (struct vg3_rect){x, y, 0, 0}, NULL, 0);
}

static void put_wall(int x)
{
    put("wall", (struct vg3_rect){x, 0, 1, 200}, NULL, 0);
}

static void shoot_left(enum shot_kind kind, int x)
{
    shoot(game, (struct vg3_rect){x, 103, 3, 3}, kind, (struct vg3_motion){.vx = -2000}, 0);
}

static void setup(void)
{
    start_game(sunnyboy_config(), NULL);
    put_at("sunnyboy", 100, 100);
}

START_TEST(sunnyboy_bounces_off_a_wall)
{
    put_wall(130);
    motion_of(the("sunnyboy"))->vx = 5000;
    run(8);
    ck_assert_int_lt(motion_of(the("sunnyboy"))->vx, -2000);
    ck_assert_int_lt(VG3_rect_of(the("sunnyboy")).x, 120);
}
END_TEST

START_TEST(a_ray_spares_sunnyboy_and_ends_at_a_wall)
{
    put_wall(160);
    hold("fire", 1);
    run(5);
    ck_assert_int_gt(VG3_rect_of(the("shot")).x, 120);
    run(8);
    ck_assert_int_eq(count("shot"), 0);
    ck_assert_int_eq(count("sunnyboy"), 1);
}
END_TEST

START_TEST(a_hostile_shot_and_sunnyboy_destroy_each_other)
{
    if (_i == 0) {
        shoot_left(SHOT_BOLT, 130);
    } else {
        put("shot", (struct vg3_rect){120, 103, 0, 0}, "hostile", 1);
        motion_of(the("sunnyboy"))->vx = 3000;
    }
    run(15);
    ck_assert_int_eq(count("shot") + count("sunnyboy"), 0);
}
END_TEST

START_TEST(a_shield_stops_shots_until_it_runs_out)
{
    VG3_free(game, the("sunnyboy"));
    put("sunnyboy", (struct vg3_rect){100, 100, 0, 0}, "shield", 20);
    shoot_left(SHOT_BOLT, 130);
    shoot_left(SHOT_BOLT, 170);
    run(20);
    ck_assert_int_eq(count("shot"), 1);
    ck_assert_int_eq(count("sunnyboy"), 1);
    run(20);
    ck_assert_int_eq(count("sunnyboy"), 0);
}
END_TEST

START_TEST(a_ray_melts_snow_but_no_bolt)
{
    shoot_left(SHOT_SNOW, 180);
    shoot_left(SHOT_BOLT, 180);
    hold("fire", 1);
    run(20);
    ck_assert_int_eq(count("shot"), 2);
    ck_assert_int_eq(the("shot")->subid, SHOT_BOLT);
}
END_TEST

START_TEST(three_rays_break_a_brick)
{
    put_at("brick", 140, 96);
    hold("fire", 10);
    run(20);
    ck_assert_int_eq(count("brick"), 1);
    hold("fire", 1);
    run(20);
    ck_assert_int_eq(count("brick"), 0);
    ck_assert_int_eq(variable("score"), 10);
}
END_TEST

START_TEST(a_slider_pushes_then_crushes_then_turns_round)
{
    put_wall(150);
    put("slider", (struct vg3_rect){60, 90, 0, 0}, "vx", 1);
    run(30);
    ck_assert_int_eq(VG3_rect_of(the("sunnyboy")).x, 122);
    run(30);
    ck_assert_int_eq(count("sunnyboy"), 0);
    run(90);
    ck_assert_int_lt(VG3_rect_of(the("slider")).x, 100);
}
END_TEST

START_TEST(a_bumper_kicks)
{
    put_at("bumper", 114, 97);
    motion_of(the("sunnyboy"))->vx = 2400;
    run(30);
    ck_assert_int_lt(VG3_rect_of(the("sunnyboy")).x, 60);
}
END_TEST

START_TEST(a_bat_slides_along_a_wall)
{
    put_wall(130);
    put_at("bat", 132, 20);
    run(240);
    const struct vg3_rect bat = VG3_rect_of(the("bat"));
    ck_assert_int_gt(bat.x, 130);
    ck_assert_int_gt(bat.y, 80);
}
END_TEST

START_TEST(a_ram_stops_dead_at_a_wall)
{
    put_wall(40);
    put_at("ram", 180, 98);
    run(5);
    VG3_place(the("sunnyboy"), (struct vg3_rect){400, 400, 10, 10});
    run(90);
    ck_assert_int_eq(VG3_rect_of(the("ram")).x, 41);
}
END_TEST

START_TEST(a_moon_needs_to_see_sunnyboy)
{
    put_wall(130);
    put_at("moon", 180, 98);
    run(120);
    ck_assert_int_eq(count("sunnyboy"), 1);
    VG3_free(game, the("wall"));
    run(120);
    ck_assert_int_eq(count("sunnyboy"), 0);
}
END_TEST

START_TEST(a_roost_keeps_three_bats)
{
    put_wall(130);
    put_at("roost", 180, 98);
    run(500);
    ck_assert_int_eq(count("bat"), 3);
    VG3_free(game, the("bat"));
    run(200);
    ck_assert_int_eq(count("bat"), 3);
}
END_TEST

START_TEST(rays_find_a_foe_behind_sunnyboy)
{
    put("cloud", (struct vg3_rect){40, 30, 0, 0}, "speed", 0);
    hold("fire", 45);
    ck_assert_int_eq(count("cloud"), 0);
    ck_assert_int_eq(variable("score"), 50);
}
END_TEST

START_TEST(a_flare_burns_near_shots_and_must_charge)
{
    shoot_left(SHOT_BOLT, 150);
    shoot_left(SHOT_BOLT, 300);
    hold("flare", 1);
    run(30);
    ck_assert_int_eq(count("shot"), 1);
    hold("flare", 1);
    ck_assert_int_eq(count("flare"), 0);
}
END_TEST

START_TEST(pickups_work_and_the_last_star_opens_the_gate)
{
    put_at("gate", 97, 97);
    put_at("heart", 112, 97);
    put_at("prism", 120, 97);
    put_at("star", 130, 97);
    run(10);
    ck_assert_int_eq(variable("cleared"), 0);
    hold("right", 25);
    hold("fire", 1);
    ck_assert_int_eq(count("shot"), 3);
    ck_assert_int_eq(variable("lives"), 1);
    ck_assert_int_eq(variable("score"), 300);
    hold("left", 70);
    ck_assert_int_eq(variable("cleared"), 1);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("objects");
    TCase *tests = tcase_create("objects");
    tcase_add_checked_fixture(tests, setup, free_game);
    tcase_add_test(tests, sunnyboy_bounces_off_a_wall);
    tcase_add_test(tests, a_ray_spares_sunnyboy_and_ends_at_a_wall);
    tcase_add_loop_test(tests, a_hostile_shot_and_sunnyboy_destroy_each_other, 0, 2);
    tcase_add_test(tests, a_shield_stops_shots_until_it_runs_out);
    tcase_add_test(tests, a_ray_melts_snow_but_no_bolt);
    tcase_add_test(tests, three_rays_break_a_brick);
    tcase_add_test(tests, a_slider_pushes_then_crushes_then_turns_round);
    tcase_add_test(tests, a_bumper_kicks);
    tcase_add_test(tests, a_bat_slides_along_a_wall);
    tcase_add_test(tests, a_ram_stops_dead_at_a_wall);
    tcase_add_test(tests, a_moon_needs_to_see_sunnyboy);
    tcase_add_test(tests, a_roost_keeps_three_bats);
    tcase_add_test(tests, rays_find_a_foe_behind_sunnyboy);
    tcase_add_test(tests, a_flare_burns_near_shots_and_must_charge);
    tcase_add_test(tests, pickups_work_and_the_last_star_opens_the_gate);
    suite_add_tcase(suite, tests);
    return suite;
}
