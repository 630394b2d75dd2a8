/* For a platform on which all plug-ins are linked into the program. */
#include "host/platform/shared_library.h"

#include "host/base/last_error.h"

#include <errno.h>

const char vg3_library_ending[] = ".so";
const char vg3_library_magic[] = "";

struct shared_library *vg3_library_load(const char *path, const unsigned char *bytes, size_t size)
{
    (void)bytes;
    (void)size;
    return FAIL_NULL(ENOTSUP, "%s: only Linux loads plug-in files; link this one into the program",
                     path);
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
