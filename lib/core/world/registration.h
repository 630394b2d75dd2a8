/* Registering types, pairs and plug-ins. */
#ifndef VG3_REGISTRATION_H
#define VG3_REGISTRATION_H

#include "core/base/world_parts.h"

/* Checks a plug-in, and allocates all that it needs. Its names must be free, or those of
 * `replaced`, which may be NULL. Returns 0 or -1. */
int vg3_check_plugin(struct vg3_ofunc *world, const struct vg3_plugin *plugin,
                     const struct vg3_plugin *replaced);

/* Registers a plug-in that has been checked. */
void vg3_define_plugin(struct vg3_ofunc *world, const struct vg3_plugin *plugin,
                       const struct vg3_plugin *replaced);

/* The position in a plug-in of the type with a name, or its count of types. */
size_t vg3_plugin_find_type(const struct vg3_plugin *plugin, const char *name);

#endif
