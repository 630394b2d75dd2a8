#include "host/draw/truetype.h"

#include "host/base/allocate.h"
#include "host/draw/glyph_atlas.h"
#include "host/files/whole_file.h"

#include <SDL_ttf.h>
#include <math.h>

/* A character that is larger on the display is drawn at this size, and stretched. */
enum { LARGEST_DRAWN_SIZE = 512 };

enum { MOST_MEASURES = 1 << 16 };

/* From here on come the scripts of East Asia, whose many pairs need no kerning. */
enum { FIRST_UNKERNED = 0x2e80 };

/* SDL2_ttf forgets all that it has worked out when the size changes. */
struct sized_font {
    TTF_Font *ttf;
    int size;
};

struct font_file {
    struct buffer bytes;
    struct sized_font for_measuring, for_drawing;
};

struct truetype {
    struct asset asset;
    struct font_file file;
    uint32_t number; /* from 1, or 0 while it is not loaded; a reload takes a new one */
    struct {
        int ascent, height;
    } lines[MAX_FONT_SIZE + 1]; /* by size; a height of 0 is not known yet */
};

/* An advance, or the kerning of a pair. */
struct measure {
    uint64_t key;
    int pixels;
};

struct fonts {
    struct assets *assets;
    struct canvas *canvas;
    struct asset_table table;
    uint32_t loads;
    ARRAY(struct measure) measures;
    struct hash_table measures_by_key;
    struct glyph_atlas atlas;
};

/* Games in several threads share SDL2_ttf's one FreeType, in which only one may open or close. */
static SDL_SpinLock library_lock;

struct fonts *vg3_fonts_new(struct assets *assets, struct canvas *canvas)
{
    struct fonts *fonts = allocate_zeroed(sizeof *fonts);
    if (fonts) {
        *fonts = (struct fonts){
            .assets = assets, .canvas = canvas, .table.asset_size = sizeof(struct truetype)};
    }
    return fonts;
}

static bool open_sized(struct sized_font *sized, const struct buffer *bytes)
{
    SDL_AtomicLock(&library_lock);
    if (TTF_Init() == 0) {
        sized->size = MAX_FONT_SIZE;
        sized->ttf =
            TTF_OpenFontRW(SDL_RWFromConstMem(bytes->items, (int)bytes->count), 1, sized->size);
        if (!sized->ttf) {
            TTF_Quit();
        }
    }
    SDL_AtomicUnlock(&library_lock);
    return sized->ttf != NULL;
}

static void close_sized(const struct sized_font *sized)
{
    if (sized->ttf) {
        SDL_AtomicLock(&library_lock);
        TTF_CloseFont(sized->ttf);
        TTF_Quit();
        SDL_AtomicUnlock(&library_lock);
    }
}

static void close_file(const struct font_file *file)
{
    close_sized(&file->for_measuring);
    close_sized(&file->for_drawing);
    free(file->bytes.items);
}

static void release_font(void *asset)
{
    close_file(&((struct truetype *)asset)->file);
}

void vg3_fonts_drop_textures(struct fonts *fonts)
{
    vg3_glyph_atlas_drop(&fonts->atlas);
}

void vg3_fonts_free(struct fonts *fonts)
{
    if (fonts) {
        vg3_fonts_drop_textures(fonts);
        vg3_asset_table_free(&fonts->table, release_font);
        free(fonts->measures.items);
        free(fonts->measures_by_key.slots);
        free(fonts);
    }
}

/* After a failure the font is as it was. The file is read whole, since it may be rewritten. */
static int load_font(struct fonts *fonts, struct truetype *font)
{
    static const char *const endings[] = {".ttf", ".otf", NULL};
    struct font_file file = {0};
    char path[PATH_SIZE];
    if (vg3_assets_find_watched(fonts->assets, &font->asset, endings, path) < 0 ||
        vg3_read_file(path, "", &file.bytes) < 0) {
        return -1;
    }
    if (file.bytes.count == 0 || !open_sized(&file.for_measuring, &file.bytes) ||
        !open_sized(&file.for_drawing, &file.bytes)) {
        vg3_host_error(EINVAL, "%s: cannot read the font: %s", path,
                       file.bytes.count ? TTF_GetError() : "the file is empty");
        close_file(&file);
        return -1;
    }
    release_font(font);
    font->file = file;
    font->number = ++fonts->loads;
    memset(font->lines, 0, sizeof font->lines);
    return 0;
}

static void reload_font(void *asset, void *context)
{
    struct fonts *fonts = context;
    if (load_font(fonts, asset) < 0) {
        vg3_assets_report_failure(fonts->assets, NULL);
    }
}

void vg3_fonts_poll(struct fonts *fonts)
{
    vg3_asset_table_poll(&fonts->table, reload_font, fonts);
}

static TTF_Font *at_size(struct sized_font *sized, int size)
{
    if (sized->size != size) {
        sized->size = size;
        TTF_SetFontSize(sized->ttf, size);
    }
    return sized->ttf;
}

/* Returns a font whose `lines` are known at that size, or NULL. */
static struct truetype *get_font(struct fonts *fonts, const char *name, int size)
{
    struct truetype *font = vg3_asset_table_find_or_add(&fonts->table, name);
    if (font && !font->number && !font->asset.errnum && load_font(fonts, font) < 0) {
        vg3_assets_report_failure(fonts->assets, &font->asset);
    }
    if (!font || !font->number) {
        if (fonts->canvas->is_drawing) {
            vg3_canvas_note_error(fonts->canvas, font ? font->asset.errnum : ENOMEM,
                                  font && font->asset.error ? font->asset.error : "out of memory");
        }
        return NULL;
    }
    if (font->lines[size].height == 0) {
        const TTF_Font *ttf = at_size(&font->file.for_measuring, size);
        font->lines[size].ascent = TTF_FontAscent(ttf);
        font->lines[size].height = MAX(MAX(TTF_FontHeight(ttf), TTF_FontLineSkip(ttf)), 1);
    }
    return font;
}

static void add_font(struct face *face, struct truetype *font)
{
    const int ascent = font->lines[face->size].ascent;
    const int descent = font->lines[face->size].height - ascent;
    if (!face->font) {
        face->font = font;
        face->ascent = ascent;
        face->line_height = ascent + descent;
    } else if (face->fallback_count < MAX_FALLBACKS) {
        face->fallbacks[face->fallback_count++] = font;
        face->line_height =
            MAX(face->ascent, ascent) + MAX(face->line_height - face->ascent, descent);
        face->ascent = MAX(face->ascent, ascent);
    }
}

bool vg3_fonts_get(struct fonts *fonts, const char *names, int size, struct face *face)
{
    *face = (struct face){fonts, .size = SDL_clamp(size, 1, MAX_FONT_SIZE)};
    while (names) {
        const char *comma = strstr(names, ", ");
        char first[PATH_SIZE];
        if (comma) {
            SDL_strlcpy(first, names, MIN((size_t)(comma - names) + 1, sizeof first));
        }
        struct truetype *font = get_font(fonts, comma ? first : names, face->size);
        if (font) {
            add_font(face, font);
        }
        names = comma ? comma + 2 : NULL;
    }
    return face->font != NULL;
}

/* Returns the first font that has a character, or else the main one. */
static struct truetype *font_for(const struct face *face, uint32_t code)
{
    if (face->fallback_count && !TTF_GlyphIsProvided32(face->font->file.for_measuring.ttf, code)) {
        for (int i = 0; i < face->fallback_count; i++) {
            if (TTF_GlyphIsProvided32(face->fallbacks[i]->file.for_measuring.ttf, code)) {
                return face->fallbacks[i];
            }
        }
    }
    return face->font;
}

/* `what` is a character, or two below FIRST_UNKERNED. */
static uint64_t key_of(const struct truetype *font, int size, uint32_t what)
{
    return (uint64_t)font->number << 42 | (uint64_t)size << 32 | what;
}

struct glyph_box {
    int left, right, bottom, top, advance; /* from the pen, with y upwards */
};

/* Returns false for a character that the font lacks, with the place of the box that shows it. */
static bool find_box(TTF_Font *ttf, int size, uint32_t code, struct glyph_box *box)
{
    if (TTF_GlyphIsProvided32(ttf, code) &&
        TTF_GlyphMetrics32(ttf, code, &box->left, &box->right, &box->bottom, &box->top,
                           &box->advance) == 0) {
        return true;
    }
    const int margin = size / 16 + 1;
    const int width = size / 2 + 1;
    *box = (struct glyph_box){margin, margin + width, 0, size * 2 / 3 + 1, width + 2 * margin};
    return false;
}

struct measure_search {
    const struct measure *measures;
    uint64_t key;
};

static bool measure_has_key(uint32_t position, const void *key)
{
    const struct measure_search *search = key;
    return search->measures[position].key == search->key;
}

NEVER_INLINE int add_measure(const struct face *face, struct truetype *font, uint64_t key,
                             uint32_t previous, uint32_t code)
{
    struct fonts *fonts = face->fonts;
    TTF_Font *ttf = at_size(&font->file.for_measuring, face->size);
    struct glyph_box box;
    find_box(ttf, face->size, code, &box);
    const int pixels = previous ? TTF_GetFontKerningSizeGlyphs32(ttf, previous, code) : box.advance;
    if (fonts->measures.count == MOST_MEASURES) {
        fonts->measures.count = 0;
        hash_table_clear(&fonts->measures_by_key);
    }
    if (ARRAY_ROOM(fonts->measures) &&
        hash_table_reserve(&fonts->measures_by_key, fonts->measures.count + 1)) {
        hash_table_add(&fonts->measures_by_key, hash_number(key), fonts->measures.count);
        ARRAY_PUSH(fonts->measures, ((struct measure){key, pixels}));
    }
    return pixels;
}

/* Returns the kerning, or for a `previous` of 0 the advance. */
static int measure_of(const struct face *face, uint32_t previous, uint32_t code)
{
    const struct fonts *fonts = face->fonts;
    struct truetype *font = font_for(face, code);
    if (previous && font_for(face, previous) != font) {
        return 0;
    }
    const uint64_t key =
        key_of(font, face->size, previous ? 1U << 31 | previous << 16 | code : code);
    const uint32_t position =
        hash_table_find(&fonts->measures_by_key, hash_number(key), measure_has_key,
                        &(struct measure_search){fonts->measures.items, key});
    return position == NOT_FOUND ? add_measure(face, font, key, previous, code)
                                 : fonts->measures.items[position].pixels;
}

int vg3_face_advance(const struct face *face, uint32_t code)
{
    return measure_of(face, 0, code);
}

int vg3_face_kerning(const struct face *face, uint32_t previous, uint32_t code)
{
    return previous && MAX(previous, code) < FIRST_UNKERNED ? measure_of(face, previous, code) : 0;
}

static SDL_Surface *draw_missing(int size, struct glyph_box box)
{
    const int edge = size / 16 + 1;
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, box.right - box.left, box.top, 32,
                                                          SDL_PIXELFORMAT_ARGB8888);
    if (surface) {
        SDL_FillRect(surface, NULL, WHITE);
        SDL_FillRect(surface, &(SDL_Rect){edge, edge, surface->w - 2 * edge, surface->h - 2 * edge},
                     0);
    }
    return surface;
}

NEVER_INLINE const struct glyph *add_glyph(struct fonts *fonts, struct truetype *font, int size,
                                           uint32_t code)
{
    TTF_Font *ttf = at_size(&font->file.for_drawing, size);
    struct glyph_box box;
    const bool is_provided = find_box(ttf, size, code, &box);
    struct glyph glyph = {key_of(font, size, code), {0}, {box.left, -box.top}, box.advance};
    SDL_Rect ink = {0, 0, box.right - box.left, box.top - box.bottom};
    SDL_Surface *surface = NULL;
    if (!is_provided) {
        surface = draw_missing(size, box);
    } else if (!SDL_RectEmpty(&ink)) {
        surface = TTF_RenderGlyph32_Blended(ttf, code, sdl_color(WHITE));
        /* That is a line of text, which grows to hold what reaches out to the left or the top. */
        ink.x = MAX(box.left, 0);
        ink.y = MAX(TTF_FontAscent(ttf) - box.top, 0);
    }
    if (surface && !SDL_IntersectRect(&ink, &surface->clip_rect, &glyph.source)) {
        glyph.source = (SDL_Rect){0};
    }
    struct canvas *canvas = fonts->canvas;
    const struct glyph *added = vg3_glyph_atlas_add(&fonts->atlas, canvas, glyph, surface);
    if (!added) {
        const struct saved_error error = vg3_save_error();
        vg3_canvas_note_error(canvas, error.errnum, error.text);
    }
    SDL_FreeSurface(surface);
    return added;
}

void vg3_face_draw(const struct face *face, struct paint *paint, uint32_t code, struct area cell,
                   int scale)
{
    struct fonts *fonts = face->fonts;
    struct canvas *canvas = fonts->canvas;
    /* A character may reach outside its cell. */
    if (!canvas_shows(canvas, (struct area){cell.x - cell.h, cell.y - cell.h, cell.w + 2 * cell.h,
                                            3 * cell.h})) {
        return;
    }
    /* From here on, all is in the display's pixels. */
    const float sharpness = canvas->batch.scale;
    const float wanted = (float)(face->size * scale) * sharpness;
    const int size = (int)SDL_clamp(wanted + 0.5F, 1, LARGEST_DRAWN_SIZE);
    const float stretch = MAX(wanted / LARGEST_DRAWN_SIZE, 1);
    struct truetype *font = font_for(face, code);
    const struct glyph *glyph = vg3_glyph_atlas_find(&fonts->atlas, key_of(font, size, code));
    glyph = glyph ? glyph : add_glyph(fonts, font, size, code);
    if (!glyph || glyph->source.w == 0) {
        return;
    }
    /* The advance at this size is not quite the cell's width, so the glyph goes in the middle. */
    const float slack = (float)cell.w * sharpness - (float)glyph->advance * stretch;
    const float4 place = {(float)glyph->offset.x, (float)glyph->offset.y, (float)glyph->source.w,
                          (float)glyph->source.h};
    const SDL_FPoint origin = canvas->batch.origin;
    const float x = (float)cell.x * sharpness + slack / 2;
    const float baseline = ((float)cell.y + (float)face->ascent * (float)scale) * sharpness;
    /* On a whole pixel, so that the batch rounds no edge the other way. */
    const float4 pen = {floorf(x + origin.x + 0.5F) - origin.x,
                        floorf(baseline + origin.y + 0.5F) - origin.y, 0, 0};
    paint->texture = fonts->atlas.texture;
    set_paint_source(paint, (SDL_Point){fonts->atlas.side, fonts->atlas.side}, glyph->source,
                     SDL_FLIP_NONE);
    batch_add(&canvas->batch, paint, (pen + place * stretch) / sharpness);
}
