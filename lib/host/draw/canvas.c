#include "host/draw/canvas.h"

#include "host/base/allocate.h"
#include "host/base/host.h"
#include "host/draw/color.h"

struct canvas {
    SDL_Renderer *renderer; /* the window's, or one on `surface`; NULL until there is one */
    SDL_Surface *surface;
    bool is_software; /* the renderer has no graphics card behind it */

    bool is_drawing;
    struct vg3_rect view; /* its size is the screen's */
    bool on_screen;
    struct vg3_point lag;
    struct saved_error error; /* its `errnum` is 0 while there is none */
};

struct canvas *vg3_canvas_new(int width, int height)
{
    struct canvas *canvas = allocate_zeroed(sizeof *canvas);
    if (canvas) {
        canvas->view = (struct vg3_rect){0, 0, width, height};
    }
    return canvas;
}

void vg3_canvas_free(struct canvas *canvas)
{
    if (canvas && canvas->surface) {
        SDL_DestroyRenderer(canvas->renderer);
        SDL_FreeSurface(canvas->surface);
    }
    free(canvas);
}

void vg3_canvas_set_renderer(struct canvas *canvas, SDL_Renderer *renderer)
{
    canvas->renderer = renderer;
}

/* The software renderer needs no SDL_Init. */
int vg3_canvas_ensure_renderer(struct canvas *canvas)
{
    if (canvas->renderer) {
        return 0;
    }
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, canvas->view.w, canvas->view.h, 32,
                                                          SDL_PIXELFORMAT_RGB888);
    canvas->renderer = surface ? SDL_CreateSoftwareRenderer(surface) : NULL;
    if (!canvas->renderer) {
        SDL_FreeSurface(surface);
        return FAIL(ENOMEM, "cannot draw: %s", SDL_GetError());
    }
    canvas->surface = surface;
    return 0;
}

SDL_Renderer *vg3_canvas_renderer(const struct canvas *canvas)
{
    return canvas->renderer;
}

void vg3_canvas_begin(struct canvas *canvas, struct vg3_point view, uint32_t background)
{
    SDL_RendererInfo info = {0};
    SDL_GetRendererInfo(canvas->renderer, &info);
    canvas->is_software = info.flags & SDL_RENDERER_SOFTWARE;
    canvas->is_drawing = true;
    canvas->view.x = view.x;
    canvas->view.y = view.y;
    canvas->error.errnum = 0;
    vg3_canvas_set_color(canvas, background | 0xff000000U);
    SDL_RenderClear(canvas->renderer);
}

void vg3_canvas_note_error(struct canvas *canvas, int errnum, const char *text)
{
    if (!canvas->error.errnum) {
        canvas->error.errnum = errnum;
        SDL_strlcpy(canvas->error.text, text, sizeof canvas->error.text);
    }
}

int vg3_canvas_end(struct canvas *canvas)
{
    canvas->is_drawing = false;
    return canvas->error.errnum ? FAIL(canvas->error.errnum, "%s", canvas->error.text) : 0;
}

bool vg3_canvas_is_drawing(const struct canvas *canvas)
{
    return canvas->is_drawing;
}

struct vg3_rect vg3_canvas_view(const struct canvas *canvas)
{
    return canvas->view;
}

void vg3_canvas_set_coordinates(struct canvas *canvas, bool on_screen, struct vg3_point lag)
{
    canvas->on_screen = on_screen;
    canvas->lag = lag;
}

void VG3_draw_on_screen(struct vg3_game *game, int on_screen)
{
    if (check_game(game)) {
        game->host->canvas->on_screen = on_screen != 0;
    }
}

struct area vg3_canvas_to_screen(const struct canvas *canvas, struct vg3_rect rect)
{
    struct area area = {rect.x, rect.y, rect.w, rect.h};
    if (!canvas->on_screen) {
        area.x -= (int64_t)canvas->view.x + canvas->lag.x;
        area.y -= (int64_t)canvas->view.y + canvas->lag.y;
    }
    return area;
}

bool vg3_canvas_clip(const struct canvas *canvas, struct area area, SDL_Rect *part)
{
    const int64_t left = SDL_max(area.x, 0);
    const int64_t top = SDL_max(area.y, 0);
    const int64_t right = SDL_min(area.x + area.w, canvas->view.w);
    const int64_t bottom = SDL_min(area.y + area.h, canvas->view.h);
    if (left >= right || top >= bottom) {
        return false;
    }
    *part = (SDL_Rect){(int)left, (int)top, (int)(right - left), (int)(bottom - top)};
    return true;
}

void vg3_canvas_set_color(const struct canvas *canvas, uint32_t color)
{
    const Uint8 alpha = (Uint8)(with_alpha(color) >> 24);
    /* Software is faster without blending; on a graphics card, a change of mode ends the batch. */
    SDL_SetRenderDrawBlendMode(canvas->renderer, canvas->is_software && alpha == 255
                                                     ? SDL_BLENDMODE_NONE
                                                     : SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(canvas->renderer, (Uint8)(color >> 16), (Uint8)(color >> 8),
                           (Uint8)color, alpha);
}

void vg3_canvas_fill(const struct canvas *canvas, struct area area)
{
    SDL_Rect part;
    if (vg3_canvas_clip(canvas, area, &part)) {
        SDL_RenderFillRect(canvas->renderer, &part);
    }
}
