/* The move rules for shapes, word for word, on sets of pixels and with ready-made responses. */
#ifndef TESTS_ROUND_MOVE_H
#define TESTS_ROUND_MOVE_H

#include "pixels.h"

enum { MOST_OBSTACLES = 16 };

struct shaped_obstacle {
    struct pixels pixels;
    enum vg3_response response; /* SLIDE, BOUNCE or PASS */
    unsigned int id;
};

/* One mover among obstacles, which are oldest first. */
struct shaped_world {
    struct pixels mover;
    struct vg3_motion motion;
    int count;
    struct shaped_obstacle obstacles[MOST_OBSTACLES];
};

/* Makes a VG3_move, and logs each report as id, side letter and inside. */
int model_round_move(struct shaped_world *world);

/* The id of the first solid that a step from `rect` would meet, or 0. */
unsigned int model_blocker(const struct shaped_world *world, struct vg3_rect rect, int side);

bool model_fits(const struct shaped_world *world, struct vg3_rect rect);

#endif
