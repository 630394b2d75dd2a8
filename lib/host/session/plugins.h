/* The inside of a set of plug-in files. */
#ifndef VG3_PLUGINS_H
#define VG3_PLUGINS_H

#include "module.h"
#include "watch.h"

#include <vg3obj-host/session.h>

struct plugin_file {
    struct plugin_file *next;
    struct module module;
    struct watch watch;
    bool installed; /* it lies in the folder of the installed plug-ins */
    bool requested; /* by VG3_plugins_load; only these are watched, and named in recordings */
    /* What is registered of one that was not requested. The table points to the two arrays. */
    struct vg3_plugin remainder;
    struct vg3_ofunc_objobjfunc *pairs;
    struct vg3_subscription *subscriptions;
    char path[];
};

struct vg3_plugins {
    struct vg3_ofunc *world;
    struct plugin_file *first;  /* in the order of loading */
    struct plugin_file *resume; /* the last to be reloaded in an unfinished round, or NULL */
};

/* Loads a file's code, but registers nothing. */
struct plugin_file *vg3_plugin_file_open(const char *path);
void vg3_plugin_file_close(struct plugin_file *file);

/* Registers `table` and keeps the file, or closes it. */
int vg3_plugins_adopt(struct vg3_plugins *plugins, struct plugin_file *file,
                      const struct vg3_plugin *table);

/* Withdraws what the installed plug-ins have registered and a user's new table claims. */
int vg3_installed_give_way(struct vg3_plugins *plugins, void *vgame,
                           const struct vg3_plugin *incoming);

/* Writes where the installed plug-in of that name, with or without ".so", is. False: nowhere. */
bool vg3_find_installed(const char *name, char *path, size_t size);

#endif
