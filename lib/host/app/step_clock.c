#include "host/app/step_clock.h"

#include <SDL.h>
#include <vg3obj-host.h>

/* A slow frame is made up for with at most so many steps. */
enum { MAX_STEPS_PER_FRAME = 4 };

/* A longer gap than this, as when the window is dragged, is not made up for at all. */
enum { STALL_STEPS = VGAG3_STEPS_PER_SECOND / 4 };

void vg3_step_clock_start(struct step_clock *clock)
{
    *clock = (struct step_clock){.frame_start = SDL_GetPerformanceCounter()};
}

int vg3_step_clock_advance(struct step_clock *clock)
{
    const uint64_t step = SDL_GetPerformanceFrequency();
    const uint64_t now = SDL_GetPerformanceCounter();
    const uint64_t elapsed = (now - clock->frame_start) * VGAG3_STEPS_PER_SECOND;
    clock->frame_start = now;
    clock->ahead += elapsed > STALL_STEPS * step ? step : elapsed;
    const uint64_t due = clock->ahead / step;
    clock->ahead %= step;
    return (int)SDL_min(due, MAX_STEPS_PER_FRAME);
}

int vg3_step_clock_phase(const struct step_clock *clock, int whole)
{
    return (int)(clock->ahead * (uint64_t)whole / SDL_GetPerformanceFrequency());
}

int vg3_step_clock_time_left(const struct step_clock *clock, int frames_per_second)
{
    const uint64_t spent =
        (SDL_GetPerformanceCounter() - clock->frame_start) * 1000 / SDL_GetPerformanceFrequency();
    const uint64_t period = 1000 / (uint64_t)frames_per_second;
    /* A millisecond early, since a sleep tends to take longer than it is asked to. */
    return spent + 1 < period ? (int)(period - spent - 1) : 0;
}
