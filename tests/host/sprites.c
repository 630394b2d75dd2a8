/* Declared sprites, and which instances a frame draws. */
#include "fixture.h"

#include <errno.h>
#include <stdio.h>

static uint32_t pixels[HEIGHT][WIDTH];

static uint32_t color_at(int x, int y)
{
    return pixels[y][x] & WHITE;
}

static void draw(void)
{
    ck_assert_int_eq(VG3_game_draw(fixture.game, pixels[0]), 0);
}

static void define_plain(const char *name, int side, uint32_t color)
{
    static uint32_t plain[100 * 100];
    for (int i = 0; i < side * side; i++) {
        plain[i] = 0xff000000U | color;
    }
    ck_assert_int_eq(VG3_picture_define(fixture.game, name, side, side, plain), 0);
}

static void add_type(struct vg3_ofunc_objfunc type)
{
    type.state_size = 1;
    ck_assert_int_eq(VG3_ofunc_add_objfunc(fixture.game->ofstruct, &type), 0);
}

static struct vg3_ofunc_object *spawn(const char *oid, struct vg3_rect rect)
{
    struct vg3_ofunc_object *objp =
        VG3_spawn(fixture.game, fixture.game->ofstruct, &(struct vg3_spawn){oid, .rect = rect});
    ck_assert_ptr_nonnull(objp);
    return objp;
}

static const struct vg3_sprite sprites[] = {
    {"sheet", .tint = 0x80ff8040},
    {"sheet", 4, 4, .frame = 1, .frames = 3, .period = 2},
    {"sheet", 4, 8, .fit = VGAG3_STANDING, .scale = 3, .flip = VGAG3_FLIP_X},
    {"sheet", .fit = VGAG3_STRETCHED, .glow = 1},
    {"sheet", 4, 4, .fit = VGAG3_TILED},
    {"sheet", .degrees = 30, .scale = 2},
};

static void draw_by_name(void *vgame, struct vg3_ofunc_object *objp)
{
    VG3_draw_sprite(vgame, VG3_rect_of(objp), &sprites[objp->oid[0] - 'a']);
}

static void draw_crowd(bool is_declared)
{
    uint32_t sheet[8 * 8];
    for (uint32_t i = 0; i < VGAG3_COUNT(sheet); i++) {
        sheet[i] = i * 0x9e3779b9U;
    }
    ck_assert_int_eq(VG3_picture_define(new_game(), "sheet", 8, 8, sheet), 0);
    enum { KINDS = VGAG3_COUNT(sprites) };
    for (int i = 0; i < KINDS; i++) {
        add_type((struct vg3_ofunc_objfunc){{(char)('a' + i)},
                                            .drawlevel = i == 1 ? VGAG3_DRAW_HUD : 0,
                                            .sprite = is_declared ? &sprites[i] : NULL,
                                            .f_draw = is_declared ? NULL : draw_by_name});
    }
    struct vg3_ofunc_object *objp = NULL;
    for (int i = 0; i < 200; i++) {
        objp =
            spawn((char[]){(char)('a' + i % KINDS), 0},
                  (struct vg3_rect){i * 37 % 190 - 15, i * 53 % 150 - 15, 3 + i % 7, 2 + i % 11});
        objp->drawlevel = i % 17 ? i % 5 : VGAG3_HIDDEN;
    }
    ck_assert_int_eq(VG3_camera_follow(fixture.game, objp), 0);
    ck_assert_int_eq(VG3_game_run(fixture.game, 3), 0);
    draw();
}

START_TEST(a_declared_sprite_has_the_pixels_of_the_call)
{
    static uint32_t called[HEIGHT][WIDTH];
    draw_crowd(false);
    memcpy(called, pixels, sizeof called);
    draw_crowd(true);
    int lit = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        lit += color_at(i % WIDTH, i / WIDTH) != BLACK;
    }
    ck_assert_int_gt(lit, 2000);
    ck_assert(memcmp(called, pixels, sizeof called) == 0);
}
END_TEST

static const struct vg3_sprite red = {.picture = "red"}, blue = {.picture = "blue"};

static void draw_green_corner(void *vgame, struct vg3_ofunc_object *objp)
{
    const struct vg3_rect rect = VG3_rect_of(objp);
    VG3_draw_box(vgame, (struct vg3_rect){rect.x, rect.y, 1, 1}, GREEN);
}

START_TEST(f_draw_comes_after_the_sprite)
{
    new_game();
    define_plain("red", 4, RED);
    add_type((struct vg3_ofunc_objfunc){"both", .sprite = &red, .f_draw = draw_green_corner});
    spawn("both", (struct vg3_rect){10, 10, 4, 4});
    spawn("both", (struct vg3_rect){20, 10, 4, 4});
    draw();
    ck_assert(color_at(10, 10) == GREEN && color_at(11, 10) == RED);
    ck_assert(color_at(20, 10) == GREEN && color_at(21, 10) == RED);
}
END_TEST

START_TEST(a_declared_sprite_needs_no_overhang_and_a_picture_only_for_instances)
{
    new_game();
    define_plain("red", 100, RED);
    add_type((struct vg3_ofunc_objfunc){"lamp", .sprite = &red});
    add_type((struct vg3_ofunc_objfunc){"lost", .sprite = &blue});
    spawn("lamp", (struct vg3_rect){-50, 50, 2, 2});
    draw();
    ck_assert(color_at(0, 50) == RED && color_at(1, 50) == BLACK);
    spawn("lost", (struct vg3_rect){50, 50, 2, 2});
    ck_assert_int_eq(VG3_game_draw(fixture.game, pixels[0]), -1);
    assert_error(ENOENT, "blue.bmp");
    ck_assert_uint_eq(color_at(50, 50), RED | BLUE);
}
END_TEST

START_TEST(a_declared_sprite_follows_a_reload)
{
    struct vg3_game *game = new_game();
    define_plain("red", 4, RED);
    define_plain("blue", 4, BLUE);
    struct vg3_sprite *unloaded = malloc(sizeof *unloaded);
    ck_assert_ptr_nonnull(unloaded);
    *unloaded = red;
    const struct vg3_ofunc_objfunc before[] = {{"gone", .state_size = 1},
                                               {"gem", .state_size = 1, .sprite = unloaded}};
    static const struct vg3_ofunc_objfunc after[] = {{"gem", .state_size = 1, .sprite = &blue}};
    const struct vg3_plugin old = {.abi = VGAG3_ABI, .name = "gems", VGAG3_TYPES(before)};
    static const struct vg3_plugin new = {.abi = VGAG3_ABI, .name = "gems", VGAG3_TYPES(after)};
    ck_assert_int_eq(VG3_plugin_add(game->ofstruct, &old), 0);
    spawn("gem", (struct vg3_rect){10, 10, 4, 4});
    draw();
    ck_assert_uint_eq(color_at(10, 10), RED);
    ck_assert_int_eq(VG3_plugin_replace(game->ofstruct, game, &old, &new, NULL), 0);
    free(unloaded);
    draw();
    ck_assert_uint_eq(color_at(10, 10), BLUE);
}
END_TEST

static void draw_from_one_buffer(struct vg3_game *game)
{
    static const char *const names[] = {"red", "reddish", "red", "blue"};
    char name[16];
    for (int i = 0; i < 4; i++) {
        snprintf(name, sizeof name, "%s", names[i]);
        VG3_draw_sprite(game, (struct vg3_rect){i, 0, 1, 1}, &(struct vg3_sprite){.picture = name});
    }
}

START_TEST(a_name_counts_by_its_letters)
{
    fixture.config.f_hud = draw_from_one_buffer;
    new_game();
    define_plain("red", 1, RED);
    define_plain("reddish", 1, GREEN);
    define_plain("blue", 1, BLUE);
    draw();
    ck_assert(color_at(0, 0) == RED && color_at(1, 0) == GREEN && color_at(2, 0) == RED &&
              color_at(3, 0) == BLUE);
}
END_TEST

static int calls;

static void free_all(void *vgame, struct vg3_ofunc_object *objp)
{
    (void)objp;
    struct vg3_game *game = vgame;
    if (calls++ == 0) {
        VG3_ofunc_objlist_call_free(game->ofstruct, game, NULL);
        for (int i = 0; i < 100; i++) {
            add_actor(game, i, 0, 0);
        }
    }
}

static void count_call(void *vgame, struct vg3_ofunc_object *objp)
{
    (void)vgame, (void)objp;
    calls++;
}

START_TEST(what_an_f_draw_frees_gets_no_call)
{
    new_game();
    add_type((struct vg3_ofunc_objfunc){"rude", .f_draw = free_all});
    for (int i = 0; i < 50; i++) {
        spawn("rude", (struct vg3_rect){i, 50, 1, 1});
    }
    calls = 0;
    draw();
    ck_assert_int_eq(calls, 1);
}
END_TEST

START_TEST(an_instance_without_a_rectangle_is_drawn_whatever_its_age)
{
    new_game();
    add_type((struct vg3_ofunc_objfunc){"beam", .f_draw = count_call});
    for (int i = 0; i < 100; i++) {
        spawn("beam", i % 40 == 30 ? (struct vg3_rect){0} : (struct vg3_rect){1000, i, 1, 1});
    }
    calls = 0;
    draw();
    ck_assert_int_eq(calls, 2);
}
END_TEST

void add_sprite_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "sprites");
    tcase_add_test(tests, a_declared_sprite_has_the_pixels_of_the_call);
    tcase_add_test(tests, f_draw_comes_after_the_sprite);
    tcase_add_test(tests, a_declared_sprite_needs_no_overhang_and_a_picture_only_for_instances);
    tcase_add_test(tests, a_declared_sprite_follows_a_reload);
    tcase_add_test(tests, a_name_counts_by_its_letters);
    tcase_add_test(tests, what_an_f_draw_frees_gets_no_call);
    tcase_add_test(tests, an_instance_without_a_rectangle_is_drawn_whatever_its_age);
}
