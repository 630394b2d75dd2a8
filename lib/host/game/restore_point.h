/* A moment of a game to go back to: its world, and what the host keeps beside the world. */
#ifndef VG3_HOST_RESTORE_POINT_H
#define VG3_HOST_RESTORE_POINT_H

#include "host/audio/music.h"
#include "host/base/effect_log.h"
#include "host/draw/camera_record.h"

/* All zero is an empty one. */
struct restore_point {
    struct vg3_checkpoint *world;
    struct vg3_input input; /* of the step before, which drawing may read */
    struct camera_state first_camera;
    struct music_choice music;
};

/* Replaces what the point holds. */
int vg3_restore_point_take(struct restore_point *point, struct vg3_game *game);

/* Goes back to it, with its level. Particles, sounds and music play on. `effects` is told that the
 * steps from `step` on will run again. Call vg3_music_play_named after those. */
int vg3_restore_point_return(const struct restore_point *point, struct vg3_game *game,
                             struct effect_log *effects, uint64_t step);

void vg3_restore_point_free(struct restore_point *point);

#endif
