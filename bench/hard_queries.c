/* Searches for a few targets among a crowd that they do not want, and searches in a pile. Ideally
 * one costs the same with no crowd, with n and with 10 n. */
#include "measure.h"
#include "options.h"
#include "table.h"

#include <stdio.h>
#include <stdlib.h>
#include <vgagames3.h>

enum { ROOM = 1000, SEARCHES = 4000, MOST_TYPES = 300, TARGET = 1 << 0, CROWD = 1 << 1 };

typedef struct vg3_rect placing(uint64_t *random);

static struct vg3_rect within(uint64_t *random, int first, int last, int size)
{
    const int x = random_in(random, first, last);
    return (struct vg3_rect){x, random_in(random, first, last), size, size};
}

static struct vg3_rect in_room(uint64_t *random)
{
    return within(random, 0, ROOM, 8);
}

static struct vg3_rect as_wall(uint64_t *random)
{
    return within(random, 0, ROOM, 32);
}

static struct vg3_rect in_cluster(uint64_t *random)
{
    return within(random, ROOM - 100, ROOM, 8);
}

static struct vg3_rect far_away(uint64_t *random)
{
    return within(random, 100 * ROOM, 101 * ROOM, 8);
}

static struct vg3_rect on_one_spot(uint64_t *random)
{
    return within(random, ROOM / 2, ROOM / 2, 12);
}

static struct vg3_rect in_heap(uint64_t *random)
{
    return within(random, ROOM / 2 - 10, ROOM / 2 + 10, 12);
}

static struct vg3_rect as_long_wall(uint64_t *random)
{
    return (struct vg3_rect){-ROOM, random_in(random, ROOM + 100, 30 * ROOM), 40 * ROOM, 1};
}

struct trial;
typedef int search(struct trial *trial, struct vg3_rect from);

struct row {
    const char *name;
    search *search;
    placing *from, *crowd, *target;
    int targets; /* 0: the crowd itself is searched */
    int types;   /* of the crowd, and of the targets; with more than 1, the filter is a category */
    enum { PLAIN, MOVING, ROUND } kind; /* MOVING: a target and one other move before each search */
};

struct trial {
    const struct row *row;
    struct vg3_ofunc *world;
    struct vg3_quadtree *tree;
    struct vg3_filter filter;
    struct vg3_ofunc_object **objects; /* the targets, then the crowd */
    struct vg3_ofunc_object *seeker;
    int crowd;
    uint64_t random;
    struct vg3_rect places[SEARCHES];
    struct vg3_hit hits[8];
};

static int nearest(struct trial *trial, struct vg3_rect from)
{
    return VG3_query_nearest(trial->tree, VG3_centre(from), &trial->filter, trial->hits, 1);
}

static int nearest_eight(struct trial *trial, struct vg3_rect from)
{
    return VG3_query_nearest(trial->tree, VG3_centre(from), &trial->filter, trial->hits, 8);
}

static int ray(struct trial *trial, struct vg3_rect from)
{
    return VG3_query_ray(trial->tree, VG3_centre(from), (struct vg3_point){ROOM / 2, ROOM / 2},
                         &trial->filter, trial->hits, 1);
}

static int radius(struct trial *trial, struct vg3_rect from)
{
    return VG3_query_radius(trial->tree, VG3_centre(from), 100, &trial->filter, trial->hits, 8);
}

static int rectangle(struct trial *trial, struct vg3_rect from)
{
    return VG3_query_rect(trial->tree, (struct vg3_rect){from.x - 64, from.y - 64, 128, 128},
                          &trial->filter, trial->hits, 8);
}

static int point(struct trial *trial, struct vg3_rect from)
{
    return VG3_query_point(trial->tree, VG3_centre(from), &trial->filter, trial->hits, 8);
}

static int move(struct trial *trial, struct vg3_rect from)
{
    struct vg3_motion motion = {.vx = 20 * VGAG3_PIXEL, .vy = 12 * VGAG3_PIXEL};
    must(VG3_place(trial->seeker, from) == 0);
    return VG3_move(NULL, trial->seeker, &motion);
}

static int probe(struct trial *trial, struct vg3_rect from)
{
    return VG3_fits(trial->seeker, from);
}

static const struct row rows[] = {
    {"nearest in a pile", nearest, on_one_spot, on_one_spot, NULL, 0, 1, PLAIN},
    {"nearest 8 in a moving heap", nearest_eight, in_heap, in_heap, NULL, 0, 1, MOVING},
    {"nearest of a far pile", nearest, in_room, on_one_spot, NULL, 0, 1, PLAIN},
    {"ray into a pile", ray, in_room, on_one_spot, NULL, 0, 1, PLAIN},
    {"nearest of 100 in a cluster", nearest, in_room, in_room, in_cluster, 100, 1, PLAIN},
    {"nearest of 127 in a cluster", nearest, in_room, in_room, in_cluster, 127, 1, PLAIN},
    {"nearest of 2,000 far away", nearest, in_room, in_room, far_away, 2000, 1, PLAIN},
    {"nearest of 500, all moving", nearest, in_room, in_room, in_cluster, 500, 1, MOVING},
    {"nearest of 300 types", nearest, in_room, in_room, in_cluster, 600, MOST_TYPES, PLAIN},
    {"nearest under a heap", nearest, in_heap, in_heap, in_heap, 20, 4, PLAIN},
    {"ray for 100 walls", ray, in_room, in_room, as_wall, 100, 1, PLAIN},
    {"ray for walls of 300 types", ray, in_room, in_room, as_wall, 300, MOST_TYPES, PLAIN},
    {"ray for 100 discs", ray, in_room, in_room, as_wall, 100, 1, ROUND},
    {"radius for 100", radius, in_room, in_room, in_room, 100, 4, PLAIN},
    {"radius for 100 discs", radius, in_room, in_room, in_room, 100, 4, ROUND},
    {"rectangle for 100, all moving", rectangle, in_room, in_room, in_room, 100, 4, MOVING},
    {"point in a heap", point, in_heap, in_heap, in_room, 100, 1, PLAIN},
    {"point beside long walls", point, in_room, as_long_wall, NULL, 0, 1, PLAIN},
    {"move through a crowd", move, in_room, in_room, as_wall, 100, 1, PLAIN},
    {"move among 100 discs", move, in_room, in_room, as_wall, 100, 1, ROUND},
    {"fits in a heap", probe, in_heap, in_heap, as_wall, 100, 1, PLAIN},
};

static void add_types(const struct trial *trial, const char *prefix, uint32_t categories)
{
    for (int i = 0; i < trial->row->types; i++) {
        struct vg3_ofunc_objfunc type = {
            .state_size = 1, .categories = categories, .round = trial->row->kind == ROUND};
        snprintf(type.oid, sizeof type.oid, "%s%d", prefix, i);
        must(VG3_ofunc_add_objfunc(trial->world, &type) == 0);
    }
}

static void build(struct trial *trial)
{
    const struct row *row = trial->row;
    struct vg3_ofunc *world = trial->world = VG3_ofunc_new();
    must(world && (trial->tree = VG3_tree(world)));
    add_types(trial, "target", TARGET);
    add_types(trial, "crowd", CROWD);
    must(VG3_ofunc_add_objfunc(world, &(struct vg3_ofunc_objfunc){"seeker", .state_size = 1}) == 0);
    must(VG3_ofunc_add_objobjfunc(world, &(struct vg3_ofunc_objobjfunc){
                                             "seeker", "target0", .response = VGAG3_SLIDE}) == 0);
    trial->seeker = VG3_create(world, &(struct vg3_spawn){"seeker", .rect = {-ROOM, -ROOM, 8, 8}});
    must(trial->seeker != NULL);
    trial->filter.oid = row->targets && row->types == 1 ? "target0" : NULL;
    trial->filter.categories = row->types > 1 ? TARGET : 0;
    trial->random = options.seed;
    for (int i = 0; i < SEARCHES; i++) {
        trial->places[i] = row->from(&trial->random);
    }
    const int count = row->targets + trial->crowd;
    trial->objects = allocate((size_t)count + 1, sizeof(struct vg3_ofunc_object *));
    for (int i = 0; i < count; i++) {
        const bool is_target = i < row->targets;
        const struct vg3_spawn spawn = {
            label("%s%d", is_target ? "target" : "crowd", i % row->types),
            .rect = (is_target ? row->target : row->crowd)(&trial->random)};
        must((trial->objects[i] = VG3_create(world, &spawn)) != NULL);
    }
}

static void shake_one(struct trial *trial, int first, int count)
{
    if (count > 0) {
        struct vg3_motion motion = {.vx = random_in(&trial->random, -1, 1) * VGAG3_PIXEL};
        motion.vy = random_in(&trial->random, -1, 1) * VGAG3_PIXEL;
        must(VG3_move(NULL, trial->objects[random_in(&trial->random, first, first + count - 1)],
                      &motion) >= 0);
    }
}

static void search_all(void *context)
{
    struct trial *trial = context;
    for (int i = 0; i < SEARCHES; i++) {
        if (trial->row->kind == MOVING) {
            shake_one(trial, 0, trial->row->targets);
            shake_one(trial, trial->row->targets, trial->crowd);
        }
        must(trial->row->search(trial, trial->places[i]) >= 0);
    }
}

static void time_row(const struct row *row, int large)
{
    enum { SIZES = 3 };
    const int crowds[SIZES] = {0, large / 10, large};
    struct trial *trials = allocate(SIZES, sizeof *trials);
    struct task tasks[SIZES];
    for (int i = 0; i < SIZES; i++) {
        trials[i].row = row;
        trials[i].crowd = crowds[i];
        build(&trials[i]);
        tasks[i] =
            (struct task){NULL, row->targets || i > 0 ? search_all : NULL, &trials[i], SEARCHES, 0};
    }
    measure(tasks, SIZES, options.rounds);
    table_row("%s|%s|%s|%s|%s", row->name, figure(tasks[0].ns), figure(tasks[1].ns),
              figure(tasks[2].ns), figure(tasks[2].ns / tasks[1].ns));
    for (int i = 0; i < SIZES; i++) {
        VG3_ofunc_free(trials[i].world);
        free(trials[i].objects);
    }
    free(trials);
}

bool bench_hard_queries(void)
{
    const int large = size_or(20000);
    table_begin(
        label("Hard queries, in ns for one among a crowd of %d and of %d", large / 10, large),
        "Search|No crowd|Small crowd|Large crowd|Growth");
    for (size_t i = 0; i < COUNT(rows); i++) {
        if (wants_row(rows[i].name)) {
            time_row(&rows[i], large);
        }
    }
    table_end();
    return true;
}
