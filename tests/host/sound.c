/* What comes out of SDL's disk audio driver. Each sound is one constant level, so the output is
 * the sum of those that play. */
#include "fixture.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { RATE = 44100, LONG_SOUND = 8 * RATE, BUFFER_BYTES = 4096, SLACK = 20 };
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

/* Writes a WAV file of 100 samples. */
static void write_wav(const char *path, int16_t level)
{
    enum { BYTES = 200 };
    SDL_RWops *file = SDL_RWFromFile(path, "wb");
    ck_assert_ptr_nonnull(file);
    const Uint32 header[] = {SDL_FOURCC('R', 'I', 'F', 'F'),
                             36 + BYTES,
                             SDL_FOURCC('W', 'A', 'V', 'E'),
                             SDL_FOURCC('f', 'm', 't', ' '),
                             16,
                             1 | 1 << 16,
                             RATE,
                             2 * RATE,
                             2 | 16 << 16,
                             SDL_FOURCC('d', 'a', 't', 'a'),
                             BYTES};
    for (size_t i = 0; i < VGAG3_COUNT(header); i++) {
        SDL_WriteLE32(file, header[i]);
    }
    for (int i = 0; i < BYTES / 2; i++) {
        SDL_WriteLE16(file, (Uint16)level);
    }
    SDL_RWclose(file);
}

static off_t bytes_out(void)
{
    struct stat status;
    ck_assert_int_eq(stat("out.raw", &status), 0);
    return status.st_size;
}

/* Waits until what was mixed before this call is surely out, and checks what follows it. */
static void assert_heard(int left, int right)
{
    const off_t place = (bytes_out() / BUFFER_BYTES + 3) * BUFFER_BYTES;
    while (bytes_out() < place + 4) {
        usleep(1000);
    }
    int16_t frame[2] = {0};
    const int file = open("out.raw", O_RDONLY);
    ck_assert(pread(file, frame, sizeof frame, place) == sizeof frame);
    close(file);
    ck_assert_msg(abs(frame[0] - left) <= SLACK + left / 50 &&
                      abs(frame[1] - right) <= SLACK + right / 50,
                  "step %d: heard %d and %d, not %d and %d", fixture.steps - 1, frame[0], frame[1],
                  left, right);
}

static int play_steps_to_disk(void (*on_step)(struct vg3_game *game, int step), const char *frames)
{
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", "out.raw", 1);
    setenv("SDL_DISKAUDIODELAY", "10", 1);
    fixture.config.f_start = define_sounds;
    fixture.on_step = on_step;
    return play(frames);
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
        const off_t wanted = bytes_out() + (off_t)3 * BUFFER_BYTES;
        while (bytes_out() < wanted) {
            usleep(1000);
        }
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
    fixture.on_step = make_noise;
    ck_assert_int_eq(play("--headless --frames 10"), 1);
    ck_assert_int_eq(fixture.steps, 10);
    ck_assert_int_eq(count_of(fixture.err, "hum.wav: no such file"), 1);
    ck_assert_int_eq(count_of(fixture.err, "tune.wav: no such file"), 1);

    write_text("tune.wav", "is found, and not read");
    fixture.config.f_setup = define_sounds;
    ck_assert_int_eq(play("--headless --frames 10"), 0);
    ck_assert_str_eq(fixture.err, "");
}
END_TEST

void add_sound_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "sound");
    tcase_add_test(tests, sounds_are_panned_and_fade_out_of_view);
    tcase_add_test(tests, the_least_important_sound_is_cut);
    tcase_add_test(tests, music_loops_under_volume_and_mute);
    tcase_add_test(tests, missing_music_is_tried_again_each_second);
    tcase_add_test(tests, files_play_and_bad_ones_are_named_once);
    tcase_add_test(tests, a_headless_run_names_each_missing_file_once);
    tcase_add_loop_test(tests, without_a_sound_device_it_runs_silent_and_says_so_once, 0, 2);
}
