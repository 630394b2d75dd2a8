#include "host/platform/native_window.h"

SDL_Window *vg3_native_window_create(const char *title, int width, int height)
{
    /* SDL would ask X11 to stop compositing the whole desktop, even for a small window. */
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0", SDL_HINT_DEFAULT);
    return SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                            SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
}

void vg3_native_window_update_size(SDL_Window *window)
{
    (void)window;
}

bool vg3_native_window_is_full_screen(SDL_Window *window)
{
    return SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN;
}

void vg3_native_window_set_full_screen(SDL_Window *window, bool full)
{
    SDL_SetWindowFullscreen(window, full ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}
