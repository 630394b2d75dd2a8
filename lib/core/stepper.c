#include "stepper.h"

#include <stdlib.h>

#include "heap.h"

enum {
    FIRST_REACH = 64,
    LEAST_REACH = 16,
    /* A look ahead that sees this many more entries than the last one is cut shorter. */
    CROWD_MARGIN = 32
};

static bool ranks_before(const struct obstacle *a, const struct obstacle *b)
{
    return a->rank < b->rank;
}

DEFINE_HEAP(obstacles, struct obstacle, ranks_before)

/* What a tick adds. A callback may raise a velocity, but a tick never makes two steps. */
static int64_t pace(const struct move *move, enum axis axis)
{
    return move->frozen[axis] ? 0 : MAX(-move->unit, MIN(*move->delta[axis], move->unit));
}

/* The pixels that some free ticks cover. Division rounds towards 0, just as the remainder does. */
static int32_t travel(const struct move *move, enum axis axis, int64_t ticks)
{
    return (int32_t)((move->remainder[axis] + pace(move, axis) * ticks) / move->unit);
}

/* The tick, from 1, in which an axis makes its `steps`th step; or a tick that never comes. */
static int64_t tick_of_step(const struct move *move, enum axis axis, int64_t steps)
{
    const int64_t delta = pace(move, axis);
    if (delta == 0) {
        return INT64_MAX;
    }
    const int64_t ahead = delta > 0 ? move->remainder[axis] : -move->remainder[axis];
    return (steps * move->unit - ahead - 1) / llabs(delta) + 1;
}

static struct box path_of(const struct move *move, int64_t ticks)
{
    return box_union(move->box,
                     box_shifted(move->box, travel(move, X, ticks), travel(move, Y, ticks)));
}

struct gathering {
    struct move *move;
    size_t seen, limit;
    bool is_out_of_memory;
};

static bool gather_one(struct entry *entry, void *context)
{
    struct gathering *gathering = context;
    const struct move *move = gathering->move;
    const struct pair *pair = obstacle_pair(entry, move->mover);
    if (pair && instance_of(entry->object)->passed_at_depth != move->depth) {
        struct vg3_ofunc *world = move_world(move);
        if (!ARRAY_ROOM(world->obstacles)) {
            gathering->is_out_of_memory = true;
            return false;
        }
        ARRAY_PUSH(world->obstacles,
                   (struct obstacle){shape_of(entry), entry->id, entry->object, pair, 0});
    }
    return ++gathering->seen <= gathering->limit;
}

enum gathered { NO_ROOM = -1, TOO_MANY, GATHERED };

static enum gathered gather(struct move *move, struct box area, size_t limit)
{
    struct gathering gathering = {.move = move, .limit = limit};
    move_world(move)->obstacles.count = move->first_obstacle;
    move->is_stale =
        !vg3_tree_search(move->tree, area, (struct interest){.mover = move->layer->type},
                         &move->hint, gather_one, &gathering);
    if (move->is_stale) {
        return gathering.is_out_of_memory ? NO_ROOM : TOO_MANY;
    }
    move->area = area;
    move->are_fresh = true;
    move->crowd = gathering.seen;
    return GATHERED;
}

static bool knows(const struct move *move, struct box area)
{
    return !move->is_stale && box_contains(move->area, area);
}

/* Gives a number of ticks, and their path, whose obstacles are all on the stack; or -1.
 * The reach doubles through empty space and halves in a crowd, so that a long move costs little
 * more than what lies close to its way. */
static int64_t look_ahead(struct move *move, struct box *path)
{
    for (;; move->reach /= 2) {
        const int64_t fastest = MAX(llabs(pace(move, X)), llabs(pace(move, Y)));
        const bool is_short = fastest * move->ticks <= move->reach * move->unit;
        const int64_t ticks = LIKELY(is_short) ? move->ticks : move->reach * move->unit / fastest;
        *path = path_of(move, ticks);
        if (knows(move, *path)) {
            return ticks;
        }
        const size_t limit = move->reach > LEAST_REACH ? 2 * move->crowd + CROWD_MARGIN : SIZE_MAX;
        const enum gathered gathered = gather(move, *path, limit);
        if (gathered != TOO_MANY) {
            return gathered == GATHERED ? ticks : -1;
        }
    }
}

/* The first tick in which the mover might overlap a box that is on its path. */
static int64_t tick_of_arrival(const struct move *move, struct box other)
{
    int64_t tick = 0;
    for (enum axis axis = X; axis <= Y; axis++) {
        const int32_t shared = box_shared(move->box, other, axis);
        if (shared < 0) {
            tick = MAX(tick, tick_of_step(move, axis, -(int64_t)shared));
        }
    }
    return tick;
}

/* The first tick in which a step might sink the mover deeper into a box that it overlaps. The way
 * out through the struck side only grows longer; that across it shortens by a pixel a step. */
static int64_t tick_of_sinking(const struct move *move, struct box other)
{
    int64_t tick = INT64_MAX;
    for (enum axis axis = X; axis <= Y; axis++) {
        const int side = side_struck(axis, pace(move, axis) > 0);
        const int32_t depth = box_depth(move->box, other, side);
        if (pace(move, axis) != 0 && depth <= box_depth(move->box, other, opposite(side))) {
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
static int64_t tick_of_trouble(const struct move *move, struct box path)
{
    if (move->gait != GLIDE) {
        return tick_of_next_step(move);
    }
    const struct vg3_ofunc *world = move_world(move);
    int64_t first = INT64_MAX;
    for (size_t at = move->first_obstacle; at < world->obstacles.count; at++) {
        const struct obstacle *obstacle = &world->obstacles.items[at];
        const struct box box = obstacle->shape.box;
        if (obstacle->id && box_overlaps(box, path)) {
            const int64_t tick = !box_overlaps(box, move->box)      ? tick_of_arrival(move, box)
                                 : is_sloped(obstacle->shape.slope) ? tick_of_next_step(move)
                                                                    : tick_of_sinking(move, box);
            first = MIN(first, tick);
        }
    }
    return first;
}

static void leap(struct move *move, int64_t ticks)
{
    for (enum axis axis = X; axis <= Y; axis++) {
        const int32_t pixels = travel(move, axis, ticks);
        move->remainder[axis] += pace(move, axis) * ticks - pixels * move->unit;
        move->box.lo[axis] += pixels;
        move->box.hi[axis] += pixels;
        move->blocked &= -!pixels;
    }
    move->blocked_inside &= move->blocked;
    move->ticks -= ticks;
}

/* Brings an obstacle up to date after a callback. Gives false if it is none any more. */
static bool refresh(const struct move *move, struct obstacle *obstacle)
{
    if (move->are_fresh) {
        return true;
    }
    obstacle->object = find_listed(move_world(move), obstacle->id);
    const struct entry *entry = obstacle->object ? entry_in(move->tree, obstacle->object) : NULL;
    if (!entry || !obstacle_pair(entry, move->mover)) {
        obstacle->id = 0;
        return false;
    }
    obstacle->shape = shape_of(entry);
    return true;
}

/* Brings the contacts of a step, or for side 0 the overlaps, to the front of the obstacles, in the
 * order of their reports. Gives where they end. */
static size_t line_up(const struct move *move, int side)
{
    struct vg3_ofunc *world = move_world(move);
    struct obstacle *obstacles = world->obstacles.items;
    size_t end = move->first_obstacle;
    for (size_t at = end; at < world->obstacles.count; at++) {
        const struct shape shape = obstacles[at].shape;
        if (obstacles[at].id && (side ? shape_contact(shape, move->box, side) != NO_CONTACT
                                      : shape_overlaps(shape, move->box))) {
            obstacles[at].rank =
                side ? contact_rank(shape, obstacles[at].id, move->box, side) : obstacles[at].id;
            if (at != end) {
                const struct obstacle other = obstacles[end];
                obstacles[end] = obstacles[at];
                obstacles[at] = other;
            }
            end++;
        }
    }
    if (end - move->first_obstacle > 1) {
        obstacles_sort(obstacles + move->first_obstacle, end - move->first_obstacle);
    }
    return end;
}

static int report_start_overlaps(struct move *move)
{
    const size_t end = line_up(move, 0);
    for (size_t at = move->first_obstacle; at < end; at++) {
        struct obstacle *obstacle = &move_world(move)->obstacles.items[at];
        if (refresh(move, obstacle) && shape_overlaps(obstacle->shape, move->box)) {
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

int vg3_attempt_step(struct move *move, int side, bool *is_taken)
{
    const struct box next = box_stepped(move->box, side);
    *is_taken = false;
    move->may_shove = true;
    do {
        if (!knows(move, next) && gather(move, next, SIZE_MAX) == NO_ROOM) {
            return -1;
        }
        const size_t end = line_up(move, side);
        for (size_t at = move->first_obstacle; at < end && !move->is_stale; at++) {
            struct obstacle *obstacle = &move_world(move)->obstacles.items[at];
            const enum meeting contact = refresh(move, obstacle)
                                             ? shape_contact(obstacle->shape, move->box, side)
                                             : NO_CONTACT;
            if (contact != NO_CONTACT) {
                bool is_blocked = false;
                const int result =
                    vg3_report(move, at, side, contact == CONTACT_INSIDE, &is_blocked);
                if (result != GOING_ON || is_blocked) {
                    return result;
                }
            }
        }
    } while (move->is_stale);
    move->box = next;
    move->blocked = move->blocked_inside = 0;
    *is_taken = true;
    return GOING_ON;
}

static int take_tick(struct move *move)
{
    move->ticks--;
    move->remainder[X] += pace(move, X);
    move->remainder[Y] += pace(move, Y);
    for (enum axis axis = X; axis <= Y; axis++) {
        if (llabs(move->remainder[axis]) >= move->unit) {
            const int side = side_struck(axis, move->remainder[axis] > 0);
            bool is_taken = false;
            const int result = move->gait == GLIDE && move->nudge == 0
                                   ? vg3_attempt_step(move, side, &is_taken)
                                   : vg3_assisted_step(move, side, &is_taken);
            move->remainder[axis] =
                is_taken ? move->remainder[axis] - direction_of(side) * move->unit : 0;
            if (result != GOING_ON) {
                return result;
            }
        }
    }
    return GOING_ON;
}

static int walk(struct move *move)
{
    struct box path;
    int result = look_ahead(move, &path) < 0 ? -1 : report_start_overlaps(move);
    while (result == GOING_ON && move->ticks > 0) {
        const int64_t horizon = look_ahead(move, &path);
        if (horizon < 0) {
            return -1;
        }
        const int64_t trouble = tick_of_trouble(move, path);
        if (trouble > horizon) {
            leap(move, horizon);
            move->reach = MIN(2 * move->reach, VGAG3_MAX_FACTOR);
        } else {
            leap(move, trouble - 1);
            result = take_tick(move);
        }
    }
    if (result != GOING_ON) {
        return result;
    }
    return move->frozen[X] || move->frozen[Y] ? VGAG3_COLL_RETURN_HALFSTOP : VGAG3_COLL_RETURN_NOOP;
}

static void forget_passings(const struct move *move)
{
    struct vg3_ofunc *world = move_world(move);
    while (world->passings.count > move->first_passing) {
        const struct passing passing = world->passings.items[--world->passings.count];
        const struct vg3_ofunc_object *object = find_listed(world, passing.id);
        if (object) {
            instance_of(object)->passed_at_depth = passing.outer_depth;
        }
    }
}

/* Shows the mover's entry again, where the move has taken it. */
static void arrive(const struct move *move)
{
    instance_of(move->mover)->is_moving = false;
    struct entry *entry = entry_in(move->tree, move->mover);
    if (entry) {
        entry->moving = false;
        if (entry != move->tree->removed) {
            move_entry(entry, move->box);
        }
    }
}

int vg3_run_move(struct move *move)
{
    struct vg3_ofunc *world = move_world(move);
    if (!enter_callback(world)) {
        return -1;
    }
    struct entry *entry = entry_in(move->tree, move->mover);
    if (entry) {
        entry->moving = true;
        move->hint = entry->hint;
    }
    instance_of(move->mover)->is_moving = true;
    move->box = box_of(*move->rect);
    move->depth = (uint16_t)world->depth;
    move->may_write_back = move->is_stale = true;
    move->reach = FIRST_REACH;
    move->first_obstacle = world->obstacles.count;
    move->first_passing = world->passings.count;
    move->outer = world->moves;
    world->moves = move;

    const int result = walk(move);

    world->moves = move->outer;
    world->obstacles.count = move->first_obstacle;
    forget_passings(move);
    if (move->mover) {
        arrive(move);
    }
    if (move->may_write_back) {
        *move->rect = rect_of(move->box);
    }
    if (result == -1) {
        move->remainder[X] %= move->unit;
        move->remainder[Y] %= move->unit;
    } else if (result != VGAG3_COLL_RETURN_NOOP && result != VGAG3_COLL_RETURN_HALFSTOP) {
        move->remainder[X] = move->remainder[Y] = 0;
    }
    leave_callback(world);
    return result;
}
