/* Running a game's steps: as fast as they go, or in time with the clock in a window. */
#ifndef VG3_HOST_LOOP_H
#define VG3_HOST_LOOP_H

#include "options.h"
#include "window.h"

enum { NOTICE_SIZE = 128 };

struct loop {
    struct vg3_game *game;
    struct vg3_session *session;
    const struct options *options;
    struct window window;
    uint64_t steps;      /* run so far */
    uint64_t next_retry; /* the step from which assets that failed are tried again */

    bool paused, rewinding;
    int single_steps; /* asked for while paused */
    bool inspecting;  /* time has moved during this pause */
    char notice[NOTICE_SIZE];
    uint64_t notice_until; /* in SDL's ticks */
};

int vg3_loop_headless(struct loop *loop);

/* Opens the window and the sound device, and leaves them open. */
int vg3_loop_windowed(struct loop *loop);

/* Acts on an event: the game's own bindings come first, and then the host's keys. */
void vg3_loop_handle(struct loop *loop, const SDL_Event *event);

#endif
