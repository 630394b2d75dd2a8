#include "host/platform/main_loop.h"

#include "host/platform/clock.h"
#include "host/platform/page_web.h"

#include <SDL.h>

/* A run with no window does not wait for the display, but must let the page respond. */
enum { HEADLESS_MILLISECONDS = 50 };

static struct main_loop running;

static void frame(void)
{
    const uint64_t until = vg3_clock_milliseconds() + HEADLESS_MILLISECONDS;
    int wait;
    do {
        wait = running.frame(running.context);
    } while (wait == 0 && !SDL_WasInit(SDL_INIT_VIDEO) && vg3_clock_milliseconds() < until);
    if (wait == MAIN_LOOP_DONE) {
        vg3_page_end(running.stop(running.context));
    }
}

static void suspend(void)
{
    running.suspend(running.context);
}

int vg3_main_loop_run(struct main_loop loop)
{
    running = loop;
    vg3_page_run(frame, suspend);
}
