/* A plug-in runs from a copy, in the cache or else in memory. Loading the file itself would crash
 * the game when the file is overwritten, and dlopen returns the old code for a path that it has
 * seen before. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for memfd_create */
#include "host/platform/shared_library.h"

#include "host/base/allocate.h"
#include "host/platform/elf_check_linux.h"
#include "host/platform/library_cache_linux.h"

#include <dlfcn.h>
#include <elf.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum { COPY_NAME_SIZE = 64 };

struct shared_library {
    void *handle;
    int copy; /* the descriptor of a copy in memory, or -1 */
};

const char vg3_library_ending[] = ".so";
const char vg3_library_magic[] = ELFMAG;

/* Writes a path to the copy that the loader has not seen. A library may stay loaded after dlclose
 * (C++ often does), under the number of a descriptor that has since been reused; then the copy
 * moves to a higher one. The path has the process id, since to a debugger "self" is itself. */
static int name_copy(int *copy, char name[COPY_NAME_SIZE])
{
    char process[COPY_NAME_SIZE / 2] = "self";
    const ssize_t length = readlink("/proc/self", process, sizeof process - 1);
    if (length > 0) {
        process[length] = '\0';
    }
    for (;;) {
        snprintf(name, COPY_NAME_SIZE, "/proc/%s/fd/%d", process, *copy);
        if (!vg3_library_is_loaded(name)) {
            return 0;
        }
        const int higher = fcntl(*copy, F_DUPFD_CLOEXEC, *copy + 1);
        if (higher < 0) {
            return -1;
        }
        close(*copy);
        *copy = higher;
    }
}

/* Returns the loader's error without the name of the copy, which means nothing to the user. */
static const char *loader_error(const char *name)
{
    const char *text = dlerror();
    const size_t length = strlen(name);
    if (!text) {
        return "the loader gives no reason";
    }
    return strncmp(text, name, length) == 0 && text[length] == ':' ? text + length + 2 : text;
}

static int load_copy(struct shared_library *library, const char *path, const unsigned char *bytes,
                     size_t size)
{
    /* With lazy binding an unresolved symbol would end the game at its first use. */
    const int flags = RTLD_NOW | RTLD_LOCAL;
    char name[PATH_SIZE];
    library->copy = -1;
    /* The cache may be on a disk that allows no code. */
    if (vg3_library_cache(name, path, bytes, size) && (library->handle = dlopen(name, flags))) {
        return 0;
    }
    library->copy = memfd_create("vg3obj-plugin", MFD_CLOEXEC);
    if (library->copy < 0 || write(library->copy, bytes, size) != (ssize_t)size ||
        name_copy(&library->copy, name) < 0) {
        return vg3_fail_file(errno, path, "cannot load the plug-in");
    }
    library->handle = dlopen(name, flags);
    return library->handle
               ? 0
               : FAIL(ENOEXEC, "%s: cannot load the plug-in: %s", path, loader_error(name));
}

struct shared_library *vg3_library_load(const char *path, const unsigned char *bytes, size_t size)
{
    const char *fault = vg3_elf_fault(bytes, size);
    if (fault) {
        return FAIL_NULL(ENOEXEC, "%s: the plug-in %s", path, fault);
    }
    struct shared_library *library = allocate_zeroed(sizeof *library);
    if (library && load_copy(library, path, bytes, size) < 0) {
        vg3_library_unload(library);
        return NULL;
    }
    return library;
}

void *vg3_library_symbol(const struct shared_library *library, const char *name)
{
    return dlsym(library->handle, name);
}

void vg3_library_unload(struct shared_library *library)
{
    if (library->handle) {
        dlclose(library->handle);
    }
    if (library->copy >= 0) {
        close(library->copy);
    }
    free(library);
}
