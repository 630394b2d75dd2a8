#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for dladdr */
#include "host/platform/system_paths.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/auxv.h>

_Static_assert(PATH_SIZE >= PATH_MAX, "realpath writes up to PATH_MAX bytes");

bool vg3_path_resolve(char resolved[PATH_SIZE], const char *path)
{
    return realpath(path, resolved) != NULL;
}

bool vg3_path_of_program(char path[PATH_SIZE])
{
    /* A sandbox may have no /proc. The name from exec is good while the working folder stays. */
    const char *started_as = (const char *)getauxval(AT_EXECFN); /* NOLINT(*-no-int-to-ptr) */
    return vg3_path_resolve(path, "/proc/self/exe") ||
           (started_as && vg3_path_resolve(path, started_as));
}

bool vg3_path_of_host_library(char path[PATH_SIZE])
{
    static const char in_this_library = 0;
    Dl_info library;
    return dladdr(&in_this_library, &library) && vg3_path_resolve(path, library.dli_fname);
}
