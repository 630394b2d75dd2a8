/* The last few levels that were played, so that a rollback across a change of level reads no file.
 */
#ifndef VG3_HOST_KEPT_LEVELS_H
#define VG3_HOST_KEPT_LEVELS_H

#include "host/game/text_variable.h"

#include <stdbool.h>

enum { KEPT_LEVELS = 6 };

/* All zero is an empty one. It frees no level itself. */
struct kept_levels {
    struct kept_level {
        char name[LEVEL_NAME_SIZE];
        struct vg3_level *level;
    } items[KEPT_LEVELS]; /* the one that was used last comes first */
    int count;
};

/* Returns the level of that name, or NULL. */
struct vg3_level *vg3_kept_levels_use(struct kept_levels *kept, const char *name);

/* Returns the level that has had to make room, or NULL. */
struct vg3_level *vg3_kept_levels_add(struct kept_levels *kept, const char *name,
                                      struct vg3_level *level);

bool vg3_kept_levels_have(const struct kept_levels *kept, const struct vg3_level *level);

#endif
