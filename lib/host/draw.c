#include "host.h"

#include <math.h>

bool vg3_can_draw(const struct vg3_game *game)
{
    return game && game->host->pen.renderer;
}

struct area vg3_on_screen(const struct vg3_game *game, struct vg3_rect rect)
{
    const struct pen *pen = &game->host->pen;
    struct area area = {rect.x, rect.y, rect.w, rect.h};
    if (!pen->on_screen) {
        area.x -= (int64_t)pen->view.x + pen->lag.x;
        area.y -= (int64_t)pen->view.y + pen->lag.y;
    }
    return area;
}

bool vg3_visible_part(const struct vg3_game *game, struct area area, SDL_Rect *part)
{
    const int64_t left = SDL_max(area.x, 0);
    const int64_t top = SDL_max(area.y, 0);
    const int64_t right = SDL_min(area.x + area.w, game->host->config.width);
    const int64_t bottom = SDL_min(area.y + area.h, game->host->config.height);
    if (left >= right || top >= bottom) {
        return false;
    }
    *part = (SDL_Rect){(int)left, (int)top, (int)(right - left), (int)(bottom - top)};
    return true;
}

void vg3_set_color(const struct pen *pen, uint32_t color)
{
    const Uint8 alpha = (Uint8)(vg3_with_alpha(color) >> 24);
    /* Software is faster without blending; on a graphics card, a change of mode ends the batch. */
    SDL_SetRenderDrawBlendMode(pen->renderer, pen->software && alpha == 255 ? SDL_BLENDMODE_NONE
                                                                            : SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(pen->renderer, (Uint8)(color >> 16), (Uint8)(color >> 8), (Uint8)color,
                           alpha);
}

void vg3_set_tint(SDL_Texture *texture, uint32_t color, SDL_BlendMode mode)
{
    color = vg3_with_alpha(color ? color : WHITE);
    SDL_SetTextureColorMod(texture, (Uint8)(color >> 16), (Uint8)(color >> 8), (Uint8)color);
    SDL_SetTextureAlphaMod(texture, (Uint8)(color >> 24));
    SDL_SetTextureBlendMode(texture, mode);
}

static void fill(const struct vg3_game *game, struct area area)
{
    SDL_Rect part;
    if (vg3_visible_part(game, area, &part)) {
        SDL_RenderFillRect(game->host->pen.renderer, &part);
    }
}

/* Gives false if there is nothing to draw; otherwise the colour is set. */
static bool begin_shape(const struct vg3_game *game, struct vg3_rect rect, uint32_t color,
                        struct area *area, SDL_Rect *part)
{
    if (!vg3_can_draw(game)) {
        return false;
    }
    *area = vg3_on_screen(game, rect);
    vg3_set_color(&game->host->pen, color);
    return vg3_visible_part(game, *area, part);
}

void VG3_draw_box(struct vg3_game *game, struct vg3_rect rect, uint32_t color)
{
    struct area area;
    SDL_Rect part;
    if (begin_shape(game, rect, color, &area, &part)) {
        SDL_RenderFillRect(game->host->pen.renderer, &part);
    }
}

void VG3_draw_outline(struct vg3_game *game, struct vg3_rect rect, uint32_t color)
{
    struct area area;
    SDL_Rect part;
    if (!begin_shape(game, rect, color, &area, &part)) {
        return;
    }
    if (area.w <= 2 || area.h <= 2) {
        fill(game, area);
        return;
    }
    fill(game, (struct area){area.x, area.y, area.w, 1});
    fill(game, (struct area){area.x, area.y + area.h - 1, area.w, 1});
    fill(game, (struct area){area.x, area.y + 1, 1, area.h - 2});
    fill(game, (struct area){area.x + area.w - 1, area.y + 1, 1, area.h - 2});
}

/* Gives how many pixels an ellipse leaves free at each end of a row of the screen. */
static int64_t inset_of_row(struct area area, int row)
{
    const double height = (double)(2 * (row - area.y) + 1) / (double)area.h - 1;
    return SDL_min(llround((1 - sqrt(1 - height * height)) * (double)area.w / 2), (area.w - 1) / 2);
}

void VG3_draw_disc(struct vg3_game *game, struct vg3_rect rect, uint32_t color)
{
    struct area area;
    SDL_Rect part;
    if (!begin_shape(game, rect, color, &area, &part)) {
        return;
    }
    /* Rows of one width go out as one box. */
    const int end = part.y + part.h;
    int first = part.y;
    int64_t inset = inset_of_row(area, first);
    for (int row = first + 1; row <= end; row++) {
        const int64_t next = row < end ? inset_of_row(area, row) : -1;
        if (next != inset) {
            fill(game, (struct area){area.x + inset, first, area.w - 2 * inset, row - first});
            first = row;
            inset = next;
        }
    }
}

void VG3_draw_line(struct vg3_game *game, struct vg3_point from, struct vg3_point to,
                   uint32_t color)
{
    if (!vg3_can_draw(game)) {
        return;
    }
    const struct area start = vg3_on_screen(game, (struct vg3_rect){from.x, from.y, 1, 1});
    const struct area end = vg3_on_screen(game, (struct vg3_rect){to.x, to.y, 1, 1});
    /* SDL makes a point of each pixel, even off the screen, so the line is cut first. */
    const SDL_FRect screen = {0, 0, (float)game->host->config.width,
                              (float)game->host->config.height};
    float x1 = (float)start.x;
    float y1 = (float)start.y;
    float x2 = (float)end.x;
    float y2 = (float)end.y;
    if (SDL_IntersectFRectAndLine(&screen, &x1, &y1, &x2, &y2)) {
        vg3_set_color(&game->host->pen, color);
        SDL_RenderDrawLineF(game->host->pen.renderer, roundf(x1), roundf(y1), roundf(x2),
                            roundf(y2));
    }
}

void VG3_draw_on_screen(struct vg3_game *game, int on_screen)
{
    if (game) {
        game->host->pen.on_screen = on_screen != 0;
    }
}

uint32_t VG3_fade(uint32_t color, int part, int whole)
{
    const int64_t full = vg3_with_alpha(color) >> 24;
    const int64_t alpha = whole > 0 ? full * part / whole : full;
    /* Never 0, which would count as opaque. */
    return (uint32_t)SDL_clamp(alpha, 1, full) << 24 | (color & 0xffffffU);
}
