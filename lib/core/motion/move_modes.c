#include "core/motion/move_modes.h"

#include "core/motion/blockers.h"
#include "core/motion/pixel_step.h"
#include "core/motion/push.h"

enum {
    UP = VGAG3_COLLSIDE_BOTTOM,
    DOWN = VGAG3_COLLSIDE_TOP,
    STEEPEST_SLOPE = 2, /* pixels up or down for one along */
    SEARCH_MARGIN = 3
};

static bool is_slope(const struct obstacle *obstacle)
{
    return obstacle && is_floor_slope(&obstacle->shape);
}

/* The first blocker of a step from a box near the mover, or NULL. It is valid until the
 * next search. */
ALWAYS_INLINE const struct obstacle *find_blocker(struct move *move, struct box box, int side,
                                                  enum blocker_kind kind)
{
    const vec4 next = vec4_of(box) + vec4_step(side);
    if (!has_searched(move, next)) {
        const struct box area = box_of_vec4(
            next + (vec4){-SEARCH_MARGIN, -SEARCH_MARGIN, SEARCH_MARGIN, SEARCH_MARGIN});
        if (!vg3_find_obstacles(move, &area, SIZE_MAX)) {
            return NULL;
        }
    }
    const struct move_scratch *scratch = move->scratch;
    struct blocker_search search = {
        .mover = move->active.layer->type, .from.box = box, .side = side, .kind = kind};
    const struct obstacle *first = NULL;
    for (size_t at = move->first_obstacle; at < scratch->obstacles.count; at++) {
        struct obstacle *obstacle = &scratch->obstacles.items[at];
        if (vec4_overlaps(&obstacle->shape.box, next) && obstacle->id &&
            (move->are_obstacles_current || vg3_refresh_obstacle(move, obstacle)) &&
            offer_blocker(&search, obstacle->pair, &obstacle->shape, obstacle->id)) {
            first = obstacle;
        }
    }
    return first;
}

static const struct obstacle *first_met(struct move *move, struct box box, int side,
                                        enum blocker_kind kind)
{
    return find_blocker(move, box, side, kind);
}

static const struct obstacle *blocker(struct move *move, struct box box, int side)
{
    return find_blocker(move, box, side, SOLIDS);
}

bool vg3_keeps_ground(struct move *move, int32_t x)
{
    const struct obstacle *ground = blocker(move, move->box, DOWN);
    return ground && !is_slope(ground) && ground->shape.box.lo[Y] == move->box.hi[Y] + 1 &&
           box_shared(ground->shape.box, box_shifted(move->box, x, 0), X) >= 0;
}

/* The fewest steps aside, up to `limit`, after which a blocked step is free; or 0. */
static int detour_length(struct move *move, int side, int aside, int limit, enum blocker_kind kind)
{
    struct box box = move->box;
    for (int steps = 1; steps <= limit && !blocker(move, box, aside); steps++) {
        box = box_stepped(box, aside);
        if (!first_met(move, box, side, kind)) {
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
    static const enum blocker_kind kinds[] = {SOLIDS_AND_RAMPS, SOLIDS, UNPUSHED_SOLIDS};
    int height = 0;
    for (size_t at = 0; at < VGAG3_COUNT(kinds) && height == 0; at++) {
        const struct obstacle *ahead = first_met(move, move->box, side, kinds[at]);
        if (!ahead) {
            break;
        }
        const int climb = is_on_slope || is_slope(ahead) ? STEEPEST_SLOPE : 0;
        height = detour_length(move, side, UP, MAX(climb, highest_ledge), kinds[at]);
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

/* Only the game has_searched whether the step will be taken, so it is asked before anything is
 * pushed. */
static int solid_step(struct move *move, int side, bool *is_taken)
{
    move->may_push = false;
    for (const struct obstacle *met = NULL;
         (met = first_met(move, move->box, side, ALL_BUT_MOVABLE_SOLIDS));) {
        bool is_blocked = false;
        const int result = vg3_report_collision(
            move, (size_t)(met - move->scratch->obstacles.items), side,
            shape_contact(met->shape, move->box, side) == CONTACT_INSIDE, &is_blocked);
        if (result != GOING_ON || is_blocked) {
            return result;
        }
    }
    const int pushed = move->is_out_of_memory ? -1 : vg3_push_for_solid(move, side);
    if (pushed <= 0) {
        return pushed < 0 ? -1 : VGAG3_COLL_RETURN_CATCHED;
    }
    move->box = box_stepped(move->box, side);
    move->blocked = move->blocked_inside = 0;
    *is_taken = true;
    return GOING_ON;
}

static int assisted_step(struct move *move, int side, bool *is_taken)
{
    if (vec4_any(vec4_near_limits(vec4_load(&move->box))) &&
        !rect_is_valid(rect_of(move->box),
                       (int)move->ticks + move->plan.nudge + STEEPEST_SLOPE + 1)) {
        return vg3_attempt_step(move, side, is_taken); /* a detour could lead past the limits */
    }
    if (move->plan.mode == MODE_SOLID) {
        return solid_step(move, side, is_taken);
    }
    if (move->plan.mode == MODE_WALK && side != UP) {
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
