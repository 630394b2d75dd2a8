/* What belongs to a seat: its input and the guesses of it, its view, its menus and its pause. */
#include "host/app/loop.h"
#include "host/base/host.h"
#include "host/menu/message.h"
#include "host/menu/navigation.h"
#include "machines.h"

START_TEST(what_is_held_is_guessed_to_stay_and_a_tap_is_not)
{
    start_machines(2);
    const struct vg3_game *server = machines[0].game;
    struct vg3_game *guest = machines[1].game;
    VG3_script_hold(guest, 0, "left", 1);
    VG3_script_strength(guest, 0, "up", 200);
    VG3_script_hold(guest, 0, "fire", 1);
    VG3_script_hold(guest, 0, "fire", 0);
    run_apart(1);
    ck_assert(VG3_pressed(guest, 1, "fire") && !VG3_held(guest, 0, "left"));
    settle();
    ck_assert(VG3_pressed(server, 1, "left") && VG3_pressed(server, 1, "fire"));
    run_apart(1);
    ck_assert(VG3_held(server, 1, "left") && VG3_strength(server, 1, "up") == 200);
    ck_assert(!VG3_pressed(server, 1, "left") && !VG3_held(server, 1, "fire"));
    ck_assert_mem_eq(&server->input, &guest->input, sizeof guest->input);

    shut_down(1);
    settle();
    ck_assert(!VG3_present(server, 1) && VG3_released(server, 1, "left"));
}
END_TEST

/* With no camera, the direction actions move the view, and its place is not in the world. */
START_TEST(input_that_is_not_yet_confirmed_mends_a_guess_and_the_view)
{
    write_text("wide.level", "width = 2000\nheight = 2000\n");
    fixture.config.level = "wide";
    start_machines(3);
    VG3_script_hold(machines[0].game, 0, "down", 1);
    VG3_script_hold(machines[1].game, 0, "right", 1);
    run_apart(3);
    const struct vg3_rect guessed = VG3_view(machines[0].game);
    send_to_server(1, 1);
    ck_assert_int_eq(vg3_rollback_update(machines[0].rollback, false), 0);
    ck_assert_uint_eq(progress_of(0).confirmed, 0);
    const struct vg3_rect mended = VG3_view(machines[0].game);
    ck_assert(guessed.x == 0 && guessed.y > 0 && mended.x == guessed.y && mended.y == guessed.y);
}
END_TEST

START_TEST(a_delay_holds_input_back_and_a_game_too_far_ahead_waits)
{
    machines[0].delay = 3;
    start_machines(2);
    VG3_script_hold(machines[0].game, 0, "left", 1);
    for (int step = 0; step < 50; step++) {
        run_frame(0);
        ck_assert_int_eq(VG3_held(machines[0].game, 0, "left"), step >= 3);
    }
    ck_assert_uint_eq(progress_of(0).run, MAX_GUESSED_STEPS);
}
END_TEST

START_TEST(a_local_player_is_present_from_the_first_action_on)
{
    struct vg3_game *game = new_game();
    ck_assert(VG3_game_run(game, 1) == 0 && VG3_present(game, 0) && !VG3_present(game, 1));
    VG3_script_hold(game, 1, "fire", 1);
    VG3_script_hold(game, 1, "fire", 0);
    ck_assert(VG3_game_run(game, 3) == 0 && VG3_present(game, 1) == VGAG3_LOCAL);
    ck_assert(!VG3_present(game, 2) && !VG3_present(game, 4));
    ck_assert_int_eq(VG3_local_player(game), VGAG3_ANY_PLAYER);
}
END_TEST

static int start_split_screen(struct vg3_game *game)
{
    for (int player = 0; player < 2; player++) {
        struct vg3_ofunc_object *actor = add_actor(game, 1000 * player, 0, 0);
        ((struct actor *)actor->ostruct)->color = player ? BLUE : RED;
        VG3_camera(game, player,
                   &(struct vg3_camera){{actor->instanceid},
                                        .screen = {player * WIDTH / 2, 0, WIDTH / 2, HEIGHT},
                                        .players = 1U << player});
    }
    return 0;
}

START_TEST(each_machine_shows_its_own_view_and_points_into_it)
{
    static uint32_t pixels[WIDTH * HEIGHT];
    fixture.config.f_start = start_split_screen;
    start_machines(3);
    for (int seat = 0; seat < 3; seat++) {
        VG3_script_pointer(machines[seat].game, 0, (struct vg3_point){10, HEIGHT / 2}, 1);
    }
    run_apart(2);
    settle();
    for (int seat = 0; seat < 3; seat++) {
        struct vg3_game *game = machines[seat].game;
        const int watched = seat % 2; /* the third has no view */
        ck_assert_int_eq(VG3_game_draw(game, pixels), 0);
        int coloured = 0;
        for (int at = 0; at < WIDTH * HEIGHT; at++) {
            coloured += (pixels[at] & WHITE) != BLACK;
        }
        ck_assert_int_eq(coloured, (intmax_t)ACTOR * ACTOR);
        ck_assert_uint_eq(pixels[HEIGHT / 2 * WIDTH + WIDTH / 2] & WHITE, watched ? BLUE : RED);
        ck_assert_int_eq(VG3_pointer_of(machines[0].game, seat).world.x,
                         1000 * watched + ACTOR / 2 - WIDTH / 2 + 10);
        ck_assert_uint_eq(hash_of(game), hash_of(machines[0].game));
    }
}
END_TEST

enum { SHOP, SHELF, CHEATS, PAUSE };

static void note_choice(struct vg3_game *game, const char *label, int player)
{
    if (VG3_menu_item(game, "%s", label)) {
        VG3_var_set(game->ofstruct, label, 1 + player);
    }
}

static void shop_rows(struct vg3_game *game, int player)
{
    note_choice(game, "buy", player);
    VG3_menu_link(game, "More", "shelf");
    VG3_menu_setting(game, "Hard", "hard");
}

static void shelf_rows(struct vg3_game *game, int player)
{
    note_choice(game, "rare", player);
    VG3_menu_link(game, "Shop", "shop");
}

static void cheats_rows(struct vg3_game *game, int player)
{
    note_choice(game, "win", player);
}

static void pause_rows(struct vg3_game *game, int player)
{
    note_choice(game, "give up", player);
}

static int open_shop(struct vg3_game *game)
{
    return VG3_menu_open(game, 1, "shop");
}

static void use_menus(void)
{
    static const struct vg3_menu menus[] = {{"shop", .f_rows = shop_rows},
                                            {"shelf", .f_rows = shelf_rows},
                                            {"cheats", .f_rows = cheats_rows},
                                            {"pause", .f_rows = pause_rows},
                                            {0}};
    static const struct vg3_setting settings[] = {{.name = "hard"}, {0}};
    fixture.config.menus = menus;
    fixture.config.settings = settings;
    fixture.config.f_start = open_shop;
}

static int64_t variable(int seat, const char *name)
{
    return VG3_var(machines[seat].game->ofstruct, name);
}

START_TEST(only_its_owner_steers_a_menu_or_the_server_once_the_owner_has_gone)
{
    use_menus();
    start_machines(3);
    run_apart(1);
    settle();
    ck_assert_int_eq(VG3_script_choose(machines[0].game, "buy"), -1);
    ck_assert_int_eq(VG3_script_choose(machines[2].game, "buy"), -1);
    ck_assert_int_eq(VG3_script_choose(machines[1].game, "Hard"), 0);
    if (_i) {
        shut_down(1);
        run_apart(1);
        settle();
    }
    ck_assert_int_eq(VG3_script_choose(machines[_i ? 0 : 1].game, "buy"), 0);
    run_apart(2);
    settle();
    ck_assert(variable(0, "buy") == 2 && variable(2, "buy") == 2);
    ck_assert_int_eq(VG3_setting(machines[0].game, "hard"), 0);
}
END_TEST

START_TEST(a_choice_counts_only_if_the_seat_could_have_made_it)
{
    static const struct {
        int seat;
        enum message_kind kind;
        int menu;
        const char *variable;
        bool counts;
    } cases[] = {{1, MESSAGE_CHOOSE, SHELF, "rare", true},
                 {2, MESSAGE_CHOOSE, SHOP, "buy", false},
                 {1, MESSAGE_CHOOSE, CHEATS, "win", false},
                 {1, MESSAGE_CHOOSE_PAUSED, CHEATS, "win", false},
                 {2, MESSAGE_CHOOSE_PAUSED, SHOP, "buy", false},
                 {2, MESSAGE_CHOOSE_PAUSED, PAUSE, "give up", true},
                 {1, MESSAGE_SETTING, 0, "host.setting.hard", false}};
    use_menus();
    struct rollback *server = join(0)->rollback;
    const uint32_t word =
        pack_message(cases[_i].kind, cases[_i].menu, cases[_i].kind == MESSAGE_SETTING);
    for (int seat = 1; seat < 3; seat++) {
        const struct seat_input input = vg3_seat_input_of(
            &(struct vg3_input){.menu = {seat == cases[_i].seat ? word : 0}}, 0, false);
        vg3_rollback_give(server, seat, 0, &input);
    }
    run_frame(0);
    ck_assert(vg3_rollback_confirm(server, 7) && vg3_rollback_stop(server) == 0);
    ck_assert_int_eq(variable(0, cases[_i].variable) != 0, cases[_i].counts);
}
END_TEST

static int text_pixels;

static void count_text(int frame)
{
    (void)frame;
    text_pixels = count_shown(WHITE);
}

static void run_window(struct loop *loop, int frames, bool is_connected)
{
    for (int i = 0; i < frames; i++) {
        ck_assert_int_ge(vg3_loop_frame(loop), 0);
        if (is_connected) {
            run_frame(1);
            exchange();
        }
    }
}

START_TEST(a_window_pauses_all_machines_and_says_why_it_stands_still)
{
    start_machines(2);
    const struct vg3_game *game = machines[0].game;
    const struct options options = {.session = {.program = "machine0", .shipped = true},
                                    .frames = UINT64_MAX};
    struct loop *loop = vg3_loop_new(machines[0].game, machines[0].session, &options);
    ck_assert_ptr_nonnull(loop);
    vg3_loop_set_rollback(loop, machines[0].rollback);
    fixture.on_frame = count_text;
    run_window(loop, 20, true);
    ck_assert_int_eq(text_pixels, 0);

    for (int seat = 0; seat < 2; seat++) {
        for (int pauses = 1; pauses >= 0; pauses--) {
            machines[1].is_paused = seat == 1 && pauses;
            if (seat == 0) {
                tap_key(SDL_SCANCODE_P);
            }
            run_window(loop, 5, true);
            const uint64_t before = VG3_step_count(machines[1 - seat].game->ofstruct);
            run_window(loop, 5, true);
            ck_assert_int_eq(VG3_step_count(machines[1 - seat].game->ofstruct) == before, pauses);
            ck_assert_int_eq(text_pixels > 0, pauses);
        }
    }

    run_window(loop, MAX_GUESSED_STEPS + 20, false);
    ck_assert_int_gt(text_pixels, 0);
    run_window(loop, MAX_GUESSED_STEPS, true);
    ck_assert_int_eq(text_pixels, 0);

    const uint64_t before = VG3_step_count(game->ofstruct);
    push_key(SDL_SCANCODE_BACKSPACE, true);
    tap_key(SDL_SCANCODE_PERIOD);
    run_window(loop, 5, true);
    ck_assert(VG3_step_count(game->ofstruct) > before && text_pixels > 0);
    vg3_loop_free(loop);
}
END_TEST

void add_seat_tests(Suite *suite)
{
    TCase *tests = add_online_case(suite, "seats");
    tcase_add_test(tests, what_is_held_is_guessed_to_stay_and_a_tap_is_not);
    tcase_add_test(tests, input_that_is_not_yet_confirmed_mends_a_guess_and_the_view);
    tcase_add_test(tests, a_delay_holds_input_back_and_a_game_too_far_ahead_waits);
    tcase_add_test(tests, a_local_player_is_present_from_the_first_action_on);
    tcase_add_test(tests, each_machine_shows_its_own_view_and_points_into_it);
    tcase_add_loop_test(tests, only_its_owner_steers_a_menu_or_the_server_once_the_owner_has_gone,
                        0, 2);
    tcase_add_loop_test(tests, a_choice_counts_only_if_the_seat_could_have_made_it, 0, 7);
    tcase_add_test(tests, a_window_pauses_all_machines_and_says_why_it_stands_still);
}
