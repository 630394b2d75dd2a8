#include "host/draw/canvas.h"

#include "host/base/allocate.h"
#include "host/base/host.h"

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

void vg3_canvas_begin(struct canvas *canvas, struct vg3_point view, uint32_t background)
{
    canvas->is_drawing = true;
    canvas->frame_number++;
    canvas->view.x = view.x;
    canvas->view.y = view.y;
    canvas->error.errnum = 0;
    const SDL_Color color = sdl_color(background);
    SDL_SetRenderDrawColor(canvas->batch.renderer, color.r, color.g, color.b, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(canvas->batch.renderer);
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
    canvas->is_drawing = false;
    return canvas->error.errnum ? FAIL(canvas->error.errnum, "%s", canvas->error.text) : 0;
}

void VG3_draw_on_screen(struct vg3_game *game, int on_screen)
{
    if (check_game(game)) {
        game->host->canvas->on_screen = on_screen != 0;
    }
}
