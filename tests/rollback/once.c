/* What a step does outside the world happens once, however often the step runs. */
#include "host/audio/music.h"
#include "host/base/host.h"
#include "host/listening.h"
#include "machines.h"

#include <stdio.h>
#include <unistd.h>

static void (*on_step)(struct vg3_game *game, int step);

static void call_with_world_step(struct vg3_game *game, int runs)
{
    (void)runs;
    on_step(game, (int)VG3_step_count(game->ofstruct));
}

static int start_actor(struct vg3_game *game)
{
    add_actor(game, 0, 0, 0);
    return 0;
}

static struct vg3_game *start_two(void (*callback)(struct vg3_game *game, int step))
{
    on_step = callback;
    fixture.on_step = call_with_world_step;
    fixture.config.f_start = start_actor;
    start_machines(2);
    return machines[0].game;
}

static void hold(int seat, const char *action, int down)
{
    ck_assert_int_eq(VG3_script_hold(machines[seat].game, 0, action, down), 0);
}

static void ring(struct vg3_game *game, int step)
{
    if (step == 5 + VG3_held(game, 1, "left") || VG3_pressed(game, 1, "fire")) {
        VG3_sound(game, "bell", NULL);
    }
}

static int count_voices(const struct vg3_game *game)
{
    const struct voices *voices = vg3_mixer_lock(game->host->mixer);
    int count = 0;
    for (int i = 0; i < VGAG3_CHANNELS; i++) {
        count += voices->sounds[i].is_playing;
    }
    vg3_mixer_unlock(game->host->mixer);
    return count;
}

START_TEST(a_sound_plays_once_though_its_step_moves_and_a_new_one_plays_late)
{
    static int16_t samples[8000 * 200];
    struct vg3_game *game = start_two(ring);
    ck_assert_int_eq(vg3_mixer_open(game->host->mixer), 0);
    ck_assert_int_eq(VG3_sound_define(game, "bell", samples, (int)VGAG3_COUNT(samples), 8000), 0);
    hold(1, "left", 1);
    run_apart(10);
    ck_assert_int_eq(count_voices(game), 1);
    settle();
    ck_assert_int_eq(count_voices(game), 1);
    hold(1, "fire", 1);
    run_apart(10);
    ck_assert_int_eq(count_voices(game), 1);
    settle();
    ck_assert_int_eq(count_voices(game), 2);
}
END_TEST

static void burst(struct vg3_game *game, int step)
{
    const struct vg3_burst how = {.count = 1, .color = GREEN, .speed = 1, .steps = 3000, .size = 1};
    if (step == 3) {
        VG3_particles(game, (struct vg3_rect){20, 20, 40, 40}, &how);
    }
    if (VG3_pressed(game, 1, "fire")) {
        VG3_particles(game, (struct vg3_rect){120, 20, 30, 40}, &how);
    }
}

static int count_green(struct vg3_game *game, int left, int right)
{
    static uint32_t pixels[WIDTH * HEIGHT];
    ck_assert_int_eq(VG3_game_draw(game, pixels), 0);
    int count = 0;
    for (int at = 0; at < WIDTH * HEIGHT; at++) {
        count += at % WIDTH >= left && at % WIDTH < right && (pixels[at] & WHITE) == GREEN;
    }
    return count;
}

START_TEST(particles_outlast_a_rollback_and_a_new_burst_is_where_it_belongs)
{
    struct vg3_game *game = start_two(burst);
    hold(1, "fire", 1);
    run_apart(6);
    ck_assert(count_green(game, 0, 100) == 1 && count_green(game, 100, WIDTH) == 0);
    settle();
    ck_assert(count_green(game, 0, 100) == 1 && count_green(game, 100, WIDTH) == 1);
}
END_TEST

/* The server's guess is that player 1 does nothing. */
static void end_unless_left(struct vg3_game *game, int step)
{
    if (step == 3 && !VG3_held(game, 1, "left")) {
        VG3_best_offer(game, 50);
        VG3_slot_save(game, "end");
        VG3_setting_set(game, "volume", 10);
        VG3_game_quit(game);
    }
}

START_TEST(what_cannot_be_undone_waits_for_its_step_to_be_confirmed)
{
    const bool is_guess_right = _i;
    struct vg3_game *game = start_two(end_unless_left);
    hold(1, "left", !is_guess_right);
    run_apart(10);
    for (int round = 0; round < 2; round++) {
        const bool is_done = round == 1 && is_guess_right;
        ck_assert_int_eq(VG3_best(game), is_done ? 50 : 0);
        ck_assert_int_eq(VG3_setting(game, "volume"), is_done ? 10 : 100);
        ck_assert_int_eq(access("machine0/end.save", F_OK) == 0, is_done);
        ck_assert_int_eq(vg3_rollback_may_step(machines[0].rollback), !is_done);
        settle();
    }
    ck_assert_int_eq(access("machine1/end.save", F_OK), -1);
    ck_assert_uint_eq(progress_of(0).settled, progress_of(1).settled);
    ck_assert_int_eq(progress_of(0).settled < 10, is_guess_right);
    ck_assert_uint_eq(hash_of(game), hash_of(machines[1].game));
}
END_TEST

static void leave_unless_left(struct vg3_game *game, int step)
{
    if (step == 3 && !VG3_held(game, 1, "left")) {
        VG3_game_goto(game, "cave");
    }
}

static const struct stream *playing_stream(const struct vg3_game *game)
{
    const struct voices *voices = vg3_mixer_lock(game->host->mixer);
    const struct stream *stream = NULL;
    for (int i = 0; i < MUSIC_VOICES; i++) {
        const struct voice *voice = &voices->music[i];
        stream = voice->is_playing && voice->fade_change <= 0 ? voice->stream : stream;
    }
    vg3_mixer_unlock(game->host->mixer);
    return stream;
}

static const char *music_of(const struct vg3_game *game)
{
    return vg3_music_named(game->host->music).piece->name;
}

START_TEST(a_rollback_across_levels_reads_no_file_and_leaves_the_right_music)
{
    const bool is_guess_right = _i;
    write_wav("birds.wav", 100);
    write_wav("drips.wav", 200);
    write_text("hill.level", "music = birds\nwidth = 500\n");
    write_text("cave.level", "music = drips\nwidth = 700\n");
    fixture.config.level = "hill";
    struct vg3_game *game = start_two(leave_unless_left);
    ck_assert_int_eq(vg3_mixer_open(game->host->mixer), 0);
    hold(1, "left", !is_guess_right);
    run_apart(6);
    ck_assert_str_eq(VG3_game_level(game), "cave");
    const struct stream *stream = playing_stream(game);
    ck_assert(stream && remove("hill.level") == 0 && remove("cave.level") == 0);
    ck_assert(remove("drips.wav") == 0);
    settle();
    ck_assert_str_eq(VG3_game_level(game), is_guess_right ? "cave" : "");
    ck_assert_int_eq(VG3_game_bounds(game).w, is_guess_right ? 700 : 500);
    ck_assert_str_eq(music_of(game), is_guess_right ? "drips" : "birds");
    ck_assert(playing_stream(game) && (playing_stream(game) == stream) == is_guess_right);
}
END_TEST

static void go_round_levels(struct vg3_game *game, int step)
{
    VG3_game_goto(game, (char[]){(char)('a' + (step + VG3_held(game, 1, "left")) % 9), '\0'});
}

START_TEST(a_rollback_may_cross_more_levels_than_are_kept)
{
    for (int i = 0; i < 9; i++) {
        char name[16];
        char text[32];
        snprintf(name, sizeof name, "%c.level", 'a' + i);
        snprintf(text, sizeof text, "width = %d\n", 500 + i);
        write_text(name, text);
    }
    struct vg3_game *game = start_two(go_round_levels);
    hold(1, "left", 1);
    run_apart(20);
    ck_assert(VG3_game_draw(game, NULL) == 0 && VG3_game_bounds(game).w == 500 + 19 % 9);
    settle();
    ck_assert(VG3_game_draw(game, NULL) == 0 && VG3_game_bounds(game).w == 500 + 20 % 9);
}
END_TEST

static void name_music(struct vg3_game *game, int step)
{
    if (step == 2) {
        VG3_music(game, "boss");
    }
}

START_TEST(a_joiner_gets_the_music)
{
    start_two(name_music);
    run_apart(5);
    settle();
    ck_assert_str_eq(music_of(join(2)->game), "boss");
}
END_TEST

START_TEST(a_step_that_fails_only_on_a_wrong_guess_does_not_end_the_game)
{
    struct vg3_game *game = start_two(leave_unless_left); /* and there is no such level */
    hold(1, "left", 1);
    run_apart(6);
    settle();
    ck_assert_uint_eq(progress_of(0).settled, 6);
    ck_assert_uint_eq(hash_of(game), hash_of(machines[1].game));
}
END_TEST

void add_once_tests(Suite *suite)
{
    TCase *tests = add_online_case(suite, "once");
    tcase_add_test(tests, a_sound_plays_once_though_its_step_moves_and_a_new_one_plays_late);
    tcase_add_test(tests, particles_outlast_a_rollback_and_a_new_burst_is_where_it_belongs);
    tcase_add_loop_test(tests, what_cannot_be_undone_waits_for_its_step_to_be_confirmed, 0, 2);
    tcase_add_loop_test(tests, a_rollback_across_levels_reads_no_file_and_leaves_the_right_music, 0,
                        2);
    tcase_add_test(tests, a_rollback_may_cross_more_levels_than_are_kept);
    tcase_add_test(tests, a_joiner_gets_the_music);
    tcase_add_test(tests, a_step_that_fails_only_on_a_wrong_guess_does_not_end_the_game);
}
