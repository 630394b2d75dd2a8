/* Reading a snapshot. That checks all of it and allocates all that it needs, changing nothing that
 * a game can see; then restore.c changes the world, and cannot fail. */
#ifndef VG3_READ_H
#define VG3_READ_H

#include "core/snapshot/saved_world.h"

/* Returns false and sets an error if the snapshot cannot be restored. */
bool vg3_read_snapshot(struct restore *restore, const unsigned char *bytes, size_t size);

#endif
