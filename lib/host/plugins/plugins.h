/* What saves and recordings need to know about the loaded plug-in files. */
#ifndef VG3_HOST_PLUGINS_H
#define VG3_HOST_PLUGINS_H

#include <stdbool.h>
#include <vg3obj-host/session.h>

/* From now on a loaded file takes the place of the plug-in of its name among `linked`, which the
 * world has registered. That is ended by NULL, and may be NULL. */
void vg3_plugins_set_linked(struct vg3_plugins *plugins, void *vgame,
                            vg3_pluginfunc *const *linked);

/* Calls `visit` for each plug-in from VG3_plugins_load, with its name and that of its file. */
void vg3_plugins_each_requested(const struct vg3_plugins *plugins,
                                void (*visit)(const char *name, const char *file_name,
                                              void *context),
                                void *context);

/* Returns whether a plug-in of that name is loaded, or is among `linked`. That is ended by NULL,
 * and may be NULL. */
bool vg3_plugins_has(const struct vg3_plugins *plugins, vg3_pluginfunc *const *linked,
                     const char *name);

#endif
