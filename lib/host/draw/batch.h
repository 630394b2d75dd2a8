/* Where rectangles on the screen become SDL's drawing. For a graphics card they are collected as
 * vertices, and go to SDL many at a time. The software renderer is both faster and more exact with
 * rectangles than with triangles, so it gets each one at once. */
#ifndef VG3_HOST_BATCH_H
#define VG3_HOST_BATCH_H

#include "common/macros.h"
#include "host/draw/opengl.h"

#include <SDL.h>
#include <stdbool.h>
#include <string.h>

/* So many fit into the processor's caches, together with the driver's copy of them. */
enum { BATCH_QUADS = 2048 };

typedef float float4 __attribute__((vector_size(16), aligned(4)));
typedef int32_t int4 __attribute__((vector_size(16), aligned(4)));

/* What fills a rectangle: a colour, or a part of a texture that the colour tints. */
struct paint {
    SDL_Texture *texture; /* or NULL */
    SDL_BlendMode mode;
    SDL_Color color;
    SDL_RendererFlip flip;
    SDL_Rect source;
    float4 corners[2]; /* of `source` with its flip, from 0 to 1, clockwise from the top left */
};

/* Start with all zero, and call vg3_batch_set_renderer. */
struct batch {
    SDL_Renderer *renderer;
    bool is_software, is_opengl;
    bool is_transformed; /* by the next two, and rounded to the target's pixels */
    float scale;         /* the target's pixels for one that is drawn */
    SDL_FPoint origin;   /* where 0,0 is on the target */
    bool is_direct;      /* it is neither software nor transformed */
    struct opengl gl;
    bool is_gl_ready; /* OpenGL's state is that for `texture` and `mode`, and SDL has nothing queued
                       */
    /* The quads that wait, which all have this texture and mode. */
    SDL_Texture *texture;
    SDL_BlendMode mode;
    size_t count;
    float4 positions[BATCH_QUADS][2], corners[BATCH_QUADS][2];
    int4 colors[BATCH_QUADS];
    uint16_t indices[BATCH_QUADS][6];
};

/* `color` is 0xAARRGGBB with its real alpha. */
static inline SDL_Color sdl_color(uint32_t color)
{
    const Uint32 bytes = SDL_SwapBE32(color << 8 | color >> 24);
    SDL_Color result;
    memcpy(&result, &bytes, sizeof result);
    return result;
}

/* Sets the part of its texture that a paint shows, which must lie inside the texture's `size`. */
static inline void set_paint_source(struct paint *paint, SDL_Point size, SDL_Rect source,
                                    SDL_RendererFlip flip)
{
    const int flip_x = flip & SDL_FLIP_HORIZONTAL ? source.w : 0;
    const int flip_y = flip & SDL_FLIP_VERTICAL ? source.h : 0;
    const int4 pixels = {source.x + flip_x, source.y + flip_y, source.x + source.w - flip_x,
                         source.y + source.h - flip_y};
    const float4 edges = __builtin_convertvector(pixels, float4) /
                         __builtin_convertvector(((int4){size.x, size.y, size.x, size.y}), float4);
    paint->source = source;
    paint->flip = flip;
    paint->corners[0] = (float4){edges[0], edges[1], edges[2], edges[1]};
    paint->corners[1] = (float4){edges[2], edges[3], edges[0], edges[3]};
}

/* Drops what waits. `renderer` may be NULL. */
void vg3_batch_set_renderer(struct batch *batch, SDL_Renderer *renderer);

/* Has what is added from now on enlarged by `scale`, with its 0,0 at `origin`. */
static inline void batch_set_transform(struct batch *batch, float scale, SDL_FPoint origin)
{
    batch->scale = scale;
    batch->origin = origin;
    batch->is_transformed = scale != 1 || origin.x != 0 || origin.y != 0;
    batch->is_direct = !batch->is_transformed && !batch->is_software;
}

/* Hands SDL what waits. Call it before anything else is done with the renderer. */
void vg3_batch_flush(struct batch *batch);

/* Draws a rectangle that is turned clockwise about `pivot`, which counts from its corner. The
 * paint has a texture. */
void vg3_batch_add_turned(struct batch *batch, const struct paint *paint, SDL_FRect target,
                          double degrees, SDL_FPoint pivot);

/* Draws a line between two pixels of the screen. The paint has no texture. */
void vg3_batch_add_line(struct batch *batch, const struct paint *paint, SDL_Point from,
                        SDL_Point to);

/* These two are only for the functions below. */
void vg3_batch_start(struct batch *batch, const struct paint *paint);
void vg3_batch_add_indirectly(struct batch *batch, const struct paint *paint, float4 target);

/* `top` and `bottom` have the x and y of two corners each, clockwise from the top left. */
ALWAYS_INLINE void add_quad(struct batch *batch, const struct paint *paint, float4 top,
                            float4 bottom)
{
    if (UNLIKELY(paint->texture != batch->texture || paint->mode != batch->mode ||
                 batch->count == BATCH_QUADS)) {
        vg3_batch_start(batch, paint);
    }
    int32_t color = 0;
    memcpy(&color, &paint->color, sizeof color);
    const size_t at = batch->count++;
    batch->positions[at][0] = top;
    batch->positions[at][1] = bottom;
    batch->corners[at][0] = paint->corners[0];
    batch->corners[at][1] = paint->corners[1];
    batch->colors[at] = (int4){0} + color;
}

ALWAYS_INLINE void add_upright(struct batch *batch, const struct paint *paint, float4 target)
{
    const float4 corner = {target[0], target[1], target[0], target[1]};
    const int4 size = (int4)(float4){target[2], target[3], target[2], target[3]};
    add_quad(batch, paint, corner + (float4)(size & (int4){0, 0, -1, 0}),
             corner + (float4)(size & (int4){-1, -1, 0, -1}));
}

/* Draws a rectangle: its x, y, width and height. */
ALWAYS_INLINE void batch_add(struct batch *batch, const struct paint *paint, float4 target)
{
    if (LIKELY(batch->is_direct)) {
        add_upright(batch, paint, target);
    } else {
        vg3_batch_add_indirectly(batch, paint, target);
    }
}

ALWAYS_INLINE void batch_add_rect(struct batch *batch, const struct paint *paint, SDL_Rect target)
{
    const int4 pixels = {target.x, target.y, target.w, target.h};
    batch_add(batch, paint, __builtin_convertvector(pixels, float4));
}

#endif
