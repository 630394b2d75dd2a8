/* Levels, the camera and misuse, in a game with no window. */
#include "fixture.h"

#include <errno.h>
#include <string.h>

static int count(const char *oid)
{
    return VG3_query_all(fixture.game->ofstruct, &(struct vg3_filter){.oid = oid}, NULL, 0);
}

static int count_start(struct vg3_game *game)
{
    return VG3_var_add(game->ofstruct, "starts", 1);
}

static void write_levels(void)
{
    write_text("first.level", "width = 1000\nheight = 500\n[objects]\nactor 10 10\n");
    write_text("a rather long name.level",
               "width = 100\nheight = 50\nhint = hello\n[objects]\nblock 0 0\nblock 8 0\n");
    fixture.config.level = "first";
    fixture.config.f_start = count_start;
}

START_TEST(goto_changes_the_level_after_the_step_and_keeps_variables)
{
    write_levels();
    struct vg3_game *game = new_game();
    ck_assert_str_eq(VG3_game_level(game), "");
    ck_assert_int_eq(VG3_game_goto(game, "a rather long name"), 0);
    ck_assert(count("actor") == 1 && count("block") == 0);
    ck_assert_int_eq(VG3_game_run(game, 3), 0);
    ck_assert(count("actor") == 0 && count("block") == 2);
    ck_assert_str_eq(VG3_game_level(game), "a rather long name");
    ck_assert_str_eq(VG3_property_text(VG3_game_info(game), "hint", ""), "hello");
    ck_assert_int_eq(VG3_game_bounds(game).w, 100);
    ck_assert_int_eq(VG3_view(game).x, (100 - WIDTH) / 2);

    add_actor(game, 50, 30, 0);
    ck_assert(VG3_game_goto(game, NULL) == 0 && VG3_game_run(game, 1) == 0);
    ck_assert(count("actor") == 0 && count("block") == 2);
    ck_assert(VG3_game_goto(game, "") == 0 && VG3_game_run(game, 1) == 0);
    ck_assert(count("actor") == 1 && count("block") == 0);
    ck_assert_int_eq(VG3_var(game->ofstruct, "starts"), 4);
}
END_TEST

START_TEST(a_level_that_cannot_start_leaves_the_old_one)
{
    write_levels();
    write_text("odd.level", "[objects]\nblocc 0 0\n");
    struct vg3_game *game = new_game();
    ck_assert(VG3_game_goto(game, "absent") == 0 && VG3_game_run(game, 1) == -1);
    assert_error(ENOENT, "/absent.level");
    ck_assert(VG3_game_goto(game, "odd") == 0 && VG3_game_run(game, 1) == -1);
    assert_error(EINVAL, "odd.level:2");
    ck_assert(VG3_game_run(game, 1) == 0 && count("actor") == 1);
    char name[VGAG3_MAX_LEVEL_NAME + 2] = "";
    memset(name, 'x', VGAG3_MAX_LEVEL_NAME + 1);
    ck_assert_int_eq(VG3_game_goto(game, name), -1);
    assert_error(ENAMETOOLONG, "255");
}
END_TEST

static void leave_at_once(struct vg3_game *game, int step)
{
    if (step == 0 && VG3_game_level(game)[0] == '\0') {
        VG3_game_goto(game, "a rather long name");
    }
    VG3_var_add(game->ofstruct, "widths", VG3_game_bounds(game).w);
}

START_TEST(a_save_knows_its_level_but_the_hash_not_the_first_path)
{
    write_levels();
    fixture.on_step = leave_at_once;
    ck_assert_int_eq(play("--headless --frames 6 --level ./first.level"), 0);
    char straight[OUTPUT_SIZE];
    SDL_strlcpy(straight, strstr(fixture.out, " objects="), sizeof straight);
    ck_assert_int_eq(play("--headless --frames 3 --save a.save"), 0);
    ck_assert_int_eq(play("--headless --frames 3 --load a.save"), 0);
    ck_assert_str_eq(strstr(fixture.out, " objects="), straight);
}
END_TEST

static void assert_view(int x, int y)
{
    ck_assert_int_eq(VG3_view(fixture.game).x, x);
    ck_assert_int_eq(VG3_view(fixture.game).y, y);
}

START_TEST(the_camera_roams_or_follows_within_the_level)
{
    write_levels();
    struct vg3_game *game = new_game();
    VG3_script_hold(game, 0, "right", 1);
    VG3_script_hold(game, 0, "up", 1);
    ck_assert_int_eq(VG3_game_run(game, 10), 0);
    assert_view(60, 0);

    struct vg3_ofunc_object *actor = add_actor(game, 500, 490, 10);
    ck_assert(VG3_camera_follow(game, actor) == 0 && VG3_game_run(game, 1) == 0);
    assert_view(510 + (ACTOR - WIDTH) / 2, 500 - HEIGHT);
    VG3_free(game, actor);
    ck_assert_int_eq(VG3_game_run(game, 5), 0);
    assert_view(510 + (ACTOR - WIDTH) / 2, 500 - HEIGHT);
}
END_TEST

static int refuse(struct vg3_game *game)
{
    (void)game;
    VG3_seterror(EPERM, "not today");
    return -1;
}

static void misuse_inside(struct vg3_game *game, int step)
{
    (void)step;
    ck_assert_int_eq(VG3_game_draw(game, NULL), -1);
    VG3_game_free(game);
    assert_error(EBUSY, "between steps");
}

START_TEST(misuse_is_an_error)
{
    fixture.on_step = misuse_inside;
    struct vg3_game *game = new_game();
    ck_assert(VG3_game_run(game, 2) == 0 && fixture.steps == 2);
    ck_assert_int_eq(VG3_game_run(game, -1), -1);
    ck_assert_int_eq(VG3_game_step(NULL, NULL), -1);
    assert_error(EINVAL, "game is NULL");
    ck_assert_int_eq(VG3_camera_follow(game, &(struct vg3_ofunc_object){0}), -1);
    assert_error(EINVAL, "camera");
    ck_assert_int_eq(VG3_sound_define(game, "slow", &(int16_t){0}, 1, 1), -1);
    assert_error(EINVAL, "rate");
    ck_assert_ptr_null(VG3_game_new(NULL));
    fixture.config.f_start = refuse;
    ck_assert_ptr_null(new_game());
    assert_error(EPERM, "not today");
    fixture.config.width = -1;
    ck_assert_ptr_null(new_game());
    assert_error(EINVAL, "width");
}
END_TEST

void add_game_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "game");
    tcase_add_test(tests, goto_changes_the_level_after_the_step_and_keeps_variables);
    tcase_add_test(tests, a_level_that_cannot_start_leaves_the_old_one);
    tcase_add_test(tests, a_save_knows_its_level_but_the_hash_not_the_first_path);
    tcase_add_test(tests, the_camera_roams_or_follows_within_the_level);
    tcase_add_test(tests, misuse_is_an_error);
}
