#include "host/draw/pictures.h"

#include "host/base/allocate.h"
#include "host/base/host.h"

#ifdef HAVE_SDL_IMAGE
#include <SDL_image.h>
#define LOAD_PICTURE IMG_Load
#define ADVICE ""
#else
#define LOAD_PICTURE SDL_LoadBMP
#define ADVICE "; this build reads only BMP, so install libsdl2-image-dev and build it again"
#endif

struct pictures {
    struct assets *assets;
    struct canvas *canvas;
    struct asset_table table;
    struct picture *last_drawn; /* or NULL */
};

static void drop_texture(void *asset)
{
    struct picture *picture = asset;
    if (picture->texture) {
        SDL_DestroyTexture(picture->texture);
        picture->texture = NULL;
    }
}

static void release_picture(void *asset)
{
    drop_texture(asset);
    SDL_FreeSurface(((struct picture *)asset)->surface);
}

struct pictures *vg3_pictures_new(struct assets *assets, struct canvas *canvas)
{
    struct pictures *pictures = allocate_zeroed(sizeof *pictures);
    if (pictures) {
        *pictures = (struct pictures){assets, canvas, {.asset_size = sizeof(struct picture)}, NULL};
    }
    return pictures;
}

void vg3_pictures_free(struct pictures *pictures)
{
    if (pictures) {
        vg3_asset_table_free(&pictures->table, release_picture);
        free(pictures);
    }
}

static int load(const struct assets *assets, struct picture *picture)
{
    static const char *const endings[] = {".bmp", ".png", NULL};
    char path[PATH_SIZE];
    if (vg3_assets_find(assets, picture->asset.name, endings, path) < 0) {
        return -1;
    }
    SDL_Surface *loaded = LOAD_PICTURE(path);
    if (!loaded) {
        return FAIL(EINVAL, "%s: cannot read the picture: %s" ADVICE, path, SDL_GetError());
    }
    if (loaded->w > VGAG3_MAX_VIEW || loaded->h > VGAG3_MAX_VIEW) {
        SDL_FreeSurface(loaded);
        return FAIL(EFBIG, "%s: a picture's sides are at most %d pixels", path, VGAG3_MAX_VIEW);
    }
    /* In a file without alpha, pure magenta is transparent. */
    const SDL_PixelFormat *format = loaded->format;
    const Uint32 magenta = SDL_MapRGB(format, 255, 0, 255);
    SDL_Color nearest;
    SDL_GetRGB(magenta, format, &nearest.r, &nearest.g, &nearest.b);
    if (!format->Amask && !SDL_HasColorKey(loaded) && nearest.r == 255 && nearest.g == 0 &&
        nearest.b == 255) {
        SDL_SetColorKey(loaded, SDL_TRUE, magenta);
    }
    picture->surface = SDL_ConvertSurfaceFormat(loaded, SDL_PIXELFORMAT_ARGB8888, 0);
    SDL_FreeSurface(loaded);
    if (!picture->surface) {
        return FAIL(NO_MEMORY);
    }
    picture->size = (SDL_Point){picture->surface->w, picture->surface->h};
    return 0;
}

bool vg3_pictures_has(const struct pictures *pictures, const char *name)
{
    return vg3_asset_table_find(&pictures->table, name) != NULL;
}

struct picture *vg3_pictures_get(struct pictures *pictures, const char *name)
{
    struct picture *picture = vg3_asset_table_find_or_add(&pictures->table, name);
    if (picture && !picture->surface && !picture->asset.errnum &&
        load(pictures->assets, picture) < 0) {
        vg3_assets_report_failure(pictures->assets, &picture->asset);
    }
    return picture;
}

static void make_texture(const struct pictures *pictures, struct picture *picture)
{
    vg3_batch_flush(&pictures->canvas->batch);
    picture->texture =
        SDL_CreateTextureFromSurface(pictures->canvas->batch.renderer, picture->surface);
    if (picture->texture) {
        SDL_SetTextureScaleMode(picture->texture, SDL_ScaleModeNearest);
    } else {
        vg3_host_error(ENOMEM, "%s: cannot draw the picture: %s", picture->asset.name,
                       SDL_GetError());
        vg3_assets_report_failure(pictures->assets, &picture->asset);
    }
}

static __attribute__((noinline)) struct picture *find_for_drawing(struct pictures *pictures,
                                                                  const char *name)
{
    struct picture *picture = vg3_pictures_get(pictures, name);
    if (picture && !picture->texture && !picture->asset.errnum) {
        make_texture(pictures, picture);
    }
    if (picture && picture->texture) {
        pictures->last_drawn = picture;
        return picture;
    }
    vg3_canvas_note_error(pictures->canvas, picture ? picture->asset.errnum : ENOMEM,
                          picture && picture->asset.error ? picture->asset.error : "out of memory");
    return NULL;
}

struct picture *vg3_pictures_get_for_drawing(struct pictures *pictures, const char *name)
{
    /* By its letters and not its address, as a game may put another name into the same buffer. */
    return pictures->last_drawn && is_named(pictures->last_drawn->asset.name, name)
               ? pictures->last_drawn
               : find_for_drawing(pictures, name);
}

void vg3_pictures_retry(struct pictures *pictures)
{
    vg3_asset_table_retry(&pictures->table);
}

void vg3_pictures_drop_textures(struct pictures *pictures)
{
    vg3_asset_table_each(&pictures->table, drop_texture);
    pictures->last_drawn = NULL;
}

int VG3_picture_define(struct vg3_game *game, const char *name, int width, int height,
                       const uint32_t *pixels)
{
    if (!check_game(game)) {
        return -1;
    }
    if (!name || !pixels) {
        return FAIL(IS_NULL(!name ? "name" : "pixels"));
    }
    if (width < 1 || height < 1 || width > VGAG3_MAX_VIEW || height > VGAG3_MAX_VIEW) {
        return FAIL(EINVAL, "%s: a picture's sides are 1..%d pixels", name, VGAG3_MAX_VIEW);
    }
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_ARGB8888);
    if (!surface) {
        return FAIL(NO_MEMORY);
    }
    struct picture *picture = vg3_asset_table_add(&game->host->pictures->table, name);
    if (!picture) {
        SDL_FreeSurface(surface);
        return -1;
    }
    SDL_ConvertPixels(width, height, SDL_PIXELFORMAT_ARGB8888, pixels, width * (int)sizeof *pixels,
                      SDL_PIXELFORMAT_ARGB8888, surface->pixels, surface->pitch);
    picture->surface = surface;
    picture->size = (SDL_Point){width, height};
    return 0;
}
