#include "stepper.h"

#include <stdlib.h>

#include "heap.h"

enum {
    LEAST_REACH = 16,
    /* A look ahead that sees this many more entries than the last one is cut shorter. */
    CROWD_MARGIN = 32
};

static bool ranks_before(const struct obstacle *a, const struct obstacle *b)
{
    return a->rank < b->rank;
}

DEFINE_HEAP(obstacles, struct obstacle, ranks_before)

/* The way of some free ticks. */
struct stride {
    int64_t ticks;
    int32_t pixels[2];
    int64_t remainder[2];
};

/* Division rounds towards 0, just as the steps do. */
ALWAYS_INLINE struct stride stride_of(const struct move *move, int64_t ticks)
{
    const int64_t x = move->remainder[X] + move->pace[X] * ticks;
    const int64_t y = move->remainder[Y] + move->pace[Y] * ticks;
    const int64_t unit = move->plan.unit;
    return (struct stride){ticks, {(int32_t)(x / unit), (int32_t)(y / unit)}, {x % unit, y % unit}};
}

ALWAYS_INLINE void leap(struct move *move, struct stride stride)
{
    quad_store(&move->box, quad_at(&move->box) + quad_twice(stride.pixels[X], stride.pixels[Y]));
    move->remainder[X] = stride.remainder[X];
    move->remainder[Y] = stride.remainder[Y];
    move->ticks -= stride.ticks;
    move->blocked &= -!(stride.pixels[X] | stride.pixels[Y]);
    move->blocked_inside &= move->blocked;
}

/* The tick, from 1, in which an axis makes its `steps`th step; or a tick that never comes. */
static inline int64_t tick_of_step(const struct move *move, enum axis axis, int64_t steps)
{
    const int64_t pace = move->pace[axis];
    const int64_t backwards = pace >> 63;
    const int64_t ahead = (move->remainder[axis] ^ backwards) - backwards;
    return pace ? (steps * move->plan.unit - ahead - 1) / llabs(pace) + 1 : INT64_MAX;
}

/* The first tick in which the mover might overlap a box that is on its path. Which axes are apart
 * is anyone's guess, so both are worked out and nothing branches. */
static inline int64_t tick_of_arrival(const struct move *move, const struct box *other)
{
    const int64_t x_gap = -(int64_t)box_shared(move->box, *other, X);
    const int64_t y_gap = -(int64_t)box_shared(move->box, *other, Y);
    const int64_t x = tick_of_step(move, X, x_gap) & -(int64_t)(x_gap > 0);
    const int64_t y = tick_of_step(move, Y, y_gap) & -(int64_t)(y_gap > 0);
    return MAX(x, y);
}

/* The first tick in which a step might sink the mover deeper into a box that it overlaps. The way
 * out through the struck side only grows longer; that across it shortens by a pixel a step. */
static int64_t tick_of_sinking(const struct move *move, struct box other)
{
    int64_t tick = INT64_MAX;
    for (enum axis axis = X; axis <= Y; axis++) {
        const int side = side_struck(axis, move->pace[axis] > 0);
        const int32_t depth = box_depth(move->box, other, side);
        if (move->pace[axis] != 0 && depth <= box_depth(move->box, other, opposite(side))) {
            const int flank = side_struck(across(axis), true);
            const int32_t lead = depth - MIN(box_depth(move->box, other, flank),
                                             box_depth(move->box, other, opposite(flank)));
            const int64_t soonest =
                lead > 0 ? tick_of_step(move, across(axis), lead) : tick_of_step(move, axis, 1);
            tick = MIN(tick, soonest);
        }
    }
    return tick;
}

static int64_t tick_of_next_step(const struct move *move)
{
    const int64_t x = tick_of_step(move, X, 1);
    const int64_t y = tick_of_step(move, Y, 1);
    return MIN(x, y);
}

/* The first tick that must be taken literally, if the mover keeps within `path`. */
ALWAYS_INLINE int64_t tick_of_trouble(struct move *move, struct stride stride, quad path)
{
    if (UNLIKELY(move->plan.gait == SHOVE)) {
        return tick_of_next_step(move);
    }
    const struct vg3_ofunc *world = move->world;
    /* A walker that may lose the ground must look at each step. */
    const bool may_leap = LIKELY(move->plan.gait == GLIDE) ||
                          heads_into(move, VGAG3_COLLSIDE_BOTTOM) ||
                          vg3_keeps_ground(move, stride.pixels[X]);
    int64_t first = INT64_MAX;
    for (size_t at = move->first_obstacle; at < world->obstacles.count; at++) {
        const struct obstacle *obstacle = &world->obstacles.items[at];
        const struct box *box = &obstacle->shape.box;
        if (!quad_overlaps(box, path) || !obstacle->id) {
            continue;
        }
        const bool is_inside = quad_overlaps(box, quad_at(&move->box));
        const bool is_slope_near =
            is_sloped(obstacle->shape.slope) && (is_inside || move->plan.gait == WALK);
        const int64_t tick = UNLIKELY(!may_leap || is_slope_near) ? tick_of_next_step(move)
                             : UNLIKELY(is_inside)                ? tick_of_sinking(move, *box)
                                                                  : tick_of_arrival(move, box);
        first = MIN(first, tick);
    }
    return first;
}

static void sort_line(const struct move *move, struct obstacle *line, size_t count, int side)
{
    for (size_t at = 0; at < count; at++) {
        line[at].rank =
            side ? contact_rank(line[at].shape, line[at].id, move->box, side) : line[at].id;
    }
    obstacles_sort(line, count);
}

/* Brings the obstacles that overlap a box to the front, in the order of their reports: those of a
 * step that strikes `side`, or for side 0 those of the start. Gives where they end. */
ALWAYS_INLINE size_t line_up(const struct move *move, quad box, int side)
{
    const struct vg3_ofunc *world = move->world;
    struct obstacle *obstacles = world->obstacles.items;
    size_t end = move->first_obstacle;
    for (size_t at = end; at < world->obstacles.count; at++) {
        if (quad_overlaps(&obstacles[at].shape.box, box) && obstacles[at].id) {
            if (UNLIKELY(at != end)) {
                const struct obstacle other = obstacles[end];
                obstacles[end] = obstacles[at];
                obstacles[at] = other;
            }
            end++;
        }
    }
    if (UNLIKELY(end - move->first_obstacle > 1)) {
        sort_line(move, obstacles + move->first_obstacle, end - move->first_obstacle, side);
    }
    return end;
}

static int report_start_overlaps(struct move *move, size_t end)
{
    /* A slope that is only near is no overlap, whatever a callback makes of it. Nor is the rider of
     * a solid that slopes. */
    const struct shape own = {move->box, move->plan.gait == SHOVE ? instance_of(move->mover)->slope
                                                                  : (struct slope){0}};
    for (size_t at = move->first_obstacle; at < end; at++) {
        struct obstacle *obstacle = &move->world->obstacles.items[at];
        obstacle->rank =
            shape_overlaps(obstacle->shape, move->box) && shape_overlaps(own, obstacle->shape.box);
    }
    for (size_t at = move->first_obstacle; at < end; at++) {
        struct obstacle *obstacle = &move->world->obstacles.items[at];
        if (obstacle->rank && (move->are_fresh || vg3_refresh(move, obstacle)) &&
            shape_overlaps(obstacle->shape, move->box)) {
            const int side = vg3_nearest_side(move->box, shape_under(obstacle->shape, move->box));
            bool is_blocked = false;
            const int result =
                vg3_report(move, at, heads_into(move, side) ? side : 0, true, &is_blocked);
            if (result != GOING_ON) {
                return result;
            }
        }
    }
    return GOING_ON;
}

ALWAYS_INLINE enum meeting meeting_with(const struct move *move, struct obstacle *obstacle,
                                        int side)
{
    if (LIKELY(move->are_fresh && !is_sloped(obstacle->shape.slope) &&
               !quad_overlaps(&obstacle->shape.box, quad_at(&move->box)))) {
        return CONTACT;
    }
    return move->are_fresh || vg3_refresh(move, obstacle)
               ? shape_contact(obstacle->shape, move->box, side)
               : NO_CONTACT;
}

ALWAYS_INLINE int attempt_step(struct move *move, int side, bool *is_taken)
{
    const quad next = quad_at(&move->box) + quad_step(side);
    *is_taken = false;
    move->may_shove = true;
    do {
        if (UNLIKELY(!knows(move, next))) {
            const struct box area = box_of_quad(next);
            if (!vg3_gather(move, &area, SIZE_MAX)) {
                return -1;
            }
        }
        const size_t end = line_up(move, next, side);
        for (size_t at = move->first_obstacle; at < end && !move->is_stale; at++) {
            const enum meeting meeting =
                meeting_with(move, &move->world->obstacles.items[at], side);
            if (meeting != NO_CONTACT) {
                bool is_blocked = false;
                const int result =
                    vg3_report(move, at, side, meeting == CONTACT_INSIDE, &is_blocked);
                if (result != GOING_ON || is_blocked) {
                    return result;
                }
            }
        }
    } while (move->is_stale);
    quad_store(&move->box, next);
    move->blocked = move->blocked_inside = 0;
    *is_taken = true;
    return GOING_ON;
}

int vg3_attempt_step(struct move *move, int side, bool *is_taken)
{
    return attempt_step(move, side, is_taken);
}

ALWAYS_INLINE int take_tick(struct move *move)
{
    const int64_t unit = move->plan.unit;
    move->ticks--;
    move->remainder[X] += move->pace[X];
    move->remainder[Y] += move->pace[Y];
    /* A bit for each axis that is due: which one that is, is not worth a branch. */
    unsigned due =
        (llabs(move->remainder[X]) >= unit) | (unsigned)(llabs(move->remainder[Y]) >= unit) << 1;
    for (; due; due &= due - 1) {
        const enum axis axis = (enum axis)(~due & 1);
        const int side = side_struck(axis, move->remainder[axis] > 0);
        bool is_taken = false;
        const int result = LIKELY(move->plan.gait == GLIDE && move->plan.nudge == 0)
                               ? attempt_step(move, side, &is_taken)
                               : vg3_assisted_step(move, side, &is_taken);
        move->remainder[axis] = is_taken ? move->remainder[axis] - direction_of(side) * unit : 0;
        if (result != GOING_ON) {
            return result;
        }
        /* A detour on the first axis may have been blocked on the second. */
        due &= llabs(move->remainder[Y]) >= unit ? 3 : 1;
    }
    return GOING_ON;
}

/* Finds a stride, and its path, whose obstacles are all on the stack. The reach doubles through
 * empty space and halves in a crowd, so a long move costs little more than what is near its way. */
ALWAYS_INLINE bool look_ahead(struct move *move, int64_t *reach, struct stride *stride, quad *path)
{
    const int64_t fastest = MAX(llabs(move->pace[X]), llabs(move->pace[Y]));
    for (;; *reach /= 2) {
        const int64_t way = *reach * move->plan.unit;
        *stride =
            stride_of(move, LIKELY(fastest * move->ticks <= way) ? move->ticks : way / fastest);
        *path = quad_swept(quad_at(&move->box), quad_twice(stride->pixels[X], stride->pixels[Y])) +
                path_margin(move->plan.gait);
        if (knows(move, *path)) {
            return true;
        }
        const struct box area = box_of_quad(*path);
        if (vg3_gather(move, &area,
                       *reach > LEAST_REACH ? 2 * move->seen + CROWD_MARGIN : SIZE_MAX)) {
            return true;
        }
        if (move->is_out_of_memory) {
            return false;
        }
    }
}

ALWAYS_INLINE int walk(struct move *move)
{
    int64_t reach = FIRST_REACH;
    bool is_at_start = true;
    int result = GOING_ON;
    do {
        struct stride stride;
        quad path;
        if (!look_ahead(move, &reach, &stride, &path)) {
            return -1;
        }
        if (is_at_start) {
            is_at_start = false;
            const size_t end = line_up(move, quad_at(&move->box), 0);
            if (UNLIKELY(end > move->first_obstacle)) {
                result = report_start_overlaps(move, end);
                continue;
            }
        }
        const int64_t trouble = tick_of_trouble(move, stride, path);
        if (trouble > stride.ticks) {
            leap(move, stride);
            reach = MIN(2 * reach, VGAG3_MAX_FACTOR);
        } else {
            leap(move, stride_of(move, trouble - 1));
            result = take_tick(move);
        }
    } while (result == GOING_ON && move->ticks > 0);
    if (result != GOING_ON) {
        return result;
    }
    return move->frozen[X] || move->frozen[Y] ? VGAG3_COLL_RETURN_HALFSTOP : VGAG3_COLL_RETURN_NOOP;
}

static void forget_passings(const struct move *move)
{
    struct vg3_ofunc *world = move->world;
    while (world->passings.count > move->first_passing) {
        const struct passing passing = world->passings.items[--world->passings.count];
        const struct vg3_ofunc_object *object = find_listed(world, passing.id);
        if (object) {
            instance_of(object)->passed_at_depth = passing.outer_depth;
        }
    }
}

/* Shows the mover's entry again, where the move has taken it. One that is removed follows too, as
 * it is likely to be inserted there. */
static void arrive(const struct move *move)
{
    instance_of(move->mover)->is_moving = false;
    struct entry *entry = entry_in(move->tree, move->mover);
    if (entry) {
        entry->moving = false;
        move_entry(entry, quad_at(&move->box));
    }
}

int vg3_run_move(struct move *move)
{
    struct vg3_ofunc *world = move->world;
    const bool may_run = enter_callback(world);
    struct entry *entry = entry_in(move->tree, move->mover);
    if (entry) {
        entry->moving = true;
    }
    instance_of(move->mover)->is_moving = true;
    move->frozen[X] = move->frozen[Y] = false;
    move->blocked = move->blocked_inside = 0;
    move->may_write_back = true;
    renew_pace(move);
    move->first_passing = world->passings.count;
    move->outer = world->moves;
    world->moves = move;

    const int result = may_run ? walk(move) : -1;

    world->moves = move->outer;
    world->obstacles.count = move->first_obstacle;
    forget_passings(move);
    if (move->mover) {
        arrive(move);
    }
    if (move->may_write_back) {
        quad_store_rect(move->plan.rect, quad_at(&move->box));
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
