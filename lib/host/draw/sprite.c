#include "host/draw/sprite.h"

#include "host/base/host.h"
#include "host/base/last_error.h"
#include "host/draw/animation.h"
#include "host/draw/pictures.h"

enum { DEFAULT_PERIOD = 6 };

static __attribute__((cold)) void note_last_error(const struct vg3_host *host)
{
    const struct saved_error error = vg3_save_error();
    vg3_canvas_note_error(host->canvas, error.errnum, error.text);
}

/* The last error fails each frame that has it, but is printed once for a picture. */
static __attribute__((cold)) void report_bad_frame(const struct vg3_host *host,
                                                   struct picture *picture)
{
    note_last_error(host);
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

/* These two find the frame to show in this step. */
static bool find_in_rows(const struct vg3_game *game, const struct vg3_sprite *sprite,
                         struct picture *picture, struct sheet_frame *found)
{
    const SDL_Point size = frame_size(sprite, picture);
    int64_t frame = sprite->frame;
    if (sprite->frames > 1) {
        const uint64_t period = sprite->period > 0 ? (uint64_t)sprite->period : DEFAULT_PERIOD;
        const uint64_t passed = steps_shown(game, sprite) / period;
        const uint64_t frames = (uint64_t)sprite->frames;
        frame += (int64_t)(sprite->once ? MIN(passed, frames - 1) : passed % frames);
    }
    const int columns = size.x > 0 ? picture->size.x / size.x : 0;
    const int rows = size.y > 0 ? picture->size.y / size.y : 0;
    if (frame < 0 || frame >= (int64_t)columns * rows) {
        vg3_host_error(EINVAL, "%s: a picture of %d by %d has no frame %lld of %d by %d",
                       picture->asset.name, picture->size.x, picture->size.y, (long long)frame,
                       size.x, size.y);
        report_bad_frame(game->host, picture);
        return false;
    }
    found->source = (struct vg3_rect){(int)frame % columns * size.x, (int)frame / columns * size.y,
                                      size.x, size.y};
    found->in_full = (struct vg3_rect){0, 0, size.x, size.y};
    return true;
}

static bool find_by_tag(const struct vg3_game *game, const struct vg3_sprite *sprite,
                        struct picture *picture, struct sheet_frame *found)
{
    const struct sheet_frame *frame = vg3_tagged_frame(game, sprite);
    if (!frame) {
        note_last_error(game->host);
        return false;
    }
    const struct vg3_rect source = frame->source;
    if (source.x + source.w > picture->size.x || source.y + source.h > picture->size.y) {
        vg3_host_error(
            EINVAL,
            "%s: a frame of its JSON file lies outside the picture of %d by %d; export both again",
            picture->asset.name, picture->size.x, picture->size.y);
        report_bad_frame(game->host, picture);
        return false;
    }
    *found = *frame;
    return true;
}

/* Returns the part of a frame that is not trimmed, with the sprite's flips and scale. */
static SDL_Rect part_of(const struct sheet_frame *frame, int flip, int scale)
{
    const struct vg3_rect full = frame->in_full;
    const struct vg3_rect source = frame->source;
    return (SDL_Rect){(flip & VGAG3_FLIP_X ? full.w - full.x - source.w : full.x) * scale,
                      (flip & VGAG3_FLIP_Y ? full.h - full.y - source.h : full.y) * scale,
                      source.w * scale, source.h * scale};
}

/* Works out all of `picture->ready` but its tint. */
static __attribute__((noinline)) bool
cut_sprite(struct vg3_game *game, const struct vg3_sprite *sprite, struct picture *picture)
{
    struct sheet_frame frame = {0};
    if (!(sprite->tag ? find_by_tag(game, sprite, picture, &frame)
                      : find_in_rows(game, sprite, picture, &frame))) {
        return false;
    }
    const SDL_Rect source = {frame.source.x, frame.source.y, frame.source.w, frame.source.h};
    memcpy(&picture->last_sprite, sprite, offsetof(struct vg3_sprite, reserved));
    /* One with a tag is never taken for the next, as a game may put another tag into its buffer. */
    picture->ready_in_frame = game->host->canvas->frame_number - (sprite->tag != NULL);
    struct ready_sprite *ready = &picture->ready;
    ready->fit = sprite->fit;
    ready->scale = SDL_clamp(sprite->scale, 1, MAX_SCALE);
    ready->degrees = sprite->degrees % 360;
    ready->width = frame.in_full.w * ready->scale;
    ready->height = frame.in_full.h * ready->scale;
    ready->part = part_of(&frame, ready->fit == VGAG3_TILED ? 0 : sprite->flip, ready->scale);
    ready->is_plain = source.w > 0 && source.h > 0 && !ready->degrees &&
                      ready->fit != VGAG3_STRETCHED && ready->fit != VGAG3_TILED;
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
           a->period == b->period && a->fit == b->fit && a->scale == b->scale &&
           a->glow == b->glow && a->once == b->once && a->tag == b->tag && a->since == b->since;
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
        const struct sheet *sheet =
            sprite->tag ? vg3_sheets_get(game->host->sheets, sprite->picture) : NULL;
        const SDL_Point size = sheet     ? (SDL_Point){sheet->largest.x, sheet->largest.y}
                               : picture ? frame_size(sprite, picture)
                                         : (SDL_Point){0, 0};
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
            const SDL_Rect target = {
                x + ready->part.x, y + ready->part.y,
                (int)SDL_min(ready->part.w, area.x + area.w - x - ready->part.x),
                (int)SDL_min(ready->part.h, area.y + area.h - y - ready->part.y)};
            if (target.w <= 0 || target.h <= 0) {
                continue;
            }
            const SDL_Rect cut = {paint.source.x, paint.source.y, (target.w + scale - 1) / scale,
                                  (target.h + scale - 1) / scale};
            set_paint_source(&paint, size, cut, SDL_FLIP_NONE);
            batch_add_rect(&canvas->batch, &paint, target);
        }
    }
}

/* Returns the part of an area that the sprite's pixels cover when it is stretched over that. */
static struct area stretched_part(const struct ready_sprite *ready, struct area area)
{
    const SDL_Rect part = ready->part;
    const int64_t left = area.w * part.x / ready->width;
    const int64_t top = area.h * part.y / ready->height;
    return (struct area){area.x + left, area.y + top,
                         area.w * (part.x + part.w) / ready->width - left,
                         area.h * (part.y + part.h) / ready->height - top};
}

/* Turns `part` about the centre of `area`. */
static void draw_turned(struct canvas *canvas, const struct ready_sprite *ready, struct area area,
                        struct area part)
{
    const int64_t margin = SDL_max(area.w, area.h); /* its corners reach outside the area */
    if (canvas_shows(canvas, (struct area){area.x - margin, area.y - margin, area.w + 2 * margin,
                                           area.h + 2 * margin})) {
        const SDL_FRect target = {(float)part.x, (float)part.y, (float)part.w, (float)part.h};
        vg3_batch_add_turned(&canvas->batch, &ready->paint, target, ready->degrees,
                             (SDL_FPoint){(float)area.w / 2 - (float)(part.x - area.x),
                                          (float)area.h / 2 - (float)(part.y - area.y)});
    }
}

void vg3_draw_special_sprite(struct canvas *canvas, const struct ready_sprite *ready,
                             const struct area *area)
{
    if (!ready->paint.texture) {
        canvas_fill(canvas, &ready->paint, *area);
        return;
    }
    if (ready->fit == VGAG3_TILED) {
        draw_tiled(canvas, ready, *area);
        return;
    }
    const bool is_stretched = ready->fit == VGAG3_STRETCHED;
    const struct area part = is_stretched ? stretched_part(ready, *area) : own_area(ready, *area);
    if (part.w <= 0 || part.h <= 0) {
        return;
    }
    if (!ready->degrees) {
        canvas_copy(canvas, &ready->paint, part);
    } else if (is_stretched) {
        draw_turned(canvas, ready, *area, part);
    } else {
        draw_turned(canvas, ready,
                    (struct area){part.x - ready->part.x, part.y - ready->part.y, ready->width,
                                  ready->height},
                    part);
    }
}

void VG3_draw_sprite(struct vg3_game *game, struct vg3_rect rect, const struct vg3_sprite *sprite)
{
    if (check_game(game) && game->host->canvas->is_drawing && sprite && sprite->picture) {
        draw_ready_sprite(game->host->canvas, prepare_sprite(game, sprite), rect);
    }
}
