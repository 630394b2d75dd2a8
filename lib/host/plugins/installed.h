/* The installed plug-ins: where they are, and how a user's own override them. */
#ifndef VG3_HOST_INSTALLED_H
#define VG3_HOST_INSTALLED_H

#include "host/platform/system_paths.h"

#include <vg3obj-host/session.h>

/* Writes the path of the installed plug-in of that name, which may lack the file's ending. Returns
 * false if there is none. */
bool vg3_installed_find(const char *name, char path[PATH_SIZE]);

/* Returns whether VG3_plugins_load_installed has registered the type that now has that name. */
bool vg3_installed_has_type(const struct vg3_plugins *plugins, const char *oid);

/* Unregisters what the installed plug-ins have that a user's new table overrides. */
int vg3_installed_drop_overridden(struct vg3_plugins *plugins, void *vgame,
                                  const struct vg3_plugin *incoming);

/* Registers again what the last of those calls took, and keeps the last error. */
void vg3_installed_undo_drop(struct vg3_plugins *plugins, void *vgame);

#endif
