/* Loading a plug-in's code into the running program. */
#ifndef VG3_HOST_SHARED_LIBRARY_H
#define VG3_HOST_SHARED_LIBRARY_H

#include <stddef.h>

struct shared_library;

/* How the name of a shared library's file ends, and how its bytes start. */
extern const char vg3_library_ending[], vg3_library_magic[];

/* Loads the bytes of a file, which the caller may then free. `path` is only for the error, so the
 * file can be rebuilt and loaded again while this code still runs. */
struct shared_library *vg3_library_load(const char *path, const unsigned char *bytes, size_t size);

/* Returns the address of an exported symbol, or NULL. */
void *vg3_library_symbol(const struct shared_library *library, const char *name);

void vg3_library_unload(struct shared_library *library);

#endif
