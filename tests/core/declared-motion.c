/* Types that the library moves. */
#include "support/fixture.h"

#include <string.h>

VGAG3_STRUCT(body, (struct vg3_motion, motion), (int32_t, results));

#define BODY VGAG3_STATE(struct body)

static struct vg3_motion *motion_of(const struct vg3_ofunc_object *objp)
{
    return objp->ostruct;
}

static struct vg3_ofunc_object *launch(struct vg3_ofunc *world, const char *oid,
                                       struct vg3_rect rect, int vx, int vy)
{
    struct vg3_ofunc_object *objp = put(world, oid, rect);
    *motion_of(objp) = (struct vg3_motion){.vx = vx, .vy = vy};
    return objp;
}

static void log_run(void *vgame, struct vg3_ofunc_object *objp)
{
    log_word("run%u", objp->instanceid);
    if (objp->instanceid == 3 && VG3_step_count(vgame) == 0) {
        launch(vgame, "ball", RECT(0, 60, 4, 4), 9000, 0);
    }
}

static void log_result(void *vgame, struct vg3_ofunc_object *objp, int result)
{
    (void)vgame;
    log_word("%u:%d", objp->instanceid, result);
}

TEST(instances_move_after_all_have_run_and_oldest_first)
{
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, .oid = "wall");
    ADD_TYPE(world, "ball", BODY, .moves = VGAG3_MOVES, .f_moved = log_result);
    ADD_TYPE(world, "bat", BODY, .moves = VGAG3_MOVES, .f_moved = log_result, .f_run = log_run);
    ADD_PAIR(world, "ball", "wall", .response = VGAG3_STOP);
    ADD_PAIR(world, "bat", "wall", .response = VGAG3_SLIDE);
    put(world, "wall", RECT(10, 0, 4, 100));
    launch(world, "ball", RECT(0, 0, 4, 4), 9000, 0);
    launch(world, "bat", RECT(0, 20, 4, 4), 9000, 0);
    launch(world, "ball", RECT(0, 40, 4, 4), 4000, 0);
    run_steps(world, world, 1);
    EXPECT_LOG("run3 2:4 3:3");
    run_steps(world, world, 1);
    EXPECT_LOG("run3 2:4 3:3 4:4 5:4");
    end_world(world, world);
}

TEST(gravity_speeds_a_fall_up_to_its_limit)
{
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, "stone", BODY, .moves = VGAG3_MOVES, .gravity = 1000, .max_fall = 3000);
    ADD_TYPE(world, "bubble", BODY, .moves = VGAG3_MOVES, .gravity = -1000);
    const struct vg3_ofunc_object *stone = put(world, "stone", RECT(0, 0, 4, 4));
    const struct vg3_ofunc_object *bubble = put(world, "bubble", RECT(0, 0, 4, 4));
    run_steps(world, NULL, 5);
    EXPECT_RECT(VG3_rect_of(stone), 0, 1 + 2 + 3 + 3 + 3, 4, 4);
    EXPECT_RECT(VG3_rect_of(bubble), 0, -15, 4, 4);
    end_world(world, NULL);
}

TEST(a_move_that_is_refused_is_reported_and_the_step_goes_on)
{
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, "ball", BODY, .moves = VGAG3_MOVES, .f_moved = log_result);
    launch(world, "ball", RECT(0, 0, 4, 4), VGAG3_MAX_VELOCITY + 1, 0);
    put(world, "ball", RECT(0));
    const struct vg3_ofunc_object *good = launch(world, "ball", RECT(0, 0, 4, 4), 1000, 0);
    run_steps(world, NULL, 1);
    EXPECT_LOG("1:-1 2:-1");
    EXPECT_RECT(VG3_rect_of(good), 1, 0, 4, 4);
    end_world(world, NULL);
}

TEST(a_foe_that_turns_patrols_between_walls)
{
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, .oid = "wall");
    ADD_TYPE(world, "foe", BODY, .moves = VGAG3_WALKS, .gravity = 500);
    ADD_PAIR(world, "foe", "wall", .response = VGAG3_TURN);
    put(world, "wall", RECT(-10, 20, 100, 4));
    put(world, "wall", RECT(30, 0, 4, 20));
    const struct vg3_ofunc_object *foe = launch(world, "foe", RECT(0, 0, 10, 10), 1000, 0);
    run_steps(world, NULL, 26);
    EXPECT_RECT(VG3_rect_of(foe), 15, 10, 10, 10);
    EXPECT_EQ(motion_of(foe)->vx, -1000);
    end_world(world, NULL);
}

TEST(a_walker_sinks_when_its_floor_becomes_a_slope)
{
    struct vg3_ofunc *world = new_world();
    ADD_TYPE(world, .oid = "wall");
    ADD_TYPE(world, "foe", BODY, .moves = VGAG3_WALKS, .gravity = 1000);
    ADD_PAIR(world, "foe", "wall", .response = VGAG3_SLIDE);
    struct vg3_ofunc_object *floor = put(world, "wall", RECT(0, 10, 100, 20));
    struct vg3_ofunc_object *foe = put(world, "foe", RECT(0, 0, 10, 10));
    run_steps(world, NULL, 100);
    EXPECT_OK(VG3_set_slope(floor, (struct vg3_slope){5, 5}));
    struct vg3_snapshot sloped = snapshot_of(world);
    run_steps(world, NULL, 1);
    EXPECT_RECT(VG3_rect_of(foe), 0, 1, 10, 10);

    EXPECT_OK(VG3_set_slope(floor, (struct vg3_slope){0}));
    EXPECT_OK(VG3_place(foe, RECT(0, 0, 10, 10)));
    run_steps(world, NULL, 100);
    EXPECT_OK(VG3_restore(world, NULL, sloped.bytes, sloped.size));
    run_steps(world, NULL, 1);
    EXPECT_RECT(VG3_rect_of(foe), 0, 1, 10, 10);
    VG3_snapshot_free(&sloped);
    end_world(world, NULL);
}

VGAG3_STRUCT(late_motion, (int32_t, health), (struct vg3_motion, motion));

#define REFUSED(word, ...)                                                                         \
    EXPECT_FAILS(VG3_ofunc_add_objfunc(world, &(struct vg3_ofunc_objfunc){"ball", __VA_ARGS__}),   \
                 EINVAL, word)

TEST(a_wrong_declaration_is_refused)
{
    struct vg3_ofunc *world = new_world();
    REFUSED("start of its state", .moves = VGAG3_MOVES);
    REFUSED("start of its state", .moves = VGAG3_MOVES, .state_size = 8);
    REFUSED("start of its state", .moves = VGAG3_MOVES, VGAG3_STATE(struct late_motion));
    REFUSED("unknown `moves`", .moves = (enum vg3_moves)9, BODY);
    REFUSED("no `moves`", .gravity = 200, BODY);
    REFUSED("out of range", .moves = VGAG3_WALKS, .max_fall = -1, BODY);
    ADD_TYPE(world, "ball", VGAG3_STATE(struct vg3_motion), .moves = VGAG3_MOVES);
    end_world(world, NULL);
}

/* A random platform world is played twice. In one, the types declare their motion. In the other the
 * test calls each move, and an observer makes each walk go through the stepper, which the literal
 * models hold to the rules. */

enum {
    WALL,
    LEDGE,
    FOE,
    CRATE,
    BALL,
    LIFT,
    KINDS,
    TILE = 16,
    COLUMNS = 24,
    STOREY = 5,
    ROWS = 3 * STOREY
};

static void note_result(void *vgame, struct vg3_ofunc_object *objp, int result)
{
    struct body *body = objp->ostruct;
    body->results = (body->results * 7 + result) % 1000003;
    if (result == VGAG3_COLL_RETURN_HALFSTOP && VG3_random(vgame, 0, 9) == 0) {
        body->motion.vy = -4000;
    }
    if (VG3_random(vgame, 0, 400) == 0) {
        VG3_free(vgame, VG3_ofunc_objlist_find_id(vgame, objp->instanceid +
                                                             (unsigned)VG3_random(vgame, 0, 2)));
    }
}

static const struct vg3_ofunc_objfunc types[KINDS] = {
    {.oid = "wall"},
    {.oid = "ledge"},
    {"foe", BODY, .moves = VGAG3_WALKS, .gravity = 300, .max_fall = 5000, .f_moved = note_result},
    {"crate", BODY, .moves = VGAG3_WALKS, .gravity = 1100, .movable = 1},
    {"ball", BODY, .moves = VGAG3_MOVES, .f_moved = note_result},
    {"lift", BODY, .moves = VGAG3_MOVES_SOLID},
};

struct twin {
    struct vg3_ofunc *world;
    struct dice dice;
    struct vg3_snapshot snapshot;
    unsigned int grid;
};

static void count_event(void *vgame, const struct vg3_event *event, void *context)
{
    (void)context;
    VG3_random(vgame, 0, (int)event->kind + 1);
}

static void ignore_contact(void *context, struct vg3_rect mover, struct vg3_rect struck, int side)
{
    (void)context, (void)mover, (void)struck, (void)side;
}

static struct vg3_rect roll_tile(struct dice *dice)
{
    const int column = roll(dice, 0, COLUMNS - 1);
    const int storey = roll(dice, 1, ROWS / STOREY);
    return RECT(column * TILE, (storey * STOREY - roll(dice, 1, 2)) * TILE, TILE, TILE);
}

static void add_mover(struct twin *twin, int kind)
{
    struct dice *dice = &twin->dice;
    struct vg3_rect rect = roll_tile(dice);
    rect.y -= 2 * TILE;
    rect.w = roll(dice, 4, 20);
    rect.h = roll(dice, 4, 20);
    const int vx = kind == LIFT ? roll(dice, -500, 500) : roll(dice, -3500, 3500);
    const int vy = kind == BALL ? roll(dice, -3000, 3000) : 0;
    motion_of(launch(twin->world, types[kind].oid, rect, vx, vy))->nudge = one_in(dice, 5) ? 3 : 0;
}

static void add_floors(struct twin *twin)
{
    static const struct vg3_cell_kind kinds[] = {[1] = {.oid = "wall"}, {.oid = "ledge"}};
    struct dice *dice = &twin->dice;
    struct vg3_ofunc *world = twin->world;
    put(world, "wall", RECT(-TILE, -20 * TILE, TILE, (ROWS + 20) * TILE));
    put(world, "wall", RECT(COLUMNS * TILE, -20 * TILE, TILE, (ROWS + 20) * TILE));
    put(world, "wall", RECT(0, ROWS * TILE, COLUMNS * TILE, TILE));
    struct vg3_ofunc_object *grid = one_in(dice, 3) ? put(world, VGAG3_GRID_TYPE, RECT(0)) : NULL;
    if (grid) {
        EXPECT_OK(VG3_set_grid(
            grid, &(struct vg3_grid){{0, 0, TILE, TILE}, COLUMNS, ROWS, VGAG3_KINDS(kinds)}));
        twin->grid = grid->instanceid;
    }
    for (int row = STOREY - 1; row < ROWS; row += STOREY) {
        for (int column = 0; column < COLUMNS; column++) {
            const int kind = one_in(dice, 8) ? 0 : one_in(dice, 5) ? 2 : 1;
            if (grid) {
                EXPECT_OK(VG3_set_cells(grid, RECT(column, row, 1, 1), kind));
            } else if (kind) {
                const int gap = one_in(dice, 6) ? roll(dice, 0, 8) : 0;
                put(world, kinds[kind].oid,
                    RECT(column * TILE, row * TILE + one_in(dice, 12), TILE - gap, TILE));
            }
        }
    }
}

static struct twin new_twin(struct dice dice, bool is_declared)
{
    struct twin twin = {.world = new_world(), .dice = dice};
    struct vg3_ofunc *world = twin.world;
    for (int kind = 0; kind < KINDS; kind++) {
        struct vg3_ofunc_objfunc type = types[kind];
        if (!is_declared) {
            type.moves = 0;
            type.gravity = type.max_fall = 0;
            type.f_moved = NULL;
        }
        EXPECT_OK(VG3_ofunc_add_objfunc(world, &type));
    }
    ADD_PAIR(world, "foe", "wall", .response = VGAG3_TURN);
    ADD_PAIR(world, "foe", "ledge", .response = VGAG3_ONE_WAY);
    ADD_PAIR(world, "foe", "lift", .response = VGAG3_SLIDE);
    ADD_PAIR(world, "foe", "crate", .response = VGAG3_PUSH);
    ADD_PAIR(world, "crate", "wall", .response = VGAG3_SLIDE);
    ADD_PAIR(world, "ledge", "crate", .response = VGAG3_ONE_WAY);
    ADD_PAIR(world, "crate", "lift", .response = VGAG3_SLIDE);
    ADD_PAIR(world, "ball", "wall", .response = VGAG3_BOUNCE);
    if (one_in(&twin.dice, 2)) {
        ADD_PAIR(world, "foe", "foe", .response = VGAG3_TURN);
        ADD_PAIR(world, "ball", "foe", .response = VGAG3_BOUNCE);
    }
    if (!is_declared) {
        EXPECT_OK(VG3_observe(world, &(struct vg3_observer){.f_contact = ignore_contact}));
    }
    add_floors(&twin);
    const int last_kind = roll(&twin.dice, FOE, LIFT);
    for (int count = roll(&twin.dice, 1, 30); count > 0; count--) {
        add_mover(&twin, one_in(&twin.dice, 3) ? roll(&twin.dice, FOE, last_kind) : FOE);
    }
    twin.snapshot = snapshot_of(world);
    return twin;
}

/* Changes what a walker may have remembered: mostly the tile at one's feet. */
static void change_something(struct twin *twin)
{
    struct dice *dice = &twin->dice;
    struct vg3_ofunc *world = twin->world;
    const struct vg3_rect tile = roll_tile(dice);
    struct vg3_hit hit = {0};
    VG3_query_rect(VG3_tree(world), tile, &(struct vg3_filter){.oid = "wall"}, &hit, 1);
    struct vg3_ofunc_object *wall = twin->grid ? NULL : VG3_ofunc_objlist_find_id(world, hit.id);
    struct vg3_ofunc_object *grid = VG3_ofunc_objlist_find_id(world, twin->grid);
    switch (roll(dice, 0, 9)) {
    case 0:
        put(world, one_in(dice, 2) ? "wall" : "ledge", tile);
        break;
    case 1:
        VG3_free(world, wall);
        break;
    case 2:
        EXPECT(!wall || VG3_place(wall, roll_tile(dice)) == 0);
        break;
    case 3:
        EXPECT(!wall || VG3_set_slope(wall, (struct vg3_slope){0, roll(dice, 0, 1) * TILE}) == 0);
        break;
    case 4:
        VG3_coll_q_remove(VG3_tree(world), one_in(dice, 3) ? wall : NULL);
        break;
    case 5:
        EXPECT(!grid || VG3_set_cells(grid, RECT(tile.x / TILE, tile.y / TILE, 1, 1),
                                      roll(dice, 0, 2)) == 0);
        break;
    case 6:
        VG3_snapshot_free(&twin->snapshot);
        twin->snapshot = snapshot_of(world);
        break;
    case 7:
        EXPECT_OK(VG3_restore(world, world, twin->snapshot.bytes, twin->snapshot.size));
        break;
    case 8:
        EXPECT(!one_in(dice, 4) ||
               VG3_subscribe(
                   world, &(struct vg3_subscription){"foe", "wall", .f_event = count_event}) > 0);
        break;
    default:
        add_mover(twin, FOE);
    }
}

static void call_move(struct vg3_ofunc *world, struct vg3_ofunc_object *objp)
{
    const struct vg3_ofunc_objfunc *type = types;
    while (strcmp(type->oid, objp->oid) != 0) {
        type++;
    }
    struct vg3_motion *motion = motion_of(objp);
    motion->vy += type->gravity;
    motion->vy = type->max_fall && motion->vy > type->max_fall ? type->max_fall : motion->vy;
    const int result = type->moves == VGAG3_WALKS   ? VG3_walk(world, objp, motion)
                       : type->moves == VGAG3_MOVES ? VG3_move(world, objp, motion)
                                                    : VG3_move_solid(world, objp, motion);
    if (result != VGAG3_COLL_RETURN_NOOP && type->f_moved) {
        type->f_moved(world, objp, result);
    }
}

static void call_moves(void *vgame)
{
    unsigned int ids[500];
    const int count = VG3_query_all(vgame, NULL, ids, COUNT(ids));
    EXPECT_BETWEEN(count, 0, COUNT(ids));
    for (int at = 0; at < count; at++) {
        struct vg3_ofunc_object *objp = VG3_ofunc_objlist_find_id(vgame, ids[at]);
        if (objp && VG3_ofunc_get_objfunc(vgame, objp->oid)->state_size > 0) {
            call_move(vgame, objp);
        }
    }
}

static void plays_as_if_called(struct dice *dice)
{
    const int calmness = roll(dice, 5, 30);
    struct twin twins[] = {new_twin(*dice, true), new_twin(*dice, false)};
    ADD_TYPE(twins[1].world, "caller", .f_manage = call_moves);
    for (int step = 0; step < 300; step++) {
        for (int at = 0; at < COUNT(twins); at++) {
            for (int count = one_in(&twins[at].dice, calmness) ? roll(&twins[at].dice, 1, 3) : 0;
                 count > 0; count--) {
                change_something(&twins[at]);
            }
            run_steps(twins[at].world, twins[at].world, 1);
        }
        if (VG3_hash(twins[0].world) != VG3_hash(twins[1].world)) {
            FAIL_TEST("the worlds differ after step %d", step);
        }
    }
    for (int at = 0; at < COUNT(twins); at++) {
        VG3_snapshot_free(&twins[at].snapshot);
        end_world(twins[at].world, twins[at].world);
    }
}

TEST(declared_moves_are_those_of_the_calls)
{
    for_each_seed(40, plays_as_if_called);
}
