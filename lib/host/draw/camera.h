/* Which part of the world is in view. */
#ifndef VG3_HOST_CAMERA_H
#define VG3_HOST_CAMERA_H

#include "host/draw/interpolation.h"

struct camera;

struct camera *vg3_camera_new(const struct vg3_game *game, int width, int height);
void vg3_camera_free(struct camera *camera);

/* Keeps the view inside a level from now on. For NULL the world has no edge. */
void vg3_camera_set_level(struct camera *camera, const struct vg3_level *level);

/* Puts it at the start of the level. */
void vg3_camera_reset(struct camera *camera);

/* Has it follow nothing, so that the direction actions move it. This changes the world. */
int vg3_camera_unfollow(struct camera *camera);

/* Puts it on the followed instance at once, with no interpolation from where it was. */
void vg3_camera_snap(struct camera *camera);

/* Moves it, after a step. */
void vg3_camera_step(struct camera *camera);

/* These two return the view's top left: after the last step, and in the frame being drawn. */
struct vg3_point vg3_camera_position(const struct camera *camera);
struct vg3_point vg3_camera_interpolated(const struct camera *camera,
                                         const struct interpolation *interpolation);

#endif
