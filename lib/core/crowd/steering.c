#include "core/crowd/steering.h"

/* The other lanes are of no account. */
ALWAYS_INLINE vec8 in_first_lane(int64_t number)
{
    return (vec8){(int16_t)number};
}

/* A buried body cannot tell where there is room, so each one tries a way of its own for a while. */
static struct velocity scattering(uint32_t id, uint64_t step, int64_t fastest)
{
    const uint64_t bits = mix(id ^ step / 16 << 32);
    return (struct velocity){{((int64_t)(bits & 255) * 2 - 255) * fastest / 255,
                              ((int64_t)(bits >> 8 & 255) * 2 - 255) * fastest / 255}};
}

/* By how much a body is pushed along an axis. One that has a velocity bears much, as pushing it
 * would pass pressure on. None is pushed for the last pixels, or it would be pushed to and fro. */
static int64_t excess_on(const struct cover *cover, enum axis axis, int32_t side, bool has_velocity)
{
    const int16_t(*shares)[2] = cover->shares;
    const int32_t total = shares[X][0] + shares[X][1] + shares[Y][0] + shares[Y][1];
    if (has_velocity && total <= CRAMPED_COVER) {
        return MAX(shares[axis][0], PUSHING_COVER) - MAX(shares[axis][1], PUSHING_COVER);
    }
    const int32_t pixel = WHOLE / side;
    const int32_t difference = shares[axis][0] - shares[axis][1];
    const bool is_pressed = !has_velocity && total > PUSHING_COVER;
    return difference -
           clamp_size(difference, is_pressed ? pixel + 1 : MAX(SLOWING_COVER, 2 * pixel));
}

struct velocity vg3_steer(struct crowd *crowd, const struct vg3_ofunc_object *object,
                          struct box box, struct velocity wanted, bool is_walking)
{
    const uint32_t id = id_of(object);
    const size_t at = instance_of(object)->position - crowd->first_position;
    const struct cover *cover = &crowd->covers.items[at];
    const uint32_t shorter = MIN(MIN(body_side(box, X), body_side(box, Y)), MAX_BODY_SIDE);
    const int32_t side = (int32_t)(shorter + 2U * margin_of(shorter)); /* of its room */
    const int64_t fastest_push = crowd->is_unmoved.items[at] ? MAX(side, 6) * (VGAG3_PIXEL / 5) : 0;
    crowd->is_unmoved.items[at] = false;
    if (UNLIKELY(cover->shares[X][0] == BURIED)) {
        return scattering(id, crowd->step, fastest_push);
    }
    /* A velocity too fast for a lane is steered in larger units, and keeps the rest if it is whole.
     */
    const int64_t speed = MAX(llabs(wanted.along[X]), llabs(wanted.along[Y]));
    int64_t unit = 1;
    struct velocity in_units = wanted;
    if (UNLIKELY(speed > MAX_LANE_SPEED)) {
        unit = speed / MAX_LANE_SPEED + 1;
        in_units = (struct velocity){{wanted.along[X] / unit, wanted.along[Y] / unit}};
    }
    const struct steering body = {
        {{in_first_lane(cover->shares[X][0]), in_first_lane(cover->shares[X][1])},
         {in_first_lane(cover->shares[Y][0]), in_first_lane(cover->shares[Y][1])}},
        {in_first_lane(in_units.along[X]), in_first_lane(in_units.along[Y])},
        try_clock(crowd->step, in_first_lane(id & INT16_MAX))};
    vec8 avoiding[2];
    avoid(&body, !is_walking, avoiding);
    struct velocity result;
    for (enum axis axis = X; axis <= Y; axis++) {
        result.along[axis] = UNLIKELY(unit > 1) && avoiding[axis][0] == in_units.along[axis]
                                 ? wanted.along[axis]
                                 : avoiding[axis][0] * unit;
    }
    if (UNLIKELY(may_be_pushed(&body)[0])) {
        for (enum axis axis = X; axis <= Y; axis++) {
            result.along[axis] += clamp_size(
                excess_on(cover, axis, side, speed > 0) * fastest_push / PUSH_RANGE, fastest_push);
        }
    }
    return result;
}
