/* What contact events, components and snapshots cost beside the work that they go with. */
#include "game.h"
#include "options.h"
#include "table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Prints a row for each size, and returns whether all their results were right. */
static bool for_each_size(const char *heading, const char *header,
                          bool (*try_swarm)(const struct scene *scene))
{
    int sizes[MAX_SIZES], count = feature_sizes(sizes);
    bool right = true;
    table_begin(heading, header);
    for (int i = 0; i < count; i++) {
        struct scene *scene = scene_new(SWARM, sizes[i], options.seed);
        right &= try_swarm(scene);
        scene_free(scene);
    }
    table_end();
    return right;
}

static void count_event(void *vgame, const struct vg3_event *event, void *count)
{
    (void)vgame, (void)event;
    ++*(uint64_t *)count;
}

static bool try_events(const struct scene *scene)
{
    struct scene_run plain, subscribed;
    struct task tasks[] = {run_start(&plain, &managed_style, scene, NULL),
                           run_start(&subscribed, &managed_style, scene, NULL)};
    struct vg3_ofunc *world = ((const struct game *)subscribed.game)->ofstruct;
    uint64_t events = 0, first_step = VG3_step_count(world);
    for (int kind = 0; kind < scene->kind_count; kind++) {
        const struct vg3_subscription contacts = {scene->kinds[1].name, scene->kinds[kind].name, 0,
                                                  count_event, .context = &events};
        must(VG3_subscribe(world, &contacts) > 0);
    }
    measure(tasks, COUNT(tasks), options.rounds);

    double frames = (double)(VG3_step_count(world) - first_step);
    table_row("%u|%s|%s|%s", scene->mover_count, figure(tasks[0].ns), figure(tasks[1].ns),
              figure((double)events / frames));
    bool agree = game_checksum(plain.game) == game_checksum(subscribed.game);
    run_stop(&plain);
    run_stop(&subscribed);
    return agree;
}

bool bench_events(void)
{
    return for_each_size("Contact events in a swarm, in ns for a move",
                         "Balls|without|with|Events in a frame", try_events);
}

struct iteration {
    struct vg3_ofunc *world;
    int components[2];
    struct vg3_point *positions, *velocities;
    size_t count;
    int repeats;
};

/* Not inlined, so that both sides run the very same loop. */
__attribute__((noinline)) static void advance(struct vg3_point *positions,
                                              const struct vg3_point *velocities, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        positions[i].x += velocities[i].x;
        positions[i].y += velocities[i].y;
    }
}

static void advance_batch(const struct vg3_batch *batch, void *context)
{
    (void)context;
    advance(batch->columns[0], batch->columns[1], batch->count);
}

static void iterate_arrays(void *context)
{
    const struct iteration *iteration = context;
    for (int i = 0; i < iteration->repeats; i++) {
        advance(iteration->positions, iteration->velocities, iteration->count);
    }
}

static void iterate_components(void *context)
{
    const struct iteration *iteration = context;
    for (int i = 0; i < iteration->repeats; i++) {
        must(VG3_each_with(iteration->world, iteration->components, 2, advance_batch, NULL) == 0);
    }
}

static void *attach(struct vg3_ofunc_object *objp, int component)
{
    void *data = VG3_attach(objp, component);
    must(data != NULL);
    return data;
}

/* Walls have only a position. Balls have a velocity too, and every third one has health. */
static bool try_components(const struct scene *scene)
{
    struct game *game = velocity_style.start(scene, NULL);
    struct iteration iteration = {
        .world = game->ofstruct,
        .positions = allocate(scene->mover_count, sizeof(struct vg3_point)),
        .velocities = allocate(scene->mover_count, sizeof(struct vg3_point)),
        .repeats = max(1, 5 * options.work / (int)scene->mover_count)};
    int position = iteration.components[0] =
        VG3_component(iteration.world, "at", sizeof *iteration.positions);
    int velocity = iteration.components[1] =
        VG3_component(iteration.world, "by", sizeof *iteration.velocities);
    int health = VG3_component(iteration.world, "health", sizeof(int32_t));
    struct vg3_ofunc_object *objp = NULL;
    for (uint32_t i = 0; i < scene->thing_count; i++) {
        objp = VG3_ofunc_objlist_find_id(iteration.world, i + 1);
        attach(objp, position);
        if (behaviour_of(scene, i) == BALL) {
            struct vg3_point speed = {scene->things[i].start.xdelta / 20, 1};
            *(struct vg3_point *)attach(objp, velocity) = iteration.velocities[iteration.count++] =
                speed;
            if (i % 3 == 0) {
                attach(objp, health);
            }
        }
    }
    double visits = (double)iteration.repeats * (double)iteration.count;
    struct task tasks[] = {{iterate_arrays, iterate_arrays, &iteration, visits, 0},
                           {iterate_components, iterate_components, &iteration, visits, 0}};
    measure(tasks, COUNT(tasks), options.rounds);

    table_row("%zu|%s|%s", iteration.count, figure(tasks[0].ns), figure(tasks[1].ns));
    bool agree = memcmp(attach(objp, position), &iteration.positions[iteration.count - 1],
                        sizeof *iteration.positions) == 0;
    free(iteration.positions);
    free(iteration.velocities);
    game_stop(game);
    return agree;
}

bool bench_components(void)
{
    return for_each_size("Adding velocities to positions, in ns for an object",
                         "Balls|plain arrays|components", try_components);
}

struct rollback {
    struct game *game;
    struct vg3_snapshot snapshot;
    uint64_t hash;
    bool repeats; /* each step after a restore gave the hash that it gave the first time */
};

static void step(void *context)
{
    managed_frame(((const struct rollback *)context)->game);
}

static void snapshot(void *context)
{
    struct rollback *rollback = context;
    must(VG3_snapshot(rollback->game->ofstruct, &rollback->snapshot) == 0);
}

static void restore(void *context)
{
    const struct rollback *rollback = context;
    must(VG3_restore(rollback->game->ofstruct, rollback->game, rollback->snapshot.bytes,
                     rollback->snapshot.size) == 0);
}

static void hash(void *context)
{
    struct rollback *rollback = context;
    rollback->hash = VG3_hash(rollback->game->ofstruct);
    must(rollback->hash != 0);
}

static void check_repeat(void *context)
{
    struct rollback *rollback = context;
    rollback->repeats &= VG3_hash(rollback->game->ofstruct) == rollback->hash;
    step(context);
}

/* Each round is a rollback by one step. The step after the restore is timed too, as a restore may
 * leave work to it. */
static bool try_snapshots(const struct scene *scene)
{
    enum { SNAPSHOT, STEP, HASH, RESTORE, NEXT_STEP, CHECK, TASKS };
    struct rollback rollback = {.game = velocity_style.start(scene, NULL), .repeats = true};
    void (*const runs[TASKS])(void *) = {snapshot, step, hash, restore, step, check_repeat};
    struct task tasks[TASKS];
    for (int i = 0; i < TASKS; i++) {
        tasks[i] = (struct task){.run = runs[i], .context = &rollback, .operations = 1000};
    }
    step(&rollback);
    measure(tasks, TASKS, min(3 * options.rounds, MAX_ROUNDS));

    table_row("%u|%s|%s|%s|%s|%s|%s", scene->mover_count, figure(tasks[STEP].ns),
              figure(tasks[SNAPSHOT].ns), figure(tasks[RESTORE].ns), figure(tasks[NEXT_STEP].ns),
              figure(tasks[HASH].ns), figure((double)rollback.snapshot.size / scene->thing_count));
    VG3_snapshot_free(&rollback.snapshot);
    game_stop(rollback.game);
    return rollback.repeats;
}

bool bench_snapshots(void)
{
    return for_each_size("Snapshots of a swarm, in microseconds",
                         "Balls|step|snapshot|restore|step after it|hash|Bytes for an object",
                         try_snapshots);
}
