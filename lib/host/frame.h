/* Drawing one frame: what is in view, in order, at its place between two steps. */
#ifndef VG3_HOST_FRAME_H
#define VG3_HOST_FRAME_H

#include "fail.h"

#include <SDL.h>
#include <stdbool.h>
#include <vg3obj-host.h>

/* The unit of the time between two steps. */
enum { WHOLE_STEP = 1024 };

/* A list that keeps its memory from frame to frame. */
struct list {
    void *items;
    int count, capacity;
};

struct frame {
    SDL_Renderer *renderer; /* the window's, or one on `surface`; NULL until there is one */
    SDL_Surface *surface;
    struct vg3_scenery *scenery;
    bool scenery_tried;

    struct list before; /* of vg3_hit: in view before the last step, oldest first */
    struct list seen;   /* of vg3_hit: in view now */
    struct list ids;    /* of unsigned int: the instances of one type */
    struct list queue;  /* what to draw, in order */
    int behind;         /* how far the frame is behind the world, of WHOLE_STEP */

    int errnum; /* not 0: something could not be drawn */
    char error[MESSAGE_SIZE];
};

/* Notes where the instances in view are, before a step whose result will be drawn. */
void vg3_frame_remember(struct vg3_game *game);

/* Has the next frames show the world as it is, with no glide from where it was. */
void vg3_frame_forget(struct frame *frame);

/* Gives how much of the last step's `distance` is not yet covered in this frame. */
int vg3_frame_yet_to_go(const struct frame *frame, int distance);

/* Gives where an instance is in this frame. */
struct vg3_rect vg3_frame_rect_of(const struct frame *frame, const struct vg3_ofunc_object *objp);

/* Draws the game, `behind` the world by a part of WHOLE_STEP, and leaves the pen in screen
 * coordinates for more. */
void vg3_frame_begin(struct vg3_game *game, int behind);

/* Fails if something could not be drawn. */
int vg3_frame_end(struct vg3_game *game);

/* Notes that something could not be drawn. */
void vg3_frame_spoil(struct frame *frame, int errnum, const char *text);

/* As vg3_frame_spoil, for the last error. The main loop prints it if `report` is set. */
void vg3_frame_blame(struct vg3_game *game, bool report);

/* Comes before the level or the renderer goes. */
void vg3_frame_drop_scenery(struct frame *frame);

/* Frees all textures; they are made again when they are needed. */
void vg3_frame_drop_textures(struct vg3_game *game);

void vg3_frame_free(struct vg3_game *game);

#endif
