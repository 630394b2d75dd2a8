/* Saves and recordings that are damaged, cut or interrupted. */
#include "hive.h"
#include "scratch.h"
#include "suite.h"

#include "host/input/share.h"
#include "host/session/recorder.h"
#include "host/session/replay.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vg3obj-host/session.h>

enum { RECORDED_STEPS = 12, VERSION_OFFSET = 8 };

static struct vg3_ofunc *world;

static void run(int steps)
{
    for (int i = 0; i < steps; i++) {
        ck_assert_int_eq(VG3_step(world, NULL), 0);
    }
}

static void setup(void)
{
    enter_scratch();
    world = hive_new(3);
    run(30);
}

static void teardown(void)
{
    hive_free(world);
    leave_scratch();
}

static uint64_t save_and_go_on(void)
{
    const uint64_t saved = VG3_hash(world);
    ck_assert_int_eq(VG3_save(world, "a.save"), 0);
    run(10);
    ck_assert_uint_ne(VG3_hash(world), saved);
    return saved;
}

static void assert_refused(const unsigned char *data, size_t size, const char *cause)
{
    const uint64_t before = VG3_hash(world);
    write_bytes("bad.save", data, size);
    ck_assert_int_eq(VG3_load(world, NULL, "bad.save"), -1);
    assert_error("bad.save", cause);
    ck_assert_uint_eq(VG3_hash(world), before);
}

START_TEST(every_damaged_cut_or_lengthened_save_is_refused)
{
    const uint64_t saved = save_and_go_on();
    const struct bytes good = read_bytes("a.save");
    for (size_t i = 0; i < good.size; i++) {
        assert_refused(good.data, i, i == 0 ? "empty" : "cut short");
        good.data[i] ^= 0x10;
        assert_refused(good.data, good.size,
                       i < VERSION_OFFSET       ? "not a vg3obj save"
                       : i < VERSION_OFFSET + 4 ? "newer"
                                                : "damaged");
        good.data[i] ^= 0x10;
    }
    good.data[good.size] = 0;
    assert_refused(good.data, good.size + 1, "damaged");
    free(good.data);
    ck_assert_int_eq(VG3_load(world, NULL, "a.save"), 0);
    ck_assert_uint_eq(VG3_hash(world), saved);
}
END_TEST

START_TEST(a_save_of_another_game_is_refused)
{
    save_and_go_on();
    struct vg3_ofunc *other = VG3_ofunc_new();
    ck_assert_int_eq(VG3_load(other, NULL, "a.save"), -1);
    assert_error("a.save", "type");
    VG3_ofunc_free(other);
}
END_TEST

/* Found by the fuzzer: the next timer made the count wrap, and then no snapshot was good. */
START_TEST(a_world_whose_timers_are_used_up_is_refused)
{
    enum { COUNT_FROM_END = 36 };
    struct vg3_ofunc *empty = VG3_ofunc_new();
    struct vg3_snapshot snapshot = {0};
    ck_assert_int_eq(VG3_snapshot(empty, &snapshot), 0);
    unsigned char *count = snapshot.bytes + snapshot.size - COUNT_FROM_END;
    memset(count, 0xff, 4);
    ck_assert_int_eq(VG3_restore(empty, NULL, snapshot.bytes, snapshot.size), 0);
    memset(count, 0xff, 8);
    ck_assert_int_eq(VG3_restore(empty, NULL, snapshot.bytes, snapshot.size), -1);
    VG3_snapshot_free(&snapshot);
    VG3_ofunc_free(empty);
}
END_TEST

START_TEST(an_endless_file_is_refused_at_once)
{
    ck_assert_int_eq(VG3_load(world, NULL, "/dev/zero"), -1);
    assert_error("/dev/zero", "not a vg3obj save");
}
END_TEST

/* A limit on file sizes stops the write part way. Its signal kills the process; with the signal
 * ignored, the write fails as on a full disk. */
START_TEST(a_kill_or_a_full_disk_leaves_the_old_save_whole)
{
    const bool killed = _i;
    const uint64_t saved = save_and_go_on();
    for (rlim_t room = 0; room < 300; room += 99) {
        const pid_t child = fork();
        if (child == 0) {
            signal(SIGXFSZ, killed ? SIG_DFL : SIG_IGN);
            setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
            setrlimit(RLIMIT_FSIZE, &(struct rlimit){room, room});
            _exit(VG3_save(world, "a.save") < 0 ? VG3_errmsg(NULL, 0) : 0);
        }
        int status;
        ck_assert_int_eq(waitpid(child, &status, 0), child);
        ck_assert(killed ? WIFSIGNALED(status) : WEXITSTATUS(status) == EFBIG);
        ck_assert_int_eq(count_entries("."), 1 + killed);
    }
    ck_assert_int_eq(VG3_load(world, NULL, "a.save"), 0);
    ck_assert_uint_eq(VG3_hash(world), saved);
    ck_assert(VG3_save(world, "a.save") == 0 && count_entries(".") == 1);
}
END_TEST

START_TEST(a_type_that_cannot_be_saved_is_named_and_the_old_save_stays)
{
    const uint64_t saved = save_and_go_on();
    struct vg3_ofunc_object loner = {.oid = "loner"};
    ck_assert_int_eq(VG3_ofunc_add_objfunc(world, &(struct vg3_ofunc_objfunc){.oid = "loner"}), 0);
    ck_assert_int_eq(VG3_ofunc_objlist_insert(world, &loner), 0);
    ck_assert_int_eq(VG3_save(world, "a.save"), -1);
    assert_error("a.save", "loner");
    VG3_ofunc_objlist_remove(world, &loner);
    ck_assert_int_eq(VG3_load(world, NULL, "a.save"), 0);
    ck_assert_uint_eq(VG3_hash(world), saved);
}
END_TEST

static struct vg3_input input_of(uint64_t frame)
{
    const uint32_t n = (uint32_t)frame / 2;
    struct vg3_input input = {.held = {n, n + 1, n + 2, ~n},
                              .pressed = {n + 3, 0, 0, n},
                              .released = {0, n + 4, 0, 0},
                              .pointer_x = -7,
                              .pointer_y = 9};
    input.pointers[n % VGAG3_PLAYERS] = (struct vg3_pointer){{-70000, (int)n}, {300, 2}, 1};
    input.analog[n % VGAG3_PLAYERS][VGAG3_MAX_ACTIONS - 1 - n] = (uint8_t)(200 + n);
    return input;
}

/* Halfway through, the world jumps. Returns the last hash, and puts the world back to the start. */
static uint64_t record(void)
{
    struct recorder recorder = {0};
    const struct recording_start start = {
        .path = "a.play", .world = world, .head = &vg3_empty_head};
    ck_assert_int_eq(VG3_save(world, "a.save"), 0);
    ck_assert_int_eq(vg3_recorder_start(&recorder, &start), 0);
    for (uint64_t frame = 0; frame < RECORDED_STEPS; frame++) {
        if (frame == RECORDED_STEPS / 2) {
            run(7);
            vg3_recorder_note_jump(&recorder, false);
        }
        const struct vg3_input input = input_of(frame);
        ck_assert_int_eq(vg3_recorder_before_step(&recorder, &input), 0);
        run(1);
        vg3_recorder_after_step(&recorder);
    }
    ck_assert_int_eq(vg3_recorder_finish(&recorder, NULL), 0);
    const uint64_t last = VG3_hash(world);
    ck_assert_int_eq(VG3_load(world, NULL, "a.save"), 0);
    return last;
}

static int follow(struct replay *replay)
{
    struct interlude jump;
    int result;
    while ((result = vg3_replay_follow(replay, world, &jump)) > 0) {
        ck_assert_int_eq(VG3_restore(world, NULL, jump.bytes.bytes, jump.bytes.size), 0);
    }
    return result;
}

/* Returns the number of frames, or -1. */
static int play(const char *path)
{
    struct replay replay;
    int result = vg3_replay_read(&replay, path);
    struct vg3_input input;
    while (result >= 0 && (result = follow(&replay)) >= 0 && vg3_replay_next(&replay, &input)) {
        const struct vg3_input expected = input_of(replay.frame - 1);
        ck_assert_mem_eq(&input, &expected, sizeof input);
        run(1);
    }
    result = result < 0 ? -1 : (int)replay.frame;
    vg3_replay_free(&replay);
    return result;
}

START_TEST(a_recording_replays_as_far_as_it_goes)
{
    const uint64_t last = record();
    const struct bytes good = read_bytes("a.play");
    int frames = -1;
    for (size_t size = 0; size <= good.size; size++) {
        write_bytes("cut.play", good.data, size);
        ck_assert_int_eq(VG3_load(world, NULL, "a.save"), 0);
        const int now = play("cut.play");
        ck_assert(now == frames || now == frames + 1);
        frames = now;
    }
    free(good.data);
    ck_assert_int_eq(frames, RECORDED_STEPS);
    ck_assert_uint_eq(VG3_hash(world), last);
}
END_TEST

START_TEST(every_damaged_recording_is_refused_before_it_starts)
{
    record();
    const uint64_t first = VG3_hash(world);
    const struct bytes good = read_bytes("a.play");
    for (size_t i = VERSION_OFFSET + 4; i < good.size; i++) {
        good.data[i] ^= 0x01;
        write_bytes("bad.play", good.data, good.size);
        good.data[i] ^= 0x01;
        ck_assert_int_eq(play("bad.play"), -1);
        assert_error("bad.play", "damaged");
    }
    free(good.data);
    ck_assert_uint_eq(VG3_hash(world), first);
}
END_TEST

START_TEST(each_share_carries_one_players_input_and_together_they_carry_all)
{
    enum { USED = offsetof(struct vg3_input, reserved) };
    struct vg3_input sent = {0};
    for (size_t i = 0; i < USED; i++) {
        ((uint8_t *)&sent)[i] = (uint8_t)VG3_random(world, 1, UINT8_MAX);
    }
    struct vg3_input received = {0};
    for (int player = VGAG3_PLAYERS - 1; player >= 0; player--) {
        ck_assert(!received.held[player] && !received.analog[player][0] && !received.pointer_x);
        uint8_t share[SHARE_SIZE];
        vg3_share_pack(&sent, player, share);
        vg3_share_unpack(&received, player, share);
    }
    ck_assert_mem_eq(&received, &sent, sizeof sent);
}
END_TEST

static int play_one_step(const char *changes, size_t size)
{
    static const uint8_t no_digest[16];
    struct chunk_writer writer = {0};
    vg3_writer_start(&writer, &vg3_recording_format);
    vg3_head_write(&writer, &vg3_empty_head, NULL);
    vg3_chunk_open(&writer, "STEP");
    vg3_buffer_add(&writer.out, no_digest, sizeof no_digest);
    vg3_buffer_add(&writer.out, changes, size);
    vg3_chunk_close(&writer);
    write_bytes("made.play", writer.out.items, writer.out.count);
    free(writer.out.items);
    return play("made.play");
}

START_TEST(input_that_is_cut_short_or_of_a_later_release_is_refused)
{
    ck_assert_int_eq(play_one_step("\0\2\1\1", 4), -1);
    assert_error("made.play", "damaged");
    ck_assert_int_eq(play_one_step("\0\1\377\1", 4), -1);
    assert_error("made.play", "later release");
    ck_assert_int_eq(play_one_step("\4\1\0\1", 4), -1);
    assert_error("made.play", "later release");
}
END_TEST

START_TEST(one_kind_of_file_is_not_taken_for_the_other)
{
    record();
    ck_assert_int_eq(play("a.save"), -1);
    assert_error("a.save", "is a save, not a recording");
    ck_assert_int_eq(VG3_load(world, NULL, "a.play"), -1);
    assert_error("a.play", "is a recording, not a save");
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("files");
    tcase_add_checked_fixture(tests, setup, teardown);
    tcase_add_test(tests, every_damaged_cut_or_lengthened_save_is_refused);
    tcase_add_test(tests, a_save_of_another_game_is_refused);
    tcase_add_test(tests, a_world_whose_timers_are_used_up_is_refused);
    tcase_add_test(tests, an_endless_file_is_refused_at_once);
    tcase_add_loop_test(tests, a_kill_or_a_full_disk_leaves_the_old_save_whole, 0, 2);
    tcase_add_test(tests, a_type_that_cannot_be_saved_is_named_and_the_old_save_stays);
    tcase_add_test(tests, a_recording_replays_as_far_as_it_goes);
    tcase_add_test(tests, every_damaged_recording_is_refused_before_it_starts);
    tcase_add_test(tests, each_share_carries_one_players_input_and_together_they_carry_all);
    tcase_add_test(tests, input_that_is_cut_short_or_of_a_later_release_is_refused);
    tcase_add_test(tests, one_kind_of_file_is_not_taken_for_the_other);
    Suite *suite = suite_create("files");
    suite_add_tcase(suite, tests);
    return suite;
}
