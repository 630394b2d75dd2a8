/* What the main loop needs of a game, beyond the public calls. */
#ifndef VG3_HOST_GAME_H
#define VG3_HOST_GAME_H

#include "host/game/slots.h"

#include <stdbool.h>
#include <vg3obj-host.h>

/* As VG3_game_new, but the first level is not started, so that more plug-ins can be loaded.
 * `observer` is as for vg3_slots_new. */
struct vg3_game *vg3_game_create(const struct vg3_config *config, const struct game_start *start,
                                 const struct slot_observer *observer);

/* Returns the config, with its defaults filled in. */
const struct vg3_config *vg3_game_config(const struct vg3_game *game);

/* Runs the config's script, and writes the next step's input from it and from the devices. */
void vg3_game_next_input(struct vg3_game *game, struct vg3_input *input);

/* Returns true after VG3_game_quit. */
bool vg3_game_has_quit(const struct vg3_game *game);

/* Reloads the assets whose files have changed, and lets those that failed be tried again. */
void vg3_game_poll_assets(struct vg3_game *game);

#endif
