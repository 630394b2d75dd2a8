/* When a straight move makes its one pixel steps on one axis. Moves and swept queries share this,
 * so that both take the same way.
 *
 * Each tick adds `per_tick` to a remainder, and each full `unit` of that, either way, is a step. */
#ifndef VG3_STEP_TIMING_H
#define VG3_STEP_TIMING_H

#include <stdint.h>
#include <stdlib.h>

struct step_timing {
    int64_t remainder; /* less than a unit either way */
    int64_t per_tick;  /* at most a unit either way */
    int64_t unit;
};

/* The pixels, with their sign, that so many ticks cover. Division rounds towards 0, as steps do. */
static inline int32_t pixels_after(struct step_timing timing, int64_t ticks)
{
    return (int32_t)((timing.remainder + timing.per_tick * ticks) / timing.unit);
}

static inline int64_t remainder_after(struct step_timing timing, int64_t ticks)
{
    return (timing.remainder + timing.per_tick * ticks) % timing.unit;
}

/* The tick, from 1, of the `step`th step, from 1. `per_tick` must not be 0. */
static inline int64_t tick_of_step(struct step_timing timing, int64_t step)
{
    const int64_t backwards = timing.per_tick >> 63;
    const int64_t ahead = (timing.remainder ^ backwards) - backwards;
    return (step * timing.unit - ahead - 1) / llabs(timing.per_tick) + 1;
}

#endif
