/* Fails each allocation and each write of a save, a load, a recording and a reload in turn. Each
 * must do all of its work or none. */
#include "../core/memory/allocator.h"
#include "hive.h"
#include "scratch.h"
#include "suite.h"

#include "host/session/recorder.h"
#include "host/session/replay.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <vg3obj-host.h>
#include <vg3obj-host/session.h>

enum { ONE_ALLOCATION, ALL_LATER_ALLOCATIONS, ONE_WRITE, FAULT_KINDS };

static int64_t writes, failing_write;
static bool splits_writes; /* so that a file can fail in its middle */

static bool is_write_refused(void)
{
    if (++writes != failing_write) {
        return false;
    }
    errno = ENOSPC;
    return true;
}

ssize_t real_write(int file, const void *bytes, size_t size) __asm__("__real_write");
int real_fsync(int file) __asm__("__real_fsync");
int real_fflush(FILE *stream) __asm__("__real_fflush");
int real_rename(const char *from, const char *to) __asm__("__real_rename");
ssize_t faulty_write(int file, const void *bytes, size_t size) __asm__("__wrap_write");
int faulty_fsync(int file) __asm__("__wrap_fsync");
int faulty_fflush(FILE *stream) __asm__("__wrap_fflush");
int faulty_rename(const char *from, const char *to) __asm__("__wrap_rename");

ssize_t faulty_write(int file, const void *bytes, size_t size)
{
    return is_write_refused()
               ? -1
               : real_write(file, bytes, splits_writes && size > 200 ? size / 2 : size);
}

int faulty_fsync(int file)
{
    return is_write_refused() ? -1 : real_fsync(file);
}

int faulty_fflush(FILE *stream)
{
    return is_write_refused() ? EOF : real_fflush(stream);
}

int faulty_rename(const char *from, const char *to)
{
    return is_write_refused() ? -1 : real_rename(from, to);
}

static void arm(int kind, int64_t nth)
{
    heap.failing_call = kind == ONE_WRITE ? 0 : heap.calls + nth;
    heap.stays_full = kind == ALL_LATER_ALLOCATIONS;
    failing_write = kind == ONE_WRITE ? writes + nth : 0;
}

/* Returns whether the fault was reached. */
static bool disarm(void)
{
    const bool reached = failing_write ? writes >= failing_write : heap.calls >= heap.failing_call;
    heap.failing_call = failing_write = 0;
    return reached;
}

static const struct vg3_ofunc_objfunc extra_types[] = {{.oid = "extra"}};
VGAG3_PLUGIN(extra, VGAG3_TYPES(extra_types))

static struct vg3_game *game;

static void start_game(bool has_extra)
{
    static vg3_pluginfunc *const plugins[] = {vg3_plugin_extra, vg3_plugin_hive, NULL};
    VG3_game_free(game);
    game = VG3_game_new(
        &(struct vg3_config){.name = "game", .plugins = plugins + !has_extra, .level = "a"});
    ck_assert_ptr_nonnull(game);
}

static void setup(void)
{
    enter_game_scratch();
    write_text("a.level", "[objects]\nbee 10 20\nbee 30 20");
    write_text("b.level", "width = 200\n[objects]\nbee 50 50\ncomb 0 0 9 9");
    start_game(true);
}

static void teardown(void)
{
    VG3_game_free(game);
    game = NULL;
    leave_scratch();
}

static uint64_t hash_of_file(const char *path)
{
    struct vg3_ofunc *world = VG3_save_open(path, NULL, 0);
    ck_assert_ptr_nonnull(world);
    const uint64_t hash = VG3_hash(world);
    VG3_ofunc_free(world);
    return hash;
}

START_TEST(a_save_is_the_old_one_or_the_new_one)
{
    int failures = 0;
    splits_writes = true;
    ck_assert_int_eq(VG3_save(game->ofstruct, "a.save"), 0);
    for (int nth = 1, reached = true; reached; nth++) {
        const uint64_t old = hash_of_file("a.save");
        ck_assert_int_eq(VG3_game_run(game, 1), 0);
        const uint64_t now = VG3_hash(game->ofstruct);
        arm(_i, nth);
        const int result = VG3_save(game->ofstruct, "a.save");
        reached = disarm();
        failures += result < 0;
        ck_assert(failures > 0 && (reached || result == 0));
        ck_assert_uint_eq(hash_of_file("a.save"), result == 0 ? now : old);
        ck_assert_uint_eq(VG3_hash(game->ofstruct), now);
        ck_assert_int_eq(count_entries("."), 3);
    }
    splits_writes = false;
}
END_TEST

/* The save is in another level and has a type that is gone. The other file is of version 1. */
START_TEST(a_load_changes_all_or_nothing)
{
    const bool is_old = _i >= 2;
    VG3_game_goto(game, "b");
    ck_assert(VG3_game_run(game, 30) == 0 && VG3_game_spawn(game, "extra", 0, 0));
    ck_assert_int_eq(VG3_save(game->ofstruct, "b.save"), 0);
    const char *path = is_old ? SOURCE_FOLDER "/format-1.save" : "b.save";
    uint64_t loaded = 0;
    for (int nth = 0, reached = true; reached; nth++) {
        start_game(false);
        struct vg3_plugins *plugins = NULL;
        if (is_old) {
            plugins = VG3_plugins_new(game->ofstruct);
            ck_assert_int_eq(VG3_plugins_load(plugins, VARIANT_FOLDER "/pilot.so"), 0);
        }
        const uint64_t before = VG3_hash(game->ofstruct);
        arm(_i % 2, nth ? nth : INT32_MAX);
        const int result = VG3_load(game->ofstruct, game, path);
        reached = disarm() || nth == 0;
        loaded = nth == 0 ? VG3_hash(game->ofstruct) : loaded;
        ck_assert(result == 0 ? loaded != before : nth > 0 && VG3_errmsg(NULL, 0) == ENOMEM);
        ck_assert(reached || (result == 0 && nth > 50));
        ck_assert_uint_eq(VG3_hash(game->ofstruct), result == 0 ? loaded : before);
        ck_assert_str_eq(VG3_game_level(game), result == 0 && !is_old ? "b" : "");
        VG3_game_free(game);
        game = NULL;
        VG3_plugins_free(plugins);
    }
}
END_TEST

START_TEST(a_list_of_slots_is_the_old_one_or_the_new_one)
{
    VG3_var_set(game->ofstruct, "score", 5);
    VG3_slot_save(game, "one");
    VG3_slot_save(game, "two");
    for (int nth = 1, reached = true; reached; nth++) {
        start_game(true);
        arm(_i, nth);
        const struct vg3_slot *second = VG3_slot_at(game, 1);
        reached = disarm();
        ck_assert(second ? VG3_slot_var(second, "score") == 5 : reached && !VG3_slot_at(game, 0));
        ck_assert_int_eq(VG3_game_run(game, 1), 0);
        ck_assert_int_eq(VG3_slot_var(VG3_slot(game, "two"), "score"), 5);
    }
}
END_TEST

/* Returns whether it started. */
static bool record(struct vg3_ofunc *world, int *result)
{
    struct recorder recorder = {0};
    const struct recording_start start = {
        .path = "a.play", .world = world, .head = &vg3_empty_head};
    *result = vg3_recorder_start(&recorder, &start);
    const bool has_started = *result == 0;
    for (uint32_t step = 0; step < 3; step++) {
        vg3_recorder_note_jump(&recorder, false);
        *result |= vg3_recorder_before_step(&recorder, &(struct vg3_input){.held = {step}});
        vg3_recorder_after_step(&recorder);
    }
    *result |= vg3_recorder_finish(&recorder, NULL);
    return has_started;
}

START_TEST(a_recording_that_fails_says_so_and_can_be_read)
{
    for (int nth = 1, reached = true; reached; nth++) {
        write_text("a.play", "old");
        int result;
        arm(_i, nth);
        const bool has_started = record(game->ofstruct, &result);
        reached = disarm();
        struct replay replay;
        const bool is_read = vg3_replay_read(&replay, "a.play") == 0;
        const struct bytes bytes = read_bytes("a.play");
        ck_assert(has_started ? is_read : bytes.size == 3);
        ck_assert(result < 0 ? reached : replay.finished);
        free(bytes.data);
        vg3_replay_free(&replay);
    }
}
END_TEST

static void build(const char *variant)
{
    const struct bytes bytes = read_bytes(variant);
    write_bytes("counter.so", bytes.data, bytes.size);
    free(bytes.data);
}

static struct vg3_level *level;

static void respawn(void *world, unsigned int old_id, const struct vg3_spawn *spawn)
{
    VG3_level_respawn(level, world, world, old_id, spawn);
}

/* The state grows, so both counters are spawned again. The new code counts by 100. */
START_TEST(a_reload_swaps_all_or_nothing)
{
    write_text("counters.level", "[objects]\ncounter 0 0 8 8 from=3\ncounter 9 0 8 8 from=7");
    /* A copy that the cache has already would take no write. */
    setenv("XDG_CACHE_HOME", "/dev/null", 1);
    for (int nth = 1, reached = true; reached; nth++) {
        struct vg3_ofunc *world = VG3_ofunc_new();
        struct vg3_plugins *plugins = VG3_plugins_new(world);
        build(VARIANT_FOLDER "/counter-plain.so");
        level = VG3_level_read("counters.level");
        ck_assert(VG3_plugins_load(plugins, "counter.so") == 0 &&
                  VG3_level_spawn(level, world, world) == 0);
        const uint64_t before = VG3_hash(world);
        build(VARIANT_FOLDER "/counter-wider.so");
        ck_assert_int_eq(VG3_plugins_reload(plugins, world, respawn, NULL), 0);
        arm(_i, nth);
        const int result = VG3_plugins_reload(plugins, world, respawn, NULL);
        reached = disarm();
        const bool is_loss_reported = result == 1 && VG3_errmsg(NULL, 0) == ENOMEM;
        ck_assert(result == 1 ? nth > 1 : reached && VG3_hash(world) == before);
        ck_assert_int_eq(VG3_step(world, world), 0);
        if (VG3_query_all(world, NULL, NULL, 0) == 2) {
            ck_assert_int_eq(VG3_var(world, "count"), result == 1 ? 107 : 8);
        } else { /* undoing takes memory too */
            ck_assert(_i == ALL_LATER_ALLOCATIONS && is_loss_reported);
        }
        VG3_level_free(level);
        VG3_ofunc_free(world);
        VG3_plugins_free(plugins);
    }
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("failures");
    tcase_add_checked_fixture(tests, setup, teardown);
    tcase_add_loop_test(tests, a_save_is_the_old_one_or_the_new_one, 0, FAULT_KINDS);
    tcase_add_loop_test(tests, a_load_changes_all_or_nothing, 0, 4);
    tcase_add_loop_test(tests, a_list_of_slots_is_the_old_one_or_the_new_one, 0, ONE_WRITE);
    tcase_add_loop_test(tests, a_recording_that_fails_says_so_and_can_be_read, 0, FAULT_KINDS);
    tcase_add_loop_test(tests, a_reload_swaps_all_or_nothing, 0, FAULT_KINDS);
    tcase_set_timeout(tests, 120);
    Suite *suite = suite_create("failures");
    suite_add_tcase(suite, tests);
    return suite;
}
