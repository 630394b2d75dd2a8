/* Which part of the world is in view. */
#ifndef VG3_HOST_CAMERA_H
#define VG3_HOST_CAMERA_H

#include <vg3obj-host.h>

struct camera {
    struct vg3_point place;  /* of the view's top left after the last step */
    struct vg3_point before; /* where it was a step earlier */
};

/* Puts the camera at the start of the level. */
void vg3_camera_home(struct vg3_game *game);

/* Has it follow nothing. */
int vg3_camera_release(struct vg3_game *game);

/* Puts it where it belongs now, with no glide. */
void vg3_camera_settle(struct vg3_game *game);

/* Follows or roams, after a step. */
void vg3_camera_step(struct vg3_game *game);

/* Gives its place in the frame that is being drawn. */
struct vg3_point vg3_camera_between_steps(const struct vg3_game *game);

#endif
