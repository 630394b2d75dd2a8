/* A game's pictures: loading them by name, and their textures. */
#ifndef VG3_HOST_PICTURES_H
#define VG3_HOST_PICTURES_H

#include "host/assets/assets.h"
#include "host/draw/canvas.h"

enum { MAX_SCALE = 256 };

struct pictures;

/* A sprite as it looks in this frame. One that cannot be drawn is a stretched, magenta box. */
struct ready_sprite {
    struct paint paint;
    enum vg3_fit fit;
    int scale, degrees;
    int width, height; /* with its scale */
    SDL_Rect part;     /* of that, which `paint` fills; the rest was trimmed */
    bool is_plain;     /* it is at its own size, and not turned */
};

struct picture {
    struct asset asset;
    SDL_Surface *surface; /* NULL if it could not be loaded */
    SDL_Point size;       /* of that */
    SDL_Texture *texture; /* made when it is first drawn */
    bool has_reported_bad_frame;
    /* The sprite that was last drawn from it, and the canvas's number of that frame. */
    struct vg3_sprite last_sprite;
    struct ready_sprite ready;
    uint64_t ready_in_frame;
};

struct pictures *vg3_pictures_new(struct assets *assets, struct canvas *canvas);
void vg3_pictures_free(struct pictures *pictures);

bool vg3_pictures_has(const struct pictures *pictures, const char *name);

/* Returns a picture, and loads it the first time. It is NULL only without memory. */
struct picture *vg3_pictures_get(struct pictures *pictures, const char *name);

/* Returns a picture with its texture. Or it notes an error of this frame, and returns NULL. */
struct picture *vg3_pictures_get_for_drawing(struct pictures *pictures, const char *name);

/* Reads the pictures again whose files have changed, and lets those that failed be tried again. */
void vg3_pictures_poll(struct pictures *pictures);

/* Call it before the renderer goes. Textures are made again when they are needed. */
void vg3_pictures_drop_textures(struct pictures *pictures);

#endif
