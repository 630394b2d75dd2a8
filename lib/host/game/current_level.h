/* The level that is being played, and changing to another. */
#ifndef VG3_HOST_CURRENT_LEVEL_H
#define VG3_HOST_CURRENT_LEVEL_H

#include <vg3obj-host.h>

struct current_level;

/* `config` must last as long as the result does. */
struct current_level *vg3_current_level_new(struct vg3_game *game, const struct vg3_config *config);
void vg3_current_level_free(struct current_level *current);

/* Returns the level, or NULL. A step, and each call below, may replace it. */
struct vg3_level *vg3_current_level_get(const struct current_level *current);

/* Seeds the world and starts the first level: the file `path`, or for NULL the config's. */
int vg3_current_level_start(struct current_level *current, const char *path, uint64_t seed);

/* Starts the level that VG3_game_goto asked for, if it was called. */
int vg3_current_level_after_step(struct current_level *current);

/* Call it after VG3_restore. If the restored world is in another level, that is read but not
 * spawned. Particles and interpolation start afresh. */
int vg3_current_level_after_restore(struct current_level *current);

/* Reads the level's file again and restarts it, or fails and changes nothing. */
int vg3_current_level_reload(struct current_level *current);

/* Frees every instance of the world. */
void vg3_current_level_free_instances(struct current_level *current);

#endif
