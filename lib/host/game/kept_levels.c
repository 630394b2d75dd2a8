#include "host/game/kept_levels.h"

#include <stdio.h>
#include <string.h>

static void move_to_front(struct kept_levels *kept, int index)
{
    const struct kept_level moved = kept->items[index];
    memmove(kept->items + 1, kept->items, (size_t)index * sizeof moved);
    kept->items[0] = moved;
}

struct vg3_level *vg3_kept_levels_use(struct kept_levels *kept, const char *name)
{
    for (int i = 0; i < kept->count; i++) {
        if (strcmp(kept->items[i].name, name) == 0) {
            move_to_front(kept, i);
            return kept->items[0].level;
        }
    }
    return NULL;
}

struct vg3_level *vg3_kept_levels_add(struct kept_levels *kept, const char *name,
                                      struct vg3_level *level)
{
    struct vg3_level *dropped =
        kept->count == KEPT_LEVELS ? kept->items[--kept->count].level : NULL;
    move_to_front(kept, kept->count++);
    snprintf(kept->items[0].name, sizeof kept->items[0].name, "%s", name);
    kept->items[0].level = level;
    return dropped;
}

bool vg3_kept_levels_have(const struct kept_levels *kept, const struct vg3_level *level)
{
    for (int i = 0; i < kept->count; i++) {
        if (kept->items[i].level == level) {
            return true;
        }
    }
    return false;
}
