/* The first contact of a straight move among boxes, worked out in closed form. */
#ifndef VG3_FIRST_CONTACT_H
#define VG3_FIRST_CONTACT_H

#include "core/motion/move.h"

/* A moment names one step of a move: twice its tick, plus its axis. */
enum { NEVER = INT32_MAX, NOT_KNOWN = 0 };

struct first_contact {
    int32_t moment;
    size_t slot; /* of an obstacle that is met then */
    bool is_tie; /* others may be met then too */
};

/* One axis of a move, mirrored if need be so that it goes forwards. */
struct course {
    int32_t remainder, per_tick;
};

ALWAYS_INLINE struct course course_of(const struct move *move, enum axis axis, int32_t backwards)
{
    return (struct course){((int32_t)move->remainder[axis] ^ backwards) - backwards,
                           ((int32_t)move->per_tick[axis] ^ backwards) - backwards};
}

/* The tick of a step that the move does take, or 0 for a step below 1. */
ALWAYS_INLINE int32_t tick_of(struct course course, int32_t unit, int32_t step)
{
    const uint32_t missing =
        (uint32_t)step * (uint32_t)unit - (uint32_t)(course.remainder - course.per_tick + 1);
    return (int32_t)((missing & -(uint32_t)(step > 0)) /
                     (uint32_t)(course.per_tick | (course.per_tick == 0)));
}

/* Whether so many ticks take at most so many steps. */
ALWAYS_INLINE bool stays_within(struct course course, int32_t unit, int32_t ticks, int32_t steps)
{
    return course.remainder + course.per_tick * ticks - unit < (int64_t)steps * unit;
}

/* For a move that has yet to start, and whose obstacles are those that overlap its whole path,
 * which is at most FIRST_REACH long. The moment is NOT_KNOWN if one of them is not a box, or
 * overlaps the mover already.
 *
 * On each axis the mover is level with a box from one step to another. It meets the box at the
 * later of the two first steps, unless it is past a last one by then. */
ALWAYS_INLINE struct first_contact find_first_contact(const struct move *move)
{
    const int32_t unit = (int32_t)move->plan.unit;
    const int32_t left = -(int32_t)(move->per_tick[X] < 0);
    const int32_t up = -(int32_t)(move->per_tick[Y] < 0);
    const vec4 backwards = vec4_offset(left, up);
    const struct course x = course_of(move, X, left);
    const struct course y = course_of(move, Y, up);
    const vec4 far_edges = SHUFFLED(vec4_load(&move->box), 2, 3, 0, 1);
    const struct move_scratch *scratch = move->scratch;
    struct first_contact first = {.moment = NEVER};
    size_t at = move->first_obstacle;
    do {
        const struct shape *shape = &scratch->obstacles.items[at].shape;
        const vec4 forwards = vec4_load(&shape->box) - far_edges;
        /* The first step on x and on y, then the last. */
        const vec4 steps = (forwards & ~backwards) - (SHUFFLED(forwards, 2, 3, 0, 1) & backwards);
        const int32_t y_tick = tick_of(y, unit, steps[Y]);
        const int32_t arrival = MAX(2 * tick_of(x, unit, steps[X]), 2 * y_tick + (y_tick > 0));
        if (UNLIKELY(arrival == 0 || !are_boxes(shape))) {
            return (struct first_contact){.moment = NOT_KNOWN};
        }
        const bool meets = stays_within(x, unit, arrival >> 1, steps[2 + X]) &
                           stays_within(y, unit, (arrival - 1) >> 1, steps[2 + Y]);
        const int32_t moment = arrival | (NEVER & ((int32_t)meets - 1));
        first.is_tie |= moment == first.moment;
        first.slot += (at - first.slot) & -(size_t)(moment < first.moment);
        first.moment = MIN(moment, first.moment);
    } while (++at < scratch->obstacles.count);
    return first;
}

/* Takes all steps before a moment. Those of its tick that are still to come are left due. */
ALWAYS_INLINE void skip_to_moment(struct move *move, int32_t moment)
{
    const int32_t unit = (int32_t)move->plan.unit;
    const int32_t tick = moment >> 1;
    const int32_t per_tick[] = {(int32_t)move->per_tick[X], (int32_t)move->per_tick[Y]};
    const int32_t x_sum = (int32_t)move->remainder[X] + per_tick[X] * tick;
    const int32_t y_sum = (int32_t)move->remainder[Y] + per_tick[Y] * tick;
    const int32_t x = (x_sum - (per_tick[X] & ((moment & 1) - 1))) / unit;
    const int32_t y = (y_sum - per_tick[Y]) / unit;
    vec4_store(&move->box, vec4_load(&move->box) + vec4_offset(x, y));
    move->remainder[X] = x_sum - x * unit;
    move->remainder[Y] = y_sum - y * unit;
    move->ticks -= tick;
}

/* The obstacle that a step reports first, among boxes of which the mover overlaps none. */
ALWAYS_INLINE size_t first_to_report(const struct move *move, int side)
{
    const struct move_scratch *scratch = move->scratch;
    const vec4 next = vec4_load(&move->box) + vec4_step(side);
    const enum axis along = across(axis_of(side));
    uint64_t least = UINT64_MAX;
    size_t first = 0;
    for (size_t at = move->first_obstacle; at < scratch->obstacles.count; at++) {
        const struct obstacle *obstacle = &scratch->obstacles.items[at];
        const struct box *box = &obstacle->shape.box;
        const int32_t width =
            MIN(box->hi[along], move->box.hi[along]) - MAX(box->lo[along], move->box.lo[along]);
        const uint64_t rank =
            rank_by_width(width, obstacle->id) | -(uint64_t)!vec4_overlaps(box, next);
        first += (at - first) & -(size_t)(rank < least);
        least = MIN(rank, least);
    }
    return first;
}

#endif
