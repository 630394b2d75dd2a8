/* Tile grids: what differs from instances, and what a snapshot makes of them. */
#include <stdlib.h>
#include <string.h>

#include "memory/allocator.h"
#include "support/fixture.h"

enum { WALL = 1, BRICK, CRACKED = 4 };

static const struct vg3_cell_kind kinds[] = {
    [WALL] = {"wall", "tiles", 7}, [BRICK] = {"brick"}, [CRACKED] = {"wall", .subid = 9}};

static int crack(void *vgame, struct vg3_ofunc_object *objp1, struct vg3_ofunc_object *objp2,
                 struct vg3_coll_ret *collret)
{
    (void)vgame;
    (void)collret;
    struct vg3_cell cell;
    EXPECT_EQ(VG3_cell_of(VG3_world_of(objp1), objp2->instanceid, &cell), 1);
    log_word("%s:%d,%d", objp2->oid, cell.column, cell.row);
    EXPECT_OK(VG3_set_cells(cell.holder, RECT(cell.column, cell.row, 1, 1), CRACKED));
    return VGAG3_COLL_RETURN_NOOP;
}

static const struct vg3_ofunc_objfunc types[] = {
    {.oid = "ball"}, {.oid = "wall"}, {.oid = "brick"}};
static const struct vg3_ofunc_objobjfunc pairs[] = {{"ball", "wall", .response = VGAG3_STOP},
                                                    {"ball", "brick", .f_collision = crack}};
static const struct vg3_plugin plugin = {VGAG3_ABI, "tiles", VGAG3_TYPES(types),
                                         VGAG3_PAIRS(pairs)};

static struct vg3_ofunc *world;
static struct vg3_ofunc_object *map;

static void add_map(int columns, int rows)
{
    map = put(world, VGAG3_GRID_TYPE, RECT(0));
    EXPECT_OK(
        VG3_set_grid(map, &(struct vg3_grid){{0, 0, 10, 10}, columns, rows, VGAG3_KINDS(kinds)}));
}

static void begin(int columns, int rows)
{
    world = new_world();
    EXPECT_OK(VG3_plugin_add(world, &plugin));
    add_map(columns, rows);
}

static void set(int column, int row, int kind)
{
    EXPECT_OK(VG3_set_cells(map, RECT(column, row, 1, 1), kind));
}

static struct vg3_ofunc_object *cell_at(int column, int row)
{
    const struct vg3_grid *grid = VG3_grid_of(map);
    return VG3_ofunc_objlist_find_id(world,
                                     grid->first_id + (unsigned)(row * grid->columns + column));
}

static int count_of(const char *oid)
{
    return VG3_query_all(world, &(struct vg3_filter){.oid = oid}, NULL, 0);
}

static void log_event(void *vgame, const struct vg3_event *event, void *context)
{
    (void)vgame;
    log_word("%s%d:%s", (const char *)context, event->kind, event->objp1 ? event->objp1->oid : "-");
}

TEST(a_cell_that_a_callback_changes_is_a_new_obstacle_and_a_new_contact)
{
    begin(8, 4);
    set(5, 2, BRICK);
    VG3_subscribe(
        world, &(struct vg3_subscription){"brick", "ball", .f_event = log_event, .context = "b"});
    VG3_subscribe(world,
                  &(struct vg3_subscription){"wall", "ball", .f_event = log_event, .context = "w"});
    struct vg3_ofunc_object *ball = put(world, "ball", RECT(0, 22, 4, 4));
    EXPECT_EQ(VG3_move(NULL, ball, &(struct vg3_motion){.vx = 99000}), VGAG3_COLL_RETURN_FULLSTOP);
    EXPECT_RECT(VG3_rect_of(ball), 46, 22, 4, 4);
    EXPECT_EQ(cell_at(5, 2)->subid, 9);
    run_steps(world, NULL, 2);
    EXPECT_LOG("brick:5,2 b1:- b3:- w1:wall w2:wall");
    end_world(world, NULL);
}

static int free_map(void *vgame, struct vg3_ofunc_object *objp1, struct vg3_ofunc_object *objp2,
                    struct vg3_coll_ret *collret)
{
    (void)objp1;
    VG3_free(vgame, map);
    log_word("%s:%d", objp2->oid, VG3_rect_of(objp2).w);
    VG3_free(vgame, objp2);
    return VG3_respond(collret, VGAG3_DESTROY_SECOND);
}

TEST(a_grid_can_be_freed_while_a_move_meets_its_cells)
{
    begin(8, 4);
    EXPECT_OK(VG3_set_cells(map, RECT(3, -5, 99, 99), WALL));
    EXPECT_EQ(count_of("wall"), 20);
    ADD_TYPE(world, .oid = "bomb");
    ADD_PAIR(world, "bomb", "wall", .f_collision = free_map);
    struct vg3_ofunc_object *bomb = put(world, "bomb", RECT(0, 5, 4, 20));
    EXPECT_EQ(VG3_move(NULL, bomb, &(struct vg3_motion){.vx = 60000}), VGAG3_COLL_RETURN_NOOP);
    EXPECT_RECT(VG3_rect_of(bomb), 60, 5, 4, 20);
    EXPECT_LOG("wall:0");
    EXPECT_EQ(count_of("wall"), 0);
    end_world(world, NULL);
}

TEST(freeing_all_of_a_type_empties_its_cells)
{
    begin(3, 3);
    EXPECT_OK(VG3_set_cells(map, RECT(0, 0, 3, 2), WALL));
    set(1, 1, BRICK);
    VG3_ofunc_objlist_call_free(world, NULL, "wall");
    EXPECT(memcmp(VG3_grid_of(map)->cells, (uint16_t[9]){[4] = BRICK}, sizeof(uint16_t[9])) == 0);
    EXPECT_OK(VG3_set_grid(map, NULL));
    EXPECT(!VG3_grid_of(map) && count_of("brick") == 0);
    end_world(world, NULL);
}

TEST(a_timer_outlives_its_cell_and_a_lifetime_does_not)
{
    begin(3, 3);
    set(1, 1, BRICK);
    VG3_subscribe(world, &(struct vg3_subscription){.f_event = log_event, .context = "t"});
    EXPECT_OK(VG3_timer(world, cell_at(1, 1)->instanceid, 1, 0));
    EXPECT_OK(VG3_timer(world, cell_at(1, 1)->instanceid, 9, 0));
    EXPECT_OK(VG3_free_after(cell_at(1, 1), 0));
    EXPECT_OK(VG3_free_after(cell_at(1, 1), 3));
    run_steps(world, NULL, 2);
    EXPECT_LOG("t4:-");
    set(1, 1, BRICK);
    run_steps(world, NULL, 3);
    EXPECT(cell_at(1, 1));
    VG3_free(NULL, map);
    run_steps(world, NULL, 9);
    EXPECT_LOG("");
    end_world(world, NULL);
}

static void run(void *vgame, struct vg3_ofunc_object *objp)
{
    (void)vgame;
    (void)objp;
}

#define EXPECT_BAD_GRID(word, ...)                                                                 \
    EXPECT_FAILS(VG3_set_grid(map, &(struct vg3_grid){.first_cell = __VA_ARGS__}), EINVAL, word)
#define EXPECT_BAD_KIND(word, ...)                                                                 \
    EXPECT_BAD_GRID(word, {0, 0, 8, 8}, 2, 2, (struct vg3_cell_kind[]){{0}, {__VA_ARGS__}}, 2)

enum { MAPS = 40 };

/* Each holder's one row of walls, and the id of its first; or an empty rectangle. */
struct map_model {
    struct vg3_rect rows[MAPS];
    unsigned int first_ids[MAPS];
};

static void expect_maps(const struct map_model *model, struct vg3_point point)
{
    int under_point = 0;
    for (int i = 0; i < MAPS; i++) {
        const struct vg3_ofunc_object *holder = VG3_ofunc_objlist_find_id(world, (unsigned)i + 1);
        const struct vg3_rect row = model->rows[i];
        struct vg3_cell last;
        EXPECT_EQ(VG3_grid_of(holder) ? VG3_grid_of(holder)->first_id : 0, model->first_ids[i]);
        if (row.w) {
            EXPECT_EQ(VG3_cell_of(world, model->first_ids[i] + (unsigned)row.w / 10 - 1, &last), 1);
            EXPECT(last.holder == holder && last.column == row.w / 10 - 1);
            under_point += overlap(row, RECT(point.x, point.y, 1, 1));
        }
    }
    EXPECT_EQ(VG3_query_point(VG3_tree(world), point, NULL, NULL, 0), under_point);
}

static void change_many_grids(struct dice *dice)
{
    static const uint16_t walls[] = {WALL, WALL, WALL, WALL};
    world = new_world();
    EXPECT_OK(VG3_plugin_add(world, &plugin));
    for (int i = 0; i < MAPS; i++) {
        put(world, VGAG3_GRID_TYPE, RECT(0));
    }
    struct map_model model = {0}, saved = model;
    struct vg3_snapshot snapshot = snapshot_of(world);
    for (int turn = 0; turn < 300; turn++) {
        const int choice = roll(dice, 0, 19), i = roll(dice, 0, MAPS - 1);
        struct vg3_ofunc_object *holder = VG3_ofunc_objlist_find_id(world, (unsigned)i + 1);
        if (choice == 0) {
            VG3_snapshot_free(&snapshot);
            snapshot = snapshot_of(world);
            saved = model;
        } else if (choice == 1) {
            EXPECT_OK(VG3_restore(world, NULL, snapshot.bytes, snapshot.size));
            model = saved;
        } else {
            const int x = roll(dice, -40, 40), y = roll(dice, -40, 40), columns = roll(dice, 0, 4);
            const struct vg3_grid grid = {
                {x, y, 10, 10}, columns, 1, VGAG3_KINDS(kinds), .cells = walls};
            EXPECT_OK(VG3_set_grid(holder, columns ? &grid : NULL));
            model.rows[i] = RECT(x, y, 10 * columns, 10);
            model.first_ids[i] = columns ? VG3_grid_of(holder)->first_id : 0;
        }
        const int x = roll(dice, -40, 60);
        expect_maps(&model, (struct vg3_point){x, roll(dice, -40, 50)});
    }
    VG3_snapshot_free(&snapshot);
    end_world(world, NULL);
}

TEST(many_grids_are_found_by_place_id_and_holder_as_they_come_and_go)
{
    for_each_seed(10, change_many_grids);
}

TEST(a_bad_grid_is_refused_and_the_old_one_stays)
{
    begin(3, 3);
    set(0, 0, WALL);
    ADD_TYPE(world, .oid = "runner", .f_run = run);
    ADD_TYPE(world, .oid = "crate", .movable = 1);
    ADD_TYPE(world, .oid = "own", .f_free = free_own);
    const uint64_t hash = VG3_hash(world);
    EXPECT_BAD_GRID("0 by 2 cells", {0, 0, 8, 8}, 0, 2);
    EXPECT_BAD_GRID("cells", {0, 0, 8, 8}, 65536, 65536);
    EXPECT_BAD_GRID("first_cell", {0, 0, 0, 8}, 2, 2);
    EXPECT_BAD_GRID("out of range", {(1 << 30) - 15, 0, 8, 8}, 2, 2);
    EXPECT_BAD_GRID("out of range", {0, 0, 65535, 8}, 65536, 2);
    EXPECT_BAD_GRID("kinds", {0, 0, 8, 8}, 2, 2, NULL, 2);
    EXPECT_BAD_GRID("kinds", {0, 0, 8, 8}, 2, 2, kinds, 65537);
    EXPECT_BAD_GRID("no kind of cell 3", {0, 0, 8, 8}, 1, 1, VGAG3_KINDS(kinds), (uint16_t[]){3});
    EXPECT_BAD_KIND("not registered", .oid = "wal");
    EXPECT_BAD_KIND("f_run", .oid = "runner");
    EXPECT_BAD_KIND("movable", .oid = "crate");
    EXPECT_BAD_KIND("allocates", .oid = "own");
    EXPECT_BAD_KIND("picture", "wall", .picture = "");
    EXPECT_BAD_KIND("slope", "wall", .slope = {-1, 1});
    EXPECT_BAD_KIND("part", "wall", .part = {4, 0, 5, 8});
    EXPECT_FAILS(VG3_set_grid(NULL, NULL), EINVAL, "objp");
    EXPECT_FAILS(VG3_set_cells(map, RECT(0, 0, 1, 1), -1), EINVAL, "no kind");
    EXPECT_FAILS(VG3_set_cells(map, RECT(0, 0, 1, 1), 5), EINVAL, "no kind");
    EXPECT_FAILS(VG3_set_cells(map, RECT(0, 0, 0, 1), 0), EINVAL, "cells");
    EXPECT_FAILS(VG3_cell_of(NULL, 1, NULL), EINVAL, "ofstruct");
    EXPECT_EQ(VG3_cell_of(world, map->instanceid, NULL), 0);
    struct vg3_ofunc_object *cell = cell_at(0, 0);
    EXPECT_FAILS(VG3_place(cell, RECT(0, 0, 1, 1)), EINVAL, "cell of a grid");
    EXPECT_FAILS(VG3_move(NULL, cell, &(struct vg3_motion){0}), EINVAL, "cell of a grid");
    EXPECT_FAILS(VG3_set_cells(cell, RECT(0, 0, 1, 1), 0), EINVAL, "cell of a grid");
    EXPECT_FAILS(VG3_ofunc_objlist_insert(world, cell), EEXIST, "listed");
    EXPECT_EQ(VG3_hash(world), hash);
    EXPECT_FAILS(VG3_set_cells(put(world, VGAG3_GRID_TYPE, RECT(0)), RECT(0, 0, 1, 1), 0), EINVAL,
                 "no grid");
    end_world(world, NULL);
}

TEST(restarting_a_large_level_does_not_use_up_the_ids)
{
    begin(2, 2);
    set(1, 1, WALL);
    struct vg3_snapshot snapshot = snapshot_of(world);
    memcpy(snapshot.bytes + 8, "\0\0\0\x7f", 4); /* the last id, as after 2,000 restarts */
    EXPECT_OK(VG3_restore(world, NULL, snapshot.bytes, snapshot.size));
    const unsigned int kept = cell_at(1, 1)->instanceid;
    for (int restart = 0; restart < 40; restart++) {
        add_map(1000, 1000);
        set(0, 0, BRICK);
        EXPECT_TEXT(cell_at(0, 0)->oid, "brick");
        EXPECT_TEXT(VG3_ofunc_objlist_find_id(world, kept)->oid, "wall");
        EXPECT_OK(VG3_snapshot(world, &snapshot));
        EXPECT_OK(VG3_restore(world, NULL, snapshot.bytes, snapshot.size));
        VG3_free(NULL, map);
    }
    EXPECT_BETWEEN(put(world, VGAG3_GRID_TYPE, RECT(0))->instanceid, 0x80000000U,
                   0x80000000U + 1000100);
    VG3_snapshot_free(&snapshot);
    end_world(world, NULL);
}

TEST(a_million_cells_take_little_memory_and_few_bytes_of_a_snapshot)
{
    const int64_t before = heap.bytes;
    begin(1000, 1000);
    for (int at = 0; at < 1000; at += 40) {
        EXPECT_OK(VG3_set_cells(map, RECT(at, 0, 2, 1000), WALL));
        EXPECT_OK(VG3_set_cells(map, RECT(0, at, 1000, 2), WALL));
    }
    struct vg3_snapshot snapshot = snapshot_of(world);
    EXPECT_BETWEEN(heap.bytes - before, 2000000, 2200000);
    EXPECT_BETWEEN(snapshot.size, 0, 10000);
    const struct vg3_grid *grid = VG3_grid_of(map);
    set(555, 555, BRICK);
    EXPECT_OK(VG3_restore(world, NULL, snapshot.bytes, snapshot.size));
    EXPECT(VG3_grid_of(map) == grid && !cell_at(555, 555));
    VG3_snapshot_free(&snapshot);
    end_world(world, NULL);
}

static void scribble(struct dice *dice, int strokes)
{
    while (strokes-- > 0) {
        struct vg3_rect cells = roll_rect(dice, 150, one_in(dice, 9) ? 100 : 2);
        cells.x = abs(cells.x);
        cells.y = abs(cells.y);
        EXPECT_OK(VG3_set_cells(map, cells, (int[]){0, WALL, BRICK, CRACKED}[roll(dice, 0, 3)]));
    }
}

static void comes_back_from_a_snapshot(struct dice *dice)
{
    const int columns = roll(dice, 1, 150);
    const int rows = roll(dice, 1, 150);
    const size_t size = (size_t)columns * (size_t)rows * sizeof(uint16_t);
    begin(columns, rows);
    scribble(dice, roll(dice, 0, 3000));
    void *cells = memcpy(allocate(1, size), VG3_grid_of(map)->cells, size);
    const uint64_t hash = VG3_hash(world);
    const int walls = count_of("wall");
    struct vg3_snapshot snapshot = snapshot_of(world);
    scribble(dice, 30);
    EXPECT_EQ(VG3_hash(world) == hash, memcmp(cells, VG3_grid_of(map)->cells, size) == 0);
    if (one_in(dice, 2)) {
        VG3_free(NULL, map);
        add_map(rows, columns);
    }
    EXPECT_OK(VG3_restore(world, NULL, snapshot.bytes, snapshot.size));
    map = VG3_ofunc_objlist_find_id(world, 1);
    EXPECT(memcmp(cells, VG3_grid_of(map)->cells, size) == 0 && count_of("wall") == walls);
    struct vg3_ofunc *opened = VG3_snapshot_open(snapshot.bytes, snapshot.size);
    EXPECT(opened && VG3_hash(opened) == hash && VG3_hash(world) == hash);
    VG3_ofunc_free(opened);
    free(cells);
    VG3_snapshot_free(&snapshot);
    end_world(world, NULL);
}

TEST(any_cells_come_back_from_a_snapshot)
{
    for_each_seed(40, comes_back_from_a_snapshot);
}

TEST(a_damaged_grid_is_refused_or_is_still_a_grid)
{
    begin(70, 3);
    scribble(&(struct dice){5}, 4000);
    put(world, "ball", RECT(0, 0, 4, 4));
    struct vg3_snapshot snapshot = snapshot_of(world);
    const uint64_t hash = VG3_hash(world);
    int refusals = 0;
    for (size_t bit = 0; bit < 8 * snapshot.size; bit++) {
        snapshot.bytes[bit / 8] ^= (unsigned char)(1 << bit % 8);
        if (VG3_restore(world, NULL, snapshot.bytes, snapshot.size) < 0) {
            refusals++;
            EXPECT_EQ(VG3_hash(world), hash);
        }
        EXPECT_BETWEEN(VG3_query_all(world, NULL, NULL, 0) - count_in(VG3_tree(world), EVERYWHERE),
                       0, 2);
        snapshot.bytes[bit / 8] ^= (unsigned char)(1 << bit % 8);
        EXPECT_OK(VG3_restore(world, NULL, snapshot.bytes, snapshot.size));
    }
    EXPECT(refusals > 1000);
    struct vg3_ofunc *other = new_world();
    ADD_TYPE(other, .oid = "ball");
    EXPECT_FAILS(VG3_restore(other, NULL, snapshot.bytes, snapshot.size), ENOENT,
                 "\"wall\" for cells");
    VG3_ofunc_free(other);
    VG3_snapshot_free(&snapshot);
    end_world(world, NULL);
}

static void log_value(const struct vg3_value *value, void *context)
{
    if (strstr(value->name, context)) {
        log_word("%s=%s", value->name, value->text);
    }
}

TEST(inspecting_and_comparing_name_the_cell)
{
    begin(4, 3);
    set(3, 1, BRICK);
    EXPECT_OK(VG3_inspect(world, map->instanceid, log_value, "[1]"));
    EXPECT_LOG("grid.kinds[1].oid=\"wall\" grid.kinds[1].picture=\"tiles\" grid.kinds[1].frame=7 "
               "grid.kinds[1].part.x=0 grid.kinds[1].part.y=0 grid.kinds[1].part.w=10 "
               "grid.kinds[1].part.h=10 grid.cells[1][3]=2");
    struct vg3_snapshot snapshot = snapshot_of(world);
    struct vg3_ofunc *opened = VG3_snapshot_open(snapshot.bytes, snapshot.size);
    char text[100];
    EXPECT_EQ(VG3_compare(world, opened, text, sizeof text), 0);
    set(3, 1, WALL);
    EXPECT_EQ(VG3_compare(world, opened, text, sizeof text), 1);
    EXPECT_TEXT(text, "vg3.grid 1: grid.cells[1][3] is 1, but was 2");
    VG3_ofunc_free(opened);
    VG3_snapshot_free(&snapshot);
    end_world(world, NULL);
}

TEST(a_reload_keeps_the_cells_of_the_types_that_it_keeps)
{
    begin(4, 3);
    set(1, 1, WALL);
    set(2, 1, BRICK);
    EXPECT(cell_at(1, 1) && cell_at(2, 1));
    struct vg3_ofunc_objfunc next_types[] = {{.oid = "wall", .f_run = run}};
    const struct vg3_plugin next = {VGAG3_ABI, "tiles", VGAG3_TYPES(next_types)};
    EXPECT_FAILS(VG3_plugin_replace(world, NULL, &plugin, &next, NULL), EINVAL, "f_run");
    next_types[0] = (struct vg3_ofunc_objfunc){"wall", .state_size = 500, .drawlevel = 4};
    EXPECT_OK(VG3_plugin_replace(world, NULL, &plugin, &next, NULL));
    EXPECT(!cell_at(2, 1) && cell_at(1, 1)->drawlevel == 4);
    EXPECT_EQ(((const char *)cell_at(1, 1)->ostruct)[499], 0);
    EXPECT_FAILS(VG3_set_cells(map, RECT(0, 0, 1, 1), BRICK), EINVAL, "no kind");
    struct vg3_snapshot snapshot = snapshot_of(world);
    EXPECT_OK(VG3_restore(world, NULL, snapshot.bytes, snapshot.size));
    VG3_snapshot_free(&snapshot);
    end_world(world, NULL);
}
