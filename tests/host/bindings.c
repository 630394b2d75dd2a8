/* Rebinding, the names of controls, and bindings as text. */
#include "fixture.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static void assert_bindings(const char *text)
{
    ck_assert_str_eq(VG3_bindings(fixture.game), text);
}

static void tap(enum vg3_device device, const char *control)
{
    ck_assert_int_eq(VG3_script_control(fixture.game, 0, device, control, 1), 0);
    ck_assert_int_eq(VG3_script_control(fixture.game, 0, device, control, 0), 0);
    ck_assert_int_eq(VG3_game_run(fixture.game, 1), 0);
}

static void rebind(int player, const char *action, enum vg3_device device, const char *control)
{
    ck_assert_int_eq(VG3_bind_next(fixture.game, player, action, device), 0);
    ck_assert(VG3_bind_waiting(fixture.game));
    tap(device, control);
    ck_assert(!VG3_bind_waiting(fixture.game));
    ck_assert_uint_eq(fixture.game->input.held[0] | fixture.game->input.held[1], 0);
}

static const char *name_of(const char *action, enum vg3_device device, int index)
{
    return VG3_control_name(fixture.game, 0, action, device, index);
}

START_TEST(an_action_is_bound_and_restored)
{
    struct vg3_game *game = new_game();
    assert_bindings("");
    ck_assert_int_eq(VG3_bind(game, 0, "fire", VGAG3_KEYS, "q, comma, Q"), 0);
    ck_assert_int_eq(VG3_bind(game, 1, "fire", VGAG3_PAD, ""), 0);
    ck_assert_int_eq(VG3_bind(game, 1, "left", VGAG3_PAD, "-rightx"), 0);
    assert_bindings("left.1.pad = -rightx\nfire.0.keys = Q, Comma\nfire.1.pad =\n");
    tap(VGAG3_KEYS, "Space");
    ck_assert(!VG3_held(game, 0, "fire"));
    tap(VGAG3_KEYS, "Q");
    ck_assert(VG3_pressed(game, 0, "fire"));

    ck_assert_int_eq(VG3_bind(game, VGAG3_ANY_PLAYER, "fire", VGAG3_PAD, NULL), 0);
    assert_bindings("left.1.pad = -rightx\nfire.0.keys = Q, Comma\n");
    ck_assert_int_eq(VG3_bind(game, 0, NULL, VGAG3_ANY_DEVICE, NULL), 0);
    assert_bindings("left.1.pad = -rightx\n");
    ck_assert_str_eq(VG3_actions(game)[0].name, "left");
}
END_TEST

START_TEST(a_conflict_takes_the_control_and_leaves_no_action_without_one)
{
    new_game();
    rebind(0, "fire", VGAG3_KEYS, "A");
    assert_bindings("left.0.keys = Left\nfire.0.keys = A\n");
    rebind(0, "fire", VGAG3_KEYS, "Left");
    assert_bindings("left.0.keys = A\nfire.0.keys = Left\n");

    new_game(); /* the players share the keyboard, but no gamepad */
    rebind(0, "fire", VGAG3_KEYS, "O");
    rebind(1, "fire", VGAG3_PAD, "a");
    assert_bindings("fire.0.keys = O\nfire.1.keys = Space\nfire.1.pad = a\njump.1.pad = x\n"
                    "start.1.pad = x\n");

    new_game(); /* jump shares W with up by default, so it may share any key */
    rebind(0, "up", VGAG3_KEYS, "Z");
    assert_bindings("up.0.keys = Z\n");

    new_game(); /* Up and W would make a click jump too */
    rebind(0, "up", VGAG3_KEYS, "Mouse Left");
    assert_bindings("up.0.keys = Mouse Left\nclick.0.keys =\n");
}
END_TEST

START_TEST(a_wait_can_be_cancelled)
{
    struct vg3_game *game = new_game();
    rebind(0, "fire", VGAG3_KEYS, "Escape");
    rebind(0, "fire", VGAG3_PAD, "start");
    VG3_bind_next(game, 0, "fire", VGAG3_KEYS);
    tap(VGAG3_PAD, "b");
    ck_assert(!VG3_bind_waiting(game) && !VG3_held(game, 0, "fire"));
    VG3_bind_next(game, 0, "fire", VGAG3_KEYS);
    VG3_bind_next(game, 0, NULL, VGAG3_KEYS);
    tap(VGAG3_KEYS, "Q");
    assert_bindings("");
}
END_TEST

static void push_repeat(SDL_Scancode key)
{
    SDL_PushEvent(
        &(SDL_Event){.key = {.type = SDL_KEYDOWN,
                             .repeat = 1,
                             .keysym = {.scancode = key, .sym = SDL_GetKeyFromScancode(key)}}});
}

static void push_wheel(void)
{
    SDL_PushEvent(&(SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = -1}});
}

static int shots;

static void count_shots(struct vg3_game *game, int step)
{
    (void)step;
    shots += VG3_pressed(game, 0, "fire");
}

static void rebind_by_hand(int frame)
{
    static SDL_Joystick *pad;
    struct vg3_game *game = fixture.game;
    switch (frame) {
    case 1:
        pad = plug_in();
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
        break;
    case 4: /* Esc cancels, and does not quit */
        VG3_bind_next(game, 0, "fire", VGAG3_ANY_DEVICE);
        tap_key(SDL_SCANCODE_ESCAPE);
        break;
    case 7: /* P would pause */
        VG3_bind_next(game, 0, "fire", VGAG3_ANY_DEVICE);
        push_repeat(SDL_SCANCODE_RETURN);
        push_key(SDL_SCANCODE_P, true);
        push_repeat(SDL_SCANCODE_P);
        break;
    case 10:
        assert_bindings("fire.0.keys = P\n");
        push_key(SDL_SCANCODE_P, false);
        VG3_bind_next(game, 0, "fire", VGAG3_ANY_DEVICE);
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, 5000);
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTY, -30000);
        break;
    case 13:
        ck_assert_int_eq(VG3_strength(game, 0, "fire"), 0);
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTY, 0);
        VG3_bind_next(game, 0, "fire", VGAG3_KEYS);
        push_wheel();
        break;
    case 16:
        assert_bindings("fire.0.keys = Wheel Down\nfire.0.pad = -righty\n");
        ck_assert_int_eq(shots, 0);
        push_wheel();
        break;
    case 19:
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTY, -30000);
        break;
    default:
        break;
    }
}

START_TEST(the_awaited_press_reaches_neither_the_game_nor_the_host)
{
    fixture.on_step = count_shots;
    fixture.on_frame = rebind_by_hand;
    ck_assert_int_eq(play("--frames 24"), 0);
    ck_assert_int_eq(shots, 2);
}
END_TEST

START_TEST(controls_are_named_for_the_device_last_used)
{
    new_game();
    ck_assert_str_eq(name_of("left", VGAG3_KEYS, 1), "A");
    ck_assert_str_eq(name_of("left", VGAG3_KEYS, 2), "");
    ck_assert_str_eq(name_of("left", VGAG3_KEYS, -1), "");
    ck_assert_str_eq(name_of("left", VGAG3_PAD, 1), "Left Stick Left");
    ck_assert_str_eq(name_of("fire", VGAG3_PAD, 2), "RT");
    ck_assert_str_eq(name_of("fire", VGAG3_ANY_DEVICE, 0), "Space");
    tap(VGAG3_PAD, "a");
    ck_assert_str_eq(name_of("fire", VGAG3_ANY_DEVICE, 0), "X");
    ck_assert_str_eq(name_of("click", VGAG3_ANY_DEVICE, 0), "Mouse Left");
    tap(VGAG3_KEYS, "O"); /* the other player's */
    ck_assert_str_eq(name_of("fire", VGAG3_ANY_DEVICE, 0), "X");
    tap(VGAG3_KEYS, "W");
    ck_assert_str_eq(name_of("fire", VGAG3_ANY_DEVICE, 0), "Space");
}
END_TEST

START_TEST(every_key_survives_as_text)
{
    static const struct vg3_action odd[] = {{.name = "a"}, {.name = "a.0 = b, c"}, {0}};
    fixture.config.actions = odd;
    struct vg3_game *game = new_game();
    for (int key = 1; key < SDL_NUM_SCANCODES; key++) {
        char name[16];
        char text[128];
        snprintf(name, sizeof name, "Key %d", key);
        ck_assert_int_eq(VG3_bind(game, 0, odd[key % 2].name, VGAG3_KEYS, name), 0);
        snprintf(text, sizeof text, "%s", VG3_bindings(game));
        ck_assert_int_eq(VG3_bindings_set(game, ""), 0);
        ck_assert_int_eq(VG3_bindings_set(game, text), 0);
        tap(VGAG3_KEYS, name);
        ck_assert_uint_eq(game->input.pressed[0], 1U << key % 2);
        ck_assert_str_ne(name_of(odd[key % 2].name, VGAG3_KEYS, 0), "");
    }
}
END_TEST

static void assert_refused(int result, const char *part)
{
    ck_assert_int_eq(result, -1);
    assert_error(EINVAL, part);
    assert_bindings("jump.3.pad = y, +lefttrigger\n");
}

START_TEST(a_text_is_taken_whole_or_not_at_all)
{
    struct vg3_game *game = new_game();
    VG3_bind(game, 0, "fire", VGAG3_KEYS, "Q");
    ck_assert_int_eq(
        VG3_bindings_set(game, "\r\ngone.0.keys = Q\r\njump.3.pad=y ,lefttrigger\r\n  \n"), 0);
    ck_assert_int_eq(VG3_bindings_set(game, VG3_bindings(game)), 0);
    assert_refused(VG3_bindings_set(game, "up.0.keys = Q\nfire.0.keys = Spcae"), "\"Spcae\"");
    assert_refused(VG3_bindings_set(game, "up.0.keys = Q\nfire"), "no binding");
    assert_refused(VG3_bindings_set(game, NULL), "text");
    assert_refused(VG3_bind(game, 0, "fire", VGAG3_PAD, "a, Space"), "gamepad");
    assert_refused(VG3_bind(game, 0, "fire", VGAG3_KEYS, "Key 512"), "Key 512");
    assert_refused(VG3_bind(game, 0, "fire", VGAG3_KEYS, "A\nB"), "line break");
    assert_refused(VG3_bind(game, 0, "fire", VGAG3_ANY_DEVICE, "A"), "device");
    assert_refused(VG3_bind(game, VGAG3_ANY_PLAYER, "fire", VGAG3_KEYS, "A"), "player -1");
    assert_refused(VG3_bind(game, 3, "fly", VGAG3_PAD, NULL), "\"fly\"");
    assert_refused(VG3_bind_next(game, 0, "fly", VGAG3_PAD), "\"fly\"");
    assert_refused(VG3_script_control(game, 0, VGAG3_KEYS, "dpup", 1), "\"dpup\"");
}
END_TEST

void add_binding_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "bindings");
    tcase_add_test(tests, an_action_is_bound_and_restored);
    tcase_add_test(tests, a_conflict_takes_the_control_and_leaves_no_action_without_one);
    tcase_add_test(tests, a_wait_can_be_cancelled);
    tcase_add_test(tests, the_awaited_press_reaches_neither_the_game_nor_the_host);
    tcase_add_test(tests, controls_are_named_for_the_device_last_used);
    tcase_add_test(tests, every_key_survives_as_text);
    tcase_add_test(tests, a_text_is_taken_whole_or_not_at_all);
}
