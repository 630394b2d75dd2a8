#include "core/motion/nudge.h"

#include "core/motion/nearby.h"
#include "core/motion/pixel_step.h"

enum { USUAL_NUDGE = 16 };

/* Goes round a corner by the shorter way, but never against the mover's own heading. */
static int nudge(struct move *move, int side)
{
    /* One search then serves the usual detour, and the rest of the move. */
    const int32_t reach = MIN(move->plan.nudge, USUAL_NUDGE);
    search_nearby(move,
                  vec4_load(&move->box) + (axis_of(side) == X ? (vec4){-1, -reach, 1, reach}
                                                              : (vec4){-reach, -1, reach, 1}));
    int best_side = 0;
    int best_length = 0;
    for (int turn = 0; turn < 2; turn++) {
        const int aside = side_struck(across(axis_of(side)), turn);
        const int limit = best_side ? best_length - 1 : move->plan.nudge;
        const int length = heads_into(move, opposite(aside))
                               ? 0
                               : vg3_detour_length(move, side, SOLIDS, aside, SOLIDS, limit);
        if (length > 0) {
            best_side = aside;
            best_length = length;
        }
    }
    int result = GOING_ON;
    for (bool is_taken = true; best_length > 0 && is_taken && result == GOING_ON; best_length--) {
        result = vg3_attempt_step(move, best_side, &is_taken);
    }
    return result;
}

int vg3_nudged_step(struct move *move, int side, bool *is_taken)
{
    const int result = move->plan.nudge > 0 && vg3_nearby_solid(move, move->box, side)
                           ? nudge(move, side)
                           : GOING_ON;
    return result == GOING_ON ? vg3_attempt_step(move, side, is_taken) : result;
}
