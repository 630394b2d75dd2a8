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

struct probe {
    struct vg3_point at, target;
};

struct asker;
typedef unsigned int ask_function(const struct asker *asker, struct probe probe);

/* The library or one Chipmunk space, with its answers to all probes. */
struct asker {
    struct vg3_quadtree *qdtr;
    cpSpace *space;
    cpShape **shapes;
    double first_radius;
    ask_function *ask;
    const struct probe *probes;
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

static struct vg3_rect window_at(struct probe probe)
{
    return (struct vg3_rect){probe.at.x, probe.at.y, WINDOW, WINDOW};
}

static unsigned int our_rect(const struct asker *asker, struct probe probe)
{
    struct vg3_hit hits[MAX_HITS];
    return sum_of_ids(hits, VG3_query_rect(asker->qdtr, window_at(probe), NULL, hits, MAX_HITS));
}

static unsigned int our_point(const struct asker *asker, struct probe probe)
{
    struct vg3_hit hits[MAX_HITS];
    return sum_of_ids(hits, VG3_query_point(asker->qdtr, probe.at, NULL, hits, MAX_HITS));
}

static unsigned int our_nearest(const struct asker *asker, struct probe probe)
{
    struct vg3_hit hit;
    return sum_of_ids(&hit, VG3_query_nearest(asker->qdtr, probe.at, NULL, &hit, 1));
}

static unsigned int our_ray(const struct asker *asker, struct probe probe)
{
    struct vg3_hit hit;
    return sum_of_ids(&hit, VG3_query_ray(asker->qdtr, probe.at, probe.target, NULL, &hit, 1));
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

static unsigned int their_rect(const struct asker *asker, struct probe probe)
{
    unsigned int sum = 0;
    cpSpaceBBQuery(asker->space, chipmunk_box(window_at(probe)), CP_SHAPE_FILTER_ALL, add_id, &sum);
    return sum;
}

static unsigned int their_point(const struct asker *asker, struct probe probe)
{
    unsigned int sum = 0;
    cpSpacePointQuery(asker->space, vector(probe.at), 0.5, CP_SHAPE_FILTER_ALL, add_id_at, &sum);
    return sum;
}

/* Chipmunk tries every shape within the radius, so the radius starts small and doubles. */
static unsigned int their_nearest(const struct asker *asker, struct probe probe)
{
    const cpShape *shape = NULL;
    for (int times = 1; !shape; times *= 2) {
        shape = cpSpacePointQueryNearest(asker->space, vector(probe.at),
                                         times * asker->first_radius, CP_SHAPE_FILTER_ALL, NULL);
    }
    return id_of(shape);
}

/* Chipmunk's hash misses shapes if a ray starts exactly on the edge of a cell. */
static unsigned int their_ray(const struct asker *asker, struct probe probe)
{
    cpVect start = cpvadd(vector(probe.at), cpv(0.001, 0.001));
    return id_of(cpSpaceSegmentQueryFirst(asker->space, start, vector(probe.target), 0,
                                          CP_SHAPE_FILTER_ALL, NULL));
}

static cpBB box_of_id(const struct scene *scene, unsigned int id)
{
    return chipmunk_box(scene->things[id - 1].start.rect);
}

static bool is_as_near(const struct scene *scene, struct probe probe, unsigned int id,
                       unsigned int other)
{
    cpVect at = vector(probe.at);
    return id && other &&
           cpvdistsq(at, cpBBClampVect(box_of_id(scene, id), at)) <=
               cpvdistsq(at, cpBBClampVect(box_of_id(scene, other), at));
}

/* The share of the ray at which it meets a box that is grown by `margin`; INFINITY if never. */
static double meeting(const struct scene *scene, struct probe probe, unsigned int id, int margin)
{
    cpBB box = box_of_id(scene, id);
    box = cpBBNew(box.l - margin, box.b - margin, box.r + margin, box.t + margin);
    return box.l > box.r || box.b > box.t
               ? INFINITY
               : cpBBSegmentQuery(box, vector(probe.at), vector(probe.target));
}

/* Our ray is a staircase of pixels and theirs a line, so they may differ over a graze. */
static bool may_be_met_first(const struct scene *scene, struct probe probe, unsigned int id,
                             unsigned int other)
{
    double earliest = id ? meeting(scene, probe, id, 2) : 2;
    return isfinite(earliest) && (!other || earliest <= meeting(scene, probe, other, -2));
}

static const struct query {
    const char *name;
    ask_function *ours, *theirs;
    /* Two different answers agree if this holds both ways. NULL: they never do. */
    bool (*is_as_good)(const struct scene *scene, struct probe probe, unsigned int id,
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

/* Debian's build greets on stdout when it makes its first space. */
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
static void fill_space(struct asker *asker, const struct scene *scene, int cell_size)
{
    cpSpace *space = asker->space = new_space_quietly();
    if (cell_size > 0) {
        cpSpatialIndexFree(space->staticShapes);
        space->staticShapes =
            cpSpaceHashNew(cell_size, 8 * (int)scene->thing_count, box_of_shape, NULL);
        space->dynamicShapes->staticIndex = NULL;
    }
    asker->shapes = allocate(scene->thing_count, sizeof(cpShape *));
    for (uint32_t i = 0; i < scene->thing_count; i++) {
        asker->shapes[i] = cpBoxShapeNew2(cpSpaceGetStaticBody(space), box_of_id(scene, i + 1), 0);
        cpShapeSetUserData(cpSpaceAddShape(space, asker->shapes[i]), &scene->things[i]);
    }
    if (cell_size == 0) {
        cpBBTreeOptimize(space->staticShapes);
    }
    asker->first_radius = scene->side / sqrt(scene->thing_count) / 2;
}

static void free_space(const struct asker *asker, const struct scene *scene)
{
    cpSpaceFree(asker->space);
    for (uint32_t i = 0; i < scene->thing_count; i++) {
        cpShapeFree(asker->shapes[i]);
    }
    free(asker->shapes);
}

static void ask_all(void *context)
{
    const struct asker *asker = context;
    for (int i = 0; i < asker->count; i++) {
        asker->answers[i] = asker->ask(asker, asker->probes[i]);
    }
}

static bool answers_agree(const struct scene *scene, const struct query *query,
                          const struct asker *ours, const struct asker *theirs)
{
    for (int i = 0; i < ours->count; i++) {
        unsigned int a = ours->answers[i], b = theirs->answers[i];
        if (a != b && !(query->is_as_good && query->is_as_good(scene, ours->probes[i], a, b) &&
                        query->is_as_good(scene, ours->probes[i], b, a))) {
            return false;
        }
    }
    return true;
}

static const int cell_sizes[] = {0, 16, 32, 64, 128, 256};

enum { SPACES = COUNT(cell_sizes), ASKERS = 1 + SPACES };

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

/* A short heat rules out the indexes that would only make the race take long. */
static void drop_the_slow(const struct asker *askers, struct task *spaces)
{
    struct asker brief[SPACES];
    struct task heat[SPACES];
    for (int i = 0; i < SPACES; i++) {
        brief[i] = askers[i];
        brief[i].count /= 20;
        heat[i] = (struct task){NULL, ask_all, &brief[i], 1, 0};
    }
    measure(heat, SPACES, 3);
    for (int i = 0; i < SPACES; i++) {
        if (heat[i].ns > 2 * heat[fastest(heat)].ns) {
            spaces[i].run = NULL;
        }
    }
}

/* Lowers `worst` to this race's ratio, and gives whether the answers agree. */
static bool race(const char *scene_name, const struct scene *scene, const struct query *query,
                 struct asker *askers, double *worst)
{
    struct task tasks[ASKERS];
    for (int i = 0; i < ASKERS; i++) {
        askers[i].ask = i == 0 ? query->ours : query->theirs;
        tasks[i] = (struct task){ask_all, ask_all, &askers[i], askers[i].count, 0};
    }
    drop_the_slow(askers + 1, tasks + 1);
    measure(tasks, ASKERS, (options.rounds + 1) / 2);
    int best = 1 + fastest(tasks + 1);
    bool agree = answers_agree(scene, query, &askers[0], &askers[best]);
    table_row("%s, %s|%s|%s|%s|%s|%s", query->name, scene_name, figure(tasks[0].ns),
              figure(tasks[best].ns), figure(tasks[best].ns / tasks[0].ns),
              cell_sizes[best - 1] ? label("hash, cell %d", cell_sizes[best - 1]) : "box tree",
              agree ? "agree" : "DIFFER");
    *worst = fmin(*worst, tasks[best].ns / tasks[0].ns);
    return agree;
}

static struct probe *make_probes(const struct scene *scene, int count)
{
    uint64_t random = options.seed;
    struct probe *probes = allocate((size_t)count, sizeof *probes);
    for (struct probe *probe = probes; probe < probes + count; probe++) {
        probe->at.x = random_in(&random, 0, scene->side - 1);
        probe->at.y = random_in(&random, 0, scene->side - 1);
        probe->target.x = probe->at.x + random_in(&random, -RAY_REACH, RAY_REACH);
        probe->target.y = probe->at.y + random_in(&random, -RAY_REACH, RAY_REACH);
    }
    return probes;
}

static bool query_scene(const char *name, enum layout layout, int size, double *worst)
{
    struct scene *scene = scene_new(layout, size, options.seed);
    struct game *game = velocity_style.start(scene, NULL);
    int count = max(100, options.work / 20);
    struct probe *probes = make_probes(scene, count);
    struct asker askers[ASKERS];
    for (int i = 0; i < ASKERS; i++) {
        askers[i] = (struct asker){.qdtr = game->qdtr, .probes = probes, .count = count};
        askers[i].answers = allocate((size_t)count, sizeof(unsigned int));
        if (i > 0) {
            fill_space(&askers[i], scene, cell_sizes[i - 1]);
        }
    }
    bool agree = true;
    for (size_t i = 0; i < COUNT(queries); i++) {
        if (wants_row(name) || wants_row(queries[i].name)) {
            agree &= race(name, scene, &queries[i], askers, &worst[i]);
        }
    }
    for (int i = 0; i < ASKERS; i++) {
        if (i > 0) {
            free_space(&askers[i], scene);
        }
        free(askers[i].answers);
    }
    free(probes);
    game_stop(game);
    scene_free(scene);
    return agree;
}

bool bench_queries(void)
{
    table_begin("Queries, in ns", "Query and scene|vg3obj|Chipmunk|Ratio|Its best index|Answers");
    double worst[COUNT(queries)] = {INFINITY, INFINITY, INFINITY, INFINITY};
    bool agree = query_scene("swarm-100", SWARM, 100, worst);
    agree &= query_scene(options.size ? "swarm" : "swarm-100k", SWARM, size_or(100000), worst);
    agree &= query_scene("mixed", MIXED, size_or(10000), worst);
    for (size_t i = 0; i < COUNT(queries); i++) {
        target_at_least(label("Chipmunk / vg3obj, %s, worst scene", queries[i].name), 2, worst[i]);
    }
    table_end();
    return agree;
}
