/* The page lays the canvas out, and SDL's window follows it pixel for pixel. SDL's own resizing
 * rounds to CSS pixels, which blurs the picture at a ratio such as 1.25. */
#include "host/platform/native_window.h"

#include "host/platform/page_web.h"

SDL_Window *vg3_native_window_create(const char *title, int width, int height)
{
    /* Animation frames set the pace. Without WebGL, SDL would wait for the display in a loop. */
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "0");
    SDL_Window *window = SDL_CreateWindow(title, 0, 0, width, height, 0);
    if (window) {
        vg3_native_window_update_size(window);
    }
    return window;
}

void vg3_native_window_update_size(SDL_Window *window)
{
    const SDL_Point wanted = {vg3_page_width(), vg3_page_height()};
    SDL_Point size;
    SDL_GetWindowSize(window, &size.x, &size.y);
    if (wanted.x > 0 && wanted.y > 0 && (size.x != wanted.x || size.y != wanted.y)) {
        SDL_SetWindowSize(window, wanted.x, wanted.y);
    }
}

bool vg3_native_window_is_full_screen(SDL_Window *window)
{
    (void)window;
    return vg3_page_is_full_screen();
}

void vg3_native_window_set_full_screen(SDL_Window *window, bool full)
{
    (void)window;
    vg3_page_set_full_screen(full);
}
