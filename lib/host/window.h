/* The window. A frame is drawn at the view's size, and then enlarged with sharp edges. */
#ifndef VG3_HOST_WINDOW_H
#define VG3_HOST_WINDOW_H

#include <SDL.h>
#include <stdbool.h>
#include <vg3obj-host.h>

struct window {
    struct vg3_game *game; /* NULL while it is closed */
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *canvas;   /* the render target, except inside vg3_window_show */
    SDL_Texture *enlarged; /* the canvas at a whole factor, or NULL */
    int factor;            /* that `enlarged` was made for, or 0 */
    SDL_Rect picture;      /* where the canvas was last shown, in the window's pixels */
    SDL_Point pixels;      /* the size of the window then */
};

/* Starts SDL's video and gamepads. Close the window after a failure too. */
int vg3_window_open(struct window *window, struct vg3_game *game);

/* Takes the next event, with the mouse in the pixels of the view. */
bool vg3_window_poll(struct window *window, SDL_Event *event);

bool vg3_window_is_hidden(const struct window *window);

/* Shows what has been drawn. It may wait for the display. */
void vg3_window_show(struct window *window);

/* Gives the display's frames a second. */
int vg3_window_rate(const struct window *window);

void vg3_window_toggle_full_screen(struct window *window);
void vg3_window_close(struct window *window);

#endif
