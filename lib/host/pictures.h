/* Pictures by name. */
#ifndef VG3_HOST_PICTURES_H
#define VG3_HOST_PICTURES_H

#include "assets.h"

#include <SDL.h>

struct picture {
    struct asset asset;
    SDL_Surface *surface;
    SDL_Texture *texture; /* made when it is first drawn */
    bool misused;         /* a frame that it lacks has been reported */
};

/* Gives a picture, loading it the first time; `errnum` tells if that failed. NULL: no memory. */
struct picture *vg3_picture_named(struct assets *assets, const char *name);

/* Gives a picture with its texture, for the frame that is being drawn. If there is none, it gives
 * NULL and marks the frame as failed. */
struct picture *vg3_picture_to_draw(struct vg3_game *game, const char *name);

/* Comes before the renderer goes. */
void vg3_pictures_drop_textures(struct assets *assets);

void vg3_pictures_free(struct assets *assets);

#endif
