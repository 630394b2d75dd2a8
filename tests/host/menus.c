/* Menus: stopping the world, steering by keys, gamepad and mouse, replays, and shipped games. */
#include "fixture.h"

#include <errno.h>

enum { GUARD_FRAMES = 16, LONG_MENU = 100 };

static void perk_rows(struct vg3_game *game, int player)
{
    VG3_menu_text(game, "Player %d, take one", player + 1);
    for (int i = 1; i <= 3; i++) {
        if (VG3_menu_item(game, "Perk %d", i)) {
            VG3_var_set(game->ofstruct, "perks", VG3_var(game->ofstruct, "perks") * 10 + i);
            VG3_var_set(game->ofstruct, "chooser", player);
        }
    }
    VG3_menu_link(game, "Options", "options");
}

static void long_rows(struct vg3_game *game, int player)
{
    (void)player;
    for (int i = 0; i < LONG_MENU; i++) {
        if (VG3_menu_item(game, "Item %d", i)) {
            VG3_var_set(game->ofstruct, "item", i);
        }
    }
}

static void credits_rows(struct vg3_game *game, int player)
{
    (void)player;
    for (int i = 0; i < 20; i++) {
        VG3_menu_text(game, "Line %d", i);
    }
    VG3_menu_link(game, "Back", "back");
}

static void close_on_fire(struct vg3_game *game, int player)
{
    if (VG3_pressed(game, player, "fire")) {
        VG3_menu_open(game, player, NULL);
    }
}

static void pause_rows(struct vg3_game *game, int player)
{
    (void)player;
    VG3_menu_link(game, "Resume", "back");
    if (VG3_menu_item(game, "Give up")) {
        VG3_var_add(game->ofstruct, "lost", 1);
    }
}

static const struct vg3_menu menus[] = {
    {"perks", perk_rows, .title = "Level up"},
    {"long", long_rows, .stays_open = 1, .can_cancel = 1},
    {"live", perk_rows, .keeps_running = 1},
    {"credits", credits_rows, .can_cancel = 1},
    {"map", .f_step = close_on_fire},
    {"pause", .f_rows = pause_rows},
    {"title", long_rows, .stays_open = 1},
    {0},
};

static const char *first_menu;
static int first_player = VGAG3_ANY_PLAYER;

static int start(struct vg3_game *game)
{
    add_actor(game, 0, 0, 1);
    return first_menu ? VG3_menu_open(game, first_player, first_menu) : 0;
}

static void use_menus(const char *first)
{
    first_menu = first;
    fixture.config.menus = menus;
    fixture.config.f_start = start;
}

static int64_t var(const char *name)
{
    return VG3_var(fixture.game->ofstruct, name);
}

/* What the last frame drew. */
static struct vg3_menu_page page;
static struct vg3_menu_row rows[LONG_MENU];
static char value_selected[64];

static void note_page(struct vg3_game *game, struct vg3_menu_page *drawn)
{
    (void)game;
    page = *drawn;
    for (int i = 0; i < drawn->count; i++) {
        rows[i] = drawn->rows[i];
    }
    SDL_strlcpy(value_selected, drawn->selected < 0 ? "" : drawn->rows[drawn->selected].value,
                sizeof value_selected);
}

static const struct vg3_menu_style noting = {.f_draw = note_page};

static void click(struct vg3_rect rect, int percent)
{
    push_click(2 * (rect.x + (rect.w - 1) * percent / 100), 2 * (rect.y + rect.h / 2));
}

static void tap_times(SDL_Scancode key, int times)
{
    for (int i = 0; i < times; i++) {
        tap_key(key);
    }
}

START_TEST(a_menu_stops_moves_timers_and_particles)
{
    static uint32_t before[WIDTH * HEIGHT];
    static uint32_t after[WIDTH * HEIGHT];
    use_menus(NULL);
    struct vg3_game *game = new_game();
    VG3_particles(game, (struct vg3_rect){40, 40, 8, 8}, NULL);
    VG3_timer(game->ofstruct, 0, 10, 0);
    VG3_game_run(game, 3);
    ck_assert_int_eq(VG3_menu_open(game, 0, "map"), 0);
    VG3_game_draw(game, before);
    const uint64_t hash = VG3_hash(game->ofstruct);
    VG3_game_run(game, 100);
    VG3_game_draw(game, after);
    ck_assert_mem_eq(before, after, sizeof before);
    ck_assert(VG3_hash(game->ofstruct) == hash && VG3_step_count(game->ofstruct) == 3);
    ck_assert_int_eq(VG3_timer_cancel(game->ofstruct, 0, 0), 1);

    VG3_script_hold(game, 0, "fire", 1);
    VG3_game_run(game, 2);
    ck_assert_ptr_null(VG3_menu_of(game, 0));
    ck_assert_uint_eq(VG3_step_count(game->ofstruct), 4);
    VG3_menu_open(game, 0, "live");
    VG3_game_run(game, 2);
    ck_assert_uint_eq(VG3_step_count(game->ofstruct), 6);
    VG3_game_goto(game, NULL);
    VG3_game_run(game, 1);
    ck_assert_ptr_null(VG3_menu_of(game, 0));
}
END_TEST

START_TEST(players_choose_in_turn_and_a_snapshot_keeps_their_menus)
{
    use_menus(NULL);
    struct vg3_game *game = new_game();
    VG3_menu_open(game, 2, "perks");
    VG3_menu_open(game, 1, "perks");
    struct vg3_snapshot both = {0};
    ck_assert_int_eq(VG3_snapshot(game->ofstruct, &both), 0);
    for (int round = 0; round < 2; round++) {
        ck_assert_int_eq(VG3_script_choose(game, "Perk 3"), 0);
        ck_assert_int_eq(var("perks"), 0);
        VG3_game_run(game, 1);
        ck_assert(var("perks") == 3 && var("chooser") == 1);
        ck_assert_int_eq(VG3_script_choose(game, "Perk 1"), 0);
        VG3_game_run(game, 1);
        ck_assert(var("perks") == 31 && var("chooser") == 2);
        ck_assert_int_eq(VG3_script_choose(game, "Perk"), -1);
        assert_error(ENOENT, "no menu is open");
        ck_assert_int_eq(VG3_restore(game->ofstruct, game, both.bytes, both.size), 0);
    }
    VG3_snapshot_free(&both);
}
END_TEST

START_TEST(no_input_chooses_for_another_player_or_breaks_a_menu)
{
    use_menus(NULL);
    struct vg3_game *game = new_game();
    VG3_menu_open(game, 1, "perks");
    VG3_script_choose(game, "Perk 2");
    VG3_game_run(game, 1);
    const uint32_t choice = game->input.menu[1];
    VG3_menu_open(game, 1, "perks");
    VG3_game_step(game, &(struct vg3_input){.menu = {choice, choice + 50}});
    ck_assert_int_eq(var("perks"), 2);
    ck_assert_str_eq(VG3_menu_of(game, 1), "perks");
    /* Two who choose in one step get one perk between them. */
    VG3_menu_open(game, 1, NULL);
    VG3_menu_open(game, VGAG3_ANY_PLAYER, "perks");
    VG3_game_step(game, &(struct vg3_input){.menu = {choice, choice}});
    ck_assert_int_eq(var("perks"), 22);
    for (uint32_t word = 1; word < 4000; word++) {
        VG3_var_set(game->ofstruct, "perks", 0);
        VG3_menu_open(game, 0, "long");
        ck_assert_int_eq(VG3_game_step(game, &(struct vg3_input){.menu = {word * 0x100401U}}), 0);
    }
}
END_TEST

START_TEST(mistakes_with_menus_are_named)
{
    use_menus(NULL);
    struct vg3_game *game = new_game();
    ck_assert_int_eq(VG3_menu_open(game, 0, "shop"), -1);
    assert_error(ENOENT, "\"shop\"");
    ck_assert_int_eq(VG3_menu_open(game, VGAG3_PLAYERS, "perks"), -1);
    assert_error(EINVAL, "not for 4");
    ck_assert_int_eq(VG3_menu_item(game, "Loose"), 0);
    assert_error(EINVAL, "f_rows");
    fixture.config.menus = (const struct vg3_menu[]){{.name = "a"}, {.name = "a"}, {0}};
    ck_assert_ptr_null(new_game());
    assert_error(EEXIST, "\"a\" is there twice");
}
END_TEST

static void choose_by_keys(int frame)
{
    if (frame == 2) {
        tap_key(SDL_SCANCODE_SPACE); /* too early */
        tap_key(SDL_SCANCODE_UP);
        tap_key(SDL_SCANCODE_W);
    } else if (frame == GUARD_FRAMES + 2) {
        ck_assert(page.selected == 3 && var("perks") == 0);
        push_key(SDL_SCANCODE_SPACE, true);
    } else if (frame == GUARD_FRAMES + 5) {
        ck_assert_int_eq(var("perks"), 3);
        SDL_PushEvent(&(SDL_Event){
            .key = {.type = SDL_KEYDOWN, .repeat = 1, .keysym = {.scancode = SDL_SCANCODE_SPACE}}});
    } else if (frame > 2) {
        ck_assert(!VG3_held(fixture.game, 0, "fire"));
    }
}

START_TEST(a_choice_by_keys_replays)
{
    use_menus("perks");
    fixture.config.menu_style = &noting;
    fixture.on_frame = choose_by_keys;
    ck_assert_int_eq(play("--frames 30 --record a.play"), 0);
    const int steps = fixture.steps;
    ck_assert(steps > 5 && steps < 15);
    ck_assert_int_eq(play("--headless --replay a.play"), 0);
    ck_assert_int_eq(fixture.steps, steps);
}
END_TEST

static void select_second(int frame)
{
    if (frame == 2) {
        tap_key(SDL_SCANCODE_DOWN);
    }
}

static void choose_and_rewind(int frame)
{
    if (frame == GUARD_FRAMES + 2) {
        ck_assert_int_eq(page.selected, 2);
        tap_key(SDL_SCANCODE_RETURN);
    } else if (frame == GUARD_FRAMES + 6) {
        ck_assert_int_eq(var("perks"), 2);
        push_key(SDL_SCANCODE_BACKSPACE, true);
    } else if (frame == GUARD_FRAMES + 14) {
        ck_assert_int_eq(var("perks"), 0);
        ck_assert_str_eq(VG3_menu_of(fixture.game, VGAG3_ANY_PLAYER), "perks");
        ck_assert_int_eq(page.selected, 2);
        VG3_game_quit(fixture.game);
    }
}

START_TEST(an_open_menu_is_saved_and_rewound_with_its_selection)
{
    use_menus("perks");
    fixture.config.menu_style = &noting;
    fixture.on_frame = select_second;
    ck_assert_int_eq(play("--frames 6 --save a.save"), 0);
    first_menu = NULL;
    fixture.on_frame = choose_and_rewind;
    ck_assert_int_eq(play("--load a.save"), 0);
}
END_TEST

static SDL_Joystick *pads[2];

static void choose_by_pad(int frame)
{
    if (frame == 1) {
        for (int i = 0; i < 2; i++) {
            pads[i] = SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                                 SDL_CONTROLLER_AXIS_MAX,
                                                                 SDL_CONTROLLER_BUTTON_MAX, 0));
        }
    } else if (frame == 20) { /* it is not this player's menu */
        SDL_JoystickSetVirtualButton(pads[0], SDL_CONTROLLER_BUTTON_DPAD_DOWN, 1);
    } else if (frame == 23) {
        ck_assert_int_eq(page.selected, 0);
        SDL_JoystickSetVirtualAxis(pads[1], SDL_CONTROLLER_AXIS_LEFTY, 30000);
    } else if (frame == 30) {
        ck_assert_int_eq(page.selected, 1);
    } else if (frame == 143) { /* it has repeated, and scrolled */
        ck_assert(page.selected > 12 && rows[0].rect.h == 0 && rows[page.selected].rect.h > 0);
        SDL_JoystickSetVirtualAxis(pads[1], SDL_CONTROLLER_AXIS_LEFTY, 0);
    } else if (frame == 146) {
        SDL_JoystickSetVirtualButton(pads[1], SDL_CONTROLLER_BUTTON_A, 1);
    } else if (frame == 170) {
        ck_assert(var("item") == page.selected && VG3_menu_of(fixture.game, 1));
        SDL_JoystickSetVirtualButton(pads[1], SDL_CONTROLLER_BUTTON_B, 1);
    } else if (frame == 173) {
        ck_assert_ptr_null(VG3_menu_of(fixture.game, 1));
        SDL_JoystickClose(pads[0]);
        SDL_JoystickClose(pads[1]);
        VG3_game_quit(fixture.game);
    }
}

START_TEST(a_players_gamepad_scrolls_chooses_and_cancels)
{
    SDL_setenv("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x0000/0x0000", 1);
    first_player = 1;
    use_menus("long");
    fixture.config.actions = (const struct vg3_action[]){{"honk", .keys = {"H"}}, {0}};
    fixture.config.menu_style = &noting;
    fixture.on_frame = choose_by_pad;
    ck_assert_int_eq(play(""), 0);
}
END_TEST

static void read_credits(int frame)
{
    if (frame == 1) {
        ck_assert(rows[0].rect.h > 0 && rows[20].rect.h == 0);
        tap_key(SDL_SCANCODE_DOWN);
    } else if (frame == 2) {
        ck_assert(rows[0].rect.h == 0 && rows[1].rect.h > 0);
        SDL_PushEvent(&(SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = -50}});
    } else if (frame == 3) {
        ck_assert(rows[20].rect.h > 0 && rows[20].rect.y + rows[20].rect.h <= HEIGHT);
        VG3_game_quit(fixture.game);
    }
}

START_TEST(long_text_scrolls_line_by_line)
{
    use_menus("credits");
    fixture.config.menu_style = &noting;
    fixture.on_frame = read_credits;
    ck_assert_int_eq(play(""), 0);
}
END_TEST

static void change_options(int frame)
{
    static uint64_t hash;
    struct vg3_game *game = fixture.game;
    switch (frame - GUARD_FRAMES) {
    case 1:
        click(rows[4].rect, 50);
        break;
    case 3:
        ck_assert_str_eq(page.name, "options");
        hash = VG3_hash(game->ofstruct);
        click(rows[1].bar, 30);
        break;
    case 4:
        ck_assert_int_eq(VG3_setting(game, "music"), 30);
        tap_times(SDL_SCANCODE_LEFT, 5);
        tap_key(SDL_SCANCODE_RIGHT);
        tap_times(SDL_SCANCODE_DOWN, 3);
        tap_times(SDL_SCANCODE_RETURN, 1);
        break;
    case 5:
        ck_assert_int_eq(VG3_setting(game, "music"), 10);
        ck_assert_str_eq(value_selected, "Left, A");
        tap_key(SDL_SCANCODE_RETURN);
        break;
    case 6:
        ck_assert_str_eq(value_selected, "Press...");
        tap_key(SDL_SCANCODE_RETURN); /* a key of the menu's can be bound too */
        break;
    case 7:
        ck_assert_str_eq(value_selected, "Return");
        tap_times(SDL_SCANCODE_UP, 1);
        ck_assert_int_eq(VG3_script_choose(game, "Reset"), 0);
        ck_assert_str_eq(VG3_bindings(game), "");
        tap_times(SDL_SCANCODE_ESCAPE, 2);
        break;
    case 9:
        ck_assert_str_eq(page.name, "perks");
        ck_assert(VG3_hash(game->ofstruct) == hash);
        VG3_game_quit(game);
        break;
    default:
        break;
    }
}

START_TEST(options_are_steered_by_mouse_and_keys_outside_the_world)
{
    use_menus("perks");
    fixture.config.menu_style = &noting;
    fixture.on_frame = change_options;
    ck_assert_int_eq(play(""), 0);
    ck_assert_int_eq(fixture.frames, GUARD_FRAMES + 10);
}
END_TEST

static const char *shout(struct vg3_game *game, const char *text)
{
    (void)game;
    return strcmp(text, "Perk 2") == 0 ? "Zwei" : NULL;
}

START_TEST(a_menu_has_the_games_colours_and_language)
{
    static uint32_t pixels[WIDTH * HEIGHT];
    use_menus("perks");
    fixture.config.menu_style = &(struct vg3_menu_style){
        {.color = GREEN}, .selected = WHITE, .panel = BLUE, .f_translate = shout};
    struct vg3_game *game = new_game();
    ck_assert_int_eq(VG3_game_draw(game, pixels), 0);
    int green = 0;
    int white = 0;
    int blue = 0;
    for (size_t i = 0; i < VGAG3_COUNT(pixels); i++) {
        green += (pixels[i] & WHITE) == GREEN;
        white += (pixels[i] & WHITE) == WHITE;
        blue += (pixels[i] & WHITE) == BLUE;
    }
    ck_assert(green > 200 && white > 200 && blue > 5000);
    ck_assert_int_eq(VG3_script_choose(game, "Zwei"), 0);
    VG3_game_run(game, 1);
    ck_assert_int_eq(var("perks"), 2);
}
END_TEST

static void give_up(int frame)
{
    static int steps;
    if (frame == 3) {
        steps = fixture.steps;
        tap_key(SDL_SCANCODE_P);
    } else if (frame == 10) {
        ck_assert_int_eq(fixture.steps, steps);
        tap_key(SDL_SCANCODE_DOWN);
        tap_key(SDL_SCANCODE_RETURN);
    } else if (frame == 13) {
        ck_assert(var("lost") == 1 && fixture.steps > steps);
        tap_key(SDL_SCANCODE_ESCAPE);
    }
    ck_assert_int_lt(frame, 16);
}

START_TEST(a_choice_in_the_pause_menu_replays)
{
    use_menus(NULL);
    fixture.on_frame = give_up;
    ck_assert_int_eq(play("--record a.play"), 0);
    ck_assert_int_eq(play("--headless --replay a.play"), 0);
}
END_TEST

static void pause_at_the_title(int frame)
{
    tap_key(SDL_SCANCODE_P);
    ck_assert_str_eq(page.name, "title");
    ck_assert_int_lt(frame, 6);
}

START_TEST(a_title_cannot_be_paused)
{
    use_menus("title");
    fixture.config.menu_style = &noting;
    fixture.on_frame = pause_at_the_title;
    ck_assert_int_eq(play("--frames 5"), 0);
}
END_TEST

static void try_developers_keys(int frame)
{
    static int steps;
    if (frame == 3) {
        steps = fixture.steps;
        tap_key(SDL_SCANCODE_PERIOD);
        tap_key(SDL_SCANCODE_F1);
        tap_key(SDL_SCANCODE_F5);
        push_key(SDL_SCANCODE_BACKSPACE, true);
    } else if (frame == 8) {
        ck_assert_int_eq(fixture.steps, steps + 5);
        ck_assert_int_eq(count_shown(BLACK), WIDTH * HEIGHT - ACTOR * ACTOR);
        ck_assert_ptr_null(VG3_slot(fixture.game, "quick"));
        tap_key(SDL_SCANCODE_ESCAPE);
    } else if (frame == 12) {
        ck_assert(fixture.steps == steps + 5 && count_shown(WHITE) > 100);
        tap_key(SDL_SCANCODE_ESCAPE);
    } else if (frame == 15) {
        ck_assert_int_eq(fixture.steps, steps + 8);
        tap_key(SDL_SCANCODE_ESCAPE);
        tap_key(SDL_SCANCODE_UP);
        tap_key(SDL_SCANCODE_RETURN);
    }
    ck_assert_int_lt(frame, 18);
}

START_TEST(a_shipped_game_has_a_pause_menu_and_no_developers_keys)
{
    fixture.config.f_start = start;
    fixture.config.shipped = 1;
    fixture.on_frame = try_developers_keys;
    ck_assert_int_eq(play("--record a.play --save a.save --seed 3"), 0);
    ck_assert_int_eq(fixture.frames, 17);
    ck_assert_int_eq(play("--headless --replay a.play --screenshot a.bmp"), 0);
    ck_assert_int_eq(play("--headless --load a.save --frames 2"), 0);
    ck_assert_int_eq(play("--plugin a.so"), 2);
    ck_assert_int_eq(play("--level a.level"), 2);
    ck_assert_int_eq(play("--help"), 0);
    ck_assert(!strstr(fixture.out, "--plugin") && !strstr(fixture.out, "rewind"));
    fixture.config.shipped = 0;
    ck_assert_int_eq(play("--headless --replay a.play"), 0);
}
END_TEST

void add_menu_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "menus");
    tcase_add_test(tests, a_menu_stops_moves_timers_and_particles);
    tcase_add_test(tests, players_choose_in_turn_and_a_snapshot_keeps_their_menus);
    tcase_add_test(tests, no_input_chooses_for_another_player_or_breaks_a_menu);
    tcase_add_test(tests, mistakes_with_menus_are_named);
    tcase_add_test(tests, a_choice_by_keys_replays);
    tcase_add_test(tests, an_open_menu_is_saved_and_rewound_with_its_selection);
    tcase_add_test(tests, a_players_gamepad_scrolls_chooses_and_cancels);
    tcase_add_test(tests, long_text_scrolls_line_by_line);
    tcase_add_test(tests, options_are_steered_by_mouse_and_keys_outside_the_world);
    tcase_add_test(tests, a_menu_has_the_games_colours_and_language);
    tcase_add_test(tests, a_choice_in_the_pause_menu_replays);
    tcase_add_test(tests, a_title_cannot_be_paused);
    tcase_add_test(tests, a_shipped_game_has_a_pause_menu_and_no_developers_keys);
}
