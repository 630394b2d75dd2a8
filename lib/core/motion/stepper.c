#include "core/motion/stepper.h"

#include "core/motion/first_contact.h"
#include "core/motion/move_modes.h"
#include "core/motion/pixel_step.h"
#include "core/motion/slip.h"
#include "core/motion/walk.h"
#include "core/space/cell_objects.h"

enum {
    LEAST_REACH = 16,
    /* A look ahead that sees this many more entries than the last one is cut shorter. */
    CROWD_MARGIN = 32
};

/* How far so many ticks go if nothing blocks them. */
struct segment {
    int64_t ticks;
    int32_t pixels[2];
    int64_t remainder[2];
};

ALWAYS_INLINE struct segment segment_of(const struct move *move, int64_t ticks)
{
    const struct step_timing x = timing_of(move, X);
    const struct step_timing y = timing_of(move, Y);
    return (struct segment){ticks,
                            {pixels_after(x, ticks), pixels_after(y, ticks)},
                            {remainder_after(x, ticks), remainder_after(y, ticks)}};
}

ALWAYS_INLINE void skip(struct move *move, struct segment segment)
{
    vec4_store(&move->box,
               vec4_load(&move->box) + vec4_offset(segment.pixels[X], segment.pixels[Y]));
    move->remainder[X] = segment.remainder[X];
    move->remainder[Y] = segment.remainder[Y];
    move->ticks -= segment.ticks;
    move->blocked &= -!(segment.pixels[X] | segment.pixels[Y]);
    move->blocked_inside &= move->blocked;
}

/* The tick, from 1, in which an axis makes its `steps`th step; or a tick that never comes. */
static inline int64_t tick_on_axis(const struct move *move, enum axis axis, int64_t steps)
{
    return move->per_tick[axis] ? tick_of_step(timing_of(move, axis), steps) : INT64_MAX;
}

/* The first tick in which the mover might overlap a box that is on its path. Which axes are apart
 * cannot be predicted, so both are worked out and nothing branches. */
static inline int64_t tick_of_arrival(const struct move *move, const struct box *other)
{
    const int64_t x_gap = -(int64_t)box_shared(move->box, *other, X);
    const int64_t y_gap = -(int64_t)box_shared(move->box, *other, Y);
    const int64_t x = tick_on_axis(move, X, x_gap) & -(int64_t)(x_gap > 0);
    const int64_t y = tick_on_axis(move, Y, y_gap) & -(int64_t)(y_gap > 0);
    return MAX(x, y);
}

/* The first tick in which a step might sink the mover deeper into a box that it overlaps. Its depth
 * along the move only grows, and its depth sideways shrinks by at most a pixel a step. */
static int64_t tick_of_sinking(const struct move *move, struct box other)
{
    int64_t tick = INT64_MAX;
    for (enum axis axis = X; axis <= Y; axis++) {
        const int side = side_struck(axis, move->per_tick[axis] > 0);
        const int32_t depth = box_depth(move->box, other, side);
        if (move->per_tick[axis] != 0 && depth <= box_depth(move->box, other, opposite(side))) {
            const int flank = side_struck(across(axis), true);
            const int32_t lead = depth - MIN(box_depth(move->box, other, flank),
                                             box_depth(move->box, other, opposite(flank)));
            const int64_t soonest =
                lead > 0 ? tick_on_axis(move, across(axis), lead) : tick_on_axis(move, axis, 1);
            tick = MIN(tick, soonest);
        }
    }
    return tick;
}

static int64_t tick_of_next_step(const struct move *move)
{
    const int64_t x = tick_on_axis(move, X, 1);
    const int64_t y = tick_on_axis(move, Y, 1);
    return MIN(x, y);
}

/* The first tick that cannot be skipped, if the mover keeps within `path`. */
ALWAYS_INLINE int64_t tick_of_contact(struct move *move, struct segment segment, vec4 path)
{
    if (UNLIKELY(move->plan.mode == MODE_SOLID)) {
        return tick_of_next_step(move);
    }
    const struct move_scratch *scratch = move->scratch;
    /* A walker that may lose the ground must look at each step. */
    const bool may_skip = LIKELY(move->plan.mode == MODE_PLAIN) ||
                          heads_into(move, VGAG3_COLLSIDE_BOTTOM) ||
                          vg3_keeps_ground(move, segment.pixels[X]);
    int64_t first = INT64_MAX;
    for (size_t at = move->first_obstacle; at < scratch->obstacles.count; at++) {
        const struct obstacle *obstacle = &scratch->obstacles.items[at];
        const struct box *box = &obstacle->shape.box;
        if (!vec4_overlaps(box, path) || !obstacle->id) {
            continue;
        }
        const bool is_inside = vec4_overlaps(box, vec4_load(&move->box));
        const bool is_shape_near =
            !are_boxes(&obstacle->shape) && (is_inside || move->plan.mode == MODE_WALK);
        if (UNLIKELY(is_shape_near) && move->plan.mode == MODE_PLAIN &&
            !may_meet(obstacle->shape, box_of_vec4(path))) {
            continue;
        }
        const int64_t tick = UNLIKELY(!may_skip || is_shape_near) ? tick_of_next_step(move)
                             : UNLIKELY(is_inside)                ? tick_of_sinking(move, *box)
                                                                  : tick_of_arrival(move, box);
        first = MIN(first, tick);
    }
    return first;
}

static int report_start_overlaps(struct move *move, size_t end)
{
    /* `rank` notes the true overlaps before any callback runs. Being in the box of a slope is none,
     * and nor is riding on a solid that slopes.  */
    struct shape own = move->plan.mode == MODE_SOLID ? shape_at(move->active.mover, move->box)
                                                     : (struct shape){.box = move->box};
    for (size_t at = move->first_obstacle; at < end; at++) {
        struct obstacle *obstacle = &move->scratch->obstacles.items[at];
        own.is_mover_round = obstacle->shape.kind == SHAPE_ROUND;
        obstacle->rank =
            shape_overlaps(obstacle->shape, move->box) && shape_overlaps(own, obstacle->shape.box);
    }
    for (size_t at = move->first_obstacle; at < end; at++) {
        struct obstacle *obstacle = &move->scratch->obstacles.items[at];
        if (obstacle->rank &&
            (move->are_obstacles_current || vg3_refresh_obstacle(move, obstacle)) &&
            shape_overlaps(obstacle->shape, move->box)) {
            const int side = vg3_nearest_side(move->box, shape_under(obstacle->shape, move->box));
            bool is_blocked = false;
            const int result = vg3_report_collision(move, at, heads_into(move, side) ? side : 0,
                                                    true, &is_blocked);
            if (result != GOING_ON) {
                return result;
            }
        }
    }
    return GOING_ON;
}

/* Ends a step, once its contacts have been reported with that result. */
ALWAYS_INLINE int end_step(struct move *move, int side, int result, bool is_taken)
{
    if (UNLIKELY(result == MAY_SLIP)) {
        result = vg3_slip(move, side, &is_taken);
    }
    int64_t *remainder = &move->remainder[axis_of(side)];
    *remainder = is_taken ? *remainder - direction_of(side) * move->plan.unit : 0;
    return result;
}

ALWAYS_INLINE int take_due_steps(struct move *move)
{
    const int64_t unit = move->plan.unit;
    /* A bit for each axis whose step is due. A branch for each would often be mispredicted. */
    unsigned due =
        (llabs(move->remainder[X]) >= unit) | (unsigned)(llabs(move->remainder[Y]) >= unit) << 1;
    for (; due; due &= due - 1) {
        const enum axis axis = (enum axis)(~due & 1);
        const int side = side_struck(axis, move->remainder[axis] > 0);
        bool is_taken = false;
        int result = LIKELY(move->plan.mode == MODE_PLAIN && move->plan.nudge == 0)
                         ? attempt_step(move, side, &is_taken)
                         : vg3_assisted_step(move, side, &is_taken);
        result = end_step(move, side, result, is_taken);
        if (result != GOING_ON) {
            return result;
        }
        /* A detour on the first axis may have been blocked on the second. */
        due &= llabs(move->remainder[Y]) >= unit ? 3 : 1;
    }
    return GOING_ON;
}

ALWAYS_INLINE int take_tick(struct move *move)
{
    move->ticks--;
    move->remainder[X] += move->per_tick[X];
    move->remainder[Y] += move->per_tick[Y];
    return take_due_steps(move);
}

/* Finds a segment, and its path, whose obstacles are all on the stack. The reach doubles through
 * empty space and halves in a crowd, so a long move costs little more than what is near its way. */
ALWAYS_INLINE bool look_ahead(struct move *move, int64_t *reach, struct segment *segment,
                              vec4 *path)
{
    const int64_t fastest = MAX(llabs(move->per_tick[X]), llabs(move->per_tick[Y]));
    for (;; *reach /= 2) {
        const int64_t way = *reach * move->plan.unit;
        *segment =
            segment_of(move, LIKELY(fastest * move->ticks <= way) ? move->ticks : way / fastest);
        *path =
            vec4_swept(vec4_load(&move->box), vec4_offset(segment->pixels[X], segment->pixels[Y])) +
            path_margin(move->plan.mode);
        if (has_searched(move, *path)) {
            return true;
        }
        const struct box area = box_of_vec4(*path);
        if (vg3_find_obstacles(move, &area,
                               *reach > LEAST_REACH ? 2 * move->seen + CROWD_MARGIN : SIZE_MAX)) {
            return true;
        }
        if (move->is_out_of_memory) {
            return false;
        }
    }
}

ALWAYS_INLINE int result_of_last_tick(const struct move *move)
{
    return (move->frozen[X] | move->frozen[Y]) ? VGAG3_COLL_RETURN_HALFSTOP
                                               : VGAG3_COLL_RETURN_NOOP;
}

/* Runs a move from its start, or else from within a tick. */
static __attribute__((noinline)) int run_ticks(struct move *move, bool is_at_start)
{
    int64_t reach = FIRST_REACH;
    int result = is_at_start ? GOING_ON : take_due_steps(move);
    while (result == GOING_ON && (move->ticks > 0 || is_at_start)) {
        struct segment segment;
        vec4 path;
        if (!look_ahead(move, &reach, &segment, &path)) {
            return -1;
        }
        if (is_at_start) {
            is_at_start = false;
            const size_t end = sort_touching(move, vec4_load(&move->box), 0);
            if (UNLIKELY(end > move->first_obstacle)) {
                result = report_start_overlaps(move, end);
                continue;
            }
        }
        const int64_t contact_tick = tick_of_contact(move, segment, path);
        if (contact_tick > segment.ticks) {
            skip(move, segment);
            reach = MIN(2 * reach, VGAG3_MAX_FACTOR);
        } else {
            skip(move, segment_of(move, contact_tick - 1));
            result = take_tick(move);
        }
    }
    return result == GOING_ON ? result_of_last_tick(move) : result;
}

/* Ends a move after a report, if no obstacle is near the rest of its way. That includes a step on y
 * that is still due. */
ALWAYS_INLINE bool end_if_free(struct move *move)
{
    const struct segment rest = segment_of(move, move->ticks);
    const vec4 offset = vec4_offset(rest.pixels[X], rest.pixels[Y]);
    const vec4 path = vec4_swept(vec4_load(&move->box), offset);
    const struct obstacle *obstacle = &move->scratch->obstacles.items[move->first_obstacle];
    const struct obstacle *end = &move->scratch->obstacles.items[move->scratch->obstacles.count];
    for (; obstacle < end; obstacle++) {
        if (UNLIKELY(vec4_overlaps(&obstacle->shape.box, path))) {
            return false;
        }
    }
    if (!has_searched(move, path)) {
        return false;
    }
    vec4_store(&move->box, vec4_load(&move->box) + offset);
    move->remainder[X] = rest.remainder[X];
    move->remainder[Y] = rest.remainder[Y];
    return true;
}

/* The usual move with obstacles: straight to a box, one report, and then a free way or none. All
 * else is left to run_ticks, from wherever it shows. */
ALWAYS_INLINE int run_among_boxes(struct move *move)
{
    const struct arrival arrival = first_arrival(move);
    if (UNLIKELY(arrival.moment == 0)) {
        return run_ticks(move, true);
    }
    const enum axis axis = (enum axis)(arrival.moment % 2);
    const int side = side_struck(axis, move->per_tick[axis] > 0);
    const struct before_moment before = before_moment(move, arrival.moment);
    const vec4 next = before.box + vec4_step(side);
    const struct move_scratch *scratch = move->scratch;
    const size_t slot =
        arrival.is_tie ? first_to_report(move, box_of_vec4(next), axis) : arrival.slot;
    if (UNLIKELY(!vec4_overlaps(&scratch->obstacles.items[slot].shape.box, next))) {
        /* The mover has gone past a corner, and cannot come back to that box. */
        if (scratch->obstacles.count - move->first_obstacle > 1) {
            return run_ticks(move, true);
        }
        skip(move, segment_of(move, move->ticks));
        return VGAG3_COLL_RETURN_NOOP;
    }
    vec4_store(&move->box, before.box);
    move->remainder[X] = before.remainder[X];
    move->remainder[Y] = before.remainder[Y];
    move->ticks -= arrival.moment / 2;
    move->may_push = true;

    bool is_blocked = false;
    int result = vg3_report_box(move, slot, side, &is_blocked);
    if (UNLIKELY(result == GOING_ON && !is_blocked)) {
        bool is_taken = false;
        result = vg3_finish_step(move, side, &is_taken);
        result = end_step(move, side, result, is_taken);
    } else {
        move->remainder[axis] = 0;
    }
    if (result != GOING_ON) {
        return result;
    }
    /* A due step is taken even if a callback has turned the mover round. */
    const bool turns_back = (llabs(move->remainder[Y]) >= move->plan.unit) &
                            (move->remainder[Y] * move->per_tick[Y] < 0);
    return !turns_back && end_if_free(move) ? result_of_last_tick(move) : run_ticks(move, false);
}

ALWAYS_INLINE void forget_passed(const struct move *move)
{
    struct move_scratch *scratch = move->scratch;
    while (UNLIKELY(scratch->passed.count > move->first_passed)) {
        const struct passed passed = scratch->passed.items[--scratch->passed.count];
        const struct vg3_ofunc_object *object = find_known(move->world, passed.id);
        if (object) {
            instance_of(object)->passed_at_depth = passed.outer_depth;
        }
    }
}

/* Unhides the mover's entry at its new place. An entry that VG3_coll_q_remove has only hidden
 * follows too, as it is likely to be inserted there. */
ALWAYS_INLINE void arrive(const struct move *move)
{
    instance_of(move->active.mover)->is_moving = false;
    struct entry *entry = entry_in(move->active.tree, move->active.mover);
    if (entry) {
        entry->item.is_hidden = false;
        move_entry(entry, vec4_load(&move->box));
    }
}

ALWAYS_INLINE int run_stepper(struct move *move, bool is_plain)
{
    struct move_scratch *scratch = move->scratch;
    struct vg3_ofunc *world = move->world;
    const bool may_run = enter_callback(world);
    struct entry *entry = entry_in(move->active.tree, move->active.mover);
    if (entry) {
        entry->item.is_hidden = true;
    }
    instance_of(move->active.mover)->is_moving = true;
    move->frozen[X] = move->frozen[Y] = false;
    move->blocked = move->blocked_inside = 0;
    move->may_write_back = true;
    move->per_tick[X] = *move->plan.delta[X];
    move->per_tick[Y] = *move->plan.delta[Y];
    move->first_passed = scratch->passed.count;
    struct space *space = world->space;
    move->active.outer = space->moves;
    space->moves = &move->active;

    int result = UNLIKELY(!may_run) ? -1 : is_plain ? run_among_boxes(move) : run_ticks(move, true);
    if (!is_plain && move->plan.mode == MODE_WALK) {
        result = vg3_end_walk(move, result);
    }

    space->moves = move->active.outer;
    scratch->obstacles.count = move->first_obstacle;
    forget_passed(move);
    if (move->active.mover) {
        arrive(move);
    }
    if (move->may_write_back) {
        vec4_store_rect(move->active.rect, vec4_load(&move->box));
    }
    if (result == -1) {
        move->remainder[X] %= move->plan.unit;
        move->remainder[Y] %= move->plan.unit;
    } else if (result != VGAG3_COLL_RETURN_NOOP && result != VGAG3_COLL_RETURN_HALFSTOP) {
        move->remainder[X] = move->remainder[Y] = 0;
    }
    if (may_run) {
        leave_callback(world);
    }
    return result;
}

int vg3_run_stepper(struct move *move)
{
    return run_stepper(move, false);
}

int vg3_run_plain_stepper(struct move *move)
{
    return run_stepper(move, true);
}
