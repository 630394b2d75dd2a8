/* One mover among still things, each of which answers in a fixed way. */
#ifndef TESTS_SINGLE_MOVER_H
#define TESTS_SINGLE_MOVER_H

#include "fixture.h"

enum kind {
    BOUNCE,       /* negates the delta of the struck axis; CONTINUE */
    SLIDE,        /* HALFSTOP */
    STOP,         /* FULLSTOP */
    HIT,          /* HIT */
    PASS,         /* NOOP */
    UNCOUNTED,    /* sets the side to 0; CONTINUE */
    PRESS,        /* CONTINUE, changing nothing */
    ONEWAY,       /* HALFSTOP for its top from outside, else NOOP */
    COIN,         /* frees itself; NOOP */
    KILL,         /* frees both; DEAD */
    KILL_AND_HIT, /* frees the mover; HIT */
    ERROR,        /* sets an error; -1 */
    PORTAL,       /* adds 100 to the mover's x; CONTINUE */
    UNPAIRED,     /* has no pair */
    SPLIT         /* frees itself and makes a BOUNCE one width to its right; NOOP */
};

void begin(struct vg3_rect mover, int xdelta, int ydelta);

/* Things are numbered from 1. */
void thing(enum kind kind, struct vg3_rect rect);

/* Makes up to `calls` moves and describes the last one's result and the mover. It does so twice,
 * with the mover's entry taken out and left in, and both must agree. */
const char *move(int factor, int calls);

#endif
