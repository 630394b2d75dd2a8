/* Absolute paths, and where the running code's own files are. */
#ifndef VG3_HOST_SYSTEM_PATHS_H
#define VG3_HOST_SYSTEM_PATHS_H

#include "host/platform/path_syntax.h"

/* Room for any path and its terminator. */
enum { PATH_SIZE = 4096 };

/* These three write an absolute path with forward slashes and without links, or return false if
 * there is no such file. */
bool vg3_path_resolve(char resolved[PATH_SIZE], const char *path);
bool vg3_path_of_program(char path[PATH_SIZE]);
bool vg3_path_of_host_library(char path[PATH_SIZE]);

#endif
