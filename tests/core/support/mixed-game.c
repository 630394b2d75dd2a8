#include "mixed-game.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SIDE = 16, MAX_NOTES = 1 << 20 };
enum { ROCK = 1, RISE, FALL, ROOF, LEDGE, STAIRS, BRICK, PILLAR, MIST, KINDS };

static const char *const movers[] = {"hero", "crate", "lift", "imp", "imp",  "ogre",
                                     "ball", "idler", "orb",  "orb", "blade"};

static void note_at(struct mixed_game *game, int line, int64_t value)
{
    EXPECT(game->note_count < MAX_NOTES);
    game->notes[game->note_count++] = (struct mixed_note){value, line};
}

#define NOTE(value) note_at(game, __LINE__, (int64_t)(value))
#define ROLL(low, high) roll(&game->dice, low, high)
#define ONE_IN(count) one_in(&game->dice, count)

static int64_t number_of(struct vg3_rect rect)
{
    return ((rect.x * INT64_C(10000) + rect.y) * 1000 + rect.w) * 1000 + rect.h;
}

static void note_object(struct mixed_game *game, const struct vg3_ofunc_object *objp)
{
    NOTE(objp ? objp->instanceid : 0);
    NOTE(objp ? number_of(VG3_rect_of(objp)) : 0);
}

static struct vg3_ofunc_object *find(const struct mixed_game *game, unsigned int id)
{
    return VG3_ofunc_objlist_find_id(game->world, id);
}

static bool is(const struct vg3_ofunc_object *objp, const char *oid)
{
    return strcmp(objp->oid, oid) == 0;
}

static struct vg3_rect roll_place(struct mixed_game *game)
{
    struct vg3_rect rect;
    rect.x = game->area.x + ROLL(0, game->area.w);
    rect.y = game->area.y + ROLL(0, game->area.h);
    rect.w = ROLL(3, 14);
    rect.h = ONE_IN(2) ? rect.w : ROLL(3, 14);
    return rect;
}

static unsigned int roll_mover(struct mixed_game *game)
{
    return (unsigned)ROLL((int)game->last_cell + 1, (int)game->last_id + 1);
}

static void attach(struct mixed_game *game, struct vg3_ofunc_object *objp, unsigned int parent)
{
    struct vg3_point offset;
    offset.x = ROLL(-20, 20);
    offset.y = ROLL(-20, 20);
    if (game->rules == ANYTHING_GOES ||
        ((is(objp, "orb") || is(objp, "blade")) && parent > game->last_cell)) {
        NOTE(VG3_attach_to(objp, ONE_IN(10) ? 0 : parent, offset));
    }
}

static void spawn(struct mixed_game *game)
{
    struct vg3_spawn spawn = {.oid = movers[ROLL(0, COUNT(movers) - 1)]};
    spawn.rect = roll_place(game);
    spawn.parent = roll_mover(game);
    const struct vg3_ofunc_object *twin = find(game, roll_mover(game));
    if (twin && ONE_IN(3)) {
        spawn.rect = VG3_rect_of(twin);
    }
    if (spawn.oid[0] == 'l' && ONE_IN(3)) {
        spawn.slope.right = ROLL(0, spawn.rect.h);
    }
    struct vg3_ofunc_object *objp = VG3_create(game->world, &spawn);
    EXPECT(objp);
    game->last_id = objp->instanceid;
    const bool fits = game->rules == ANYTHING_GOES || VG3_escape(objp, 30) == 1;
    note_object(game, objp);
    if (!fits) {
        VG3_ofunc_objlist_remove(game->world, objp);
    } else if (spawn.oid[0] == 'o' || ONE_IN(8)) {
        attach(game, objp, spawn.parent);
    }
}

static void query(struct mixed_game *game)
{
    struct vg3_quadtree *tree = VG3_tree(game->world);
    struct vg3_filter filter = {0};
    filter.oid = ONE_IN(3) ? movers[ROLL(0, COUNT(movers) - 1)] : NULL;
    filter.categories = ONE_IN(2) ? (uint32_t)ROLL(1, 31) : 0;
    filter.round = ONE_IN(4);
    const struct vg3_rect rect = roll_place(game);
    const struct vg3_rect other = roll_place(game);
    const struct vg3_point from = {rect.x, rect.y};
    const struct vg3_point far = {other.x, other.y};
    struct vg3_hit hits[8];
    const int room = ROLL(1, COUNT(hits));
    const int kind = ROLL(0, 4);
    const int count = kind == 0   ? VG3_query_rect(tree, rect, &filter, hits, room)
                      : kind == 1 ? VG3_query_radius(tree, from, 5 * rect.w, &filter, hits, room)
                      : kind == 2 ? VG3_query_nearest(tree, from, &filter, hits, room)
                      : kind == 3 ? VG3_query_sweep(tree, rect, far, &filter, hits, room)
                                  : VG3_query_ray(tree, from, far, &filter, hits, room);
    NOTE(count);
    for (int at = 0; at < smaller(count, room); at++) {
        NOTE(hits[at].id + hits[at].distance * 10000);
    }
}

static void end_grid(struct mixed_game *game)
{
    for (unsigned int id = game->holder + 1; game->rules == WALLS_SPAWNED && id <= game->last_cell;
         id++) {
        VG3_ofunc_objlist_remove(game->world, find(game, id));
    }
    VG3_free(game, find(game, game->empty_grid));
    VG3_free(game, find(game, game->holder));
}

static void set_cells(struct mixed_game *game, unsigned int id)
{
    struct vg3_cell cell;
    if (game->rules == ANYTHING_GOES && VG3_cell_of(game->world, id, &cell) == 1) {
        const int side = ROLL(1, 2);
        EXPECT_OK(
            VG3_set_cells(cell.holder, RECT(cell.column, cell.row, side, side),
                          ONE_IN(2) ? 0 : ROLL(1, (int)VG3_grid_of(cell.holder)->kind_count - 1)));
    }
}

/* Any instance may hold a grid, and get another in its place. */
static void give_grid(struct mixed_game *game, struct vg3_ofunc_object *objp)
{
    static const struct vg3_cell_kind kinds[] = {
        {0}, {.oid = "brick"}, {.oid = "pillar"}, {.oid = "mist"}};
    static const uint16_t cells[] = {1, 3, 2, 1};
    const struct vg3_grid grid = {roll_place(game), 2, 2, VGAG3_KINDS(kinds), .cells = cells};
    NOTE(VG3_set_grid(objp, ONE_IN(4) ? NULL : &grid));
}

static int move(struct mixed_game *game, struct vg3_ofunc_object *objp, struct vg3_motion *motion)
{
    return is(objp, "lift")                        ? VG3_move_solid(game, objp, motion)
           : is(objp, "hero") || is(objp, "crate") ? VG3_walk(game, objp, motion)
                                                   : VG3_move(game, objp, motion);
}

static void change(struct mixed_game *game, struct vg3_ofunc_object *objp)
{
    const int action = ROLL(0, 7);
    if (action < 2) {
        action ? VG3_free(game, objp) : (void)VG3_free_after(objp, 1);
    } else if (objp->instanceid <= game->last_cell && game->rules != ANYTHING_GOES) {
        note_object(game, objp);
    } else if (action < 4) {
        attach(game, objp, ONE_IN(8) ? (unsigned)ROLL(1, (int)game->last_cell) : roll_mover(game));
    } else if (action == 4 && game->rules == ANYTHING_GOES && ONE_IN(2)) {
        give_grid(game, objp);
    } else if (action == 4) {
        NOTE((game->rules == ANYTHING_GOES ? VG3_place : VG3_try_place)(objp, roll_place(game)));
    } else if (action == 5) {
        NOTE(VG3_probe(objp, 1 << ROLL(0, 3)));
        NOTE(VG3_drop_through(objp));
    } else {
        struct vg3_motion motion = {0};
        motion.vx = ROLL(-9000, 9000);
        motion.vy = ROLL(-9000, 9000);
        NOTE(move(game, objp, &motion));
    }
}

/* Now and then does anything, mostly to the instance with that id. */
static void act(struct mixed_game *game, unsigned int id)
{
    if (game->depth > 2 || !ONE_IN(game->calmness)) {
        return;
    }
    game->depth++;
    const int action = ROLL(0, 9);
    if (ONE_IN(3)) {
        id = ONE_IN(3) ? (unsigned)ROLL((int)game->holder + 1, (int)game->last_cell)
                       : roll_mover(game);
    }
    struct vg3_ofunc_object *objp = find(game, id);
    NOTE(action);
    note_object(game, objp);
    if (ONE_IN(400)) {
        end_grid(game);
    } else if (action < 3) {
        query(game);
    } else if (action == 3 && game->last_id < game->last_cell + 150) {
        spawn(game);
    } else if (action == 4) {
        set_cells(game, id);
    } else if (objp) {
        change(game, objp);
    }
    game->depth--;
}

static void run(void *vgame, struct vg3_ofunc_object *self)
{
    struct mixed_game *game = vgame;
    struct vg3_motion *motion = self->ostruct;
    const unsigned int id = self->instanceid;
    if (is(self, "imp") || is(self, "ogre")) {
        const struct vg3_goal goal = {.oid = is(self, "imp") ? "hero" : "brick",
                                      .range = id % 3 ? 0 : 6,
                                      .grid = game->rules == WALLS_SPAWNED ? game->empty_grid
                                                                           : game->holder};
        NOTE(VG3_chase(self, motion, &goal, 2500));
    } else if (is(self, "lift")) {
        motion->vx = game->last_id % 2 ? 1500 : -1500;
        motion->vy = id % 2 ? 0 : (int)(game->last_id % 3) * 2000 - 2000;
    } else if (ONE_IN(8)) {
        motion->vx = is(self, "crate") ? 0 : ROLL(-6000, 6000);
        motion->vy = ROLL(-4000, 4000);
        motion->nudge = ROLL(0, 3);
    } else if (!is(self, "ball")) {
        motion->vy += game->gravity;
    }
    NOTE(motion->vx * INT64_C(100000) + motion->vy);
    NOTE(move(game, self, motion));
    note_object(game, find(game, id));
    act(game, id);
}

static int collide(void *vgame, struct vg3_ofunc_object *objp1, struct vg3_ofunc_object *objp2,
                   struct vg3_coll_ret *collret)
{
    struct mixed_game *game = vgame;
    const unsigned int ids[] = {objp1->instanceid, objp2->instanceid};
    const bool is_weapon = is(objp1, "orb") || is(objp2, "orb");
    note_object(game, objp1);
    note_object(game, objp2);
    NOTE(collret->side * 2 + collret->inside);
    act(game, ids[0]);
    act(game, ids[1]);
    return VG3_respond(collret, is_weapon && ONE_IN(2) ? VGAG3_PASS
                                : ONE_IN(2)            ? VGAG3_BOUNCE
                                                       : VGAG3_SLIDE);
}

static void ends(void *vgame, struct vg3_ofunc_object *objp)
{
    struct mixed_game *game = vgame;
    if (game) {
        note_object(game, objp);
        act(game, objp->instanceid + 1);
    }
}

static void hear(void *vgame, const struct vg3_event *event, void *context)
{
    struct mixed_game *game = vgame;
    (void)context;
    NOTE(number_of(RECT(event->at.x, event->at.y, event->kind, event->side)));
    NOTE(event->id1 * 10000 + event->id2);
    note_object(game, event->objp1);
    note_object(game, event->objp2);
    act(game, ONE_IN(2) ? event->id1 : event->id2);
}

static void add_types(struct vg3_ofunc *world)
{
#define MOVER(name, ...)                                                                           \
    ADD_TYPE(world, name, VGAG3_STATE(struct vg3_motion), .f_run = run, __VA_ARGS__)
    ADD_TYPE(world, .oid = "rock", .categories = MIXED_WALL);
    ADD_TYPE(world, .oid = "pillar", .categories = MIXED_WALL, .round = 1);
    ADD_TYPE(world, .oid = "brick", .categories = MIXED_WALL, .state_size = 4, .f_free = ends);
    ADD_TYPE(world, .oid = "ledge", .categories = MIXED_LEDGE);
    ADD_TYPE(world, .oid = "mist", .round = 1);
    MOVER("hero", .categories = MIXED_BODY, .movable = 1, .f_free = ends);
    MOVER("crate", .categories = MIXED_BODY, .movable = 1);
    MOVER("ball", .categories = MIXED_BODY, .movable = 1, .round = 1);
    MOVER("imp", .categories = MIXED_BODY | MIXED_FOE, .round = 1, .f_free = ends);
    MOVER("ogre", .categories = MIXED_BODY | MIXED_FOE, .movable = 1);
    MOVER("lift", .categories = 0);
#undef MOVER
    ADD_TYPE(world, .oid = "idler", .categories = MIXED_BODY | MIXED_FOE, .movable = 1);
    ADD_TYPE(world, .oid = "orb", .categories = MIXED_WEAPON, .round = 1, .state_size = 4,
             .f_free = ends);
    ADD_TYPE(world, .oid = "blade", .categories = MIXED_WEAPON);
    static const struct vg3_ofunc_objobjfunc pairs[] = {
        {.categories1 = MIXED_BODY, .categories2 = MIXED_WALL, .response = VGAG3_SLIDE},
        {.categories1 = MIXED_BODY, .oid2 = "brick", .f_collision = collide},
        {.categories1 = MIXED_BODY, .categories2 = MIXED_LEDGE, .response = VGAG3_ONE_WAY},
        {.categories1 = MIXED_BODY, .oid2 = "lift", .response = VGAG3_SLIDE},
        {.categories1 = MIXED_FOE, .categories2 = MIXED_FOE, .response = VGAG3_CROWD},
        {.categories1 = MIXED_FOE, .oid2 = "hero", .response = VGAG3_GIVE_WAY},
        {.categories1 = MIXED_FOE, .oid2 = "crate", .response = VGAG3_PUSH},
        {.categories1 = MIXED_FOE, .oid2 = "orb", .f_collision = collide, .response = VGAG3_PASS},
        {.oid1 = "blade", .oid2 = "brick", .response = VGAG3_DESTROY_SECOND},
        {.oid1 = "blade", .oid2 = "rock", .response = VGAG3_SLIDE},
        {.oid1 = "orb", .oid2 = "mist", .f_collision = collide},
        {.oid1 = "hero", .oid2 = "crate", .response = VGAG3_PUSH},
        {.oid1 = "hero", .oid2 = "ball", .response = VGAG3_PUSH},
        {.oid1 = "crate", .oid2 = "crate", .response = VGAG3_PUSH},
        {.oid1 = "ball", .oid2 = "crate", .f_collision = collide},
        {.oid1 = "ball", .oid2 = "ball", .response = VGAG3_BOUNCE},
        {.oid1 = "lift", .oid2 = "brick", .f_collision = collide}};
    for (int at = 0; at < COUNT(pairs); at++) {
        EXPECT_OK(VG3_ofunc_add_objobjfunc(world, &pairs[at]));
    }
    static const struct vg3_subscription subscriptions[] = {
        {.oid1 = "hero", .categories2 = MIXED_FOE | MIXED_WALL, .f_event = hear},
        {.categories1 = MIXED_WEAPON, .categories2 = MIXED_BODY, .f_event = hear},
        {.oid1 = "mist", .categories2 = MIXED_BODY, .f_event = hear},
        {.f_event = hear}};
    for (int at = 0; at < COUNT(subscriptions); at++) {
        EXPECT(VG3_subscribe(world, &subscriptions[at]) > 0);
    }
}

static unsigned int add_grid(const struct mixed_game *game, const struct vg3_grid *grid)
{
    struct vg3_ofunc_object *holder = put(game->world, VGAG3_GRID_TYPE, RECT(0));
    EXPECT_OK(VG3_set_grid(holder, grid));
    return holder->instanceid;
}

static void spawn_cell(const struct mixed_game *game, const struct vg3_grid *grid, int at)
{
    const struct vg3_cell_kind *kind = &grid->kinds[grid->cells[at]];
    struct vg3_rect rect = grid->first_cell;
    rect.x += at % grid->columns * rect.w;
    rect.y += at / grid->columns * rect.h;
    rect.h = kind->part.h ? kind->part.h : rect.h;
    struct vg3_ofunc_object *objp =
        VG3_create(game->world,
                   &(struct vg3_spawn){kind->oid ? kind->oid : "rock", rect, .slope = kind->slope});
    if (!kind->oid) {
        VG3_free(NULL, objp);
    }
}

static void add_walls(struct mixed_game *game)
{
    const int side = ROLL(8, 20);
    const struct vg3_cell_kind kinds[KINDS] = {[ROCK] = {"rock"},
                                               [RISE] = {"rock", .slope = {0, side}},
                                               [FALL] = {"rock", .slope = {side / 2, 0}},
                                               [ROOF] = {"rock", .slope = {-1, -side}},
                                               [LEDGE] = {"ledge", .part = {0, 0, side, 3}},
                                               [STAIRS] = {"ledge", .slope = {side, 0}},
                                               [BRICK] = {"brick"},
                                               [PILLAR] = {"pillar"},
                                               [MIST] = {"mist"}};
    struct vg3_grid grid = {{-3 * side, -40, side, side}, VGAG3_KINDS(kinds)};
    grid.columns = ROLL(5, MAX_SIDE);
    grid.rows = ROLL(5, MAX_SIDE);
    game->area = RECT(-3 * side, -40, (grid.columns - 1) * side, (grid.rows - 1) * side);
    game->empty_grid = add_grid(game, &grid);
    uint16_t cells[MAX_SIDE * MAX_SIDE];
    const int count = grid.columns * grid.rows;
    const int sparseness = ROLL(3, 12);
    for (int at = 0; at < count; at++) {
        const bool is_edge =
            at < grid.columns || at >= count - grid.columns || (at + 1) % grid.columns < 2;
        cells[at] = (uint16_t)(is_edge ? ROCK : ONE_IN(sparseness) ? ROLL(1, KINDS - 1) : 0);
    }
    grid.cells = cells;
    game->holder = add_grid(game, game->rules == WALLS_SPAWNED ? NULL : &grid);
    for (int at = 0; game->rules == WALLS_SPAWNED && at < count; at++) {
        spawn_cell(game, &grid, at);
    }
    game->last_id = game->last_cell = game->holder + (unsigned)count;
}

struct mixed_game new_mixed_game(struct dice dice, enum mixed_rules rules)
{
    struct mixed_game game = {new_world(), allocate(MAX_NOTES, sizeof *game.notes), .rules = rules};
    game.gravity = roll(&dice, 0, 2) * 300;
    game.calmness = 2 << roll(&dice, 0, 5);
    game.dice = dice;
    add_types(game.world);
    add_walls(&game);
    for (int count = roll(&dice, 10, 70); count > 0; count--) {
        spawn(&game);
    }
    return game;
}

void step_mixed_game(struct mixed_game *game)
{
    act(game, roll_mover(game));
    EXPECT_OK(VG3_step(game->world, game));
}

void free_mixed_game(struct mixed_game *game)
{
    VG3_ofunc_objlist_call_free(game->world, game, NULL);
    VG3_ofunc_free(game->world);
    free(game->notes);
}

bool is_round_in_mixed_game(const struct vg3_ofunc_object *body)
{
    return is(body, "ball") || is(body, "imp");
}
