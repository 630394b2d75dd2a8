/* How menus look and sound: fonts, the panel's place, the typewriter, and the cursor over them. */
#include "listening.h"

#define SANS "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
#define GOTHIC "/usr/share/fonts/opentype/ipafont-gothic/ipag.ttf"

enum { GUARD_FRAMES = 17, ROWS = 3, PANEL = 0x102030 };

static const char *speech[] = {"Où ? 日本", "Zażółć"};
static struct vg3_menu_style style;

static int var(const char *name)
{
    return (int)VG3_var(fixture.game->ofstruct, name);
}

static void talk(struct vg3_game *game, int player)
{
    VG3_menu_text(game, "%s", speech[VG3_var(game->ofstruct, "page") % 2]);
    if (VG3_menu_item(game, "More")) {
        VG3_var_add(game->ofstruct, "page", 1);
        VG3_menu_open(game, player, "talk");
    }
    VG3_menu_link(game, "Bye", "back");
}

static int open_talk(struct vg3_game *game)
{
    return VG3_menu_open(game, 0, "talk");
}

static void use_style(struct vg3_menu_style wanted)
{
    static const struct vg3_menu menus[] = {
        {"talk", talk, .can_cancel = 1}, {"pause", .f_rows = talk}, {0}};
    style = wanted;
    fixture.config.menus = menus;
    fixture.config.menu_style = &style;
    fixture.config.f_start = open_talk;
}

static uint32_t pixels[HEIGHT][WIDTH];

/* Draws a frame, and returns the box round all that is of a colour. */
static struct vg3_rect box_of(uint32_t color)
{
    ck_assert_int_eq(VG3_game_draw(fixture.game, pixels[0]), 0);
    SDL_Rect box = {0};
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            if ((pixels[y][x] & WHITE) == color) {
                SDL_UnionRect(&box, &(SDL_Rect){x, y, 1, 1}, &box);
            }
        }
    }
    return (struct vg3_rect){box.x, box.y, box.w, box.h};
}

static struct vg3_menu_page page;
static struct vg3_menu_row rows[ROWS];

static void note_page(struct vg3_game *game, struct vg3_menu_page *drawn)
{
    (void)game;
    page = *drawn;
    memcpy(rows, drawn->rows, sizeof rows);
}

static struct vg3_rect panel_at(struct vg3_rect area)
{
    style.area = area;
    style.f_draw = note_page;
    ck_assert_int_eq(VG3_game_draw(fixture.game, NULL), 0);
    style.f_draw = NULL;
    return page.rect;
}

START_TEST(a_panel_grows_to_hold_truetype_text_and_stays_on_the_screen)
{
    speech[0] = "Bâtir, żeby 敵は夜明けに来ます。";
    use_style((struct vg3_menu_style){{SANS ", " GOTHIC, GREEN, .size = 11}, .panel = PANEL});
    struct vg3_game *game = new_game();
    const struct vg3_rect wide = panel_at((struct vg3_rect){4, HEIGHT, 152, 0});
    ck_assert(wide.x == 4 && wide.w == 152 && wide.y + wide.h == HEIGHT);
    const struct vg3_rect narrow = panel_at((struct vg3_rect){4, HEIGHT, 90, 0});
    const int line = VG3_measure_text(game, &style.text, "M").height;
    ck_assert(narrow.y + narrow.h == HEIGHT && narrow.h >= wide.h + line);
    ck_assert(rows[0].rect.h >= 3 * line && rows[2].rect.h > 0);

    const struct vg3_rect text = box_of(GREEN);
    ck_assert(text.x > narrow.x && text.x + text.w < narrow.x + narrow.w && text.w > 40);
    ck_assert(text.y > narrow.y && text.y + text.h < HEIGHT);
    const struct vg3_rect fixed = panel_at((struct vg3_rect){-5, 100, 90, 60});
    ck_assert(fixed.x == -5 && fixed.y == 100 && fixed.w == 90 && fixed.h == 60);
}
END_TEST

START_TEST(a_typewriter_shows_the_text_and_then_the_items)
{
    speech[0] = "ÉÉÉÉ";
    use_style((struct vg3_menu_style){{.color = GREEN, .typewriter = 3}, .selected = RED});
    struct vg3_game *game = new_game();
    const uint64_t hash = VG3_hash(game->ofstruct);
    for (int typed = 0; typed < 4; typed++) {
        ck_assert_int_eq((box_of(GREEN).w + 1) / 6, typed);
        ck_assert_int_eq(box_of(RED).w, 0);
        VG3_game_run(game, 3);
    }
    ck_assert_int_gt(box_of(RED).w, 0);
    ck_assert(VG3_hash(game->ofstruct) == hash);
    VG3_script_choose(game, "More");
    VG3_game_run(game, 1);
    ck_assert(box_of(GREEN).w == 0 && box_of(RED).w == 0);
}
END_TEST

static void hurry(int frame)
{
    const int turn = frame - GUARD_FRAMES;
    const int expected[][2] = {{0, 7}, {0, 0}, {1, 6}, {1, 0}, {2, 7}};
    if (turn >= 0 && turn % 4 == 0) {
        ck_assert_int_eq(var("page"), expected[turn / 4][0]);
        ck_assert_int_eq(page.untyped, expected[turn / 4][1]);
        if (turn == 8) {
            push_click(0, 0);
        } else {
            tap_key(SDL_SCANCODE_RETURN);
        }
    }
}

START_TEST(a_press_shows_the_whole_page_and_the_next_one_chooses)
{
    use_style((struct vg3_menu_style){{.typewriter = 100}, .f_draw = note_page});
    fixture.on_frame = hurry;
    ck_assert_int_eq(play("--frames 36 --record a.play"), 0);
    ck_assert_int_gt(fixture.frames, GUARD_FRAMES + 16);
    fixture.on_frame = NULL;
    ck_assert_int_eq(play("--headless --replay a.play"), 0);
}
END_TEST

static void open_on_click(struct vg3_game *game, int step)
{
    (void)step;
    if (VG3_pressed(game, 0, "click")) {
        open_talk(game);
    }
}

static void click_about(int frame)
{
    const bool is_open = VG3_menu_of(fixture.game, 0);
    if (frame == 1) {
        push_click(2 * 10, 2 * 20);
    } else if (frame == 4) {
        ck_assert(is_open && page.rect.x == 13 && page.rect.y == 20);
        push_click(2 * 14, 2 * 21);
    } else if (frame == 7) {
        ck_assert(is_open && page.rect.x == 13);
        push_click(2 * 5, 2 * 5);
    } else if (frame == 10) {
        ck_assert(!is_open);
        push_click(2 * WIDTH - 1, 2 * HEIGHT - 1);
    } else if (frame == 13) {
        ck_assert(page.rect.x + page.rect.w == WIDTH && page.rect.y + page.rect.h == HEIGHT);
        VG3_game_quit(fixture.game);
    }
}

START_TEST(a_menu_opens_at_the_pointer_and_a_click_beside_it_cancels)
{
    use_style((struct vg3_menu_style){.area = {.x = 3}, .f_draw = note_page, .at_pointer = 1});
    fixture.config.f_start = NULL;
    fixture.on_step = open_on_click;
    fixture.on_frame = click_about;
    ck_assert_int_eq(play(""), 0);
}
END_TEST

static int define_cursor(struct vg3_game *game)
{
    const uint32_t ink = 0xff000000 | BLUE;
    return VG3_picture_define(game, "dot", 3, 1, (uint32_t[]){ink, ink, ink});
}

static void move_mouse(int x, int y)
{
    SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = 2 * x, .y = 2 * y}});
}

static void watch_cursor(int frame)
{
    if (frame == 1) {
        ck_assert(SDL_ShowCursor(SDL_QUERY) == SDL_DISABLE && count_shown(BLUE) == 0);
        move_mouse(80, 60);
    } else if (frame == 4) {
        ck_assert(count_shown(BLUE) == 3 && shown(79, 60) == BLUE && shown(81, 60) == BLUE);
        tap_key(SDL_SCANCODE_P);
    } else if (frame == 6) {
        move_mouse(70, 50);
    } else if (frame == 8) {
        ck_assert(count_shown(BLUE) == 3 && shown(70, 50) == BLUE && fixture.steps == 0);
        SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    }
}

START_TEST(the_cursor_lies_over_menus_and_moves_in_a_pause)
{
    use_style((struct vg3_menu_style){0});
    fixture.config.f_setup = define_cursor;
    fixture.config.cursor = &(struct vg3_sprite){.picture = "dot"};
    fixture.on_frame = watch_cursor;
    ck_assert_int_eq(play(""), 0);
}
END_TEST

static void move_and_choose(int frame)
{
    if (frame == 1) {
        tap_key(SDL_SCANCODE_P);
    } else if (frame == 3 || frame == 5) {
        tap_key(frame == 3 ? SDL_SCANCODE_DOWN : SDL_SCANCODE_RETURN);
    } else if (frame == 7) {
        wait_for_frames(200);
    }
}

START_TEST(a_menu_sounds_in_a_pause)
{
    write_level("move.wav", (struct frame){1000, 0}, 100, false);
    write_level("choose.wav", (struct frame){0, 1000}, 150, false);
    use_style((struct vg3_menu_style){.move_sound = "move", .choose_sound = "choose"});
    fixture.on_frame = move_and_choose;
    ck_assert_int_eq(play_to_file(NULL, "--frames 8"), 0);
    int count = 0;
    int moves = 0;
    int choices = 0;
    struct frame *frames = read_output(&count);
    for (int i = 0; i < count; i++) {
        moves += frames[i].left > 500;
        choices += frames[i].right > 500;
    }
    SDL_free(frames);
    ck_assert(abs(moves - 100) < 5 && abs(choices - 150) < 5);
}
END_TEST

START_TEST(the_player_turns_the_shake_down)
{
    const int percent = 50 * _i;
    struct vg3_game *game = new_game();
    add_actor(game, 70, 50, 0);
    ck_assert_int_eq(VG3_setting_set(game, "shake", percent), 0);
    int most = 0;
    for (int step = 0; step < 20; step++) {
        VG3_shake(game, 20);
        VG3_game_run(game, 1);
        const int offset = abs(box_of(RED).x - 70);
        most = SDL_max(most, offset);
    }
    ck_assert(most <= percent / 5 && most >= percent / 8);
}
END_TEST

START_TEST(a_stick_that_steers_a_menu_leaves_its_pointer)
{
    use_style((struct vg3_menu_style){0});
    fixture.config.actions = (const struct vg3_action[]){{.name = "pointer down"}, {0}};
    fixture.config.pointer_speed = 1;
    struct vg3_game *game = new_game();
    VG3_script_hold(game, 0, "pointer down", 1);
    VG3_game_run(game, 5);
    VG3_menu_open(game, 0, NULL);
    VG3_game_run(game, 3);
    ck_assert_int_eq(VG3_pointer_of(game, 0).screen.y, HEIGHT / 2 + 3);
}
END_TEST

void add_menu_style_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "menu-styles");
    tcase_add_test(tests, a_panel_grows_to_hold_truetype_text_and_stays_on_the_screen);
    tcase_add_test(tests, a_typewriter_shows_the_text_and_then_the_items);
    tcase_add_test(tests, a_press_shows_the_whole_page_and_the_next_one_chooses);
    tcase_add_test(tests, a_menu_opens_at_the_pointer_and_a_click_beside_it_cancels);
    tcase_add_test(tests, the_cursor_lies_over_menus_and_moves_in_a_pause);
    tcase_add_test(tests, a_menu_sounds_in_a_pause);
    tcase_add_test(tests, a_stick_that_steers_a_menu_leaves_its_pointer);
    tcase_add_loop_test(tests, the_player_turns_the_shake_down, 0, 3);
}
