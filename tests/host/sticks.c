/* Sticks, triggers and each player's pointer, and their recording. */
#include "fixture.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>

enum { END = SDL_JOYSTICK_AXIS_MAX, SETTLED = 3 /* frames from a push until a step has it */ };

static SDL_Joystick *pad;

static struct vg3_point stick(int player)
{
    return VG3_stick(fixture.game, player, "left", "right", "up", "down");
}

static void assert_point(struct vg3_point point, int x, int y)
{
    ck_assert_msg(point.x == x && point.y == y, "%d,%d is not %d,%d", point.x, point.y, x, y);
}

static void push_stick(int x, int y)
{
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, (Sint16)x);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, (Sint16)y);
}

static void run(int steps)
{
    ck_assert_int_eq(VG3_game_run(fixture.game, steps), 0);
}

START_TEST(keys_are_a_stick_at_its_end)
{
    struct vg3_game *game = new_game();
    VG3_script_control(game, 0, VGAG3_KEYS, "D", 1);
    VG3_script_control(game, 0, VGAG3_KEYS, "J", 1);
    VG3_script_control(game, 0, VGAG3_KEYS, "K", 1);
    run(1);
    assert_point(stick(0), VGAG3_FULL, 0);
    assert_point(stick(1), -707, 707);
    assert_point(stick(VGAG3_ANY_PLAYER), 0, VGAG3_FULL);
    ck_assert_int_eq(VG3_strength(game, 0, "right"), VGAG3_FULL);
    ck_assert_int_eq(VG3_strength(game, 0, "fly"), 0);
    /* So is an input that says only what is held, as a recording of version 1 does. */
    ck_assert_int_eq(VG3_game_step(game, &(struct vg3_input){.held = {1}}), 0);
    assert_point(stick(0), -VGAG3_FULL, 0);
}
END_TEST

static const int dead_zones[] = {0, -1, 500};
static double dead_zone;

/* Holds the stick, at places all over its square, against the rule in real numbers. */
static void wander(int frame)
{
    static int x;
    static int y;
    static uint32_t random = 1;
    if (frame == 0) {
        pad = plug_in();
    } else if (frame % SETTLED == 0) {
        const double length = hypot(x, y);
        const double part = (length / END - dead_zone) / (0.95 - dead_zone);
        const double scale = part <= 0 ? 0 : VGAG3_FULL * fmin(part, 1) / length;
        const struct vg3_point got = stick(0);
        ck_assert_double_eq_tol(got.x, x * scale, 5);
        ck_assert_double_eq_tol(got.y, y * scale, 5);
        ck_assert_int_le(got.x * got.x + got.y * got.y, (int64_t)VGAG3_FULL * VGAG3_FULL);
        if (part <= 0) {
            assert_point(got, 0, 0);
            ck_assert_uint_eq(fixture.game->input.held[0] & 0xf, 0);
        }
        random = random * 1664525 + 1013904223;
        x = (int16_t)(random >> 16) / (frame % 2 + 1);
        random = random * 1664525 + 1013904223;
        y = (int16_t)(random >> 16) / (frame % 2 + 1);
        push_stick(x, y);
    }
}

START_TEST(a_stick_has_a_round_dead_zone_and_keeps_its_direction)
{
    fixture.config.dead_zone = dead_zones[_i];
    dead_zone = (const double[]){0.2, 0, 0.5}[_i];
    fixture.on_frame = wander;
    ck_assert_int_eq(play("--frames 600"), 0);
}
END_TEST

static void squeeze(int frame)
{
    static const struct {
        int axis, strength, held;
    } cases[] = {
        {-END, 0, 0}, {-END + 2000, 0, 0}, {-END / 2, 224, 0}, {0, 500, 1}, {END, 1000, 1}};
    const int number = frame / SETTLED;
    if (frame % SETTLED != 0) {
        return;
    }
    if (number == 0) {
        pad = plug_in();
    } else if (number <= (int)VGAG3_COUNT(cases)) {
        ck_assert_int_eq(VG3_strength(fixture.game, 0, "fire"), cases[number - 1].strength);
        ck_assert_int_eq(VG3_held(fixture.game, 0, "fire"), cases[number - 1].held);
    }
    if (number < (int)VGAG3_COUNT(cases)) {
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT,
                                   (Sint16)cases[number].axis);
    } else if (number == (int)VGAG3_COUNT(cases)) {
        pull_out(pad);
    } else {
        ck_assert_int_eq(VG3_strength(fixture.game, 0, "fire"), 0);
    }
}

START_TEST(a_trigger_has_a_strength_until_its_pad_is_pulled_out)
{
    fixture.on_frame = squeeze;
    ck_assert_int_eq(play("--frames 24"), 0);
}
END_TEST

START_TEST(a_script_pushes_sticks_and_triggers)
{
    struct vg3_game *game = new_game();
    VG3_script_stick(game, 2, "left", "right", "up", "down", (struct vg3_point){-600, 101});
    VG3_script_stick(game, 3, "left", "right", "up", "down", (struct vg3_point){INT32_MIN, 0});
    VG3_script_strength(game, 0, "fire", 296);
    run(1);
    assert_point(stick(2), -600, 100);
    assert_point(stick(3), -VGAG3_FULL, 0);
    ck_assert(VG3_held(game, 2, "left") && !VG3_held(game, 2, "down"));
    ck_assert(VG3_strength(game, 0, "fire") == 296 && !VG3_held(game, 0, "fire"));
    VG3_script_strength(game, 0, "fire", 300);
    run(1);
    ck_assert(VG3_pressed(game, 0, "fire"));

    ck_assert_int_eq(VG3_script_strength(game, 0, "fire", VGAG3_FULL + 1), -1);
    assert_error(EINVAL, "1001");
    ck_assert_int_eq(
        VG3_script_stick(game, 2, "left", "right", "up", "dwon", (struct vg3_point){0}), -1);
    assert_error(EINVAL, "\"dwon\"");
    run(1);
    assert_point(stick(2), -600, 100);
    fixture.config.dead_zone = 901;
    ck_assert_ptr_null(new_game());
    assert_error(EINVAL, "dead_zone");
}
END_TEST

static const struct vg3_action pointing[] = {
    {.name = "shoot", .keys = {"Space", "Mouse Left"}}, {.name = "pointer left", .pad = "-leftx"},
    {.name = "pointer right", .pad = "+leftx"},         {.name = "pointer up", .pad = "-lefty"},
    {.name = "pointer down", .pad = "+lefty"},          {0},
};

/* The view's top left is then at 1000, -500. */
static int look_far_away(struct vg3_game *game)
{
    return VG3_camera_follow(
        game, add_actor(game, 1000 + (WIDTH - ACTOR) / 2, -500 + (HEIGHT - ACTOR) / 2, 0));
}

static void assert_pointer(int player, int x, int y)
{
    const struct vg3_pointer pointer = VG3_pointer_of(fixture.game, player);
    ck_assert(pointer.active);
    assert_point(pointer.screen, x, y);
    assert_point(pointer.world, 1000 + x, -500 + y);
}

static void point_with_both(int frame)
{
    if (frame == 0) {
        pad = plug_in();
    } else if (frame == 3) {
        ck_assert(!VG3_pointer_of(fixture.game, VGAG3_ANY_PLAYER).active);
        push_click(2 * 30, 2 * 40);
    } else if (frame == 6) {
        ck_assert(!VG3_pointer_of(fixture.game, 0).active);
        assert_pointer(VGAG3_ANY_PLAYER, 30, 40);
        push_stick(END, 0);
    } else if (frame == 90) {
        assert_pointer(0, WIDTH - 1, HEIGHT / 2);
        assert_pointer(1, 30, 40);
        assert_point(VG3_pointer(fixture.game), 1030, -460);
        push_stick(0, 0);
        VG3_bind(fixture.game, 1, "shoot", VGAG3_KEYS, "Return");
        push_click(2 * 5, 2 * 6);
    } else if (frame == 93) {
        assert_pointer(0, 5, 6);
        assert_pointer(1, 30, 40);
        VG3_game_quit(fixture.game);
    }
}

START_TEST(one_player_has_the_mouse_and_another_a_stick)
{
    fixture.config.actions = pointing;
    fixture.config.f_start = look_far_away;
    fixture.on_frame = point_with_both;
    ck_assert_int_eq(play(""), 0);
}
END_TEST

START_TEST(a_script_points_in_the_world_or_on_the_screen)
{
    fixture.config.actions = pointing;
    fixture.config.f_start = look_far_away;
    fixture.config.pointer_speed = 5;
    struct vg3_game *game = new_game();
    VG3_script_pointer(game, 2, (struct vg3_point){7, 8}, 1);
    VG3_script_pointer(game, 3, (struct vg3_point){1020, -490}, 0);
    VG3_script_point(game, (struct vg3_point){1001, -498});
    run(1);
    assert_pointer(1, 1, 2);
    assert_pointer(2, 7, 8);
    assert_pointer(3, 20, 10);
    /* Half a pixel a step adds up. */
    VG3_script_strength(game, 3, "pointer down", 100);
    run(20);
    assert_pointer(3, 20, 20);
    VG3_script_pointer(game, 2, (struct vg3_point){INT32_MIN, INT32_MAX}, 1);
    run(1);
    assert_pointer(2, 0, HEIGHT - 1);
    ck_assert_int_eq(VG3_script_pointer(game, 4, (struct vg3_point){0}, 0), -1);
    assert_error(EINVAL, "player 4");
}
END_TEST

static void add_up_input(struct vg3_game *game, int step)
{
    const struct vg3_pointer pointer = VG3_pointer_of(game, 1);
    const int sum = stick(0).x * 3 + stick(0).y + pointer.screen.x * 7 + pointer.world.y;
    VG3_var_set(game->ofstruct, "sum", VG3_var(game->ofstruct, "sum") + (int64_t)sum * step);
}

static bool is_circling, is_pointing;

static void circle(struct vg3_game *game)
{
    const int angle = fixture.steps * 5 * VGAG3_DEGREE;
    if (is_circling) {
        VG3_script_stick(game, 0, "left", "right", "up", "down",
                         (struct vg3_point){VG3_cos(angle, 900), VG3_sin(angle, 900)});
    }
    if (is_pointing) {
        VG3_script_pointer(game, 1, (struct vg3_point){angle % 97, angle % 89}, 1);
    }
}

static long recorded_size(void)
{
    struct stat status;
    ck_assert_int_eq(play("--headless --frames 600 --record a.play"), 0);
    ck_assert_int_eq(stat("a.play", &status), 0);
    return status.st_size;
}

START_TEST(sticks_and_pointers_replay_from_a_few_bytes_a_step)
{
    fixture.on_step = add_up_input;
    fixture.config.f_script = circle;
    const long still = recorded_size();
    is_circling = true;
    ck_assert_int_le(recorded_size() - still, 600L * 8);
    is_pointing = true;
    recorded_size();
    char recorded[OUTPUT_SIZE];
    memcpy(recorded, fixture.out, sizeof recorded);
    fixture.config.f_script = NULL;
    ck_assert_int_eq(play("--headless --replay a.play"), 0);
    ck_assert_str_eq(fixture.out, recorded);
    ck_assert_int_eq(play("--headless --frames 600"), 0);
    ck_assert_str_ne(fixture.out, recorded);
}
END_TEST

void add_stick_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "sticks");
    tcase_add_test(tests, keys_are_a_stick_at_its_end);
    tcase_add_loop_test(tests, a_stick_has_a_round_dead_zone_and_keeps_its_direction, 0, 3);
    tcase_add_test(tests, a_trigger_has_a_strength_until_its_pad_is_pulled_out);
    tcase_add_test(tests, a_script_pushes_sticks_and_triggers);
    tcase_add_test(tests, one_player_has_the_mouse_and_another_a_stick);
    tcase_add_test(tests, a_script_points_in_the_world_or_on_the_screen);
    tcase_add_test(tests, sticks_and_pointers_replay_from_a_few_bytes_a_step);
}
