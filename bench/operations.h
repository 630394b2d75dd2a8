/* The world in which each public call of the core is timed: a lattice of like plots, each a small
 * platform game. */
#ifndef BENCH_OPERATIONS_H
#define BENCH_OPERATIONS_H

#include <stdbool.h>
#include <vgagames3.h>

/* The instances of one plot. The hero stands on the floor beside the crate, the rider on the lift,
 * the percher on the one-way ledge and the climber on the slope. */
enum role { FLOOR, HERO, CRATE, LIFT, RIDER, LEDGE, PERCHER, SLOPE, CLIMBER, COIN, ROLES };

struct plot {
    struct vg3_ofunc_object *objects[ROLES];
    struct vg3_rect rects[ROLES]; /* at the start */
    struct vg3_point centre;
};

struct yard {
    struct vg3_ofunc *world;
    struct vg3_quadtree *qdtr;
    struct plot *plots;
    int plot_count;
    int way; /* 1 and -1 in turn, from one pass over the plots to the next */
    int health;
    unsigned int *ids; /* room for all instances */
    struct vg3_hit hits[32];
};

extern const struct vg3_plugin yard_plugin;

struct operation {
    const char *name;
    /* Gives a number below 0 if it failed. */
    int64_t (*call)(struct yard *yard, const struct plot *plot);
    enum {
        EACH_PLOT,
        EACH_PLOT_THEN_STEP, /* it queues something, which the step works off */
        WHOLE_WORLD          /* its time is given for one object */
    } scope;
};

/* Ended by a NULL name. */
extern const struct operation operations[];

#endif
