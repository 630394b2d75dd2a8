/* Scripted input plays the platformer example to its last coin. */
#include "world.h"

vg3_pluginfunc vg3_plugin_platformer;

enum { PATIENCE = 1000 };

static struct vg3_rect hero(void)
{
    return VG3_rect_of(the("hero"));
}

static bool on_ground(void)
{
    return VG3_probe(the("hero"), VGAG3_COLLSIDE_BOTTOM) != 0;
}

static void step_towards(int x)
{
    VG3_script_hold(game, 0, "left", hero().x > x + 4);
    VG3_script_hold(game, 0, "right", hero().x < x - 4);
    run(1);
}

static void stand(int steps)
{
    step_towards(hero().x);
    run(steps);
}

static void walk_to(int x)
{
    for (int step = 0; abs(hero().x - x) > 4; step++) {
        ck_assert_msg(step < PATIENCE, "stuck at %d on the way to %d", hero().x, x);
        step_towards(x);
        ck_assert_msg(on_ground(), "lost the ground at %d", hero().x);
    }
    stand(10);
}

static void jump_to(int x)
{
    VG3_script_hold(game, 0, "jump", 1);
    for (int step = 0; step < 45; step++) {
        step_towards(x);
    }
    VG3_script_hold(game, 0, "jump", 0);
    stand(10);
    ck_assert_msg(on_ground(), "the jump to %d missed", x);
}

static void await_lift(int x, int y)
{
    const struct vg3_filter lifts = {.oid = "lift"};
    for (int step = 0; !VG3_query_point(game->qdtr, (struct vg3_point){x, y}, &lifts, NULL, 0);
         step++) {
        ck_assert_msg(step < PATIENCE, "no lift came to %d, %d", x, y);
        run(1);
    }
}

START_TEST(every_coin_can_be_reached)
{
    vg3_pluginfunc *const plugins[] = {vg3_plugin_platformer, NULL};
    start_game((struct vg3_config){.name = "platformer", .plugins = plugins}, PLATFORMER_LEVEL);
    ck_assert_int_eq(count("coin"), 5);

    walk_to(292); /* over both slopes */
    jump_to(292);
    jump_to(292);
    jump_to(284);
    walk_to(296);
    for (int ledge = 0; ledge < 3; ledge++) {
        hold("down", 1);
        stand(30);
    }

    ck_assert_int_eq(hero().y + hero().h, 208);
    walk_to(352);
    await_lift(371, 208);
    jump_to(408);
    await_lift(492, 208);
    jump_to(510);

    walk_to(646); /* pushing the crate */
    jump_to(660);
    jump_to(690);
    walk_to(756);

    await_lift(810, 207);
    await_lift(810, 160);
    jump_to(812);
    await_lift(810, 104);
    jump_to(880);
    walk_to(912);
    ck_assert_int_eq(count("coin"), 0);
    free_game();
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("platformer");
    TCase *tests = tcase_create("platformer");
    tcase_add_test(tests, every_coin_can_be_reached);
    suite_add_tcase(suite, tests);
    return suite;
}
