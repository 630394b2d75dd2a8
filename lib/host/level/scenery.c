#include "scenery.h"

#include "tile-map.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

/* The picture of a tile that has become an instance. */
struct worn_tile {
    const struct placement *placement;
    struct vector moved; /* since it was spawned */
    bool drawn;
    unsigned int id;
};

struct vg3_scenery {
    const struct vg3_level *level;
    const struct tile_map *map;
    SDL_Renderer *renderer;
    SDL_Texture **textures;      /* by picture */
    const struct chunk **chunks; /* those of one layer that are in sight */
    struct vg3_hit *hits;
    struct worn_tile *worn; /* those in sight, by layer and cell */
    size_t worn_count;
    int capacity;
};

/* One layer in one frame. */
struct pass {
    struct vg3_scenery *scenery;
    const struct vg3_scenery_view *view;
    const struct layer *layer;
    struct vector origin; /* where the layer's 0,0 is on the screen */
    struct vector drift;  /* the part of that which is due to parallax */
};

static int make_textures(struct vg3_scenery *scenery)
{
    const struct tile_map *map = scenery->map;
    scenery->textures = calloc(map->picture_count + 1, sizeof(SDL_Texture *));
    scenery->chunks = calloc(map->most_chunks + 1, sizeof(const struct chunk *));
    if (!scenery->textures || !scenery->chunks) {
        return vg3_level_no_memory(scenery->level->files[0]);
    }
    for (const struct picture *picture = map->pictures; picture; picture = picture->next) {
        SDL_Texture *texture = SDL_CreateTextureFromSurface(scenery->renderer, picture->surface);
        if (!texture) {
            return vg3_level_error(EINVAL, picture->origin, "cannot show the picture: %s",
                                   SDL_GetError());
        }
        SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
        SDL_SetTextureScaleMode(texture, SDL_ScaleModeNearest);
        scenery->textures[picture->index] = texture;
    }
    return 0;
}

struct vg3_scenery *vg3_scenery_new(const struct vg3_level *level, SDL_Renderer *renderer)
{
    struct vg3_scenery *scenery = calloc(1, sizeof *scenery);
    if (!scenery) {
        vg3_level_no_memory(level->files[0]);
        return NULL;
    }
    *scenery = (struct vg3_scenery){.level = level, .map = level->map, .renderer = renderer};
    if (level->map && make_textures(scenery) != 0) {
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
    for (size_t index = 0; scenery->textures && index < scenery->map->picture_count; index++) {
        if (scenery->textures[index]) {
            SDL_DestroyTexture(scenery->textures[index]);
        }
    }
    free(scenery->textures);
    free(scenery->chunks);
    free(scenery->hits);
    free(scenery->worn);
    free(scenery);
}

static int compare_worn(const void *first, const void *second)
{
    const struct placement *a = ((const struct worn_tile *)first)->placement;
    const struct placement *b = ((const struct worn_tile *)second)->placement;
    if (a->blueprint->layer != b->blueprint->layer) {
        return a->blueprint->layer - b->blueprint->layer;
    }
    if (a->cell.y != b->cell.y) {
        return a->cell.y < b->cell.y ? -1 : 1;
    }
    return (a->cell.x > b->cell.x) - (a->cell.x < b->cell.x);
}

/* Gives the number of hits around the camera. Without memory for more, some go undrawn. */
static int query_near(struct vg3_scenery *scenery, const struct vg3_scenery_view *view)
{
    const double reach = scenery->map->reach;
    const struct vg3_rect camera = view->camera;
    const double left = fmax(camera.x - reach, -VGAG3_MAX_COORDINATE + 1);
    const double top = fmax(camera.y - reach, -VGAG3_MAX_COORDINATE + 1);
    const struct vg3_rect area = {
        (int)left, (int)top, (int)(fmin(reach + camera.x + camera.w, VGAG3_MAX_COORDINATE) - left),
        (int)(fmin(reach + camera.y + camera.h, VGAG3_MAX_COORDINATE) - top)};
    struct vg3_quadtree *tree = VG3_tree(view->world);
    const int count = VG3_query_rect(tree, area, NULL, scenery->hits, scenery->capacity);
    if (count <= scenery->capacity) {
        return count;
    }
    const size_t capacity = 2 * (size_t)count;
    struct vg3_hit *hits = realloc(scenery->hits, capacity * sizeof *hits);
    scenery->hits = hits ? hits : scenery->hits;
    struct worn_tile *worn = realloc(scenery->worn, capacity * sizeof *worn);
    scenery->worn = worn ? worn : scenery->worn;
    if (!hits || !worn) {
        return scenery->capacity;
    }
    scenery->capacity = (int)capacity;
    return VG3_query_rect(tree, area, NULL, hits, scenery->capacity);
}

static void gather_worn(struct vg3_scenery *scenery, const struct vg3_scenery_view *view)
{
    scenery->worn_count = 0;
    if (!view->world || !scenery->map->has_classed_tiles) {
        return;
    }
    const struct vg3_level *level = scenery->level;
    const int component = VG3_component(view->world, TILE_COMPONENT, sizeof(uint32_t));
    const int count = query_near(scenery, view);
    for (int index = 0; index < count; index++) {
        const struct vg3_hit *hit = &scenery->hits[index];
        const struct vg3_ofunc_object *objp = VG3_ofunc_objlist_find_id(view->world, hit->id);
        const uint32_t *tag = VG3_component_of(objp, component);
        if (!tag || *tag >= level->placement_count ||
            !level->placements[*tag].blueprint->has_picture) {
            continue;
        }
        const struct placement *placement = &level->placements[*tag];
        const struct vg3_rect now = view->rect_of ? view->rect_of(objp, view->context) : hit->rect;
        scenery->worn[scenery->worn_count++] = (struct worn_tile){
            placement,
            {(double)now.x - placement->rect.x, (double)now.y - placement->rect.y},
            false,
            hit->id};
    }
    if (scenery->worn_count > 1) {
        qsort(scenery->worn, scenery->worn_count, sizeof *scenery->worn, compare_worn);
    }
}

static struct worn_tile *find_worn(const struct pass *pass, struct vg3_point cell)
{
    const struct vg3_scenery *scenery = pass->scenery;
    const struct blueprint in_layer = {.layer = pass->layer->index};
    const struct placement place = {.blueprint = &in_layer, .cell = cell};
    const struct worn_tile key = {.placement = &place};
    return scenery->worn_count == 0
               ? NULL
               : bsearch(&key, scenery->worn, scenery->worn_count, sizeof key, compare_worn);
}

/* Instances are not subject to parallax, so neither are their pictures. */
static struct vector origin_for(const struct pass *pass, struct worn_tile *worn)
{
    if (!worn) {
        return pass->origin;
    }
    worn->drawn = true;
    return (struct vector){pass->origin.x - pass->drift.x + worn->moved.x,
                           pass->origin.y - pass->drift.y + worn->moved.y};
}

static Uint8 to_byte(double share)
{
    return (Uint8)lround(255 * share);
}

static SDL_Texture *tinted(const struct pass *pass, const struct picture *picture)
{
    const struct layer_style *style = &pass->layer->style;
    SDL_Texture *texture = pass->scenery->textures[picture->index];
    SDL_SetTextureColorMod(texture, to_byte(style->red), to_byte(style->green),
                           to_byte(style->blue));
    SDL_SetTextureAlphaMod(texture, to_byte(style->alpha));
    return texture;
}

static const struct tile *frame_at(const struct tile *tile, uint64_t milliseconds)
{
    if (tile->frame_count == 0) {
        return tile;
    }
    const uint64_t moment = milliseconds % tile->frames[tile->frame_count - 1].end;
    const struct frame *frame = tile->frames;
    while (frame->end <= moment) {
        frame++;
    }
    return frame->tile;
}

static bool in_sight(const struct pass *pass, struct box box)
{
    return box.x < pass->view->camera.w && box.y < pass->view->camera.h && box.x + box.w > 0 &&
           box.y + box.h > 0;
}

static int whole(double value)
{
    return (int)floor(value + 0.5);
}

/* Draws a tile into a box of the screen that is then turned about its centre. */
static void draw_tile(const struct pass *pass, const struct tile *tile, uint32_t flips,
                      struct box box, double degrees)
{
    const double spare = degrees != 0 ? fmax(box.w, box.h) : 0;
    if (!in_sight(pass, (struct box){box.x - spare, box.y - spare, box.w + 2 * spare,
                                     box.h + 2 * spare}) ||
        box.w + box.h > 1 << 16) {
        return;
    }
    SDL_Renderer *renderer = pass->scenery->renderer;
    SDL_Texture *texture = tinted(pass, tile->picture);
    SDL_Rect target = {whole(box.x), whole(box.y), whole(box.w), whole(box.h)};
    if (degrees == 0 && !(flips & (FLIP_X | FLIP_Y | FLIP_DIAGONAL))) {
        SDL_RenderCopy(renderer, texture, &tile->source, &target);
        return;
    }
    bool mirror_x = flips & FLIP_X;
    bool mirror_y = flips & FLIP_Y;
    SDL_FRect turned = {(float)target.x, (float)target.y, (float)target.w, (float)target.h};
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
    SDL_RenderCopyExF(renderer, texture, &tile->source, &turned, degrees, &pivot,
                      (mirror_x ? SDL_FLIP_HORIZONTAL : 0) | (mirror_y ? SDL_FLIP_VERTICAL : 0));
}

static void draw_cell(const struct pass *pass, uint32_t gid, struct vg3_point cell,
                      struct vector origin)
{
    const struct tile_map *map = pass->scenery->map;
    const struct tile *tile = frame_at(map->tiles[gid & GID_MASK], pass->view->milliseconds);
    struct box box = vg3_fit_tile(tile, gid, vg3_box_in_cell(map, tile, gid));
    box.x += origin.x + (double)cell.x * map->tile_width;
    box.y += origin.y + (double)cell.y * map->tile_height;
    draw_tile(pass, tile, gid, box, 0);
}

static void draw_row(const struct pass *pass, const struct chunk *chunk, struct vg3_rect cells,
                     int row)
{
    const struct tile_map *map = pass->scenery->map;
    const struct vg3_rect area = chunk->area;
    if (row < area.y || row >= area.y + area.h) {
        return;
    }
    const uint32_t *gids = chunk->gids + (size_t)(row - area.y) * (size_t)area.w;
    const int first = SDL_max(cells.x, area.x);
    const int last = SDL_min(cells.x + cells.w, area.x + area.w) - 1;
    for (int step = 0; step <= last - first; step++) {
        const struct vg3_point cell = {map->leftwards ? last - step : first + step, row};
        const uint32_t gid = gids[cell.x - area.x];
        if (!(gid & GID_MASK)) {
            continue;
        }
        const bool has_class = map->tiles[gid & GID_MASK]->has_class;
        struct worn_tile *worn = has_class ? find_worn(pass, cell) : NULL;
        if (worn || !has_class) {
            draw_cell(pass, gid, cell, origin_for(pass, worn));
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

    const struct chunk **chunks = pass->scenery->chunks;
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

/* Draws the tiles that have come into sight from cells out of sight. */
static void draw_strays(const struct pass *pass)
{
    for (size_t index = 0; index < pass->scenery->worn_count; index++) {
        struct worn_tile *worn = &pass->scenery->worn[index];
        const struct placement *placement = worn->placement;
        if (!worn->drawn && placement->blueprint->layer == pass->layer->index) {
            draw_cell(pass, placement->blueprint->gid, placement->cell, origin_for(pass, worn));
        }
    }
}

static void draw_sprite(const struct pass *pass, const struct sprite *sprite)
{
    struct worn_tile *worn =
        sprite->has_class ? find_worn(pass, (struct vg3_point){sprite->number, 0}) : NULL;
    if (sprite->has_class && !worn) {
        return;
    }
    const struct tile *tile = frame_at(sprite->tile, pass->view->milliseconds);
    const struct vector origin = origin_for(pass, worn);
    struct box box = vg3_fit_tile(tile, sprite->flips, sprite->box);
    const struct vector centre =
        vg3_turn((struct vector){box.x + box.w / 2, box.y + box.h / 2}, sprite->degrees);
    box.x = origin.x + sprite->pivot.x + centre.x - box.w / 2;
    box.y = origin.y + sprite->pivot.y + centre.y - box.h / 2;
    draw_tile(pass, tile, sprite->flips, box, sprite->degrees);
}

/* Gives where the first copy starts, such that it reaches into the screen. */
static double first_copy(double start, int size, bool repeats)
{
    return repeats ? start - ceil(start / size) * size : start;
}

static void draw_picture(const struct pass *pass)
{
    const struct layer *layer = pass->layer;
    const SDL_Surface *surface = layer->picture->surface;
    const struct box first = {first_copy(pass->origin.x, surface->w, layer->repeats_x),
                              first_copy(pass->origin.y, surface->h, layer->repeats_y), surface->w,
                              surface->h};
    if (!in_sight(pass, first)) {
        return;
    }
    SDL_Texture *texture = tinted(pass, layer->picture);
    const int right = layer->repeats_x ? pass->view->camera.w : whole(first.x) + 1;
    const int bottom = layer->repeats_y ? pass->view->camera.h : whole(first.y) + 1;
    for (int y = whole(first.y); y < bottom; y += surface->h) {
        for (int x = whole(first.x); x < right; x += surface->w) {
            const SDL_Rect target = {x, y, surface->w, surface->h};
            SDL_RenderCopy(pass->scenery->renderer, texture, NULL, &target);
        }
    }
}

static void draw_layer(struct vg3_scenery *scenery, const struct vg3_scenery_view *view,
                       const struct layer *layer)
{
    /* No layer has drifted when the parallax origin is in the middle of the view. */
    const struct layer_style *style = &layer->style;
    const struct vg3_rect camera = view->camera;
    const struct vector origin = scenery->map->parallax_origin;
    struct pass pass = {.scenery = scenery, .view = view, .layer = layer};
    pass.drift.x = (1 - style->parallax.x) * (camera.x + camera.w / 2.0 - origin.x);
    pass.drift.y = (1 - style->parallax.y) * (camera.y + camera.h / 2.0 - origin.y);
    pass.origin.x = style->offset.x + pass.drift.x - camera.x;
    pass.origin.y = style->offset.y + pass.drift.y - camera.y;

    if (layer->picture) {
        draw_picture(&pass);
    }
    if (layer->chunk_count > 0) {
        draw_chunks(&pass);
        draw_strays(&pass);
    }
    for (size_t index = 0; index < layer->sprite_count; index++) {
        draw_sprite(&pass, &layer->sprites[index]);
    }
}

void vg3_scenery_draw(struct vg3_scenery *scenery, const struct vg3_scenery_view *view,
                      enum vg3_scenery_part part)
{
    if (!scenery || !scenery->map) {
        return;
    }
    if (part == SCENERY_BEHIND) { /* all layers that spawn are in this part */
        gather_worn(scenery, view);
    }
    for (const struct layer *layer = scenery->map->layers; layer; layer = layer->next) {
        const bool behind = layer->index < scenery->map->layers_behind;
        if (layer->style.visible && behind == (part == SCENERY_BEHIND)) {
            draw_layer(scenery, view, layer);
        }
    }
}
