/* Decoding the bytes of an image file, for code that does not use SDL itself. */
#ifndef VG3_HOST_IMAGE_H
#define VG3_HOST_IMAGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* All zero is no image. */
struct image {
    int width, height;
    uint32_t *pixels;            /* 0xAARRGGBB, row after row */
    struct SDL_Surface *surface; /* owns the pixels */
};

/* `path` only hints at the format. Returns 0, ENOMEM, or EINVAL with the reason in `*cause`. A
 * build without SDL2_image reads only BMP. With `hides_magenta`, pure magenta is transparent in a
 * file that has no transparency of its own. */
int vg3_image_decode(struct image *image, const char *path, const void *bytes, size_t size,
                     bool hides_magenta, const char **cause);

void vg3_image_free(struct image *image);

#endif
