/* What a step does beyond the move rules: slipping round corners, following the ground, shoving.
 * Each looks ahead without calling the game, and then takes ordinary steps. */
#include "solids.h"

enum {
    UP = VGAG3_COLLSIDE_BOTTOM,
    DOWN = VGAG3_COLLSIDE_TOP,
    STEEPEST_SLOPE = 2, /* pixels up or down for one along */
    LOOK_AROUND = 3
};

static bool is_slope(const struct obstacle *obstacle)
{
    return obstacle && is_sloped(obstacle->shape.slope);
}

/* The first obstacle that is solid to a step from a box near the mover, or NULL. It is valid until
 * the next look. */
static const struct obstacle *blocker(struct move *move, struct box box, int side)
{
    const quad next = quad_of(box) + quad_step(side);
    if (!knows(move, next)) {
        const struct box area =
            box_of_quad(next + (quad){-LOOK_AROUND, -LOOK_AROUND, LOOK_AROUND, LOOK_AROUND});
        if (!vg3_gather(move, &area, SIZE_MAX)) {
            return NULL;
        }
    }
    const struct vg3_ofunc *world = move->world;
    const struct obstacle *first = NULL;
    for (size_t at = move->first_obstacle; at < world->obstacles.count; at++) {
        struct obstacle *obstacle = &world->obstacles.items[at];
        if (quad_overlaps(&obstacle->shape.box, next) && obstacle->id &&
            (move->are_fresh || vg3_refresh(move, obstacle)) &&
            blocks(obstacle->pair, move->layer->type, &obstacle->shape, &box, side) &&
            (!first || contact_rank(obstacle->shape, obstacle->id, box, side) <
                           contact_rank(first->shape, first->id, box, side))) {
            first = obstacle;
        }
    }
    return first;
}

bool vg3_keeps_ground(struct move *move, int32_t x)
{
    const struct obstacle *ground = blocker(move, move->box, DOWN);
    return ground && !is_slope(ground) && ground->shape.box.lo[Y] == move->box.hi[Y] + 1 &&
           box_shared(ground->shape.box, box_shifted(move->box, x, 0), X) >= 0;
}

/* The fewest steps aside, up to `limit`, after which a blocked step is free; or 0. */
static int detour_length(struct move *move, int side, int aside, int limit)
{
    struct box box = move->box;
    for (int steps = 1; steps <= limit && !blocker(move, box, aside); steps++) {
        box = box_stepped(box, aside);
        if (!blocker(move, box, side)) {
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

    int best_side = 0;
    int limit = move->plan.nudge;
    for (int turn = 0; turn < 2; turn++) {
        const int aside = side_struck(across(axis_of(side)), turn);
        const int steps =
            heads_into(move, opposite(aside)) ? 0 : detour_length(move, side, aside, limit);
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
        move->plan.nudge > 0 && blocker(move, move->box, side) ? nudge(move, side) : GOING_ON;
    return result == GOING_ON ? vg3_attempt_step(move, side, is_taken) : result;
}

/* How far a walker that has just left the ground goes down: to the slope below it, or else a pixel,
 * so that it cannot skim a gap that it fits. */
static int drop_after_edge(struct move *move, bool was_on_slope)
{
    struct box box = move->box;
    for (int depth = 0; depth <= STEEPEST_SLOPE; depth++) {
        const struct obstacle *ground = blocker(move, box, DOWN);
        if (ground) {
            return was_on_slope || is_slope(ground) ? depth : MIN(depth, 1);
        }
        box = box_stepped(box, DOWN);
    }
    return 1;
}

static int walk_along(struct move *move, int side, bool *is_taken)
{
    const struct obstacle *ground = heads_into(move, UP) ? NULL : blocker(move, move->box, DOWN);
    const bool was_on_ground = ground != NULL;
    const bool was_on_slope = is_slope(ground);
    const struct obstacle *ahead = blocker(move, move->box, side);
    int result = GOING_ON;
    if (ahead) {
        const int climb = was_on_slope || is_slope(ahead) ? STEEPEST_SLOPE : 0;
        result = take_steps(
            move, UP,
            detour_length(move, side, UP, MAX(climb, was_on_ground ? move->plan.nudge : 0)));
    }
    if (result == GOING_ON) {
        result = vg3_attempt_step(move, side, is_taken);
    }
    if (result == GOING_ON && was_on_ground && !heads_into(move, UP)) {
        result = take_steps(move, DOWN, drop_after_edge(move, was_on_slope));
    }
    return result;
}

static int assisted_step(struct move *move, int side, bool *is_taken)
{
    if (quad_any(quad_near_limits(quad_at(&move->box))) &&
        !rect_is_valid(rect_of(move->box),
                       (int)move->ticks + move->plan.nudge + STEEPEST_SLOPE + 1)) {
        return vg3_attempt_step(move, side, is_taken); /* a detour could lead past the limits */
    }
    if (move->plan.gait == SHOVE) {
        const int shoved = vg3_shove(move, side);
        return shoved > 0   ? vg3_attempt_step(move, side, is_taken)
               : shoved < 0 ? -1
                            : VGAG3_COLL_RETURN_CATCHED;
    }
    if (move->plan.gait == WALK && side != UP) {
        return side == DOWN ? vg3_attempt_step(move, side, is_taken)
                            : walk_along(move, side, is_taken);
    }
    return nudged_step(move, side, is_taken);
}

int vg3_assisted_step(struct move *move, int side, bool *is_taken)
{
    const int result = assisted_step(move, side, is_taken);
    return result == GOING_ON && move->is_out_of_memory ? FAIL(NO_MEMORY) : result;
}
