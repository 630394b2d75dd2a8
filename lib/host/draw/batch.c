#include "host/draw/batch.h"

#include "host/base/pi.h"

#include <math.h>

/* For fewer, one more call of OpenGL costs more than it saves. */
enum { LEAST_DIRECT_QUADS = 128 };

/* A line of more rows and columns than this is worth a call of its own. */
enum { MOST_RUNS_IN_LINE = 32 };

void vg3_batch_set_renderer(struct batch *batch, SDL_Renderer *renderer)
{
    static const uint8_t two_triangles[6] = {0, 1, 2, 0, 2, 3};
    for (size_t at = 0; at < (size_t)BATCH_QUADS * 6; at++) {
        batch->indices[at / 6][at % 6] = (uint16_t)(at / 6 * 4 + two_triangles[at % 6]);
    }
    SDL_RendererInfo info = {0};
    batch->renderer = renderer;
    const bool is_known = renderer && SDL_GetRendererInfo(renderer, &info) == 0;
    batch->is_software = is_known && info.flags & SDL_RENDERER_SOFTWARE;
    batch->is_opengl =
        is_known &&
        vg3_opengl_load(&batch->gl, &info, (const uint16_t *)batch->indices, BATCH_QUADS * 6);
    batch->is_gl_ready = false;
    batch->count = 0;
    batch_set_transform(batch, 1, (SDL_FPoint){0, 0});
}

/* Returns the waiting quads from `first` to before `end`. */
static struct triangles triangles_of(const struct batch *batch, size_t first, size_t end)
{
    return (struct triangles){(const float *)&batch->positions[first],
                              (const SDL_Color *)&batch->colors[first],
                              batch->texture ? (const float *)&batch->corners[first] : NULL,
                              batch->indices[0],
                              4 * (int)(end - first),
                              6 * (int)(end - first)};
}

static int draw_with_sdl(const struct batch *batch, struct triangles triangles)
{
    if (batch->texture) {
        SDL_SetTextureBlendMode(batch->texture, batch->mode);
    } else {
        SDL_SetRenderDrawBlendMode(batch->renderer, batch->mode);
    }
    return SDL_RenderGeometryRaw(
        batch->renderer, batch->texture, triangles.positions, sizeof(SDL_FPoint), triangles.colors,
        sizeof(SDL_Color), triangles.corners, sizeof(SDL_FPoint), triangles.vertex_count,
        triangles.indices, triangles.index_count, sizeof *triangles.indices);
}

static void draw_waiting(struct batch *batch)
{
    size_t first = 0;
    if (batch->is_opengl && !batch->is_gl_ready && batch->count >= LEAST_DIRECT_QUADS) {
        /* SDL draws the first quad, and so sets OpenGL up for the rest. */
        first = 1;
        batch->is_gl_ready = draw_with_sdl(batch, triangles_of(batch, 0, 1)) == 0 &&
                             SDL_RenderFlush(batch->renderer) == 0;
    }
    const struct triangles rest = triangles_of(batch, first, batch->count);
    if (rest.vertex_count > 0 && batch->is_gl_ready) {
        vg3_opengl_draw(&batch->gl, &rest);
    } else if (rest.vertex_count > 0) {
        draw_with_sdl(batch, rest);
    }
    batch->count = 0;
}

void vg3_batch_flush(struct batch *batch)
{
    draw_waiting(batch);
    batch->is_gl_ready = false;
}

void vg3_batch_start(struct batch *batch, const struct paint *paint)
{
    if (paint->texture == batch->texture && paint->mode == batch->mode) {
        draw_waiting(batch);
        return;
    }
    vg3_batch_flush(batch);
    batch->texture = paint->texture;
    batch->mode = paint->mode;
}

/* For SDL's own drawing calls. */
static void apply_paint(const struct batch *batch, const struct paint *paint)
{
    const SDL_Color color = paint->color;
    if (paint->texture) {
        SDL_SetTextureColorMod(paint->texture, color.r, color.g, color.b);
        SDL_SetTextureAlphaMod(paint->texture, color.a);
        SDL_SetTextureBlendMode(paint->texture, paint->mode);
        return;
    }
    /* Software is faster without blending. */
    const bool covers = batch->is_software && color.a == SDL_ALPHA_OPAQUE;
    SDL_SetRenderDrawBlendMode(batch->renderer, covers ? SDL_BLENDMODE_NONE : paint->mode);
    SDL_SetRenderDrawColor(batch->renderer, color.r, color.g, color.b, color.a);
}

/* Each edge is rounded by itself, so neighbours leave no gap. Nothing shrinks to less than a pixel.
 */
static float4 transform(const struct batch *batch, float4 target)
{
    const float half = 0.505F; /* so that rounding errors do not decide a tie */
    const SDL_FPoint origin = batch->origin;
    const float4 edges =
        (float4){target[0], target[1], target[0] + target[2], target[1] + target[3]} *
            batch->scale +
        (float4){origin.x, origin.y, origin.x, origin.y} + half;
    const int4 cut = __builtin_convertvector(edges, int4);
    const int4 whole = cut + (__builtin_convertvector(cut, float4) > edges); /* true is -1 */
    const int4 rect = {whole[0], whole[1], MAX(whole[2] - whole[0], 1),
                       MAX(whole[3] - whole[1], 1)};
    return __builtin_convertvector(rect, float4);
}

static bool is_cut_by_clip(const struct batch *batch, SDL_FRect rect)
{
    SDL_Rect clip;
    SDL_RenderGetClipRect(batch->renderer, &clip);
    return clip.w > 0 &&
           ((int)rect.x < clip.x || (int)rect.y < clip.y ||
            (int)(rect.x + rect.w) > clip.x + clip.w || (int)(rect.y + rect.h) > clip.y + clip.h);
}

void vg3_batch_add_indirectly(struct batch *batch, const struct paint *paint, float4 target)
{
    if (batch->is_transformed) {
        target = transform(batch, target);
    }
    if (!batch->is_software) {
        add_upright(batch, paint, target);
        return;
    }
    const SDL_FRect rect = {target[0], target[1], target[2], target[3]};
    apply_paint(batch, paint);
    if (paint->texture && batch->is_transformed && is_cut_by_clip(batch, rect)) {
        /* SDL would cut it first, to whole pixels of the texture, and stretch the rest. What is
         * turned it stretches first, and half a turn undoes both flips. */
        const int both = SDL_FLIP_HORIZONTAL | SDL_FLIP_VERTICAL;
        SDL_RenderCopyExF(batch->renderer, paint->texture, &paint->source, &rect, 180, NULL,
                          (SDL_RendererFlip)((int)paint->flip ^ both));
    } else if (paint->texture) {
        SDL_RenderCopyExF(batch->renderer, paint->texture, &paint->source, &rect, 0, NULL,
                          paint->flip);
    } else {
        SDL_RenderFillRectF(batch->renderer, &rect);
    }
}

void vg3_batch_add_turned(struct batch *batch, const struct paint *paint, SDL_FRect target,
                          double degrees, SDL_FPoint pivot)
{
    if (batch->is_transformed) {
        const float scale = batch->scale;
        target = (SDL_FRect){target.x * scale + batch->origin.x, target.y * scale + batch->origin.y,
                             target.w * scale, target.h * scale};
        pivot = (SDL_FPoint){pivot.x * scale, pivot.y * scale};
    }
    if (batch->is_software) {
        apply_paint(batch, paint);
        SDL_RenderCopyExF(batch->renderer, paint->texture, &paint->source, &target, degrees, &pivot,
                          paint->flip);
        return;
    }
    const float angle = (float)(degrees * PI / 180);
    const float4 across = {cosf(angle), sinf(angle), cosf(angle), sinf(angle)};
    const float4 down = {-across[1], across[0], -across[1], across[0]};
    const float left = -pivot.x;
    const float right = target.w - pivot.x;
    const SDL_FPoint fixed = {target.x + pivot.x, target.y + pivot.y};
    const float4 centre = {fixed.x, fixed.y, fixed.x, fixed.y};
    add_quad(batch, paint, across * (float4){left, left, right, right} - down * pivot.y + centre,
             across * (float4){right, right, left, left} + down * (target.h - pivot.y) + centre);
}

/* Adds a box for each straight run of a line's pixels. Those are the ones nearest to the line, and
 * of two the further one, as SDL draws them. */
static void add_runs(struct batch *batch, const struct paint *paint, SDL_Point from, SDL_Point to)
{
    const int across = abs(to.x - from.x);
    const int down = abs(to.y - from.y);
    const bool is_steep = down > across;
    const int length = MAX(across, down);
    const int rise = MIN(across, down);
    for (int run = 0, first = 0; run <= rise; run++) {
        const int end =
            run == rise ? length + 1
                        : (int)(((int64_t)length * (2 * run + 1) - 1) / (2 * (int64_t)rise)) + 1;
        SDL_Rect box = is_steep ? (SDL_Rect){run, first, 1, end - first}
                                : (SDL_Rect){first, run, end - first, 1};
        box.x = from.x + (to.x < from.x ? 1 - box.x - box.w : box.x);
        box.y = from.y + (to.y < from.y ? 1 - box.y - box.h : box.y);
        batch_add_rect(batch, paint, box);
        first = end;
    }
}

void vg3_batch_add_line(struct batch *batch, const struct paint *paint, SDL_Point from,
                        SDL_Point to)
{
    if (batch->is_transformed ||
        (!batch->is_software && MIN(abs(to.x - from.x), abs(to.y - from.y)) < MOST_RUNS_IN_LINE)) {
        add_runs(batch, paint, from, to);
        return;
    }
    vg3_batch_flush(batch);
    apply_paint(batch, paint);
    SDL_RenderDrawLine(batch->renderer, from.x, from.y, to.x, to.y);
}
