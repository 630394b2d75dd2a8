/* What a crowd makes of a body's velocity.
 *
 * A body slows down for those ahead of it, and is not pushed by those behind. So no pressure builds
 * up, however deep the crowd is. The speed that it loses goes sideways, to where there is more
 * room. Only an overlap that slowing down has not prevented pushes two apart. */
#ifndef VG3_STEERING_H
#define VG3_STEERING_H

#include "core/base/mix.h"
#include "core/crowd/crowd.h"

/* Shares of a body's room, or of its speed, in 1/256. They are tuned together on the scenes of
 * tests/core/crowds.c. Recordings depend on them. */
enum {
    WHOLE = 256,
    /* With this much ahead of it, a body begins to slow down, and stops. */
    SLOWING_COVER = 16,
    STOPPING_COVER = 96,
    /* It steps aside for a difference between its flanks above the first, at the second times the
     * rest. It does so at full speed until that flank has the third. */
    LEAST_LEAN = 20,
    SIDESTEP_GAIN = 18,
    FREE_FLANK_COVER = 64,
    HEAD_ON_COVER = 28, /* on neither flank is there more */
    /* It stands still rather than creep, which would look like trembling. */
    LEAST_SPEED = 128,
    /* It is pushed by more than the first on one side, or than the second on all four together. */
    PUSHING_COVER = 192,
    CRAMPED_COVER = 448,
    PUSH_RANGE = 128 /* so much more pushes at full speed */
};

enum { TRY_PERIOD = 192, TRY_STEPS = 12 };

/* In 1/1000 pixel a move. */
struct velocity {
    int64_t along[2];
};

static inline int64_t clamp_size(int64_t value, int64_t most)
{
    return MAX(-most, MIN(value, most));
}

/* The share of its speed that a body keeps towards a side with some cover, which is all of it up to
 * `free_cover`. */
static inline int32_t kept_share(int32_t cover, int32_t free_cover)
{
    return (STOPPING_COVER - MAX(free_cover, MIN(cover, STOPPING_COVER))) * WHOLE /
           (STOPPING_COVER - free_cover);
}

/* A buried body cannot tell where there is room, so each one tries a way of its own for a while. */
static inline struct velocity scattering(uint32_t id, uint64_t step, int64_t fastest)
{
    const uint64_t bits = mix(id ^ step / 16 << 32);
    return (struct velocity){{((int64_t)(bits & 255) * 2 - 255) * fastest / 255,
                              ((int64_t)(bits >> 8 & 255) * 2 - 255) * fastest / 255}};
}

/* Now and then a body that is held up tries an open flank. That breaks up arches, and frees one
 * that is wedged on a corner. */
static inline struct velocity trying_flank(int32_t shares[2][2], struct velocity wanted,
                                           struct velocity usual, bool goes_right)
{
    const int64_t x = goes_right ? -wanted.along[Y] : wanted.along[Y];
    const int64_t y = goes_right ? wanted.along[X] : -wanted.along[X];
    const bool is_open = (2 * llabs(x) > llabs(y) && !shares[X][x > 0]) ||
                         (2 * llabs(y) > llabs(x) && !shares[Y][y > 0]);
    return is_open ? (struct velocity){{x, y}} : usual;
}

/* The share of its lost speed that a body turns to its right, or if that is negative to its left.
 */
ALWAYS_INLINE int64_t turn_aside(int32_t shares[2][2], int64_t x, int64_t y, int64_t speed)
{
    const int64_t by_x = (shares[X][1] - shares[X][0]) * y;
    const int64_t by_y = (shares[Y][0] - shares[Y][1]) * x;
    const enum axis across = llabs(x) >= llabs(y) ? Y : X;
    /* One that meets another head on must not wait for ever. With no better side, it keeps right.
     */
    if (MAX(shares[across][0], shares[across][1]) <= HEAD_ON_COVER) {
        return (across == Y ? by_y : by_x) < 0 ? -WHOLE : WHOLE;
    }
    const int64_t lean = (by_x + by_y) / speed;
    return clamp_size((lean - clamp_size(lean, LEAST_LEAN)) * SIDESTEP_GAIN, WHOLE);
}

/* By how much a body is pushed along an axis. One that has a velocity bears much, as pushing it
 * would pass pressure on. None is pushed for the last pixels, or it would be pushed to and fro. */
ALWAYS_INLINE int64_t excess_on(const int32_t shares[2], bool has_velocity, int32_t total,
                                int32_t pixel)
{
    if (LIKELY(has_velocity && total <= CRAMPED_COVER)) {
        return MAX(shares[0], PUSHING_COVER) - MAX(shares[1], PUSHING_COVER);
    }
    const int32_t difference = shares[0] - shares[1];
    const bool is_pressed = !has_velocity && total > PUSHING_COVER;
    return difference -
           clamp_size(difference, is_pressed ? pixel + 1 : MAX(SLOWING_COVER, 2 * pixel));
}

/* Slows a velocity down and turns it aside. `speed` is that of its faster axis, and above 0. */
ALWAYS_INLINE struct velocity avoiding(int32_t shares[2][2], struct velocity wanted, int64_t speed,
                                       int64_t turn)
{
    const int64_t x = wanted.along[X];
    const int64_t y = wanted.along[Y];
    const int64_t x_kept = kept_share(shares[X][x > 0], SLOWING_COVER);
    const int64_t y_kept = kept_share(shares[Y][y > 0], SLOWING_COVER);
    const int64_t lost =
        MIN(((WHOLE - x_kept) * llabs(x) + (WHOLE - y_kept) * llabs(y)) / speed, WHOLE);
    const int64_t x_aside = -y * turn * lost;
    const int64_t y_aside = x * turn * lost;
    const int64_t squared = (int64_t)WHOLE * WHOLE;
    const struct velocity result = {
        {(x * x_kept * squared + x_aside * kept_share(shares[X][x_aside > 0], FREE_FLANK_COVER)) /
             (squared * WHOLE),
         (y * y_kept * squared + y_aside * kept_share(shares[Y][y_aside > 0], FREE_FLANK_COVER)) /
             (squared * WHOLE)}};
    const int64_t goes_on = (llabs(result.along[X]) + llabs(result.along[Y])) * WHOLE >=
                            (llabs(x) + llabs(y)) * LEAST_SPEED;
    return (struct velocity){{result.along[X] * goes_on, result.along[Y] * goes_on}};
}

/* Returns the velocity that a covered body moves by. Only its first move of a step is pushed. */
ALWAYS_INLINE struct velocity steer(const struct crowd *crowd, struct cover *cover, uint32_t id,
                                    struct velocity wanted, bool is_walking)
{
    const int64_t speed = MAX(llabs(wanted.along[X]), llabs(wanted.along[Y]));
    const int32_t side = MIN(cover->size[X], cover->size[Y]);
    const int64_t fastest_push = cover->has_moved ? 0 : (int64_t)MAX(side, 6) * (VGAG3_PIXEL / 5);
    cover->has_moved = true;
    if (UNLIKELY(cover->is_buried)) {
        return scattering(id, crowd->step, fastest_push);
    }
    const uint64_t per_area = ((uint64_t)WHOLE << 32) / ((uint64_t)cover->size[X] * cover->size[Y]);
    int32_t shares[2][2];
    for (int at = 0; at < 4; at++) {
        shares[at / 2][at % 2] = (int32_t)(cover->sides[at / 2][at % 2] * per_area >> 32);
    }
    struct velocity result =
        speed
            ? avoiding(shares, wanted, speed,
                       is_walking ? 0 : turn_aside(shares, wanted.along[X], wanted.along[Y], speed))
            : wanted;
    const uint64_t clock = crowd->step + (uint64_t)id * 157;
    if (UNLIKELY(clock % TRY_PERIOD < TRY_STEPS) && !is_walking &&
        shares[X][wanted.along[X] > 0] + shares[Y][wanted.along[Y] > 0] > 2 * SLOWING_COVER) {
        result = trying_flank(shares, wanted, result, clock / TRY_PERIOD % 2);
    }
    const int32_t total = shares[X][0] + shares[X][1] + shares[Y][0] + shares[Y][1];
    if (UNLIKELY(!speed || total > PUSHING_COVER)) {
        for (enum axis axis = X; axis <= Y; axis++) {
            const int64_t excess = excess_on(shares[axis], speed, total, WHOLE / side);
            result.along[axis] += clamp_size(excess * fastest_push / PUSH_RANGE, fastest_push);
        }
    }
    return result;
}

/* A move's velocity as the game has set it, and as the crowd has. */
struct steered {
    int *values[2];
    int wanted[2], actual[2];
};

static inline struct steered begin_steering(int *x, int *y, struct velocity actual, int most)
{
    const struct steered steered = {
        {x, y},
        {*x, *y},
        {(int)clamp_size(actual.along[X], most), (int)clamp_size(actual.along[Y], most)}};
    *x = steered.actual[X];
    *y = steered.actual[Y];
    return steered;
}

/* Puts the game's velocity back. A bounce turns that away too, and any other change stands. */
static inline void end_steering(const struct steered *steered, int result)
{
    for (int axis = X; axis <= Y && result != VGAG3_COLL_RETURN_DEAD && result != -1; axis++) {
        int *value = steered->values[axis];
        if (*value == steered->actual[axis]) {
            *value = steered->wanted[axis];
        } else if (*value == -steered->actual[axis]) {
            *value = *value < 0 ? -abs(steered->wanted[axis]) : abs(steered->wanted[axis]);
        }
    }
}

#endif
