/* The world in which each public call of the core is timed: a grid of identical rooms, each a small
 * platform game. */
#ifndef BENCH_OPERATIONS_H
#define BENCH_OPERATIONS_H

#include <stdbool.h>
#include <vgagames3.h>

/* The instances of one room. The hero stands on the floor beside the crate, the rider on the lift,
 * and two more heroes on the one-way ledge and the slope. */
enum role { FLOOR, HERO, CRATE, LIFT, RIDER, LEDGE, LEDGE_HERO, SLOPE, SLOPE_HERO, COIN, ROLES };

struct room {
    struct vg3_ofunc_object *objects[ROLES];
    struct vg3_rect rects[ROLES]; /* at the start */
    struct vg3_point centre;
};

struct test_world {
    struct vg3_ofunc *world;
    struct vg3_quadtree *qdtr;
    struct room *rooms;
    int room_count;
    int direction; /* 1 and -1 in turn, from one pass over the rooms to the next */
    int health;
    unsigned int *ids; /* room for all instances */
    struct vg3_hit hits[32];
};

extern const struct vg3_plugin test_plugin;

struct operation {
    const char *name;
    /* Returns a number below 0 if it failed. */
    int64_t (*call)(struct test_world *test, const struct room *room);
    enum {
        EACH_ROOM,
        EACH_ROOM_THEN_STEP, /* it queues something, which the step works off */
        WHOLE_WORLD          /* its time is given for one object */
    } scope;
};

/* Ended by a NULL name. */
extern const struct operation operations[];

#endif
