/* Paths and flow fields, against a search that tries every pixel. */
#include <stdlib.h>
#include <string.h>

#include "support/fixture.h"

enum { WALL = 1, WATER, MAX_SIDE = 22, MAX_CELL = 9, MAX_PIXELS = MAX_SIDE * MAX_CELL };

static const struct vg3_cell_kind kinds[] = {[WALL] = {"wall"}, [WATER] = {"water"}};

struct maze {
    struct vg3_ofunc *world;
    struct vg3_ofunc_object *map, *foe, *heroes[2];
    struct vg3_rect area, cell;
    int columns, rows;
};

static void idle(void *vgame, struct vg3_ofunc_object *objp)
{
    (void)vgame;
    (void)objp;
}

static int must_not_meet(void *vgame, struct vg3_ofunc_object *objp1,
                         struct vg3_ofunc_object *objp2, struct vg3_coll_ret *collret)
{
    (void)vgame;
    FAIL_TEST("the %s met a %s on side %d", objp1->oid, objp2->oid, collret->side);
}

static struct maze new_maze(struct vg3_rect cell, int columns, int rows)
{
    struct maze maze = {.world = new_world(), .cell = cell, .columns = columns, .rows = rows};
    maze.area = RECT(cell.x, cell.y, cell.w * columns, cell.h * rows);
    ADD_TYPE(maze.world, .oid = "map");
    ADD_TYPE(maze.world, .oid = "wall");
    ADD_TYPE(maze.world, .oid = "water");
    ADD_TYPE(maze.world, .oid = "hero");
    ADD_TYPE(maze.world, .oid = "foe");
    ADD_TYPE(maze.world, .oid = "door", .f_run = idle, .categories = 4);
    ADD_PAIR(maze.world, "foe", "wall", .f_collision = must_not_meet);
    ADD_PAIR(maze.world, "foe", "door", .response = VGAG3_SLIDE);
    ADD_PAIR(maze.world, "foe", "water", .response = VGAG3_PASS);
    maze.map = put(maze.world, "map", RECT(0));
    EXPECT_OK(VG3_set_grid(maze.map, &(struct vg3_grid){cell, columns, rows, VGAG3_KINDS(kinds)}));
    return maze;
}

static void set_cell(const struct maze *maze, int column, int row, int kind)
{
    EXPECT_OK(VG3_set_cells(maze->map, RECT(column, row, 1, 1), kind));
}

static bool is_within(struct vg3_rect inner, struct vg3_rect outer)
{
    return common_length(inner.x, inner.w, outer.x, outer.w) == inner.w &&
           common_length(inner.y, inner.h, outer.y, outer.h) == inner.h;
}

static bool fits(const struct maze *maze, struct vg3_rect rect)
{
    if (!is_within(rect, maze->area)) {
        return false;
    }
    const struct vg3_rect cell = maze->cell;
    const uint16_t *cells = VG3_grid_of(maze->map)->cells;
    for (int row = (rect.y - cell.y) / cell.h; cell.y + row * cell.h < rect.y + rect.h; row++) {
        for (int x = (rect.x - cell.x) / cell.w; cell.x + x * cell.w < rect.x + rect.w; x++) {
            if (cells[row * maze->columns + x] == WALL) {
                return false;
            }
        }
    }
    return true;
}

static bool is_at_hero(const struct maze *maze, struct vg3_rect rect)
{
    return overlap(rect, VG3_rect_of(maze->heroes[0])) ||
           overlap(rect, VG3_rect_of(maze->heroes[1]));
}

/* The fewest steps of one pixel along an axis that take the foe to a hero, or -1. */
static int pixels_to_hero(const struct maze *maze)
{
    static int steps[MAX_PIXELS][MAX_PIXELS];
    static struct vg3_rect queue[MAX_PIXELS * MAX_PIXELS];
    memset(steps, 0, sizeof steps);
    queue[0] = VG3_rect_of(maze->foe);
    steps[queue[0].y - maze->area.y][queue[0].x - maze->area.x] = 1;
    for (int next = 0, count = 1; next < count; next++) {
        const struct vg3_rect from = queue[next];
        const int so_far = steps[from.y - maze->area.y][from.x - maze->area.x];
        if (is_at_hero(maze, from)) {
            return so_far - 1;
        }
        for (int side = 0; side < 4; side++) {
            const struct vg3_rect to = {from.x + (side == 0) - (side == 1),
                                        from.y + (side == 2) - (side == 3), from.w, from.h};
            if (fits(maze, to) && !steps[to.y - maze->area.y][to.x - maze->area.x]) {
                steps[to.y - maze->area.y][to.x - maze->area.x] = so_far + 1;
                queue[count++] = to;
            }
        }
    }
    return -1;
}

static struct vg3_rect roll_place(struct dice *dice, const struct maze *maze, int cells)
{
    struct vg3_rect rect = {0};
    rect.w = roll(dice, 1, cells * maze->cell.w);
    rect.h = roll(dice, 1, cells * maze->cell.h);
    rect.x = maze->area.x + roll(dice, 0, maze->area.w - rect.w);
    rect.y = maze->area.y + roll(dice, 0, maze->area.h - rect.h);
    return rect;
}

static void set_random_cells(struct dice *dice, const struct maze *maze, int count)
{
    while (count-- > 0) {
        const int column = roll(dice, 0, maze->columns - 1);
        const int row = roll(dice, 0, maze->rows - 1);
        set_cell(maze, column, row,
                 roll(dice, 0, 5) % 4 % 3 == 1 ? WALL : roll(dice, 0, 1) * WATER);
    }
}

static struct maze roll_maze(struct dice *dice)
{
    struct vg3_rect cell = roll_rect(dice, 100, MAX_CELL);
    cell.h = one_in(dice, 2) ? cell.w : cell.h;
    const int columns = roll(dice, 3, MAX_SIDE);
    struct maze maze = new_maze(cell, columns, roll(dice, 3, MAX_SIDE));
    set_random_cells(dice, &maze, roll(dice, 0, 2 * maze.columns * maze.rows));
    maze.foe = put(maze.world, "foe", roll_place(dice, &maze, one_in(dice, 3) ? 3 : 1));
    for (int at = 0; at < 2; at++) {
        maze.heroes[at] = put(maze.world, "hero", roll_place(dice, &maze, 1));
    }
    return maze;
}

static const struct vg3_goal heroes = {.oid = "hero"};

/* Returns how many moves it took, or -1 if there was no way. */
static int chase(const struct maze *maze, const struct vg3_goal *goal, int speed)
{
    struct vg3_motion motion = {0};
    for (int moves = 0; moves < 20000; moves++) {
        const int result = VG3_chase(maze->foe, &motion, goal, speed);
        EXPECT((int64_t)motion.vx * motion.vx + (int64_t)motion.vy * motion.vy <=
               (int64_t)speed * speed);
        if (result == VGAG3_NO_WAY) {
            EXPECT(moves == 0 && motion.vx == 0 && motion.vy == 0);
            return -1;
        }
        EXPECT_EQ(VG3_move(NULL, maze->foe, &motion), VGAG3_COLL_RETURN_NOOP);
        if (result == VGAG3_ARRIVED) {
            return moves;
        }
        EXPECT_EQ(result, VGAG3_ON_THE_WAY);
    }
    FAIL_TEST("the chaser never arrives");
}

static struct vg3_rect around(struct vg3_rect one, struct vg3_rect other)
{
    return RECT((int)smaller(one.x, other.x), (int)smaller(one.y, other.y),
                one.w + abs(one.x - other.x), one.h + abs(one.y - other.y));
}

/* Returns the path's length along the axes, or -1 if there is none. */
static int check_path(const struct maze *maze)
{
    struct vg3_point points[MAX_SIDE * MAX_SIDE];
    struct vg3_rect at = VG3_rect_of(maze->foe);
    const int count = VG3_path(maze->world, "foe", at, &heroes, points, COUNT(points));
    EXPECT_BETWEEN(count, 0, COUNT(points));
    EXPECT_EQ(VG3_path(maze->world, "foe", at, &heroes, NULL, 0), count);
    int length = 0;
    for (int leg = 0; leg < count; leg++) {
        const struct vg3_rect next = {points[leg].x, points[leg].y, at.w, at.h};
        EXPECT(fits(maze, around(at, next)) && VG3_fits(maze->foe, around(at, next)));
        length += abs(next.x - at.x) + abs(next.y - at.y);
        at = next;
    }
    EXPECT(count == 0 || is_at_hero(maze, at));
    return count > 0 ? length : -1;
}

static void finds_each_way_that_there_is(struct dice *dice)
{
    struct maze maze = roll_maze(dice);
    for (int round = 0; round < 6; round++) {
        const struct vg3_rect start = roll_place(dice, &maze, one_in(dice, 3) ? 3 : 1);
        EXPECT_OK(VG3_place(maze.foe, start));
        if (fits(&maze, start)) {
            const int shortest = pixels_to_hero(&maze);
            const int length = check_path(&maze);
            const int speed = one_in(dice, 4) ? roll(dice, 300, 40000) : roll(dice, 300, 3000);
            const int moves = chase(&maze, &heroes, speed);
            EXPECT_EQ(length < 0, shortest < 0);
            EXPECT_EQ(moves < 0, shortest < 0);
            if (shortest >= 0 && maze.cell.w == maze.cell.h) {
                /* A way that is shortest with diagonals is at most root 2 of that along the axes.
                 */
                const int longest = shortest * 3 / 2 + 8 * maze.cell.w;
                EXPECT_BETWEEN(length, shortest, longest);
                EXPECT(speed > 1000 || moves <= longest * 1000 / speed + longest / 2);
            }
        }
        one_in(dice, 2) ? set_random_cells(dice, &maze, 9)
                        : EXPECT_OK(VG3_place(maze.heroes[0], roll_place(dice, &maze, 1)));
    }
    end_world(maze.world, NULL);
}

TEST(a_way_is_found_and_followed_if_and_only_if_the_mover_fits_through)
{
    for_each_seed(300, finds_each_way_that_there_is);
}

/* The heroes are no larger than a cell. */
static bool is_last_cell(const struct maze *maze, struct vg3_rect cell)
{
    bool is_last = false;
    for (int at = 0; at < COUNT(maze->heroes); at++) {
        const struct vg3_rect hero = VG3_rect_of(maze->heroes[at]);
        const struct vg3_rect centre = {hero.x + hero.w / 2, hero.y + hero.h / 2, 1, 1};
        is_last |= overlap(cell, fits(maze, hero) ? centre : hero);
    }
    return is_last;
}

/* The length of the shortest way between cells, in twelfths, by relaxing until nothing changes. */
static int twelfths_to_hero(const struct maze *maze, int start)
{
    enum { FAR = 1 << 20 };
    int lengths[MAX_SIDE * MAX_SIDE] = {0};
    const int count = maze->columns * maze->rows;
    struct vg3_rect rects[MAX_SIDE * MAX_SIDE];
    for (int at = 0; at < count; at++) {
        rects[at] = maze->cell;
        rects[at].x += at % maze->columns * maze->cell.w;
        rects[at].y += at / maze->columns * maze->cell.h;
        lengths[at] = fits(maze, rects[at]) && is_last_cell(maze, rects[at]) ? 0 : FAR;
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int move = 0; move < 9 * count; move++) {
            const int at = move / 9;
            const struct vg3_point step = {move % 3 - 1, move % 9 / 3 - 1};
            struct vg3_rect to = rects[at];
            to.x += step.x * to.w;
            to.y += step.y * to.h;
            if (fits(maze, around(rects[at], to))) {
                const int length =
                    lengths[at + step.y * maze->columns + step.x] + (step.x && step.y ? 17 : 12);
                has_changed |= length < lengths[at];
                lengths[at] = (int)smaller(lengths[at], length);
            }
        }
    }
    return lengths[start] < FAR ? lengths[start] : -1;
}

static void range_is_the_shortest_way(struct dice *dice)
{
    struct maze maze = roll_maze(dice);
    const int column = roll(dice, 0, maze.columns - 1);
    const int row = roll(dice, 0, maze.rows - 1);
    set_cell(&maze, column, row, 0);
    const struct vg3_rect from = {maze.cell.x + column * maze.cell.w,
                                  maze.cell.y + row * maze.cell.h, maze.cell.w, maze.cell.h};
    const int length = twelfths_to_hero(&maze, row * maze.columns + column);
    for (int tries = 0; tries < 60; tries++) {
        const struct vg3_goal goal = {.oid = "hero", .range = roll(dice, 1, 25)};
        EXPECT_EQ(VG3_path(maze.world, "foe", from, &goal, NULL, 0) > 0,
                  length >= 0 && length <= 12 * goal.range);
    }
    end_world(maze.world, NULL);
}

TEST(a_range_admits_exactly_the_ways_that_are_that_short)
{
    for_each_seed(100, range_is_the_shortest_way);
}

static void add_loose_walls(struct dice *dice, const struct maze *maze, int count)
{
    while (count-- > 0) {
        put(maze->world, "wall", roll_place(dice, maze, 2));
    }
}

static void goes_round_instances(struct dice *dice)
{
    struct maze maze = roll_maze(dice);
    for (int round = 0; round < 8; round++) {
        add_loose_walls(dice, &maze, 2);
        const struct vg3_rect start = roll_place(dice, &maze, 1);
        if (fits(&maze, start) && VG3_try_place(maze.foe, start)) {
            const int length = check_path(&maze);
            EXPECT_EQ(chase(&maze, &heroes, roll(dice, 300, 12000)) < 0, length < 0);
        }
    }
    end_world(maze.world, NULL);
}

TEST(ways_meet_no_wall_that_lies_across_cells)
{
    for_each_seed(500, goes_round_instances);
}

static int64_t answer_of(struct vg3_ofunc *world, unsigned int foe, const struct vg3_goal *goal)
{
    const struct vg3_ofunc_object *objp = VG3_ofunc_objlist_find_id(world, foe);
    struct vg3_motion motion = {0};
    struct vg3_point first = {0};
    const int result = VG3_chase(objp, &motion, goal, 1500);
    const int count = VG3_path(world, "foe", VG3_rect_of(objp), goal, &first, 1);
    EXPECT(result >= 0 && count >= 0);
    return (((motion.vx * INT64_C(4001) + motion.vy) * 3 + result) * 999 + count) * 999 + first.x;
}

static void change_something(struct dice *dice, const struct maze *maze,
                             struct vg3_ofunc_object *walls[2])
{
    struct vg3_ofunc_object *wall = walls[roll(dice, 0, 1)];
    struct vg3_ofunc_object *objp = one_in(dice, 2) ? wall : maze->heroes[roll(dice, 0, 1)];
    const int change = roll(dice, 0, 6);
    if (change == 0) {
        set_random_cells(dice, maze, 3);
    } else if (change == 1) {
        VG3_coll_q_remove(VG3_tree(maze->world), objp);
    } else if (change == 2) {
        enter(VG3_tree(maze->world), objp, roll_place(dice, maze, 2));
    } else if (change == 3 && objp != wall) {
        VG3_move(NULL, objp, &(struct vg3_motion){.vx = roll(dice, -9000, 9000)});
    } else if (change == 4) {
        add_loose_walls(dice, maze, 1);
    } else {
        run_steps(maze->world, NULL, 1);
    }
}

static void answers_as_a_new_world(struct dice *dice)
{
    struct maze maze = roll_maze(dice);
    struct vg3_ofunc_object *walls[2];
    walls[0] = put(maze.world, "wall", roll_place(dice, &maze, 2));
    walls[1] = put(maze.world, "door", roll_place(dice, &maze, 2));
    struct vg3_snapshot snapshot = {0};
    for (int round = 0; round < 60; round++) {
        change_something(dice, &maze, walls);
        const struct vg3_rect place = roll_place(dice, &maze, 1);
        struct vg3_goal goal =
            one_in(dice, 3) ? (struct vg3_goal){.rects = &place, .rect_count = 1} : heroes;
        goal.range = one_in(dice, 3) ? roll(dice, 1, 9) : 0;
        goal.walls = one_in(dice, 2) ? 4 : 0;
        if (one_in(dice, 3)) {
            EXPECT_OK(VG3_place(maze.foe, roll_place(dice, &maze, 2)));
        }
        EXPECT_OK(VG3_snapshot(maze.world, &snapshot));
        struct vg3_ofunc *fresh = new_maze(maze.cell, 1, 1).world;
        EXPECT_OK(VG3_restore(fresh, NULL, snapshot.bytes, snapshot.size));
        EXPECT_EQ(answer_of(maze.world, maze.foe->instanceid, &goal),
                  answer_of(fresh, maze.foe->instanceid, &goal));
        VG3_ofunc_free(fresh);
    }
    VG3_snapshot_free(&snapshot);
    end_world(maze.world, NULL);
}

TEST(no_answer_depends_on_what_was_asked_before)
{
    for_each_seed(60, answers_as_a_new_world);
}

TEST(a_solid_that_runs_is_a_wall_by_its_category_and_a_cell_can_be_the_target)
{
    struct maze maze = new_maze(RECT(0, 0, 8, 8), 9, 1);
    maze.foe = put(maze.world, "foe", RECT(0, 0, 8, 8));
    struct vg3_ofunc_object *door = put(maze.world, "door", RECT(30, 0, 2, 8));
    set_cell(&maze, 7, 0, WATER);
    EXPECT_EQ(
        VG3_path(maze.world, "foe", RECT(0, 0, 8, 8), &(struct vg3_goal){.oid = "water"}, NULL, 0),
        1);
    const struct vg3_goal goal = {.oid = "water", .walls = 4};
    EXPECT_EQ(chase(&maze, &goal, 1000), -1);
    VG3_free(NULL, door);
    EXPECT_EQ(chase(&maze, &goal, 1000), 49);
    ADD_TYPE(maze.world, .oid = "glass");
    put(maze.world, "glass", RECT(30, 0, 2, 8));
    EXPECT_OK(VG3_place(maze.foe, RECT(0, 0, 8, 8)));
    EXPECT_EQ(VG3_chase(maze.foe, &(struct vg3_motion){0}, &goal, 1), VGAG3_ON_THE_WAY);
    ADD_PAIR(maze.world, "foe", "glass", .response = VGAG3_STOP);
    EXPECT_EQ(chase(&maze, &goal, 1000), -1);
    end_world(maze.world, NULL);
}

TEST(a_bad_goal_is_refused)
{
    struct maze maze = new_maze(RECT(0, 0, 1, 1), 99, 99);
    const struct vg3_rect rects[] = {{0, 0, 1, 1}, {0}};
    struct vg3_ofunc_object *foe = put(maze.world, "foe", rects[0]);
    struct vg3_motion motion = {.vx = 7};
#define EXPECT_BAD_GOAL(errnum, word, ...)                                                         \
    EXPECT_FAILS(VG3_chase(foe, &motion, &(struct vg3_goal){__VA_ARGS__}, 1), errnum, word)
    EXPECT_BAD_GOAL(EINVAL, "no targets", .oid = NULL);
    EXPECT_BAD_GOAL(EINVAL, "two kinds", "hero", rects, .rect_count = 1);
    EXPECT_BAD_GOAL(EINVAL, "not registered", .oid = "herring");
    EXPECT_BAD_GOAL(EINVAL, "rect", .rects = rects, .rect_count = 2);
    EXPECT_BAD_GOAL(EINVAL, "range", "hero", .range = -1);
    EXPECT_BAD_GOAL(ENOENT, "no grid", "hero", .grid = foe->instanceid);
    EXPECT_FAILS(VG3_chase(foe, &motion, NULL, 1), EINVAL, "goal");
    EXPECT_FAILS(VG3_chase(foe, NULL, &heroes, 1), EINVAL, "motion");
    EXPECT_FAILS(VG3_chase(NULL, &motion, &heroes, 1), EINVAL, "objp");
    EXPECT_FAILS(VG3_chase(foe, &motion, &heroes, -1), EINVAL, "speed");
    EXPECT_FAILS(VG3_chase(maze.map, &motion, &heroes, 1), EINVAL, "main tree");
    EXPECT_FAILS(VG3_path(NULL, "foe", rects[0], &heroes, NULL, 0), EINVAL, "ofstruct");
    EXPECT_FAILS(VG3_path(maze.world, "foe", rects[1], &heroes, NULL, 0), EINVAL, "from");
    EXPECT_FAILS(VG3_path(maze.world, "foe", rects[0], &heroes, NULL, 1), EINVAL, "capacity");
    EXPECT_FAILS(VG3_path(maze.world, "foe", RECT(0, 0, 65, 1), &heroes, NULL, 0), EINVAL,
                 "65 cells");
    EXPECT_EQ(motion.vx, 7);
    EXPECT_EQ(VG3_chase(foe, &motion, &heroes, 1), VGAG3_NO_WAY);
    end_world(maze.world, NULL);
}
