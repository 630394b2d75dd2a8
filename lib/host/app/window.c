#include "host/app/window.h"

#include "host/base/allocate.h"
#include "host/base/host.h"
#include "host/draw/frame.h"
#include "host/draw/pictures.h"
#include "host/game/game.h"
#include "host/input/devices.h"
#include "host/platform/native_window.h"

enum { SUBSYSTEMS = SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER, USUAL_RATE = 60, LOWEST_RATE = 20 };

struct window {
    struct vg3_game *game;
    int width, height; /* of the view */
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *target; /* of the view's size; frames for a window of another are drawn into it */
    SDL_Texture *enlarged; /* `target` at a whole factor, or NULL */
    int factor;            /* that `enlarged` was made for, or 0 */
    SDL_Rect picture;      /* where `target` was last shown, in the window's pixels */
    SDL_Point pixels;      /* the size of the window then */
};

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

static SDL_Texture *make_texture(const struct window *window, int factor, SDL_ScaleMode mode)
{
    SDL_Texture *texture = SDL_CreateTexture(
        window->renderer, target_format(&window->game->host->canvas->batch.gl),
        SDL_TEXTUREACCESS_TARGET, window->width * factor, window->height * factor);
    if (texture) {
        SDL_SetTextureScaleMode(texture, mode);
    }
    return texture;
}

static int make_target(struct window *window)
{
    window->target = make_texture(window, 1, SDL_ScaleModeNearest);
    window->game->host->canvas->target = window->target;
    return window->target ? SDL_SetRenderTarget(window->renderer, window->target) : -1;
}

static void drop_enlarged(struct window *window)
{
    if (window->enlarged) {
        SDL_DestroyTexture(window->enlarged);
    }
    window->enlarged = NULL;
    window->factor = 0;
}

static int create(struct window *window, const struct vg3_config *config)
{
    const struct vg3_host *host = window->game->host;
    if (shows_nothing()) {
        return FAIL(ENODEV, "cannot open a window: there is no display; --headless needs none");
    }
    const int scale = first_scale(config);
    window->window =
        vg3_native_window_create(config->title, config->width * scale, config->height * scale);
    /* Naming a render driver in the environment would otherwise turn batching off. */
    SDL_SetHintWithPriority(SDL_HINT_RENDER_BATCHING, "1", SDL_HINT_DEFAULT);
    const Uint32 flags = SDL_RENDERER_PRESENTVSYNC | SDL_RENDERER_TARGETTEXTURE;
    window->renderer = window->window ? SDL_CreateRenderer(window->window, -1, flags) : NULL;
    vg3_frame_set_renderer(host->frame, window->renderer);
    if (!window->renderer || make_target(window) < 0) {
        return FAIL(ENODEV, "cannot open a window: %s", SDL_GetError());
    }
    window->pixels = (SDL_Point){config->width * scale, config->height * scale};
    window->picture = (SDL_Rect){0, 0, window->pixels.x, window->pixels.y};
    /* Otherwise an input method would take held keys for typing. */
    SDL_StopTextInput();
    SDL_ShowCursor(config->cursor ? SDL_DISABLE : SDL_ENABLE);
    const struct picture *icon =
        config->icon ? vg3_pictures_get(host->pictures, config->icon) : NULL;
    if (icon && icon->surface) {
        SDL_SetWindowIcon(window->window, icon->surface);
    }
    return 0;
}

struct window *vg3_window_open(struct vg3_game *game)
{
    if (SDL_InitSubSystem(SUBSYSTEMS) < 0) {
        return FAIL_NULL(ENODEV, "cannot open a window: %s; --headless needs none", SDL_GetError());
    }
    struct window *window = allocate_zeroed(sizeof *window);
    if (!window) {
        SDL_QuitSubSystem(SUBSYSTEMS);
        return NULL;
    }
    const struct vg3_config *config = vg3_game_config(game);
    *window = (struct window){.game = game, .width = config->width, .height = config->height};
    if (create(window, config) < 0) {
        vg3_window_close(window);
        return NULL;
    }
    return window;
}

/* SDL measures the mouse in points, and on a high-DPI display a point is several pixels. */
static void mouse_to_view(const struct window *window, Sint32 *x, Sint32 *y)
{
    const SDL_Rect *picture = &window->picture;
    SDL_Point points;
    SDL_GetWindowSize(window->window, &points.x, &points.y);
    const int64_t across = (int64_t)*x * window->pixels.x / SDL_max(points.x, 1) - picture->x;
    const int64_t down = (int64_t)*y * window->pixels.y / SDL_max(points.y, 1) - picture->y;
    *x = (Sint32)SDL_clamp(across * window->width / picture->w, 0, window->width - 1);
    *y = (Sint32)SDL_clamp(down * window->height / picture->h, 0, window->height - 1);
}

bool vg3_window_poll(struct window *window, SDL_Event *event)
{
    if (!SDL_PollEvent(event)) {
        return false;
    }
    if (event->type == SDL_MOUSEMOTION) {
        mouse_to_view(window, &event->motion.x, &event->motion.y);
    } else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
        mouse_to_view(window, &event->button.x, &event->button.y);
    } else if (event->type == SDL_RENDER_DEVICE_RESET) {
        vg3_frame_set_renderer(window->game->host->frame, window->renderer);
        drop_enlarged(window);
        SDL_DestroyTexture(window->target);
        make_target(window);
    }
    return true;
}

bool vg3_window_is_hidden(const struct window *window)
{
    return SDL_GetWindowFlags(window->window) & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED);
}

/* Returns where the view goes in the window. A whole factor is sharpest, so it is preferred if it
 * leaves a border of no more than a tenth. */
static SDL_Rect fit(SDL_Point room, int width, int height)
{
    double scale = SDL_min((double)room.x / width, (double)room.y / height);
    scale = SDL_floor(scale) >= 0.9 * scale ? SDL_floor(scale) : scale;
    const int shown_width = SDL_max((int)(width * scale), 1);
    const int shown_height = SDL_max((int)(height * scale), 1);
    return (SDL_Rect){(room.x - shown_width) / 2, (room.y - shown_height) / 2, shown_width,
                      shown_height};
}

/* Returns what to copy to the window. At a factor that is not whole, pixels would come out uneven,
 * so they are first enlarged to the next whole one, and that is shrunk smoothly. */
static SDL_Texture *prepare_picture(struct window *window)
{
    if (window->picture.w % window->width == 0) {
        return window->target;
    }
    const int factor = window->picture.w / window->width + 1;
    if (factor != window->factor) {
        drop_enlarged(window);
        window->factor = factor;
        window->enlarged = make_texture(window, factor, SDL_ScaleModeLinear);
    }
    if (!window->enlarged) {
        return window->target;
    }
    SDL_SetRenderTarget(window->renderer, window->enlarged);
    SDL_RenderCopy(window->renderer, window->target, NULL, NULL);
    SDL_SetRenderTarget(window->renderer, NULL);
    return window->enlarged;
}

static bool has_size_of_view(const struct window *window)
{
    return window->pixels.x == window->width && window->pixels.y == window->height;
}

static bool needs_target(const struct window *window)
{
    return !has_size_of_view(window) && vg3_game_config(window->game)->precision != VGAG3_SUBPIXEL;
}

void vg3_window_begin_frame(struct window *window)
{
    SDL_Renderer *renderer = window->renderer;
    SDL_SetRenderTarget(renderer, NULL);
    vg3_native_window_update_size(window->window);
    SDL_GetRendererOutputSize(renderer, &window->pixels.x, &window->pixels.y);
    window->picture = fit(window->pixels, window->width, window->height);
    const bool is_enlarged = !has_size_of_view(window) && !needs_target(window);
    window->game->host->canvas->picture = is_enlarged ? window->picture : (SDL_Rect){0};
    if (needs_target(window)) {
        SDL_SetRenderTarget(renderer, window->target);
    }
}

void vg3_window_show(struct window *window)
{
    SDL_Renderer *renderer = window->renderer;
    if (needs_target(window)) {
        SDL_SetRenderTarget(renderer, NULL);
        SDL_Texture *texture = prepare_picture(window);
        SDL_SetRenderDrawColor(renderer, 0, 0, 0, SDL_ALPHA_OPAQUE);
        SDL_RenderClear(renderer);
        SDL_RenderCopy(renderer, texture, NULL, &window->picture);
    }
    SDL_RenderPresent(renderer);
}

int vg3_window_refresh_rate(const struct window *window)
{
    const int display = SDL_GetWindowDisplayIndex(window->window);
    SDL_DisplayMode mode;
    /* A rate of 0 is one that SDL does not know. */
    return display >= 0 && SDL_GetDesktopDisplayMode(display, &mode) == 0 &&
                   mode.refresh_rate >= LOWEST_RATE
               ? mode.refresh_rate
               : USUAL_RATE;
}

bool vg3_window_is_full_screen(const struct window *window)
{
    return vg3_native_window_is_full_screen(window->window);
}

void vg3_window_set_full_screen(struct window *window, bool full)
{
    vg3_native_window_set_full_screen(window->window, full);
}

void vg3_window_toggle_full_screen(struct window *window)
{
    vg3_window_set_full_screen(window, !vg3_window_is_full_screen(window));
}

void vg3_window_close(struct window *window)
{
    if (!window) {
        return;
    }
    if (window->renderer) {
        vg3_frame_set_renderer(window->game->host->frame, NULL);
        window->game->host->canvas->target = NULL;
        /* SDL leaks a command if a texture is still the target. */
        SDL_SetRenderTarget(window->renderer, NULL);
        SDL_DestroyRenderer(window->renderer);
    }
    if (window->window) {
        SDL_DestroyWindow(window->window);
    }
    vg3_devices_close_pads(window->game->host->devices);
    SDL_QuitSubSystem(SUBSYSTEMS);
    free(window);
}
