/* Replacing a plug-in's table without losing an instance. */
#ifndef VG3_SWAP_H
#define VG3_SWAP_H

#include <vgagames3.h>

typedef void respawn_function(void *vgame, unsigned int old_id, const struct vg3_spawn *spawn);

/* As VG3_plugin_replace, but if an instance cannot be spawned again, it puts the old table and the
 * old world back and fails. That needs memory, and a world that can be saved. Without those it
 * succeeds, and the last error says what was lost; after any other success that is 0. */
int vg3_swap_tables(struct vg3_ofunc *world, void *vgame, const struct vg3_plugin *old,
                    const struct vg3_plugin *fresh, respawn_function *respawn);

#endif
