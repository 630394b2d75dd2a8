/* The window. A frame is drawn at the view's size, and then enlarged with sharp edges. */
#ifndef VG3_HOST_WINDOW_H
#define VG3_HOST_WINDOW_H

#include <SDL.h>
#include <stdbool.h>
#include <vg3obj-host.h>

struct window;

/* Starts SDL's video and gamepads, and has the game draw into a new window. */
struct window *vg3_window_open(struct vg3_game *game);

/* Call it before the game is freed. Does nothing for NULL. */
void vg3_window_close(struct window *window);

/* Takes the next event, with the mouse in the pixels of the view, or returns false. */
bool vg3_window_poll(struct window *window, SDL_Event *event);

bool vg3_window_is_hidden(const struct window *window);

/* Has the renderer draw straight into the window if that has the view's size or the game
 * wants its resolution, and else into a texture. */
void vg3_window_begin_frame(struct window *window);

/* Shows what has been drawn. On a desktop, SDL may wait here for the display's vertical sync. */
void vg3_window_show(struct window *window);

/* Returns the display's frames a second. */
int vg3_window_refresh_rate(const struct window *window);

bool vg3_window_is_full_screen(const struct window *window);
void vg3_window_set_full_screen(struct window *window, bool full);
void vg3_window_toggle_full_screen(struct window *window);

#endif
