/* Music, as it comes out of SDL's disk audio driver. */
#include "listening.h"

#include <math.h>
#include <stdio.h>
#include <vorbis/vorbisenc.h>

enum { LEVEL = 10000, FADE = 12, FADE_FRAMES = FADE * RATE / VGAG3_STEPS_PER_SECOND };

static void write_sides(void)
{
    write_level("left.wav", (struct frame){LEVEL, 0}, 1000, false);
    write_level("right.wav", (struct frame){0, LEVEL}, 1000, false);
}

static int count_heard(bool (*matches)(struct frame frame))
{
    int count = 0;
    int matching = 0;
    struct frame *frames = read_output(&count);
    for (int i = 0; i < count; i++) {
        matching += matches(frames[i]);
    }
    SDL_free(frames);
    return matching;
}

static bool has_both_sides(struct frame frame)
{
    return frame.left > 0 && frame.right > 0;
}

static bool dips_in_a_crossfade(struct frame frame)
{
    return has_both_sides(frame) && fabs(hypot(frame.left, frame.right) - LEVEL) > SLACK;
}

static void crossfade(struct vg3_game *game, int step)
{
    if (step == 0) {
        assert_heard(LEVEL, 0);
        ck_assert_int_eq(VG3_game_goto(game, "second"), 0);
    } else {
        wait_for_frames(FADE_FRAMES);
        assert_heard(0, LEVEL);
    }
}

START_TEST(a_level_crossfades_at_an_even_loudness)
{
    write_sides();
    write_text("first.level", "music = left\n[objects]\n");
    write_text("second.level", "music = right\nmusic_fade = 12\n[objects]\n");
    ck_assert_int_eq(play_to_file(crossfade, "--level first.level --frames 2"), 0);
    ck_assert_int_le(abs(count_heard(has_both_sides) - FADE_FRAMES), 100);
    ck_assert_int_eq(count_heard(dips_in_a_crossfade), 0);
}
END_TEST

static bool is_fading(struct frame frame)
{
    return frame.left > 0 && frame.left < LEVEL - 1;
}

static void fade_in_and_out(struct vg3_game *game, int step)
{
    VG3_music_with(game, step ? NULL : "left", &(struct vg3_music){.fade = FADE});
    wait_for_frames(FADE_FRAMES);
    assert_heard(step ? 0 : LEVEL, 0);
}

START_TEST(music_fades_in_and_out)
{
    write_sides();
    ck_assert_int_eq(play_to_file(fade_in_and_out, "--frames 2"), 0);
    ck_assert_int_le(abs(count_heard(is_fading) - 2 * FADE_FRAMES), FADE_FRAMES / 20);
}
END_TEST

static bool is_doubled(struct frame frame)
{
    return frame.left > LEVEL || frame.right > LEVEL;
}

static void go_back_and_forth(struct vg3_game *game, int step)
{
    VG3_music_with(game, step % 2 ? "right" : "left", &(struct vg3_music){.fade = FADE});
    wait_for_frames(step == 6 ? FADE_FRAMES : 0);
    if (step == 6) {
        assert_heard(LEVEL, 0);
    }
}

START_TEST(a_piece_that_is_fading_out_comes_back_without_an_echo)
{
    write_sides();
    ck_assert_int_eq(play_to_file(go_back_and_forth, "--frames 7"), 0);
    ck_assert_int_eq(count_heard(is_doubled), 0);
}
END_TEST

static bool is_left_at_level(struct frame frame)
{
    return frame.left == LEVEL;
}

static void play_once_twice(struct vg3_game *game, int step)
{
    VG3_music_with(game, step == 2 ? NULL : "left", &(struct vg3_music){.once = 1});
    wait_for_frames(1000);
}

START_TEST(music_plays_once_however_often_it_is_named)
{
    write_sides();
    ck_assert_int_eq(play_to_file(play_once_twice, "--frames 5"), 0);
    ck_assert_int_eq(count_heard(is_left_at_level), 2000);
}
END_TEST

/* A block of IMA ADPCM starts with a sample, and then all zero keeps that. */
static void write_adpcm(const char *path)
{
    enum { BLOCK = 256 };
    static const Uint16 format[] = {0x11, 1, RATE, 0, 22356, 0, BLOCK, 4, 2, 505};
    static const Uint8 blocks[2][BLOCK] = {{LEVEL & 0xff, LEVEL >> 8}, {LEVEL & 0xff, LEVEL >> 8}};
    write_wav_parts(path, format, VGAG3_COUNT(format), blocks, sizeof blocks, false);
}

static void play_as_both(struct vg3_game *game, int step)
{
    assert_heard(step ? LEVEL : 0, step ? LEVEL : 0);
    VG3_music(game, step == 0 ? "odd" : NULL);
    if (step == 1) {
        VG3_sound(game, "odd", &(struct vg3_sound){.loop = 1});
    }
}

START_TEST(unusual_wav_files_play_as_music_and_as_sounds)
{
    if (_i) {
        write_adpcm("odd.wav");
    } else {
        write_level("odd.wav", (struct frame){LEVEL, LEVEL}, 100, true);
    }
    ck_assert_int_eq(play_to_file(play_as_both, "--frames 3"), 0);
}
END_TEST

enum { PART = 8192, WAVE = 64 };

static void write_pages(FILE *file, ogg_stream_state *stream)
{
    for (ogg_page page; ogg_stream_flush(stream, &page);) {
        fwrite(page.header, 1, (size_t)page.header_len, file);
        fwrite(page.body, 1, (size_t)page.body_len, file);
    }
}

/* Three parts of a tone: on the left, on the right, and on the left again. */
static void write_ogg(const char *path, long rate, bool loops_the_middle)
{
    FILE *file = fopen(path, "wb");
    vorbis_info info;
    vorbis_comment tags;
    vorbis_dsp_state state;
    vorbis_block block;
    ogg_stream_state stream;
    ogg_packet packets[3];
    vorbis_info_init(&info);
    ck_assert(file && vorbis_encode_init_vbr(&info, 2, rate, 0.8F) == 0);
    vorbis_comment_init(&tags);
    if (loops_the_middle) {
        vorbis_comment_add(&tags, "LOOPSTART=8192");
        vorbis_comment_add(&tags, "LOOPLENGTH=8192");
    }
    vorbis_analysis_init(&state, &info);
    vorbis_block_init(&state, &block);
    ogg_stream_init(&stream, 1);
    vorbis_analysis_headerout(&state, &tags, &packets[0], &packets[1], &packets[2]);
    for (int i = 0; i < 3; i++) {
        ogg_stream_packetin(&stream, &packets[i]);
    }
    write_pages(file, &stream);
    float **sides = vorbis_analysis_buffer(&state, 3 * PART);
    for (int i = 0; i < 3 * PART; i++) {
        sides[i / PART == 1][i] = (float)(sin(i * 2 * M_PI / WAVE) / 2);
        sides[i / PART != 1][i] = 0;
    }
    vorbis_analysis_wrote(&state, 3 * PART);
    vorbis_analysis_wrote(&state, 0);
    while (vorbis_analysis_blockout(&state, &block) == 1) {
        vorbis_analysis(&block, &packets[0]);
        ogg_stream_packetin(&stream, &packets[0]);
    }
    write_pages(file, &stream);
    ogg_stream_clear(&stream);
    vorbis_block_clear(&block);
    vorbis_dsp_clear(&state);
    vorbis_comment_clear(&tags);
    vorbis_info_clear(&info);
    fclose(file);
}

/* The tone is past half its height for two thirds of the time. */
static bool is_loud_left(struct frame frame)
{
    return abs(frame.left) > INT16_MAX / 4;
}

static bool is_loud_right(struct frame frame)
{
    return abs(frame.right) > INT16_MAX / 4;
}

static struct vg3_music ogg_style;

static void play_ogg(struct vg3_game *game, int step)
{
    (void)step;
    VG3_music_with(game, "tune", &ogg_style);
    wait_for_frames(6 * PART);
}

START_TEST(ogg_is_converted_to_the_mixers_rate)
{
    ogg_style.once = 1;
    write_ogg("tune.ogg", RATE / 2, true);
    ck_assert_int_eq(play_to_file(play_ogg, "--frames 1"), 0);
    ck_assert_int_le(abs(count_heard(is_loud_left) - 4 * PART * 2 / 3), PART / 10);
    ck_assert_int_le(abs(count_heard(is_loud_right) - 2 * PART * 2 / 3), PART / 10);
}
END_TEST

START_TEST(ogg_loops_whole_or_by_its_tags)
{
    ogg_style.once = 0;
    write_ogg("tune.ogg", RATE, _i);
    ck_assert_int_eq(play_to_file(play_ogg, "--frames 1"), 0);
    if (_i) {
        ck_assert_int_le(abs(count_heard(is_loud_left) - PART * 2 / 3), PART / 10);
    } else {
        ck_assert_int_gt(count_heard(is_loud_left), 4 * PART * 6 / 10);
    }
    ck_assert_int_gt(count_heard(is_loud_right), (_i ? 5 : 2) * PART * 6 / 10);
}
END_TEST

void add_music_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "music");
    tcase_add_test(tests, a_level_crossfades_at_an_even_loudness);
    tcase_add_test(tests, music_fades_in_and_out);
    tcase_add_test(tests, a_piece_that_is_fading_out_comes_back_without_an_echo);
    tcase_add_test(tests, music_plays_once_however_often_it_is_named);
    tcase_add_loop_test(tests, unusual_wav_files_play_as_music_and_as_sounds, 0, 2);
    tcase_add_test(tests, ogg_is_converted_to_the_mixers_rate);
    tcase_add_loop_test(tests, ogg_loops_whole_or_by_its_tags, 0, 2);
}
