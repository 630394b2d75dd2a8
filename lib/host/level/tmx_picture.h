/* The pictures of tilesets and image layers. */
#ifndef VG3_HOST_TMX_PICTURE_H
#define VG3_HOST_TMX_PICTURE_H

#include "host/level/tmx.h"

/* A picture, or why it could not be read, or neither. */
struct picture_file {
    const struct map_picture *picture;
    const struct saved_error *error; /* for vg3_tmx_require */
};

/* Reads the picture of an `<image>`. The node may be NULL, or name none. */
struct picture_file vg3_tmx_picture(struct tmx *tmx, const struct node *image);

#endif
