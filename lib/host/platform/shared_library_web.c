/* A game in a browser has all its plug-ins linked in. */
#include "host/platform/shared_library.h"

#include "host/base/last_error.h"

const char vg3_library_ending[] = ".wasm";
const char vg3_library_magic[] = "";

struct shared_library *vg3_library_load(const char *path, const unsigned char *bytes, size_t size)
{
    (void)bytes;
    (void)size;
    return FAIL_NULL(ENOTSUP, "%s: a game in a browser cannot load plug-in files", path);
}

void *vg3_library_symbol(const struct shared_library *library, const char *name)
{
    (void)library;
    (void)name;
    return NULL;
}

void vg3_library_unload(struct shared_library *library)
{
    (void)library;
}
