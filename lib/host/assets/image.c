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

int vg3_image_decode(struct image *image, const char *path, const void *bytes, size_t size,
                     const char **cause)
{
    const char *ending = strrchr(path, '.'); /* TGA has no signature */
    unsigned char *copy = malloc(size + 1);
    if (!copy) {
        return ENOMEM;
    }
    SDL_RWops *stream = SDL_RWFromConstMem(copy, (int)copy_without_extras(copy, bytes, size));
    SDL_Surface *decoded = stream ? IMG_LoadTyped_RW(stream, 1, ending ? ending + 1 : NULL) : NULL;
    free(copy);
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
#endif

void vg3_image_free(struct image *image)
{
    SDL_FreeSurface(image->surface);
    *image = (struct image){0};
}
