/* The types and trees of a world from VG3_snapshot_open, which has only the snapshot to go by. */
#ifndef VG3_PLACEHOLDERS_H
#define VG3_PLACEHOLDERS_H

#include "core/snapshot/saved_world.h"

/* These set an error where they return false. */

/* Registers a type with the saved fields, and no code of the game's. */
bool vg3_add_placeholder(struct vg3_ofunc *world, const struct saved_type *saved);

/* Gives a world trees of its own until it has `count`. */
bool vg3_add_placeholder_trees(struct vg3_ofunc *world, size_t count);

#endif
