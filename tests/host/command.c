/* The command line, and what a run prints and leaves behind. */
#include "fixture.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const struct {
    const char *arguments, *message;
} wrong_usage[] = {
    {"--frames", "--frames needs a value"},
    {"--frames -1", "not \"-1\""},
    {"--frames 3x", "not \"3x\""},
    {"--seed 18446744073709551616", "--seed needs a whole number"},
    {"--colour", "unknown option --colour"},
    {"-xy", "unknown option -x"},
    {"cave.level", "unexpected argument \"cave.level\""},
};

START_TEST(wrong_usage_gives_one_line_and_status_2)
{
    ck_assert_int_eq(play(wrong_usage[_i].arguments), 2);
    ck_assert_msg(strstr(fixture.err, wrong_usage[_i].message), "%s", fixture.err);
    ck_assert_int_eq(count_of(fixture.err, "\n"), 1);
    ck_assert_str_eq(fixture.out, "");
}
END_TEST

START_TEST(the_level_is_an_option_or_an_operand)
{
    write_text("a.level", "[objects]\nblock 0 0\nblock 8 0\n");
    ck_assert_int_eq(play("--level a.level --headless --frames 0"), 0);
    ck_assert_ptr_nonnull(strstr(fixture.out, "frames=0 objects=2 "));
    ck_assert_int_eq(play("--help"), 0);
    ck_assert_ptr_nonnull(strstr(fixture.out, "--level FILE"));
    ck_assert_int_eq(play("--level b.level --headless"), 1);
    ck_assert_ptr_nonnull(strstr(fixture.err, "b.level"));

    fixture.config.level_operand = 1;
    ck_assert_int_eq(play("--headless a.level --frames 1"), 0);
    ck_assert_ptr_nonnull(strstr(fixture.out, "frames=1 objects=2 "));
    ck_assert_int_eq(play("--headless"), 2);
    ck_assert_int_eq(play("--level a.level"), 2);
}
END_TEST

static void spawn_at_random(struct vg3_game *game, int step)
{
    add_actor(game, VG3_random(game->ofstruct, 0, 1000), step, 1);
}

START_TEST(a_headless_run_prints_the_hash_of_its_seed)
{
    fixture.on_step = spawn_at_random;
    ck_assert_int_eq(play("--headless --frames 25 --seed 7"), 0);
    ck_assert_int_eq(fixture.frames, 0);
    ck_assert_double_eq(fixture.seconds, 0);
    for (fixture.config.seed = 7; fixture.config.seed <= 8; fixture.config.seed++) {
        fixture.steps = 0;
        struct vg3_game *game = new_game();
        ck_assert_int_eq(VG3_game_run(game, 25), 0);
        char line[64];
        snprintf(line, sizeof line, "frames=25 objects=25 hash=%016" PRIx64 "\n",
                 VG3_hash(game->ofstruct));
        ck_assert_int_eq(strcmp(line, fixture.out) == 0, fixture.config.seed == 7);
    }
}
END_TEST

static void one_actor(struct vg3_game *game, int step)
{
    if (step == 0) {
        add_actor(game, 10, 20, 2);
    }
}

START_TEST(a_screenshot_shows_the_last_step)
{
    fixture.on_step = one_actor;
    ck_assert_int_eq(
        play(_i ? "--frames 5 --screenshot a.bmp" : "--frames 5 --screenshot a.bmp --headless"), 0);
    SDL_Surface *picture = SDL_LoadBMP("a.bmp");
    ck_assert(picture && picture->w == WIDTH && picture->h == HEIGHT);
    const Uint8 *row = (const Uint8 *)picture->pixels + (size_t)20 * (size_t)picture->pitch;
    for (int x = 0; x < WIDTH; x++) {
        ck_assert_int_eq(row[3 * x + 2], x >= 20 && x < 20 + ACTOR ? 255 : 0);
    }
    SDL_FreeSurface(picture);
    ck_assert_int_eq(play("--headless --frames 1 --screenshot nowhere/a.bmp"), 1);
    ck_assert_ptr_nonnull(strstr(fixture.err, "nowhere/a.bmp"));
}
END_TEST

static void draw_absent(struct vg3_game *game, struct vg3_ofunc_object *actor)
{
    VG3_draw_sprite(game, VG3_rect_of(actor), &(struct vg3_sprite){.picture = "absent"});
}

START_TEST(a_missing_picture_is_reported_once_and_play_goes_on)
{
    fixture.on_step = one_actor;
    fixture.on_draw = draw_absent;
    ck_assert_int_eq(play("--frames 10"), 1);
    ck_assert_int_eq(fixture.steps, 10);
    ck_assert_int_eq(count_of(fixture.err, "\n"), 1);
    char path[128];
    snprintf(path, sizeof path, "%s/absent.bmp", fixture.config.data);
    ck_assert_ptr_nonnull(strstr(fixture.err, path));
}
END_TEST

static void bring_picture_late(struct vg3_game *game, int step)
{
    if (step == 0) {
        add_actor(game, 20, 20, 0);
    } else if (step == 2 * VGAG3_STEPS_PER_SECOND + 10) {
        SDL_Surface *picture =
            SDL_CreateRGBSurfaceWithFormat(0, ACTOR, ACTOR, 24, SDL_PIXELFORMAT_BGR24);
        SDL_FillRect(picture, NULL, SDL_MapRGB(picture->format, 0, 0, 255));
        ck_assert_int_eq(SDL_SaveBMP(picture, "absent.bmp"), 0);
        SDL_FreeSurface(picture);
    }
}

static int blue_pixels;

static void count_blue(int frame)
{
    (void)frame;
    blue_pixels = count_shown(BLUE);
}

START_TEST(a_picture_that_comes_late_is_taken_in)
{
    fixture.on_step = bring_picture_late;
    fixture.on_draw = draw_absent;
    fixture.on_frame = count_blue;
    ck_assert_int_eq(play("--frames 190"), 1);
    ck_assert_int_eq(count_of(fixture.err, "\n"), 1);
    ck_assert_int_eq(blue_pixels, (intmax_t)ACTOR * ACTOR);
}
END_TEST

void add_command_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "command");
    tcase_add_loop_test(tests, wrong_usage_gives_one_line_and_status_2, 0,
                        VGAG3_COUNT(wrong_usage));
    tcase_add_test(tests, the_level_is_an_option_or_an_operand);
    tcase_add_test(tests, a_headless_run_prints_the_hash_of_its_seed);
    tcase_add_loop_test(tests, a_screenshot_shows_the_last_step, 0, 2);
    tcase_add_test(tests, a_missing_picture_is_reported_once_and_play_goes_on);
    tcase_add_test(tests, a_picture_that_comes_late_is_taken_in);
}
