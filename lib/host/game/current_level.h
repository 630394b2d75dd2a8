/* The level that is being played, and changing to another. */
#ifndef VG3_HOST_CURRENT_LEVEL_H
#define VG3_HOST_CURRENT_LEVEL_H

#include "host/game/text_variable.h"

#include <stdbool.h>

struct current_level;

/* `config` must last as long as the result does. */
struct current_level *vg3_current_level_new(struct vg3_game *game, const struct vg3_config *config);
void vg3_current_level_free(struct current_level *current);

/* Returns the level, or NULL. A step, and each call below, may replace it. */
struct vg3_level *vg3_current_level_get(const struct current_level *current);

/* Returns the file of the first level, or NULL. */
const char *vg3_current_level_first_path(const struct current_level *current);

/* Seeds the world and starts the first level: the file `path`, or for NULL the config's. */
int vg3_current_level_start(struct current_level *current, const char *path, uint64_t seed);

/* Has timers with id 0 outlive levels, for a recording that was made so. */
void vg3_current_level_keep_timers(struct current_level *current);

/* Starts the level that VG3_game_goto asked for, if it was called. If that fails, the old level
 * goes on. */
int vg3_current_level_after_step(struct current_level *current);

/* Whether a VG3_game_goto waits for the end of the step. A trip does not count. */
bool vg3_level_is_goto_due(const struct vg3_ofunc *world);
int vg3_level_set_goto_due(struct vg3_ofunc *world, bool is_due);

/* Returns whether a change of level has failed half way, and could not be undone. */
bool vg3_current_level_is_broken(const struct current_level *current);

/* The name of the level that a world is in. */
void vg3_level_name_get(const struct vg3_ofunc *world, char name[LEVEL_NAME_SIZE]);
int vg3_level_name_set(struct vg3_ofunc *world, const char *name);

/* Returns whether there is a file for a level's name. */
bool vg3_current_level_can_find(const struct current_level *current, const char *name);

/* The level of a world that is about to be restored. */
struct next_level {
    char name[LEVEL_NAME_SIZE];
    struct vg3_level *level; /* or NULL */
    bool is_another;         /* then `level` has just been read, and the caller releases it */
};

/* Reads the level that `world` is in, unless that is the current one. */
int vg3_current_level_prepare(struct current_level *current, const struct vg3_ofunc *world,
                              struct next_level *next);

/* Frees a level that has been read, unless it is kept. NULL is allowed. */
void vg3_current_level_release(struct current_level *current, struct vg3_level *level);

/* Has the last few levels be kept, so that a rollback across a change of level reads no file. */
void vg3_current_level_keep_levels(struct current_level *current, bool keeps_levels);

/* Call it after VG3_restore. It takes over the level without spawning it, and cannot fail.
 * Particles and interpolation start afresh. */
void vg3_current_level_enter(struct current_level *current, const struct next_level *next);

/* Both of those, for the game's own world after VG3_restore. */
int vg3_current_level_after_restore(struct current_level *current);

/* The same if the world is in another level, as after a VG3_restore by the game itself. */
int vg3_current_level_follow_world(struct current_level *current);

/* Reads the level's file again and restarts it, or fails and changes nothing. */
int vg3_current_level_reload(struct current_level *current);

/* Frees every instance of the world. */
void vg3_current_level_free_instances(struct current_level *current);

#endif
