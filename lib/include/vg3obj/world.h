/* A world's step, main tree, shared variables and random numbers. */
#ifndef VG3OBJ_WORLD_H
#define VG3OBJ_WORLD_H

#include "objects.h"

VGAG3_BEGIN_API

/* Runs one step: each type's `f_manage` in the order of registration, each instance's `f_run`,
 * the timers and lifetimes that are due, and then the delivery of events. */
int VG3_step(struct vg3_ofunc *ofstruct, void *vgame);

/* Returns how many steps the world has finished. */
uint64_t VG3_step_count(const struct vg3_ofunc *ofstruct);

/* Returns the world's main tree: the oldest one that belongs to it. Calls that take an instance and
 * no tree use this one. A world without a tree makes one, and frees it when it is freed itself. */
struct vg3_quadtree *VG3_tree(struct vg3_ofunc *ofstruct);

/* Makes a tree belong to a world now, ahead of its first entry. */
int VG3_tree_join(struct vg3_ofunc *ofstruct, struct vg3_quadtree *qdtr);

/* Returns the world of a listed instance, or NULL. */
struct vg3_ofunc *VG3_world_of(const struct vg3_ofunc_object *objp);

/* Returns the value of a shared variable; 0 if it was never set. */
int64_t VG3_var(const struct vg3_ofunc *ofstruct, const char *name);

/* Sets a shared variable. */
int VG3_var_set(struct vg3_ofunc *ofstruct, const char *name, int64_t value);

/* Adds to a shared variable. EOVERFLOW if the sum does not fit. */
int VG3_var_add(struct vg3_ofunc *ofstruct, const char *name, int64_t amount);

/* Sets each shared variable to 0 whose name begins with `prefix`, which must not be empty. */
int VG3_var_clear(struct vg3_ofunc *ofstruct, const char *prefix);

/* Restarts the world's random numbers. A new world has seed 0. */
void VG3_seed(struct vg3_ofunc *ofstruct, uint64_t seed);

/* Returns the world's next random number from `low` to `high`, both included. */
int VG3_random(struct vg3_ofunc *ofstruct, int low, int high);

VGAG3_END_API

#endif
