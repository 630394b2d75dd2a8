#include "core/motion/walk.h"

#include "core/motion/nearby.h"
#include "core/motion/pixel_step.h"
#include "core/motion/push.h"

static bool is_slope(const struct obstacle *obstacle)
{
    return obstacle && is_uneven(&obstacle->shape);
}

/* Whether the game can tell that a walker has met this obstacle as its ground. */
static bool is_heard(const struct obstacle *obstacle)
{
    return obstacle->pair->functions.f_collision || obstacle->pair->subscriber_count;
}

static bool is_ground(const struct move *move, const struct obstacle *obstacle, struct box box)
{
    return !shape_overlaps(obstacle->shape, box) &&
           blocks(obstacle->pair, move->active.layer->type, &obstacle->shape, &box, DOWN, false);
}

bool vg3_keeps_ground(struct move *move, int32_t x)
{
    const struct move_scratch *scratch = move->scratch;
    const vec4 way = vec4_swept(vec4_load(&move->box), vec4_offset(x, 0)) + vec4_step(DOWN);
    const struct box end = box_shifted(move->box, x, 0);
    bool keeps = false;
    for (size_t at = move->first_obstacle; at < scratch->obstacles.count; at++) {
        struct obstacle *obstacle = &scratch->obstacles.items[at];
        if (!is_obstacle_in(move, obstacle, way)) {
            continue;
        }
        const struct box *box = &obstacle->shape.box;
        const bool stays = box->lo[Y] == end.hi[Y] + 1 && box_shared(*box, end, X) >= 0;
        if (!are_boxes(&obstacle->shape) || (!stays && is_heard(obstacle))) {
            return false;
        }
        keeps = keeps || (stays && box_shared(*box, move->box, X) >= 0 &&
                          (is_always_solid(obstacle->pair) || is_ground(move, obstacle, end)));
    }
    return keeps;
}

/* Whether the walker can simply take a step, as it is on level ground with nothing ahead. */
static bool is_level_step(struct move *move, int side)
{
    const struct move_scratch *scratch = move->scratch;
    const vec4 next = vec4_load(&move->box) + vec4_step(side);
    if (!has_searched(move, vec4_swept(vec4_load(&move->box), vec4_step(side)) +
                                path_margin(MODE_WALK)) ||
        !vg3_keeps_ground(move, direction_of(side))) {
        return false;
    }
    for (size_t at = move->first_obstacle; at < scratch->obstacles.count; at++) {
        if (vec4_overlaps(&scratch->obstacles.items[at].shape.box, next)) {
            return false;
        }
    }
    return true;
}

static bool has_heard_ground(struct move *move)
{
    const struct move_scratch *scratch = move->scratch;
    const vec4 below = vec4_load(&move->box) + vec4_step(DOWN);
    if (heads_into(move, UP) || !search_nearby(move, below)) {
        return false;
    }
    for (size_t at = move->first_obstacle; at < scratch->obstacles.count; at++) {
        if (UNLIKELY(is_heard(&scratch->obstacles.items[at])) &&
            is_obstacle_in(move, &scratch->obstacles.items[at], below)) {
            return true;
        }
    }
    return false;
}

/* Meets the ground that the walker would not stand on at `next`; with NULL, all of it. */
static int meet_ground(struct move *move, const struct box *next)
{
    const vec4 below = vec4_load(&move->box) + vec4_step(DOWN);
    uint64_t last_rank = 0;
    do {
        if (!search_nearby(move, below)) {
            return -1;
        }
        const size_t end = sort_touching(move, below, DOWN);
        for (size_t at = move->first_obstacle; at < end && !move->active.needs_search; at++) {
            struct obstacle *obstacle = &move->scratch->obstacles.items[at];
            if (heads_into(move, UP)) {
                return GOING_ON;
            }
            if (!is_heard(obstacle) || obstacle->id == move->landed_on ||
                !is_obstacle_in(move, obstacle, below) || !is_ground(move, obstacle, move->box) ||
                (next && is_ground(move, obstacle, *next))) {
                continue;
            }
            /* After a new search, those that have been met come again. */
            const uint64_t rank = contact_rank(obstacle->shape, obstacle->id, move->box, DOWN);
            const int result = rank > last_rank ? vg3_report_ground(move, at, !next) : GOING_ON;
            last_rank = MAX(last_rank, rank);
            if (result != GOING_ON) {
                return result;
            }
        }
    } while (move->active.needs_search);
    return GOING_ON;
}

int vg3_end_walk(struct move *move, int result)
{
    const bool has_ended_early = result != VGAG3_COLL_RETURN_NOOP &&
                                 result != VGAG3_COLL_RETURN_HALFSTOP &&
                                 result != VGAG3_COLL_RETURN_FULLSTOP;
    const int met = !has_ended_early && has_heard_ground(move) ? meet_ground(move, NULL) : GOING_ON;
    return move->is_out_of_memory ? -1 : met == GOING_ON ? result : met;
}

/* What a walker does around a step sideways. */
struct step_plan {
    bool is_on_ground, is_on_slope;
    int climb;
};

/* How far of `limit` a walker can go up without getting into a round overhang that is ahead. */
static int room_to_climb(const struct move *move, const struct shape *ahead, int limit)
{
    for (int height = 1; height <= limit && UNLIKELY(has_round(ahead)); height++) {
        if (shape_overlaps(*ahead, box_shifted(move->box, 0, -height))) {
            return height - 1;
        }
    }
    return limit;
}

static bool may_be_near_slope(const struct move *move, int side)
{
    const struct move_scratch *scratch = move->scratch;
    bool may_be = !has_searched(move, vec4_load(&move->box) + vec4_step(side)) ||
                  !move->are_obstacles_current;
    for (size_t at = move->first_obstacle; at < scratch->obstacles.count; at++) {
        may_be |= is_slope(&scratch->obstacles.items[at]);
    }
    return may_be;
}

/* The climb takes it past all that is ahead, or else past what it can neither walk through nor
 * push. */
static struct step_plan plan_step(struct move *move, int side)
{
    static const enum blocker_kind kinds[] = {SOLIDS_AND_RAMPS, SOLIDS, UNPUSHED_SOLIDS};
    const struct obstacle *ground =
        heads_into(move, UP) ? NULL : vg3_nearby_solid(move, move->box, DOWN);
    struct step_plan plan = {ground != NULL, is_slope(ground), 0};
    const bool may_climb = move->plan.nudge > 0 || may_be_near_slope(move, side);
    for (size_t at = 0; may_climb && at < VGAG3_COUNT(kinds) && plan.climb == 0; at++) {
        const struct obstacle *ahead = vg3_nearby_blocker(move, move->box, side, kinds[at]);
        if (!ahead) {
            break;
        }
        const int limit = MAX(plan.is_on_slope || is_slope(ahead) ? STEEPEST_SLOPE : 0,
                              plan.is_on_ground ? move->plan.nudge : 0);
        plan.climb = vg3_detour_length(move, side, kinds[at], UP, FIXED_SOLIDS,
                                       room_to_climb(move, &ahead->shape, limit));
    }
    return plan;
}

struct drop {
    int depth;
    bool follows_slope;
};

/* How far a walker goes down from the box that a step from the ground has taken it to: to the slope
 * below it, or else a pixel, so that it cannot skim a gap that it fits. */
static struct drop drop_from(struct move *move, struct box box, bool was_on_slope)
{
    for (int depth = 0; depth <= STEEPEST_SLOPE; depth++) {
        const struct obstacle *ground = vg3_nearby_solid(move, box, DOWN);
        if (ground) {
            const bool follows_slope = was_on_slope || is_slope(ground);
            return (struct drop){follows_slope ? depth : MIN(depth, 1), follows_slope};
        }
        box = box_stepped(box, DOWN);
    }
    return (struct drop){1, false};
}

static int meet_ground_to_be_left(struct move *move, int side)
{
    const struct step_plan plan = plan_step(move, side);
    struct box next = box_shifted(move->box, direction_of(side), -plan.climb);
    next = box_shifted(next, 0, drop_from(move, next, plan.is_on_slope).depth);
    return meet_ground(move, &next);
}

/* Saves a search of the tree where nothing can stand on the walker. */
static bool may_have_riders(struct move *move, struct box box)
{
    const struct move_scratch *scratch = move->scratch;
    const vec4 above = vec4_of(box) + (vec4){0, -1, 0, 0};
    bool may_have = scratch->passed.count > move->first_passed || !search_nearby(move, above);
    for (size_t at = move->first_obstacle; at < scratch->obstacles.count && !may_have; at++) {
        struct obstacle *obstacle = &scratch->obstacles.items[at];
        may_have = is_obstacle_in(move, obstacle, above) && is_movable(obstacle->object);
    }
    return may_have;
}

/* Takes along the riders that a step has left at `from`. */
static int carry_riders(struct move *move, struct box from, int side)
{
    return may_have_riders(move, from) && vg3_carry_riders(move, from, side) < 0 ? -1 : GOING_ON;
}

/* Goes up, and lifts what is in the way, until that fails or a step is refused. */
static int climb(struct move *move, int height)
{
    int result = GOING_ON;
    for (bool is_taken = true; height > 0 && is_taken && result == GOING_ON; height--) {
        const int lifted = vg3_nearby_solid(move, move->box, UP) ? vg3_push_row(move, UP) : 1;
        if (lifted <= 0) {
            return lifted < 0 ? -1 : GOING_ON;
        }
        result = vg3_attempt_step(move, UP, &is_taken);
    }
    return result;
}

static int descend(struct move *move, struct drop drop)
{
    int result = GOING_ON;
    for (bool is_taken = true; drop.depth > 0 && is_taken && result == GOING_ON; drop.depth--) {
        const struct box from = move->box;
        result = vg3_attempt_step(move, DOWN, &is_taken);
        if (result == GOING_ON && is_taken && drop.follows_slope) {
            result = carry_riders(move, from, DOWN);
        }
    }
    return result;
}

static int step_sideways(struct move *move, int side, bool carries, bool *is_taken)
{
    const struct box from = move->box;
    move->carries = carries;
    const int result = vg3_attempt_step(move, side, is_taken);
    move->carries = false;
    /* A push has taken the riders along already. */
    return result == GOING_ON && *is_taken && carries && move->may_push
               ? carry_riders(move, from, side)
               : result;
}

int vg3_walk_along(struct move *move, int side, bool *is_taken)
{
    if (is_level_step(move, side)) {
        take_step(move, side);
        *is_taken = true;
        return GOING_ON;
    }
    int result = has_heard_ground(move) ? meet_ground_to_be_left(move, side) : GOING_ON;
    if (result != GOING_ON) {
        return result;
    }
    const struct step_plan plan = plan_step(move, side);
    const int32_t start = move->box.lo[Y];
    result = climb(move, plan.climb);
    const int climbed = start - move->box.lo[Y];
    if (result == GOING_ON) {
        result = step_sideways(move, side, plan.is_on_slope || climbed > 0, is_taken);
    }
    if (!*is_taken && (result == GOING_ON || result == VGAG3_COLL_RETURN_FULLSTOP)) {
        const int back = descend(move, (struct drop){climbed, true}); /* it has climbed in vain */
        return back == GOING_ON ? result : back;
    }
    if (result != GOING_ON) {
        return result;
    }
    return plan.is_on_ground && !heads_into(move, UP)
               ? descend(move, drop_from(move, move->box, plan.is_on_slope))
               : GOING_ON;
}
