/* Making paths, and finding the host's own folders. */
#ifndef VG3_HOST_PATHS_H
#define VG3_HOST_PATHS_H

#include "host/platform/system_paths.h"

#include <stddef.h>

/* Writes `name` if it is absolute, and otherwise `name` in the folder of the file `neighbour`. */
int vg3_path_beside(char path[PATH_SIZE], const char *neighbour, const char *name);

/* As vg3_path_beside, for the running program's own file. */
int vg3_path_beside_program(char path[PATH_SIZE], const char *name);

/* Writes where a folder that `configure` chose, such as PKGDATADIR or PKGLIBDIR, is now: the
 * installation may have been moved as a whole. */
int vg3_installed_path(char path[PATH_SIZE], const char *configured);

/* Returns the length of the part of `neighbour` that vg3_path_beside puts before `name`. */
size_t vg3_path_prefix_length(const char *neighbour, const char *name);

/* Writes the relative path from the folder `from` to `to`, which are both absolute and have
 * forward slashes. */
void vg3_path_relative(char path[PATH_SIZE], const char *from, const char *to);

#endif
