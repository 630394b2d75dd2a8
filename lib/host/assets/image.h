/* Decoding the bytes of an image file, for code that does not use SDL itself. */
#ifndef VG3_HOST_IMAGE_H
#define VG3_HOST_IMAGE_H

#include <stddef.h>
#include <stdint.h>

/* All zero is no image. */
struct image {
    int width, height;
    uint32_t *pixels;            /* 0xAARRGGBB, row after row */
    struct SDL_Surface *surface; /* owns the pixels */
};

/* `path` only hints at the format. Returns 0, ENOMEM, or EINVAL with the reason in `*cause`. It
 * exists only in a build with SDL2_image. */
int vg3_image_decode(struct image *image, const char *path, const void *bytes, size_t size,
                     const char **cause);

void vg3_image_free(struct image *image);

#endif
