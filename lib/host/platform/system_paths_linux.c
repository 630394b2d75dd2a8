#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for dladdr */
#include "host/platform/system_paths.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(PATH_SIZE >= PATH_MAX, "realpath writes up to PATH_MAX bytes");

bool vg3_path_is_absolute(const char *path)
{
    return path[0] == '/';
}

const char *vg3_path_file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool vg3_path_resolve(char resolved[PATH_SIZE], const char *path)
{
    return realpath(path, resolved) != NULL;
}

bool vg3_path_of_program(char path[PATH_SIZE])
{
    return vg3_path_resolve(path, "/proc/self/exe");
}

bool vg3_path_of_host_library(char path[PATH_SIZE])
{
    static const char in_this_library = 0;
    Dl_info library;
    return dladdr(&in_this_library, &library) && vg3_path_resolve(path, library.dli_fname);
}
