/* Where a game keeps its best score and its saves. */
#ifndef VG3_HOST_PREFERENCES_H
#define VG3_HOST_PREFERENCES_H

#include "host/platform/system_paths.h"

/* Writes `name` in the user's preference folder for a game, and makes that folder. `level` is the
 * one from the command line, or NULL. Each has its own files, as `vg3obj run` runs many games, and
 * keeps them when its folder is renamed or moved. That takes a search, so keep the result. */
int vg3_preference_path(char path[PATH_SIZE], const char *game_name, const char *level,
                        const char *name);

#endif
