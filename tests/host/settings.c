/* Settings: their values, the world's copy, and the file. */
#include "fixture.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

#define FILE_NAME "demo/settings.txt"

static const struct vg3_setting settings[] = {
    {"difficulty", "Difficulty", .initial = 1, .choices = "Easy, Normal, Hard"},
    {"bias", .min = -5, .max = 5},
    {"language", .choices = "English, Polski", .is_local = 1},
    {0},
};

static int first_difficulty;

static int start(struct vg3_game *game)
{
    first_difficulty = VG3_setting(game, "difficulty");
    add_actor(game, 0, 0, first_difficulty);
    return 0;
}

static void add_bias(struct vg3_game *game, int step)
{
    (void)step;
    VG3_var_add(game->ofstruct, "sum", VG3_setting(game, "bias"));
}

static void use_settings(const char *text, size_t size)
{
    fixture.config.settings = settings;
    fixture.config.f_start = start;
    if (text) {
        mkdir("demo", 0700);
        FILE *file = fopen(FILE_NAME, "wb");
        ck_assert(file && fwrite(text, 1, size, file) == size && fclose(file) == 0);
    }
}
#define USE_SETTINGS(literal) use_settings(literal, sizeof(literal) - 1)

static void assert_file(const char *expected, size_t size)
{
    size_t found = 0;
    char *text = SDL_LoadFile(FILE_NAME, &found);
    ck_assert_msg(text && found == size && memcmp(text, expected, size) == 0, "it has: %s", text);
    SDL_free(text);
}
#define ASSERT_FILE(literal) assert_file(literal, sizeof(literal) - 1)

static void change_bias(int frame)
{
    if (frame == 3) {
        VG3_setting_set(fixture.game, "bias", -4);
    } else if (frame == 8) {
        ck_assert_int_eq(VG3_var(fixture.game->ofstruct, "sum"), -20);
    }
}

START_TEST(a_recording_replays_with_other_settings_and_leaves_the_file_alone)
{
    USE_SETTINGS("difficulty = hard\n");
    fixture.on_step = add_bias;
    fixture.on_frame = change_bias;
    ck_assert_int_eq(play("--frames 12 --record a.play"), 0);
    ck_assert_int_eq(first_difficulty, 2);
    ASSERT_FILE("difficulty = hard\nbias = -4\n");

    USE_SETTINGS("difficulty = Easy\n");
    ck_assert_int_eq(play("--replay a.play --record b.play"), 0);
    ck_assert_int_eq(first_difficulty, 2);
    ck_assert_int_eq(play("--replay b.play --headless"), 0);
    ck_assert_int_eq(first_difficulty, 2);
    ck_assert_int_eq(play("--frames 1 --headless"), 0);
    ck_assert_int_eq(first_difficulty, 1);
    ASSERT_FILE("difficulty = Easy\n");
}
END_TEST

static void read_language(struct vg3_game *game, int step)
{
    (void)step;
    ck_assert_int_eq(VG3_setting(game, "language"), 0);
}

START_TEST(a_local_setting_stays_out_of_the_world)
{
    use_settings(NULL, 0);
    struct vg3_game *game = new_game();
    VG3_game_run(game, 2);
    const uint64_t hash = VG3_hash(game->ofstruct);
    game = new_game();
    ck_assert(VG3_setting_set(game, "language", 1) == 0 && VG3_setting_set(game, "music", 0) == 0);
    VG3_game_run(game, 2);
    ck_assert(VG3_hash(game->ofstruct) == hash && VG3_setting(game, "language") == 1);
    fixture.on_step = read_language;
    ck_assert_int_eq(VG3_game_run(game, 1), -1);
    assert_error(EPERM, "\"language\" is local");
}
END_TEST

START_TEST(mistakes_with_settings_are_named)
{
    use_settings(NULL, 0);
    ck_assert_int_eq(VG3_setting_set(new_game(), "bias", 6), -1);
    assert_error(ERANGE, "-5..5");
    ck_assert_int_eq(VG3_setting_set(fixture.game, "speed", 1), -1);
    assert_error(ENOENT, "\"speed\"");
    static const struct vg3_setting wrong[][2] = {{{.name = "Music"}},
                                                  {{.name = "a = b"}},
                                                  {{"lives", .min = 1, .max = 9}},
                                                  {{"size", .max = VGAG3_MAX_SETTING + 1}}};
    for (size_t i = 0; i < VGAG3_COUNT(wrong); i++) {
        fixture.config.settings = wrong[i];
        ck_assert_ptr_null(new_game());
        assert_error(i == 0 ? EEXIST : EINVAL, wrong[i][0].name);
    }
}
END_TEST

static void edit_while_running(int frame)
{
    struct vg3_game *game = fixture.game;
    if (frame == 1) {
        ck_assert(VG3_setting(game, "music") == 40 && VG3_setting(game, "sound") == 100);
        ck_assert(VG3_setting(game, "language") == 1 && VG3_setting(game, "bias") == 3);
        ck_assert_str_eq(VG3_bindings(game), "jump.0.keys = Q\n");
        VG3_setting_set(game, "music", 50);
        VG3_bind(game, 0, "jump", VGAG3_KEYS, NULL);
        VG3_bind(game, 1, "fire", VGAG3_PAD, "y");
        FILE *file = fopen(FILE_NAME, "a");
        ck_assert(file && fputs("\nshake=0", file) >= 0 && fclose(file) == 0);
    }
}

START_TEST(an_edited_file_loses_nothing)
{
    USE_SETTINGS(
        "\xef\xbb\xbf MUSIC\t=40 \r\n# mine\r\n\r\nsound = loud\rfuture = 1\n"
        "\xff\0junk\r\njump.0.keys = Q\r\nfire.9.pad = a\r\nlanguage = polski\r\nbias = 3");
    fixture.on_frame = edit_while_running;
    ck_assert_int_eq(play("--frames 4"), 0);
    ck_assert_int_eq(count_of(fixture.err, "the line is skipped"), 4);
    ck_assert_ptr_nonnull(strstr(fixture.err, "settings.txt:4: \"loud\""));
    ASSERT_FILE("\xef\xbb\xbfmusic = 50\r\n# mine\r\n\r\nsound = loud\rfuture = 1\n"
                "\xff\0junk\r\nfire.9.pad = a\r\nlanguage = polski\r\nbias = 3\nshake=0\r\n"
                "fire.1.pad = y\r\n");
}
END_TEST

static int volume_seen;

static void turn_down(int frame)
{
    if (frame == 1) {
        volume_seen = VG3_setting(fixture.game, "volume");
        tap_key(SDL_SCANCODE_MINUS);
    }
}

START_TEST(the_volume_keys_last_from_run_to_run)
{
    ck_assert_int_eq(play("--frames 4"), 0);
    ck_assert_ptr_null(SDL_LoadFile(FILE_NAME, NULL));
    fixture.on_frame = turn_down;
    for (int volume = 100; volume > 70; volume -= 10) {
        ck_assert_int_eq(play("--frames 4"), 0);
        ck_assert_int_eq(volume_seen, volume);
        ck_assert_str_eq(fixture.err, "");
    }
    USE_SETTINGS("\xff\xfev\0o\0l\0u\0m\0e\0=\0"
                 "3\0"
                 "0\0");
    ck_assert_int_eq(play("--frames 4"), 0);
    ASSERT_FILE("volume = 20\n");
}
END_TEST

START_TEST(a_file_that_cannot_be_read_is_not_replaced)
{
    USE_SETTINGS("\xff\xfe\0\xd8x"); /* half a character of UTF-16 */
    fixture.on_frame = turn_down;
    ck_assert_int_eq(play("--frames 100"), 0);
    ck_assert_int_eq(count_of(fixture.err, "the settings are not saved"), 1);
    ASSERT_FILE("\xff\xfe\0\xd8x");
}
END_TEST

void add_setting_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "settings");
    tcase_add_test(tests, a_recording_replays_with_other_settings_and_leaves_the_file_alone);
    tcase_add_test(tests, a_local_setting_stays_out_of_the_world);
    tcase_add_test(tests, mistakes_with_settings_are_named);
    tcase_add_test(tests, an_edited_file_loses_nothing);
    tcase_add_test(tests, the_volume_keys_last_from_run_to_run);
    tcase_add_test(tests, a_file_that_cannot_be_read_is_not_replaced);
}
