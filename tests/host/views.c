/* What several views, zoom and the finer precisions draw. */
#include "fixture.h"

#include <string.h>

static struct vg3_game *game;
static uint32_t pixels[HEIGHT][WIDTH], plain[HEIGHT][WIDTH];

static void draw(uint32_t (*target)[WIDTH])
{
    ck_assert_int_eq(VG3_game_draw(game, target[0]), 0);
}

static void look_at(int view, int x, int y, struct vg3_camera camera)
{
    camera.area = (struct vg3_rect){x, y, 1, 1};
    ck_assert(VG3_camera(game, view, NULL) == 0 && VG3_camera(game, view, &camera) == 0);
}

/* A map with a repeated picture under parallax, and tiles; some actors and particles. */
static void start_scene(void)
{
    SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormat(0, 8, 8, 32, SDL_PIXELFORMAT_RGB888);
    for (uint32_t i = 0; i < 64; i++) {
        ((uint32_t *)picture->pixels)[i] = 0x202020 + i * 0x030201;
    }
    ck_assert_int_eq(SDL_SaveBMP(picture, "tile.bmp"), 0);
    SDL_FreeSurface(picture);
    write_text("scene.tmx",
               "<map orientation='orthogonal' width='4' height='2' tilewidth='8' tileheight='8'>"
               "<tileset firstgid='1' tilewidth='8' tileheight='8' tilecount='1' columns='1'>"
               "<image source='tile.bmp'/></tileset>"
               "<imagelayer parallaxx='0.5' parallaxy='0.5' repeatx='1' repeaty='1'>"
               "<image source='tile.bmp'/></imagelayer>"
               "<layer width='4' height='2' tintcolor='#ffff00'>"
               "<data encoding='csv'>1,0,1,1,0,1,1,0</data></layer></map>");
    fixture.config.level = "scene";
    game = new_game();
    ck_assert_ptr_nonnull(game);
    for (int i = 0; i < 40; i++) {
        add_actor(game, i * 37 % 150 - 70, i * 53 % 110 - 50, 0);
    }
}

static const struct vg3_rect wide = {-500, -500, 1000, 1000};

START_TEST(each_view_shows_what_one_camera_there_would)
{
    static const struct vg3_rect screens[] = {{0, 0, 78, HEIGHT}, {82, 20, 78, 60}};
    static const struct vg3_point places[] = {{2, 6}, {30, -4}};
    start_scene();
    VG3_particles(game, (struct vg3_rect){0, 0, 30, 9}, NULL);
    for (int view = 0; view < 2; view++) {
        look_at(view, places[view].x, places[view].y,
                (struct vg3_camera){.screen = screens[view], .bounds = wide});
    }
    draw(pixels);
    ck_assert_uint_eq(pixels[50][80] & WHITE, BLACK);
    ck_assert_uint_eq(pixels[19][100] & WHITE, BLACK);

    ck_assert_int_eq(VG3_camera(game, 1, NULL), 0);
    look_at(0, places[_i].x, places[_i].y, (struct vg3_camera){.bounds = wide});
    draw(plain);
    const struct vg3_rect screen = screens[_i];
    for (int y = 0; y < screen.h; y++) {
        ck_assert_mem_eq(&pixels[screen.y + y][screen.x],
                         &plain[(HEIGHT - screen.h) / 2 + y][(WIDTH - screen.w) / 2],
                         (size_t)screen.w * sizeof(uint32_t));
    }
}
END_TEST

static int count_in(uint32_t (*picture)[WIDTH], uint32_t color)
{
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        count += (picture[i / WIDTH][i % WIDTH] & WHITE) == color;
    }
    return count;
}

START_TEST(zoom_enlarges_each_pixel)
{
    start_scene();
    look_at(0, 10, 4, (struct vg3_camera){.bounds = wide});
    draw(plain);
    look_at(0, 10, 4, (struct vg3_camera){.bounds = wide, .zoom = 2000});
    draw(pixels);
    int wrong = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int x = i % WIDTH;
        const int y = i / WIDTH;
        wrong += pixels[y][x] != plain[HEIGHT / 4 + y / 2][WIDTH / 4 + x / 2];
    }
    ck_assert_int_eq(wrong, 0);
}
END_TEST

START_TEST(no_zoom_leaves_a_gap_between_pictures)
{
    start_scene();
    for (int zoom = 90; zoom < 5000; zoom += zoom / 7) {
        look_at(0, zoom % 31, zoom % 17, (struct vg3_camera){.bounds = wide, .zoom = zoom});
        draw(pixels);
        ck_assert_msg(count_in(pixels, BLACK) == 0, "a gap at zoom %d", zoom);
    }
}
END_TEST

static char calls[64];

static void note_call(struct vg3_game *drawn)
{
    const size_t length = strlen(calls);
    SDL_snprintf(calls + length, sizeof calls - length, "%d:%d ", VG3_view_number(drawn),
                 VG3_view(drawn).w);
}

static void note_actor(struct vg3_game *drawn, struct vg3_ofunc_object *actor)
{
    (void)actor;
    note_call(drawn);
}

static void mark_corner(struct vg3_game *drawn)
{
    note_call(drawn);
    VG3_draw_box(drawn, (struct vg3_rect){-9, 5, 10, 1}, BLUE);
}

START_TEST(callbacks_know_their_view_and_the_hud_is_drawn_once)
{
    fixture.config.f_view_hud = mark_corner;
    fixture.config.f_hud = note_call;
    fixture.on_draw = note_actor;
    game = new_game();
    add_actor(game, 0, 0, 0);
    ck_assert_ptr_nonnull(VG3_game_spawn(game, "sign", 0, 0));
    look_at(0, 900, 0, (struct vg3_camera){.screen = {0, 0, 100, HEIGHT}});
    look_at(5, 0, 0, (struct vg3_camera){.screen = {100, 10, 60, 60}, .zoom = 2000});
    draw(pixels);
    ck_assert_str_eq(calls, "0:100 5:30 5:60 -1:160 ");
    ck_assert(count_in(pixels, BLUE) == 2 && (pixels[15][100] & WHITE) == BLUE);
    ck_assert(count_in(pixels, GREEN) == 4 && (pixels[1][1] & WHITE) == GREEN);
}
END_TEST

START_TEST(a_pointer_goes_by_its_players_view)
{
    game = new_game();
    look_at(0, 1000, 0, (struct vg3_camera){.screen = {0, 0, 80, HEIGHT}, .players = 1});
    look_at(1, 2000, 0,
            (struct vg3_camera){.screen = {80, 0, 80, HEIGHT}, .players = 2, .zoom = 2000});
    look_at(2, 9000, 0, (struct vg3_camera){.screen = {100, 0, 60, HEIGHT}, .minimap = 1});
    for (int player = 0; player < 2; player++) {
        ck_assert_int_eq(VG3_script_pointer(game, player, (struct vg3_point){130, 60}, 1), 0);
    }
    ck_assert_int_eq(VG3_game_run(game, 1), 0);
    ck_assert_int_eq(VG3_pointer_of(game, 0).world.x, 1090);
    ck_assert_int_eq(VG3_pointer_of(game, 1).world.x, 2005);
    ck_assert_int_eq(VG3_to_world(game, 2, (struct vg3_point){130, 60}).x, 9000);
}
END_TEST

static struct vg3_point find(uint32_t color)
{
    draw(pixels);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        if ((pixels[i / WIDTH][i % WIDTH] & WHITE) == color) {
            return (struct vg3_point){i % WIDTH, i / WIDTH};
        }
    }
    ck_abort_msg("no pixel is %06x", color);
}

START_TEST(a_shake_moves_all_views_but_a_minimap)
{
    game = new_game();
    add_actor(game, 0, 0, 0);
    ((struct actor *)add_actor(game, 500, 0, 0)->ostruct)->color = BLUE;
    look_at(0, 500, 0, (struct vg3_camera){.screen = {0, 0, 80, HEIGHT}, .minimap = 1});
    look_at(1, 0, 0, (struct vg3_camera){.screen = {80, 0, 80, HEIGHT}});
    VG3_shake(game, 20);
    int shaken = 0;
    for (int step = 0; step < 5; step++) {
        ck_assert(VG3_game_run(game, 1) == 0 && find(BLUE).x == 40);
        shaken += find(RED).x != 120;
    }
    ck_assert_int_ge(shaken, 3);
}
END_TEST

static struct vg3_motion *motion_of(struct vg3_ofunc_object *actor)
{
    return &((struct actor *)actor->ostruct)->motion;
}

/* Returns in how many of 60 steps only one of x and y changes, after a turn by a right angle. */
static int count_trembles(int speed, int steps_before, bool is_followed)
{
    game = new_game();
    struct vg3_ofunc_object *mover = add_actor(game, 76, 56, 0);
    ((struct actor *)add_actor(game, 76, 56, 0)->ostruct)->color = is_followed ? BLUE : GREEN;
    ck_assert(!is_followed || VG3_camera_follow(game, mover) == 0);
    *motion_of(mover) = (struct vg3_motion){.vx = speed, .vy = speed};
    ck_assert_int_eq(VG3_game_run(game, steps_before), 0);
    motion_of(mover)->vy = -speed;
    ck_assert_int_eq(VG3_game_run(game, 20), 0);
    ck_assert_int_eq(VG3_place(mover, (struct vg3_rect){76 + speed / 70, 56 - speed / 70, 8, 8}),
                     0);
    struct vg3_point before = find(is_followed ? BLUE : RED);
    int trembles = 0;
    for (int step = 0; step < 60; step++) {
        ck_assert_int_eq(VG3_game_run(game, 1), 0);
        const struct vg3_point now = find(is_followed ? BLUE : RED);
        trembles += abs(now.x - before.x) != abs(now.y - before.y);
        before = now;
    }
    return trembles;
}

START_TEST(a_diagonal_can_be_drawn_straight)
{
    const int speed = (const int[]){707, -707, 424, -354}[_i % 4];
    int on_whole_pixels = 0;
    for (int steps_before = 1; steps_before <= 6; steps_before++) {
        fixture.config.precision = VGAG3_WHOLE_PIXELS;
        on_whole_pixels += count_trembles(speed, steps_before, _i / 4);
        fixture.config.precision = VGAG3_STRAIGHT_LINES;
        ck_assert_int_eq(count_trembles(speed, steps_before, _i / 4), 0);
    }
    ck_assert_int_gt(on_whole_pixels, 0);
}
END_TEST

START_TEST(a_mover_is_drawn_flush_with_a_wall)
{
    fixture.config.precision = VGAG3_STRAIGHT_LINES;
    game = new_game();
    struct vg3_ofunc_object *mover = add_actor(game, 0, 0, 0);
    ck_assert_ptr_nonnull(VG3_spawn(game, game->ofstruct,
                                    &(struct vg3_spawn){.oid = "block", .rect = {8, -99, 8, 200}}));
    look_at(0, 0, 0, (struct vg3_camera){.zoom = 8000});
    for (int step = 0; step < 12; step++) {
        motion_of(mover)->vx = 300;
        ck_assert_int_eq(VG3_game_run(game, 1), 0);
        ck_assert_int_eq(find(RED).x, WIDTH / 2);
    }
}
END_TEST

START_TEST(at_any_zoom_neighbours_meet_and_the_followed_stands_still)
{
    fixture.config.precision = _i ? VGAG3_STRAIGHT_LINES : VGAG3_WHOLE_PIXELS;
    game = new_game();
    for (int x = -200; x < 200; x += ACTOR) {
        ((struct actor *)add_actor(game, x, 20, 0)->ostruct)->color = BLUE;
    }
    const struct vg3_camera camera = {{add_actor(game, 0, 0, 1)->instanceid}, .zoom = 1700};
    ck_assert_int_eq(VG3_camera(game, 0, &camera), 0);
    const int place = find(RED).x;
    for (int step = 0; step < 20; step++) {
        ck_assert_int_eq(VG3_game_run(game, 1), 0);
        ck_assert_int_eq(find(RED).x, place);
        ck_assert_int_eq(count_in(pixels, BLUE) % WIDTH, 0);
    }
}
END_TEST

static void draw_by_type(void *vgame, struct vg3_ofunc_object *objp)
{
    VG3_draw_box(vgame, VG3_rect_of(objp), strcmp(objp->oid, "lift") == 0 ? BLUE : GREEN);
}

START_TEST(a_rider_stays_put_on_its_platform)
{
    static const struct vg3_ofunc_objfunc types[] = {
        {"lift", VGAG3_STATE(struct vg3_motion), .width = 12, .height = 2,
         .moves = VGAG3_MOVES_SOLID, .f_draw = draw_by_type},
        {"rider", VGAG3_STATE(struct vg3_motion), .width = 4, .height = 4, .moves = VGAG3_WALKS,
         .gravity = 200, .movable = 1, .f_draw = draw_by_type}};
    static const struct vg3_ofunc_objobjfunc pair = {"rider", "lift", .response = VGAG3_STOP};
    fixture.config.precision = VGAG3_STRAIGHT_LINES;
    game = new_game();
    ck_assert_int_eq(VG3_ofunc_add_objfunc(game->ofstruct, &types[0]), 0);
    ck_assert_int_eq(VG3_ofunc_add_objfunc(game->ofstruct, &types[1]), 0);
    ck_assert_int_eq(VG3_ofunc_add_objobjfunc(game->ofstruct, &pair), 0);
    struct vg3_motion *motion = VG3_game_spawn(game, "lift", -6, 0)->ostruct;
    *motion = (struct vg3_motion){.vx = 250, .vy = _i ? 250 : -250};
    ck_assert_ptr_nonnull(VG3_game_spawn(game, "rider", -2, -4));
    look_at(0, 0, 0, (struct vg3_camera){.zoom = 4000});
    for (int step = 1; step <= 20; step++) {
        ck_assert_int_eq(VG3_game_run(game, 1), 0);
        const struct vg3_point lift = find(BLUE);
        ck_assert(lift.x == WIDTH / 2 - 24 + step && lift.y == HEIGHT / 2 + (_i ? step : -step));
        ck_assert(find(GREEN).x == lift.x + 16 && find(GREEN).y == lift.y - 16);
    }
}
END_TEST

static int start_slow(struct vg3_game *started)
{
    motion_of(add_actor(started, 10, 50, 0))->vx = 1500;
    return 0;
}

/* The window is twice the view, and three frames come to a step: one of its pixels for each. */
static void check_each_pixel(int frame)
{
    static int before;
    uint32_t row[2 * WIDTH];
    ck_assert_int_eq(SDL_RenderReadPixels(fixture.renderer, &(SDL_Rect){0, 100, 2 * WIDTH, 1},
                                          SDL_PIXELFORMAT_ARGB8888, row, sizeof row),
                     0);
    int x = 0;
    while (x < 2 * WIDTH && (row[x] & WHITE) != RED) {
        x++;
    }
    ck_assert(count_shown(RED) == ACTOR * ACTOR);
    if (frame > 4 && fixture.steps < 12) {
        ck_assert_int_eq(x, before + 1);
    }
    before = x;
}

START_TEST(subpixel_places_use_the_windows_pixels)
{
    fixture.hertz = 180;
    fixture.config.precision = VGAG3_SUBPIXEL;
    fixture.config.f_start = start_slow;
    fixture.on_frame = check_each_pixel;
    ck_assert_int_eq(play("--frames 12 --screenshot last.bmp"), 0);
    SDL_Surface *shot = SDL_LoadBMP("last.bmp");
    ck_assert(shot && shot->w == WIDTH && fixture.frames > 30);
    const uint8_t *row = (const uint8_t *)shot->pixels + (ptrdiff_t)50 * shot->pitch;
    ck_assert(row[3 * 27 + 2] == 0 && row[3 * 28 + 2] == 255);
    SDL_FreeSurface(shot);
}
END_TEST

static int start_split(struct vg3_game *started)
{
    game = started;
    add_actor(game, 1000, 0, 0);
    look_at(0, 0, 0, (struct vg3_camera){.screen = {0, 0, 80, HEIGHT}});
    look_at(1, 1000, -40, (struct vg3_camera){.screen = {80, 0, 80, HEIGHT}});
    return 0;
}

static void inspect_second_view(int frame)
{
    enum { OUTLINE = 0x40ff70 };
    if (frame == 0) {
        ck_assert(!SDL_GetHintBoolean(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, SDL_TRUE));
        tap_key(SDL_SCANCODE_F1);
    } else if (frame == 2) {
        ck_assert(shown(120, 104) == OUTLINE && shown(124, 104) == RED);
        push_click(2 * 124, 2 * 104);
    } else if (frame == 4) {
        ck_assert_uint_ne(shown(124, 104), RED);
    }
}

START_TEST(the_overlay_works_in_each_view_and_the_compositor_stays)
{
    fixture.config.f_start = start_split;
    fixture.on_frame = inspect_second_view;
    ck_assert(play("--frames 8") == 0 && fixture.frames > 4);
}
END_TEST

void add_view_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "views");
    tcase_set_timeout(tests, 30);
    tcase_add_loop_test(tests, each_view_shows_what_one_camera_there_would, 0, 2);
    tcase_add_test(tests, zoom_enlarges_each_pixel);
    tcase_add_test(tests, no_zoom_leaves_a_gap_between_pictures);
    tcase_add_test(tests, callbacks_know_their_view_and_the_hud_is_drawn_once);
    tcase_add_test(tests, a_pointer_goes_by_its_players_view);
    tcase_add_test(tests, a_shake_moves_all_views_but_a_minimap);
    tcase_add_loop_test(tests, a_diagonal_can_be_drawn_straight, 0, 8);
    tcase_add_test(tests, a_mover_is_drawn_flush_with_a_wall);
    tcase_add_loop_test(tests, at_any_zoom_neighbours_meet_and_the_followed_stands_still, 0, 2);
    tcase_add_loop_test(tests, a_rider_stays_put_on_its_platform, 0, 2);
    tcase_add_test(tests, subpixel_places_use_the_windows_pixels);
    tcase_add_test(tests, the_overlay_works_in_each_view_and_the_compositor_stays);
}
