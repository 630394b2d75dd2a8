/* What differs between a desktop's window and the canvas of a web page. */
#ifndef VG3_HOST_NATIVE_WINDOW_H
#define VG3_HOST_NATIVE_WINDOW_H

#include <SDL.h>
#include <stdbool.h>

/* The size is only a wish. Returns NULL with SDL's error set. */
SDL_Window *vg3_native_window_create(const char *title, int width, int height);

/* Call it before each frame: it tells SDL of a change in size that SDL does not see by itself. */
void vg3_native_window_update_size(SDL_Window *window);

/* A browser goes full screen only at the player's next input. Until then that counts as done. */
bool vg3_native_window_is_full_screen(SDL_Window *window);
void vg3_native_window_set_full_screen(SDL_Window *window, bool full);

#endif
