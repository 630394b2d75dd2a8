#include "core/base/maths.h"

#include <vg3obj/maths.h>

#include "core/base/error.h"

/* Newton's method, from above. One round is enough for most distances in a game. */
int64_t vg3_square_root(int64_t value)
{
    const uint64_t square = (uint64_t)value;
    uint64_t root = rough_square_root(square);
    root = (root + square / root) / 2;
    root -= root * root > square;
    while (UNLIKELY(root * root > square)) {
        root = (root + square / root) / 2;
    }
    return (int64_t)root;
}

int64_t VG3_sqrt(int64_t value)
{
    return value < 0 ? FAIL(EINVAL, "value is %lld; pass 0 or more", (long long)value)
                     : vg3_square_root(value);
}

int64_t VG3_length(int x, int y)
{
    /* Only two INT_MIN make 2^63, which has the same root as the number before it. */
    const uint64_t square = (uint64_t)((int64_t)x * x) + (uint64_t)((int64_t)y * y);
    return vg3_square_root((int64_t)MIN(square, (uint64_t)INT64_MAX));
}

struct vg3_point VG3_centre(struct vg3_rect rect)
{
    /* These wrap around for a rectangle past the limits, rather than overflow. */
    return (struct vg3_point){(int)((unsigned)rect.x + (unsigned)(rect.w / 2)),
                              (int)((unsigned)rect.y + (unsigned)(rect.h / 2))};
}
