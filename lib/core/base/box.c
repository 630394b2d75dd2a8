#include "core/base/box.h"

#include "core/base/error.h"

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
