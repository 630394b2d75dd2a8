/* What a step does beyond the move rules: slipping round corners, following the ground, shoving.
 * Each looks ahead without calling the game, and then takes ordinary steps. */
#include "solids.h"

enum {
    UP = VGAG3_COLLSIDE_BOTTOM,
    DOWN = VGAG3_COLLSIDE_TOP,
    STEEPEST_SLOPE = 2 /* pixels up or down for one along */
};

static bool is_slope(const struct entry *entry)
{
    return entry && is_sloped(instance_of(entry->object)->slope);
}

/* The fewest steps aside, up to `limit`, after which a blocked step is free; or 0. */
static int detour_length(struct body body, int side, int aside, int limit)
{
    for (int steps = 1; steps <= limit && vg3_can_step(body, aside); steps++) {
        body.box = box_stepped(body.box, aside);
        if (vg3_can_step(body, side)) {
            return steps;
        }
    }
    return 0;
}

/* Takes steps until one is refused. */
static int take_steps(struct move *move, int side, int count)
{
    int result = GOING_ON;
    for (bool is_taken = true; count > 0 && is_taken && result == GOING_ON; count--) {
        result = vg3_attempt_step(move, side, &is_taken);
    }
    return result;
}

/* Goes round a corner by the shorter way, but never against the mover's own heading. */
static int nudge(struct move *move, int side)
{
    const struct body body = body_of_move(move);
    int best_side = 0;
    int limit = move->nudge;
    for (int turn = 0; turn < 2; turn++) {
        const int aside = side_struck(across(axis_of(side)), turn);
        const int steps =
            heads_into(move, opposite(aside)) ? 0 : detour_length(body, side, aside, limit);
        if (steps > 0) {
            best_side = aside;
            limit = steps - 1;
        }
    }
    return best_side ? take_steps(move, best_side, limit + 1) : GOING_ON;
}

static int nudged_step(struct move *move, int side, bool *is_taken)
{
    const int result =
        move->nudge > 0 && vg3_blocker(body_of_move(move), side) ? nudge(move, side) : GOING_ON;
    return result == GOING_ON ? vg3_attempt_step(move, side, is_taken) : result;
}

/* How far a walker that has just left the ground goes down: to the slope below it, or else a pixel,
 * so that it cannot skim a gap that it fits. */
static int drop_after_edge(struct body body, bool was_on_slope)
{
    if (!vg3_can_step(body, DOWN)) {
        return 0;
    }
    for (int depth = 1; depth <= STEEPEST_SLOPE && box_is_in_limits(box_stepped(body.box, DOWN));
         depth++) {
        body.box = box_stepped(body.box, DOWN);
        const struct entry *ground = vg3_blocker(body, DOWN);
        if (ground) {
            return was_on_slope || is_slope(ground) ? depth : 1;
        }
    }
    return 1;
}

static int walk_along(struct move *move, int side, bool *is_taken)
{
    const struct body body = body_of_move(move);
    const struct entry *ground = heads_into(move, UP) ? NULL : vg3_blocker(body, DOWN);
    const bool was_on_slope = is_slope(ground);
    const struct entry *ahead = vg3_blocker(body, side);
    int result = GOING_ON;
    if (ahead) {
        const int climb = was_on_slope || is_slope(ahead) ? STEEPEST_SLOPE : 0;
        result = take_steps(move, UP,
                            detour_length(body, side, UP, MAX(climb, ground ? move->nudge : 0)));
    }
    if (result == GOING_ON) {
        result = vg3_attempt_step(move, side, is_taken);
    }
    if (result == GOING_ON && ground && !heads_into(move, UP)) {
        result = take_steps(move, DOWN, drop_after_edge(body_of_move(move), was_on_slope));
    }
    return result;
}

int vg3_assisted_step(struct move *move, int side, bool *is_taken)
{
    if (!is_far_from_limits(move->box) &&
        !rect_is_valid(rect_of(move->box), (int)move->ticks + move->nudge + STEEPEST_SLOPE + 1)) {
        return vg3_attempt_step(move, side, is_taken); /* a detour could lead past the limits */
    }
    if (move->gait == SHOVE) {
        const int shoved = vg3_shove(move, side);
        return shoved > 0   ? vg3_attempt_step(move, side, is_taken)
               : shoved < 0 ? -1
                            : VGAG3_COLL_RETURN_CATCHED;
    }
    if (move->gait == WALK && side != UP) {
        return side == DOWN ? vg3_attempt_step(move, side, is_taken)
                            : walk_along(move, side, is_taken);
    }
    return nudged_step(move, side, is_taken);
}
