/* Copies of plug-ins in the user's cache folder. A debugger reads a core dump, and perf a profile,
 * after the game has ended, so the code's file must outlast the game and the next rebuild. */
#ifndef VG3_LIBRARY_CACHE_LINUX_H
#define VG3_LIBRARY_CACHE_LINUX_H

#include "host/platform/system_paths.h"

#include <stdbool.h>
#include <stddef.h>

/* Writes the path of a copy of a plug-in's bytes that this process has not loaded, and makes that
 * unless it is there. Returns false if there is no cache that only this user can write to. */
bool vg3_library_cache(char copy[PATH_SIZE], const char *path, const unsigned char *bytes,
                       size_t size);

/* Returns whether the loader has a library of that path. */
bool vg3_library_is_loaded(const char *path);

#endif
