#include "pictures.h"

#include "files.h"
#include "host.h"

#ifdef HAVE_SDL_IMAGE
#include <SDL_image.h>
#define LOAD_PICTURE IMG_Load
#define ADVICE ""
#else
#define LOAD_PICTURE SDL_LoadBMP
#define ADVICE "; this build reads only BMP, so install libsdl2-image-dev and build it again"
#endif

static int load(const struct assets *assets, struct picture *picture)
{
    static const char *const endings[] = {".bmp", ".png", NULL};
    char path[PATH_MAX];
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
    /* A file without alpha says "clear" in the time-honoured way: with pure magenta. */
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
    return picture->surface ? 0 : FAIL(NO_MEMORY);
}

struct picture *vg3_picture_named(struct assets *assets, const char *name)
{
    struct picture *picture = (struct picture *)vg3_shelf_find(&assets->pictures, name);
    if (!picture) {
        picture = (struct picture *)vg3_shelf_add(&assets->pictures, name, sizeof *picture);
    }
    if (picture && !picture->surface && !picture->asset.errnum && load(assets, picture) < 0) {
        vg3_assets_blame(assets, &picture->asset);
    }
    return picture;
}

struct picture *vg3_picture_to_draw(struct vg3_game *game, const char *name)
{
    struct vg3_host *host = game->host;
    struct picture *picture = vg3_picture_named(&host->assets, name);
    if (picture && !picture->texture && !picture->asset.errnum) {
        picture->texture = SDL_CreateTextureFromSurface(host->pen.renderer, picture->surface);
        if (picture->texture) {
            SDL_SetTextureScaleMode(picture->texture, SDL_ScaleModeNearest);
        } else {
            vg3_host_error(ENOMEM, "%s: cannot draw the picture: %s", name, SDL_GetError());
            vg3_assets_blame(&host->assets, &picture->asset);
        }
    }
    if (picture && picture->texture) {
        return picture;
    }
    vg3_frame_spoil(&host->frame, picture ? picture->asset.errnum : ENOMEM,
                    picture && picture->asset.error ? picture->asset.error : "out of memory");
    return NULL;
}

int VG3_picture_define(struct vg3_game *game, const char *name, int width, int height,
                       const uint32_t *pixels)
{
    if (!game || !name || !pixels) {
        return FAIL(IS_NULL(!game ? "game" : !name ? "name" : "pixels"));
    }
    if (width < 1 || height < 1 || width > VGAG3_MAX_VIEW || height > VGAG3_MAX_VIEW) {
        return FAIL(EINVAL, "%s: a picture's sides are 1..%d pixels", name, VGAG3_MAX_VIEW);
    }
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_ARGB8888);
    if (!surface) {
        return FAIL(NO_MEMORY);
    }
    struct picture *picture =
        (struct picture *)vg3_shelf_add(&game->host->assets.pictures, name, sizeof *picture);
    if (!picture) {
        SDL_FreeSurface(surface);
        return -1;
    }
    SDL_ConvertPixels(width, height, SDL_PIXELFORMAT_ARGB8888, pixels, width * (int)sizeof *pixels,
                      SDL_PIXELFORMAT_ARGB8888, surface->pixels, surface->pitch);
    picture->surface = surface;
    return 0;
}

static void drop_texture(struct asset *asset)
{
    struct picture *picture = (struct picture *)asset;
    if (picture->texture) {
        SDL_DestroyTexture(picture->texture);
        picture->texture = NULL;
    }
}

void vg3_pictures_drop_textures(struct assets *assets)
{
    vg3_shelf_each(&assets->pictures, drop_texture);
}

static void free_surface(struct asset *asset)
{
    SDL_FreeSurface(((struct picture *)asset)->surface);
}

void vg3_pictures_free(struct assets *assets)
{
    vg3_shelf_each(&assets->pictures, free_surface);
}
