#include "host/draw/glyph_atlas.h"

#include <limits.h>

enum { FIRST_SIDE = 512, LARGEST_SIDE = 4096, MOST_GLYPHS = 1 << 16 };

/* Clear pixels to the right of each glyph and below it, so that none shows a neighbour's edge. */
enum { GAP = 1 };

void vg3_glyph_atlas_drop(struct glyph_atlas *atlas)
{
    if (atlas->texture) {
        SDL_DestroyTexture(atlas->texture);
    }
    free(atlas->glyphs.items);
    free(atlas->by_key.slots);
    memset(atlas, 0, sizeof *atlas);
}

struct search {
    const struct glyph *glyphs;
    uint64_t key;
};

static bool has_key(uint32_t position, const void *key)
{
    const struct search *search = key;
    return search->glyphs[position].key == search->key;
}

const struct glyph *vg3_glyph_atlas_find(const struct glyph_atlas *atlas, uint64_t key)
{
    const uint32_t position = hash_table_find(&atlas->by_key, hash_number(key), has_key,
                                              &(struct search){atlas->glyphs.items, key});
    return position == NOT_FOUND ? NULL : &atlas->glyphs.items[position];
}

/* Moves on to a new row if need be, and returns whether there is room at `next`. */
static bool find_room(struct glyph_atlas *atlas, SDL_Rect size)
{
    if (atlas->next.x + size.w + GAP > atlas->side) {
        atlas->next = (SDL_Point){0, atlas->next.y + atlas->row_height};
        atlas->row_height = 0;
    }
    return size.w + GAP <= atlas->side && atlas->next.y + size.h + GAP <= atlas->side &&
           atlas->glyphs.count < MOST_GLYPHS;
}

static int start_again(struct glyph_atlas *atlas, const struct canvas *canvas, int least_side)
{
    SDL_RendererInfo info = {0};
    SDL_GetRendererInfo(canvas->batch.renderer, &info);
    const int largest =
        MIN(info.max_texture_width ? info.max_texture_width : INT_MAX, LARGEST_SIDE);
    const bool was_too_small = canvas->frame_number - atlas->first_frame <= 1;
    int side = MAX(atlas->side * (was_too_small ? 2 : 1), FIRST_SIDE);
    while (side < least_side) {
        side *= 2;
    }
    side = MIN(side, largest);
    if (side < least_side) {
        return FAIL(EFBIG, "a character of the font is over %d pixels in size", side - GAP);
    }
    vg3_glyph_atlas_drop(atlas);
    void *clear = calloc((size_t)side * (size_t)side, sizeof(uint32_t));
    atlas->texture = clear ? SDL_CreateTexture(canvas->batch.renderer, SDL_PIXELFORMAT_ARGB8888,
                                               SDL_TEXTUREACCESS_STATIC, side, side)
                           : NULL;
    if (atlas->texture) {
        SDL_UpdateTexture(atlas->texture, NULL, clear, side * (int)sizeof(uint32_t));
        SDL_SetTextureScaleMode(atlas->texture, SDL_ScaleModeNearest);
        atlas->side = side;
        atlas->first_frame = canvas->frame_number;
    }
    free(clear);
    return atlas->texture ? 0 : FAIL(NO_MEMORY);
}

const struct glyph *vg3_glyph_atlas_add(struct glyph_atlas *atlas, struct canvas *canvas,
                                        struct glyph glyph, const SDL_Surface *pixels)
{
    const SDL_Rect part = glyph.source;
    vg3_batch_flush(&canvas->batch);
    if ((!find_room(atlas, part) && start_again(atlas, canvas, MAX(part.w, part.h) + GAP) < 0) ||
        !ARRAY_ROOM(atlas->glyphs) ||
        !hash_table_reserve(&atlas->by_key, atlas->glyphs.count + 1)) {
        return NULL;
    }
    if (part.w > 0) {
        glyph.source = (SDL_Rect){atlas->next.x, atlas->next.y, part.w, part.h};
        const char *row = (const char *)pixels->pixels + (ptrdiff_t)part.y * pixels->pitch;
        SDL_UpdateTexture(atlas->texture, &glyph.source, row + (size_t)part.x * sizeof(uint32_t),
                          pixels->pitch);
        atlas->next.x += part.w + GAP;
        atlas->row_height = MAX(atlas->row_height, part.h + GAP);
    }
    hash_table_add(&atlas->by_key, hash_number(glyph.key), atlas->glyphs.count);
    ARRAY_PUSH(atlas->glyphs, glyph);
    return &atlas->glyphs.items[atlas->glyphs.count - 1];
}
