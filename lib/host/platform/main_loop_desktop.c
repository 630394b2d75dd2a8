#include "host/platform/main_loop.h"

#include <SDL.h>

int vg3_main_loop_run(struct main_loop loop)
{
    for (int wait; (wait = loop.frame(loop.context)) != MAIN_LOOP_DONE;) {
        if (wait > 0) {
            SDL_Delay((Uint32)wait);
        }
    }
    return loop.stop(loop.context);
}
