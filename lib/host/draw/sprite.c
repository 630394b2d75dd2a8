#include "host/draw/sprite.h"

#include "host/base/host.h"
#include "host/base/last_error.h"
#include "host/draw/pictures.h"

enum { DEFAULT_PERIOD = 6 };

/* The error fails each frame that has it, but is printed once for a picture. */
static __attribute__((cold)) void report_bad_frame(const struct vg3_host *host,
                                                   struct picture *picture, int64_t frame,
                                                   SDL_Point size)
{
    vg3_host_error(EINVAL, "%s: a picture of %d by %d has no frame %lld of %d by %d",
                   picture->asset.name, picture->size.x, picture->size.y, (long long)frame, size.x,
                   size.y);
    const struct saved_error error = vg3_save_error();
    vg3_canvas_note_error(host->canvas, error.errnum, error.text);
    if (!picture->has_reported_bad_frame) {
        picture->has_reported_bad_frame = true;
        vg3_assets_report_failure(host->assets, NULL);
    }
}

static inline SDL_Point frame_size(const struct vg3_sprite *sprite, const struct picture *picture)
{
    return (SDL_Point){sprite->width ? sprite->width : picture->size.x,
                       sprite->height ? sprite->height : picture->size.y};
}

/* Finds the frame to show in this step. */
static bool find_frame(const struct vg3_game *game, const struct vg3_sprite *sprite,
                       struct picture *picture, SDL_Rect *source)
{
    const SDL_Point size = frame_size(sprite, picture);
    int64_t frame = sprite->frame;
    if (sprite->frames > 1) {
        const uint64_t period = sprite->period > 0 ? (uint64_t)sprite->period : DEFAULT_PERIOD;
        frame += (int64_t)(VG3_step_count(game->ofstruct) / period % (uint64_t)sprite->frames);
    }
    const int columns = size.x > 0 ? picture->size.x / size.x : 0;
    const int rows = size.y > 0 ? picture->size.y / size.y : 0;
    if (frame < 0 || frame >= (int64_t)columns * rows) {
        report_bad_frame(game->host, picture, frame, size);
        return false;
    }
    *source =
        (SDL_Rect){(int)frame % columns * size.x, (int)frame / columns * size.y, size.x, size.y};
    return true;
}

/* Works out all of `picture->ready` but its tint. */
static __attribute__((noinline)) bool
cut_sprite(struct vg3_game *game, const struct vg3_sprite *sprite, struct picture *picture)
{
    SDL_Rect source;
    if (!find_frame(game, sprite, picture, &source)) {
        return false;
    }
    memcpy(&picture->last_sprite, sprite, offsetof(struct vg3_sprite, reserved));
    picture->ready_in_frame = game->host->canvas->frame_number;
    struct ready_sprite *ready = &picture->ready;
    ready->fit = sprite->fit;
    ready->scale = SDL_clamp(sprite->scale, 1, MAX_SCALE);
    ready->degrees = sprite->degrees % 360;
    ready->width = source.w * ready->scale;
    ready->height = source.h * ready->scale;
    ready->is_plain = !ready->degrees && ready->fit != VGAG3_STRETCHED && ready->fit != VGAG3_TILED;
    ready->paint.texture = picture->texture;
    ready->paint.mode = sprite->glow ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND;
    const int flip = (sprite->flip & VGAG3_FLIP_X ? SDL_FLIP_HORIZONTAL : 0) |
                     (sprite->flip & VGAG3_FLIP_Y ? SDL_FLIP_VERTICAL : 0);
    set_paint_source(&ready->paint, picture->size, source, (SDL_RendererFlip)flip);
    return true;
}

ALWAYS_INLINE bool are_alike_but_for_tint(const struct vg3_sprite *a, const struct vg3_sprite *b)
{
    return a->frame == b->frame && a->flip == b->flip && a->degrees == b->degrees &&
           a->width == b->width && a->height == b->height && a->frames == b->frames &&
           a->period == b->period && a->fit == b->fit && a->scale == b->scale && a->glow == b->glow;
}

ALWAYS_INLINE const struct ready_sprite *prepare_sprite(struct vg3_game *game,
                                                        const struct vg3_sprite *sprite)
{
    static const struct ready_sprite missing = {
        .paint = {.mode = SDL_BLENDMODE_BLEND, .color = {255, 0, 255, SDL_ALPHA_OPAQUE}},
        .fit = VGAG3_STRETCHED};
    struct picture *picture = vg3_pictures_get_for_drawing(game->host->pictures, sprite->picture);
    const bool is_known = picture && picture->ready_in_frame == game->host->canvas->frame_number &&
                          are_alike_but_for_tint(sprite, &picture->last_sprite);
    if (!is_known && (!picture || !cut_sprite(game, sprite, picture))) {
        return &missing;
    }
    picture->ready.paint.color = sdl_color(with_alpha(sprite->tint ? sprite->tint : WHITE));
    return &picture->ready;
}

const struct ready_sprite *vg3_prepare_sprite(struct vg3_game *game,
                                              const struct vg3_sprite *sprite)
{
    return prepare_sprite(game, sprite);
}

int vg3_sprite_reach(struct vg3_game *game, const struct vg3_ofunc_objfunc *type)
{
    const struct vg3_sprite *sprite = type->sprite;
    int64_t sides = 0; /* a turned corner is no further from the centre than half of this */
    if (sprite->fit == VGAG3_STRETCHED) {
        sides = sprite->degrees % 360 ? (int64_t)type->width + type->height : 0;
    } else if (sprite->fit != VGAG3_TILED) {
        const struct picture *picture = vg3_pictures_get(game->host->pictures, sprite->picture);
        const SDL_Point size = picture ? frame_size(sprite, picture) : (SDL_Point){0, 0};
        const int64_t raised = sprite->fit == VGAG3_STANDING ? size.y : 0;
        sides = (raised + size.x + size.y) * SDL_clamp(sprite->scale, 1, MAX_SCALE);
    }
    return (int)SDL_clamp(sides / 2 + 1, 0, (int64_t)2 * VGAG3_MAX_VIEW * MAX_SCALE);
}

static void draw_tiled(struct canvas *canvas, const struct ready_sprite *ready, struct area area)
{
    SDL_Rect part;
    SDL_Point size;
    if (!canvas_clip(canvas, area, &part) ||
        SDL_QueryTexture(ready->paint.texture, NULL, NULL, &size.x, &size.y) < 0) {
        return;
    }
    struct paint paint = ready->paint;
    const int width = ready->width;
    const int height = ready->height;
    const int scale = ready->scale;
    for (int y = part.y - (int)((part.y - area.y) % height); y < part.y + part.h; y += height) {
        for (int x = part.x - (int)((part.x - area.x) % width); x < part.x + part.w; x += width) {
            const SDL_Rect target = {x, y, (int)SDL_min(width, area.x + area.w - x),
                                     (int)SDL_min(height, area.y + area.h - y)};
            const SDL_Rect cut = {paint.source.x, paint.source.y, (target.w + scale - 1) / scale,
                                  (target.h + scale - 1) / scale};
            set_paint_source(&paint, size, cut, SDL_FLIP_NONE);
            batch_add_rect(&canvas->batch, &paint, target);
        }
    }
}

static void draw_turned(struct canvas *canvas, const struct ready_sprite *ready, struct area area)
{
    const int64_t margin = SDL_max(area.w, area.h); /* its corners reach outside the area */
    if (canvas_shows(canvas, (struct area){area.x - margin, area.y - margin, area.w + 2 * margin,
                                           area.h + 2 * margin})) {
        const SDL_FRect target = {(float)area.x, (float)area.y, (float)area.w, (float)area.h};
        vg3_batch_add_turned(&canvas->batch, &ready->paint, target, ready->degrees,
                             (SDL_FPoint){target.w / 2, target.h / 2});
    }
}

void vg3_draw_special_sprite(struct canvas *canvas, const struct ready_sprite *ready,
                             const struct area *area)
{
    if (!ready->paint.texture) {
        canvas_fill(canvas, &ready->paint, *area);
    } else if (ready->fit == VGAG3_TILED) {
        draw_tiled(canvas, ready, *area);
    } else if (ready->fit != VGAG3_STRETCHED) {
        draw_turned(canvas, ready, own_area(ready, *area));
    } else if (area->w > 0 && area->h > 0) {
        if (ready->degrees) {
            draw_turned(canvas, ready, *area);
        } else {
            canvas_copy(canvas, &ready->paint, *area);
        }
    }
}

void VG3_draw_sprite(struct vg3_game *game, struct vg3_rect rect, const struct vg3_sprite *sprite)
{
    if (check_game(game) && game->host->canvas->is_drawing && sprite && sprite->picture) {
        draw_ready_sprite(game->host->canvas, prepare_sprite(game, sprite), rect);
    }
}
