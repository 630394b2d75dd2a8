/* A plug-in runs from a private copy in memory. A file that is mapped would crash the game when it
 * is written over, and the loader answers a path that it knows with the old code. */
#define _GNU_SOURCE /* NOLINT: for memfd_create */
#include "module.h"

#include "../fail.h"
#include "buffer.h"
#include "library_file.h"

#include <dlfcn.h>
#include <elf.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { COPY_NAME_SIZE = 64 };

/* Gives the descriptor of a copy of the file, if that is a whole shared library. */
static int copy_library(const char *path)
{
    struct buffer file = {0};
    if (vg3_read_file(path, &file, ELFMAG) < 0) {
        return -1;
    }
    const char *fault = vg3_library_fault(file.bytes, file.size);
    int copy = fault ? FAIL(ENOEXEC, "%s: the plug-in %s", path, fault)
                     : memfd_create("vg3obj-plugin", MFD_CLOEXEC);
    if (!fault && (copy < 0 || write(copy, file.bytes, file.size) != (ssize_t)file.size)) {
        vg3_fail_file(path, "cannot load the plug-in");
        if (copy >= 0) {
            close(copy);
        }
        copy = -1;
    }
    free(file.bytes);
    return copy;
}

/* Names the copy by a path that the loader does not know: a library may stay after dlclose (C++
 * often does), under the number of a descriptor that has since been given out again. The process
 * is named by its number, since to a debugger "self" is the debugger. */
static int name_copy(int *copy, char name[COPY_NAME_SIZE])
{
    char process[COPY_NAME_SIZE / 2] = "self";
    const ssize_t length = readlink("/proc/self", process, sizeof process - 1);
    if (length > 0) {
        process[length] = '\0';
    }
    for (;;) {
        snprintf(name, COPY_NAME_SIZE, "/proc/%s/fd/%d", process, *copy);
        void *known = dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
        if (!known) {
            return 0;
        }
        dlclose(known);
        const int higher = fcntl(*copy, F_DUPFD_CLOEXEC, *copy + 1);
        if (higher < 0) {
            return -1;
        }
        close(*copy);
        *copy = higher;
    }
}

/* Gives the loader's complaint without the name of the copy, which means nothing to the user. */
static const char *loader_error(const char *name)
{
    const char *text = dlerror();
    const size_t length = strlen(name);
    if (!text) {
        return "the loader gives no reason";
    }
    return strncmp(text, name, length) == 0 && text[length] == ':' ? text + length + 2 : text;
}

static int load(struct module *module, const char *path)
{
    char name[COPY_NAME_SIZE];
    if (name_copy(&module->copy, name) < 0) {
        return vg3_fail_file(path, "cannot load the plug-in");
    }
    /* With lazy binding an unresolved symbol would end the game at its first use. */
    module->handle = dlopen(name, RTLD_NOW | RTLD_LOCAL);
    if (!module->handle) {
        return FAIL(ENOEXEC, "%s: cannot load the plug-in: %s", path, loader_error(name));
    }
    const struct vg3_plugin *(*entry)(void);
    *(void **)&entry = dlsym(module->handle, "vg3_plugin_entry");
    if (!entry) {
        return FAIL(ENOEXEC, "%s: the entry symbol vg3_plugin_entry is missing; use VGAG3_PLUGIN",
                    path);
    }
    module->table = entry();
    if (!module->table) {
        return FAIL(ENOEXEC, "%s: vg3_plugin_entry gives no table", path);
    }
    if (module->table->abi != VGAG3_ABI) {
        return FAIL(ENOEXEC, "%s: the plug-in is built for ABI version %u, not %d; build it again",
                    path, module->table->abi, VGAG3_ABI);
    }
    return 0;
}

int vg3_module_open(struct module *module, const char *path)
{
    *module = (struct module){.copy = copy_library(path)};
    if (module->copy < 0) {
        return -1;
    }
    if (load(module, path) < 0) {
        vg3_module_close(module);
        return -1;
    }
    return 0;
}

void vg3_module_close(struct module *module)
{
    if (module->handle) {
        dlclose(module->handle);
    }
    close(module->copy);
    *module = (struct module){.copy = -1};
}
