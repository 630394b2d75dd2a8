/* The ways to play a scene: four styles of using the library, and two baselines to compare them
 * with, a hand-written grid and Chipmunk. */
#ifndef BENCH_IMPLEMENTATION_H
#define BENCH_IMPLEMENTATION_H

#include "measure.h"
#include "scene.h"

enum setting {
    CELL_SIZE,   /* 0 in Chipmunk: its box tree in place of its spatial hash */
    WALLS_APART, /* 1: walls have an index of their own */
    SCAN_SHOTS,  /* 1: a search goes through all shots, which then need no index */
    PADDING,     /* pixels by which a box reaches ahead of its mover */
    TABLE_SIZE,  /* hash slots for each thing; in the grid, how much wider it is than the rooms */
    SETTINGS
};

/* A baseline's settings for one scene. */
struct tuning {
    int settings[SETTINGS];
};

struct implementation {
    const char *name;
    void *(*start)(const struct scene *scene, const struct tuning *tuning);
    void (*frame)(void *game);
    uint64_t (*checksum)(void *game); /* the same for all that play by the same rules */
    double (*own_bytes)(void *game);  /* instances, states, lists; NULL in a baseline */
    void (*stop)(void *game);
};

extern const struct implementation manual_style, managed_style, velocity_style, declared_style;
extern const struct implementation grid_baselines[RULE_SETS], chipmunk_baselines[RULE_SETS];

/* One implementation playing one scene. */
struct scene_run {
    const struct implementation *implementation;
    void *game;
    int frames;              /* in a round */
    double bytes_per_object; /* the library's, with its part of the instance */
};

/* Starts a run, and returns the task that times its moves. */
struct task run_start(struct scene_run *run, const struct implementation *implementation,
                      const struct scene *scene, const struct tuning *tuning);
void run_stop(struct scene_run *run);

/* Changes a baseline's settings, one at a time, for as long as that makes it faster. */
void tune(const struct implementation *baseline, const struct scene *scene, struct tuning *tuning);

#endif
