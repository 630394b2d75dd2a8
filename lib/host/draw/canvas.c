#include "host/draw/canvas.h"

#include "host/base/allocate.h"
#include "host/base/host.h"

struct canvas *vg3_canvas_new(int width, int height)
{
    struct canvas *canvas = allocate_zeroed(sizeof *canvas);
    if (canvas) {
        canvas->view = (struct vg3_rect){0, 0, width, height};
        canvas->size = (SDL_Point){width, height};
    }
    return canvas;
}

void vg3_canvas_free(struct canvas *canvas)
{
    if (canvas && canvas->surface) {
        SDL_DestroyRenderer(canvas->batch.renderer);
        SDL_FreeSurface(canvas->surface);
    }
    free(canvas);
}

/* The software renderer needs no SDL_Init. */
int vg3_canvas_ensure_renderer(struct canvas *canvas)
{
    if (canvas->batch.renderer) {
        return 0;
    }
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, canvas->view.w, canvas->view.h, 32,
                                                          SDL_PIXELFORMAT_RGB888);
    SDL_Renderer *renderer = surface ? SDL_CreateSoftwareRenderer(surface) : NULL;
    if (!renderer) {
        SDL_FreeSurface(surface);
        return FAIL(ENOMEM, "cannot draw: %s", SDL_GetError());
    }
    canvas->surface = surface;
    vg3_batch_set_renderer(&canvas->batch, renderer);
    return 0;
}

static void clear_target(const struct canvas *canvas, uint32_t color)
{
    const SDL_Color parts = sdl_color(color);
    SDL_SetRenderDrawColor(canvas->batch.renderer, parts.r, parts.g, parts.b, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(canvas->batch.renderer);
}

static bool is_whole_target(const struct canvas *canvas, struct vg3_rect screen)
{
    return screen.w == canvas->size.x && screen.h == canvas->size.y && !canvas->picture.w;
}

void vg3_canvas_begin(struct canvas *canvas)
{
    canvas->is_drawing = true;
    canvas->frame_number++;
    canvas->error.errnum = 0;
    if (!is_whole_target(canvas, canvas->views[0].screen)) {
        clear_target(canvas, 0);
    }
}

/* Returns where a part of the screen is on the target. */
static SDL_Rect on_target(const struct canvas *canvas, struct vg3_rect screen)
{
    const double density = canvas_density(canvas);
    const int left = (int)round_to_scale(screen.x * density, 1);
    const int top = (int)round_to_scale(screen.y * density, 1);
    return (SDL_Rect){canvas->picture.x + left, canvas->picture.y + top,
                      (int)round_to_scale((screen.x + screen.w) * density, 1) - left,
                      (int)round_to_scale((screen.y + screen.h) * density, 1) - top};
}

static void apply_coordinates(struct canvas *canvas)
{
    if (!canvas->is_transformed) {
        return;
    }
    const struct view *view = canvas->current;
    const SDL_FPoint corner = canvas->corners[canvas->on_screen];
    if (canvas->on_screen) {
        canvas->view.w = canvas->screen.w;
        canvas->view.h = canvas->screen.h;
        batch_set_transform(&canvas->batch, (float)canvas_density(canvas), corner);
        return;
    }
    /* One more pixel on the left and above, which the nudge may bring into view. */
    const struct vg3_rect shown = canvas->shown;
    canvas->view = (struct vg3_rect){shown.x - 1, shown.y - 1, shown.w + 1, shown.h + 1};
    const double scale = canvas_density(canvas) * view->zoom;
    const double x = (canvas->view.x - view->corner.x + canvas->nudge.x) * scale;
    const double y = (canvas->view.y - view->corner.y + canvas->nudge.y) * scale;
    batch_set_transform(&canvas->batch, (float)scale,
                        (SDL_FPoint){corner.x + (float)x, corner.y + (float)y});
}

static SDL_FPoint corner_of(SDL_Rect rect)
{
    return (SDL_FPoint){(float)rect.x, (float)rect.y};
}

static void set_clip(struct canvas *canvas, const SDL_Rect *clip)
{
    if (clip || SDL_RenderIsClipEnabled(canvas->batch.renderer)) {
        vg3_batch_flush(&canvas->batch);
        SDL_RenderSetClipRect(canvas->batch.renderer, clip);
    }
}

void vg3_canvas_enter(struct canvas *canvas, const struct view *view)
{
    canvas->is_in_hud = !view;
    canvas->current = view ? view : &canvas->views[0];
    canvas->screen = view ? view->screen : (struct vg3_rect){0, 0, canvas->size.x, canvas->size.y};
    canvas->view = canvas->shown = area_of_view(canvas->current);
    canvas->is_transformed =
        canvas->current->zoom != 1 || !is_whole_target(canvas, canvas->current->screen);
    const SDL_Rect clip = on_target(canvas, canvas->screen);
    canvas->corners[false] = corner_of(on_target(canvas, canvas->current->screen));
    canvas->corners[true] = corner_of(clip);
    set_clip(canvas, is_whole_target(canvas, canvas->screen) ? NULL : &clip);
    batch_set_transform(&canvas->batch, 1, (SDL_FPoint){0, 0});
    vg3_canvas_set_coordinates(canvas, !view, (struct fine_point){0, 0});
}

void vg3_canvas_clear(struct canvas *canvas, uint32_t color)
{
    if (is_whole_target(canvas, canvas->screen)) {
        vg3_batch_flush(&canvas->batch);
        clear_target(canvas, color);
        return;
    }
    const struct paint paint = color_paint(color | 0xff000000U);
    canvas_fill(canvas, &paint, (struct area){0, 0, canvas->view.w, canvas->view.h});
}

/* As floor, without a call. */
static int whole_part(double value)
{
    const int cut = (int)value;
    return cut - (cut > value);
}

void vg3_canvas_set_coordinates(struct canvas *canvas, bool on_screen, struct fine_point shift)
{
    canvas->on_screen = on_screen;
    canvas->lag = (struct vg3_point){-whole_part(shift.x), -whole_part(shift.y)};
    canvas->nudge = (struct fine_point){shift.x + canvas->lag.x, shift.y + canvas->lag.y};
    apply_coordinates(canvas);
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
    vg3_batch_flush(&canvas->batch);
    set_clip(canvas, NULL);
    canvas->view.w = canvas->size.x;
    canvas->view.h = canvas->size.y;
    canvas->is_drawing = false;
    return canvas->error.errnum ? FAIL(canvas->error.errnum, "%s", canvas->error.text) : 0;
}

void VG3_draw_on_screen(struct vg3_game *game, int on_screen)
{
    if (check_game(game) && game->host->canvas->is_drawing) {
        game->host->canvas->on_screen = on_screen != 0;
        apply_coordinates(game->host->canvas);
    }
}
