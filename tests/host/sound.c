/* What comes out of SDL's disk audio driver. Each sound is one constant level, so the output is
 * the sum of those that play. */
#include "listening.h"

#include <math.h>
#include <string.h>

enum { LONG_SOUND = 8 * RATE };
enum { HUM = 100, FAINT = 1000, ALARM = 5000 };

static void define_level(struct vg3_game *game, const char *name, int16_t level)
{
    static int16_t samples[LONG_SOUND];
    for (int i = 0; i < LONG_SOUND; i++) {
        samples[i] = level;
    }
    ck_assert_int_eq(VG3_sound_define(game, name, samples, LONG_SOUND, RATE), 0);
}

static int define_sounds(struct vg3_game *game)
{
    define_level(game, "hum", HUM);
    define_level(game, "faint", FAINT);
    define_level(game, "alarm", ALARM);
    return 0;
}

static int play_steps_to_disk(void (*on_step)(struct vg3_game *game, int step), const char *frames)
{
    fixture.config.f_start = define_sounds;
    return play_to_file(on_step, frames);
}

static int play_to_disk(void (*on_step)(struct vg3_game *game, int step))
{
    return play_steps_to_disk(on_step, "--frames 51");
}

static void pan_and_fade(struct vg3_game *game, int step)
{
    if (step == 0) {
        assert_heard(0, 0);
        VG3_sound(game, "alarm", &(struct vg3_sound){.from = {-4, 50, 8, 8}});
        assert_heard(ALARM, ALARM / 5);
        VG3_sound(game, "alarm", &(struct vg3_sound){.from = {10 * WIDTH, 50, 8, 8}});
        VG3_sound(game, "faint", &(struct vg3_sound){.from = {WIDTH * 3 / 2 - 4, 50, 8, 8}});
        assert_heard(ALARM + FAINT / 10, ALARM / 5 + FAINT / 2);
    }
}

START_TEST(sounds_are_panned_and_fade_out_of_view)
{
    ck_assert_int_eq(play_to_disk(pan_and_fade), 0);
}
END_TEST

static void hear_in_two_views(struct vg3_game *game, int step)
{
    if (step == 0) {
        const struct vg3_camera far = {.area = {5000, 0, 2, 2}, .screen = {0, 0, 80, 80}};
        const struct vg3_camera map = {.area = {9000, 0, 2, 2}, .minimap = 1};
        ck_assert(VG3_camera(game, 1, &far) == 0 && VG3_camera(game, 2, &map) == 0);
        VG3_sound(game, "faint", &(struct vg3_sound){.from = {9000, 0, 2, 2}});
        VG3_sound(game, "alarm", &(struct vg3_sound){.from = {4960, 0, 2, 2}});
        assert_heard(ALARM, ALARM / 5);
    }
}

START_TEST(a_sound_is_heard_in_the_nearest_view_but_no_minimap)
{
    ck_assert_int_eq(play_to_disk(hear_in_two_views), 0);
}
END_TEST

static void crowd_the_channels(struct vg3_game *game, int step)
{
    if (step == 0) {
        for (int i = 0; i < 1000; i++) {
            VG3_sound(game, "hum", NULL);
        }
        assert_heard(2 * HUM, 2 * HUM);
        VG3_sound(game, "faint", &(struct vg3_sound){.priority = -1});
    } else if (step == 14) {
        assert_heard(15 * HUM + FAINT, 15 * HUM + FAINT);
        VG3_sound(game, "alarm", &(struct vg3_sound){.priority = 5});
        assert_heard(15 * HUM + ALARM, 15 * HUM + ALARM);
        VG3_sound(game, "faint", &(struct vg3_sound){.priority = -1});
    } else if (step < 50) {
        VG3_sound(game, "hum", NULL);
    } else if (step == 50) {
        assert_heard(15 * HUM + ALARM, 15 * HUM + ALARM);
    }
}

START_TEST(the_least_important_sound_is_cut)
{
    ck_assert_int_eq(play_to_disk(crowd_the_channels), 0);
}
END_TEST

static void work_the_volume(struct vg3_game *game, int step)
{
    VG3_music(game, step < 12 ? "tune" : NULL);
    if (step == 0) {
        assert_heard(2000, 2000); /* long after the file's 100 samples */
        VG3_sound(game, "faint", NULL);
        VG3_volume(game, 50, 25);
        assert_heard(FAINT / 2 + 500, FAINT / 2 + 500);
        tap_key(SDL_SCANCODE_M);
    } else if (step == 4) {
        assert_heard(0, 0);
        VG3_volume(game, 100, 100);
        tap_key(SDL_SCANCODE_MINUS);
    } else if (step == 8) {
        assert_heard((FAINT + 2000) * 9 / 10, (FAINT + 2000) * 9 / 10);
    } else if (step == 12) {
        assert_heard(FAINT * 9 / 10, FAINT * 9 / 10);
    }
}

START_TEST(music_loops_under_volume_and_mute)
{
    write_wav("tune.wav", 2000);
    ck_assert_int_eq(play_to_disk(work_the_volume), 0);
}
END_TEST

static void add_the_music_late(struct vg3_game *game, int step)
{
    VG3_music(game, "tune");
    if (step == 150) {
        assert_heard(0, 0);
        write_wav("tune.wav", 2000);
    } else if (step == 220) {
        assert_heard(2000, 2000);
    }
}

START_TEST(missing_music_is_tried_again_each_second)
{
    ck_assert_int_eq(play_steps_to_disk(add_the_music_late, "--frames 221"), 1);
    ck_assert_int_eq(count_of(fixture.err, "tune.wav: no such file"), 1);
}
END_TEST

static void play_files(struct vg3_game *game, int step)
{
    VG3_sound(game, "beep", &(struct vg3_sound){.vary = step > 0});
    VG3_sound(game, "broken", NULL);
    VG3_sound(game, "absent", NULL);
    VG3_music(game, step % 2 ? "broken" : NULL);
    if (step == 1) {
        wait_for_frames(0);
    }
}

START_TEST(files_play_and_bad_ones_are_named_once)
{
    write_wav("beep.wav", 3000);
    write_text("broken.wav", "RIFF and then nothing that makes sense");
    ck_assert_int_eq(play_to_disk(play_files), 1);
    ck_assert_int_eq(count_of(fixture.err, "/broken.wav: cannot read the sound"), 1);
    ck_assert_int_eq(count_of(fixture.err, "/broken.wav: cannot play the music"), 1);
    ck_assert_int_eq(count_of(fixture.err, "absent.wav: no such file"), 1);
    size_t size = 0;
    int16_t *samples = SDL_LoadFile("out.raw", &size);
    int loudest = 0;
    for (size_t i = 0; i < size / sizeof *samples; i++) {
        loudest = SDL_max(loudest, samples[i]);
    }
    SDL_free(samples);
    ck_assert_int_ge(loudest, 3000 - SLACK);
}
END_TEST

static void make_noise(struct vg3_game *game, int step)
{
    VG3_sound(game, "hum", NULL);
    VG3_music(game, "tune");
    VG3_mute(game, step % 2);
}

START_TEST(without_a_sound_device_it_runs_silent_and_says_so_once)
{
    /* The first is no driver; the second starts, and then has no device to open. */
    setenv("SDL_AUDIODRIVER", _i ? "disk" : "none", 1);
    setenv("SDL_DISKAUDIOFILE", "nowhere/out.raw", 1);
    write_wav("hum.wav", HUM);
    write_wav("tune.wav", HUM);
    fixture.on_step = make_noise;
    ck_assert_int_eq(play("--frames 10"), 0);
    ck_assert_int_eq(fixture.steps, 10);
    ck_assert_int_eq(count_of(fixture.err, "\n"), 1);
    ck_assert_ptr_nonnull(strstr(fixture.err, "demo: playing without sound: "));
}
END_TEST

START_TEST(a_headless_run_names_each_missing_file_once)
{
    write_text("Hum.OGG", "is not found");
    fixture.on_step = make_noise;
    ck_assert_int_eq(play("--headless --frames 10"), 1);
    ck_assert_int_eq(fixture.steps, 10);
    ck_assert_int_eq(count_of(fixture.err, "/Hum.OGG; letter case counts"), 1);
    ck_assert_int_eq(count_of(fixture.err, "tune.wav: no such file"), 1);

    write_text("tune.wav", "is found, and not read");
    fixture.config.f_setup = define_sounds;
    ck_assert_int_eq(play("--headless --frames 10"), 0);
    ck_assert_str_eq(fixture.err, "");
}
END_TEST

enum { LOUD = 30000, WAVE = 100 };

static int stacked_steps;

static void stack_loud_sounds(struct vg3_game *game, int step)
{
    static int16_t wave[20 * WAVE];
    if (step == 0) {
        for (size_t i = 0; i < VGAG3_COUNT(wave); i++) {
            wave[i] = (int16_t)(LOUD * sin((double)i * 2 * M_PI / WAVE));
        }
        ck_assert_int_eq(VG3_sound_define(game, "boom", wave, VGAG3_COUNT(wave), RATE), 0);
    }
    if (step < stacked_steps) {
        VG3_sound(game, "boom", NULL);
        VG3_sound(game, "boom", NULL);
    } else if (step == 20) {
        wait_for_frames(RATE);
        VG3_sound(game, "alarm", NULL);
        assert_heard(ALARM, ALARM);
    }
}

START_TEST(stacked_sounds_do_not_clip)
{
    stacked_steps = _i ? VGAG3_CHANNELS / 2 : 1;
    ck_assert_int_eq(play_to_disk(stack_loud_sounds), 0);
    int count = 0;
    int loudest = 0;
    int flat = 0;
    struct frame *frames = read_output(&count);
    for (int i = 2; i < count; i++) {
        const int sample = frames[i].left;
        loudest = SDL_max(loudest, abs(sample));
        flat += abs(sample) > LOUD && sample == frames[i - 1].left && sample == frames[i - 2].left;
    }
    SDL_free(frames);
    ck_assert_int_gt(loudest, LOUD);
    ck_assert_int_lt(loudest, INT16_MAX);
    ck_assert_int_eq(flat, 0);
}
END_TEST

static const struct vg3_sound looping = {.loop = 1};

/* Loops follow after a step, so each step hears what the one before it asked for. */
static void ask_for_loops(struct vg3_game *game, int step)
{
    static const struct frame heard[] = {{0, 0}, {1000, 1000}, {1000, 1000}, {500, 100},
                                         {0, 0}, {1000, 1000}, {0, 0},       {0, 0}};
    assert_heard(heard[step].left, heard[step].right);
    for (int i = 0; i < 100 && (step == 0 || step == 1 || step == 4 || step == 5); i++) {
        VG3_sound(game, "engine", &looping);
    }
    if (step == 2) {
        VG3_sound(game, "engine", &(struct vg3_sound){.loop = 1, .volume = 10});
        VG3_sound(game, "engine",
                  &(struct vg3_sound){.loop = 1, .volume = 50, .from = {-4, 50, 8, 8}});
        VG3_sound(game, "engine", &(struct vg3_sound){.loop = 1, .volume = 20});
    } else if (step == 5) {
        VG3_sound_stop(game, "engine");
    }
}

START_TEST(a_loop_plays_once_for_all_while_it_is_asked_for)
{
    write_wav("engine.wav", 1000);
    ck_assert_int_eq(play_to_file(ask_for_loops, "--frames 8"), 0);
}
END_TEST

/* An actor's engine runs while it lives. */
static void run_engines(struct vg3_game *game, int step)
{
    if (step == 0) {
        add_actor(game, 0, 0, 0);
    }
    if (VG3_query_all(game->ofstruct, NULL, NULL, 0) > 0) {
        VG3_sound(game, "engine", &looping);
    }
}

static void pause_load_and_rewind(int frame)
{
    static const struct {
        int heard;
        SDL_Scancode key;
    } scenes[] = {
        {1000, SDL_SCANCODE_F5},   {1000, SDL_SCANCODE_P}, {0, SDL_SCANCODE_P},
        {1000, SDL_SCANCODE_K},    {0, SDL_SCANCODE_F9},   {1000, SDL_SCANCODE_BACKSPACE},
        {0, SDL_SCANCODE_UNKNOWN}, {1000, SDL_SCANCODE_L}, {0, SDL_SCANCODE_ESCAPE},
    };
    const size_t scene = (size_t)frame / 5;
    if (frame % 5 != 4 || scene >= VGAG3_COUNT(scenes)) {
        return;
    }
    assert_heard(scenes[scene].heard, scenes[scene].heard);
    const SDL_Scancode key = scenes[scene].key;
    push_key(SDL_SCANCODE_BACKSPACE, false);
    if (key == SDL_SCANCODE_K) {
        VG3_ofunc_objlist_call_free(fixture.game->ofstruct, fixture.game, "actor");
    } else if (key == SDL_SCANCODE_L) {
        ck_assert_int_eq(VG3_game_goto(fixture.game, "other"), 0);
    } else if (key == SDL_SCANCODE_BACKSPACE) {
        push_key(key, true);
    } else {
        tap_key(key);
    }
}

START_TEST(a_loop_follows_pause_death_load_rewind_and_level)
{
    write_wav("engine.wav", 1000);
    write_text("other.level", "[objects]\n");
    fixture.on_frame = pause_load_and_rewind;
    ck_assert_int_eq(play_to_file(run_engines, "--frames 60"), 0);
    ck_assert_int_ge(fixture.frames, 45);
}
END_TEST

static void open_a_menu(struct vg3_game *game, int step)
{
    VG3_sound(game, "engine", &looping);
    VG3_music(game, "tune");
    if (step == 1) {
        assert_heard(4000, 4000);
        ck_assert_int_eq(VG3_setting_set(game, "sound", 50), 0);
        ck_assert_int_eq(VG3_setting_set(game, "music", 25), 0);
    } else if (step == 4) {
        assert_heard(2000, 1000);
        ck_assert_int_eq(VG3_menu_open(game, 0, "shop"), 0);
    }
}

static void list_the_shop(struct vg3_game *game, int player)
{
    (void)player;
    VG3_menu_item(game, "Buy");
}

static void listen_in_the_menu(int frame)
{
    if (frame == 15) {
        assert_heard(0, 1000);
    }
}

START_TEST(the_player_has_two_volumes_and_a_menu_silences_loops)
{
    write_level("engine.wav", (struct frame){4000, 0}, 100, false);
    write_level("tune.wav", (struct frame){0, 4000}, 100, false);
    static const struct vg3_menu menus[] = {{"shop", .f_rows = list_the_shop}, {0}};
    fixture.config.menus = menus;
    fixture.on_frame = listen_in_the_menu;
    ck_assert_int_eq(play_to_file(open_a_menu, "--frames 20"), 0);
    ck_assert_int_gt(fixture.frames, 15);
}
END_TEST

static void stop_sounds(struct vg3_game *game, int step)
{
    if (step == 0) {
        VG3_sound(game, "faint", NULL);
        VG3_sound(game, "faint", NULL);
        VG3_sound(game, "alarm", NULL);
        VG3_sound_stop(game, "unknown");
        assert_heard(2 * FAINT + ALARM, 2 * FAINT + ALARM);
        VG3_sound_stop(game, "faint");
        assert_heard(ALARM, ALARM);
        VG3_sound_stop(game, NULL);
        assert_heard(0, 0);
    }
}

START_TEST(sounds_stop_by_name_or_all_at_once)
{
    ck_assert_int_eq(play_to_disk(stop_sounds), 0);
}
END_TEST

static void play_at_two_pitches(struct vg3_game *game, int step)
{
    VG3_sound(game, step ? "right" : "left", &(struct vg3_sound){.pitch = step ? 200 : 50});
    wait_for_frames(2000);
}

START_TEST(pitch_changes_the_speed)
{
    write_level("left.wav", (struct frame){1000, 0}, 1000, false);
    write_level("right.wav", (struct frame){0, 1000}, 1000, false);
    ck_assert_int_eq(play_to_file(play_at_two_pitches, "--frames 2"), 0);
    int count = 0;
    int left = 0;
    int right = 0;
    struct frame *frames = read_output(&count);
    for (int i = 0; i < count; i++) {
        left += frames[i].left == 1000;
        right += frames[i].right == 1000;
    }
    SDL_free(frames);
    ck_assert_int_eq(left, 2000);
    ck_assert_int_eq(right, 500);
}
END_TEST

static void change_the_files(struct vg3_game *game, int step)
{
    VG3_sound(game, "engine", &looping);
    VG3_music(game, "tune");
    if (step == 60) {
        assert_heard(1000, 2000);
        write_level("engine.wav", (struct frame){3000, 0}, 200, false);
        write_level("tune.wav", (struct frame){0, 4000}, 200, false);
    } else if (step == 240) {
        assert_heard(3000, 4000);
        write_text("engine.wav", "half written");
        write_text("tune.wav", "");
    } else if (step == 420) {
        assert_heard(3000, 4000);
    }
}

START_TEST(changed_files_are_reloaded_and_broken_ones_are_not)
{
    write_level("engine.wav", (struct frame){1000, 0}, 100, false);
    write_level("tune.wav", (struct frame){0, 2000}, 100, false);
    play_to_file(change_the_files, "--frames 421");
    ck_assert_int_eq(fixture.steps, 421);
    ck_assert_int_eq(count_of(fixture.err, "engine.wav: cannot read the sound"), 1);
    ck_assert_int_eq(count_of(fixture.err, "tune.wav: cannot play the music: the file is empty"),
                     1);
}
END_TEST

void add_sound_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "sound");
    tcase_add_test(tests, sounds_are_panned_and_fade_out_of_view);
    tcase_add_test(tests, a_sound_is_heard_in_the_nearest_view_but_no_minimap);
    tcase_add_test(tests, the_least_important_sound_is_cut);
    tcase_add_test(tests, music_loops_under_volume_and_mute);
    tcase_add_test(tests, missing_music_is_tried_again_each_second);
    tcase_add_test(tests, files_play_and_bad_ones_are_named_once);
    tcase_add_test(tests, a_headless_run_names_each_missing_file_once);
    tcase_add_test(tests, a_loop_plays_once_for_all_while_it_is_asked_for);
    tcase_add_test(tests, a_loop_follows_pause_death_load_rewind_and_level);
    tcase_add_test(tests, the_player_has_two_volumes_and_a_menu_silences_loops);
    tcase_add_test(tests, sounds_stop_by_name_or_all_at_once);
    tcase_add_test(tests, pitch_changes_the_speed);
    tcase_add_test(tests, changed_files_are_reloaded_and_broken_ones_are_not);
    tcase_add_loop_test(tests, stacked_sounds_do_not_clip, 0, 2);
    tcase_add_loop_test(tests, without_a_sound_device_it_runs_silent_and_says_so_once, 0, 2);
}
