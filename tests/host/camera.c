/* How cameras follow, and that they are saved but not hashed. */
#include "fixture.h"

#include <errno.h>
#include <stdio.h>

static struct vg3_game *game;
static struct vg3_ofunc_object *hero;

static void set_speed(int pixels_a_step)
{
    ((struct actor *)hero->ostruct)->motion.vx = pixels_a_step * VGAG3_PIXEL;
}

/* The hero's middle is at 1000, 1000. */
static void start(struct vg3_camera camera)
{
    game = new_game();
    hero = add_actor(game, 1000 - ACTOR / 2, 1000 - ACTOR / 2, 0);
    camera.follow[0] = hero->instanceid;
    ck_assert_int_eq(VG3_camera(game, 0, &camera), 0);
    ck_assert_int_eq(VG3_game_run(game, 1), 0);
}

static int middle(void)
{
    return VG3_view(game).x + VG3_view(game).w / 2;
}

static int middle_after(int pixels_a_step, int steps)
{
    set_speed(pixels_a_step);
    ck_assert_int_eq(VG3_game_run(game, steps), 0);
    return middle();
}

START_TEST(the_target_pushes_the_dead_zone)
{
    start((struct vg3_camera){.dead_zone = {20, 10}, .offset = {0, -7}});
    ck_assert_int_eq(VG3_view(game).y, 993 - HEIGHT / 2);
    ck_assert_int_eq(middle_after(2, 10), 1000);
    ck_assert_int_eq(middle_after(2, 5), 1010);
    ck_assert_int_eq(middle_after(-2, 20), 1010);
    ck_assert_int_eq(middle_after(-2, 1), 1008);
}
END_TEST

START_TEST(looking_ahead_never_jumps)
{
    start((struct vg3_camera){.look_ahead = {30, 0}});
    ck_assert_int_eq(middle_after(2, 1), 1004);
    ck_assert_int_eq(middle_after(2, 49), 1130);
    ck_assert_int_eq(middle_after(0, 9), 1130);
    ck_assert_int_eq(middle_after(-2, 1), 1126);
    ck_assert_int_eq(middle_after(-2, 49), 970);
}
END_TEST

START_TEST(smoothing_halves_the_way_and_a_teleport_cuts)
{
    start((struct vg3_camera){.smoothing = 10});
    ck_assert_int_eq(middle(), 1000);
    middle_after(64, 1);
    ck_assert_int_eq(middle_after(0, 9), 1032);
    ck_assert_int_eq(middle_after(0, 10), 1048);
    ck_assert_int_eq(middle_after(65, 1), 1129);

    ck_assert_int_eq(VG3_camera_follow(game, add_actor(game, 2129 - ACTOR / 2, 0, 0)), 0);
    ck_assert_int_eq(middle_after(0, 10), 1629);
    ck_assert_int_eq(middle_after(0, 200), 2129);
}
END_TEST

START_TEST(bounds_hold_at_any_zoom)
{
    const int zoom = (const int[]){500, 1000, 1700, 4000}[_i];
    start((struct vg3_camera){.zoom = zoom, .smoothing = 3, .bounds = {700, 990, 600, 20}});
    ck_assert_double_eq_tol(VG3_view(game).w, WIDTH * 1000.0 / zoom, 2);
    ck_assert_double_eq_tol(VG3_to_screen(game, 0, (struct vg3_point){0, 1000}).y, HEIGHT / 2.0, 3);
    middle_after(9, 100);
    ck_assert_int_eq(VG3_to_world(game, 0, (struct vg3_point){WIDTH - 1, 0}).x, 1299);
    middle_after(-9, 200);
    ck_assert_int_eq(VG3_view(game).x, 700);
}
END_TEST

START_TEST(it_zooms_out_to_show_all_it_follows)
{
    start((struct vg3_camera){.follow = {0, 2}, .min_zoom = 250, .margin = 16});
    struct vg3_ofunc_object *other = add_actor(game, 1000 - ACTOR / 2, 1000 - ACTOR / 2, 0);
    ck_assert_uint_eq(other->instanceid, 2);
    ck_assert(middle_after(4, 10) == 1020 && VG3_view(game).w == WIDTH);
    ck_assert(middle_after(4, 60) == 1140 && VG3_view(game).w == 2 * WIDTH);
    ck_assert(middle_after(4, 200) == 1540 && VG3_view(game).w == 4 * WIDTH);
    VG3_free(game, other);
    ck_assert(middle_after(0, 1) == 2080 && VG3_view(game).w == WIDTH);
}
END_TEST

START_TEST(no_camera_changes_the_hash)
{
    game = new_game();
    hero = add_actor(game, 0, 0, 3);
    ck_assert_int_eq(VG3_game_run(game, 21), 0);
    const uint64_t plain = VG3_hash(game->ofstruct);

    game = new_game();
    hero = add_actor(game, 0, 0, 3);
    ck_assert(VG3_camera_follow(game, hero) == 0 && VG3_game_run(game, 1) == 0);
    ck_assert_int_eq(VG3_camera(game, 7, &(struct vg3_camera){{hero->instanceid}, .smoothing = 5}),
                     0);
    ck_assert(VG3_game_run(game, 20) == 0 && VG3_game_draw(game, NULL) == 0);
    ck_assert_uint_eq(VG3_hash(game->ofstruct), plain);
}
END_TEST

static const struct vg3_camera lively = {
    .dead_zone = {9, 9}, .look_ahead = {30, 0}, .smoothing = 12, .zoom = 1500};

START_TEST(a_load_puts_it_where_it_was_and_it_goes_on_alike)
{
    start(lively);
    const int saved = middle_after(5, 20);
    ck_assert_int_eq(VG3_save(game->ofstruct, "a.save"), 0);
    const int later = middle_after(5, 20);

    game = new_game();
    ck_assert_int_eq(VG3_camera(game, 3, &lively), 0);
    ck_assert_int_eq(VG3_load(game->ofstruct, game, "a.save"), 0);
    ck_assert_int_eq(middle(), saved);
    ck_assert_int_eq(VG3_camera_of(game, 0).smoothing, lively.smoothing);
    ck_assert_int_eq(VG3_camera_of(game, 3).smoothing, 0);
    ck_assert_int_eq(VG3_game_run(game, 20), 0);
    ck_assert_int_eq(middle(), later);
}
END_TEST

static int start_lively(struct vg3_game *started)
{
    game = started;
    hero = add_actor(game, 0, 0, 5);
    struct vg3_camera camera = lively;
    camera.follow[0] = hero->instanceid;
    return VG3_camera(game, 0, &camera);
}

static void rewind_and_compare(int frame)
{
    static int by_step[128];
    const uint64_t step = VG3_step_count(game->ofstruct);
    if (frame <= 40) {
        by_step[step] = middle();
    } else if (frame < 60) {
        ck_assert_int_eq(middle(), by_step[step]);
    } else if (frame == 60) {
        ck_assert_uint_lt(step, 30);
    }
    if (frame == 40 || frame == 60) {
        push_key(SDL_SCANCODE_BACKSPACE, frame == 40);
    }
}

START_TEST(rewinding_retraces_its_way)
{
    fixture.config.f_start = start_lively;
    fixture.on_frame = rewind_and_compare;
    ck_assert_int_eq(play("--frames 60"), 0);
    ck_assert_int_gt(fixture.frames, 60);
}
END_TEST

START_TEST(a_new_level_starts_at_its_target)
{
    fixture.config.f_start = start_lively;
    game = new_game();
    const struct vg3_rect first = VG3_view(game);
    ck_assert_int_eq(VG3_camera(game, 1, &lively), 0);
    ck_assert_int_gt(middle_after(5, 8), 10);
    ck_assert(VG3_game_goto(game, NULL) == 0 && VG3_game_run(game, 1) == 0);
    ck_assert_int_eq(VG3_view(game).x, first.x);
    ck_assert_int_eq(VG3_camera_of(game, 1).zoom, 0);
}
END_TEST

static void keep_still(int frame)
{
    static int place;
    int x = 0;
    while (x < WIDTH && shown(x, HEIGHT / 2) != RED) {
        x++;
    }
    ck_assert(x < WIDTH && (fixture.steps < 60 || x == place || frame == 0));
    place = x;
}

static int start_smooth(struct vg3_game *started)
{
    return VG3_camera(
        started, 0,
        &(struct vg3_camera){{add_actor(started, 0, 0, 3)->instanceid}, .smoothing = 3});
}

START_TEST(what_a_smooth_camera_keeps_up_with_does_not_jitter)
{
    fixture.hertz = 144;
    fixture.config.f_start = start_smooth;
    fixture.on_frame = keep_still;
    ck_assert_int_eq(play("--frames 90"), 0);
}
END_TEST

static const struct {
    struct vg3_camera camera;
    const char *message;
} mistakes[] = {
    {{.screen = {100, 0, WIDTH, HEIGHT}}, "screen"},
    {{.screen = {0, 0, 10, 0}}, "screen"},
    {{.bounds = {INT32_MAX, 0, INT32_MAX, 1}}, "bounds"},
    {{.zoom = -1}, "zoom"},
    {{.zoom = 500, .min_zoom = 600}, "min_zoom"},
    {{.dead_zone = {-1, 0}}, "dead_zone"},
    {{.smoothing = 601}, "smoothing"},
    {{.players = 16}, "players"},
};

START_TEST(a_mistake_is_named_and_changes_nothing)
{
    start(lively);
    ck_assert_int_eq(VG3_camera(game, 0, &mistakes[_i].camera), -1);
    assert_error(EINVAL, mistakes[_i].message);
    ck_assert_int_eq(VG3_camera_of(game, 0).zoom, lively.zoom);
    ck_assert_int_eq(VG3_camera(game, VGAG3_VIEWS, &lively), -1);
    assert_error(EINVAL, "no view 8");
}
END_TEST

/* A damaged save may hold them. */
START_TEST(any_values_in_its_variables_still_draw)
{
    static const char *const names[] = {"zoom",         "screen.w",     "now.zoom",  "offset.x",
                                        "now.centre.x", "now.anchor.y", "now.lead.x"};
    static const int64_t values[] = {INT64_MIN, -1, 0, 1, INT32_MAX, INT64_MAX};
    for (size_t i = 0; i < VGAG3_COUNT(values); i++) {
        char name[64];
        snprintf(name, sizeof name, "host.camera0.%s", names[_i]);
        start(lively);
        ck_assert_int_eq(VG3_var_set(game->ofstruct, name, values[i]), 0);
        ck_assert(VG3_game_draw(game, NULL) == 0 && VG3_game_run(game, 2) == 0);
        ck_assert(VG3_game_draw(game, NULL) == 0 && VG3_view(game).w > 0);
    }
}
END_TEST

/* As doc/camera.md does it. */
static void scroll(int push, int steps)
{
    for (int i = 0; i < steps; i++) {
        struct vg3_camera camera = VG3_camera_of(game, 0);
        camera.area = VG3_view(game);
        camera.area.x += push;
        ck_assert(VG3_camera(game, 0, &camera) == 0 && VG3_game_run(game, 1) == 0);
    }
}

START_TEST(an_area_beside_the_view_scrolls_it_and_turns_at_once_at_the_bounds)
{
    game = new_game();
    VG3_camera(game, 0,
               &(struct vg3_camera){.area = {500, 500, 1, 1},
                                    .smoothing = 3,
                                    .bounds = {0, 0, 1000, 1000},
                                    .zoom = 750 + 250 * _i});
    VG3_game_run(game, 1);
    const struct vg3_rect start = VG3_view(game);
    scroll(-30, 200);
    ck_assert_int_eq(VG3_view(game).x, 0);
    ck_assert_int_le(abs(VG3_view(game).y - start.y), 1);
    scroll(30, 10);
    ck_assert_int_le(abs(VG3_view(game).x - 62), 2);
}
END_TEST

void add_camera_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "camera");
    tcase_add_test(tests, the_target_pushes_the_dead_zone);
    tcase_add_test(tests, looking_ahead_never_jumps);
    tcase_add_test(tests, smoothing_halves_the_way_and_a_teleport_cuts);
    tcase_add_loop_test(tests, bounds_hold_at_any_zoom, 0, 4);
    tcase_add_test(tests, it_zooms_out_to_show_all_it_follows);
    tcase_add_loop_test(tests, an_area_beside_the_view_scrolls_it_and_turns_at_once_at_the_bounds,
                        0, 8);
    tcase_add_test(tests, no_camera_changes_the_hash);
    tcase_add_test(tests, a_load_puts_it_where_it_was_and_it_goes_on_alike);
    tcase_add_test(tests, rewinding_retraces_its_way);
    tcase_add_test(tests, a_new_level_starts_at_its_target);
    tcase_add_test(tests, what_a_smooth_camera_keeps_up_with_does_not_jitter);
    tcase_add_loop_test(tests, a_mistake_is_named_and_changes_nothing, 0,
                        (int)VGAG3_COUNT(mistakes));
    tcase_add_loop_test(tests, any_values_in_its_variables_still_draw, 0, 7);
}
