/* Actions from keys, the mouse, gamepads and scripts. */
#include "fixture.h"

#include <string.h>

#include <errno.h>

static int held, pressed, released;

static void count_fire(struct vg3_game *game, int step)
{
    (void)step;
    held += VG3_held(game, 0, "fire");
    pressed += VG3_pressed(game, 0, "fire");
    released += VG3_released(game, 0, "fire");
}

static void tap_once(int frame)
{
    if (frame == 3) {
        tap_key(SDL_SCANCODE_SPACE);
    }
}

/* At 30 Hz two steps follow the tap at once; at 144 Hz its frame has no step at all. */
START_TEST(a_tap_shorter_than_a_step_registers_once)
{
    fixture.hertz = _i ? 144 : 30;
    fixture.on_step = count_fire;
    fixture.on_frame = tap_once;
    ck_assert_int_eq(play("--frames 20"), 0);
    ck_assert(held == 1 && pressed == 1 && released == 1);
}
END_TEST

static void overlap_keys(int frame)
{
    if (frame == 2 || frame == 6) {
        push_key(SDL_SCANCODE_SPACE, frame == 2);
    } else if (frame == 4 || frame == 8) {
        push_key(SDL_SCANCODE_X, frame == 4);
    }
}

START_TEST(two_keys_hold_one_action)
{
    fixture.on_step = count_fire;
    fixture.on_frame = overlap_keys;
    ck_assert_int_eq(play("--frames 12"), 0);
    ck_assert(held == 6 && pressed == 1 && released == 1);
}
END_TEST

static void press_for_others(int frame)
{
    if (frame == 1) {
        push_key(SDL_SCANCODE_P, true);
        push_key(SDL_SCANCODE_COMMA, true);
    } else if (frame == 4) {
        ck_assert_int_ge(fixture.steps, 3); /* P is the game's here, and does not pause */
        for (int player = 0; player < VGAG3_PLAYERS; player++) {
            ck_assert_int_eq(VG3_held(fixture.game, player, "punch"), player % 2);
        }
        ck_assert(VG3_held(fixture.game, VGAG3_ANY_PLAYER, "punch"));
        ck_assert(!VG3_held(fixture.game, VGAG3_ANY_PLAYER, "kick"));
        VG3_game_quit(fixture.game);
    }
}

START_TEST(each_player_has_keys_and_the_game_may_take_the_hosts)
{
    static const struct vg3_action actions[] = {
        {.name = "punch", .keys = {"Q", " left shift , p", "E", "Comma"}}, {0}};
    fixture.config.actions = actions;
    fixture.on_frame = press_for_others;
    ck_assert_int_eq(play(""), 0);
}
END_TEST

static void assert_directions(int first, int second)
{
    ck_assert_int_eq(VG3_axis(fixture.game, 0, "left", "right"), first);
    ck_assert_int_eq(VG3_axis(fixture.game, 1, "left", "right"), second);
}

static void juggle_pads(int frame)
{
    static SDL_Joystick *first;
    static SDL_Joystick *second;
    switch (frame) {
    case 3:
        first = plug_in();
        second = plug_in();
        break;
    case 6:
        assert_directions(0, 0);
        SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, 1);
        SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTX, -30000);
        break;
    case 9:
        assert_directions(1, -1);
        pull_out(first);
        break;
    case 12:
        assert_directions(0, -1);
        first = plug_in();
        break;
    case 15:
        SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_DPAD_LEFT, 1);
        SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTX, 3000);
        break;
    case 18:
        assert_directions(-1, 0);
        pull_out(first);
        pull_out(second);
        VG3_game_quit(fixture.game);
        break;
    default:
        break;
    }
}

START_TEST(gamepads_come_and_go)
{
    fixture.on_frame = juggle_pads;
    ck_assert_int_eq(play(""), 0);
}
END_TEST

static int look_far_away(struct vg3_game *game)
{
    return VG3_camera_follow(game, add_actor(game, 1000, -500, 0));
}

static void click_the_middle(int frame)
{
    if (frame == 1) {
        push_click(WIDTH, HEIGHT);
    } else if (frame == 2) {
        ck_assert(VG3_pressed(fixture.game, 0, "click"));
        ck_assert_int_eq(VG3_pointer(fixture.game).x, 1000 + ACTOR / 2);
        ck_assert_int_eq(VG3_pointer(fixture.game).y, -500 + ACTOR / 2);
    }
}

START_TEST(the_pointer_is_in_the_world)
{
    fixture.config.f_start = look_far_away;
    fixture.on_frame = click_the_middle;
    ck_assert_int_eq(play("--frames 4"), 0);
}
END_TEST

START_TEST(a_script_holds_taps_and_points)
{
    fixture.on_step = count_fire;
    struct vg3_game *game = new_game();
    ck_assert_int_eq(VG3_script_hold(game, 0, "fire", 1), 0);
    ck_assert_int_eq(VG3_script_point(game, (struct vg3_point){-7, 9}), 0);
    ck_assert_int_eq(VG3_game_run(game, 3), 0);
    ck_assert(held == 3 && pressed == 1 && released == 0);
    ck_assert(VG3_pointer(game).x == -7 && VG3_pointer(game).y == 9);

    VG3_script_hold(game, 0, "fire", 0);
    VG3_script_hold(game, 0, "fire", 1);
    ck_assert_int_eq(VG3_game_run(game, 1), 0);
    ck_assert(held == 4 && pressed == 2 && released == 1);

    ck_assert_int_eq(VG3_game_step(game, &(struct vg3_input){.held = {0, 0, 1}}), 0);
    ck_assert(VG3_held(game, 2, "left") && !VG3_held(game, 0, "fire"));
}
END_TEST

START_TEST(a_step_never_sees_the_reserved_words_of_its_input)
{
    struct vg3_game *game = new_game();
    struct vg3_input input = {.held = {1}, .pointer_y = 7};
    const struct vg3_input expected = input;
    memset(input.reserved, 0x55, sizeof input.reserved);
    ck_assert_int_eq(VG3_game_step(game, &input), 0);
    ck_assert_mem_eq(&game->input, &expected, sizeof expected);
}
END_TEST

static void assert_refused(const struct vg3_action *actions, int errnum, const char *part)
{
    fixture.config.actions = actions;
    ck_assert_ptr_null(new_game());
    assert_error(errnum, part);
}

START_TEST(wrong_names_are_errors)
{
    struct vg3_game *game = new_game();
    ck_assert_int_eq(VG3_script_hold(game, 0, "fly", 1), -1);
    assert_error(EINVAL, "\"fly\"");
    ck_assert_int_eq(VG3_script_hold(game, 4, "fire", 1), -1);
    assert_error(EINVAL, "player 4");
    assert_refused((struct vg3_action[]){{.name = "a", .keys = {"Left, Spcae"}}, {0}}, EINVAL,
                   "\"Spcae\"");
    assert_refused((struct vg3_action[]){{.name = "a", .pad = "-up"}, {0}}, EINVAL, "gamepad");
    assert_refused((struct vg3_action[]){{.name = "a"}, {.name = "a"}, {0}}, EEXIST, "twice");
    static char names[VGAG3_MAX_ACTIONS + 1][2];
    static struct vg3_action many[VGAG3_MAX_ACTIONS + 2];
    for (int i = 0; i <= VGAG3_MAX_ACTIONS; i++) {
        names[i][0] = (char)('A' + i);
        many[i].name = names[i];
    }
    assert_refused(many, EINVAL, "at most 32");
}
END_TEST

void add_input_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "input");
    tcase_add_loop_test(tests, a_tap_shorter_than_a_step_registers_once, 0, 2);
    tcase_add_test(tests, two_keys_hold_one_action);
    tcase_add_test(tests, each_player_has_keys_and_the_game_may_take_the_hosts);
    tcase_add_test(tests, gamepads_come_and_go);
    tcase_add_test(tests, the_pointer_is_in_the_world);
    tcase_add_test(tests, a_script_holds_taps_and_points);
    tcase_add_test(tests, wrong_names_are_errors);
    tcase_add_test(tests, a_step_never_sees_the_reserved_words_of_its_input);
}
