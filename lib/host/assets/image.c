#include "host/assets/image.h"

#include <SDL.h>
#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#ifdef HAVE_SDL_IMAGE
#include <SDL_image.h>

/* Copies a file, and returns the size of the copy. Of a PNG it leaves out the optional chunks but
 * tRNS. SDL uses none of them, yet libpng complains on stderr about odd ones, such as the colour
 * profile that Photoshop writes. */
static size_t copy_without_extras(unsigned char *copy, const unsigned char *bytes, size_t size)
{
    enum { SIGNATURE = 8, FRAME = 12 /* a chunk's length, name and checksum */ };
    const bool is_png = size >= SIGNATURE && memcmp(bytes, "\x89PNG", 4) == 0;
    size_t copied = 0;
    for (size_t at = 0, part = is_png ? SIGNATURE : size; at < size; at += part) {
        bool is_extra = false;
        if (at > 0 && size - at >= FRAME) {
            Uint32 length;
            memcpy(&length, bytes + at, sizeof length);
            part = FRAME + SDL_min(SDL_SwapBE32(length), size - at - FRAME);
            is_extra = bytes[at + 4] >= 'a' && memcmp(bytes + at + 4, "tRNS", 4) != 0;
        } else if (at > 0) {
            part = size - at;
        }
        memcpy(copy + copied, bytes + at, is_extra ? 0 : part);
        copied += is_extra ? 0 : part;
    }
    return copied;
}

/* For a grey PNG with a transparent colour, SDL_image 2.6 gets two bytes a pixel from libpng, grey
 * and alpha, and takes them for RGB565. No other PNG comes out with two bytes a pixel. */
static SDL_Surface *from_grey_and_alpha(const SDL_Surface *grey)
{
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, grey->w, grey->h, 32, SDL_PIXELFORMAT_ARGB8888);
    for (int y = 0; surface && y < grey->h; y++) {
        const uint8_t *from = (const uint8_t *)grey->pixels + (size_t)y * (size_t)grey->pitch;
        uint32_t *to = (uint32_t *)surface->pixels + (size_t)y * (size_t)grey->w;
        for (int x = 0; x < grey->w; x++, from += 2) {
            to[x] = (uint32_t)from[1] << 24 | from[0] * 0x010101U;
        }
    }
    return surface;
}

static SDL_Surface *load(const char *path, const void *bytes, size_t size)
{
    const char *ending = strrchr(path, '.'); /* TGA has no signature */
    unsigned char *copy = malloc(size + 1);
    if (!copy) {
        SDL_OutOfMemory();
        return NULL;
    }
    SDL_RWops *stream = SDL_RWFromConstMem(copy, (int)copy_without_extras(copy, bytes, size));
    const bool is_png = stream && IMG_isPNG(stream);
    SDL_Surface *decoded = stream ? IMG_LoadTyped_RW(stream, 1, ending ? ending + 1 : NULL) : NULL;
    free(copy);
    if (!decoded || !is_png || decoded->format->BytesPerPixel != 2) {
        return decoded;
    }
    SDL_Surface *mended = from_grey_and_alpha(decoded);
    SDL_FreeSurface(decoded);
    return mended;
}
#else
static SDL_Surface *load(const char *path, const void *bytes, size_t size)
{
    (void)path;
    return SDL_LoadBMP_RW(SDL_RWFromConstMem(bytes, (int)size), 1);
}
#endif

static void hide_magenta(SDL_Surface *surface)
{
    const SDL_PixelFormat *format = surface->format;
    const Uint32 magenta = SDL_MapRGB(format, 255, 0, 255);
    SDL_Color nearest;
    SDL_GetRGB(magenta, format, &nearest.r, &nearest.g, &nearest.b);
    if (!format->Amask && !SDL_HasColorKey(surface) && nearest.r == 255 && nearest.g == 0 &&
        nearest.b == 255) {
        SDL_SetColorKey(surface, SDL_TRUE, magenta);
    }
}

int vg3_image_decode(struct image *image, const char *path, const void *bytes, size_t size,
                     bool hides_magenta, const char **cause)
{
    SDL_Surface *decoded = load(path, bytes, size);
    if (decoded && hides_magenta) {
        hide_magenta(decoded);
    }
    SDL_Surface *surface =
        decoded ? SDL_ConvertSurfaceFormat(decoded, SDL_PIXELFORMAT_ARGB8888, 0) : NULL;
    SDL_FreeSurface(decoded);
    if (!surface) {
        *cause = size > 0 ? SDL_GetError() : "it is empty";
        return strcmp(SDL_GetError(), "Out of memory") == 0 ? ENOMEM : EINVAL;
    }
    /* SDL pads rows to four bytes, so these have no padding. */
    *image = (struct image){surface->w, surface->h, surface->pixels, surface};
    return 0;
}

void vg3_image_free(struct image *image)
{
    SDL_FreeSurface(image->surface);
    *image = (struct image){0};
}
