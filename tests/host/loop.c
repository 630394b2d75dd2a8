/* The loop in a window: its timing, interpolation, pausing and the overlay. */
#include "fixture.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static uint64_t hash_now;

static void spawn_with_effects(struct vg3_game *game, int step)
{
    static const int16_t click[64] = {9000};
    if (step == 0) {
        ck_assert_int_eq(VG3_sound_define(game, "click", click, VGAG3_COUNT(click), 44100), 0);
    }
    const struct vg3_rect rect =
        VG3_rect_of(add_actor(game, VG3_random(game->ofstruct, 0, WIDTH), step, 1));
    VG3_particles(game, rect, NULL);
    VG3_shake(game, 3);
    VG3_sound(game, "click", &(struct vg3_sound){.from = rect, .vary = 1});
}

static void note_hash(int frame)
{
    (void)frame;
    hash_now = VG3_hash(fixture.game->ofstruct);
}

static const int displays[] = {30, 60, 144, 0};

/* The headless run has no drawing and no sound, so this also shows that they change nothing. */
START_TEST(any_display_gives_the_same_speed_and_hash)
{
    fixture.on_step = spawn_with_effects;
    fixture.on_frame = note_hash;
    fixture.hertz = displays[_i];
    ck_assert_int_eq(play("--frames 120"), 0);
    ck_assert_double_eq_tol(fixture.seconds, 2, 0.04);
    /* Without vertical sync it sleeps, or this clock would never move. */
    ck_assert_double_eq_tol(fixture.frames, fixture.hertz ? 2 * fixture.hertz : 130, 6);
    char hash[32];
    snprintf(hash, sizeof hash, "hash=%016" PRIx64, hash_now);
    ck_assert_int_eq(play("--frames 120 --headless"), 0);
    ck_assert_ptr_nonnull(strstr(fixture.out, hash));
}
END_TEST

static void stall(int frame)
{
    static int steps_before;
    ck_assert_int_le(fixture.steps - steps_before, 1);
    steps_before = fixture.steps;
    fixture.seconds += frame == 10 ? 10 : 0;
}

START_TEST(a_stall_is_not_made_up_for)
{
    fixture.hertz = 144;
    fixture.on_frame = stall;
    ck_assert_int_eq(play("--frames 60"), 0);
    ck_assert_double_eq_tol(fixture.seconds, 11, 0.04);
}
END_TEST

static int first_shown(uint32_t color, int y)
{
    for (int x = 0; x < WIDTH; x++) {
        if (shown(x, y) == color) {
            return x;
        }
    }
    return -1;
}

static struct vg3_ofunc_object *runner;

static int start_runner(struct vg3_game *game)
{
    runner = add_actor(game, 0, 50, 8);
    return 0;
}

static void check_interpolated(int frame)
{
    /* At four frames a step, and one step behind the clock. */
    if (frame >= 4 && fixture.steps < 8) {
        const int expected = 2 * (frame - 4);
        ck_assert_int_eq(first_shown(RED, 50), expected);
    }
}

START_TEST(frames_between_steps_are_interpolated)
{
    fixture.hertz = 240;
    fixture.config.f_start = start_runner;
    fixture.on_frame = check_interpolated;
    ck_assert_int_eq(play("--frames 8"), 0);
    ck_assert_int_gt(fixture.frames, 28);
}
END_TEST

/* Each step ends one runner and starts another, so that no two frames show the same set. */
static void relay(struct vg3_game *game, int step)
{
    VG3_free_after(add_actor(game, 0, 8 * step, 8), 3);
}

static void check_relay(int frame)
{
    (void)frame;
    /* The newest runner has no earlier place, so it is left out. */
    for (int age = 1; age <= 2 && fixture.steps > age && fixture.steps < 12; age++) {
        const double phase = 60 * (fixture.seconds - 1.0 / fixture.hertz) - fixture.steps;
        const int x = first_shown(RED, 8 * (fixture.steps - 1 - age));
        ck_assert_double_eq_tol(x, 8 * (age + phase), 1);
    }
}

START_TEST(instances_that_come_and_go_are_interpolated_at_any_rate)
{
    fixture.hertz = (const int[]){24, 48, 60, 160}[_i];
    fixture.on_step = relay;
    fixture.on_frame = check_relay;
    ck_assert_int_eq(play("--frames 12"), 0);
}
END_TEST

static void leap(struct vg3_game *game, int step)
{
    (void)game;
    ((struct actor *)runner->ostruct)->motion.vx = 0;
    VG3_place(runner, (struct vg3_rect){step % 2 * 100, 50, ACTOR, ACTOR});
}

static void check_leap(int frame)
{
    (void)frame;
    ck_assert_int_eq(first_shown(RED, 50), VG3_rect_of(runner).x);
}

START_TEST(a_teleport_is_not_interpolated)
{
    fixture.hertz = 240;
    fixture.config.f_start = start_runner;
    fixture.on_step = leap;
    fixture.on_frame = check_leap;
    ck_assert_int_eq(play("--frames 4"), 0);
}
END_TEST

static int start_chase(struct vg3_game *game)
{
    ((struct actor *)add_actor(game, 100, 10, 0)->ostruct)->color = BLUE;
    return VG3_camera_follow(game, add_actor(game, 0, 50, 7));
}

static void check_chase(int frame)
{
    static int landmark_before = WIDTH;
    ck_assert_int_eq(first_shown(RED, HEIGHT / 2), (WIDTH - ACTOR) / 2);
    const int landmark = first_shown(BLUE, HEIGHT / 2 - 40);
    if (frame > 12 && fixture.steps < 12) {
        ck_assert(landmark_before - landmark >= 2 && landmark_before - landmark <= 4);
    }
    landmark_before = landmark;
}

START_TEST(what_the_camera_follows_stands_still_and_the_rest_is_interpolated)
{
    fixture.hertz = 144;
    fixture.config.f_start = start_chase;
    fixture.on_frame = check_chase;
    ck_assert_int_eq(play("--frames 12"), 0);
}
END_TEST

static void pause_and_step(int frame)
{
    static int paused_at;
    switch (frame) {
    case 5:
        paused_at = fixture.steps;
        tap_key(SDL_SCANCODE_P);
        break;
    case 15:
        ck_assert_int_eq(fixture.steps, paused_at);
        ck_assert_int_gt(count_shown(WHITE), 100); /* "PAUSED" */
        tap_key(SDL_SCANCODE_PERIOD);
        break;
    case 25:
        ck_assert_int_eq(fixture.steps, paused_at + 1);
        tap_key(SDL_SCANCODE_P);
        break;
    case 35:
        ck_assert_int_ge(fixture.steps, paused_at + 10);
        ck_assert_int_le(fixture.steps, paused_at + 12);
        ck_assert_int_eq(count_shown(WHITE), 0);
        tap_key(SDL_SCANCODE_ESCAPE);
        break;
    default:
        break;
    }
}

START_TEST(pause_single_step_and_escape)
{
    fixture.on_frame = pause_and_step;
    ck_assert_int_eq(play("--frames 100"), 0);
    ck_assert_int_eq(fixture.frames, 37);
}
END_TEST

static int start_contact(struct vg3_game *game)
{
    add_actor(game, 92, 80, 1);
    add_actor(game, 20, 80, 0);
    return VG3_game_spawn(game, "block", 100, 80) ? 0 : -1;
}

static void inspect(int frame)
{
    enum { BOX = 0x40ff70, CONTACT = 0xffe040, SIDE = 0xff3030 };
    static int letters;
    if (frame == 1) {
        ck_assert_int_eq(count_shown(BOX) + count_shown(WHITE), 0);
        tap_key(SDL_SCANCODE_F1);
    } else if (frame == 4) {
        ck_assert_uint_eq(shown(20, 80), BOX);
        ck_assert_uint_eq(shown(100, 84), SIDE);
        ck_assert_uint_eq(shown(107, 84), CONTACT);
        letters = count_shown(WHITE);
        ck_assert_int_gt(letters, 100);
        push_click(2 * 24, 2 * 84);
    } else if (frame == 5) {
        ck_assert_uint_ne(shown(24, 84), RED);
        ck_assert_int_gt(count_shown(WHITE), letters + 100);
        ck_assert(!VG3_held(fixture.game, 0, "click"));
        tap_key(SDL_SCANCODE_F1);
    } else if (frame == 6) {
        ck_assert_int_eq(count_shown(BOX) + count_shown(WHITE), 0);
    }
}

START_TEST(the_overlay_shows_boxes_contacts_and_the_clicked_instance)
{
    fixture.config.f_start = start_contact;
    fixture.on_frame = inspect;
    ck_assert_int_eq(play("--frames 10"), 0);
}
END_TEST

VGAG3_STRUCT(pack, (int32_t, items[16]), (int32_t, last));

static struct pack *pack;

static int start_packed(struct vg3_game *game)
{
    pack = VG3_attach(add_actor(game, 0, 100, 0),
                      VGAG3_COMPONENT(game->ofstruct, "pack", struct pack));
    return 0;
}

/* Counts the pixels of the last value that the inspector shows. */
static int count_last_value(void)
{
    int count = 0;
    for (int y = HEIGHT - 21; y < HEIGHT - 11; y++) {
        for (int x = WIDTH - 28; x < WIDTH; x++) {
            count += shown(x, y) == WHITE;
        }
    }
    return count;
}

static void scroll_and_watch(int frame)
{
    static int one_digit;
    if (frame == 0) {
        tap_key(SDL_SCANCODE_F1);
        push_click(2 * 4, 2 * 104);
        pack->last = 8;
    } else if (frame == 1) {
        SDL_PushEvent(&(SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = -100}});
    } else if (frame == 2) {
        one_digit = count_last_value();
        ck_assert_int_gt(one_digit, 10);
        pack->last = 888;
    } else if (frame == 3) {
        ck_assert_int_eq(count_last_value(), (intmax_t)3 * one_digit);
    }
}

START_TEST(the_inspector_scrolls_and_follows_a_field)
{
    fixture.config.f_start = start_packed;
    fixture.on_frame = scroll_and_watch;
    ck_assert_int_eq(play("--frames 6"), 0);
    ck_assert_int_gt(fixture.frames, 3);
}
END_TEST

static void resize(int frame)
{
    if (frame == 0) {
        SDL_SetWindowSize(SDL_RenderGetWindow(fixture.renderer), 3 * WIDTH + 50, 3 * HEIGHT + 20);
    } else if (frame == 2) {
        /* The actor at 20,80 is three times as large, with sharp edges, inside even borders. */
        uint32_t row[3 * ACTOR + 2];
        const SDL_Rect strip = {25 + 3 * 20 - 1, 10 + 3 * 80, VGAG3_COUNT(row), 1};
        ck_assert_int_eq(SDL_RenderReadPixels(fixture.renderer, &strip, SDL_PIXELFORMAT_ARGB8888,
                                              row, sizeof row),
                         0);
        for (int x = 0; x < strip.w; x++) {
            ck_assert_uint_eq(row[x] & WHITE, x == 0 || x == strip.w - 1 ? BLACK : RED);
        }
        push_click(25 + 3 * 33 + 2, 10 + 3 * 44);
    } else if (frame == 4) {
        ck_assert(VG3_pointer(fixture.game).x == 33 && VG3_pointer(fixture.game).y == 44);
        SDL_SetWindowSize(SDL_RenderGetWindow(fixture.renderer), WIDTH * 5 / 2, HEIGHT * 5 / 2);
    } else if (frame == 6) {
        /* At two and a half times it fills the window, and the actor covers 50..69. */
        uint32_t row[22];
        ck_assert_int_eq(SDL_RenderReadPixels(fixture.renderer, &(SDL_Rect){49, 210, 22, 1},
                                              SDL_PIXELFORMAT_ARGB8888, row, sizeof row),
                         0);
        for (int x = 0; x < 22; x++) {
            ck_assert_double_eq_tol(row[x] >> 16 & 0xff, x == 0 || x == 21 ? 0 : 255, 8);
        }
        SDL_SetWindowSize(SDL_RenderGetWindow(fixture.renderer), WIDTH, HEIGHT);
    } else if (frame == 8) {
        /* At the view's own size, the frame goes straight into the window. */
        uint32_t row[ACTOR + 2];
        ck_assert_int_eq(SDL_RenderReadPixels(fixture.renderer, &(SDL_Rect){19, 80, ACTOR + 2, 1},
                                              SDL_PIXELFORMAT_ARGB8888, row, sizeof row),
                         0);
        for (int x = 0; x < ACTOR + 2; x++) {
            ck_assert_uint_eq(row[x] & WHITE, x == 0 || x == ACTOR + 1 ? BLACK : RED);
        }
    }
}

START_TEST(a_resized_window_stays_crisp_and_the_pointer_true)
{
    fixture.config.f_start = start_contact;
    fixture.on_frame = resize;
    ck_assert_int_eq(play("--frames 11"), 0);
    ck_assert_int_gt(fixture.frames, 8);
}
END_TEST

void add_loop_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "loop");
    tcase_add_loop_test(tests, any_display_gives_the_same_speed_and_hash, 0, VGAG3_COUNT(displays));
    tcase_add_test(tests, a_stall_is_not_made_up_for);
    tcase_add_test(tests, frames_between_steps_are_interpolated);
    tcase_add_loop_test(tests, instances_that_come_and_go_are_interpolated_at_any_rate, 0, 4);
    tcase_add_test(tests, a_teleport_is_not_interpolated);
    tcase_add_test(tests, what_the_camera_follows_stands_still_and_the_rest_is_interpolated);
    tcase_add_test(tests, pause_single_step_and_escape);
    tcase_add_test(tests, the_overlay_shows_boxes_contacts_and_the_clicked_instance);
    tcase_add_test(tests, the_inspector_scrolls_and_follows_a_field);
    tcase_add_test(tests, a_resized_window_stays_crisp_and_the_pointer_true);
}
