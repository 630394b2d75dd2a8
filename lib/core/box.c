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

int64_t vg3_square_root(int64_t value)
{
    uint64_t rest = (uint64_t)value;
    uint64_t root = 0;
    for (uint64_t bit = UINT64_C(1) << ((63 - __builtin_clzll(rest | 1)) & ~1); bit; bit >>= 2) {
        const uint64_t taken = -(uint64_t)(rest >= root + bit);
        rest -= (root + bit) & taken;
        root = (root >> 1) + (bit & taken);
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
