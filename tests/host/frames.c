/* A platform that calls the frames one by one, from outside VG3_game_main, as a browser does. */
#include "fixture.h"
#include "host/platform/main_loop.h"
#include "suite.h"

#include <stdlib.h>
#include <string.h>
#include <vg3obj-host/session.h>

static struct main_loop main_loop;
static int loops_started;

int vg3_main_loop_run(struct main_loop loop)
{
    main_loop = loop;
    loops_started++;
    return EXIT_SUCCESS;
}

__attribute__((noinline)) static void overwrite_stack(void)
{
    volatile char junk[1 << 16];
    for (size_t i = 0; i < sizeof junk; i++) {
        junk[i] = 0x55;
    }
}

/* The arguments must last, as those of `main` do. The config need not. */
static int start(char **arguments)
{
    int count = 0;
    while (arguments[count]) {
        count++;
    }
    struct vg3_config config = fixture.config;
    const int status = VG3_game_main(&config, count, arguments);
    memset(&config, 0x55, sizeof config);
    overwrite_stack();
    return status;
}

static int frame(void)
{
    return main_loop.frame(main_loop.context);
}

static int stop(void)
{
    fixture.game = NULL;
    return main_loop.stop(main_loop.context);
}

static int start_actor(struct vg3_game *game)
{
    add_actor(game, 0, 50, 2);
    return 0;
}

START_TEST(a_headless_frame_is_one_step_and_stop_writes_the_save)
{
    static char *arguments[] = {"demo", "--headless", "--frames", "5", "--save", "a.save", NULL};
    fixture.config.f_start = start_actor;
    ck_assert_int_eq(start(arguments), EXIT_SUCCESS);
    for (int steps = 0; steps < 5; steps++) {
        ck_assert_int_eq(fixture.steps, steps);
        ck_assert_int_eq(frame(), 0);
    }
    ck_assert_int_eq(frame(), MAIN_LOOP_DONE);
    ck_assert_int_eq(fixture.steps, 5);
    const uint64_t hash = VG3_hash(fixture.game->ofstruct);
    ck_assert_int_eq(stop(), EXIT_SUCCESS);

    struct vg3_game *game = new_game();
    ck_assert_uint_ne(VG3_hash(game->ofstruct), hash);
    ck_assert_int_eq(VG3_load(game->ofstruct, game, "a.save"), 0);
    ck_assert_uint_eq(VG3_hash(game->ofstruct), hash);
}
END_TEST

static void check_actor_is_shown(int number)
{
    (void)number;
    ck_assert_int_eq(count_shown(RED), (intmax_t)ACTOR * ACTOR);
}

START_TEST(a_windowed_frame_draws_once_and_leaves_the_waiting_to_the_platform)
{
    static char *arguments[] = {"demo", NULL};
    fixture.config.f_start = start_actor;
    fixture.on_frame = check_actor_is_shown;
    fixture.hertz = 0; /* so only a sleep could move the fixture's clock */
    ck_assert_int_eq(start(arguments), EXIT_SUCCESS);
    ck_assert_int_eq(fixture.frames, 0);
    for (int number = 1; number <= 10; number++) {
        const double now = (2 * number + 0.5) / VGAG3_STEPS_PER_SECOND;
        fixture.seconds = now;
        ck_assert_int_eq(frame(), 15);
        ck_assert_double_eq(fixture.seconds, now);
        ck_assert_int_eq(fixture.frames, number);
        ck_assert_int_eq(fixture.steps, (intmax_t)2 * number);
    }
    tap_key(SDL_SCANCODE_ESCAPE);
    ck_assert_int_ge(frame(), 0);
    ck_assert_int_eq(frame(), MAIN_LOOP_DONE);
    ck_assert_int_eq(stop(), EXIT_SUCCESS);
}
END_TEST

static void go_nowhere(struct vg3_game *game, int step)
{
    if (step == 1) {
        VG3_game_goto(game, "nowhere");
    }
}

START_TEST(a_failed_frame_is_the_last_and_stop_reports_it)
{
    static char *arguments[] = {"demo", "--headless", NULL};
    fixture.on_step = go_nowhere;
    ck_assert_int_eq(start(arguments), EXIT_SUCCESS);
    ck_assert_int_eq(frame(), 0);
    ck_assert_int_eq(frame(), MAIN_LOOP_DONE);
    ck_assert_int_eq(stop(), EXIT_FAILURE);
}
END_TEST

START_TEST(a_failed_start_never_reaches_the_main_loop)
{
    static char *arguments[] = {"demo", "--headless", "--level", "nowhere.level", NULL};
    const int before = loops_started;
    ck_assert_int_eq(start(arguments), EXIT_FAILURE);
    fixture.game = NULL;
    ck_assert_int_eq(loops_started, before);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("frames");
    TCase *tests = add_case(suite, "frames");
    tcase_add_test(tests, a_headless_frame_is_one_step_and_stop_writes_the_save);
    tcase_add_test(tests, a_windowed_frame_draws_once_and_leaves_the_waiting_to_the_platform);
    tcase_add_test(tests, a_failed_frame_is_the_last_and_stop_reports_it);
    tcase_add_test(tests, a_failed_start_never_reaches_the_main_loop);
    return suite;
}
