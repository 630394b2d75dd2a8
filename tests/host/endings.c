/* What is written when a game ends, however it ends, and where it is found again. */
#include "fixture.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LAST_STEP = 6 };

static const int signals[] = {SIGHUP, SIGINT, SIGTERM, SIGPIPE, 0};
static int ending; /* a signal, or 0 for a level that is missing */
static int64_t offer, best_seen;

static void play_and_end(struct vg3_game *game, int step)
{
    add_actor(game, 0, 10 * step, 1);
    VG3_best_offer(game, 100 + step);
    if (step == LAST_STEP && ending) {
        ck_assert(raise(ending) == 0 && raise(ending) == 0);
    } else if (step == LAST_STEP) {
        VG3_game_goto(game, "nowhere");
    }
}

static void offer_score(struct vg3_game *game, int step)
{
    (void)step;
    VG3_best_offer(game, offer);
    best_seen = VG3_best(game);
}

static int64_t best_after(const char *arguments, int64_t score)
{
    offer = score;
    fixture.on_step = offer_score;
    ck_assert_int_eq(play(arguments), 0);
    return best_seen;
}

START_TEST(a_signal_or_a_failed_step_loses_nothing)
{
    const bool headless = _i % 2;
    ending = signals[_i / 2];
    if (ending) {
        signal(ending, SIG_DFL);
    }
    fixture.on_step = play_and_end;
    ck_assert_int_eq(play(headless ? "--save s --record r --screenshot p --headless"
                                   : "--save s --record r --screenshot p"),
                     ending ? 0 : 1);
    ck_assert_int_eq(count_of(fixture.err, "nowhere.level: no such file"), !ending);
    ck_assert(!ending || signal(ending, SIG_DFL) == SIG_DFL);
    ck_assert_int_eq(alarm(0), 0);
    ck_assert_int_eq(access("p", F_OK), 0);

    ck_assert_int_eq(play("--load s --headless --frames 0"), 0);
    ck_assert_ptr_nonnull(strstr(fixture.out, " objects=7 "));

    /* With the signal ignored, only the end of the recording stops its replay. */
    if (ending) {
        signal(ending, SIG_IGN);
    }
    fixture.steps = 0;
    ck_assert_int_eq(play("--replay r --headless"), ending ? 0 : 1);
    ck_assert_int_eq(fixture.steps, LAST_STEP + 1);
    ck_assert_int_eq(count_of(fixture.err, "\n"), !ending);
    ck_assert_int_eq(best_after("--frames 1", 0), headless ? 0 : 100 + LAST_STEP);
}
END_TEST

START_TEST(a_headless_run_that_is_cut_short_does_not_pass)
{
    ending = SIGTERM;
    signal(ending, SIG_DFL);
    fixture.on_step = play_and_end;
    ck_assert_int_eq(play("--headless --frames 100 --save s"), 128 + SIGTERM);
    ck_assert_int_eq(access("s", F_OK), 0);
    signal(ending, SIG_IGN);
    fixture.steps = 0;
    ck_assert_int_eq(play("--headless --frames 100"), 0);
    ck_assert_int_eq(fixture.steps, 100);
}
END_TEST

static void hang(struct vg3_game *game, int step)
{
    (void)game;
    (void)step;
    raise(SIGINT);
    if (alarm(0) > 0) { /* in place of waiting for it */
        raise(SIGALRM);
    }
}

START_TEST(a_signal_ends_a_game_that_hangs)
{
    signal(SIGINT, SIG_DFL);
    fixture.on_step = hang;
    play("--headless");
}
END_TEST

static void make_game(const char *folder, const char *text)
{
    char path[64];
    snprintf(path, sizeof path, "%s/1.level", folder);
    mkdir(folder, 0700);
    write_text(path, text);
}

START_TEST(the_best_score_follows_its_game)
{
    static const char level[] = "[objects]\nblock 0 0\n";
    make_game("a", level);
    make_game("b", level);
    ck_assert_int_eq(best_after("--frames 1 --level a/1.level", 500), 500);
    ck_assert_int_eq(best_after("--frames 1 --level b/1.level", 7), 7);

    /* It is renamed and edited, and other games come first, one of them at its old path. */
    ck_assert_int_eq(rename("a", "c"), 0);
    make_game("c", "[objects]\nblock 8 0\n");
    make_game("d", "[objects]\nblock 16 0\n");
    ck_assert_int_eq(best_after("--frames 1 --level d/1.level", 0), 0);
    ck_assert_int_eq(best_after("--frames 1 --level c/1.level", 0), 500);
    make_game("a", level);
    ck_assert_int_eq(best_after("--frames 1 --level a/1.level", 3), 3);

    ck_assert(rename("b", "e") == 0 && rename("c", "b") == 0 && rename("e", "c") == 0);
    ck_assert_int_eq(best_after("--frames 1 --level c/1.level", 0), 7);
    ck_assert_int_eq(best_after("--frames 1 --level b/1.level", 0), 500);

    /* A move to another disk is a copy and a removal. */
    make_game("f", "[objects]\nblock 8 0\n");
    ck_assert(remove("b/1.level") == 0 && remove("b") == 0 && chdir("f") == 0);
    ck_assert_int_eq(best_after("--frames 1 --level 1.level", 0), 500);
}
END_TEST

static void spawn_and_save(int frame)
{
    if (frame == 0) {
        add_actor(fixture.game, 50, 50, 0);
        tap_key(SDL_SCANCODE_F5);
    }
}

static int instances_seen;

static void load_and_count(int frame)
{
    if (frame == 0) {
        tap_key(SDL_SCANCODE_F9);
    }
    instances_seen = VG3_query_all(fixture.game->ofstruct, NULL, NULL, 0);
}

START_TEST(the_quick_save_follows_its_game)
{
    make_game("a", "[objects]\nblock 0 0\n");
    fixture.on_frame = spawn_and_save;
    ck_assert_int_eq(play("--frames 4 --level a/1.level"), 0);
    ck_assert(rename("a", "b") == 0 && chdir("b") == 0);
    fixture.frames = 0;
    fixture.on_frame = load_and_count;
    ck_assert_int_eq(play("--frames 4 --level 1.level"), 0);
    ck_assert_int_eq(instances_seen, 2);
}
END_TEST

START_TEST(a_best_score_of_the_first_release_is_found)
{
    make_game("a", "[objects]\nblock 0 0\n");
    char path[128];
    const int length = snprintf(path, sizeof path, "%s/a/1.level", fixture.config.data);
    snprintf(path, sizeof path, "demo/%08" PRIx32 "-best-score",
             SDL_crc32(0, path, (size_t)length));
    ck_assert_int_eq(mkdir("demo", 0700), 0);
    write_text(path, "321\n");
    ck_assert_int_eq(best_after("--frames 1 --level a/1.level", 0), 321);
    ck_assert_int_eq(rename("a", "b"), 0);
    ck_assert_int_eq(best_after("--frames 1 --level b/1.level", 0), 321);
}
END_TEST

static void block_the_file_for_a_while(struct vg3_game *game, int step)
{
    VG3_best_offer(game, 9);
    if (step == 0) {
        ck_assert_int_eq(mkdir("demo/best-score", 0700), 0);
    } else if (step == 12 * VGAG3_STEPS_PER_SECOND) {
        ck_assert_int_eq(rmdir("demo/best-score"), 0);
        VG3_game_quit(game);
    }
}

START_TEST(a_best_score_that_cannot_be_written_is_tried_again)
{
    fixture.on_step = block_the_file_for_a_while;
    ck_assert_int_eq(play(""), 0);
    ck_assert_int_eq(count_of(fixture.err, "cannot write"), 1);
    ck_assert_int_eq(best_after("--frames 1", 0), 9);
}
END_TEST

START_TEST(the_best_score_of_real_play_is_kept)
{
    ck_assert_int_eq(best_after("--frames 2 --headless --record a.rec", 900), 900);
    ck_assert_int_eq(best_after("--replay a.rec", 900), 900);
    ck_assert_int_ne(access("demo/best-score", F_OK), 0);
    ck_assert_int_eq(best_after("--frames 2", 500), 500);
    ck_assert_int_eq(best_after("--frames 2", 300), 500);
    ck_assert_int_eq(best_after("--frames 2", 0), 500);
    write_text("demo/best-score", "99999999999999999999999");
    ck_assert_int_eq(best_after("--frames 2", 40), 40);
    ck_assert_int_eq(best_after("--frames 2", 0), 40);
}
END_TEST

START_TEST(each_level_from_the_command_line_has_its_own_best_score)
{
    write_text("one.level", "[objects]\nblock 0 0 8 8\n");
    write_text("two.level", "[objects]\nblock 0 0 8 8\n");
    ck_assert_int_eq(best_after("--frames 2 --level one.level", 500), 500);
    ck_assert_int_eq(best_after("--frames 2 --level two.level", 0), 0);
    ck_assert_int_eq(best_after("--frames 2", 0), 0);
    ck_assert_int_eq(best_after("--frames 2 --level ./one.level", 0), 500);
}
END_TEST

void add_ending_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "endings");
    tcase_add_loop_test(tests, a_signal_or_a_failed_step_loses_nothing, 0,
                        2 * VGAG3_COUNT(signals));
    tcase_add_test(tests, a_headless_run_that_is_cut_short_does_not_pass);
    tcase_add_test_raise_signal(tests, a_signal_ends_a_game_that_hangs, SIGINT);
    tcase_add_test(tests, the_best_score_follows_its_game);
    tcase_add_test(tests, the_quick_save_follows_its_game);
    tcase_add_test(tests, a_best_score_of_the_first_release_is_found);
    tcase_add_test(tests, a_best_score_that_cannot_be_written_is_tried_again);
    tcase_add_test(tests, the_best_score_of_real_play_is_kept);
    tcase_add_test(tests, each_level_from_the_command_line_has_its_own_best_score);
}
