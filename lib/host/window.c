#include "window.h"

#include "host.h"
#include "pictures.h"

#include <string.h>

enum { SUBSYSTEMS = SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER, USUAL_RATE = 60, LOWEST_RATE = 20 };

/* With no display, SDL quietly picks a driver that shows nothing. */
static bool shows_nothing(void)
{
    const char *driver = SDL_GetCurrentVideoDriver();
    const char *wanted = SDL_getenv("SDL_VIDEODRIVER");
    return !(wanted && wanted[0]) &&
           (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0);
}

/* The largest whole factor that leaves some of the desktop free. */
static int first_scale(const struct vg3_config *config)
{
    SDL_Rect desktop;
    if (SDL_GetDisplayUsableBounds(0, &desktop) < 0) {
        return 1;
    }
    return SDL_max(
        1, SDL_min(desktop.w * 9 / 10 / config->width, desktop.h * 9 / 10 / config->height));
}

static SDL_Texture *make_target(const struct window *window, int factor, SDL_ScaleMode mode)
{
    const struct vg3_config *config = &window->game->host->config;
    SDL_Texture *texture =
        SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_TARGET,
                          config->width * factor, config->height * factor);
    if (texture) {
        SDL_SetTextureScaleMode(texture, mode);
    }
    return texture;
}

static int make_canvas(struct window *window)
{
    window->canvas = make_target(window, 1, SDL_ScaleModeNearest);
    return window->canvas ? SDL_SetRenderTarget(window->renderer, window->canvas) : -1;
}

static void drop_enlarged(struct window *window)
{
    if (window->enlarged) {
        SDL_DestroyTexture(window->enlarged);
    }
    window->enlarged = NULL;
    window->factor = 0;
}

int vg3_window_open(struct window *window, struct vg3_game *game)
{
    struct vg3_host *host = game->host;
    const struct vg3_config *config = &host->config;
    if (SDL_InitSubSystem(SUBSYSTEMS) < 0) {
        return FAIL(ENODEV, "cannot open a window: %s; --headless needs none", SDL_GetError());
    }
    window->game = game;
    if (shows_nothing()) {
        return FAIL(ENODEV, "cannot open a window: there is no display; --headless needs none");
    }
    const int scale = first_scale(config);
    window->window = SDL_CreateWindow(config->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      config->width * scale, config->height * scale,
                                      SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    /* Naming a render driver in the environment would otherwise turn batching off. */
    SDL_SetHintWithPriority(SDL_HINT_RENDER_BATCHING, "1", SDL_HINT_DEFAULT);
    const Uint32 wishes = SDL_RENDERER_PRESENTVSYNC | SDL_RENDERER_TARGETTEXTURE;
    window->renderer = window->window ? SDL_CreateRenderer(window->window, -1, wishes) : NULL;
    if (!window->renderer || make_canvas(window) < 0) {
        return FAIL(ENODEV, "cannot open a window: %s", SDL_GetError());
    }
    window->pixels = (SDL_Point){config->width * scale, config->height * scale};
    window->picture = (SDL_Rect){0, 0, window->pixels.x, window->pixels.y};
    host->frame.renderer = window->renderer;
    /* Or an input method would take held keys for typing. */
    SDL_StopTextInput();
    const struct picture *icon =
        config->icon ? vg3_picture_named(&host->assets, config->icon) : NULL;
    if (icon && icon->surface) {
        SDL_SetWindowIcon(window->window, icon->surface);
    }
    return 0;
}

/* The mouse comes in points, of which a pixel may be a part. */
static void into_view(const struct window *window, Sint32 *x, Sint32 *y)
{
    const struct vg3_config *config = &window->game->host->config;
    const SDL_Rect *picture = &window->picture;
    SDL_Point points;
    SDL_GetWindowSize(window->window, &points.x, &points.y);
    const int64_t across = (int64_t)*x * window->pixels.x / SDL_max(points.x, 1) - picture->x;
    const int64_t down = (int64_t)*y * window->pixels.y / SDL_max(points.y, 1) - picture->y;
    *x = (Sint32)SDL_clamp(across * config->width / picture->w, 0, config->width - 1);
    *y = (Sint32)SDL_clamp(down * config->height / picture->h, 0, config->height - 1);
}

bool vg3_window_poll(struct window *window, SDL_Event *event)
{
    if (!SDL_PollEvent(event)) {
        return false;
    }
    if (event->type == SDL_MOUSEMOTION) {
        into_view(window, &event->motion.x, &event->motion.y);
    } else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
        into_view(window, &event->button.x, &event->button.y);
    } else if (event->type == SDL_RENDER_DEVICE_RESET) {
        vg3_frame_drop_textures(window->game);
        drop_enlarged(window);
        SDL_DestroyTexture(window->canvas);
        make_canvas(window);
    }
    return true;
}

bool vg3_window_is_hidden(const struct window *window)
{
    return SDL_GetWindowFlags(window->window) & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED);
}

/* A whole factor is sharpest, and is worth a border of up to a tenth. */
static SDL_Rect fit(SDL_Point room, int width, int height)
{
    double scale = SDL_min((double)room.x / width, (double)room.y / height);
    scale = SDL_floor(scale) >= 0.9 * scale ? SDL_floor(scale) : scale;
    const int shown_width = SDL_max((int)(width * scale), 1);
    const int shown_height = SDL_max((int)(height * scale), 1);
    return (SDL_Rect){(room.x - shown_width) / 2, (room.y - shown_height) / 2, shown_width,
                      shown_height};
}

/* Gives what to copy to the window. At a factor that is not whole, pixels would come out uneven,
 * so they are first enlarged to the next whole one, and that is shrunk smoothly. */
static SDL_Texture *prepare_picture(struct window *window)
{
    const struct vg3_config *config = &window->game->host->config;
    if (window->picture.w % config->width == 0) {
        return window->canvas;
    }
    const int factor = window->picture.w / config->width + 1;
    if (factor != window->factor) {
        drop_enlarged(window);
        window->factor = factor;
        window->enlarged = make_target(window, factor, SDL_ScaleModeLinear);
    }
    if (!window->enlarged) {
        return window->canvas;
    }
    SDL_SetRenderTarget(window->renderer, window->enlarged);
    SDL_RenderCopy(window->renderer, window->canvas, NULL, NULL);
    SDL_SetRenderTarget(window->renderer, NULL);
    return window->enlarged;
}

void vg3_window_show(struct window *window)
{
    const struct vg3_config *config = &window->game->host->config;
    SDL_Renderer *renderer = window->renderer;
    SDL_SetRenderTarget(renderer, NULL);
    SDL_GetRendererOutputSize(renderer, &window->pixels.x, &window->pixels.y);
    window->picture = fit(window->pixels, config->width, config->height);
    SDL_Texture *texture = prepare_picture(window);
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(renderer);
    SDL_RenderCopy(renderer, texture, NULL, &window->picture);
    SDL_RenderPresent(renderer);
    SDL_SetRenderTarget(renderer, window->canvas);
}

int vg3_window_rate(const struct window *window)
{
    const int display = SDL_GetWindowDisplayIndex(window->window);
    SDL_DisplayMode mode;
    /* A rate of 0 is one that SDL does not know. */
    return display >= 0 && SDL_GetDesktopDisplayMode(display, &mode) == 0 &&
                   mode.refresh_rate >= LOWEST_RATE
               ? mode.refresh_rate
               : USUAL_RATE;
}

void vg3_window_toggle_full_screen(struct window *window)
{
    const bool full = SDL_GetWindowFlags(window->window) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(window->window, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

void vg3_window_close(struct window *window)
{
    if (!window->game) {
        return;
    }
    if (window->renderer) {
        vg3_frame_drop_textures(window->game);
        window->game->host->frame.renderer = NULL;
        /* SDL leaks a command if the canvas is still the target. */
        SDL_SetRenderTarget(window->renderer, NULL);
        SDL_DestroyRenderer(window->renderer);
    }
    if (window->window) {
        SDL_DestroyWindow(window->window);
    }
    vg3_devices_free(&window->game->host->devices);
    SDL_QuitSubSystem(SUBSYSTEMS);
    window->game = NULL;
}
