/* Gathering what the plan of a block of chasers needs. */
#ifndef VG3_CHASER_READINGS_H
#define VG3_CHASER_READINGS_H

#include "core/crowd/bodies.h"
#include "core/paths/chaser_kinds.h"

enum { BLOCK_SIZE = 64 };

/* What is read of each chaser, in rows of four numbers that eight lanes take as columns. For one
 * that is not usual, the heading is 0 and the rest is left from another. */
struct chaser_readings {
    size_t count;
    struct vg3_ofunc_object *objects[BLOCK_SIZE]; /* NULL for one that has been removed */
    /* Its inset as in struct route, and how far it reaches into the last cell of its span. */
    int16_t places[BLOCK_SIZE][4];
    int16_t states[BLOCK_SIZE][4]; /* its nudge, its remainders with their bias, and its speed */
    struct spot_heading headings[BLOCK_SIZE];
    struct kind_facts kinds[BLOCK_SIZE];
    struct cover covers[BLOCK_SIZE];
    int16_t ids[BLOCK_SIZE]; /* their low bits */
};

/* For `count` of a world's chasers from `first` on, at most BLOCK_SIZE. */
void vg3_read_chasers(struct chaser_readings *readings, struct chaser_kinds *kinds,
                      const struct vg3_ofunc *world, size_t first, size_t count);

#endif
