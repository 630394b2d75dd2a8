/* Soft crowds: who gives way to whom, and how much of each body is covered as a step begins.
 * steering.h turns that into velocities. Nothing here lasts from one step to the next but memory.
 */
#ifndef VG3_CROWD_H
#define VG3_CROWD_H

#include "core/crowd/bodies.h"
#include "core/objects/instance.h"

/* A type that has a crowd pair. Those that give way alike, and are given way to alike, are one
 * group, and are searched together. */
struct crowd_type {
    const struct type *type;
    size_t group; /* the position of the first type of its group */
};

struct crowd_set {
    struct body_set bodies;
    const struct type *type; /* any of its group */
};

struct crowd {
    /* By position in the instance list, from `first_position`. It is empty outside a run pass. */
    ARRAY(struct cover) covers;
    ARRAY(bool) is_unmoved; /* as `covers`: it is a body, and has not moved yet */
    uint32_t first_position;
    uint64_t step;

    bool are_types_current;
    ARRAY(struct crowd_type) types;
    ARRAY(struct crowd_body) unsorted;
    ARRAY(struct crowd_set) sets; /* only the first `set_count` are in use */
    size_t set_count;
};

/* Finds the covers. Sets ENOMEM where it returns false. */
bool vg3_find_covers(struct vg3_ofunc *world);

static inline bool is_covered(const struct cover *cover)
{
    uint64_t shares = 0;
    memcpy(&shares, cover->shares, sizeof shares);
    return shares != 0;
}

/* Whether others cover some of an instance in this run pass. */
static inline bool is_crowded(const struct crowd *crowd, const struct vg3_ofunc_object *object)
{
    const uint32_t at = instance_of(object)->position - crowd->first_position;
    return at < crowd->covers.count && is_covered(&crowd->covers.items[at]);
}

void vg3_crowd_free(struct crowd *crowd);

#endif
