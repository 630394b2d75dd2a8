#include "core/motion/slip.h"

#include "core/base/wide.h"
#include "core/motion/nearby.h"
#include "core/motion/pixel_step.h"

enum { LONGEST_SLIP = 64 };

/* How the mover lies to the obstacle on one axis. The line at right angles to their surfaces, where
 * they meet, has `gap / size^2` as its share on this axis. */
struct bearing {
    int64_t gap;   /* in half pixels, from the middle of what is round or the edge of a box */
    uint64_t size; /* of those that are round, added up */
};

static struct bearing bearing_on(const struct move *move, enum axis axis)
{
    const struct box own = move->box;
    const struct box other = move->slip_shape.box;
    const int64_t own_size = (int64_t)own.hi[axis] - own.lo[axis] + 1;
    const int64_t other_size = (int64_t)other.hi[axis] - other.lo[axis] + 1;
    const int64_t round_size = (move->slip_shape.is_mover_round ? own_size : 0) +
                               (move->slip_shape.kind == SHAPE_ROUND ? other_size : 0);
    const int64_t flat_size = own_size + other_size - round_size;
    const int64_t offset = (int64_t)own.lo[axis] + own.hi[axis] - other.lo[axis] - other.hi[axis];
    return (struct bearing){offset - MAX(-flat_size, MIN(offset, flat_size)), (uint64_t)round_size};
}

/* The delta along a step, which is below 0 if the mover heads the other way. */
static int64_t delta_along(const struct move *move, int side)
{
    return (int64_t)*move->plan.delta[axis_of(side)] * direction_of(side);
}

/* The side that a step away from the obstacle's middle strikes, if the mover's velocity along their
 * surfaces leads that way; or 0. */
static int way_aside(const struct move *move, int side)
{
    const struct bearing ahead = bearing_on(move, axis_of(side));
    const struct bearing beside = bearing_on(move, across(axis_of(side)));
    const int aside = side_struck(across(axis_of(side)), beside.gap > 0);
    const int64_t forward = MAX(delta_along(move, side), 0);
    const int64_t against = MAX(-delta_along(move, aside), 0);
    return wide_is_less(
               wide_product((uint64_t)(against * llabs(ahead.gap)), beside.size * beside.size),
               wide_product((uint64_t)(forward * llabs(beside.gap)), ahead.size * ahead.size))
               ? aside
               : 0;
}

/* The steps aside that take a step past its obstacle, if they and then the step are free; or 0. */
static int length_of_slip(struct move *move, int side, int aside)
{
    struct box next = box_stepped(move->box, side);
    for (int length = 1; length <= LONGEST_SLIP; length++) {
        next = box_stepped(next, aside);
        if (!shape_overlaps(move->slip_shape, next)) {
            return rect_is_valid(rect_of(next), (int)move->ticks + 1)
                       ? vg3_detour_length(move, side, SOLIDS, aside, SOLIDS, length)
                       : 0;
        }
    }
    return 0;
}

/* A step of a slip does not slip again. */
static int attempt_without_slip(struct move *move, int side, bool *is_taken)
{
    const int result = vg3_attempt_step(move, side, is_taken);
    return result == MAY_SLIP ? vg3_refuse_slip(move) : result;
}

int vg3_slip(struct move *move, int side, bool *is_taken)
{
    /* It may have been a step of a nudge that was blocked. */
    const int aside = move->slip_side == side ? way_aside(move, side) : 0;
    const int length = aside ? length_of_slip(move, side, aside) : 0;
    if (move->is_out_of_memory) {
        return FAIL(NO_MEMORY);
    }
    if (length == 0) {
        return vg3_refuse_slip(move);
    }
    if (!heads_into(move, aside)) {
        move->remainder[axis_of(aside)] = 0;
    }
    renew_per_tick(move);
    /* A mover that heads firmly against them would undo single steps. */
    const int steps = -2 * delta_along(move, aside) > delta_along(move, side) ? length : 1;
    for (int step = 0; step < steps; step++) {
        bool is_aside = false;
        const int result = attempt_without_slip(move, aside, &is_aside);
        if (result != GOING_ON || !is_aside) {
            return result;
        }
    }
    return steps == length ? attempt_without_slip(move, side, is_taken) : GOING_ON;
}
