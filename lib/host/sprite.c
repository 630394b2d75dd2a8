#include "host.h"
#include "pictures.h"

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

static void draw_tiled(const struct vg3_game *game, SDL_Texture *texture, SDL_Rect source,
                       int scale, struct area area)
{
    SDL_Rect part;
    if (!vg3_visible_part(game, area, &part)) {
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
            SDL_RenderCopy(game->host->pen.renderer, texture, &cut, &target);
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

static void draw_once(const struct vg3_game *game, SDL_Texture *texture, SDL_Rect source,
                      const struct vg3_sprite *sprite, struct area area)
{
    const int degrees = sprite->degrees % 360;
    const int64_t swing = degrees ? SDL_max(area.w, area.h) : 0;
    const struct area reach = {area.x - swing, area.y - swing, area.w + 2 * swing,
                               area.h + 2 * swing};
    SDL_Rect part;
    if (area.w <= 0 || area.h <= 0 || !vg3_visible_part(game, reach, &part)) {
        return;
    }
    const SDL_FRect target = {(float)area.x, (float)area.y, (float)area.w, (float)area.h};
    const int flip = (sprite->flip & VGAG3_FLIP_X ? SDL_FLIP_HORIZONTAL : 0) |
                     (sprite->flip & VGAG3_FLIP_Y ? SDL_FLIP_VERTICAL : 0);
    SDL_RenderCopyExF(game->host->pen.renderer, texture, &source, &target, degrees, NULL,
                      (SDL_RendererFlip)flip);
}

void VG3_draw_sprite(struct vg3_game *game, struct vg3_rect rect, const struct vg3_sprite *sprite)
{
    if (!vg3_can_draw(game) || !sprite || !sprite->picture) {
        return;
    }
    struct picture *picture = vg3_picture_to_draw(game, sprite->picture);
    SDL_Rect source;
    if (!picture || find_frame(game, sprite, picture->surface, &source) < 0) {
        if (picture) {
            vg3_frame_blame(game, !picture->misused);
            picture->misused = true;
        }
        VG3_draw_box(game, rect, MISSING_COLOR);
        return;
    }
    vg3_set_tint(picture->texture, sprite->tint,
                 sprite->glow ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND);
    const struct area area = vg3_on_screen(game, rect);
    const int scale = SDL_clamp(sprite->scale, 1, MAX_SCALE);
    if (sprite->fit == VGAG3_TILED) {
        draw_tiled(game, picture->texture, source, scale, area);
    } else {
        draw_once(game, picture->texture, source, sprite,
                  fitted(area, sprite->fit, source.w * scale, source.h * scale));
    }
}
