/* A scripted game that plays itself and uses every part of the core: moves of each kind, slopes,
 * two trees, queries, contacts, timers, components, variables, and a type with its own memory. */
#ifndef TESTS_FULL_GAME_H
#define TESTS_FULL_GAME_H

#include "fixture.h"

struct full_game {
    struct vg3_ofunc *world;
    struct vg3_quadtree *second_tree; /* the second tree */
    int charge;                       /* a component */
    uint64_t digest;                  /* of the callbacks so far, in their order */
    bool may_fail;                    /* a call of the library may fail */
};

/* Makes a world that has the game's types and no instances. */
void open_full_game(struct full_game *game);

/* Builds a level, which the game keeps at about `population` movers. */
void populate(struct full_game *game, uint64_t seed, int population);

void close_full_game(struct full_game *game);

/* Returns the world's hash, mixed with the digest, after a whole game. */
uint64_t play_full_game(uint64_t seed, int population, int steps);

#endif
