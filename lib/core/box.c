#include "box.h"

#include "error.h"

int vg3_refuse_rect(const char *name, struct vg3_rect rect)
{
    if (rect.w < 1 || rect.h < 1) {
        return FAIL(EINVAL, "%s is %d by %d; w and h must be at least 1", name, rect.w, rect.h);
    }
    return FAIL(EINVAL,
                "%s %d,%d,%d,%d is out of range; keep it, and all that it can reach, "
                "within -2^30..2^30-1",
                name, rect.x, rect.y, rect.w, rect.h);
}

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

int vg3_nearest_side(struct box mover, struct box other)
{
    static const int by_rank[] = {VGAG3_COLLSIDE_TOP, VGAG3_COLLSIDE_BOTTOM, VGAG3_COLLSIDE_LEFT,
                                  VGAG3_COLLSIDE_RIGHT};
    int nearest = by_rank[0];
    for (int rank = 1; rank < 4; rank++) {
        if (box_depth(mover, other, by_rank[rank]) < box_depth(mover, other, nearest)) {
            nearest = by_rank[rank];
        }
    }
    return nearest;
}
