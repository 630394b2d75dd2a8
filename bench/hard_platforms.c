/* Rows, queues, stacks and piles of a platform game, each with n and 10 n bodies. Ideally a body
 * costs about the same in both. */
#include "measure.h"
#include "options.h"
#include "table.h"

#include <math.h>
#include <vgagames3.h>

enum { STEPS = 4, GRAVITY = 280, FALL = 6000, SIZE = 16, RUN = 1800 };

struct trial {
    const struct scene *scene;
    int count;
    struct vg3_ofunc *world;
};

static void fall(void *game, struct vg3_ofunc_object *self)
{
    struct vg3_motion *motion = self->ostruct;
    motion->vy = motion->vy + GRAVITY < FALL ? motion->vy + GRAVITY : FALL;
    must(VG3_walk(game, self, motion) >= 0);
}

static void glide(void *game, struct vg3_ofunc_object *self)
{
    must(VG3_move(game, self, self->ostruct) >= 0);
}

static void shift(void *game, struct vg3_ofunc_object *self)
{
    must(VG3_move_solid(game, self, self->ostruct) >= 0);
}

static struct vg3_ofunc_object *add(const struct trial *trial, const char *oid,
                                    struct vg3_rect rect, int vx, int vy)
{
    struct vg3_ofunc_object *objp =
        VG3_create(trial->world, &(struct vg3_spawn){.oid = oid, .rect = rect});
    must(objp != NULL);
    *(struct vg3_motion *)objp->ostruct = (struct vg3_motion){.vx = vx, .vy = vy};
    return objp;
}

static void add_wall(const struct trial *trial, struct vg3_rect rect)
{
    add(trial, "wall", rect, 0, 0);
}

static struct vg3_rect cell(int column, int row)
{
    return (struct vg3_rect){SIZE * column, SIZE * row, SIZE, SIZE};
}

/* From x = 0, under all that a row can reach. */
static struct vg3_rect floor_of(const struct trial *trial)
{
    return (struct vg3_rect){-100, 0, SIZE * trial->count + 1000, 8};
}

/* Bodies are spawned from the back, from the front, or in no order. */
enum order { FROM_BACK, FROM_FRONT, MIXED };

struct scene {
    const char *name;
    void (*build)(const struct trial *trial);
    enum order order;
};

static int nth(const struct trial *trial, int i)
{
    enum { PRIME = 104729 };
    return trial->scene->order == FROM_BACK    ? i
           : trial->scene->order == FROM_FRONT ? trial->count - 1 - i
                                               : (int)((int64_t)i * PRIME % trial->count);
}

static void add_row(const struct trial *trial, const char *oid, int vx, int vy)
{
    for (int i = 0; i < trial->count; i++) {
        add(trial, oid, cell(nth(trial, i), -1), vx, vy);
    }
}

static void held_on_lift(const struct trial *trial)
{
    add(trial, "lift", floor_of(trial), RUN, 0);
    add_row(trial, "crate", 0, 0);
    add_wall(trial, cell(trial->count, -1));
}

static void add_tiles(const struct trial *trial, int vx, int vy)
{
    for (int i = -2; i < trial->count; i++) {
        add(trial, "lift", cell(i < 0 ? i : nth(trial, i), 0), vx, vy);
    }
}

static void held_on_tiles(const struct trial *trial)
{
    add_tiles(trial, RUN, 0);
    add_row(trial, "crate", 0, 0);
    add_wall(trial, cell(trial->count, -1));
}

static void row_on_tiles(const struct trial *trial)
{
    add_tiles(trial, 1500, 3000);
    add_row(trial, "crate", 0, 0);
}

static void queue(const struct trial *trial)
{
    add_wall(trial, floor_of(trial));
    add_row(trial, "crate", RUN, 0);
    add_wall(trial, cell(trial->count, -1));
}

static void falling_queue(const struct trial *trial)
{
    add_row(trial, "crate", RUN, 3000);
    add_wall(trial, (struct vg3_rect){SIZE * trial->count, -SIZE, SIZE, 1000});
}

static void queue_from_above(const struct trial *trial)
{
    add_row(trial, "puck", RUN, 0);
    add_wall(trial, cell(trial->count, -1));
}

static void add_slope_under_row(const struct trial *trial, int rise, int vx)
{
    for (int i = 0; i < trial->count; i++) {
        const int at = nth(trial, i);
        struct vg3_ofunc_object *tile =
            add(trial, "wall", (struct vg3_rect){SIZE * at, -rise * (at + 1), SIZE, rise}, 0, 0);
        must(VG3_set_slope(tile, (struct vg3_slope){0, rise}) == 0);
        add(trial, "crate", (struct vg3_rect){SIZE * at, -rise * (at + 1) - SIZE, SIZE, SIZE}, vx,
            0);
    }
}

static void queue_on_slope(const struct trial *trial, int rise)
{
    add_slope_under_row(trial, rise, RUN);
    add_wall(trial, (struct vg3_rect){SIZE * trial->count, -rise * trial->count - 100, SIZE, 100});
}

static void gentle_queue(const struct trial *trial)
{
    queue_on_slope(trial, 4);
}

static void steep_queue(const struct trial *trial)
{
    queue_on_slope(trial, SIZE);
}

static void pushed_row(const struct trial *trial)
{
    add_wall(trial, floor_of(trial));
    add(trial, "crate", cell(-1, -1), RUN, 0);
    add_row(trial, "crate", 0, 0);
}

static void pushed_uphill(const struct trial *trial)
{
    add(trial, "lift", (struct vg3_rect){-SIZE, -100, SIZE, 100}, RUN, 0);
    add_slope_under_row(trial, 4, 0);
}

static void overlapping_riders(const struct trial *trial)
{
    add(trial, "lift", (struct vg3_rect){0, 0, 64, 8}, RUN, -700);
    for (int i = 0; i < trial->count; i++) {
        add(trial, "ghost", (struct vg3_rect){i % 50, -14, 10, 14}, 0, 0);
    }
}

static void tall_stack(const struct trial *trial)
{
    add(trial, "lift", cell(0, 0), RUN, 700);
    for (int i = 0; i < trial->count; i++) {
        add(trial, "crate", cell(0, -1 - nth(trial, i)), 0, 0);
    }
}

static void stack_at_wall(const struct trial *trial)
{
    tall_stack(trial);
    add_wall(trial, (struct vg3_rect){SIZE, -SIZE * trial->count, SIZE, SIZE * trial->count - 20});
}

/* Bricks in rows that are offset by half of one. Returns how many lie side by side. */
static int add_bricks(const struct trial *trial, int vx)
{
    const int columns = (int)ceil(sqrt(trial->count));
    for (int i = 0; i < trial->count; i++) {
        const int at = nth(trial, i);
        struct vg3_rect rect = cell(at % columns, -1 - at / columns);
        rect.x += at / columns % 2 * SIZE / 2;
        add(trial, "crate", rect, vx, 0);
    }
    return columns;
}

static void pile_on_lift(const struct trial *trial)
{
    add(trial, "lift", floor_of(trial), RUN, -700);
    add_bricks(trial, 0);
}

static void pile_at_wall(const struct trial *trial)
{
    add_wall(trial, floor_of(trial));
    const int columns = add_bricks(trial, 0);
    add(trial, "lift", (struct vg3_rect){-SIZE, -SIZE * columns, SIZE, SIZE * columns}, RUN, 0);
    add_wall(trial, (struct vg3_rect){SIZE * columns + SIZE / 2 + 4, -SIZE * columns, SIZE,
                                      SIZE * columns});
}

static void pile_onto_slope(const struct trial *trial)
{
    add_wall(trial, floor_of(trial));
    const int columns = add_bricks(trial, 0);
    add(trial, "lift", (struct vg3_rect){-SIZE, -SIZE * columns, SIZE, SIZE * columns}, RUN, 0);
    must(VG3_set_slope(add(trial, "wall", (struct vg3_rect){SIZE * columns, -32, 64, 32}, 0, 0),
                       (struct vg3_slope){0, 32}) == 0);
}

static void many_lifts(const struct trial *trial)
{
    for (int i = 0; i < trial->count; i++) {
        add(trial, "lift", cell(i % 100 * 3, i / 100 * 3), RUN, i % 3 * 700 - 700);
        add(trial, "crate", cell(i % 100 * 3, i / 100 * 3 - 1), 0, 0);
    }
}

static void lift_through_crowd(const struct trial *trial)
{
    add(trial, "lift", (struct vg3_rect){0, 0, SIZE * trial->count, 8}, 0, -RUN);
    for (int i = 0; i < trial->count; i++) {
        add(trial, "coin", (struct vg3_rect){SIZE * i, -10 - i % 4, 8, 8}, 0, 0);
    }
}

static const struct scene scenes[] = {
    {"row on a lift, held by a wall", held_on_lift, FROM_BACK},
    {"row on a lift, held, front first", held_on_lift, FROM_FRONT},
    {"row on tiles, held by a wall", held_on_tiles, MIXED},
    {"row on tiles", row_on_tiles, FROM_BACK},
    {"row on tiles, front first", row_on_tiles, FROM_FRONT},
    {"row pushed from behind", pushed_row, FROM_BACK},
    {"row pushed, front first", pushed_row, FROM_FRONT},
    {"row pushed uphill", pushed_uphill, MIXED},
    {"queue at a wall", queue, FROM_BACK},
    {"queue at a wall, front first", queue, FROM_FRONT},
    {"queue at a wall, in no order", queue, MIXED},
    {"queue that falls", falling_queue, MIXED},
    {"queue seen from above", queue_from_above, MIXED},
    {"queue on a gentle slope", gentle_queue, MIXED},
    {"queue on a steep slope", steep_queue, MIXED},
    {"overlapping riders", overlapping_riders, FROM_BACK},
    {"tall stack on a lift", tall_stack, MIXED},
    {"tall stack along a wall", stack_at_wall, MIXED},
    {"pile on a lift", pile_on_lift, MIXED},
    {"pile pressed to a wall", pile_at_wall, MIXED},
    {"pile pushed onto a slope", pile_onto_slope, MIXED},
    {"many lifts", many_lifts, FROM_BACK},
    {"lift through coins", lift_through_crowd, FROM_BACK},
};

static void build(void *context)
{
    enum { STATE = sizeof(struct vg3_motion) };
    static const struct vg3_ofunc_objfunc types[] = {
        {.oid = "crate", .state_size = STATE, .f_run = fall, .movable = 1},
        {.oid = "ghost", .state_size = STATE, .f_run = fall, .movable = 1},
        {.oid = "puck", .state_size = STATE, .f_run = glide, .movable = 1},
        {.oid = "lift", .state_size = STATE, .f_run = shift},
        {.oid = "wall", .state_size = STATE},
        {.oid = "coin", .state_size = STATE}};
    static const struct vg3_ofunc_objobjfunc pairs[] = {
        {.oid1 = "crate", .oid2 = "crate", .response = VGAG3_PUSH},
        {.oid1 = "crate", .oid2 = "wall", .response = VGAG3_SLIDE},
        {.oid1 = "crate", .oid2 = "lift", .response = VGAG3_SLIDE},
        {.oid1 = "ghost", .oid2 = "lift", .response = VGAG3_SLIDE},
        {.oid1 = "puck", .oid2 = "puck", .response = VGAG3_PUSH},
        {.oid1 = "puck", .oid2 = "wall", .response = VGAG3_SLIDE},
        {.oid1 = "lift", .oid2 = "coin", .response = VGAG3_PASS}};
    struct trial *trial = context;
    VG3_ofunc_free(trial->world);
    must((trial->world = VG3_ofunc_new()) != NULL);
    for (size_t i = 0; i < COUNT(types); i++) {
        must(VG3_ofunc_add_objfunc(trial->world, &types[i]) == 0);
    }
    for (size_t i = 0; i < COUNT(pairs); i++) {
        must(VG3_ofunc_add_objobjfunc(trial->world, &pairs[i]) == 0);
    }
    trial->scene->build(trial);
}

static void play(void *context)
{
    for (int step = 0; step < STEPS; step++) {
        must(VG3_step(((const struct trial *)context)->world, NULL) == 0);
    }
}

bool bench_hard_platforms(void)
{
    const int large = size_or(10000) < 20 ? 20 : size_or(10000);
    table_begin(label("Hard platform scenes, in ns for a body and a step among %d and among %d",
                      large / 10, large),
                "Scene|few|many|Growth");
    for (size_t i = 0; i < COUNT(scenes); i++) {
        if (!wants_row(scenes[i].name)) {
            continue;
        }
        struct trial few = {&scenes[i], large / 10, NULL};
        struct trial many = {&scenes[i], large, NULL};
        struct task tasks[] = {{build, play, &few, STEPS * (double)few.count, 0},
                               {build, play, &many, STEPS * (double)many.count, 0}};
        measure(tasks, COUNT(tasks), (options.rounds + 1) / 2);
        table_row("%s|%s|%s|%s", scenes[i].name, figure(tasks[0].ns), figure(tasks[1].ns),
                  figure(tasks[1].ns / tasks[0].ns));
        VG3_ofunc_free(few.world);
        VG3_ofunc_free(many.world);
    }
    table_end();
    return true;
}
