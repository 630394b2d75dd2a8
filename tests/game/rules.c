/* Lives, game over and the way from screen to screen. */
#include "world.h"

static void setup(void)
{
    start_game(sunnyboy_config(), "levels/title.level");
    hold("start", 1);
    run(1);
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
    hold("start", 1);
    run(1);
    ck_assert_int_eq(count("sunnyboy"), 1);
    ck_assert_int_eq(variable("lives"), 5);
    ck_assert_int_eq(variable("score"), 0);
    ck_assert_int_eq(VG3_best(game), 700);
}
END_TEST

START_TEST(game_over_leads_to_the_title)
{
    lose_the_game();
    run(10 * SECOND);
    ck_assert_int_eq(count("title-screen"), 1);
}
END_TEST

START_TEST(lives_and_score_go_on_to_the_next_level)
{
    lose_a_life();
    VG3_ofunc_objlist_call_free(game->ofstruct, game, "star");
    VG3_place(the("sunnyboy"), around(VG3_rect_of(the("gate")), 10));
    run(3 * SECOND);
    ck_assert_str_eq(VG3_game_level(game), "levels/2-bricks.level");
    ck_assert_int_eq(variable("lives"), 4);
    ck_assert_int_eq(variable("score"), 1200);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("rules");
    TCase *tests = tcase_create("rules");
    tcase_add_checked_fixture(tests, setup, free_game);
    tcase_add_test(tests, sunnyboy_comes_back_shielded_where_he_began);
    tcase_add_test(tests, trying_again_clears_the_score_but_not_the_best);
    tcase_add_test(tests, game_over_leads_to_the_title);
    tcase_add_test(tests, lives_and_score_go_on_to_the_next_level);
    suite_add_tcase(suite, tests);
    return suite;
}
