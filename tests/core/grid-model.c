/* A world with grids, against one in which each cell is spawned as an instance with the same id.
 * Both play the same seeded game and note all that they observe. */
#include <stdlib.h>
#include <string.h>

#include "support/fixture.h"

enum {
    GRIDS = 4,
    MAX_SIDE = 14,
    KINDS = 9,
    MOVERS = 8,
    MAX_IDS = GRIDS * (MAX_SIDE * MAX_SIDE + 1) + 200,
    MAX_NOTES = 1 << 18
};

static const char *const cell_types[] = {"rock", "ledge", "brick", "mist"};
static const char *const mover_types[] = {"ball", "crate", "lift"};

/* A cell that is empty at first, and may be filled once. */
struct later_cell {
    struct vg3_rect rect;
    int kind;
};

struct play {
    struct vg3_ofunc *world;
    bool has_grids;
    struct dice dice;
    struct later_cell later[MAX_IDS];
    unsigned int last_cell;
    int depth;
    struct note {
        int64_t value;
        int line;
    } notes[MAX_NOTES];
    int note_count;
};

static void note_at(struct play *play, int line, int64_t value)
{
    EXPECT(play->note_count < MAX_NOTES);
    play->notes[play->note_count++] = (struct note){value, line};
}

#define NOTE(value) note_at(play, __LINE__, (int64_t)(value))

static int64_t number_of(struct vg3_rect rect)
{
    return ((rect.x * INT64_C(4099) + rect.y) * 4099 + rect.w) * 4099 + rect.h;
}

static void note_object(struct play *play, const struct vg3_ofunc_object *objp)
{
    NOTE(objp ? objp->instanceid : 0);
    if (objp) {
        NOTE(objp->oid[0] * 256 + objp->oid[1]);
        NOTE(objp->subid * 100 + objp->drawlevel);
        NOTE(number_of(VG3_rect_of(objp)));
        NOTE(VG3_slope_of(objp).left * 1000 + VG3_slope_of(objp).right);
        EXPECT(VG3_world_of(objp) == play->world);
    }
}

static void note_hits(struct play *play, const struct vg3_hit *hits, int count, int capacity)
{
    NOTE(count);
    for (int at = 0; at < smaller(count, capacity); at++) {
        NOTE(hits[at].id);
        NOTE(number_of(hits[at].rect));
        NOTE(number_of(RECT(hits[at].at.x, hits[at].at.y, hits[at].side, (int)hits[at].distance)));
    }
}

static void note_finds(struct play *play, struct vg3_rect rect)
{
    struct vg3_coll *found = NULL;
    const int count = VG3_coll_q_find(VG3_tree(play->world), &rect, NULL, &found);
    NOTE(count);
    for (int at = 0; at < count; at++) {
        NOTE(number_of(found[at].rect) + found[at].oid[0]);
        note_object(play, found[at].optr);
    }
    free(found);
}

/* The instances that wait for their cells to be filled are left out. */
static void note_all(struct play *play, const struct vg3_filter *filter)
{
    unsigned int ids[MAX_IDS];
    const int count = VG3_query_all(play->world, filter, ids, MAX_IDS);
    for (int at = 0; at < count; at++) {
        if (!play->later[ids[at]].kind) {
            NOTE(ids[at]);
        }
    }
    unsigned int first[3];
    EXPECT_EQ(VG3_query_all(play->world, filter, first, 3), count);
    EXPECT(memcmp(first, ids, (size_t)smaller(count, 3) * sizeof *ids) == 0);
}

static void query(struct play *play)
{
    struct dice *dice = &play->dice;
    struct vg3_quadtree *tree = VG3_tree(play->world);
    struct vg3_filter filter = {0};
    filter.oid = one_in(dice, 2) ? cell_types[roll(dice, 0, 3)] : NULL;
    filter.categories = one_in(dice, 4) ? (uint32_t)roll(dice, 1, 7) : 0;
    filter.except = one_in(dice, 2) ? (unsigned)roll(dice, 1, (int)play->last_cell) : 0;
    const struct vg3_filter *wanted = one_in(dice, 4) ? NULL : &filter;
    const struct vg3_rect rect = roll_rect(dice, 120, one_in(dice, 4) ? 200 : 20);
    const struct vg3_rect other = roll_rect(dice, 150, 1);
    const struct vg3_point point = {rect.x, rect.y};
    const struct vg3_point far = {one_in(dice, 6) ? rect.x : other.x, other.y};
    struct vg3_hit hits[80];
    const int room = one_in(dice, 2) ? 1 : roll(dice, 0, COUNT(hits));
    const int kind = roll(dice, 0, 8);
    if (kind >= 7) {
        kind == 7 ? note_finds(play, rect) : note_all(play, wanted);
        return;
    }
    const int count = kind == 0   ? VG3_query_rect(tree, rect, wanted, hits, room)
                      : kind == 1 ? VG3_query_point(tree, point, wanted, hits, room)
                      : kind == 2 ? VG3_query_radius(tree, point, rect.w, wanted, hits, room)
                      : kind == 3 ? VG3_query_nearest(tree, point, wanted, hits, room)
                      : kind == 4 ? VG3_query_sweep(tree, rect, far, wanted, hits, room)
                                  : VG3_query_ray(tree, point, far, wanted, hits, room);
    note_hits(play, hits, count, room);
}

static void set_cell(const struct play *play, unsigned int id, int kind)
{
    struct vg3_cell cell;
    EXPECT_EQ(VG3_cell_of(play->world, id, &cell), 1);
    EXPECT_OK(VG3_set_cells(cell.holder, RECT(cell.column, cell.row, 1, 1), kind));
}

static void change_cell(struct play *play, unsigned int id)
{
    struct vg3_ofunc_object *objp = VG3_ofunc_objlist_find_id(play->world, id);
    const int way = roll(&play->dice, 0, 2);
    if (id > play->last_cell || (objp && strcmp(objp->oid, "map") == 0)) {
        return;
    }
    if (play->later[id].kind) {
        play->has_grids ? set_cell(play, id, play->later[id].kind)
                        : EXPECT_OK(VG3_place(objp, play->later[id].rect));
        play->later[id].kind = 0;
    } else if (objp && way == 0) {
        play->has_grids ? set_cell(play, id, 0) : VG3_ofunc_objlist_remove(play->world, objp);
    } else if (objp) {
        way == 1 ? VG3_free(play, objp) : EXPECT_OK(VG3_free_after(objp, 1));
    }
}

static void act(struct play *play);

static int collide(void *vgame, struct vg3_ofunc_object *objp1, struct vg3_ofunc_object *objp2,
                   struct vg3_coll_ret *collret)
{
    struct play *play = vgame;
    note_object(play, objp1);
    note_object(play, objp2);
    NOTE(collret->side * 2 + collret->inside);
    const bool may_destroy = objp2->oid[1] == 'r' && collret->mover->oid[0] == 'b';
    const unsigned int struck = (objp1 == collret->mover ? objp2 : objp1)->instanceid;
    if (one_in(&play->dice, 3)) {
        change_cell(play, struck + (unsigned)roll(&play->dice, -1, 2));
    }
    if (one_in(&play->dice, 4) && play->depth++ < 2) {
        act(play);
    }
    static const enum vg3_response responses[] = {VGAG3_BOUNCE, VGAG3_SLIDE, VGAG3_PASS,
                                                  VGAG3_PASS};
    return VG3_respond(collret, may_destroy && one_in(&play->dice, 5)
                                    ? VGAG3_DESTROY_SECOND
                                    : responses[roll(&play->dice, 0, 3)]);
}

static void brick_ends(void *vgame, struct vg3_ofunc_object *objp)
{
    struct play *play = vgame;
    note_object(play, objp);
    NOTE(VG3_ofunc_objlist_find_id(play->world, objp->instanceid) == NULL);
    if (one_in(&play->dice, 2)) {
        change_cell(play, objp->instanceid + 1);
    }
}

static void hear(void *vgame, const struct vg3_event *event, void *context)
{
    struct play *play = vgame;
    (void)context;
    NOTE(number_of(RECT(event->kind, event->side, event->at.x, event->at.y)));
    NOTE(event->id1 * 1000 + event->id2);
    note_object(play, event->objp1);
    note_object(play, event->objp2);
    if (one_in(&play->dice, 20)) {
        change_cell(play, event->id2);
    }
}

static void move(struct play *play, struct vg3_ofunc_object *objp)
{
    struct dice *dice = &play->dice;
    const int speed = one_in(dice, 5) ? 150000 : 12000;
    struct vg3_motion motion = {0};
    motion.vx = roll(dice, -speed, speed);
    motion.vy = roll(dice, -speed, speed);
    motion.nudge = one_in(dice, 3) ? roll(dice, 0, 4) : 0;
    const unsigned int id = objp->instanceid;
    NOTE(objp->oid[0] == 'l' ? VG3_move_solid(play, objp, &motion)
         : one_in(dice, 2)   ? VG3_walk(play, objp, &motion)
                             : VG3_move(play, objp, &motion));
    NOTE(number_of(RECT(motion.vx, motion.vy, motion.xremainder, motion.yremainder)));
    note_object(play, VG3_ofunc_objlist_find_id(play->world, id));
}

static void act(struct play *play)
{
    struct dice *dice = &play->dice;
    const unsigned int id = play->last_cell + (unsigned)roll(dice, 1, MOVERS);
    struct vg3_ofunc_object *objp = VG3_ofunc_objlist_find_id(play->world, id);
    const int action = roll(dice, 0, 13);
    if (action < 3 || !objp) {
        query(play);
    } else if (action == 3) {
        change_cell(play, (unsigned)roll(dice, 1, (int)play->last_cell));
    } else if (action == 4) {
        NOTE(VG3_probe(objp, 1 << roll(dice, 0, 3)));
        NOTE(VG3_drop_through(objp));
    } else if (action == 5) {
        NOTE(VG3_try_place(objp, roll_rect(dice, 70, 20)));
    } else if (action == 6) {
        NOTE(VG3_escape(objp, 40));
        note_object(play, objp);
    } else {
        move(play, objp);
    }
}

static void add_types(struct vg3_ofunc *world)
{
    ADD_TYPE(world, .oid = "map");
    ADD_TYPE(world, .oid = "rock", .categories = 1);
    ADD_TYPE(world, .oid = "ledge", .categories = 3, .drawlevel = 5);
    ADD_TYPE(world, .oid = "brick", .state_size = 8, .f_free = brick_ends, .categories = 4);
    ADD_TYPE(world, .oid = "mist", .round = 1, .drawlevel = -2);
    ADD_TYPE(world, .oid = "ball", .movable = 1, .categories = 2);
    ADD_TYPE(world, .oid = "crate", .movable = 1);
    ADD_TYPE(world, .oid = "lift");
    ADD_PAIR(world, "ball", "rock", .response = VGAG3_SLIDE);
    ADD_PAIR(world, "ball", "ledge", .response = VGAG3_ONE_WAY);
    ADD_PAIR(world, "ball", "brick", .f_collision = collide);
    ADD_PAIR(world, "ball", "crate", .response = VGAG3_PUSH);
    ADD_PAIR(world, "ball", "lift", .response = VGAG3_SLIDE);
    ADD_PAIR(world, "crate", "rock", .response = VGAG3_BOUNCE);
    ADD_PAIR(world, "crate", "ledge", .response = VGAG3_ONE_WAY);
    ADD_PAIR(world, "brick", "crate", .response = VGAG3_DESTROY_FIRST);
    ADD_PAIR(world, "mist", "crate", .f_collision = collide, .response = VGAG3_PASS, .ordered = 1);
    ADD_PAIR(world, "crate", "lift", .response = VGAG3_SLIDE);
    ADD_PAIR(world, "lift", "rock", .f_collision = collide);
    ADD_PAIR(world, "lift", "mist", .response = VGAG3_DESTROY_SECOND);
    static const struct vg3_subscription subscriptions[] = {{"ball", "mist", .f_event = hear},
                                                            {"ball", "brick", .f_event = hear},
                                                            {"rock", "ball", .f_event = hear},
                                                            {.f_event = hear}};
    for (int at = 0; at < COUNT(subscriptions); at++) {
        EXPECT(VG3_subscribe(world, &subscriptions[at]) > 0);
    }
}

static struct vg3_cell_kind roll_kind(struct dice *dice, struct vg3_rect cell)
{
    struct vg3_cell_kind kind = {.oid = cell_types[roll(dice, 0, 3)],
                                 .part = {0, 0, cell.w, cell.h}};
    kind.subid = (unsigned short)roll(dice, 0, 3);
    if (one_in(dice, 4)) {
        kind.part.w = roll(dice, 1, cell.w);
        kind.part.h = roll(dice, 1, cell.h);
        kind.part.x = roll(dice, 0, cell.w - kind.part.w);
        kind.part.y = roll(dice, 0, cell.h - kind.part.h);
    }
    if (one_in(dice, 3)) {
        const int sign = one_in(dice, 3) ? -1 : 1;
        kind.slope.left = sign * roll(dice, 0, kind.part.h);
        kind.slope.right = sign * roll(dice, 0, kind.part.h);
    }
    return kind;
}

static void spawn_cell(const struct play *play, const struct vg3_cell_kind *kind,
                       struct vg3_rect rect)
{
    struct vg3_ofunc_object *objp = VG3_create(
        play->world,
        &(struct vg3_spawn){.oid = kind->oid ? kind->oid : "mist", rect, .slope = kind->slope});
    objp->subid = kind->subid;
    if (!kind->oid) {
        VG3_free(NULL, objp);
    }
}

static void add_grid(struct play *play)
{
    struct dice *dice = &play->dice;
    struct vg3_cell_kind kinds[KINDS] = {0};
    uint16_t cells[MAX_SIDE * MAX_SIDE] = {0};
    struct vg3_grid grid = {roll_rect(dice, 30, 18), VGAG3_KINDS(kinds), .cells = cells};
    grid.columns = roll(dice, 1, MAX_SIDE);
    grid.rows = roll(dice, 1, MAX_SIDE);
    grid.first_cell.x -= grid.columns * grid.first_cell.w / 2;
    grid.first_cell.y -= grid.rows * grid.first_cell.h / 2;
    for (int at = 1; at < KINDS; at++) {
        kinds[at] = roll_kind(dice, grid.first_cell);
    }
    struct vg3_ofunc_object *map = put(play->world, "map", RECT(0));
    play->last_cell = map->instanceid;
    const int sparseness = roll(dice, 1, 8);
    for (int at = 0; at < grid.columns * grid.rows; at++) {
        const int kind = one_in(dice, sparseness) ? roll(dice, 1, KINDS - 1) : 0;
        const bool is_later = kind && one_in(dice, 3);
        struct vg3_rect rect = kinds[kind].part;
        rect.x += grid.first_cell.x + at % grid.columns * grid.first_cell.w;
        rect.y += grid.first_cell.y + at / grid.columns * grid.first_cell.h;
        play->later[++play->last_cell] = (struct later_cell){rect, is_later ? kind : 0};
        cells[at] = is_later ? 0 : (uint16_t)kind;
        if (!play->has_grids) {
            spawn_cell(play, &kinds[kind], is_later ? RECT(0) : rect);
        }
    }
    EXPECT(!play->has_grids || VG3_set_grid(map, &grid) == 0);
}

/* Goes on in a new world that has only the snapshot to go by. */
static void save_and_load(struct play *play)
{
    struct vg3_snapshot snapshot = snapshot_of(play->world);
    struct vg3_ofunc *loaded = new_world();
    add_types(loaded);
    EXPECT_OK(VG3_restore(loaded, play, snapshot.bytes, snapshot.size));
    EXPECT_EQ(VG3_hash(loaded), VG3_hash(play->world));
    VG3_ofunc_free(play->world);
    play->world = loaded;
    VG3_snapshot_free(&snapshot);
}

static struct play *play_game(struct dice dice, bool has_grids)
{
    struct play *play = allocate(1, sizeof *play);
    play->world = new_world();
    play->has_grids = has_grids;
    play->dice = dice;
    add_types(play->world);
    for (int count = roll(&play->dice, 1, GRIDS); count > 0; count--) {
        add_grid(play);
    }
    for (int at = 0; at < MOVERS; at++) {
        put(play->world, mover_types[at % 3], roll_rect(&play->dice, 60, 20));
    }
    for (int step = 0; step < 20; step++) {
        for (int turn = 0; turn < 12; turn++) {
            play->depth = 0;
            act(play);
        }
        if (has_grids && step % 7 == 3) {
            save_and_load(play);
        }
        run_steps(play->world, play, 1);
    }
    VG3_ofunc_free(play->world);
    return play;
}

static void plays_the_same(struct dice *dice)
{
    struct play *grid = play_game(*dice, true);
    struct play *model = play_game(*dice, false);
    for (int at = 0; at < model->note_count; at++) {
        const struct note got = grid->notes[at];
        const struct note expected = model->notes[at];
        if (got.value != expected.value || got.line != expected.line) {
            FAIL_TEST("note %d is %lld from line %d, but %lld from line %d in the model", at,
                      (long long)got.value, got.line, (long long)expected.value, expected.line);
        }
    }
    EXPECT_EQ(grid->note_count, model->note_count);
    free(grid);
    free(model);
}

TEST(a_grid_gives_the_same_results_as_its_cells_spawned_one_by_one)
{
    for_each_seed(300, plays_the_same);
}
