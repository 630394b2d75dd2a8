/* A seeded game that uses grids, platforms, round shapes, crowds, attachments, categories and paths
 * at once. Its callbacks free, spawn, attach and query at random, and note all that they see. */
#ifndef TESTS_MIXED_GAME_H
#define TESTS_MIXED_GAME_H

#include "fixture.h"

enum { MIXED_WALL = 1, MIXED_BODY = 2, MIXED_FOE = 4, MIXED_WEAPON = 8, MIXED_LEDGE = 16 };

enum mixed_rules {
    /* Cells are set to any kind, and anything is put anywhere or attached to anything. */
    ANYTHING_GOES,
    /* Cells are only emptied, and no body is put into a wall. */
    WALLS_IN_A_GRID,
    /* The same, with each cell spawned as an instance that has the cell's id. */
    WALLS_SPAWNED
};

struct mixed_note {
    int64_t value;
    int line;
};

/* All but `world` and `notes` is the game's own state, to be copied along with a snapshot. */
struct mixed_game {
    struct vg3_ofunc *world;
    struct mixed_note *notes;
    int note_count;
    enum mixed_rules rules;
    struct dice dice;
    struct vg3_rect area;
    unsigned int empty_grid, holder, last_cell, last_id;
    int depth, gravity, calmness;
};

struct mixed_game new_mixed_game(struct dice dice, enum mixed_rules rules);
void step_mixed_game(struct mixed_game *game);
bool is_round_in_mixed_game(const struct vg3_ofunc_object *body);
void free_mixed_game(struct mixed_game *game);

#endif
