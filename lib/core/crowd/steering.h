/* What a crowd makes of a body's velocity.
 *
 * A body slows down for those ahead of it, and is not pushed by those behind. So no pressure builds
 * up, however deep the crowd is. The speed that it loses goes sideways, to where there is more
 * room. Only an overlap that slowing down has not prevented pushes two apart.
 *
 * All but the push is worked out for eight bodies at once, and with no branch. */
#ifndef VG3_STEERING_H
#define VG3_STEERING_H

#include "core/base/mix.h"
#include "core/crowd/crowd.h"

/* Shares of a body's room, or of its speed. They are tuned together on the scenes of
 * tests/core/crowds.c. Recordings depend on them. */
enum {
    /* With this much ahead of it, a body begins to slow down, and stops. */
    SLOWING_COVER = 8,
    STOPPING_COVER = 48,
    /* It steps aside for a difference between its flanks above the first, at the second times the
     * rest. It does so at full speed until that flank has the third. */
    LEAST_LEAN = 10,
    SIDESTEP_GAIN = 16,
    FREE_FLANK_COVER = 32,
    HEAD_ON_COVER = 14, /* on neither flank is there more */
    /* It is pushed by more than the first on one side, or than the second on all four together. */
    PUSHING_COVER = 96,
    CRAMPED_COVER = 224,
    PUSH_RANGE = 64 /* so much more pushes at full speed */
};

/* A try lasts for the first steps of a period. A flank counts as open up to a cover, which is
 * higher at the very start: those that block each other in a door overlap on their flanks too. */
enum { TRY_PERIOD = 256, TRY_STEPS = 24, OPEN_COVER = 4, FIRST_STEPS = 2, FIRST_OPEN_COVER = 32 };

/* The fastest velocity that a lane can steer. */
enum { MAX_LANE_SPEED = 8191 };

/* Eight bodies. */
struct steering {
    vec8 shares[2][2];
    vec8 wanted[2]; /* their velocities */
    vec8 clock;     /* from try_clock */
};

/* Each body tries a flank at a time of its own, and each flank in turn. */
ALWAYS_INLINE vec8 try_clock(uint64_t step, vec8 ids)
{
    return (vec8)(((unsigned_vec8)ids * 157 + (uint16_t)step) % (2 * TRY_PERIOD));
}

/* A share of -WHOLE..WHOLE of a velocity, rounded down. */
ALWAYS_INLINE vec8 share_of(vec8 velocity, vec8 share)
{
    return vec8_high_product(velocity * 4, share * (65536 / 4 / WHOLE));
}

/* The cover on the side of an axis to which a velocity leads. */
ALWAYS_INLINE vec8 cover_ahead(const struct steering *bodies, enum axis axis, vec8 velocity)
{
    return vec8_select(velocity > 0, bodies->shares[axis][1], bodies->shares[axis][0]);
}

/* The share of its speed that a body keeps towards a side with some cover, which is all of it up to
 * `free_cover`. */
ALWAYS_INLINE vec8 kept_share(vec8 cover, int16_t free_cover)
{
    const int16_t range = (int16_t)(STOPPING_COVER - free_cover);
    const vec8 room = vec8_min(vec8_max(STOPPING_COVER - cover, (vec8){0}), vec8_all(range));
    return room * (int16_t)((WHOLE * 64 + range - 1) / range) >> 6;
}

/* In which direction bodies want to go. */
struct heading {
    vec8 is_along_x; /* at least as much as along y */
    vec8 weights[2]; /* of each axis: 4 for the faster one, and 0..4 for the other */
};

ALWAYS_INLINE struct heading heading_of(vec8 x_speed, vec8 y_speed)
{
    const vec8 slower = vec8_min(x_speed, y_speed);
    const vec8 eighth = vec8_max(x_speed, y_speed) >> 3;
    const vec8 weight = -((slower > eighth) + (slower > 3 * eighth) + (slower > 5 * eighth) +
                          (slower > 7 * eighth));
    const vec8 is_along_x = x_speed >= y_speed;
    return (struct heading){is_along_x,
                            {vec8_max(weight, is_along_x & 4), vec8_max(weight, ~is_along_x & 4)}};
}

/* The share of its lost speed that a body turns to its right, or if that is negative to its left.
 */
ALWAYS_INLINE vec8 turn_aside(const struct steering *bodies, struct heading heading)
{
    const vec8(*shares)[2] = bodies->shares;
    const vec8 by_x =
        vec8_negated_if(bodies->wanted[Y] < 0, shares[X][1] - shares[X][0]) * heading.weights[Y];
    const vec8 by_y =
        vec8_negated_if(bodies->wanted[X] < 0, shares[Y][0] - shares[Y][1]) * heading.weights[X];
    const vec8 lean = by_x + by_y;
    const vec8 turn =
        vec8_clamped((lean - vec8_clamped(lean, 4 * LEAST_LEAN)) * (SIDESTEP_GAIN / 4), WHOLE);
    /* One that meets another head on must not wait for ever. With no better side, it keeps right.
     */
    const vec8 flanks = vec8_select(heading.is_along_x, vec8_max(shares[Y][0], shares[Y][1]),
                                    vec8_max(shares[X][0], shares[X][1]));
    /* The slower axis counts only near a diagonal, or a chaser would slide to and fro on its prey.
     */
    const vec8 goes_left =
        (by_y & (heading.weights[X] > 2)) + (by_x & (heading.weights[Y] > 2)) < 0;
    return vec8_select(flanks > HEAD_ON_COVER, turn, vec8_negated_if(goes_left, vec8_all(WHOLE)));
}

/* Now and then a body that is held up tries an open flank. That breaks up arches, and frees one
 * that is wedged on a corner. */
ALWAYS_INLINE void try_flank(const struct steering *bodies, vec8 is_held_up, vec8 velocity[2])
{
    const vec8 phase = bodies->clock & (TRY_PERIOD - 1);
    const vec8 most = OPEN_COVER + ((phase < FIRST_STEPS) & (FIRST_OPEN_COVER - OPEN_COVER));
    const vec8 goes_right = bodies->clock >= TRY_PERIOD;
    const vec8 x = vec8_negated_if(goes_right, bodies->wanted[Y]);
    const vec8 y = vec8_negated_if(~goes_right, bodies->wanted[X]);
    const vec8 x_speed = vec8_abs(bodies->wanted[Y]);
    const vec8 y_speed = vec8_abs(bodies->wanted[X]);
    const vec8 is_open = ((2 * x_speed > y_speed) & (cover_ahead(bodies, X, x) <= most)) |
                         ((2 * y_speed > x_speed) & (cover_ahead(bodies, Y, y) <= most));
    const vec8 tries = is_held_up & is_open & (phase < TRY_STEPS);
    velocity[X] = vec8_select(tries, x, velocity[X]);
    velocity[Y] = vec8_select(tries, y, velocity[Y]);
}

/* Slows bodies down and, if they `may_turn`, turns them aside. With no cover, nothing changes. */
ALWAYS_INLINE void avoid(const struct steering *bodies, bool may_turn, vec8 velocity[2])
{
    const vec8 x = bodies->wanted[X];
    const vec8 y = bodies->wanted[Y];
    const struct heading heading = heading_of(vec8_abs(x), vec8_abs(y));
    const vec8 x_ahead = cover_ahead(bodies, X, x);
    const vec8 y_ahead = cover_ahead(bodies, Y, y);
    const vec8 x_kept = kept_share(x_ahead, SLOWING_COVER);
    const vec8 y_kept = kept_share(y_ahead, SLOWING_COVER);
    velocity[X] = share_of(x, x_kept);
    velocity[Y] = share_of(y, y_kept);
    if (may_turn) {
        const vec8 lost = vec8_min(
            ((WHOLE - x_kept) * heading.weights[X] + (WHOLE - y_kept) * heading.weights[Y]) >> 2,
            vec8_all(WHOLE));
        const vec8 aside = share_of(turn_aside(bodies, heading), lost);
        const vec8 x_aside = share_of(-y, aside);
        const vec8 y_aside = share_of(x, aside);
        velocity[X] +=
            share_of(x_aside, kept_share(cover_ahead(bodies, X, x_aside), FREE_FLANK_COVER));
        velocity[Y] +=
            share_of(y_aside, kept_share(cover_ahead(bodies, Y, y_aside), FREE_FLANK_COVER));
    }
    /* It stands still rather than go at less than half its speed, which would look like trembling.
     */
    const vec8 creeps =
        vec8_abs(velocity[X]) + vec8_abs(velocity[Y]) < (vec8_abs(x) + vec8_abs(y)) >> 1;
    velocity[X] &= ~creeps;
    velocity[Y] &= ~creeps;
    if (may_turn) {
        try_flank(bodies, x_ahead + y_ahead > 2 * SLOWING_COVER, velocity);
    }
}

/* Whether a push may be added to what `avoid` returns, or the body is buried. */
ALWAYS_INLINE vec8 may_be_pushed(const struct steering *bodies)
{
    const vec8(*shares)[2] = bodies->shares;
    const vec8 total = shares[X][0] + shares[X][1] + shares[Y][0] + shares[Y][1];
    const vec8 most =
        vec8_max(vec8_max(shares[X][0], shares[X][1]), vec8_max(shares[Y][0], shares[Y][1]));
    const vec8 rests = (bodies->wanted[X] | bodies->wanted[Y]) == 0;
    return (total > (~rests & CRAMPED_COVER)) | (most > PUSHING_COVER);
}

/* In 1/1000 pixel a move. */
struct velocity {
    int64_t along[2];
};

static inline int64_t clamp_size(int64_t value, int64_t most)
{
    return MAX(-most, MIN(value, most));
}

/* Returns the velocity that a crowded body at `box` moves by. Only its first move of a step is
 * pushed. */
struct velocity vg3_steer(struct crowd *crowd, const struct vg3_ofunc_object *object,
                          struct box box, struct velocity wanted, bool is_walking);

#endif
