/* The past that a rewind goes through. */
#include "hive.h"
#include "suite.h"

#include "host/session/history.h"

enum { STEPS = 2 * HISTORY_STEPS, TEN_SECONDS = 600 };

static struct history history;
static uint64_t hashes[STEPS + 1];

static void run_to(struct vg3_ofunc *world, uint64_t end)
{
    while (VG3_step_count(world) < end) {
        hashes[VG3_step_count(world)] = VG3_hash(world);
        ck_assert_int_eq(vg3_history_remember(&history, world), 0);
        ck_assert(history.used <= history.budget || history.count <= 2);
        ck_assert_int_eq(VG3_step(world, NULL), 0);
    }
}

/* Returns how often the world changed. */
static int go_back(struct vg3_ofunc *world, int steps)
{
    int changes = 0;
    for (int i = 0; i < steps; i++) {
        const int result = vg3_history_go_back(&history, world, NULL, NULL);
        ck_assert_int_ge(result, 0);
        if (result > 0) {
            ck_assert_uint_eq(VG3_step_count(world), history.now);
            ck_assert_uint_eq(VG3_hash(world), hashes[history.now]);
            changes++;
        }
    }
    return changes;
}

/* Room for every step, for one in twenty or so, and for none at all. */
static const struct {
    size_t budget;
    int least_changes;
} budgets[] = {{HISTORY_BUDGET, HISTORY_STEPS}, {80000, 20}, {1, 1}};

START_TEST(the_past_is_long_enough_at_any_budget)
{
    struct vg3_ofunc *world = hive_new(4);
    history = (struct history){.budget = budgets[_i].budget};
    run_to(world, STEPS);
    ck_assert_int_ge(go_back(world, STEPS), budgets[_i].least_changes);
    ck_assert_uint_le(VG3_step_count(world), STEPS - TEN_SECONDS);
    ck_assert_uint_eq(history.used, 0);
    vg3_history_forget(&history);
    hive_free(world);
}
END_TEST

START_TEST(time_goes_on_from_a_rewind_as_it_did_before)
{
    struct vg3_ofunc *world = hive_new(4);
    history = (struct history){.budget = HISTORY_BUDGET};
    run_to(world, 100);
    const uint64_t first_time = VG3_hash(world);
    ck_assert_int_eq(go_back(world, 40), 40);
    run_to(world, 100);
    ck_assert_uint_eq(VG3_hash(world), first_time);
    ck_assert_int_eq(go_back(world, 150), 100);
    vg3_history_forget(&history);
    hive_free(world);
}
END_TEST

START_TEST(a_grid_is_kept_once_for_as_long_as_it_stays_the_same)
{
    static const struct vg3_cell_kind kinds[] = {[1] = {"rock"}};
    struct vg3_ofunc *world = hive_new(4);
    VG3_ofunc_add_objfunc(world, &(struct vg3_ofunc_objfunc){.oid = "rock"});
    struct vg3_ofunc_object *map = VG3_create(world, &(struct vg3_spawn){.oid = VGAG3_GRID_TYPE});
    ck_assert_int_eq(
        VG3_set_grid(map, &(struct vg3_grid){{0, 0, 8, 8}, 500, 500, VGAG3_KINDS(kinds)}), 0);
    for (int i = 0; i < 500 * 500; i++) {
        VG3_set_cells(map, (struct vg3_rect){i % 500, i / 500, 1, 1}, VG3_random(world, 0, 1));
    }
    history = (struct history){.budget = HISTORY_BUDGET};
    run_to(world, 300);
    VG3_set_cells(map, (struct vg3_rect){250, 250, 9, 9}, 0);
    run_to(world, 600);
    struct vg3_snapshot whole = {0};
    ck_assert_int_eq(VG3_snapshot(world, &whole), 0);
    ck_assert_uint_gt(whole.size, 50000);
    ck_assert_uint_lt(history.used, 600 * whole.size / 10);
    VG3_snapshot_free(&whole);
    ck_assert_int_ge(go_back(world, 600), 590);
    ck_assert_uint_eq(history.used, 0);
    vg3_history_forget(&history);
    hive_free(world);
}
END_TEST

static struct vg3_ofunc *hive_with_walls(int count)
{
    struct vg3_ofunc *world = hive_new(4);
    VG3_ofunc_add_objfunc(world, &(struct vg3_ofunc_objfunc){.oid = "rock", .state_size = 4});
    for (int i = 0; i < count; i++) {
        ck_assert(VG3_create(world, &(struct vg3_spawn){"rock", .rect = {9 * i, -99, 8, 8}}));
    }
    history = (struct history){.budget = HISTORY_BUDGET};
    return world;
}

static struct vg3_ofunc_object *some_rock(struct vg3_ofunc *world)
{
    unsigned int ids[500];
    ck_assert_int_ge(VG3_query_all(world, &(struct vg3_filter){.oid = "rock"}, ids, 500), 500);
    return VG3_ofunc_objlist_find_id(world, ids[VG3_random(world, 0, 499)]);
}

START_TEST(walls_are_kept_once_and_rewound_at_every_step)
{
    struct vg3_ofunc *world = hive_with_walls(3000);
    for (uint64_t end = 10; end <= 100; end += 10) {
        run_to(world, end);
        some_rock(world)->drawlevel++;
        VG3_free(NULL, some_rock(world));
    }
    struct vg3_snapshot whole = {0};
    ck_assert_int_eq(VG3_snapshot(world, &whole), 0);
    ck_assert_uint_lt(history.used, 100 * whole.size / 20);
    VG3_snapshot_free(&whole);
    ck_assert_int_eq(go_back(world, 100), 100);
    ck_assert_uint_eq(history.used, 0);
    hive_free(world);
}
END_TEST

START_TEST(a_rewind_skips_the_steps_that_missed_a_change_through_a_kept_pointer)
{
    struct vg3_ofunc *world = hive_with_walls(3000);
    struct vg3_ofunc_object *kept = some_rock(world);
    run_to(world, 50);
    kept->subid = 1;
    run_to(world, 70);
    const int changes = go_back(world, 70);
    ck_assert_int_ge(changes, 50);
    ck_assert_int_lt(changes, 70);
    ck_assert_uint_eq(VG3_step_count(world), 0);
    hive_free(world);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("history");
    tcase_add_loop_test(tests, the_past_is_long_enough_at_any_budget, 0, VGAG3_COUNT(budgets));
    tcase_add_test(tests, time_goes_on_from_a_rewind_as_it_did_before);
    tcase_add_test(tests, a_grid_is_kept_once_for_as_long_as_it_stays_the_same);
    tcase_add_test(tests, walls_are_kept_once_and_rewound_at_every_step);
    tcase_add_test(tests, a_rewind_skips_the_steps_that_missed_a_change_through_a_kept_pointer);
    Suite *suite = suite_create("history");
    suite_add_tcase(suite, tests);
    return suite;
}
