/* A game's own saves: with VG3_game_step, and recorded under VG3_game_main. */
#include "hive.h"
#include "scratch.h"
#include "suite.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <vg3obj-host.h>
#include <vg3obj-host/session.h>

enum { LEVEL_TIMER = 1, LASTING_TIMER };

static struct vg3_game *game;
static struct vg3_config config;
static void (*in_step)(struct vg3_game *game, uint64_t step);
static char heard[256];

static void hear(void *vgame, const struct vg3_event *event, void *context)
{
    (void)context;
    struct vg3_ofunc *world = ((struct vg3_game *)vgame)->ofstruct;
    const char *name = event->kind == VGAG3_EVENT_SAVED                  ? "saved"
                       : event->kind == VGAG3_EVENT_LOADED               ? "loaded"
                       : event->kind == VGAG3_EVENT_DELETED              ? "deleted"
                       : event->kind == VGAG3_EVENT_TIMER && !event->id1 ? "timer"
                                                                         : NULL;
    if (name) {
        const size_t used = strlen(heard);
        snprintf(heard + used, sizeof heard - used, "%s=%d ", name, (int)event->value);
        VG3_var_add(world, name, 1 + event->value);
    }
}

__attribute__((format(printf, 1, 2))) static void assert_heard(const char *format, ...)
{
    char expected[sizeof heard];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(expected, sizeof expected, format, arguments);
    va_end(arguments);
    ck_assert_str_eq(heard, expected);
    heard[0] = '\0';
}

static void manage(void *vgame)
{
    if (in_step) {
        in_step(vgame, VG3_step_count(((struct vg3_game *)vgame)->ofstruct));
    }
}

static int refuse(void *vgame, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    (void)vgame, (void)self, (void)spawn;
    return -1;
}

static const struct vg3_ofunc_objfunc types[] = {{"director", .f_manage = manage},
                                                 {"refuser", .f_init = refuse}};
static const struct vg3_subscription subscriptions[] = {{.f_event = hear}};
VGAG3_PLUGIN(director, VGAG3_TYPES(types), VGAG3_SUBSCRIPTIONS(subscriptions))

static void setup(void)
{
    static vg3_pluginfunc *const plugins[] = {vg3_plugin_hive, vg3_plugin_director, NULL};
    enter_game_scratch();
    write_text("a.level", "width = 100\nheight = 70\ntitle = A\n[objects]\nbee 10 20\nbee 30 20");
    write_text("b.level",
               "width = 200\nheight = 90\ntitle = B\n[objects]\nbee 50 50\ncomb 0 0 9 9");
    config = (struct vg3_config){.name = "game", .plugins = plugins, .level = "a"};
    in_step = NULL;
    heard[0] = '\0';
    game = VG3_game_new(&config);
    ck_assert_ptr_nonnull(game);
}

static void teardown(void)
{
    VG3_game_free(game);
    leave_scratch();
}

static void run(int steps)
{
    ck_assert_int_eq(VG3_game_run(game, steps), 0);
}

static void start_again(void)
{
    VG3_game_free(game);
    game = VG3_game_new(&config);
    ck_assert_ptr_nonnull(game);
}

static void go_to(const char *level)
{
    ck_assert_int_eq(VG3_game_goto(game, level), 0);
    run(1);
}

static void assert_level(const char *name, const char *title, int width)
{
    ck_assert_str_eq(VG3_game_level(game), name);
    ck_assert_str_eq(VG3_property_text(VG3_game_info(game), "title", ""), title);
    ck_assert_int_eq(VG3_game_bounds(game).w, width);
}

static void leave_and_save(struct vg3_game *own, uint64_t step)
{
    if (step == 4) {
        VG3_game_goto(own, "b");
        ck_assert_int_eq(VG3_slot_save(own, "door"), 0);
        ck_assert_int_eq(VG3_slot_save(own, "door"), 0);
        ck_assert_ptr_null(VG3_slot(own, "door"));
        VG3_var_set(own->ofstruct, "score", -12);
    }
}

START_TEST(a_slot_holds_the_end_of_its_step_and_opens_in_a_new_game)
{
    in_step = leave_and_save;
    run(6);
    assert_heard("saved=%d ", 0);
    run(20);
    VG3_var_set(game->ofstruct, "saved", 0);
    const uint64_t later = VG3_hash(game->ofstruct);

    start_again();
    const struct vg3_slot *slot = VG3_slot(game, "door");
    ck_assert(slot && slot == VG3_slot_at(game, 0) && !VG3_slot_at(game, 1) && !slot->error);
    ck_assert_str_eq(slot->level, "b");
    ck_assert_uint_eq(slot->steps, 5);
    ck_assert_int_lt(llabs(slot->time / 1000 - time(NULL)), 60);
    ck_assert_int_eq(VG3_slot_var(slot, "score"), -12);
    ck_assert_int_eq(VG3_slot_var(slot, "scor"), 0);
    ck_assert_int_eq(VG3_slot_load(game, "door"), 0);
    run(21);
    assert_heard("loaded=%d ", 0);
    assert_level("b", "B", 200);
    VG3_var_set(game->ofstruct, "loaded", 0);
    ck_assert_uint_eq(VG3_hash(game->ofstruct), later);
}
END_TEST

START_TEST(any_text_is_a_name_and_none_is_a_path)
{
    static const char *const names[] = {"%41", ".",      "../x", "/etc/x",         "A",
                                        "a",   "a.save", "con",  "deadbeef-quick", "\xc3\xa9 %s\n"};
    for (int i = (int)VGAG3_COUNT(names); i-- > 0;) {
        VG3_var_set(game->ofstruct, "number", i);
        ck_assert_int_eq(VG3_slot_save(game, names[i]), 0);
        run(1);
    }
    write_text("game/12345678-quick.save", "of another level");
    write_text("game/%61.save", "no name is written so");
    ck_assert_int_eq(mkdir("game/folder.save", 0777), 0);
    run(1);
    for (int i = 0; i < (int)VGAG3_COUNT(names); i++) {
        ck_assert_str_eq(VG3_slot_at(game, i)->name, names[i]);
        ck_assert_int_eq(VG3_slot_var(VG3_slot(game, names[i]), "number"), i);
    }
    ck_assert_ptr_null(VG3_slot_at(game, VGAG3_COUNT(names)));
    ck_assert_int_eq(count_entries("."), 3);
    ck_assert_int_ne(access("game/con.save", F_OK), 0);

    char longest[VGAG3_MAX_SLOT_NAME + 2] = "";
    memset(longest, '/', VGAG3_MAX_SLOT_NAME + 1);
    ck_assert(VG3_slot_save(game, longest) < 0 && VG3_errmsg(NULL, 0) == ENAMETOOLONG);
    ck_assert_int_eq(VG3_slot_save(game, longest + 1), 0);
    run(1);
    ck_assert_ptr_nonnull(VG3_slot(game, longest + 1));
    ck_assert(VG3_slot_load(game, "") < 0 && VG3_slot_delete(game, NULL) < 0 &&
              !VG3_slot(game, NULL));
    ck_assert(!VG3_slot_at(game, -1) && VG3_slot_var(NULL, "number") == 0);
}
END_TEST

START_TEST(the_game_hears_of_each_failure_and_goes_on)
{
    VG3_slot_load(game, "empty");
    run(1);
    assert_heard("loaded=%d ", VGAG3_SLOT_EMPTY);

    go_to("b");
    VG3_slot_save(game, "one");
    VG3_slot_save(game, "two");
    go_to("");
    assert_heard("saved=0 saved=%d ", 0);
    ck_assert_int_eq(VG3_slot(game, "two")->error, 0);
    ck_assert(truncate("game/two.save", 50) == 0 && unlink("b.level") == 0);
    VG3_slot_load(game, "two");
    run(1);
    assert_heard("loaded=%d ", VGAG3_SLOT_DAMAGED);
    ck_assert_int_eq(VG3_slot(game, "two")->error, VGAG3_SLOT_DAMAGED);
    VG3_slot_load(game, "one");
    run(1);
    assert_heard("loaded=%d ", VGAG3_SLOT_UNSUPPORTED);
    assert_level("", "A", 100);

    VG3_slot_delete(game, "two");
    VG3_slot_delete(game, "three");
    run(1);
    assert_heard("deleted=0 deleted=%d ", VGAG3_SLOT_EMPTY);
    ck_assert(VG3_slot(game, "one") && !VG3_slot(game, "two"));

    ck_assert_int_eq(mkdir("game/blocked.save", 0777), 0);
    VG3_slot_save(game, "blocked");
    run(1);
    assert_heard("saved=%d ", VGAG3_SLOT_FAILED);
}
END_TEST

START_TEST(a_save_that_is_asked_for_last_is_written)
{
    VG3_slot_save(game, "last");
    start_again();
    ck_assert_ptr_nonnull(VG3_slot(game, "last"));
}
END_TEST

START_TEST(a_load_or_a_restore_brings_all_of_its_level)
{
    struct vg3_snapshot in_b = {0};
    run(3);
    const uint64_t in_a = VG3_hash(game->ofstruct);
    ck_assert_int_eq(VG3_save(game->ofstruct, "a.save"), 0);
    go_to("b");
    ck_assert_int_eq(VG3_snapshot(game->ofstruct, &in_b), 0);
    ck_assert_int_eq(VG3_load(game->ofstruct, NULL, "a.save"), 0);
    assert_level("", "A", 100);
    ck_assert_uint_eq(VG3_hash(game->ofstruct), in_a);
    ck_assert_int_eq(VG3_restore(game->ofstruct, game, in_b.bytes, in_b.size), 0);
    run(1);
    assert_level("b", "B", 200);
    VG3_snapshot_free(&in_b);

    config.level = "b"; /* a later build starts elsewhere */
    start_again();
    ck_assert_int_eq(VG3_load(game->ofstruct, game, "a.save"), 0);
    assert_level("a", "A", 100);
}
END_TEST

START_TEST(a_change_of_level_that_fails_half_way_is_undone)
{
    write_text("bad.level", "[objects]\ncomb 0 0 9 9\nrefuser 0 0 9 9");
    VG3_game_goto(game, "bad");
    VG3_slot_save(game, "door");
    ck_assert_int_eq(VG3_game_step(game, NULL), -1);
    assert_error("bad.level", "refuser");
    assert_level("", "A", 100);
    ck_assert_ptr_nonnull(VG3_ofunc_objlist_find_id(game->ofstruct, 2));
    ck_assert_str_eq(VG3_slot(game, "door")->level, "");
    run(1);
}
END_TEST

static int set_timers(struct vg3_game *own)
{
    return VG3_timer(own->ofstruct, 0, 100, LEVEL_TIMER) < 0
               ? -1
               : VG3_timer(own->ofstruct, VGAG3_LASTING, 100, LASTING_TIMER);
}

START_TEST(only_a_lasting_timer_outlives_its_level)
{
    config.f_start = set_timers;
    start_again();
    run(89);
    go_to(_i ? "b" : NULL);
    run(100);
    assert_heard("timer=%d ", LASTING_TIMER);
    run(1);
    assert_heard("timer=1 timer=%d ", LASTING_TIMER);
}
END_TEST

#define ASSERT_REFUSED(call)                                                                       \
    ck_assert_int_eq((VG3_seterror(0, ""), (void)(call), VG3_errmsg(NULL, 0)), EINVAL)

START_TEST(a_world_is_no_game)
{
    void *world = game->ofstruct;
    const uint64_t before = VG3_hash(world);
    ASSERT_REFUSED(VG3_slot_save(world, "a"));
    ASSERT_REFUSED(VG3_slot_at(world, 0));
    ASSERT_REFUSED(VG3_game_step(world, NULL));
    ASSERT_REFUSED(VG3_game_goto(world, "b"));
    ASSERT_REFUSED(VG3_game_spawn(world, "bee", 0, 0));
    ASSERT_REFUSED(VG3_game_bounds(world));
    ASSERT_REFUSED(VG3_game_free(world));
    ASSERT_REFUSED(VG3_held(world, 0, "left"));
    ASSERT_REFUSED(VG3_script_hold(world, 0, "left", 1));
    ASSERT_REFUSED(VG3_draw_box(world, (struct vg3_rect){0, 0, 9, 9}, 0));
    ASSERT_REFUSED(VG3_camera_follow(world, NULL));
    ASSERT_REFUSED(VG3_sound(world, "beep", NULL));
    ASSERT_REFUSED(VG3_music(world, "tune"));
    ASSERT_REFUSED(VG3_best_offer(world, 9));
    ASSERT_REFUSED(VG3_save((void *)game, "a.save"));
    ck_assert_uint_eq(VG3_hash(world), before);
}
END_TEST

static int frames;
static uint64_t last_hash;

static int read_slots(struct vg3_game *own)
{
    const struct vg3_slot *slot;
    for (int i = 0; (slot = VG3_slot_at(own, i)); i++) {
        VG3_var_add(own->ofstruct, "seen",
                    slot->name[0] + slot->error + slot->time + VG3_slot_var(slot, "seen") % 7);
    }
    return 0;
}

static void use_slots(struct vg3_game *own, uint64_t step)
{
    (void)step;
    if (frames % 3 == 0) {
        read_slots(own);
    }
    if (frames == 5 || frames == 25) {
        VG3_slot_save(own, "new");
    } else if (frames == 10) {
        VG3_slot_load(own, "old");
    } else if (frames == 15) {
        VG3_slot_load(own, "bad");
        VG3_slot_delete(own, "old");
    }
}

/* A menu may ask between steps, and another program may change the folder. */
static void between_steps(struct vg3_game *own)
{
    last_hash = VG3_hash(own->ofstruct);
    if (++frames == 20) {
        VG3_slot_load(own, "new");
    }
    if (frames == 28 || frames == 29) {
        unlink("game/bad.save");
        VG3_slot_at(own, 0);
    }
}

static uint64_t play(char *option, char *file, char *second_option, char *second_file)
{
    frames = 0;
    char *arguments[] = {"game", "--headless",  "--frames=40", option,
                         file,   second_option, second_file,   NULL};
    ck_assert_int_eq(VG3_game_main(&config, second_option ? 7 : 5, arguments), 0);
    assert_heard("saved=0 loaded=0 loaded=%d deleted=0 loaded=0 saved=0 ", VGAG3_SLOT_DAMAGED);
    return last_hash;
}

START_TEST(a_replay_neither_reads_nor_changes_the_slots)
{
    go_to("b");
    VG3_slot_save(game, "old");
    run(1);
    heard[0] = '\0';
    write_text("game/bad.save", "no save");
    config.f_setup = config.f_start = read_slots;
    config.f_script = between_steps;
    in_step = use_slots;
    const uint64_t played = play("--record", "1.play", NULL, NULL);

    ck_assert_int_eq(rename("game/new.save", "game/old.save"), 0);
    ck_assert_uint_eq(play("--replay", "1.play", "--record", "2.play"), played);
    ck_assert(count_entries("game") == 1 && unlink("game/old.save") == 0 && rmdir("game") == 0);
    ck_assert_uint_eq(play("--replay", "2.play", NULL, NULL), played);
    ck_assert_int_ne(access("game", F_OK), 0);
}
END_TEST

static void save_and_quit(struct vg3_game *own, uint64_t step)
{
    if (step == 0) {
        VG3_slot_save(own, "left");
        VG3_game_goto(own, "b");
        VG3_slot_save(own, "entered");
    }
}

static int count_slots(struct vg3_game *own)
{
    return VG3_var_add(own->ofstruct, "slots seen", VG3_slot_at(own, 0) != NULL);
}

START_TEST(a_save_before_a_goto_holds_the_level_that_is_left)
{
    config.f_start = count_slots;
    in_step = save_and_quit;
    start_again();
    run(2);
    assert_heard("saved=%d saved=0 ", 0);
    assert_level("b", "B", 200);
    ck_assert_int_eq(VG3_var(game->ofstruct, "slots seen"), 0);
    ck_assert_str_eq(VG3_slot(game, "entered")->level, "b");
    VG3_slot_load(game, "left");
    run(3);
    assert_level("", "A", 100);

    VG3_slot_save(game, "between steps");
    go_to("b");
    assert_level("b", "B", 200);
    VG3_slot_load(game, "between steps");
    run(3);
    assert_level("", "A", 100);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("slots");
    tcase_add_checked_fixture(tests, setup, teardown);
    tcase_add_test(tests, a_slot_holds_the_end_of_its_step_and_opens_in_a_new_game);
    tcase_add_test(tests, any_text_is_a_name_and_none_is_a_path);
    tcase_add_test(tests, the_game_hears_of_each_failure_and_goes_on);
    tcase_add_test(tests, a_save_that_is_asked_for_last_is_written);
    tcase_add_test(tests, a_save_before_a_goto_holds_the_level_that_is_left);
    tcase_add_test(tests, a_load_or_a_restore_brings_all_of_its_level);
    tcase_add_test(tests, a_change_of_level_that_fails_half_way_is_undone);
    tcase_add_loop_test(tests, only_a_lasting_timer_outlives_its_level, 0, 2);
    tcase_add_test(tests, a_world_is_no_game);
    tcase_add_test(tests, a_replay_neither_reads_nor_changes_the_slots);
    Suite *suite = suite_create("slots");
    suite_add_tcase(suite, tests);
    return suite;
}
