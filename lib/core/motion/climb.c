#include "core/motion/climb.h"

/* The limits count as one. */
static bool has_fixed_blocker(struct body body, int side)
{
    return !box_is_in_limits(box_stepped(body.box, side)) ||
           vg3_blocker(body, side, FIXED_SOLIDS).id;
}

static bool is_no_fixed_slope(struct item *item, void *context)
{
    (void)context;
    const struct entry *entry = entry_of(item);
    const struct shape shape = shape_of(entry);
    return is_movable(entry->object) || !is_uneven(&shape);
}

static bool is_at_slope(struct body body, int side)
{
    if (is_round(body.object) || !vg3_visit_blockers(body, side, is_no_fixed_slope, NULL)) {
        return true;
    }
    const struct obstacle ground = vg3_blocker(body, DOWN, FIXED_SOLIDS);
    return ground.id && is_uneven(&ground.shape);
}

int vg3_climb_height(struct body body, int side)
{
    if (!body.follows_slopes || !is_at_slope(body, side)) {
        return 0;
    }
    for (int height = 1; height <= STEEPEST_SLOPE && !has_fixed_blocker(body, UP); height++) {
        body = body_stepped(body, UP);
        if (!has_fixed_blocker(body, side)) {
            return height;
        }
    }
    return 0;
}

bool vg3_is_stuck(struct body body, int side)
{
    return has_fixed_blocker(body, side) && vg3_climb_height(body, side) == 0;
}
