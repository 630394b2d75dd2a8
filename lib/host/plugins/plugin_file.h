/* One loaded plug-in file, and the list of them that `struct vg3_plugins` is. Only this folder
 * includes it. */
#ifndef VG3_HOST_PLUGIN_FILE_H
#define VG3_HOST_PLUGIN_FILE_H

#include "host/files/watch.h"
#include "host/platform/shared_library.h"

#include <vg3obj-host/session.h>

/* One version of a plug-in's code. */
struct plugin_code {
    struct shared_library *library;
    const struct vg3_plugin *table;
};

struct plugin_file {
    struct plugin_file *next;
    struct plugin_code code;
    struct watch watch;
    bool installed; /* it lies in the folder of the installed plug-ins */
    bool requested; /* by VG3_plugins_load; only these are watched, and named in recordings */
    /* For a file that was not requested: its table without what the user's plug-ins override. It
     * points to the two arrays. */
    struct vg3_plugin registered, before_drop;
    struct vg3_ofunc_objobjfunc *pairs;
    struct vg3_subscription *subscriptions;
    char path[];
};

struct vg3_plugins {
    struct vg3_ofunc *world;
    void *game;                        /* for the callbacks of `linked` */
    vg3_pluginfunc *const *linked;     /* the game's own; ended by NULL, or NULL */
    struct plugin_file *first;         /* in the order of loading */
    struct plugin_file *last_reloaded; /* VG3_plugins_reload goes on after it; NULL: at the first */
};

/* Loads a file's code and checks its entry. The error names `path`. */
int vg3_plugin_code_load(struct plugin_code *code, const char *path);

/* Loads a file's code, but registers nothing. */
struct plugin_file *vg3_plugin_file_open(const char *path);
void vg3_plugin_file_close(struct plugin_file *file);

/* Registers `table`, in place of `replaced` unless that is NULL, and appends the file to the list.
 * After a failure the file is closed. */
int vg3_plugin_file_register(struct vg3_plugins *plugins, struct plugin_file *file,
                             const struct vg3_plugin *table, const struct vg3_plugin *replaced);

#endif
