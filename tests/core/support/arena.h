/* A scripted game that plays itself and uses every part of the core: moves of each kind, slopes,
 * two trees, queries, contacts, timers, components, variables, and a type with its own memory. */
#ifndef TESTS_ARENA_H
#define TESTS_ARENA_H

#include "fixture.h"

struct arena {
    struct vg3_ofunc *world;
    struct vg3_quadtree *radar; /* the second tree */
    int charge;                 /* a component */
    uint64_t digest;            /* of the callbacks so far, in their order */
    bool lenient;               /* a call of the library may fail */
};

/* Makes a world that has the game's types and no instances. */
void open_arena(struct arena *arena);

/* Builds a level, which the game keeps at about `population` movers. */
void populate(struct arena *arena, uint64_t seed, int population);

void close_arena(struct arena *arena);

/* Gives the world's hash, mixed with the digest, after a whole game. */
uint64_t play_arena(uint64_t seed, int population, int steps);

#endif
