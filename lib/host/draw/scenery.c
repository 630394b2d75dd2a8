#include "host/draw/scenery.h"

#include "host/draw/live_tiles.h"

#include <math.h>

struct vg3_scenery {
    const struct vg3_level *level;
    const struct tile_map *map;
    struct batch *batch;
    SDL_Texture **textures;           /* by picture; then again for layers that multiply */
    const struct tile_chunk **chunks; /* those of one layer that are in view */
    struct live_tiles live;
};

/* One layer in one frame. */
struct pass {
    struct vg3_scenery *scenery;
    const struct vg3_scenery_view *view;
    const struct layer *layer;
    SDL_Color tint;
    SDL_BlendMode mode;
    SDL_Texture **textures;
    struct vector origin;         /* where the layer's 0,0 is on the screen */
    struct vector parallax_shift; /* the part of that which is due to parallax */
};

/* SDL multiplies by a colour whatever its alpha, so the colours must be scaled by that first. */
static SDL_Texture *make_premultiplied(SDL_Renderer *renderer, const struct image *image)
{
    const Uint32 format = SDL_PIXELFORMAT_ARGB8888;
    SDL_Surface *copy = SDL_CreateRGBSurfaceWithFormat(0, image->width, image->height, 32, format);
    if (!copy) {
        return NULL;
    }
    SDL_PremultiplyAlpha(copy->w, copy->h, format, image->pixels, image->surface->pitch, format,
                         copy->pixels, copy->pitch);
    SDL_Texture *texture = SDL_CreateTextureFromSurface(renderer, copy);
    SDL_FreeSurface(copy);
    return texture;
}

static int keep_texture(SDL_Texture **slot, SDL_Texture *texture, const struct map_picture *picture)
{
    if (!texture) {
        return vg3_level_error(EINVAL, picture->location, "cannot show the picture: %s",
                               SDL_GetError());
    }
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeNearest);
    *slot = texture;
    return 0;
}

static int make_textures(struct vg3_scenery *scenery)
{
    const struct tile_map *map = scenery->map;
    scenery->textures = calloc(2 * map->picture_count + 1, sizeof(SDL_Texture *));
    scenery->chunks = calloc(map->most_chunks + 1, sizeof(const struct tile_chunk *));
    if (!scenery->textures || !scenery->chunks) {
        return vg3_level_no_memory(scenery->level->files.items[0]);
    }
    vg3_batch_flush(scenery->batch);
    for (const struct map_picture *picture = map->pictures; picture; picture = picture->next) {
        SDL_Renderer *renderer = scenery->batch->renderer;
        SDL_Texture **slot = &scenery->textures[picture->index];
        if (keep_texture(slot, SDL_CreateTextureFromSurface(renderer, picture->image.surface),
                         picture) != 0 ||
            (map->has_multiplied_layers &&
             keep_texture(slot + map->picture_count, make_premultiplied(renderer, &picture->image),
                          picture) != 0)) {
            return -1;
        }
    }
    return 0;
}

struct vg3_scenery *vg3_scenery_new(const struct vg3_level *level, struct batch *batch)
{
    struct vg3_scenery *scenery = calloc(1, sizeof *scenery);
    if (!scenery) {
        vg3_level_no_memory(level->files.items[0]);
        return NULL;
    }
    *scenery = (struct vg3_scenery){.level = level, .map = level->map, .batch = batch};
    if (level->map &&
        (make_textures(scenery) != 0 || vg3_live_tiles_init(&scenery->live, level) != 0)) {
        vg3_scenery_free(scenery);
        return NULL;
    }
    return scenery;
}

void vg3_scenery_free(struct vg3_scenery *scenery)
{
    if (!scenery) {
        return;
    }
    for (size_t index = 0; scenery->textures && index < 2 * scenery->map->picture_count; index++) {
        if (scenery->textures[index]) {
            SDL_DestroyTexture(scenery->textures[index]);
        }
    }
    free(scenery->textures);
    free(scenery->chunks);
    vg3_live_tiles_free(&scenery->live);
    free(scenery);
}

static struct live_tile *live_tile_at(const struct pass *pass, struct vg3_point cell)
{
    struct live_tiles *live = &pass->scenery->live;
    return live->placed.count > 0 ? vg3_live_tile_at(live, pass->layer, cell) : NULL;
}

/* Instances are not subject to parallax, so neither are their pictures. */
static struct vector origin_for(const struct pass *pass, struct live_tile *live)
{
    if (!live) {
        return pass->origin;
    }
    live->drawn = true;
    return (struct vector){pass->origin.x - pass->parallax_shift.x + live->moved.x,
                           pass->origin.y - pass->parallax_shift.y + live->moved.y};
}

static Uint8 to_byte(double share)
{
    return (Uint8)lround(255 * share);
}

static void set_tint(struct pass *pass, double opacity)
{
    const struct layer_style *style = &pass->layer->style;
    const double alpha = style->alpha * opacity;
    const double scale = pass->mode == SDL_BLENDMODE_MUL ? alpha : 1;
    pass->tint = (SDL_Color){to_byte(style->red * scale), to_byte(style->green * scale),
                             to_byte(style->blue * scale), to_byte(alpha)};
}

static inline void set_paint(struct paint *paint, const struct pass *pass,
                             const struct map_picture *picture, struct vg3_rect source,
                             bool mirror_x, bool mirror_y)
{
    paint->texture = pass->textures[picture->index];
    paint->mode = pass->mode;
    paint->color = pass->tint;
    const int flip = (mirror_x ? SDL_FLIP_HORIZONTAL : 0) | (mirror_y ? SDL_FLIP_VERTICAL : 0);
    set_paint_source(paint, (SDL_Point){picture->image.width, picture->image.height},
                     (SDL_Rect){source.x, source.y, source.w, source.h}, (SDL_RendererFlip)flip);
}

static const struct tile *frame_at(const struct tile *tile, uint64_t milliseconds)
{
    if (tile->frame_count == 0) {
        return tile;
    }
    const uint64_t moment = milliseconds % tile->frames[tile->frame_count - 1].end;
    const struct tile_frame *frame = tile->frames;
    while (frame->end <= moment) {
        frame++;
    }
    return frame->tile;
}

static bool in_view(const struct pass *pass, struct box box)
{
    return box.x < pass->view->camera.w && box.y < pass->view->camera.h && box.x + box.w > 0 &&
           box.y + box.h > 0;
}

/* As floor(value + 0.5), without a call. */
static inline int round_pixel(double value)
{
    const int cut = (int)(value + 0.5);
    return cut - (cut > value + 0.5);
}

/* Rounds to a whole pixel, or in an enlarged view to a part of one. A float holds such parts
 * exactly, so that tiles still meet. */
static inline float round_place(const struct pass *pass, double value)
{
    enum { PARTS = 256 };
    return pass->scenery->batch->scale > 1 ? (float)(floor(value * PARTS + 0.5) / PARTS)
                                           : (float)round_pixel(value);
}

/* Draws a tile into a box of the screen that is then rotated about its centre. */
static void draw_tile(const struct pass *pass, const struct tile *tile, uint32_t flips,
                      struct box box, double degrees)
{
    const double spare = degrees != 0 ? fmax(box.w, box.h) : 0;
    if (!in_view(pass, (struct box){box.x - spare, box.y - spare, box.w + 2 * spare,
                                    box.h + 2 * spare}) ||
        box.w + box.h > 1 << 16) {
        return;
    }
    struct paint paint;
    const float4 target = {round_place(pass, box.x), round_place(pass, box.y),
                           (float)round_pixel(box.w), (float)round_pixel(box.h)};
    if (degrees == 0 && !(flips & FLIP_DIAGONAL)) {
        set_paint(&paint, pass, tile->picture, tile->source, flips & FLIP_X, flips & FLIP_Y);
        batch_add(pass->scenery->batch, &paint, target);
        return;
    }
    bool mirror_x = flips & FLIP_X;
    bool mirror_y = flips & FLIP_Y;
    SDL_FRect turned = {target[0], target[1], target[2], target[3]};
    SDL_FPoint pivot = {turned.w / 2, turned.h / 2};
    if (flips & FLIP_DIAGONAL) {
        /* A quarter turn of the mirrored tile; about a corner, that stays on whole pixels. */
        mirror_x = flips & FLIP_Y;
        mirror_y = !(flips & FLIP_X);
        pivot = degrees == 0 ? (SDL_FPoint){0, 0} : (SDL_FPoint){pivot.y, pivot.x};
        turned = degrees == 0 ? (SDL_FRect){turned.x + turned.w, turned.y, turned.h, turned.w}
                              : (SDL_FRect){turned.x + pivot.y - pivot.x,
                                            turned.y + pivot.x - pivot.y, turned.h, turned.w};
        degrees += 90;
    }
    set_paint(&paint, pass, tile->picture, tile->source, mirror_x, mirror_y);
    vg3_batch_add_turned(pass->scenery->batch, &paint, turned, degrees, pivot);
}

static void draw_cell(const struct pass *pass, uint32_t gid, struct vg3_point cell,
                      struct vector origin)
{
    const struct tile_map *map = pass->scenery->map;
    const struct tile *placed = map->tiles[gid & GID_MASK];
    const struct tile *tile = frame_at(placed, pass->view->milliseconds);
    struct box box = vg3_fit_tile(tile, gid, vg3_box_in_cell(map, placed, gid));
    box.x += origin.x + (double)cell.x * map->tile_width;
    box.y += origin.y + (double)cell.y * map->tile_height;
    draw_tile(pass, tile, gid, box, 0);
}

/* Most tiles lie exactly on their cell, and need none of draw_cell's fitting. */
static inline bool fills_cell(const struct tile_map *map, const struct tile *tile, uint32_t flips)
{
    return tile->source.w == map->tile_width && tile->source.h == map->tile_height &&
           !(flips & FLIP_DIAGONAL) && !tile->tileset->offset.x && !tile->tileset->offset.y;
}

static void draw_row(const struct pass *pass, const struct tile_chunk *chunk, struct vg3_rect cells,
                     int row)
{
    const struct tile_map *map = pass->scenery->map;
    const struct vg3_rect area = chunk->area;
    if (row < area.y || row >= area.y + area.h) {
        return;
    }
    const uint32_t *gids = chunk->gids + (size_t)(row - area.y) * (size_t)area.w;
    const int first = MAX(cells.x, area.x);
    const int last = MIN(cells.x + cells.w, area.x + area.w) - 1;
    /* Where the first cell is on the screen. It is in or near the view, so a float is exact. */
    const float left = round_place(pass, pass->origin.x + (double)first * map->tile_width);
    const float top = round_place(pass, pass->origin.y + (double)row * map->tile_height);
    const float4 first_cell = {left, top, (float)map->tile_width, (float)map->tile_height};
    const bool is_typed = pass->layer->style.rules != 0;
    for (int step = 0; step <= last - first; step++) {
        const struct vg3_point cell = {map->leftwards ? last - step : first + step, row};
        const uint32_t gid = gids[cell.x - area.x];
        if (!(gid & GID_MASK)) {
            continue;
        }
        const struct tile *placed = map->tiles[gid & GID_MASK];
        const bool has_class = placed->has_class || is_typed;
        const struct tile *tile = frame_at(placed, pass->view->milliseconds);
        if (LIKELY(!has_class && fills_cell(map, tile, gid) &&
                   (tile == placed || fills_cell(map, placed, gid)))) {
            struct paint paint;
            set_paint(&paint, pass, tile->picture, tile->source, gid & FLIP_X, gid & FLIP_Y);
            batch_add(pass->scenery->batch, &paint,
                      first_cell + (float4){(float)((cell.x - first) * map->tile_width)});
            continue;
        }
        struct live_tile *live = has_class ? live_tile_at(pass, cell) : NULL;
        if (live || !has_class) {
            draw_cell(pass, gid, cell, origin_for(pass, live));
        }
    }
}

static int cell_at(double pixel, int size)
{
    const int limit = VGAG3_MAX_COORDINATE - 1;
    return (int)fmax(-limit, fmin(floor(pixel / size), limit));
}

/* Row by row across all chunks, as tiles that are larger than their cells overlap. */
static void draw_chunks(const struct pass *pass)
{
    const struct tile_map *map = pass->scenery->map;
    const struct vg3_rect camera = pass->view->camera;
    struct vg3_rect cells = {.x = cell_at(-pass->origin.x - map->overhang, map->tile_width),
                             .y = cell_at(-pass->origin.y - map->overhang, map->tile_height)};
    cells.w = cell_at(camera.w - pass->origin.x + map->overhang, map->tile_width) - cells.x + 1;
    cells.h = cell_at(camera.h - pass->origin.y + map->overhang, map->tile_height) - cells.y + 1;

    const struct tile_chunk **chunks = pass->scenery->chunks;
    size_t count = 0;
    for (size_t index = 0; index < pass->layer->chunk_count; index++) {
        const struct vg3_rect area = pass->layer->chunks[index].area;
        if (area.x < cells.x + cells.w && area.y < cells.y + cells.h && area.x + area.w > cells.x &&
            area.y + area.h > cells.y) {
            chunks[count++] = &pass->layer->chunks[index];
        }
    }
    for (int step = 0; count > 0 && step < cells.h; step++) {
        const int row = cells.y + (map->upwards ? cells.h - 1 - step : step);
        for (size_t index = 0; index < count; index++) {
            draw_row(pass, chunks[map->leftwards ? count - 1 - index : index], cells, row);
        }
    }
}

/* Draws the live tiles that are in view although their cells are not. */
static void draw_moved_tiles(const struct pass *pass)
{
    for (size_t index = 0; index < pass->scenery->live.placed.count; index++) {
        struct live_tile *live = &pass->scenery->live.placed.items[index];
        const struct placement *placement = live->placement;
        if (!live->drawn && placement->blueprint->layer == pass->layer->index) {
            draw_cell(pass, placement->blueprint->gid, placement->cell, origin_for(pass, live));
        }
    }
}

static void draw_tile_object(const struct pass *pass, const struct tile_object *tile_object)
{
    struct live_tile *live = tile_object->has_class
                                 ? live_tile_at(pass, (struct vg3_point){tile_object->number, 0})
                                 : NULL;
    if (tile_object->has_class && !live) {
        return;
    }
    const struct tile *tile = frame_at(tile_object->tile, pass->view->milliseconds);
    const struct vector origin = origin_for(pass, live);
    struct box box = vg3_tile_object_box(tile_object, tile);
    box.x += origin.x;
    box.y += origin.y;
    struct pass faded;
    if (tile_object->opacity < 1) {
        faded = *pass;
        set_tint(&faded, tile_object->opacity);
        pass = &faded;
    }
    draw_tile(pass, tile, tile_object->flips, box, tile_object->degrees);
}

/* Draws the unplaced tiles of `layer`, which is NULL for those whose layer is gone. */
static void draw_unplaced_tiles(const struct pass *pass, const struct layer *layer)
{
    const struct live_tiles *live = &pass->scenery->live;
    for (size_t index = 0; index < live->unplaced.count; index++) {
        const struct unplaced_tile *unplaced = &live->unplaced.items[index];
        const struct tile_picture *picture = &unplaced->picture;
        if (unplaced->layer == layer) {
            const struct box box = {unplaced->at.x + picture->x - pass->view->camera.x,
                                    unplaced->at.y + picture->y - pass->view->camera.y, picture->w,
                                    picture->h};
            draw_tile(pass, frame_at(unplaced->tile, pass->view->milliseconds), picture->tile, box,
                      picture->degrees);
        }
    }
}

/* Returns where the first copy starts, such that it reaches into the screen. */
static double first_copy(double start, int size, bool repeats)
{
    return repeats ? start - ceil(start / size) * size : start;
}

static void draw_picture(const struct pass *pass)
{
    const struct layer *layer = pass->layer;
    const struct image *image = &layer->picture->image;
    const struct box first = {first_copy(pass->origin.x, image->width, layer->repeats_x),
                              first_copy(pass->origin.y, image->height, layer->repeats_y),
                              image->width, image->height};
    if (!in_view(pass, first)) {
        return;
    }
    struct paint paint;
    set_paint(&paint, pass, layer->picture, (struct vg3_rect){0, 0, image->width, image->height},
              false, false);
    const float4 target = {round_place(pass, first.x), round_place(pass, first.y), (float)first.w,
                           (float)first.h};
    const double across = layer->repeats_x ? (float)pass->view->camera.w - target[0] : 1;
    const double down = layer->repeats_y ? (float)pass->view->camera.h - target[1] : 1;
    for (int y = 0; y < down; y += image->height) {
        for (int x = 0; x < across; x += image->width) {
            batch_add(pass->scenery->batch, &paint, target + (float4){(float)x, (float)y});
        }
    }
}

static void draw_layer(struct vg3_scenery *scenery, const struct vg3_scenery_view *view,
                       const struct layer *layer)
{
    /* Parallax moves no layer when the parallax origin is in the middle of the view. */
    const struct layer_style *style = &layer->style;
    const struct vg3_rect camera = view->camera;
    const struct vector origin = scenery->map->parallax_origin;
    struct pass pass = {.scenery = scenery, .view = view, .layer = layer};
    static const SDL_BlendMode modes[] = {[BLEND_NORMAL] = SDL_BLENDMODE_BLEND,
                                          [BLEND_ADD] = SDL_BLENDMODE_ADD,
                                          [BLEND_MULTIPLY] = SDL_BLENDMODE_MUL};
    pass.mode = modes[layer->blend];
    pass.textures =
        scenery->textures + (layer->blend == BLEND_MULTIPLY ? scenery->map->picture_count : 0);
    set_tint(&pass, 1);
    const struct vector middle = {camera.x + camera.w / 2.0 + view->off_centre.x,
                                  camera.y + camera.h / 2.0 + view->off_centre.y};
    pass.parallax_shift.x = (1 - style->parallax.x) * (middle.x - origin.x);
    pass.parallax_shift.y = (1 - style->parallax.y) * (middle.y - origin.y);
    pass.origin.x = style->offset.x + pass.parallax_shift.x - camera.x;
    pass.origin.y = style->offset.y + pass.parallax_shift.y - camera.y;

    if (layer->picture) {
        draw_picture(&pass);
    }
    if (layer->chunk_count > 0) {
        draw_chunks(&pass);
        draw_moved_tiles(&pass);
    }
    for (size_t index = 0; index < layer->tile_object_count; index++) {
        draw_tile_object(&pass, &layer->tile_objects[index]);
    }
    draw_unplaced_tiles(&pass, layer);
}

void vg3_scenery_draw(struct vg3_scenery *scenery, const struct vg3_scenery_view *view,
                      enum vg3_scenery_part part)
{
    if (!scenery || !scenery->map) {
        return;
    }
    if (part == SCENERY_BEHIND) { /* all layers that spawn are in this part */
        vg3_live_tiles_find(&scenery->live, view);
    }
    for (const struct layer *layer = scenery->map->layers; layer; layer = layer->next) {
        const bool behind = layer->index < scenery->map->layers_behind;
        if (layer->style.visible && behind == (part == SCENERY_BEHIND)) {
            draw_layer(scenery, view, layer);
        }
    }
    if (part == SCENERY_BEHIND) {
        const struct pass plain = {.scenery = scenery,
                                   .view = view,
                                   .tint = {255, 255, 255, 255},
                                   .mode = SDL_BLENDMODE_BLEND,
                                   .textures = scenery->textures};
        draw_unplaced_tiles(&plain, NULL);
    }
}
