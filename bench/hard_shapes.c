/* Shapes that are hard on a spatial index, each with n and 10 n entries. Ideally an entry costs
 * about the same in both. */
#include "game.h"
#include "options.h"
#include "table.h"

#include <math.h>
#include <stdlib.h>

enum { PASSES = 4, FAR = VGAG3_MAX_COORDINATE - (1 << 20) };

/* Entry `i` of a square grid that is `columns` wide. */
struct spot {
    int i, columns;
    uint64_t *random;
};

static struct vg3_rect on_grid(struct spot spot, int spacing)
{
    return (struct vg3_rect){spot.i % spot.columns * spacing, spot.i / spot.columns * spacing, 8,
                             8};
}

static struct vg3_rect spread(struct spot spot)
{
    return on_grid(spot, 40);
}

static struct vg3_rect packed(struct spot spot)
{
    return on_grid(spot, 9);
}

static struct vg3_rect piled(struct spot spot)
{
    (void)spot;
    return (struct vg3_rect){500, 500, 12, 12};
}

static struct vg3_rect huge(struct spot spot)
{
    struct vg3_rect rect = spread(spot);
    rect.w = random_in(spot.random, 2000, 200000);
    rect.h = random_in(spot.random, 2000, 200000);
    return rect;
}

static struct vg3_rect nested(struct spot spot)
{
    return (struct vg3_rect){-spot.i, -spot.i, 2 * spot.i + 1, 2 * spot.i + 1};
}

static struct vg3_rect long_and_thin(struct spot spot)
{
    int along = random_in(spot.random, -1000, 1000), across = 4 * spot.i;
    return spot.i % 2 ? (struct vg3_rect){along, across, 100000, 2}
                      : (struct vg3_rect){across, along, 2, 100000};
}

static struct vg3_rect scattered(struct spot spot)
{
    int x = random_in(spot.random, -FAR, FAR);
    return (struct vg3_rect){x, random_in(spot.random, -FAR, FAR), 8, 8};
}

static struct vg3_rect with_outliers(struct spot spot)
{
    return spot.i % 100 ? spread(spot) : scattered(spot);
}

static const struct shape {
    const char *name;
    struct vg3_rect (*place)(struct spot spot);
    int factor;
    bool bounce; /* off each other; entries that all overlap would have n reports for each move */
    bool drift;  /* all have the same deltas */
} shapes[] = {
    {"evenly spread", spread, 30, true, false},
    {"pile on one spot", piled, 10, false, true},
    {"huge rectangles", huge, 30, false, false},
    {"nested rectangles", nested, 30, false, false},
    {"long rectangles", long_and_thin, 30, false, false},
    {"far apart", scattered, 30, true, false},
    {"far outliers", with_outliers, 30, true, false},
    {"very fast", spread, 10000, true, false},
    {"very dense", packed, 30, true, false},
    {"drifting cluster", spread, 3000, true, true},
};

enum { INSERT, MOVE, UPDATE, REMOVE, STAGES };

/* One world, built and taken down again in each round. */
struct trial {
    const struct shape *shape;
    int count;
    struct game game;
    struct vg3_ofunc_object **objects;
    double heap_before, bytes;
};

static struct mover *mover_at(const struct trial *trial, int i)
{
    return trial->objects[i]->ostruct;
}

/* Four walls keep fast movers together, and give every move something to look for. */
static void add_walls(const struct trial *trial, int side)
{
    const struct vg3_rect walls[] = {{-40, -40, side + 40, 32},
                                     {side, -40, 32, side + 40},
                                     {-8, side, side + 40, 32},
                                     {-40, -8, 32, side + 40}};
    for (size_t i = 0; i < COUNT(walls); i++) {
        struct vg3_spawn wall = {.oid = "wall", .rect = walls[i]};
        if (trial->shape->drift) {
            wall.rect.x -= 2 * side + 100;
        }
        must(VG3_create(trial->game.ofstruct, &wall) != NULL);
    }
}

static void build(void *context)
{
    static const struct vg3_ofunc_objfunc types[] = {
        {.oid = "entry", .state_size = sizeof(struct mover)}, {.oid = "wall", .state_size = 1}};
    struct trial *trial = context;
    const struct shape *shape = trial->shape;
    const struct vg3_ofunc_objobjfunc pairs[] = {
        {.oid1 = "entry", .oid2 = "wall", .response = shape->bounce ? VGAG3_BOUNCE : VGAG3_PASS},
        {.oid1 = "entry", .oid2 = "entry", .response = VGAG3_BOUNCE}};
    struct vg3_ofunc *world = trial->game.ofstruct = VG3_ofunc_new();
    must(world && (trial->game.qdtr = VG3_tree(world)));
    for (size_t i = 0; i < COUNT(types); i++) {
        must(VG3_ofunc_add_objfunc(world, &types[i]) == 0);
    }
    for (int i = 0; i <= shape->bounce; i++) {
        must(VG3_ofunc_add_objobjfunc(world, &pairs[i]) == 0);
    }
    uint64_t random = options.seed;
    struct spot spot = {.columns = (int)ceil(sqrt(trial->count)), .random = &random};
    add_walls(trial, (shape->place == packed ? 9 : 40) * spot.columns);
    for (; spot.i < trial->count; spot.i++) {
        trial->objects[spot.i] = VG3_create(world, &(struct vg3_spawn){.oid = "entry"});
        must(trial->objects[spot.i] != NULL);
        struct mover *mover = mover_at(trial, spot.i);
        *mover = (struct mover){.rect = shape->place(spot), .factor = (short)shape->factor};
        mover->xdelta = shape->drift ? 100 : random_in(&random, -MAX_DELTA, MAX_DELTA);
        mover->ydelta = shape->drift ? 70 : random_in(&random, -MAX_DELTA, MAX_DELTA);
    }
    trial->heap_before = heap_bytes();
}

/* A search for any type, so that the tree can put off none of its work. */
static void query_once(const struct trial *trial)
{
    must(VG3_query_rect(trial->game.qdtr, (struct vg3_rect){-FAR, -FAR, 1, 1}, NULL, NULL, 0) >= 0);
}

static void insert_all(void *context)
{
    const struct trial *trial = context;
    struct vg3_coll coll = {0};
    for (int i = 0; i < trial->count; i++) {
        coll.rect = mover_at(trial, i)->rect;
        coll.optr = trial->objects[i];
        must(VG3_coll_q_insert(trial->game.qdtr, &coll) == 0);
    }
    query_once(trial);
}

/* From last to first, so that a drifting cluster does not run into itself. */
static void move_all(void *context)
{
    struct trial *trial = context;
    for (int pass = 0; pass < PASSES; pass++) {
        for (int i = trial->count - 1; i >= 0; i--) {
            game_move(&trial->game, trial->objects[i]);
        }
        query_once(trial);
    }
}

static void update_all(void *context)
{
    const struct trial *trial = context;
    for (int pass = 0; pass < PASSES; pass++) {
        for (int i = 0; i < trial->count; i++) {
            struct mover *mover = mover_at(trial, i);
            mover->rect.x += mover->xdelta * mover->factor / 1000;
            mover->rect.y += mover->ydelta * mover->factor / 1000;
        }
        insert_all(context);
    }
}

static void measure_bytes(void *context)
{
    struct trial *trial = context;
    trial->bytes = (heap_bytes() - trial->heap_before) / trial->count;
}

/* VG3_coll_q_remove alone may only mark an entry, so the instances are freed as well. */
static void remove_all(void *context)
{
    const struct trial *trial = context;
    for (int i = 0; i < trial->count; i++) {
        VG3_coll_q_remove(trial->game.qdtr, trial->objects[i]);
        VG3_free(NULL, trial->objects[i]);
    }
    query_once(trial);
}

static void rebuild(void *context)
{
    VG3_ofunc_free(((const struct trial *)context)->game.ofstruct);
    build(context);
}

static void try_shape(const struct shape *shape, int large)
{
    struct trial trials[2] = {{.shape = shape, .count = large / 10},
                              {.shape = shape, .count = large}};
    struct task tasks[2][STAGES];
    for (int i = 0; i < 2; i++) {
        struct trial *trial = &trials[i];
        double count = trial->count;
        trial->objects = allocate((size_t)trial->count, sizeof(struct vg3_ofunc_object *));
        build(trial);
        tasks[i][INSERT] = (struct task){rebuild, insert_all, trial, count, 0};
        tasks[i][MOVE] = (struct task){NULL, move_all, trial, PASSES * count, 0};
        tasks[i][UPDATE] = (struct task){NULL, update_all, trial, PASSES * count, 0};
        tasks[i][REMOVE] = (struct task){measure_bytes, remove_all, trial, count, 0};
    }
    measure((struct task *)tasks, sizeof tasks / sizeof(struct task), (options.rounds + 1) / 2);

    static const char *const stage_names[STAGES] = {"insert", "move", "update", "remove"};
    const struct task *few = tasks[0], *many = tasks[1];
    const char *largest = "bytes";
    double growth = trials[1].bytes / trials[0].bytes;
    for (int stage = 0; stage < STAGES; stage++) {
        if (!(many[stage].ns / few[stage].ns <= growth)) {
            growth = many[stage].ns / few[stage].ns;
            largest = stage_names[stage];
        }
    }
    table_row("%s|%s, %s|%s, %s|%s, %s|%s, %s|%s, %s|%s (%s)", shape->name, figure(few[INSERT].ns),
              figure(many[INSERT].ns), figure(few[UPDATE].ns), figure(many[UPDATE].ns),
              figure(few[REMOVE].ns), figure(many[REMOVE].ns), figure(few[MOVE].ns),
              figure(many[MOVE].ns), figure(trials[0].bytes), figure(trials[1].bytes),
              figure(growth), largest);
    for (int i = 0; i < 2; i++) {
        VG3_ofunc_free(trials[i].game.ofstruct);
        free(trials[i].objects);
    }
}

bool bench_hard_shapes(void)
{
    int large = size_or(20000);
    table_begin(label("Hard shapes, in ns for an entry among %d and among %d", large / 10, large),
                "Shape|insert|update|remove|move|Tree's bytes|Largest growth");
    for (size_t i = 0; i < COUNT(shapes); i++) {
        if (wants_row(shapes[i].name)) {
            try_shape(&shapes[i], large);
        }
    }
    table_end();
    return bench_hard_platforms();
}
