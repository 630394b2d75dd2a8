/* Matching a level's objects with a world's types, and writing them out as `struct vg3_spawn`. */
#ifndef VG3_HOST_DESCRIBE_H
#define VG3_HOST_DESCRIBE_H

#include "host/level/model.h"

/* The types that were matched, and room for the properties and points of one object. */
struct describer {
    const struct vg3_level *level;
    const struct vg3_ofunc_objfunc **types; /* by blueprint; NULL where there is none */
    const unsigned int *ids;                /* by placement, for references; may be NULL */
    const bool *is_left_out;                /* by placement; may be NULL */
    struct vg3_property *properties;
    struct vg3_point *points;
};

/* It starts with no types. */
int vg3_describer_open(struct describer *describer, const struct vg3_level *level);

void vg3_describer_close(struct describer *describer);

/* Finds a blueprint's type and checks the values of its properties. */
int vg3_describer_match(struct describer *describer, const struct blueprint *blueprint,
                        struct vg3_ofunc *ofstruct);

/* The result is valid until the next call. */
struct vg3_spawn vg3_describe(const struct describer *describer, const struct placement *placement);

/* Returns the object that a property refers to, or NULL. */
const struct placement *vg3_referenced_object(const struct vg3_level *level,
                                              const struct property *property);

#endif
