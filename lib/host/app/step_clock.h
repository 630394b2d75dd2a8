/* The fixed time step: how many steps each frame runs, whatever the rate of the display. */
#ifndef VG3_HOST_STEP_CLOCK_H
#define VG3_HOST_STEP_CLOCK_H

#include <stdint.h>

struct step_clock {
    uint64_t frame_start; /* on SDL's performance counter */
    /* How far the clock is ahead of the world, in the counter's ticks times the steps a second. In
     * that unit a step is as long as the counter's frequency, so nothing is rounded. */
    uint64_t ahead;
};

void vg3_step_clock_start(struct step_clock *clock);

/* Call it at the start of each frame. Returns how many steps are due. */
int vg3_step_clock_advance(struct step_clock *clock);

/* Returns how much of the time until the next step has passed, from 0 to below `whole`. */
int vg3_step_clock_phase(const struct step_clock *clock, int whole);

/* Returns the milliseconds until the next frame of a display with that rate. Vertical sync may not
 * work, and a hidden window has none. Where it works, this is 0 after the frame has been shown. */
int vg3_step_clock_time_left(const struct step_clock *clock, int frames_per_second);

#endif
