/* The stages of a game's life, for the main loop and the session. */
#ifndef VG3_HOST_GAME_H
#define VG3_HOST_GAME_H

#include <vg3obj-host.h>

/* Makes the world, with the linked-in plug-ins and `f_setup`, but no level yet. */
struct vg3_game *vg3_game_create(const struct vg3_config *config);

/* Seeds the world and starts the first level: the file `path`, or for NULL the config's. */
int vg3_game_begin(struct vg3_game *game, const char *path, uint64_t seed);

/* Gives the config's `plugins`. */
vg3_pluginfunc *const *vg3_game_linked(const struct vg3_game *game);

/* Fails for NULL, and inside a step or a frame. */
int vg3_game_check_idle(const struct vg3_game *game);

/* Runs the config's script, and takes the next step's input from it and from the devices. */
struct vg3_input vg3_game_gather(struct vg3_game *game);

/* Comes after VG3_restore. It forgets what was on screen, and reads the level that the world names
 * if that is another, spawning nothing. */
int vg3_game_restored(struct vg3_game *game);

/* Reads the present level's file again and starts it anew, or fails and changes nothing. */
int vg3_game_reload_level(struct vg3_game *game);

/* As VG3_game_screenshot, but gives 1 if the file was written with a picture missing. */
int vg3_game_screenshot(struct vg3_game *game, const char *path);

/* Gives the present level, or NULL. The calls above and a step may replace it. */
struct vg3_level *vg3_game_current_level(const struct vg3_game *game);

/* Has assets and levels also looked for in the folder of that file, such as a plug-in. */
int vg3_game_search_beside(struct vg3_game *game, const char *file);

#endif
