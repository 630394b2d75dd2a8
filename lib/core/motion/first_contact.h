/* The first contact of a straight move among boxes, worked out in closed form.
 *
 * It is for a move that has yet to start, and whose obstacles are those that overlap its whole
 * path. That is at most FIRST_REACH long, so all its numbers fit in 32 bits. */
#ifndef VG3_FIRST_CONTACT_H
#define VG3_FIRST_CONTACT_H

#include "core/motion/move.h"

/* The first step that brings the mover level with a box on both axes. A moment names a step: twice
 * its tick, plus its axis. */
struct arrival {
    uint32_t moment; /* 0 if the mover overlaps an obstacle already, or one is not a box */
    size_t slot;     /* of that box */
    bool is_tie;     /* another may have the same moment */
};

/* tick_of_step, with all that does not depend on the step worked out. */
struct step_clock {
    uint32_t unit, bias, per_tick;
};

ALWAYS_INLINE struct step_clock clock_of(const struct move *move, enum axis axis)
{
    const int32_t per_tick = (int32_t)move->per_tick[axis];
    const int32_t backwards = per_tick >> 31;
    const int32_t lead = ((per_tick - (int32_t)move->remainder[axis]) ^ backwards) - backwards;
    return (struct step_clock){(uint32_t)move->plan.unit, (uint32_t)lead - 1,
                               (uint32_t)abs(per_tick) + (per_tick == 0)};
}

/* Twice the tick of a step that the move does take. */
ALWAYS_INLINE uint32_t moment_of(struct step_clock clock, int32_t step)
{
    return ((uint32_t)step * clock.unit + clock.bias) / clock.per_tick * 2;
}

ALWAYS_INLINE struct arrival first_arrival(const struct move *move)
{
    const struct step_clock x_clock = clock_of(move, X);
    const struct step_clock y_clock = clock_of(move, Y);
    const struct box own = move->box;
    const struct move_scratch *scratch = move->scratch;
    /* The moment is in the high half, so one comparison picks both. */
    uint64_t first = UINT64_MAX;
    bool is_tie = false;
    size_t at = move->first_obstacle;
    do {
        const struct shape *shape = &scratch->obstacles.items[at].shape;
        const int32_t x_gap = MAX(shape->box.lo[X] - own.hi[X], own.lo[X] - shape->box.hi[X]);
        const int32_t y_gap = MAX(shape->box.lo[Y] - own.hi[Y], own.lo[Y] - shape->box.hi[Y]);
        /* Which axes are apart cannot be predicted, so both are worked out. */
        const uint32_t x = moment_of(x_clock, x_gap) & -(uint32_t)(x_gap > 0);
        const uint32_t y = (moment_of(y_clock, y_gap) + Y) & -(uint32_t)(y_gap > 0);
        const uint64_t moment = LIKELY(are_boxes(shape)) ? MAX(x, y) : 0;
        is_tie |= moment == first >> 32;
        first = MIN(first, moment << 32 | at);
    } while (++at < scratch->obstacles.count);
    return (struct arrival){(uint32_t)(first >> 32), (uint32_t)first, is_tie};
}

/* Where a move is after all steps before a moment. Those of its tick that are still to come are
 * left due. */
struct before_moment {
    vec4 box;
    int32_t remainder[2];
};

ALWAYS_INLINE struct before_moment before_moment(const struct move *move, uint32_t moment)
{
    const int32_t unit = (int32_t)move->plan.unit;
    const int32_t tick = (int32_t)(moment / 2);
    const int32_t per_tick[] = {(int32_t)move->per_tick[X], (int32_t)move->per_tick[Y]};
    const int32_t x_sum = (int32_t)move->remainder[X] + per_tick[X] * tick;
    const int32_t y_sum = (int32_t)move->remainder[Y] + per_tick[Y] * tick;
    const int32_t x = (x_sum - (per_tick[X] & ((int32_t)(moment % 2) - 1))) / unit;
    const int32_t y = (y_sum - per_tick[Y]) / unit;
    return (struct before_moment){vec4_load(&move->box) + vec4_offset(x, y),
                                  {x_sum - x * unit, y_sum - y * unit}};
}

/* The obstacle that a step to `next` reports first, or any if it meets none. */
ALWAYS_INLINE size_t first_to_report(const struct move *move, struct box next, enum axis axis)
{
    const struct move_scratch *scratch = move->scratch;
    uint64_t least = UINT64_MAX;
    size_t first = move->first_obstacle;
    for (size_t at = first; at < scratch->obstacles.count; at++) {
        const struct obstacle *obstacle = &scratch->obstacles.items[at];
        const struct box *box = &obstacle->shape.box;
        const uint64_t rank = rank_by_width(box_shared(*box, next, across(axis)), obstacle->id) |
                              -(uint64_t)!vec4_overlaps(box, vec4_load(&next));
        first += (at - first) & -(size_t)(rank < least);
        least = MIN(rank, least);
    }
    return first;
}

#endif
