#include "host/draw/pictures.h"

#include "host/assets/image.h"
#include "host/base/allocate.h"
#include "host/base/host.h"
#include "host/files/whole_file.h"

#ifdef HAVE_SDL_IMAGE
#define ADVICE ""
#else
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

/* Takes over `surface`. The texture stays if it can, as a game may change a picture in each frame,
 * and a declared sprite holds on to it during one. */
static int set_surface(struct pictures *pictures, struct picture *picture, SDL_Surface *surface)
{
    vg3_batch_flush(&pictures->canvas->batch);
    Uint32 format = 0;
    if (!picture->texture || surface->w != picture->size.x || surface->h != picture->size.y ||
        SDL_QueryTexture(picture->texture, &format, NULL, NULL, NULL) < 0 ||
        format != SDL_PIXELFORMAT_ARGB8888 ||
        SDL_UpdateTexture(picture->texture, NULL, surface->pixels, surface->pitch) < 0) {
        if (picture->texture && pictures->canvas->is_drawing) {
            SDL_FreeSurface(surface);
            return FAIL(EBUSY,
                        "%s: a picture keeps its size while a frame is drawn; change it in a step",
                        picture->asset.name);
        }
        drop_texture(picture);
        pictures->last_drawn = NULL;
    }
    SDL_FreeSurface(picture->surface);
    picture->surface = surface;
    picture->size = (SDL_Point){surface->w, surface->h};
    picture->has_reported_bad_frame = false;
    return 0;
}

/* A failure leaves the picture as it was. */
static int load(struct pictures *pictures, struct picture *picture)
{
    static const char *const endings[] = {".bmp", ".png", NULL};
    char path[PATH_SIZE];
    struct buffer file = {0};
    if (vg3_assets_find_watched(pictures->assets, &picture->asset, endings, path) < 0 ||
        vg3_read_file(path, "", &file) < 0) {
        return -1;
    }
    struct image image;
    const char *cause = NULL;
    const int error = vg3_image_decode(&image, path, file.items, file.count, true, &cause);
    free(file.items);
    if (error) {
        return FAIL(error, "%s: cannot read the picture: %s" ADVICE, path, cause);
    }
    if (image.width > VGAG3_MAX_VIEW || image.height > VGAG3_MAX_VIEW) {
        vg3_image_free(&image);
        return FAIL(EFBIG, "%s: a picture's sides are at most %d pixels", path, VGAG3_MAX_VIEW);
    }
    return set_surface(pictures, picture, image.surface);
}

bool vg3_pictures_has(const struct pictures *pictures, const char *name)
{
    return vg3_asset_table_find(&pictures->table, name) != NULL;
}

struct picture *vg3_pictures_get(struct pictures *pictures, const char *name)
{
    struct picture *picture = vg3_asset_table_find_or_add(&pictures->table, name);
    if (picture && !picture->surface && !picture->asset.errnum && load(pictures, picture) < 0) {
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

static void reload(void *asset, void *context)
{
    struct pictures *pictures = context;
    if (load(pictures, asset) < 0) {
        vg3_assets_report_failure(pictures->assets, NULL);
    }
}

void vg3_pictures_poll(struct pictures *pictures)
{
    vg3_asset_table_poll(&pictures->table, reload, pictures);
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
    struct picture *picture = vg3_asset_table_find_or_add(&game->host->pictures->table, name);
    if (!picture) {
        SDL_FreeSurface(surface);
        return -1;
    }
    SDL_ConvertPixels(width, height, SDL_PIXELFORMAT_ARGB8888, pixels, width * (int)sizeof *pixels,
                      SDL_PIXELFORMAT_ARGB8888, surface->pixels, surface->pitch);
    if (set_surface(game->host->pictures, picture, surface) < 0) {
        return -1;
    }
    free(picture->asset.path);
    picture->asset.path = NULL;
    picture->asset.errnum = 0;
    return 0;
}

const uint32_t *VG3_picture_pixels(struct vg3_game *game, const char *name, int *width, int *height)
{
    if (!check_game(game)) {
        return NULL;
    }
    if (!name || !width || !height) {
        return FAIL_NULL(IS_NULL(!name ? "name" : !width ? "width" : "height"));
    }
    const struct picture *picture = vg3_pictures_get(game->host->pictures, name);
    if (!picture) {
        return NULL;
    }
    if (!picture->surface) {
        return FAIL_NULL(picture->asset.errnum, "%s",
                         picture->asset.error ? picture->asset.error : "out of memory");
    }
    *width = picture->size.x;
    *height = picture->size.y;
    return picture->surface->pixels;
}
