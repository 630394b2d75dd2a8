/* The ways to play a scene: three through the library, and two peers. */
#ifndef BENCH_CONTENDER_H
#define BENCH_CONTENDER_H

#include "measure.h"
#include "scene.h"

enum knob {
    CELL_SIZE,   /* 0 in Chipmunk: its box tree in place of its spatial hash */
    WALLS_APART, /* 1: walls have an index of their own */
    SCAN_SHOTS,  /* 1: a search goes through all shots, which then need no index */
    PADDING,     /* pixels by which a box reaches ahead of its mover */
    TABLE_SIZE,  /* hash slots for each thing; in the grid, how much wider it is than the rooms */
    KNOBS
};

/* A peer's settings for one scene. */
struct tuning {
    int knobs[KNOBS];
};

struct contender {
    const char *name;
    void *(*start)(const struct scene *scene, const struct tuning *tuning);
    void (*frame)(void *game);
    uint64_t (*checksum)(void *game); /* NULL: its moves differ from the others' by design */
    double (*own_bytes)(void *game);  /* on the heap but not the library's; NULL in a peer */
    void (*stop)(void *game);
};

extern const struct contender manual_style, managed_style, velocity_style, grid_peer, chipmunk_peer;

/* One contender playing one scene. */
struct match {
    const struct contender *contender;
    void *game;
    int frames;              /* in a round */
    double bytes_per_object; /* of the library's own */
};

/* Starts a match, and gives the task that times its moves. */
struct task match_start(struct match *match, const struct contender *contender,
                        const struct scene *scene, const struct tuning *tuning);
void match_stop(struct match *match);

/* Changes a peer's settings, a knob at a time, for as long as that makes it faster. */
void tune(const struct contender *peer, const struct scene *scene, struct tuning *tuning);

#endif
