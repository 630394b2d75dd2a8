/* The settings and the bindings as a text file in the preference folder, which a player may edit.
 * doc/menus.md has the format. */
#ifndef VG3_HOST_SETTINGS_FILE_H
#define VG3_HOST_SETTINGS_FILE_H

#include <vg3obj-host.h>

struct settings_file;

/* Reads the file into the game. A file or a line that cannot be used is a warning. */
struct settings_file *vg3_settings_file_open(struct vg3_game *game, const char *game_name);
void vg3_settings_file_free(struct settings_file *file);

/* Rewrites the lines of what has changed since the last call, and leaves all others as they now are
 * on the disk. A failure is a warning, and the next call tries again. */
void vg3_settings_file_save(struct settings_file *file);

#endif
