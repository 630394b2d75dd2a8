/* What a step does beyond the move rules: slipping round corners, following the ground, shoving.
 * Each first looks at what a step would meet. */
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

/* Which of the obstacles that a step meets a look is for. */
enum regard {
    SOLIDS,
    SOLIDS_AND_RAMPS, /* a ramp is a one-way slope, which holds feet that come sideways too */
    UNPUSHED_SOLIDS,
    UNSHOVED /* solid or not */
};

ALWAYS_INLINE bool is_regarded(const struct move *move, const struct obstacle *obstacle,
                               struct box box, int side, enum regard regard)
{
    const struct pair *pair = obstacle->pair;
    const bool is_mover_first = pair->first == move->layer->type;
    const bool is_movable = (is_mover_first ? pair->second : pair->first)->functions.movable;
    const enum vg3_response response = pair->functions.response;
    if (blocks(pair, move->layer->type, &obstacle->shape, &box, side)) {
        const bool is_pushed =
            regard == UNPUSHED_SOLIDS && is_mover_first && response == VGAG3_PUSH;
        return !is_movable || !(is_pushed || regard == UNSHOVED);
    }
    if (regard == SOLIDS_AND_RAMPS) {
        return response == VGAG3_ONE_WAY && is_mover_first && is_slope(obstacle) &&
               shape_contact(obstacle->shape, box, side) == CONTACT;
    }
    return regard == UNSHOVED && shape_contact(obstacle->shape, box, side) != NO_CONTACT;
}

/* The first obstacle that a step from a box near the mover meets, or NULL. It is valid until the
 * next look. */
ALWAYS_INLINE const struct obstacle *look(struct move *move, struct box box, int side,
                                          enum regard regard)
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
            is_regarded(move, obstacle, box, side, regard) &&
            (!first || contact_rank(obstacle->shape, obstacle->id, box, side) <
                           contact_rank(first->shape, first->id, box, side))) {
            first = obstacle;
        }
    }
    return first;
}

static const struct obstacle *first_met(struct move *move, struct box box, int side,
                                        enum regard regard)
{
    return look(move, box, side, regard);
}

static const struct obstacle *blocker(struct move *move, struct box box, int side)
{
    return look(move, box, side, SOLIDS);
}

bool vg3_keeps_ground(struct move *move, int32_t x)
{
    const struct obstacle *ground = blocker(move, move->box, DOWN);
    return ground && !is_slope(ground) && ground->shape.box.lo[Y] == move->box.hi[Y] + 1 &&
           box_shared(ground->shape.box, box_shifted(move->box, x, 0), X) >= 0;
}

/* The fewest steps aside, up to `limit`, after which a blocked step is free; or 0. */
static int detour_length(struct move *move, int side, int aside, int limit, enum regard regard)
{
    struct box box = move->box;
    for (int steps = 1; steps <= limit && !blocker(move, box, aside); steps++) {
        box = box_stepped(box, aside);
        if (!first_met(move, box, side, regard)) {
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
            heads_into(move, opposite(aside)) ? 0 : detour_length(move, side, aside, limit, SOLIDS);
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

/* How far a walker goes up to get past what is ahead: past all of it, or else past what it can
 * neither walk through nor push. */
static int climb_height(struct move *move, int side, bool is_on_slope, int highest_ledge)
{
    static const enum regard regards[] = {SOLIDS_AND_RAMPS, SOLIDS, UNPUSHED_SOLIDS};
    int height = 0;
    for (size_t at = 0; at < VGAG3_COUNT(regards) && height == 0; at++) {
        const struct obstacle *ahead = first_met(move, move->box, side, regards[at]);
        if (!ahead) {
            break;
        }
        const int climb = is_on_slope || is_slope(ahead) ? STEEPEST_SLOPE : 0;
        height = detour_length(move, side, UP, MAX(climb, highest_ledge), regards[at]);
    }
    return height;
}

static int walk_along(struct move *move, int side, bool *is_taken)
{
    const struct obstacle *ground = heads_into(move, UP) ? NULL : blocker(move, move->box, DOWN);
    const bool was_on_ground = ground != NULL;
    const bool was_on_slope = is_slope(ground);
    const int32_t start = move->box.lo[Y];
    int result = take_steps(
        move, UP, climb_height(move, side, was_on_slope, was_on_ground ? move->plan.nudge : 0));
    if (result == GOING_ON) {
        result = vg3_attempt_step(move, side, is_taken);
    }
    if (result == GOING_ON && !*is_taken) {
        return take_steps(move, DOWN, start - move->box.lo[Y]); /* it has climbed in vain */
    }
    if (result == GOING_ON && was_on_ground && !heads_into(move, UP)) {
        result = take_steps(move, DOWN, drop_after_edge(move, was_on_slope));
    }
    return result;
}

/* Only the game knows whether the step will be taken, so it is asked before anything is shoved. */
static int shoving_step(struct move *move, int side, bool *is_taken)
{
    move->may_shove = false;
    for (const struct obstacle *met = NULL; (met = first_met(move, move->box, side, UNSHOVED));) {
        bool is_blocked = false;
        const int result =
            vg3_report(move, (size_t)(met - move->world->obstacles.items), side,
                       shape_contact(met->shape, move->box, side) == CONTACT_INSIDE, &is_blocked);
        if (result != GOING_ON || is_blocked) {
            return result;
        }
    }
    const int shoved = move->is_out_of_memory ? -1 : vg3_shove(move, side);
    if (shoved <= 0) {
        return shoved < 0 ? -1 : VGAG3_COLL_RETURN_CATCHED;
    }
    move->box = box_stepped(move->box, side);
    move->blocked = move->blocked_inside = 0;
    *is_taken = true;
    return GOING_ON;
}

static int assisted_step(struct move *move, int side, bool *is_taken)
{
    if (quad_any(quad_near_limits(quad_at(&move->box))) &&
        !rect_is_valid(rect_of(move->box),
                       (int)move->ticks + move->plan.nudge + STEEPEST_SLOPE + 1)) {
        return vg3_attempt_step(move, side, is_taken); /* a detour could lead past the limits */
    }
    if (move->plan.gait == SHOVE) {
        return shoving_step(move, side, is_taken);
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
