/* Integer maths, which is the same on every platform. */
#ifndef VG3_MATHS_H
#define VG3_MATHS_H

#include <stdint.h>

/* At least the square root, and for all but the smallest values at most a tenth more. */
static inline uint64_t rough_square_root(uint64_t square)
{
    const int half = (64 - __builtin_clzll(square | 1)) / 2;
    return ((UINT64_C(1) << half) + (square >> half)) / 2 + 1;
}

/* The square root, rounded down. */
int64_t vg3_square_root(int64_t value);

#endif
