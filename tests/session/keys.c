/* Rewind, quick save and quick load in the real main loop, on SDL's dummy drivers. */
#include "hive.h"
#include "scratch.h"
#include "suite.h"

#include <SDL.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>
#include <vg3obj-host.h>

enum { MOST_STEPS = 256 };

/* Each frame calls the present scene, until that says that it is over. */
typedef bool (*scene)(struct vg3_game *game, uint64_t step);
static const scene *script;

static uint64_t hashes[MOST_STEPS]; /* by step, as first seen */
static uint64_t mark, last_hash;
static bool has_used_slot;

static void send_key(Uint32 type, SDL_Keycode key)
{
    const SDL_Keysym symbol = {.scancode = SDL_GetScancodeFromKey(key), .sym = key};
    ck_assert_int_eq(SDL_PushEvent(&(SDL_Event){.key = {.type = type, .keysym = symbol}}), 1);
}

static void tap(SDL_Keycode key)
{
    send_key(SDL_KEYDOWN, key);
    send_key(SDL_KEYUP, key);
}

/* However the world got to a step, it must be the same there. */
static void check_world(struct vg3_game *game)
{
    const uint64_t step = VG3_step_count(game->ofstruct);
    ck_assert_uint_lt(step, MOST_STEPS);
    last_hash = VG3_hash(game->ofstruct);
    if (has_used_slot) { /* the event of a save is in the world for a step */
        return;
    }
    hashes[step] = hashes[step] ? hashes[step] : last_hash;
    ck_assert_uint_eq(last_hash, hashes[step]);
}

static void direct(struct vg3_game *game)
{
    if (!*script) {
        VG3_game_quit(game);
    } else if ((*script)(game, VG3_step_count(game->ofstruct))) {
        script++;
    }
}

static int populate(struct vg3_game *game)
{
    return VG3_game_spawn(game, "bee", 0, 0) && VG3_game_spawn(game, "bee", 20, 0) ? 0 : -1;
}

static int play(const scene *scenes, char *option, char *file)
{
    vg3_pluginfunc *const plugins[] = {vg3_plugin_hive, NULL};
    const struct vg3_config config = {.name = "keys",
                                      .width = 64,
                                      .height = 64,
                                      .plugins = plugins,
                                      .f_start = populate,
                                      .f_script = check_world,
                                      .f_hud = direct};
    script = scenes;
    char *arguments[] = {"keys", option, file, "--headless", NULL};
    return VG3_game_main(&config, scenes ? 3 : 4, arguments);
}

static bool run_a_while(struct vg3_game *game, uint64_t step)
{
    (void)game;
    return step >= mark + 10;
}

static bool hold_backspace(struct vg3_game *game, uint64_t step)
{
    (void)game, (void)step;
    send_key(SDL_KEYDOWN, SDLK_BACKSPACE);
    return true;
}

static bool let_go_at_the_start(struct vg3_game *game, uint64_t step)
{
    (void)game;
    if (step == 0) {
        send_key(SDL_KEYUP, SDLK_BACKSPACE);
    }
    return step == 0;
}

static bool save(struct vg3_game *game, uint64_t step)
{
    (void)game;
    tap(SDLK_F5);
    mark = step;
    return true;
}

static bool load_and_pause(struct vg3_game *game, uint64_t step)
{
    (void)game, (void)step;
    tap(SDLK_F9);
    tap(SDLK_p);
    return true;
}

static bool is_at_the_mark(struct vg3_game *game, uint64_t step)
{
    (void)game;
    ck_assert_uint_eq(step, mark);
    tap(SDLK_p);
    return true;
}

static bool damage_the_save(struct vg3_game *game, uint64_t step)
{
    ck_assert_int_eq(truncate("keys/quick.save", 100), 0);
    mark = step;
    return load_and_pause(game, step);
}

static bool ask_to_save(struct vg3_game *game, uint64_t step)
{
    ck_assert_int_eq(VG3_slot_save(game, "own"), 0);
    has_used_slot = true;
    mark = step;
    return true;
}

static bool find_both_slots(struct vg3_game *game, uint64_t step)
{
    (void)step;
    ck_assert_str_eq(VG3_slot_at(game, 0)->name, "own");
    ck_assert_uint_ge(VG3_slot_at(game, 0)->steps, 10);
    ck_assert_str_eq(VG3_slot_at(game, 1)->name, "quick");
    ck_assert_uint_eq(VG3_slot_at(game, 1)->steps, mark);
    ck_assert_int_eq(unlink("keys/own.save"), 0);
    mark += 20;
    return true;
}

static bool enter_a_new_level(struct vg3_game *game, uint64_t step)
{
    const char *name = *VG3_game_level(game) ? "second" : "first";
    write_text("first.level", "[objects]\n");
    write_text("second.level", "[objects]\n");
    mark = step;
    has_used_slot = true; /* this, too, changes the world between steps */
    return VG3_game_goto(game, name) == 0;
}

static bool delete_the_first_level(struct vg3_game *game, uint64_t step)
{
    ck_assert_int_eq(unlink("first.level"), 0);
    return hold_backspace(game, step);
}

static bool let_go_where_it_ends(struct vg3_game *game, uint64_t step)
{
    static int frames;
    ck_assert_str_eq(VG3_game_level(game), "second");
    ck_assert_uint_gt(step, mark);
    return step == mark + 1 && ++frames > 10 && let_go_at_the_start(game, 0);
}

static void setup(void)
{
    enter_game_scratch();
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);

    mark = 0;
    has_used_slot = false;
}

static const scene rewinding[] = {run_a_while, hold_backspace, let_go_at_the_start, run_a_while,
                                  NULL};
static const scene saving[] = {run_a_while,     save,           run_a_while,
                               load_and_pause,  is_at_the_mark, run_a_while,
                               damage_the_save, is_at_the_mark, NULL};

static const scene rewinding_a_save[] = {run_a_while,     ask_to_save,         run_a_while,
                                         hold_backspace,  let_go_at_the_start, save,
                                         find_both_slots, run_a_while,         NULL};

START_TEST(a_rewind_neither_undoes_nor_repeats_a_save)
{
    ck_assert_int_eq(play(rewinding_a_save, "--record", "keys.play"), 0);
    ck_assert(!*script && access("keys/own.save", F_OK) < 0);
    ck_assert_int_eq(play(NULL, "--replay", "keys.play"), 0);
    ck_assert_int_lt(access("keys/own.save", F_OK), 0);
}
END_TEST

START_TEST(a_rewind_ends_before_a_level_that_is_gone)
{
    static const scene scenes[] = {
        enter_a_new_level,      run_a_while,          enter_a_new_level, run_a_while,
        delete_the_first_level, let_go_where_it_ends, run_a_while,       NULL};
    ck_assert_int_eq(play(scenes, "--seed", "1"), 0);
    ck_assert(!*script);
}
END_TEST

START_TEST(the_keys_work_and_are_replayed)
{
    ck_assert_int_eq(play(_i ? saving : rewinding, "--record", "keys.play"), 0);
    ck_assert(!*script);
    last_hash = 0;
    ck_assert_int_eq(play(NULL, "--replay", "keys.play"), 0);
    ck_assert_uint_ne(last_hash, 0);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("keys");
    tcase_add_checked_fixture(tests, setup, leave_scratch);
    tcase_add_loop_test(tests, the_keys_work_and_are_replayed, 0, 2);
    tcase_add_test(tests, a_rewind_neither_undoes_nor_repeats_a_save);
    tcase_add_test(tests, a_rewind_ends_before_a_level_that_is_gone);
    Suite *suite = suite_create("keys");
    suite_add_tcase(suite, tests);
    return suite;
}
