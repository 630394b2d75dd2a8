/* Where the host's files are, and writing one safely. Each `path` has room for PATH_MAX bytes. */
#ifndef VG3_HOST_FILES_H
#define VG3_HOST_FILES_H

#include <limits.h>
#include <stddef.h>

/* Replaces a file as a whole: after a failure or a kill, the old one is still there. */
int vg3_write_file(const char *path, const void *bytes, size_t size);

/* Gives `name` in the user's preference folder for a game, and makes that folder. Each `level` from
 * the command line has a file of its own, since `vg3obj run` runs many games; it may be NULL. */
int vg3_preference_path(char *path, const char *game_name, const char *level, const char *name);

/* Gives `name` if it is absolute, and otherwise `name` from the folder of the file `neighbour`. */
int vg3_path_beside(char *path, const char *neighbour, const char *name);

/* As vg3_path_beside, for the running program's own file. */
int vg3_path_beside_program(char *path, const char *name);

/* Gives where a folder that `configure` chose, such as PKGDATADIR or PKGLIBDIR, is now: the
 * installation may have been moved as a whole. */
int vg3_installed_path(char *path, const char *configured);

#endif
