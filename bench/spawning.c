/* Spawning and freeing a batch of balls in a swarm, beside an insert and a remove in Chipmunk's
 * index. The swarm's balls look for each other, so the new ones are really indexed. */
#include "chipmunk_index.h"
#include "game.h"
#include "options.h"
#include "table.h"

#include <math.h>
#include <stdlib.h>

struct batch {
    struct thing *things;
    uint32_t count;
};

struct library_side {
    struct batch batch;
    struct game *game;
    struct vg3_ofunc_object *(*spawn)(struct game *game, const struct thing *thing);
    struct vg3_ofunc_object **spawned;
};

struct chipmunk_side {
    struct batch batch;
    struct chipmunk_index chipmunk;
    uint32_t first_id;
};

static void spawn_and_free(void *context)
{
    const struct library_side *side = context;
    for (uint32_t i = 0; i < side->batch.count; i++) {
        side->spawned[i] = side->spawn(side->game, &side->batch.things[i]);
    }
    /* A tree that put off its work must do it now. */
    struct vg3_hit hit;
    must(VG3_query_rect(side->game->qdtr, side->batch.things->start.rect, NULL, &hit, 1) > 0);
    for (uint32_t i = 0; i < side->batch.count; i++) {
        VG3_free(side->game, side->spawned[i]);
    }
}

static cpBB box_of_thing(void *thing)
{
    return chipmunk_box(((const struct thing *)thing)->start.rect);
}

static void insert_and_remove(void *context)
{
    const struct chipmunk_side *side = context;
    for (uint32_t i = 0; i < side->batch.count; i++) {
        cpSpatialIndexInsert(side->chipmunk.index, &side->batch.things[i], side->first_id + i);
    }
    for (uint32_t i = 0; i < side->batch.count; i++) {
        cpSpatialIndexRemove(side->chipmunk.index, &side->batch.things[i], side->first_id + i);
    }
}

static cpCollisionID ignore(void *first, void *second, cpCollisionID id, void *context)
{
    (void)first, (void)second, (void)context;
    return id;
}

/* The hash leaves it to later searches to clear what was removed. That part is not timed. */
static void warm_and_clear(void *context)
{
    const struct chipmunk_side *side = context;
    insert_and_remove(context);
    for (uint32_t i = 0; i < side->batch.count; i++) {
        cpBB box = box_of_thing(&side->batch.things[i]);
        cpSpatialIndexQuery(side->chipmunk.index, NULL, box, ignore, NULL);
    }
}

static struct chipmunk_index index_of_scene(const struct scene *scene, int cell_size)
{
    struct chipmunk_index chipmunk =
        chipmunk_index_new(cell_size, 4 * (int)scene->thing_count, box_of_thing);
    for (uint32_t i = 0; i < scene->thing_count; i++) {
        cpSpatialIndexInsert(chipmunk.index, &scene->things[i], i);
    }
    chipmunk_index_optimize(chipmunk);
    return chipmunk;
}

static void spawn_among(int size)
{
    static const struct implementation *const styles[] = {&manual_style, &velocity_style};
    static const int cell_sizes[] = {0, 32, 64, 128};
    enum { MANUAL, MANAGED, STYLES, TASKS = STYLES + COUNT(cell_sizes) };
    struct scene *scene = scene_new(SWARM, size, options.seed);
    struct scene *other_scene = scene_new(SWARM, size, options.seed + 1);
    struct batch batch = {.count = (uint32_t)max(100, size / 10)};
    batch.things = other_scene->things + other_scene->thing_count - batch.count;

    struct library_side ours[STYLES];
    struct chipmunk_side theirs[COUNT(cell_sizes)];
    struct task tasks[TASKS];
    for (int i = 0; i < STYLES; i++) {
        ours[i] = (struct library_side){batch, styles[i]->start(scene, NULL),
                                        i == MANUAL ? manual_spawn : managed_spawn,
                                        allocate(batch.count, sizeof(struct vg3_ofunc_object *))};
        styles[i]->frame(ours[i].game);
        tasks[i] = (struct task){spawn_and_free, spawn_and_free, &ours[i], batch.count, 0};
    }
    for (size_t i = 0; i < COUNT(theirs); i++) {
        theirs[i] =
            (struct chipmunk_side){batch, index_of_scene(scene, cell_sizes[i]), scene->thing_count};
        tasks[STYLES + i] =
            (struct task){warm_and_clear, insert_and_remove, &theirs[i], batch.count, 0};
    }
    measure(tasks, TASKS, min(3 * options.rounds, MAX_ROUNDS));

    double tree = tasks[STYLES].ns, hash = INFINITY;
    for (int i = STYLES + 1; i < TASKS; i++) {
        hash = fmin(hash, tasks[i].ns);
    }
    table_row("%d|%s|%s|%s|%s", size, figure(tasks[MANUAL].ns), figure(tasks[MANAGED].ns),
              figure(tree), figure(hash));
    for (int i = 0; i < STYLES; i++) {
        game_stop(ours[i].game);
        free(ours[i].spawned);
    }
    for (size_t i = 0; i < COUNT(theirs); i++) {
        chipmunk_index_free(theirs[i].chipmunk);
    }
    scene_free(scene);
    scene_free(other_scene);
}

bool bench_spawning(void)
{
    int sizes[MAX_SIZES], count = feature_sizes(sizes);
    table_begin("A spawn and a free, in ns",
                "Balls|manual|managed|Chipmunk's tree|Chipmunk's hash");
    for (int i = 0; i < count; i++) {
        spawn_among(sizes[i]);
    }
    table_end();
    return true;
}
