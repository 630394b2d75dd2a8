/* Finding a world's types by the names that a level has for them, in any letter case. */
#ifndef VG3_HOST_LEVEL_TYPES_H
#define VG3_HOST_LEVEL_TYPES_H

#include "host/level/model.h"

/* Returns NULL if there is none, or if several differ from `name` only in letter case. */
const struct vg3_ofunc_objfunc *vg3_type_named(struct vg3_ofunc *world, const char *name);

/* Returns whether there is one, or several. */
bool vg3_has_type_like(struct vg3_ofunc *world, const char *name);

/* Returns the name of a type that `name` could be a misspelling of, or NULL. */
const char *vg3_type_near(const struct vg3_ofunc *world, const char *name);

/* Sets the error for a name that vg3_type_named did not find, and returns -1. `user` follows the
 * name in the text. */
int vg3_refuse_type(struct vg3_ofunc *world, const char *name, struct location location,
                    const char *user);

static inline bool vg3_can_be_cell(const struct vg3_ofunc_objfunc *type)
{
    return !type->f_run && !type->moves && !type->movable && !type->f_new;
}

/* Returns whether the world has gained a type for a class that was scenery when `level` was read.
 */
bool vg3_level_has_new_types(const struct vg3_level *level, struct vg3_ofunc *world);

#endif
