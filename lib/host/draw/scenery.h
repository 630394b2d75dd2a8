/* Drawing the tiles and pictures of a level. */
#ifndef VG3_HOST_SCENERY_H
#define VG3_HOST_SCENERY_H

#include <SDL.h>
#include <stdbool.h>
#include <vg3obj-host/level.h>

struct vg3_scenery;

/* The layers above the last visible one that spawns anything are in front of the instances. */
enum vg3_scenery_part { SCENERY_BEHIND, SCENERY_IN_FRONT };

struct vg3_scenery_view {
    struct vg3_rect camera; /* the world pixels in view; its corner is drawn at 0,0 */
    uint64_t milliseconds;  /* of game time, for animated tiles */
    /* A tile with a class shows its picture where its instance is, while that lives. */
    struct vg3_ofunc *world;
    /* Where an instance is drawn between two steps. NULL: VG3_rect_of. */
    struct vg3_rect (*rect_of)(const struct vg3_ofunc_object *objp, void *context);
    void *context;
};

/* Loads a level's pictures; a text level has none. Free it before the level and the renderer. */
struct vg3_scenery *vg3_scenery_new(const struct vg3_level *level, SDL_Renderer *renderer);

/* Does nothing for NULL. */
void vg3_scenery_free(struct vg3_scenery *scenery);

/* Draws straight to the renderer, without clearing it. Does nothing for NULL. */
void vg3_scenery_draw(struct vg3_scenery *scenery, const struct vg3_scenery_view *view,
                      enum vg3_scenery_part part);

#endif
