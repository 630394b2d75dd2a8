/* The strengths of actions, and sticks made of them. */
#ifndef VG3_HOST_STRENGTH_H
#define VG3_HOST_STRENGTH_H

#include "common/macros.h"

#include <vg3obj-host.h>

/* `analog` in struct vg3_input counts in these. */
enum { STRENGTH_STEP = 4 };

enum { LONGEST_VECTOR = 1000000 };

enum { LEFT, RIGHT, UP, DOWN, DIRECTIONS };

/* `action` is a position, or -1 for an action that the game lacks. */
static inline int strength_in(const struct vg3_input *input, int player, int action)
{
    if (action < 0) {
        return 0;
    }
    const int analog = input->analog[player][action];
    if (analog) {
        return MIN(analog * STRENGTH_STEP, VGAG3_FULL);
    }
    return input->held[player] >> action & 1 ? VGAG3_FULL : 0;
}

/* Shortens a vector to VGAG3_FULL. Beyond LONGEST_VECTOR it would overflow. */
static inline struct vg3_point at_most_full(struct vg3_point vector)
{
    enum { PRECISION = 1000 };
    const int64_t x = (int64_t)vector.x * PRECISION;
    const int64_t y = (int64_t)vector.y * PRECISION;
    const int64_t full = (int64_t)VGAG3_FULL * PRECISION;
    if (x * x + y * y <= full * full) {
        return vector;
    }
    const int64_t length = VG3_sqrt(x * x + y * y - 1) + 1; /* rounded up */
    return (struct vg3_point){(int)(x * VGAG3_FULL / length), (int)(y * VGAG3_FULL / length)};
}

static inline struct vg3_point stick_of(const int strengths[DIRECTIONS])
{
    return at_most_full(
        (struct vg3_point){strengths[RIGHT] - strengths[LEFT], strengths[DOWN] - strengths[UP]});
}

#endif
