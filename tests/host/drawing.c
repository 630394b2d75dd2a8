/* The pixels of frames that are drawn with no window. */
#include "fixture.h"

#include <errno.h>
#include <limits.h>

#ifdef HAVE_SDL_IMAGE
#include <SDL_image.h>
#endif

#define R (0xff000000U | RED)
#define G (0xff000000U | GREEN)
#define B (0xff000000U | BLUE)
#define W (0xff000000U | WHITE)

static uint32_t pixels[HEIGHT][WIDTH];

static void draw(void)
{
    ck_assert_int_eq(VG3_game_draw(fixture.game, pixels[0]), 0);
}

static char letter_at(int x, int y)
{
    switch (pixels[y][x] & WHITE) {
    case BLACK:
        return '.';
    case RED:
        return 'R';
    case GREEN:
        return 'G';
    case BLUE:
        return 'B';
    case WHITE:
        return 'W';
    default:
        return '?';
    }
}

/* `rows` has a letter for each pixel from x, y on, and a space between two rows. */
static void assert_pixels(int x, int y, const char *rows)
{
    char found[256] = "";
    for (int i = 0, column = 0; rows[i]; i++) {
        if (rows[i] == ' ') {
            found[i] = ' ';
            column = 0;
            y++;
        } else {
            found[i] = letter_at(x + column++, y);
        }
    }
    ck_assert_str_eq(found, rows);
}

static int count_lit(int rows)
{
    int count = 0;
    for (int i = 0; i < WIDTH * rows; i++) {
        count += letter_at(i % WIDTH, i / WIDTH) != '.';
    }
    return count;
}

static struct vg3_sprite sprite;

static void draw_sprite(struct vg3_game *game)
{
    VG3_draw_sprite(game, (struct vg3_rect){0, 0, 4, 4}, &sprite);
}

/* Two frames of 2 by 2. */
static const uint32_t sheet[] = {R, G, W, W, B, 0, W, R};

static struct vg3_game *sprite_game(void)
{
    fixture.config.f_hud = draw_sprite;
    struct vg3_game *game = new_game();
    ck_assert_int_eq(VG3_picture_define(game, "sheet", 4, 2, sheet), 0);
    return game;
}

static const struct {
    struct vg3_sprite sprite;
    int steps;
    const char *rows;
} sprites[] = {
    {{0}, 0, ".... RGWW B.WR ...."},
    {{.width = 2}, 0, ".... .RG. .B.. ...."},
    {{.width = 2, .frame = 1}, 0, ".... .WW. .WR. ...."},
    {{.width = 2, .height = 1, .frame = 3}, 0, ".... .WR. .... ...."},
    {{.width = 2, .frames = 2, .period = 3}, 5, ".... .WW. .WR. ...."},
    {{.width = 2, .frames = 2, .period = 3}, 6, ".... .RG. .B.. ...."},
    {{.width = 2, .flip = VGAG3_FLIP_X}, 0, ".... .GR. ..B. ...."},
    {{.width = 2, .flip = VGAG3_FLIP_Y}, 0, ".... .B.. .RG. ...."},
    {{.width = 2, .degrees = 90}, 0, ".... .BR. ..G. ...."},
    {{.width = 2, .degrees = -180}, 0, ".... ..B. .GR. ...."},
    {{.width = 2, .frame = 1, .tint = GREEN}, 0, ".... .GG. .G.. ...."},
    {{.width = 2, .frame = 1, .tint = GREEN, .flip = VGAG3_FLIP_X}, 0, ".... .GG. ..G. ...."},
    {{.width = 2, .fit = VGAG3_STANDING}, 0, ".... .... .RG. .B.."},
    {{.width = 2, .scale = 2}, 0, "RRGG RRGG BB.. BB.."},
    {{.width = 1, .fit = VGAG3_STRETCHED}, 0, "RRRR. RRRR. BBBB. BBBB. ....."},
    {{.width = 3, .fit = VGAG3_TILED}, 0, "RGWR. B.WB. RGWR. B.WB. ....."},
};

START_TEST(sprites_are_cut_animated_flipped_turned_and_tinted)
{
    for (size_t i = 0; i < VGAG3_COUNT(sprites); i++) {
        ck_assert_int_eq(VG3_game_run(sprite_game(), sprites[i].steps), 0);
        sprite = sprites[i].sprite;
        sprite.picture = "sheet";
        draw();
        assert_pixels(0, 0, sprites[i].rows);
    }
}
END_TEST

START_TEST(sprites_blend_or_glow)
{
    fixture.config.background = BLUE;
    sprite_game();
    sprite = (struct vg3_sprite){.picture = "sheet", .width = 2, .glow = 1};
    draw();
    ck_assert_uint_eq(pixels[1][1] & WHITE, RED | BLUE);
    sprite = (struct vg3_sprite){.picture = "sheet", .width = 2, .tint = VG3_fade(WHITE, 1, 2)};
    draw();
    ck_assert_double_eq_tol(pixels[1][1] >> 16 & 0xff, 127, 3);
    ck_assert_double_eq_tol(pixels[1][1] & 0xff, 127, 3);
    ck_assert_uint_eq(VG3_fade(RED, 0, 9), 0x01000000 | RED);
    ck_assert_uint_eq(VG3_fade(0x80000000 | RED, 99, 9), 0x80000000 | RED);
}
END_TEST

START_TEST(pictures_load_from_files)
{
    uint32_t keyed[] = {R, G, B, 0xffff00ff};
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormatFrom(keyed, 2, 2, 32, 8, SDL_PIXELFORMAT_RGB888);
    ck_assert_int_eq(SDL_SaveBMP(surface, "hero.bmp"), 0);
    sprite_game();
    sprite.picture = "hero";
    draw();
    assert_pixels(1, 1, "RG B.");
#ifdef HAVE_SDL_IMAGE
    keyed[0] = W;
    ck_assert_int_eq(IMG_SavePNG(surface, "villain.png"), 0);
    sprite.picture = "villain";
    draw();
    assert_pixels(1, 1, "WG B");
#endif
    SDL_FreeSurface(surface);
}
END_TEST

static void assert_draw_fails(struct vg3_sprite wrong, int errnum, const char *part)
{
    sprite = wrong;
    for (int frame = 0; frame < 2; frame++) {
        ck_assert_int_eq(VG3_game_draw(fixture.game, pixels[0]), -1);
        assert_error(errnum, part);
        ck_assert_uint_eq(pixels[0][0] & WHITE, RED | BLUE);
    }
}

START_TEST(bad_pictures_are_errors_with_their_path)
{
    struct vg3_game *game = sprite_game();
    write_text("torn.bmp", "BM and no more");
    assert_draw_fails((struct vg3_sprite){.picture = "torn"}, EINVAL, "/torn.bmp: cannot read");
    assert_draw_fails((struct vg3_sprite){.picture = "absent"}, ENOENT, "/absent.bmp");
    assert_draw_fails((struct vg3_sprite){.picture = "sheet", .width = 2, .frame = 2}, EINVAL,
                      "no frame 2");
    assert_draw_fails((struct vg3_sprite){.picture = "sheet", .width = -2}, EINVAL, "no frame 0");
    ck_assert_int_eq(VG3_picture_define(game, "flat", 4, 0, sheet), -1);
    assert_error(EINVAL, "flat");
}
END_TEST

static void draw_shapes(struct vg3_game *game)
{
    VG3_draw_box(game, (struct vg3_rect){-5, -5, 7, 6}, RED);
    VG3_draw_outline(game, (struct vg3_rect){10, 0, 4, 3}, GREEN);
    VG3_draw_disc(game, (struct vg3_rect){20, 0, 5, 5}, BLUE);
    VG3_draw_line(game, (struct vg3_point){30, 0}, (struct vg3_point){32, 2}, WHITE);
    VG3_draw_line(game, (struct vg3_point){INT_MIN, 9}, (struct vg3_point){INT_MAX, 9}, RED);
    VG3_draw_text(game, 0, 20, NULL, "%d", 7);
    VG3_draw_text(game, 50, 20,
                  &(struct vg3_text){.color = GREEN, .shadow = BLUE, .align = VGAG3_ALIGN_RIGHT},
                  "\xd0\x96-\n-");
    VG3_draw_text(game, 80, 20, &(struct vg3_text){.scale = 2, .align = VGAG3_ALIGN_CENTRE}, "|");
}

START_TEST(shapes_and_text)
{
    fixture.config.f_hud = draw_shapes;
    new_game();
    draw();
    assert_pixels(0, 0, "RR. ...");
    assert_pixels(10, 0, "GGGG. G..G. GGGG. .....");
    assert_pixels(20, 0, ".BBB. BBBBB BBBBB BBBBB .BBB.");
    assert_pixels(30, 0, "W... .W.. ..W. ....");
    assert_pixels(WIDTH - 3, 8, "... RRR ...");
    assert_pixels(0, 20, "WWWWW. ....W. ...W.. ..W... ..W... ..W... ..W... ......");
    assert_pixels(37, 23, ".GB..GBGGGGG. .GB..GB.BBBBB");
    assert_pixels(43, 33, ".GGGGG. ..BBBBB");
    assert_pixels(77, 32, ".WW. .WW. ....");
}
END_TEST

static void draw_in_own_font(struct vg3_game *game)
{
    VG3_draw_text(game, 0, 0, &(struct vg3_text){.font = "dots"}, "AB A\nB");
}

START_TEST(a_font_is_a_sheet_of_cells)
{
    const uint32_t dots[16 * 6] = {['A' - ' '] = R, ['B' - ' '] = B};
    fixture.config.f_hud = draw_in_own_font;
    ck_assert_int_eq(VG3_picture_define(new_game(), "dots", 16, 6, dots), 0);
    draw();
    assert_pixels(0, 0, "RB.R. B....");
}
END_TEST

static void draw_wildly(struct vg3_game *game)
{
    static const int wild[] = {INT_MIN, -1, 0, 3, INT_MAX};
    for (int i = 0; i < 25; i++) {
        const struct vg3_rect rect = {wild[i % 5], wild[i % 5] / 2, wild[i / 5], wild[i / 5]};
        VG3_draw_box(game, rect, BLUE);
        VG3_draw_outline(game, rect, BLUE);
        VG3_draw_disc(game, rect, BLUE);
        VG3_draw_text(game, rect.x, rect.y, &(struct vg3_text){.scale = rect.w}, "x");
        for (enum vg3_fit fit = VGAG3_CENTRED; fit <= VGAG3_TILED; fit++) {
            VG3_draw_sprite(game, rect, &(struct vg3_sprite){.picture = "sheet", .fit = fit});
        }
        VG3_particles(game, rect,
                      &(struct vg3_burst){.speed = rect.x, .gravity = rect.w, .size = 1});
    }
    VG3_draw_box(game, (struct vg3_rect){-9, -9, INT_MAX, INT_MAX}, GREEN);
}

START_TEST(any_coordinates_are_safe)
{
    fixture.config.f_hud = draw_wildly;
    ck_assert_int_eq(VG3_picture_define(new_game(), "sheet", 4, 2, sheet), 0);
    draw_wildly(fixture.game); /* outside a frame */
    ck_assert_int_eq(VG3_game_run(fixture.game, 9), 0);
    draw();
    assert_pixels(WIDTH - 2, HEIGHT - 1, "GG");
}
END_TEST

static struct vg3_ofunc_object *add_colored(int x, int level, uint32_t color)
{
    struct vg3_ofunc_object *objp = add_actor(fixture.game, x, 10, 0);
    objp->drawlevel = level;
    ((struct actor *)objp->ostruct)->color = color;
    return objp;
}

START_TEST(levels_order_instances_and_then_age)
{
    new_game();
    add_colored(3, 2, WHITE);
    add_colored(1, 1, GREEN);
    add_colored(2, 0, BLUE);
    add_colored(0, -4, RED);
    add_colored(4, VGAG3_HIDDEN, RED);
    draw();
    assert_pixels(0, 10, "RGBWWWWWWWW.");
}
END_TEST

static int buttons_drawn;

static void draw_button(void *vgame, struct vg3_ofunc_object *objp)
{
    buttons_drawn++;
    VG3_draw_box(vgame, VG3_rect_of(objp), GREEN);
}

/* The tree finds it too, at the draw level of its type or at another. */
START_TEST(a_screen_type_with_a_rectangle_is_drawn_once_and_on_top)
{
    static const struct vg3_ofunc_objfunc types[] = {{.oid = "button",
                                                      .width = 2,
                                                      .height = 2,
                                                      .drawlevel = VGAG3_DRAW_HUD,
                                                      .f_draw = draw_button}};
    struct vg3_game *game = new_game();
    ck_assert_int_eq(VG3_plugin_add(game->ofstruct, &(struct vg3_plugin){.abi = VGAG3_ABI,
                                                                         .name = "buttons",
                                                                         VGAG3_TYPES(types)}),
                     0);
    VG3_game_spawn(game, "button", 1, 10)->drawlevel = _i ? VGAG3_DRAW_HUD : 0;
    add_colored(0, 5, RED);
    buttons_drawn = 0;
    draw();
    ck_assert_int_eq(buttons_drawn, 1);
    assert_pixels(0, 10, "RGGR");
}
END_TEST

START_TEST(types_without_a_drawing_or_a_place_still_show)
{
    struct vg3_game *game = new_game();
    ck_assert_ptr_nonnull(VG3_game_spawn(game, "block", 40, 40));
    ck_assert_ptr_nonnull(VG3_game_spawn(game, "ghost", 0, 0));
    ck_assert_ptr_nonnull(VG3_game_spawn(game, "sign", 0, 0));
    ck_assert_int_eq(VG3_camera_follow(game, add_actor(game, 66, 46, 0)), 0);
    draw();
    ck_assert_int_eq(count_lit(HEIGHT), 2 * ACTOR * ACTOR + 2 * 4);
    assert_pixels(0, 1, ".GG.");
    assert_pixels(10, 11, ".GG.");
    assert_pixels(49, 50, ".????????.");
}
END_TEST

static int drawn;

static void count_drawn(struct vg3_game *game, struct vg3_ofunc_object *actor)
{
    (void)actor;
    drawn++;
    ck_assert_int_eq(VG3_game_step(game, NULL), -1);
    assert_error(EBUSY, "between steps");
}

START_TEST(only_what_is_in_view_or_hangs_into_it_is_drawn)
{
    fixture.config.overhang = 10;
    fixture.on_draw = count_drawn;
    struct vg3_game *game = new_game();
    for (int x = -1000; x < 1000; x++) {
        add_actor(game, x, 50, 0);
    }
    draw();
    ck_assert_int_eq(drawn, WIDTH + 2 * 10 + ACTOR - 1);
}
END_TEST

START_TEST(particles_and_shake_show_and_die_away)
{
    struct vg3_game *game = new_game();
    const uint64_t hash = VG3_hash(game->ofstruct);
    VG3_particles(game, (struct vg3_rect){80, 60, 1, 1},
                  &(struct vg3_burst){.count = 200, .color = GREEN, .degrees = 90, .spread = 20});
    ck_assert_uint_eq(VG3_hash(game->ofstruct), hash);
    ck_assert_int_eq(VG3_game_run(game, 8), 0);
    draw();
    ck_assert_int_gt(count_lit(HEIGHT), 20);
    ck_assert_int_eq(count_lit(60), 0);
    add_actor(game, 20, 20, 0);
    VG3_shake(game, 6);
    int shaken = 0;
    for (int step = 0; step < 30; step++) {
        ck_assert_int_eq(VG3_game_run(game, 1), 0);
        draw();
        shaken += letter_at(20, 20) != 'R' || letter_at(27, 27) != 'R';
    }
    ck_assert_int_gt(shaken, 5);
    ck_assert(count_lit(HEIGHT) == ACTOR * ACTOR);
    assert_pixels(19, 19, ".. .R");
}
END_TEST

START_TEST(a_round_instance_is_drawn_on_the_pixels_that_queries_see)
{
    struct vg3_game *game = new_game();
    ck_assert_int_eq(
        VG3_ofunc_add_objfunc(game->ofstruct, &(struct vg3_ofunc_objfunc){"ball", .round = 1}), 0);
    struct vg3_ofunc_object *ball =
        VG3_spawn(game, game->ofstruct, &(struct vg3_spawn){"ball", .rect = {1, 1, 1, 1}});
    for (int size = 0; size < 24 * 24; size++) {
        ck_assert(VG3_place(ball, (struct vg3_rect){1, 1, 1 + size % 24, 1 + size / 24}) == 0);
        draw();
        int differences = 0;
        for (int at = 0; at < 26 * 26; at++) {
            const struct vg3_point pixel = {at % 26, at / 26};
            differences += VG3_query_point(game->qdtr, pixel, NULL, NULL, 0) !=
                           (letter_at(pixel.x, pixel.y) != '.');
        }
        ck_assert_int_eq(differences, 0);
    }
}
END_TEST

START_TEST(a_grid_is_drawn_from_its_sheet_or_by_its_types)
{
    struct vg3_game *game = new_game();
    static const uint32_t sheet[] = {R, R, G, B, R, R, B, G};
    static const struct vg3_cell_kind kinds[] = {
        [1] = {"block", "tiles", .frame = 1}, [2] = {.oid = "ghost"}};
    ck_assert_int_eq(VG3_picture_define(game, "tiles", 4, 2, sheet), 0);
    struct vg3_ofunc_object *map =
        VG3_create(game->ofstruct, &(struct vg3_spawn){.oid = VGAG3_GRID_TYPE});
    ck_assert_int_eq(
        VG3_set_grid(map, &(struct vg3_grid){{0, 0, 2, 2}, 1000, 1000, VGAG3_KINDS(kinds)}), 0);
    VG3_set_cells(map, (struct vg3_rect){2, 0, 2, 1}, 1);
    VG3_set_cells(map, (struct vg3_rect){999, 999, 1, 1}, 2);
    draw();
    assert_pixels(0, 0, "....GBGB. ....BGBG. .........");
    VG3_set_cells(map, (struct vg3_rect){9, 9, 1, 1}, 2);
    draw();
    assert_pixels(0, 0, "....GBGB. .GG.BGBG. .GG......");
    map->drawlevel = VGAG3_HIDDEN;
    draw();
    assert_pixels(0, 0, "......... ......... .........");
}
END_TEST

void add_drawing_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "drawing");
    tcase_add_test(tests, a_grid_is_drawn_from_its_sheet_or_by_its_types);
    tcase_add_test(tests, sprites_are_cut_animated_flipped_turned_and_tinted);
    tcase_add_test(tests, sprites_blend_or_glow);
    tcase_add_test(tests, pictures_load_from_files);
    tcase_add_test(tests, bad_pictures_are_errors_with_their_path);
    tcase_add_test(tests, shapes_and_text);
    tcase_add_test(tests, a_font_is_a_sheet_of_cells);
    tcase_add_test(tests, any_coordinates_are_safe);
    tcase_add_test(tests, levels_order_instances_and_then_age);
    tcase_add_loop_test(tests, a_screen_type_with_a_rectangle_is_drawn_once_and_on_top, 0, 2);
    tcase_add_test(tests, types_without_a_drawing_or_a_place_still_show);
    tcase_add_test(tests, a_round_instance_is_drawn_on_the_pixels_that_queries_see);
    tcase_add_test(tests, only_what_is_in_view_or_hangs_into_it_is_drawn);
    tcase_add_test(tests, particles_and_shake_show_and_die_away);
}
