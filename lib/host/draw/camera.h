/* The cameras of all views: moving them after a step, and what each view shows. */
#ifndef VG3_HOST_CAMERA_H
#define VG3_HOST_CAMERA_H

#include "host/draw/camera_record.h"
#include "host/draw/interpolation.h"
#include "host/draw/view.h"

struct camera;

/* `width` and `height` are the screen's. */
struct camera *vg3_camera_new(const struct vg3_game *game, int width, int height);
void vg3_camera_free(struct camera *camera);

/* Keeps the views inside a level from now on. For NULL the world has no edge. */
void vg3_camera_set_level(struct camera *camera, const struct vg3_level *level);

/* Puts view 0 at the start of the level. */
void vg3_camera_reset(struct camera *camera);

/* Removes the cameras of a level that has ended. One that follows an instance which lives on stays,
 * without its area and bounds. */
int vg3_camera_unfollow(struct camera *camera);

/* Puts the views where the world has them, with no interpolation from where they were. */
void vg3_camera_snap(struct camera *camera);

/* Moves them, after a step. */
void vg3_camera_step(struct camera *camera);

/* View 0 may have no record in the world, so a rollback must bring its state. */
struct camera_state vg3_camera_first_state(const struct camera *camera);
void vg3_camera_roll_back(struct camera *camera, const struct camera_state *first_state);

bool vg3_camera_has_several_views(const struct camera *camera);

/* Writes a view as it is after the last step, or returns false if this machine does not show it. */
bool vg3_camera_view(const struct camera *camera, int number, struct view *view);

/* The same, but as a local game would show it. */
bool vg3_camera_shared_view(const struct camera *camera, int number, struct view *view);

/* Returns the lowest view that this machine shows. In a local game that is view 0. */
struct view vg3_camera_first_view(const struct camera *camera);

/* Writes the views of the frame being drawn, lowest first, and returns how many there are.
 * `density` is the number of the picture's pixels for one of the screen. */
int vg3_camera_frame_views(struct camera *camera, double density, struct vg3_point shake,
                           struct view views[VGAG3_VIEWS]);

/* Returns the part of the world in the view that is nearest to a rectangle. */
struct vg3_rect vg3_camera_nearest_view(const struct camera *camera, struct vg3_rect rect);

/* These two convert a player's pointer, by the view of that player which shows it. */
struct vg3_point vg3_camera_pointer_to_world(const struct camera *camera, int player,
                                             struct vg3_point screen);
struct vg3_point vg3_camera_pointer_to_screen(const struct camera *camera, int player,
                                              struct vg3_point world);

#endif
