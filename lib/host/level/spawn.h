/* Putting a level's objects into a world, all or none. */
#ifndef VG3_SPAWN_H
#define VG3_SPAWN_H

#include "host/level/describe.h"

/* The objects that are not to be spawned. Both arrays go by placement, and may be NULL. */
struct left_out {
    bool *flags;
    unsigned int *stand_ins; /* the id that a reference to such an object gets */
};

/* As VG3_level_spawn. */
int vg3_level_spawn_but(struct vg3_level *level, void *vgame, struct vg3_ofunc *ofstruct,
                        const struct left_out *left_out);

/* Fills the level's `by_origin` and allocates its `ids`, unless that has been done. */
int vg3_level_prepare_lookups(struct vg3_level *level);

/* After that, describes a placement with references to the world's living instances. It opens
 * `describer` if that is all zero, and the result lasts until its next use. */
int vg3_level_describe_live(struct describer *describer, struct vg3_level *level,
                            struct vg3_ofunc *world, const struct placement *placement,
                            struct vg3_spawn *spawn);

#endif
