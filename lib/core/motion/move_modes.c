#include "core/motion/move_modes.h"

#include "core/motion/nudge.h"
#include "core/motion/pixel_step.h"
#include "core/motion/solid.h"
#include "core/motion/walk.h"

static int assisted_step(struct move *move, int side, bool *is_taken)
{
    if (vec4_any(vec4_near_limits(vec4_load(&move->box))) &&
        !rect_is_valid(rect_of(move->box),
                       (int)move->ticks + move->plan.nudge + STEEPEST_SLOPE + 1)) {
        return vg3_attempt_step(move, side, is_taken); /* a detour could lead past the limits */
    }
    if (move->plan.mode == MODE_SOLID) {
        return vg3_solid_step(move, side, is_taken);
    }
    if (move->plan.mode == MODE_WALK && side != UP) {
        return side == DOWN ? vg3_attempt_step(move, side, is_taken)
                            : vg3_walk_along(move, side, is_taken);
    }
    return vg3_nudged_step(move, side, is_taken);
}

int vg3_assisted_step(struct move *move, int side, bool *is_taken)
{
    const int result = assisted_step(move, side, is_taken);
    return result == GOING_ON && move->is_out_of_memory ? FAIL(NO_MEMORY) : result;
}
