/* One frame of a running game: events, steps and drawing. Nothing here sleeps or loops over frames;
 * that is up to platform/main_loop.h. */
#ifndef VG3_HOST_LOOP_H
#define VG3_HOST_LOOP_H

#include "host/app/options.h"
#include "host/online/rollback.h"
#include "host/session/session.h"

#include <SDL.h>

struct loop;

/* Opens the window and the sound device, unless the run is headless. The arguments must last until
 * the loop is freed. */
struct loop *vg3_loop_new(struct vg3_game *game, struct vg3_session *session,
                          const struct options *options);

/* Closes the window. Does nothing for NULL. */
void vg3_loop_free(struct loop *loop);

/* Runs the steps that are due, and draws. A headless frame is one step. Returns the milliseconds
 * until the next frame, or -1 after a failure. */
int vg3_loop_frame(struct loop *loop);

/* Returns true when the game has quit, or has run the steps of --frames. */
bool vg3_loop_is_over(const struct loop *loop);

/* Online, it is the settled steps of the online game. */
uint64_t vg3_loop_steps_run(const struct loop *loop);

/* Has that run the steps from now on. NULL makes the game a local one again. */
void vg3_loop_set_rollback(struct loop *loop, struct rollback *rollback);

/* Online: runs so many steps more, or fewer, one in each of the next frames. It replaces what is
 * left of the last call. */
void vg3_loop_shift_clock(struct loop *loop, int steps);

/* While it is held, a frame in a window runs no steps. */
void vg3_loop_hold(struct loop *loop, bool is_held);

/* `filter` gets each event first, and returns true to keep it from all else. */
void vg3_loop_filter_events(struct loop *loop,
                            bool (*filter)(void *context, const SDL_Event *event), void *context);

/* Shows a short text in a corner for two seconds. A headless run shows nothing. */
void vg3_loop_show_notice(struct loop *loop, const char *text);

/* Writes the best score if it has risen in real play, and prints a failure. */
void vg3_loop_save_best_score(struct loop *loop);

#endif
