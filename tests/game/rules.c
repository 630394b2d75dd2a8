/* Lives, game over, two players, saves and the way from screen to screen. */
#include "peek.h"
#include "world.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static char home[] = "/tmp/sunnyboy-XXXXXX";

static void in_home(char path[128], const char *name)
{
    snprintf(path, 128, "%s/sunnyboy/%s", home, name);
}

static void choose(const char *label)
{
    ck_assert_msg(VG3_script_choose(game, label) == 0, "there is no item %s", label);
    run(3);
}

static void start_at_title(void)
{
    start_game(sunnyboy_config(), "levels/title.level");
    run(1);
}

static void setup(void)
{
    snprintf(home, sizeof home, "/tmp/sunnyboy-XXXXXX");
    ck_assert_ptr_nonnull(mkdtemp(home));
    setenv("XDG_DATA_HOME", home, 1);
    start_at_title();
}

static void setup_one(void)
{
    setup();
    choose("One player");
}

static void setup_two(void)
{
    setup();
    choose("Two players");
    VG3_ofunc_objlist_call_free(game->ofstruct, game, "cloud");
}

static void teardown(void)
{
    static const char *const names[] = {"one%20player.save", "two%20players.save", ""};
    free_game();
    for (size_t i = 0; i < VGAG3_COUNT(names); i++) {
        char path[128];
        in_home(path, names[i]);
        remove(path);
    }
    rmdir(home);
}

static struct vg3_ofunc_object *hero_of(int player)
{
    const struct director *director = the("director")->ostruct;
    return VG3_ofunc_objlist_find_id(game->ofstruct, director->heroes[player]);
}

static void clear_the_level(void)
{
    VG3_ofunc_objlist_call_free(game->ofstruct, game, "star");
    VG3_place(the("sunnyboy"), around(VG3_rect_of(the("gate")), 10));
    run(3 * SECOND);
}

static void lose_a_life(void)
{
    VG3_free(game, the("sunnyboy"));
    run(SECOND + 2);
}

static void lose_the_game(void)
{
    VG3_var_set(game->ofstruct, "score", 700);
    for (int i = 0; i < 5; i++) {
        lose_a_life();
    }
    ck_assert_int_eq(count("sunnyboy"), 0);
    ck_assert_int_eq(variable("lives"), 0);
    run(1);
}

START_TEST(sunnyboy_comes_back_shielded_where_he_began)
{
    const struct vg3_rect start = VG3_rect_of(the("sunnyboy"));
    hold("right", 20);
    lose_a_life();
    ck_assert_int_eq(variable("lives"), 4);
    ck_assert_int_eq(VG3_rect_of(the("sunnyboy")).x, start.x);
    ck_assert_int_eq(the("sunnyboy")->subid, SUNNYBOY_SHIELDED);
}
END_TEST

START_TEST(trying_again_clears_the_score_but_not_the_best)
{
    lose_the_game();
    choose("Try");
    ck_assert_int_eq(count("sunnyboy"), 1);
    ck_assert_int_eq(variable("lives"), 5);
    ck_assert_int_eq(variable("score"), 0);
    ck_assert_int_eq(VG3_best(game), 700);
}
END_TEST

START_TEST(game_over_leads_to_the_title)
{
    lose_the_game();
    choose("Back");
    ck_assert_int_eq(count("title-screen"), 1);
}
END_TEST

START_TEST(lives_and_score_go_on_to_the_next_level)
{
    lose_a_life();
    clear_the_level();
    ck_assert_str_eq(VG3_game_level(game), "levels/2-bricks.level");
    ck_assert_int_eq(variable("lives"), 4);
    ck_assert_int_eq(variable("score"), 1190);
}
END_TEST

START_TEST(continue_goes_on_after_a_restart)
{
    lose_a_life();
    clear_the_level();
    free_game();
    start_at_title();
    choose("Two players");
    clear_the_level();
    free_game();
    start_at_title();
    choose(_i ? "Continue together (level 2)" : "Continue (level 2)");
    ck_assert_str_eq(VG3_game_level(game), "levels/2-bricks.level");
    ck_assert_int_eq(variable("lives"), _i ? 8 : 4);
    ck_assert_int_eq(count("sunnyboy"), 1 + _i);
}
END_TEST

START_TEST(a_save_that_fails_says_so_and_the_game_goes_on)
{
    char path[128];
    in_home(path, "one%20player.save");
    ck_assert_int_eq(mkdir(path, 0700), 0);
    VG3_menu_open(game, 0, "pause");
    run(1);
    choose("Save and leave");
    ck_assert_str_eq(VG3_menu_of(game, VGAG3_ANY_PLAYER), "not saved");
    choose("Play on");
    ck_assert_int_eq(count("sunnyboy"), 1);
}
END_TEST

START_TEST(a_damaged_save_says_so_and_the_title_comes_back)
{
    clear_the_level();
    free_game();
    char path[128];
    in_home(path, "one%20player.save");
    ck_assert_int_eq(truncate(path, 100), 0);
    start_at_title();
    choose("Continue");
    ck_assert_str_eq(VG3_menu_of(game, VGAG3_ANY_PLAYER), "not loaded");
    choose("Back");
    choose("One player");
}
END_TEST

static void run_online(uint32_t second, int steps)
{
    for (int i = 0; i < steps; i++) {
        ck_assert_int_eq(
            VG3_game_step(game, &(struct vg3_input){.presence = {VGAG3_ONLINE, second}}), 0);
    }
}

START_TEST(online_a_sun_comes_and_goes_with_its_seat)
{
    run_online(VGAG3_ONLINE, 2);
    ck_assert_int_eq(player_of(hero_of(1)), 1);
    run_online(0, 2 * SECOND);
    ck_assert_int_eq(count("sunnyboy"), 1);
    ck_assert_int_eq(variable("lives"), 5);
}
END_TEST

START_TEST(a_stray_key_brings_no_second_player)
{
    VG3_script_hold(game, 1, "fire", 1);
    run(2);
    ck_assert_int_eq(count("sunnyboy"), 1);
}
END_TEST

START_TEST(each_player_steers_and_fires_his_own)
{
    const struct vg3_rect first = VG3_rect_of(hero_of(0)), second = VG3_rect_of(hero_of(1));
    VG3_script_control(game, 0, VGAG3_KEYS, "K", 1);
    VG3_script_control(game, 0, VGAG3_KEYS, "U", 1);
    run(10);
    ck_assert_int_eq(VG3_rect_of(hero_of(0)).y, first.y);
    ck_assert_int_gt(VG3_rect_of(hero_of(1)).y, second.y + 10);
    ck_assert_int_eq(send_message(game, hero_of(0)->instanceid, ASK_CHARGE), FULL_CHARGE);
    ck_assert_int_lt(send_message(game, hero_of(1)->instanceid, ASK_CHARGE), SECOND);
}
END_TEST

START_TEST(one_who_is_out_comes_back_with_a_heart_or_the_gate)
{
    VG3_var_set(game->ofstruct, "lives", 2);
    VG3_free(game, hero_of(0));
    run(3 * SECOND);
    ck_assert(!hero_of(0) && hero_of(1) && !VG3_menu_of(game, VGAG3_ANY_PLAYER));
    if (_i) {
        clear_the_level();
    } else {
        VG3_game_spawn(game, "heart", VG3_rect_of(hero_of(1)).x + 12, VG3_rect_of(hero_of(1)).y);
        VG3_script_hold(game, 1, "right", 1);
        run(10);
    }
    ck_assert(hero_of(0) && hero_of(1));
    ck_assert_int_eq(player_of(hero_of(0)), 0);
    ck_assert_int_eq(variable("lives"), 2);
}
END_TEST

START_TEST(the_game_is_over_when_both_are_out)
{
    VG3_var_set(game->ofstruct, "lives", 3);
    for (int left = 1; left >= 0; left--) {
        VG3_ofunc_objlist_call_free(game->ofstruct, game, "sunnyboy");
        run(2 * SECOND);
        ck_assert_int_eq(count("sunnyboy"), left);
    }
    choose("Try");
    ck_assert_int_eq(count("sunnyboy"), 2);
    ck_assert_int_eq(variable("lives"), 8);
}
END_TEST

START_TEST(a_foe_goes_for_the_nearer_one)
{
    VG3_place(hero_of(_i), (struct vg3_rect){180, 24, 10, 10});
    VG3_place(hero_of(1 - _i), (struct vg3_rect){340, 24, 10, 10});
    VG3_game_spawn(game, "ram", 240, 22);
    run(50);
    ck_assert_int_lt(VG3_rect_of(the("ram")).x, 230);
}
END_TEST

START_TEST(the_camera_shows_both_in_opposite_corners)
{
    VG3_game_goto(game, _i ? "levels/5-long-night.level" : "levels/6-blizzard.level");
    run(1);
    const struct vg3_rect level = VG3_game_bounds(game);
    VG3_place(hero_of(0), (struct vg3_rect){16, 16, 10, 10});
    VG3_place(hero_of(1), (struct vg3_rect){level.w - 26, level.h - 26, 10, 10});
    run(SECOND);
    for (int player = 0; player < 2; player++) {
        const struct vg3_point at =
            VG3_to_screen(game, 0, VG3_centre(VG3_rect_of(hero_of(player))));
        ck_assert(at.x > 0 && at.x < WIDTH && at.y > BAR_HEIGHT && at.y < HEIGHT);
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("rules");
    TCase *tests = tcase_create("rules");
    tcase_add_checked_fixture(tests, setup_one, teardown);
    tcase_add_test(tests, sunnyboy_comes_back_shielded_where_he_began);
    tcase_add_test(tests, trying_again_clears_the_score_but_not_the_best);
    tcase_add_test(tests, game_over_leads_to_the_title);
    tcase_add_test(tests, lives_and_score_go_on_to_the_next_level);
    tcase_add_loop_test(tests, continue_goes_on_after_a_restart, 0, 2);
    tcase_add_test(tests, online_a_sun_comes_and_goes_with_its_seat);
    tcase_add_test(tests, a_stray_key_brings_no_second_player);
    tcase_add_test(tests, a_save_that_fails_says_so_and_the_game_goes_on);
    tcase_add_test(tests, a_damaged_save_says_so_and_the_title_comes_back);
    suite_add_tcase(suite, tests);

    tests = tcase_create("two players");
    tcase_add_checked_fixture(tests, setup_two, teardown);
    tcase_add_test(tests, each_player_steers_and_fires_his_own);
    tcase_add_loop_test(tests, one_who_is_out_comes_back_with_a_heart_or_the_gate, 0, 2);
    tcase_add_test(tests, the_game_is_over_when_both_are_out);
    tcase_add_loop_test(tests, a_foe_goes_for_the_nearer_one, 0, 2);
    tcase_add_loop_test(tests, the_camera_shows_both_in_opposite_corners, 0, 2);
    suite_add_tcase(suite, tests);
    return suite;
}
