#include "host/assets/image.h"

#include <SDL.h>
#include <errno.h>
#include <string.h>

#ifdef HAVE_SDL_IMAGE
#include <SDL_image.h>

int vg3_image_decode(struct image *image, const char *path, const void *bytes, size_t size,
                     const char **cause)
{
    const char *ending = strrchr(path, '.'); /* TGA has no signature */
    SDL_RWops *stream = SDL_RWFromConstMem(bytes, (int)size);
    SDL_Surface *decoded = stream ? IMG_LoadTyped_RW(stream, 1, ending ? ending + 1 : NULL) : NULL;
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
