/* Boxes, outlines, discs and lines. */
#include "host/base/host.h"
#include "host/draw/canvas.h"

#include <math.h>

/* Returns NULL outside a frame. */
static struct canvas *canvas_of(const struct vg3_game *game)
{
    return check_game(game) && game->host->canvas->is_drawing ? game->host->canvas : NULL;
}

void VG3_draw_box(struct vg3_game *game, struct vg3_rect rect, uint32_t color)
{
    struct canvas *canvas = canvas_of(game);
    const struct paint paint = color_paint(color);
    if (canvas) {
        canvas_fill(canvas, &paint, canvas_to_screen(canvas, rect));
    }
}

void VG3_draw_outline(struct vg3_game *game, struct vg3_rect rect, uint32_t color)
{
    struct canvas *canvas = canvas_of(game);
    const struct paint paint = color_paint(color);
    if (!canvas) {
        return;
    }
    const struct area area = canvas_to_screen(canvas, rect);
    if (area.w <= 2 || area.h <= 2) {
        canvas_fill(canvas, &paint, area);
        return;
    }
    canvas_fill(canvas, &paint, (struct area){area.x, area.y, area.w, 1});
    canvas_fill(canvas, &paint, (struct area){area.x, area.y + area.h - 1, area.w, 1});
    canvas_fill(canvas, &paint, (struct area){area.x, area.y + 1, 1, area.h - 2});
    canvas_fill(canvas, &paint, (struct area){area.x + area.w - 1, area.y + 1, 1, area.h - 2});
}

/* Returns how many pixels an ellipse leaves free at each end of a row of the screen. */
static inline int64_t inset_of_row(struct area area, int row)
{
    const double height = (double)(2 * (row - area.y) + 1) / (double)area.h - 1;
    const double inset = (1 - sqrt(1 - height * height)) * (double)area.w / 2;
    const int64_t rounded = ((int64_t)(2 * inset) + 1) / 2; /* as llround, without a call */
    return SDL_min(rounded, (area.w - 1) / 2);
}

void VG3_draw_disc(struct vg3_game *game, struct vg3_rect rect, uint32_t color)
{
    struct canvas *canvas = canvas_of(game);
    const struct paint paint = color_paint(color);
    if (!canvas) {
        return;
    }
    const struct area area = canvas_to_screen(canvas, rect);
    SDL_Rect part;
    if (!canvas_clip(canvas, area, &part)) {
        return;
    }
    /* Rows of one width are drawn as one box. */
    const int end = part.y + part.h;
    int first = part.y;
    int64_t inset = inset_of_row(area, first);
    for (int row = first + 1; row <= end; row++) {
        const int64_t next = row < end ? inset_of_row(area, row) : -1;
        if (next != inset) {
            canvas_fill(canvas, &paint,
                        (struct area){area.x + inset, first, area.w - 2 * inset, row - first});
            first = row;
            inset = next;
        }
    }
}

void VG3_draw_line(struct vg3_game *game, struct vg3_point from, struct vg3_point to,
                   uint32_t color)
{
    struct canvas *canvas = canvas_of(game);
    const struct paint paint = color_paint(color);
    if (!canvas) {
        return;
    }
    const struct area start = canvas_to_screen(canvas, (struct vg3_rect){from.x, from.y, 1, 1});
    const struct area end = canvas_to_screen(canvas, (struct vg3_rect){to.x, to.y, 1, 1});
    if (canvas_shows(canvas, start) && canvas_shows(canvas, end)) {
        vg3_batch_add_line(&canvas->batch, &paint, (SDL_Point){(int)start.x, (int)start.y},
                           (SDL_Point){(int)end.x, (int)end.y});
        return;
    }
    /* SDL makes a point of each pixel, even off the screen, so the line is clipped first. */
    const SDL_FRect screen = {0, 0, (float)canvas->view.w, (float)canvas->view.h};
    float x1 = (float)start.x;
    float y1 = (float)start.y;
    float x2 = (float)end.x;
    float y2 = (float)end.y;
    if (SDL_IntersectFRectAndLine(&screen, &x1, &y1, &x2, &y2)) {
        vg3_batch_add_line(&canvas->batch, &paint, (SDL_Point){(int)lroundf(x1), (int)lroundf(y1)},
                           (SDL_Point){(int)lroundf(x2), (int)lroundf(y2)});
    }
}
