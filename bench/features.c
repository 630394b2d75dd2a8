/* What contact events, components and snapshots cost beside the work that they go with. */
#include "game.h"
#include "options.h"
#include "table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Prints a row for each size, and gives whether all their results were right. */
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
    struct match plain, heard;
    struct task tasks[] = {match_start(&plain, &managed_style, scene, NULL),
                           match_start(&heard, &managed_style, scene, NULL)};
    struct vg3_ofunc *world = ((const struct game *)heard.game)->ofstruct;
    uint64_t events = 0, first_step = VG3_step_count(world);
    for (int kind = 0; kind < scene->kind_count; kind++) {
        const struct vg3_subscription contacts = {scene->kinds[1].name, scene->kinds[kind].name, 0,
                                                  count_event, &events};
        must(VG3_subscribe(world, &contacts) > 0);
    }
    measure(tasks, COUNT(tasks), options.rounds);

    double frames = (double)(VG3_step_count(world) - first_step);
    table_row("%u|%s|%s|%s", scene->mover_count, figure(tasks[0].ns), figure(tasks[1].ns),
              figure((double)events / frames));
    target_at_most(label("with events / without, %u balls", scene->mover_count), 1.3,
                   tasks[1].ns / tasks[0].ns);
    bool agree = game_checksum(plain.game) == game_checksum(heard.game);
    match_stop(&plain);
    match_stop(&heard);
    return agree;
}

bool bench_events(void)
{
    return for_each_size("Contact events in a swarm, in ns for a move",
                         "Balls|without|with|Events in a frame", try_events);
}

struct walk {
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

static void walk_arrays(void *context)
{
    const struct walk *walk = context;
    for (int i = 0; i < walk->repeats; i++) {
        advance(walk->positions, walk->velocities, walk->count);
    }
}

static void walk_components(void *context)
{
    const struct walk *walk = context;
    for (int i = 0; i < walk->repeats; i++) {
        must(VG3_each_with(walk->world, walk->components, 2, advance_batch, NULL) == 0);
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
    struct walk walk = {.world = game->ofstruct,
                        .positions = allocate(scene->mover_count, sizeof(struct vg3_point)),
                        .velocities = allocate(scene->mover_count, sizeof(struct vg3_point)),
                        .repeats = max(1, 5 * options.work / (int)scene->mover_count)};
    int position = walk.components[0] = VG3_component(walk.world, "at", sizeof *walk.positions);
    int velocity = walk.components[1] = VG3_component(walk.world, "by", sizeof *walk.velocities);
    int health = VG3_component(walk.world, "health", sizeof(int32_t));
    struct vg3_ofunc_object *objp = NULL;
    for (uint32_t i = 0; i < scene->thing_count; i++) {
        objp = VG3_ofunc_objlist_find_id(walk.world, i + 1);
        attach(objp, position);
        if (behaviour_of(scene, i) == BALL) {
            struct vg3_point speed = {scene->things[i].start.xdelta / 20, 1};
            *(struct vg3_point *)attach(objp, velocity) = walk.velocities[walk.count++] = speed;
            if (i % 3 == 0) {
                attach(objp, health);
            }
        }
    }
    double visits = (double)walk.repeats * (double)walk.count;
    struct task tasks[] = {{walk_arrays, walk_arrays, &walk, visits, 0},
                           {walk_components, walk_components, &walk, visits, 0}};
    measure(tasks, COUNT(tasks), options.rounds);

    table_row("%zu|%s|%s", walk.count, figure(tasks[0].ns), figure(tasks[1].ns));
    target_at_most(label("components / arrays, %zu balls", walk.count), 1.5,
                   tasks[1].ns / tasks[0].ns);
    bool agree = memcmp(attach(objp, position), &walk.positions[walk.count - 1],
                        sizeof *walk.positions) == 0;
    free(walk.positions);
    free(walk.velocities);
    game_stop(game);
    return agree;
}

bool bench_components(void)
{
    return for_each_size("Adding velocities to positions, in ns for an object",
                         "Balls|plain arrays|components", try_components);
}

struct timeline {
    struct game *game;
    struct vg3_snapshot snapshot;
    uint64_t hash;
    bool repeats; /* each step after a restore gave the hash that it gave the first time */
};

static void step(void *context)
{
    managed_frame(((const struct timeline *)context)->game);
}

static void snapshot(void *context)
{
    struct timeline *timeline = context;
    must(VG3_snapshot(timeline->game->ofstruct, &timeline->snapshot) == 0);
}

static void restore(void *context)
{
    const struct timeline *timeline = context;
    must(VG3_restore(timeline->game->ofstruct, timeline->game, timeline->snapshot.bytes,
                     timeline->snapshot.size) == 0);
}

static void hash(void *context)
{
    struct timeline *timeline = context;
    timeline->hash = VG3_hash(timeline->game->ofstruct);
    must(timeline->hash != 0);
}

static void check_repeat(void *context)
{
    struct timeline *timeline = context;
    timeline->repeats &= VG3_hash(timeline->game->ofstruct) == timeline->hash;
    step(context);
}

/* Each round is a rollback by one step. What a restore leaves to the step after it counts too. */
static bool try_snapshots(const struct scene *scene)
{
    enum { SNAPSHOT, STEP, HASH, RESTORE, NEXT_STEP, CHECK, TASKS };
    struct timeline timeline = {.game = velocity_style.start(scene, NULL), .repeats = true};
    void (*const runs[TASKS])(void *) = {snapshot, step, hash, restore, step, check_repeat};
    struct task tasks[TASKS];
    for (int i = 0; i < TASKS; i++) {
        tasks[i] = (struct task){.run = runs[i], .context = &timeline, .operations = 1000};
    }
    step(&timeline);
    measure(tasks, TASKS, min(3 * options.rounds, MAX_ROUNDS));

    double one_step = tasks[STEP].ns;
    double restoring = tasks[RESTORE].ns + fmax(0, tasks[NEXT_STEP].ns - one_step);
    table_row("%u|%s|%s|%s|%s|%s|%s", scene->mover_count, figure(one_step),
              figure(tasks[SNAPSHOT].ns), figure(tasks[RESTORE].ns), figure(tasks[NEXT_STEP].ns),
              figure(tasks[HASH].ns), figure((double)timeline.snapshot.size / scene->thing_count));
    if (scene->mover_count == 10000) {
        target_at_most("snapshot / step, 10000 balls", 1, tasks[SNAPSHOT].ns / one_step);
        target_at_most("restore / step, 10000 balls", 1, restoring / one_step);
    }
    VG3_snapshot_free(&timeline.snapshot);
    game_stop(timeline.game);
    return timeline.repeats;
}

bool bench_snapshots(void)
{
    return for_each_size("Snapshots of a swarm, in microseconds",
                         "Balls|step|snapshot|restore|step after it|hash|Bytes for an object",
                         try_snapshots);
}
