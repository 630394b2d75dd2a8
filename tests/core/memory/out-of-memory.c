/* Each allocation fails in turn: once, and then with all that follow it in the same call. */
#include "../model/platform.h"
#include "../model/scene.h"
#include "../support/full-game.h"
#include "../support/platform-world.h"
#include "allocator.h"

#include <stdlib.h>

/* Only the allocations between allow_failures(true) and allow_failures(false) count. */
static int64_t countdown;

static void allow_failures(bool in_library)
{
    if (heap.failing_call) {
        countdown = heap.failing_call - heap.calls;
    }
    heap.failing_call = in_library && countdown > 0 ? heap.calls + countdown : 0;
}

/* Runs a scenario with no failure, and then with each one. None may leak. */
static void fail_each_allocation(void (*scenario)(void), int at_least)
{
    const int64_t blocks = heap.blocks;
    countdown = 0;
    scenario();
    for (int stays_full = 0; stays_full <= 1; stays_full++) {
        heap.stays_full = stays_full;
        int turn = 0;
        do {
            countdown = ++turn;
            set_context("allocation %d fails%s", turn, stays_full ? ", and the next ones" : "");
            scenario();
            EXPECT_EQ(heap.blocks, blocks);
        } while (countdown <= 0);
        EXPECT(turn > at_least);
    }
}

enum { MAX_CALLS = 1000 };

/* The first run, in which nothing fails, writes down the hash before each call. */
static struct {
    struct vg3_ofunc *world;
    uint64_t hashes[MAX_CALLS];
    int call;
    bool is_known;
} script;

static uint64_t present_hash(void)
{
    return script.world ? VG3_hash(script.world) : 0;
}

static void begin_call(void)
{
    EXPECT(++script.call < MAX_CALLS);
    if (!script.is_known) {
        script.hashes[script.call] = present_hash();
    }
    VG3_seterror(0, "");
    allow_failures(true);
}

static bool must_repeat(bool succeeded, int line)
{
    const bool allocation_failed = heap.failing_call && heap.calls >= heap.failing_call;
    allow_failures(false);
    if (!succeeded) {
        expect_error(__FILE__, line, ENOMEM, "memory");
        if (!allocation_failed || present_hash() != script.hashes[script.call]) {
            fail_at(__FILE__, line, "a failed call has changed the world");
        }
    }
    return !succeeded;
}

/* The call succeeds, or it returns ENOMEM, changes nothing, and succeeds when it is made again. */
#define TRY(succeeds)                                                                              \
    for (begin_call(); must_repeat(succeeds, __LINE__);) {                                         \
    }

static void log_event(void *vgame, const struct vg3_event *event, void *context)
{
    (void)vgame;
    (void)context;
    log_word("%d:%u,%u", event->kind, event->id1, event->id2);
}

static void ignore_instance(void *vgame, struct vg3_ofunc_object *objp)
{
    (void)vgame;
    (void)objp;
}

static int keep_state(void *state, const void *old_state, size_t old_size, unsigned int old_version)
{
    (void)old_size;
    (void)old_version;
    *(char *)state = *(const char *)old_state;
    return 0;
}

static const struct vg3_ofunc_objfunc old_types[] = {
    {"ball", .state_size = 1, .f_draw = ignore_instance, .f_run = ignore_instance},
    {"wall", .state_size = 300, .categories = 1}};
static const struct vg3_ofunc_objfunc new_types[] = {
    {"ball", .state_size = 99, .f_upgrade = keep_state, .f_run = ignore_instance},
    {"wall", .state_size = 300, .f_run = ignore_instance, .categories = 1},
    {"newcomer", .state_size = 1, .categories = 3}};
static const struct vg3_ofunc_objobjfunc pairs[] = {
    {"ball", "wall", .response = VGAG3_PASS},
    {"ball", "unregistered", .response = VGAG3_STOP},
    {.categories1 = 1, .categories2 = 3, .response = VGAG3_CROWD}};
static const struct vg3_subscription subscriptions[] = {
    {"ball", .categories2 = 1, .f_event = log_event}};
static const struct vg3_plugin old_plugin = {VGAG3_ABI, "p", VGAG3_TYPES(old_types),
                                             pairs,     1,   VGAG3_SUBSCRIPTIONS(subscriptions)};
static const struct vg3_plugin new_plugin = {
    VGAG3_ABI, "p", VGAG3_TYPES(new_types), VGAG3_PAIRS(pairs), VGAG3_SUBSCRIPTIONS(subscriptions)};

static void fill_the_world(struct vg3_ofunc *world, struct vg3_quadtree *second)
{
    int components[2] = {0};
    TRY((components[0] = VG3_component(world, "heat", 4)) >= 0);
    TRY((components[1] = VG3_component(world, "tag", 0)) >= 0);
    for (unsigned int i = 0; i < 100; i++) {
        const struct vg3_spawn spawn = {
            i % 4 ? "wall" : "ball", {(int)i * 9, 0, 8, 8}, .parent = i > 90};
        struct vg3_ofunc_object *objp = NULL;
        TRY((objp = VG3_spawn(NULL, world, &spawn)) != NULL);
        if (i % 5 == 0) {
            TRY(VG3_coll_q_insert(second, &(struct vg3_coll){spawn.rect, "", objp}) == 0);
            TRY(VG3_attach(objp, components[0]));
            TRY(VG3_attach(objp, components[1]));
            TRY(VG3_detach(objp, components[i % 2]) == 0);
            TRY(VG3_timer(world, objp->instanceid, (int)i, 0) == 0);
            TRY(VG3_free_after(objp, (int)i + 1) == 0);
            TRY(VG3_set_slope(objp, (struct vg3_slope){0, 8}) == 0);
        }
    }
}

static void use_the_world(struct vg3_ofunc *world)
{
    struct vg3_coll *found = NULL;
    struct vg3_snapshot snapshot = {0};
    TRY(VG3_coll_q_find(VG3_tree(world), &EVERYWHERE, NULL, &found) == 100);
    free(found);
    TRY(VG3_ofunc_objlist_call_draw(world, NULL) == 0);
    TRY(VG3_publish(world, &(struct vg3_event){.kind = VGAG3_EVENT_GAME}) == 0);
    TRY(VG3_var_add(world, "score", 5) == 0);
    TRY(VG3_place(VG3_ofunc_objlist_find_id(world, 1), RECT(10, 0, 20, 8)) == 0);
    EXPECT(VG3_move(NULL, VG3_ofunc_objlist_find_id(world, 1), &(struct vg3_motion){0}) == 0);
    TRY(VG3_attach_to(VG3_ofunc_objlist_find_id(world, 93), 92, POINT(9, 0)) == 0);
    TRY(VG3_snapshot(world, &snapshot) == 0);
    TRY(VG3_hash(world) != 0);
    TRY((VG3_ofunc_objlist_call_free(world, NULL, "wall"), true));
    TRY(VG3_restore(world, NULL, snapshot.bytes, snapshot.size) == 0);
    TRY(VG3_plugin_replace(world, NULL, &old_plugin, &new_plugin, NULL) == 0);
    /* Freeing cannot fail, so the event for a child's death needs no memory. */
    for (unsigned int id = 92; id <= 100; id++) {
        TRY((VG3_free(NULL, VG3_ofunc_objlist_find_id(world, id)), true));
    }
    TRY(VG3_step(world, NULL) == 0);
    TRY(VG3_step(world, NULL) == 0);
    VG3_snapshot_free(&snapshot);
}

static void build_and_use_a_world(void)
{
    script.world = NULL;
    script.call = 0;
    struct vg3_quadtree *second = NULL;
    struct vg3_ofunc_object own = {.oid = "own"};
    TRY((script.world = VG3_ofunc_new()) != NULL);
    struct vg3_ofunc *world = script.world;
    TRY(VG3_tree(world));
    TRY((second = VG3_coll_q_new(NULL, 0, 0)) != NULL);
    TRY(VG3_tree_join(world, second) == 0);
    TRY(VG3_ofunc_add_objobjfunc(world, &(struct vg3_ofunc_objobjfunc){"own", .oid2 = "ball"}) ==
        0);
    TRY(VG3_ofunc_add_objfunc(world,
                              &(struct vg3_ofunc_objfunc){"own", .f_run = ignore_instance}) == 0);
    TRY(VG3_plugin_add(world, &old_plugin) == 0);
    TRY(VG3_subscribe(world, &(struct vg3_subscription){.f_event = log_event}) > 0);
    fill_the_world(world, second);
    TRY(VG3_ofunc_objlist_insert(world, &own) == 0);
    TRY(VG3_place(&own, RECT(0, 0, 1, 1)) == 0);
    VG3_ofunc_objlist_remove(world, &own);
    use_the_world(world);

    uint64_t outcome = present_hash();
    for (const char *letter = take_log(); *letter; letter++) {
        outcome = outcome * 31 + (unsigned char)*letter;
    }
    EXPECT(!script.is_known || outcome == script.hashes[0]);
    script.hashes[0] = outcome;
    script.is_known = true;
    TRY((VG3_coll_q_free(second), VG3_ofunc_free(world), true));
}

TEST(a_call_without_memory_changes_nothing_and_works_later)
{
    script.is_known = false;
    fail_each_allocation(build_and_use_a_world, 30);
}

VGAG3_STRUCT(before, (int8_t, small), (int32_t, kept));
VGAG3_STRUCT(after, (int64_t, added, kept, small));

static void count_value(const struct vg3_value *value, void *count)
{
    *(int *)count += value->number == 7;
}

static void change_described_fields(void)
{
    static const struct vg3_ofunc_objfunc types[] = {{"t", VGAG3_STATE(struct before)},
                                                     {"t", VGAG3_STATE(struct after)}};
    static const struct vg3_plugin old = {VGAG3_ABI, "p", &types[0], .type_count = 1};
    static const struct vg3_plugin new = {VGAG3_ABI, "p", &types[1], .type_count = 1};
    struct vg3_ofunc *world = script.world = new_world();
    struct vg3_ofunc *opened = NULL;
    struct vg3_snapshot snapshot = {0};
    script.call = 0;
    TRY(VG3_plugin_add(world, &old) == 0);
    TRY(VGAG3_COMPONENT(world, "c", struct before) == 0);
    TRY(VG3_component(world, "tag", 0) == 1);
    for (int i = 0; i < 2; i++) {
        struct vg3_ofunc_object *objp = put(world, "t", RECT(0, 0, 1, 1));
        EXPECT(i == 0 || VG3_attach(objp, 1));
        *(struct before *)objp->ostruct = *(struct before *)VG3_attach(objp, 0) =
            (struct before){1, 7};
    }
    TRY(VG3_snapshot(world, &snapshot) == 0);
    TRY(VG3_plugin_replace(world, NULL, &old, &new, NULL) == 0);
    TRY(VGAG3_COMPONENT(world, "c", struct after) == 0);
    TRY(VG3_restore(world, NULL, snapshot.bytes, snapshot.size) == 0);
    TRY((opened = VG3_snapshot_open(snapshot.bytes, snapshot.size)) != NULL);
    TRY(VG3_compare(world, opened, NULL, 0) == 0);
    int sevens = 0;
    TRY((sevens = 0, VG3_inspect(world, 0, count_value, &sevens) == 0));
    EXPECT_EQ(sevens, 4);
    script.is_known = true;
    VG3_snapshot_free(&snapshot);
    VG3_ofunc_free(opened);
    end_world(world, NULL);
}

TEST(a_change_of_fields_without_memory_loses_nothing)
{
    script.is_known = false;
    fail_each_allocation(change_described_fields, 30);
}

static void roll_back_walls(void)
{
    struct vg3_ofunc *world = script.world = new_world();
    struct vg3_checkpoint *checkpoints[2] = {NULL};
    script.call = 0;
    ADD_TYPE(world, "wall", .state_size = 4);
    const int tag = VG3_component(world, "tag", 0);
    for (int i = 0; i < 1030; i++) {
        EXPECT(VG3_attach(put(world, "wall", RECT(9 * i, 0, 8, 8)), tag));
    }
    TRY((checkpoints[0] = VG3_checkpoint(world, NULL)) != NULL);
    VG3_free(NULL, VG3_ofunc_objlist_find_id(world, 7));
    put(world, "wall", RECT(0, 9, 8, 8));
    TRY((checkpoints[1] = VG3_checkpoint(world, NULL)) != NULL);
    TRY(VG3_roll_back(world, NULL, checkpoints[0]) == 0);
    EXPECT(VG3_hash(world) == script.hashes[1] && VG3_count_with(world, tag) == 1030);
    TRY(VG3_roll_back(world, NULL, checkpoints[1]) == 0);
    EXPECT(VG3_hash(world) == script.hashes[2] && VG3_count_with(world, tag) == 1029);
    script.is_known = true;
    VG3_checkpoint_free(checkpoints[0]);
    VG3_checkpoint_free(checkpoints[1]);
    end_world(world, NULL);
}

TEST(a_checkpoint_without_memory_loses_nothing)
{
    script.is_known = false;
    fail_each_allocation(roll_back_walls, 30);
}

enum { ROW = 70 };

/* A move that fails keeps the steps that it has made, so it may or may not have made its one. */
static void shift_row(struct vg3_ofunc *world, unsigned int mover_id, struct vg3_motion motion)
{
    struct vg3_ofunc_object *mover = VG3_ofunc_objlist_find_id(world, mover_id);
    const struct vg3_rect before = VG3_rect_of(mover);
    const struct vg3_rect hero = VG3_rect_of(VG3_ofunc_objlist_find_id(world, 1));
    allow_failures(true);
    const int result =
        mover_id == 1 ? VG3_walk(NULL, mover, &motion) : VG3_move_solid(NULL, mover, &motion);
    allow_failures(false);
    const int dx = VG3_rect_of(mover).x - before.x;
    const int dy = VG3_rect_of(mover).y - before.y;
    EXPECT(result == 0 ? abs(dx) + abs(dy) == 1 : VG3_errmsg(NULL, 0) == ENOMEM);
    for (int i = 0; i <= ROW; i++) {
        EXPECT_RECT(VG3_rect_of(VG3_ofunc_objlist_find_id(world, 1U + (unsigned int)i)),
                    hero.x + 4 * i + dx, hero.y + dy, 4, 4);
    }
}

static void push_and_escape(void)
{
    struct vg3_ofunc *world = new_platform_world();
    struct vg3_ofunc_object *hero = put(world, "hero", RECT(0, 0, 4, 4));
    for (int i = 1; i <= ROW; i++) {
        put(world, "crate", RECT(4 * i, 0, 4, 4));
    }
    const struct vg3_ofunc_object *lift = put(world, "lift", RECT(0, 4, 400, 4));
    shift_row(world, 1, (struct vg3_motion){.vx = VGAG3_PIXEL});
    shift_row(world, lift->instanceid, (struct vg3_motion){.vy = -VGAG3_PIXEL});
    shift_row(world, lift->instanceid, (struct vg3_motion){.vx = VGAG3_PIXEL});

    const int row_y = VG3_rect_of(hero).y;
    EXPECT_OK(VG3_place(hero, RECT(100, row_y, 4, 4)));
    allow_failures(true);
    const int escaped = VG3_escape(hero, 100);
    allow_failures(false);
    EXPECT(escaped == 1 || (escaped == -1 && VG3_errmsg(NULL, 0) == ENOMEM));
    EXPECT_RECT(VG3_rect_of(hero), 100, escaped == 1 ? row_y - 4 : row_y, 4, 4);
    end_world(world, NULL);
}

static void play_platform_level(void)
{
    static struct level level;
    roll_level(&level, (struct features){true, true, true, true, true, 3, 24}, &(struct dice){7});
    struct vg3_ofunc *world = world_of_level(&level);
    for (; level.step < 20; level.step++) {
        allow_failures(true);
        const int result = VG3_step(world, &level);
        allow_failures(false);
        EXPECT_OK(result);
        for (int at = 0; at < level.count; at++) {
            const struct vg3_ofunc_object *objp =
                VG3_ofunc_objlist_find_id(world, (unsigned int)at + 1);
            EXPECT(level.pieces[at].result >= 0 || VG3_errmsg(NULL, 0) == ENOMEM);
            EXPECT(level.pieces[at].kind != CRATE || VG3_fits(objp, VG3_rect_of(objp)) == 1);
        }
    }
    end_world(world, &level);
}

TEST(platform_moves_without_memory_leave_nobody_inside_a_solid)
{
    fail_each_allocation(play_platform_level, 15);
}

TEST(a_push_without_memory_moves_all_or_nothing)
{
    fail_each_allocation(push_and_escape, 3);
}

static void swap_components(const struct vg3_batch *batch, void *context)
{
    (void)context;
    for (size_t i = 0; i < batch->count; i++) {
        int *copy = VG3_attach(batch->objects[i], 1);
        if (copy) {
            *copy = ((const int *)batch->columns[0])[i];
        }
        if (!copy || VG3_detach(batch->objects[i], 0) < 0) {
            expect_error(HERE, ENOMEM, "memory");
        }
    }
}

static void change_components_while_iterating(void)
{
    enum { CRATES = 40 };
    struct vg3_ofunc *world = new_platform_world();
    EXPECT(VG3_component(world, "old", sizeof(int)) == 0 &&
           VG3_component(world, "new", sizeof(int)) == 1);
    for (int id = 1; id <= CRATES; id++) {
        int *value = VG3_attach(put(world, "crate", RECT(0, 0, 0, 0)), 0);
        EXPECT(value);
        *value = id;
    }
    for (int may_fail = 1; may_fail >= 0; may_fail--) {
        allow_failures(may_fail);
        EXPECT_OK(VG3_each_with(world, &(int){0}, 1, swap_components, NULL));
    }
    for (unsigned int id = 1; id <= CRATES; id++) {
        const struct vg3_ofunc_object *objp = VG3_ofunc_objlist_find_id(world, id);
        const int *value = VG3_component_of(objp, 1);
        EXPECT(value && *value == (int)id && !VG3_component_of(objp, 0));
    }
    end_world(world, NULL);
}

TEST(iterating_without_memory_loses_no_component)
{
    fail_each_allocation(change_components_while_iterating, 3);
}

static void play_against_the_model(void)
{
    const struct settings settings = {.things = 200,
                                      .frames = 1,
                                      .extent = 500,
                                      .size = 10,
                                      .grid = 1,
                                      .max_factor = 30,
                                      .action_period = 5,
                                      .allow_failures = allow_failures};
    play_both(settings, &(struct dice){5});
}

TEST(a_world_that_lacked_memory_still_agrees_with_the_model)
{
    fail_each_allocation(play_against_the_model, 10);
}

static void play_a_game(void)
{
    struct full_game game;
    struct full_game rebuilt;
    struct vg3_snapshot snapshot = {0};
    open_full_game(&game);
    open_full_game(&rebuilt);
    populate(&game, 4, 20);
    game.may_fail = true;
    for (int step = 0; step < 25; step++) {
        allow_failures(true);
        const int result = VG3_step(game.world, &game);
        allow_failures(false);
        EXPECT(result == 0 || VG3_errmsg(NULL, 0) == ENOMEM);
    }
    /* A world rebuilt from the snapshot has no trace of the failures, and must have the same
     * future. */
    game.may_fail = false;
    game.digest = 0;
    EXPECT_OK(VG3_snapshot(game.world, &snapshot));
    EXPECT_OK(VG3_restore(rebuilt.world, &rebuilt, snapshot.bytes, snapshot.size));
    run_steps(game.world, &game, 5);
    run_steps(rebuilt.world, &rebuilt, 5);
    EXPECT(game.digest == rebuilt.digest && VG3_hash(game.world) == VG3_hash(rebuilt.world));
    VG3_snapshot_free(&snapshot);
    close_full_game(&game);
    close_full_game(&rebuilt);
}

TEST(a_game_that_lacked_memory_in_a_step_goes_on)
{
    fail_each_allocation(play_a_game, 20);
}

static void use_a_grid(void)
{
    static const struct vg3_cell_kind kinds[] = {[1] = {"wall", .picture = "tiles"}};
    static const struct vg3_goal goal = {.oid = "hero"};
    struct vg3_ofunc *world = script.world = new_world();
    script.call = 0;
    ADD_TYPE(world, .oid = "wall");
    ADD_TYPE(world, .oid = "hero");
    ADD_TYPE(world, .oid = "foe");
    ADD_PAIR(world, "foe", "wall", .response = VGAG3_DESTROY_SECOND);
    struct vg3_ofunc_object *hero = put(world, "hero", RECT(50, 0, 4, 4));
    struct vg3_ofunc_object *foe = put(world, "foe", RECT(0, 0, 4, 4));
    struct vg3_motion motion = {0};
    struct vg3_snapshot snapshot = {0};
    struct vg3_coll *found = NULL;
    TRY(VG3_set_grid(hero, &(struct vg3_grid){{0, 0, 4, 4}, 70, 2, VGAG3_KINDS(kinds)}) == 0);
    TRY(VG3_set_cells(hero, RECT(1, 0, 1, 2), 1) == 0);
    TRY(VG3_chase(foe, &motion, &goal, 1000) == VGAG3_ON_THE_WAY);
    TRY(VG3_path(world, "foe", RECT(0, 0, 5, 5), &goal, NULL, 0) > 0);
    TRY(VG3_snapshot(world, &snapshot) == 0);
    TRY(VG3_move(NULL, foe, &motion) == VGAG3_COLL_RETURN_NOOP);
    EXPECT_EQ(VG3_grid_of(hero)->cells[1], 0);
    EXPECT_OK(VG3_set_grid(hero, NULL));
    TRY(VG3_restore(world, NULL, snapshot.bytes, snapshot.size) == 0);
    TRY(VG3_coll_q_find(VG3_tree(world), &RECT(4, 0, 4, 8), NULL, &found) == 2);
    free(found);
    VG3_snapshot_free(&snapshot);
    VG3_ofunc_free(world);
    script.is_known = true;
}

TEST(a_grid_or_a_path_that_lacks_memory_changes_nothing)
{
    script.is_known = false;
    fail_each_allocation(use_a_grid, 20);
}
