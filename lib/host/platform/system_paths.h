/* The system's rules for paths, and where the running code's own files are. */
#ifndef VG3_HOST_SYSTEM_PATHS_H
#define VG3_HOST_SYSTEM_PATHS_H

#include <stdbool.h>

/* Room for any path and its terminator. */
enum { PATH_SIZE = 4096 };

bool vg3_path_is_absolute(const char *path);

/* Returns the part of a path after its last folder. */
const char *vg3_path_file_name(const char *path);

/* These three write an absolute path without links, or return false if there is no such file. */
bool vg3_path_resolve(char resolved[PATH_SIZE], const char *path);
bool vg3_path_of_program(char path[PATH_SIZE]);
bool vg3_path_of_host_library(char path[PATH_SIZE]);

#endif
