/* A game's pictures: loading them by name, and their textures. */
#ifndef VG3_HOST_PICTURES_H
#define VG3_HOST_PICTURES_H

#include "host/assets/assets.h"
#include "host/draw/canvas.h"

enum { MAX_SCALE = 256 };

struct pictures;

struct picture {
    struct asset asset;
    SDL_Surface *surface; /* NULL if it could not be loaded */
    SDL_Texture *texture; /* made when it is first drawn */
    bool has_reported_bad_frame;
};

struct pictures *vg3_pictures_new(struct assets *assets, struct canvas *canvas);
void vg3_pictures_free(struct pictures *pictures);

bool vg3_pictures_has(const struct pictures *pictures, const char *name);

/* Returns a picture, and loads it the first time. It is NULL only without memory. */
struct picture *vg3_pictures_get(struct pictures *pictures, const char *name);

/* Returns a picture with its texture. Or it notes an error of this frame, and returns NULL. */
struct picture *vg3_pictures_get_for_drawing(struct pictures *pictures, const char *name);

/* Sets how the next copies of a picture are drawn. A `color` of 0 is white. */
void vg3_picture_set_tint(const struct picture *picture, uint32_t color, SDL_BlendMode mode);

/* Lets the pictures that failed be loaded again. */
void vg3_pictures_retry(struct pictures *pictures);

/* Call it before the renderer goes. Textures are made again when they are needed. */
void vg3_pictures_drop_textures(struct pictures *pictures);

#endif
