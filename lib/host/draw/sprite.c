/* Drawing a frame of a sprite sheet. */
#include "host/base/host.h"
#include "host/base/last_error.h"
#include "host/draw/pictures.h"

enum { DEFAULT_PERIOD = 6, MISSING_COLOR = 0xff00ff };

/* Finds the frame to show in this step. */
static int find_frame(const struct vg3_game *game, const struct vg3_sprite *sprite,
                      const SDL_Surface *sheet, SDL_Rect *source)
{
    const int width = sprite->width ? sprite->width : sheet->w;
    const int height = sprite->height ? sprite->height : sheet->h;
    int64_t frame = sprite->frame;
    if (sprite->frames > 1) {
        const uint64_t period = sprite->period > 0 ? (uint64_t)sprite->period : DEFAULT_PERIOD;
        frame += (int64_t)(VG3_step_count(game->ofstruct) / period % (uint64_t)sprite->frames);
    }
    const int columns = width > 0 ? sheet->w / width : 0;
    const int rows = height > 0 ? sheet->h / height : 0;
    if (frame < 0 || frame >= (int64_t)columns * rows) {
        return FAIL(EINVAL, "%s: a picture of %d by %d has no frame %lld of %d by %d",
                    sprite->picture, sheet->w, sheet->h, (long long)frame, width, height);
    }
    *source =
        (SDL_Rect){(int)(frame % columns) * width, (int)(frame / columns) * height, width, height};
    return 0;
}

/* The error fails each frame that has it, but is printed once for a picture. */
static void report_bad_frame(const struct vg3_host *host, struct picture *picture)
{
    const struct saved_error error = vg3_save_error();
    vg3_canvas_note_error(host->canvas, error.errnum, error.text);
    if (!picture->has_reported_bad_frame) {
        picture->has_reported_bad_frame = true;
        vg3_assets_report_failure(host->assets, NULL);
    }
}

static void draw_tiled(const struct canvas *canvas, SDL_Texture *texture, SDL_Rect source,
                       int scale, struct area area)
{
    SDL_Rect part;
    if (!vg3_canvas_clip(canvas, area, &part)) {
        return;
    }
    const int width = source.w * scale;
    const int height = source.h * scale;
    for (int y = part.y - (int)((part.y - area.y) % height); y < part.y + part.h; y += height) {
        for (int x = part.x - (int)((part.x - area.x) % width); x < part.x + part.w; x += width) {
            const SDL_Rect target = {x, y, (int)SDL_min(width, area.x + area.w - x),
                                     (int)SDL_min(height, area.y + area.h - y)};
            const SDL_Rect cut = {source.x, source.y, (target.w + scale - 1) / scale,
                                  (target.h + scale - 1) / scale};
            SDL_RenderCopy(vg3_canvas_renderer(canvas), texture, &cut, &target);
        }
    }
}

static struct area fitted(struct area area, enum vg3_fit fit, int width, int height)
{
    if (fit == VGAG3_STRETCHED) {
        return area;
    }
    const int64_t above = fit == VGAG3_STANDING ? area.h - height : (area.h - height) / 2;
    return (struct area){area.x + (area.w - width) / 2, area.y + above, width, height};
}

static void draw_once(const struct canvas *canvas, SDL_Texture *texture, SDL_Rect source,
                      const struct vg3_sprite *sprite, struct area area)
{
    const int degrees = sprite->degrees % 360;
    /* A rotated sprite reaches outside its area. */
    const int64_t margin = degrees ? SDL_max(area.w, area.h) : 0;
    const struct area bounds = {area.x - margin, area.y - margin, area.w + 2 * margin,
                                area.h + 2 * margin};
    SDL_Rect part;
    if (area.w <= 0 || area.h <= 0 || !vg3_canvas_clip(canvas, bounds, &part)) {
        return;
    }
    const SDL_FRect target = {(float)area.x, (float)area.y, (float)area.w, (float)area.h};
    const int flip = (sprite->flip & VGAG3_FLIP_X ? SDL_FLIP_HORIZONTAL : 0) |
                     (sprite->flip & VGAG3_FLIP_Y ? SDL_FLIP_VERTICAL : 0);
    SDL_RenderCopyExF(vg3_canvas_renderer(canvas), texture, &source, &target, degrees, NULL,
                      (SDL_RendererFlip)flip);
}

void VG3_draw_sprite(struct vg3_game *game, struct vg3_rect rect, const struct vg3_sprite *sprite)
{
    if (!check_game(game) || !vg3_canvas_is_drawing(game->host->canvas) || !sprite ||
        !sprite->picture) {
        return;
    }
    const struct canvas *canvas = game->host->canvas;
    struct picture *picture = vg3_pictures_get_for_drawing(game->host->pictures, sprite->picture);
    SDL_Rect source;
    if (!picture || find_frame(game, sprite, picture->surface, &source) < 0) {
        if (picture) {
            report_bad_frame(game->host, picture);
        }
        VG3_draw_box(game, rect, MISSING_COLOR);
        return;
    }
    vg3_picture_set_tint(picture, sprite->tint,
                         sprite->glow ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND);
    const struct area area = vg3_canvas_to_screen(canvas, rect);
    const int scale = SDL_clamp(sprite->scale, 1, MAX_SCALE);
    if (sprite->fit == VGAG3_TILED) {
        draw_tiled(canvas, picture->texture, source, scale, area);
    } else {
        draw_once(canvas, picture->texture, source, sprite,
                  fitted(area, sprite->fit, source.w * scale, source.h * scale));
    }
}
