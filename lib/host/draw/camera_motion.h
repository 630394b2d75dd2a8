/* How one camera follows: its dead zone, look-ahead, zoom, smoothing and bounds. */
#ifndef VG3_HOST_CAMERA_MOTION_H
#define VG3_HOST_CAMERA_MOTION_H

#include "host/draw/camera_record.h"
#include "host/draw/interpolation.h"

/* A camera's settings with their defaults filled in. */
struct rig {
    struct vg3_camera settings;
    bool has_bounds;
};

/* Moves a camera by one step. Returns false if it has cut to its goal, rather than travelled. */
bool vg3_camera_advance(const struct rig *rig, const struct vg3_game *game,
                        struct camera_state *state);

/* Puts a camera at a place within its bounds, by the top left of its view. */
void vg3_camera_put(const struct rig *rig, struct camera_state *state, struct fine_point corner);

/* Returns the view of a camera in one state, on whole pixels of the screen. */
struct view vg3_camera_view_of(const struct rig *rig, const struct camera_state *state);

/* Returns its view in the frame being drawn, which lies between two states. */
struct view vg3_camera_view_between(const struct rig *rig, const struct vg3_game *game,
                                    const struct camera_state *before,
                                    const struct camera_state *now, int number, double density);

#endif
