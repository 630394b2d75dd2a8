/* Sines and angles, from their power series in fixed point.
 *
 * Each call mirrors its input into the first 45 degrees, so the results are exactly symmetric. A
 * fraction has 63 bits after the point. */
#include <limits.h>
#include <stdlib.h>
#include <vg3obj/maths.h>

#include "common/macros.h"

enum { EIGHTH = 45 * VGAG3_DEGREE, QUARTER = 2 * EIGHTH, HALF = 4 * EIGHTH, TURN = 8 * EIGHTH };

#define ONE (UINT64_C(1) << 63)

/* `number * fraction`, rounded down to an even number. Not every platform has 128 bits. */
static inline uint64_t times(uint64_t number, uint64_t fraction)
{
    const uint64_t low = (number & UINT32_MAX) * (fraction & UINT32_MAX);
    const uint64_t middle = (number >> 32) * (fraction & UINT32_MAX) + (low >> 32);
    const uint64_t carry = (number & UINT32_MAX) * (fraction >> 32) + (middle & UINT32_MAX);
    return ((number >> 32) * (fraction >> 32) + (middle >> 32) + (carry >> 32)) << 1;
}

/* For x * x, the series of the cosine if `odd` is 0, and that of sin(x) / x if it is 1. */
ALWAYS_INLINE uint64_t series(uint64_t square, unsigned odd)
{
    uint64_t sum = ONE;
#pragma GCC unroll 9
    for (uint64_t power = 18; power > 0; power -= 2) {
        sum = ONE - times(sum, square / ((power + odd) * (power + odd - 1)));
    }
    return sum;
}

/* The sine of 0..QUARTER, as a fraction. */
static uint64_t sine_of_acute(int angle)
{
    /* Of the sines that are rational, this is the one that the series would miss. */
    if (angle == QUARTER / 3) {
        return ONE / 2;
    }
    const uint64_t radians_in_65536 = UINT64_C(0x9268a908c9a39e64);
    const uint64_t x = times(radians_in_65536, (uint64_t)MIN(angle, QUARTER - angle) << 47);
    return angle <= EIGHTH ? times(x, series(times(x, x), 1)) : series(times(x, x), 0);
}

int VG3_sin(int angle, int size)
{
    const int in_turn = (angle % TURN + TURN) % TURN;
    const int in_half = in_turn % HALF;
    const uint64_t scaled = times((uint64_t)abs(MAX(size, -INT_MAX)) << 32,
                                  sine_of_acute(MIN(in_half, HALF - in_half)));
    const int rounded = (int)((scaled + (UINT64_C(1) << 31)) >> 32);
    return (in_turn < HALF) == (size > 0) ? rounded : -rounded;
}

int VG3_cos(int angle, int size)
{
    return VG3_sin(angle % TURN + QUARTER, size);
}

/* The angle, times 2^32, whose tangent is `rise / run`. That is at most 5/12, and `run` has at most
 * 33 bits. */
static uint64_t arc_tangent(uint64_t rise, uint64_t run)
{
    const uint64_t x = ((rise << 32) / run << 31) + (((rise << 32) % run) << 31) / run;
    const uint64_t square = times(x, x);
    uint64_t sum = 0;
#pragma GCC unroll 22
    for (int power = 43; power > 0; power -= 2) {
        sum = ONE / (uint64_t)power - times(sum, square);
    }
    const uint64_t angle_of_a_radian = UINT64_C(0xdfcfc78e2b5b); /* times 2^32 */
    return times(angle_of_a_radian, times(x, sum));
}

int VG3_angle(int x, int y)
{
    const uint64_t longer = (uint64_t)MAX(llabs(x), llabs(y));
    const uint64_t shorter = (uint64_t)MIN(llabs(x), llabs(y));
    if (longer == 0) {
        return 0;
    }
    /* The series is slow near 45 degrees, so it measures from there. */
    const uint64_t exact =
        12 * shorter <= 5 * longer
            ? arc_tangent(shorter, longer)
            : ((uint64_t)EIGHTH << 32) - arc_tangent(longer - shorter, longer + shorter);
    const int in_eighth = (int)((exact + (UINT64_C(1) << 31)) >> 32);
    const int in_quarter = llabs(y) > llabs(x) ? QUARTER - in_eighth : in_eighth;
    const int in_half = x < 0 ? HALF - in_quarter : in_quarter;
    return y < 0 ? (TURN - in_half) % TURN : in_half;
}
