/* Writing a world as bytes. Nothing written depends on an address, on the order of registration or
 * on a tree's shape. */
#ifndef VG3_WRITE_H
#define VG3_WRITE_H

#include "common/array.h"
#include "core/base/world_parts.h"

/* Kept in the world, so that a steady frame allocates nothing. */
struct write_scratch {
    struct vg3_snapshot written;
    ARRAY(char *) sorted_names;
};

static inline void write_scratch_free(struct write_scratch *scratch)
{
    free(scratch->written.bytes);
    free(scratch->sorted_names.items);
}

/* Writes a world to `written` in its scratch, and returns 0 or -1. For a hash, an instance that
 * cannot be saved counts without its state. */
int vg3_write_world(struct vg3_ofunc *world, bool is_for_hash);

#endif
