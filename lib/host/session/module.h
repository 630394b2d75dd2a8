/* The code of one plug-in file, loaded into this process. */
#ifndef VG3_MODULE_H
#define VG3_MODULE_H

#include <vgagames3.h>

struct module {
    void *handle;
    int copy; /* the descriptor of the bytes that were loaded */
    const struct vg3_plugin *table;
};

/* The error names `path`. */
int vg3_module_open(struct module *module, const char *path);

void vg3_module_close(struct module *module);

#endif
