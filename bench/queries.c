/* Rectangle, point, nearest and ray queries beside those of a Chipmunk space with the same boxes.
 * An answer is a sum of ids, or the one id that was found, or 0. */
#include "chipmunk_index.h"
#include "game.h"
#include "options.h"
#include "table.h"

#include <chipmunk/chipmunk_structs.h>
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { WINDOW = 128, RAY_REACH = 400, MAX_HITS = 256 };

struct input {
    struct vg3_point at, target;
};

struct searcher;
typedef unsigned int search_function(const struct searcher *searcher, struct input input);

/* The library or one Chipmunk space, with its answers to all inputs. */
struct searcher {
    struct vg3_quadtree *qdtr;
    cpSpace *space;
    cpShape **shapes;
    double first_radius;
    search_function *search;
    const struct input *inputs;
    unsigned int *answers;
    int count;
};

static unsigned int sum_of_ids(const struct vg3_hit *hits, int count)
{
    must(count >= 0 && count <= MAX_HITS);
    unsigned int sum = 0;
    for (int i = 0; i < count; i++) {
        sum += hits[i].id;
    }
    return sum;
}

static struct vg3_rect window_at(struct input input)
{
    return (struct vg3_rect){input.at.x, input.at.y, WINDOW, WINDOW};
}

static unsigned int our_rect(const struct searcher *searcher, struct input input)
{
    struct vg3_hit hits[MAX_HITS];
    return sum_of_ids(hits, VG3_query_rect(searcher->qdtr, window_at(input), NULL, hits, MAX_HITS));
}

static unsigned int our_point(const struct searcher *searcher, struct input input)
{
    struct vg3_hit hits[MAX_HITS];
    return sum_of_ids(hits, VG3_query_point(searcher->qdtr, input.at, NULL, hits, MAX_HITS));
}

static unsigned int our_nearest(const struct searcher *searcher, struct input input)
{
    struct vg3_hit hit;
    return sum_of_ids(&hit, VG3_query_nearest(searcher->qdtr, input.at, NULL, &hit, 1));
}

static unsigned int our_ray(const struct searcher *searcher, struct input input)
{
    struct vg3_hit hit;
    return sum_of_ids(&hit, VG3_query_ray(searcher->qdtr, input.at, input.target, NULL, &hit, 1));
}

static cpVect vector(struct vg3_point point)
{
    return cpv(point.x, point.y);
}

/* The library numbers its instances from 1, in the scene's order. */
static unsigned int id_of(const cpShape *shape)
{
    return shape ? ((const struct thing *)shape->userData)->start.thing + 1 : 0;
}

static void add_id(cpShape *shape, void *sum)
{
    *(unsigned int *)sum += id_of(shape);
}

static void add_id_at(cpShape *shape, cpVect point, cpFloat distance, cpVect gradient, void *sum)
{
    (void)point, (void)distance, (void)gradient;
    add_id(shape, sum);
}

static unsigned int their_rect(const struct searcher *searcher, struct input input)
{
    unsigned int sum = 0;
    cpSpaceBBQuery(searcher->space, chipmunk_box(window_at(input)), CP_SHAPE_FILTER_ALL, add_id,
                   &sum);
    return sum;
}

static unsigned int their_point(const struct searcher *searcher, struct input input)
{
    unsigned int sum = 0;
    cpSpacePointQuery(searcher->space, vector(input.at), 0.5, CP_SHAPE_FILTER_ALL, add_id_at, &sum);
    return sum;
}

/* Chipmunk tries every shape within the radius, so the radius starts small and doubles. */
static unsigned int their_nearest(const struct searcher *searcher, struct input input)
{
    const cpShape *shape = NULL;
    for (int times = 1; !shape; times *= 2) {
        shape = cpSpacePointQueryNearest(searcher->space, vector(input.at),
                                         times * searcher->first_radius, CP_SHAPE_FILTER_ALL, NULL);
    }
    return id_of(shape);
}

/* Chipmunk's hash misses shapes if a ray starts exactly on the edge of a cell. */
static unsigned int their_ray(const struct searcher *searcher, struct input input)
{
    cpVect start = cpvadd(vector(input.at), cpv(0.001, 0.001));
    return id_of(cpSpaceSegmentQueryFirst(searcher->space, start, vector(input.target), 0,
                                          CP_SHAPE_FILTER_ALL, NULL));
}

static cpBB box_of_id(const struct scene *scene, unsigned int id)
{
    return chipmunk_box(scene->things[id - 1].start.rect);
}

static bool is_as_near(const struct scene *scene, struct input input, unsigned int id,
                       unsigned int other)
{
    cpVect at = vector(input.at);
    return id && other &&
           cpvdistsq(at, cpBBClampVect(box_of_id(scene, id), at)) <=
               cpvdistsq(at, cpBBClampVect(box_of_id(scene, other), at));
}

/* The share of the ray at which it meets a box that is grown by `margin`; INFINITY if never. */
static double meeting(const struct scene *scene, struct input input, unsigned int id, int margin)
{
    cpBB box = box_of_id(scene, id);
    box = cpBBNew(box.l - margin, box.b - margin, box.r + margin, box.t + margin);
    return box.l > box.r || box.b > box.t
               ? INFINITY
               : cpBBSegmentQuery(box, vector(input.at), vector(input.target));
}

/* Our ray is a staircase of pixels and theirs a line, so they may differ over a graze. */
static bool may_be_met_first(const struct scene *scene, struct input input, unsigned int id,
                             unsigned int other)
{
    double earliest = id ? meeting(scene, input, id, 2) : 2;
    return isfinite(earliest) && (!other || earliest <= meeting(scene, input, other, -2));
}

static const struct query {
    const char *name;
    search_function *ours, *theirs;
    /* Two different answers agree if this holds both ways. NULL: they never do. */
    bool (*is_as_good)(const struct scene *scene, struct input input, unsigned int id,
                       unsigned int other);
} queries[] = {
    {"rectangle", our_rect, their_rect, NULL},
    {"point", our_point, their_point, NULL},
    {"nearest", our_nearest, their_nearest, is_as_near},
    {"ray", our_ray, their_ray, may_be_met_first},
};

static cpBB box_of_shape(void *shape)
{
    return cpShapeGetBB(shape);
}

/* Debian's build prints a message when it makes its first space. */
static cpSpace *new_space_quietly(void)
{
    fflush(stdout);
    int out = dup(STDOUT_FILENO), nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    cpSpace *space = cpSpaceNew();
    fflush(stdout);
    dup2(out, STDOUT_FILENO);
    close(out);
    close(nowhere);
    return space;
}

/* All shapes are static, so a query has only one index to search. */
static void fill_space(struct searcher *searcher, const struct scene *scene, int cell_size)
{
    cpSpace *space = searcher->space = new_space_quietly();
    if (cell_size > 0) {
        cpSpatialIndexFree(space->staticShapes);
        space->staticShapes =
            cpSpaceHashNew(cell_size, 8 * (int)scene->thing_count, box_of_shape, NULL);
        space->dynamicShapes->staticIndex = NULL;
    }
    searcher->shapes = allocate(scene->thing_count, sizeof(cpShape *));
    for (uint32_t i = 0; i < scene->thing_count; i++) {
        searcher->shapes[i] =
            cpBoxShapeNew2(cpSpaceGetStaticBody(space), box_of_id(scene, i + 1), 0);
        cpShapeSetUserData(cpSpaceAddShape(space, searcher->shapes[i]), &scene->things[i]);
    }
    if (cell_size == 0) {
        cpBBTreeOptimize(space->staticShapes);
    }
    searcher->first_radius = scene->side / sqrt(scene->thing_count) / 2;
}

static void free_space(const struct searcher *searcher, const struct scene *scene)
{
    cpSpaceFree(searcher->space);
    for (uint32_t i = 0; i < scene->thing_count; i++) {
        cpShapeFree(searcher->shapes[i]);
    }
    free(searcher->shapes);
}

static void search_all(void *context)
{
    const struct searcher *searcher = context;
    for (int i = 0; i < searcher->count; i++) {
        searcher->answers[i] = searcher->search(searcher, searcher->inputs[i]);
    }
}

static bool answers_agree(const struct scene *scene, const struct query *query,
                          const struct searcher *ours, const struct searcher *theirs)
{
    for (int i = 0; i < ours->count; i++) {
        unsigned int a = ours->answers[i], b = theirs->answers[i];
        if (a != b && !(query->is_as_good && query->is_as_good(scene, ours->inputs[i], a, b) &&
                        query->is_as_good(scene, ours->inputs[i], b, a))) {
            return false;
        }
    }
    return true;
}

static const int cell_sizes[] = {0, 16, 32, 64, 128, 256};

enum { SPACES = COUNT(cell_sizes), SEARCHERS = 1 + SPACES };

static int fastest(const struct task *spaces)
{
    int best = 0;
    for (int i = 1; i < SPACES; i++) {
        if (spaces[i].run && (!spaces[best].run || spaces[i].ns < spaces[best].ns)) {
            best = i;
        }
    }
    return best;
}

/* A short first run rules out Chipmunk's indexes that would only make the benchmark slow. */
static void drop_slow_indexes(const struct searcher *searchers, struct task *spaces)
{
    struct searcher brief[SPACES];
    struct task first_run[SPACES];
    for (int i = 0; i < SPACES; i++) {
        brief[i] = searchers[i];
        brief[i].count /= 20;
        first_run[i] = (struct task){NULL, search_all, &brief[i], 1, 0};
    }
    measure(first_run, SPACES, 3);
    for (int i = 0; i < SPACES; i++) {
        if (first_run[i].ns > 2 * first_run[fastest(first_run)].ns) {
            spaces[i].run = NULL;
        }
    }
}

/* Times one kind of query, and returns whether the answers agree. */
static bool compare_query(const char *scene_name, const struct scene *scene,
                          const struct query *query, struct searcher *searchers)
{
    struct task tasks[SEARCHERS];
    for (int i = 0; i < SEARCHERS; i++) {
        searchers[i].search = i == 0 ? query->ours : query->theirs;
        tasks[i] = (struct task){search_all, search_all, &searchers[i], searchers[i].count, 0};
    }
    drop_slow_indexes(searchers + 1, tasks + 1);
    measure(tasks, SEARCHERS, (options.rounds + 1) / 2);
    int best = 1 + fastest(tasks + 1);
    bool agree = answers_agree(scene, query, &searchers[0], &searchers[best]);
    table_row("%s, %s|%s|%s|%s|%s|%s", query->name, scene_name, figure(tasks[0].ns),
              figure(tasks[best].ns), figure(tasks[best].ns / tasks[0].ns),
              cell_sizes[best - 1] ? label("hash, cell %d", cell_sizes[best - 1]) : "box tree",
              agree ? "agree" : "DIFFER");
    return agree;
}

static struct input *make_inputs(const struct scene *scene, int count)
{
    uint64_t random = options.seed;
    struct input *inputs = allocate((size_t)count, sizeof *inputs);
    for (struct input *input = inputs; input < inputs + count; input++) {
        input->at.x = random_in(&random, 0, scene->side - 1);
        input->at.y = random_in(&random, 0, scene->side - 1);
        input->target.x = input->at.x + random_in(&random, -RAY_REACH, RAY_REACH);
        input->target.y = input->at.y + random_in(&random, -RAY_REACH, RAY_REACH);
    }
    return inputs;
}

static bool query_scene(const char *name, enum layout layout, int size)
{
    struct scene *scene = scene_new(layout, size, options.seed);
    struct game *game = velocity_style.start(scene, NULL);
    int count = max(100, options.work / 20);
    struct input *inputs = make_inputs(scene, count);
    struct searcher searchers[SEARCHERS];
    for (int i = 0; i < SEARCHERS; i++) {
        searchers[i] = (struct searcher){.qdtr = game->qdtr, .inputs = inputs, .count = count};
        searchers[i].answers = allocate((size_t)count, sizeof(unsigned int));
        if (i > 0) {
            fill_space(&searchers[i], scene, cell_sizes[i - 1]);
        }
    }
    bool agree = true;
    for (size_t i = 0; i < COUNT(queries); i++) {
        if (wants_row(name) || wants_row(queries[i].name)) {
            agree &= compare_query(name, scene, &queries[i], searchers);
        }
    }
    for (int i = 0; i < SEARCHERS; i++) {
        if (i > 0) {
            free_space(&searchers[i], scene);
        }
        free(searchers[i].answers);
    }
    free(inputs);
    game_stop(game);
    scene_free(scene);
    return agree;
}

bool bench_queries(void)
{
    table_begin("Queries, in ns",
                "Query and scene|vg3obj|Chipmunk|Chipmunk / vg3obj|Chipmunk's best index|Answers");
    bool agree = query_scene("swarm-100", SWARM, 100);
    agree &= query_scene(options.size ? "swarm" : "swarm-100k", SWARM, size_or(100000));
    agree &= query_scene("mixed", MIXED, size_or(10000));
    table_end();
    return agree;
}
