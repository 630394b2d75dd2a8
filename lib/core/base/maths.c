#include "core/base/maths.h"

#include "common/macros.h"

/* Newton's method, from above. One round is enough for most distances in a game. */
int64_t vg3_square_root(int64_t value)
{
    const uint64_t square = (uint64_t)value;
    const int half = (64 - __builtin_clzll(square | 1)) / 2;
    uint64_t root = ((UINT64_C(1) << half) + (square >> half)) / 2 + 1;
    root = (root + square / root) / 2;
    root -= root * root > square;
    while (UNLIKELY(root * root > square)) {
        root = (root + square / root) / 2;
    }
    return (int64_t)root;
}
