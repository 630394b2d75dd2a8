/* Cameras: which part of the world each view shows, and where on the screen.
 *
 * A camera ends with the level, unless an instance that it follows goes on to the next. View 0 is
 * always there, and by default fills the screen. Cameras are saved, loaded and rewound
 * with the world, but are no part of its hash. So a step may set them, and must not let what these
 * calls return decide anything else. */
#ifndef VG3OBJ_HOST_CAMERA_H
#define VG3OBJ_HOST_CAMERA_H

#include "../vg3obj/objects.h"

VGAG3_BEGIN_API

struct vg3_game;

enum { VGAG3_VIEWS = 8, VGAG3_MAX_FOLLOWED = 4, VGAG3_MAX_ZOOM = 16000 };

/* Distances are in the world's pixels. With nothing to follow, a camera stays where it is. */
struct vg3_camera {
    unsigned int follow[VGAG3_MAX_FOLLOWED]; /* ids of instances; it looks at the middle of all */
    struct vg3_rect area;                    /* followed like one more instance; 0: none */
    struct vg3_point offset;                 /* it looks so far to the right of that, and below */
    struct vg3_point dead_zone;  /* how far they may move each way before the camera does */
    struct vg3_point look_ahead; /* how far it looks in the direction that they last went */
    int smoothing;               /* the steps in which it covers half of its way; 0: none */
    struct vg3_rect bounds;      /* it shows nothing outside; 0: the level's */
    int zoom;                    /* in 1/1000: 2000 shows all twice as large; 0: 1000 */
    int min_zoom, margin; /* it zooms out as far as this, to show all it follows with that margin */

    struct vg3_rect screen; /* the view's place; 0: the whole screen */
    unsigned int players;   /* whose view it is, as 1 << player for each; 0: everybody's */
    int minimap;            /* not 0: it does not shake, and sounds and pointers ignore it */
    VGAG3_RESERVED(8);
};

/* Sets the camera of a view from 0 to 7. Higher views are drawn over lower ones. A new camera
 * starts at its goal, and a changed one goes on from where it is. NULL removes it, and leaves view
 * 0 at its defaults. */
int VG3_camera(struct vg3_game *game, int view, const struct vg3_camera *camera);

/* Returns the camera of a view, to change a field of it, or all zero if the view has none. */
struct vg3_camera VG3_camera_of(const struct vg3_game *game, int view);

/* Has view 0 follow only this instance, and leaves the rest of its camera as it is. With NULL it
 * stays. Until a level has called this or VG3_camera, the four direction actions move the view. */
int VG3_camera_follow(struct vg3_game *game, const struct vg3_ofunc_object *objp);

/* Returns the part of the world that the view being drawn shows, or else view 0. While a callback
 * draws in screen coordinates, the size is that of the screen that it draws on. */
struct vg3_rect VG3_view(const struct vg3_game *game);

/* Returns the number of the view that is being drawn. In the HUD and outside drawing it is -1. */
int VG3_view_number(const struct vg3_game *game);

/* Returns where on the whole screen a view shows a pixel of the world, as for a mark in the HUD. */
struct vg3_point VG3_to_screen(const struct vg3_game *game, int view, struct vg3_point world);

/* Returns the pixel of the world that a view shows at a pixel of the whole screen. */
struct vg3_point VG3_to_world(const struct vg3_game *game, int view, struct vg3_point screen);

VGAG3_END_API

#endif
