/* Where the level of a save or a recording is, when that was named on the command line. The game's
 * folder may have been moved since, and the working folder may be another. */
#ifndef VG3_LEVEL_PLACE_H
#define VG3_LEVEL_PLACE_H

#include "host/platform/system_paths.h"

#include <stdint.h>

struct level_place {
    const char *as_given;  /* "" for the game's own first level, which is found like an asset */
    const char *from_file; /* from the folder of the save or recording */
    const char *from_game; /* from the folder of the first plug-in, or else of the program */
    bool has_checksum;
    uint32_t checksum; /* of the level's file */
};

/* Room for the texts of a place. */
struct level_paths {
    char from_file[PATH_SIZE], from_game[PATH_SIZE];
};

/* In both calls `file` is the save or recording, and `plugin` is the first of --plugin or NULL. */

int vg3_level_place_make(struct level_place *place, struct level_paths *paths, const char *level,
                         const char *file, const char *plugin);

/* Writes the level's path. Returns 0 if that is the level, or 1 if it is in the right place but may
 * have changed. Fails if there is none, or only some other file of that name. */
int vg3_level_place_find(char path[PATH_SIZE], const struct level_place *place, const char *file,
                         const char *plugin);

#endif
