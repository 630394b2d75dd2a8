#include "host/session/level_watch.h"

#include "host/base/allocate.h"

static void keep_first(struct level_watch *watch, size_t count)
{
    while (watch->files.count > count) {
        free(watch->files.items[--watch->files.count].path);
    }
}

/* Without memory for it, the file is added at a later call. */
static bool add(struct level_watch *watch, const char *path)
{
    struct watched_file file = {.path = ARRAY_ROOM(watch->files) ? duplicate_text(path) : NULL};
    if (!file.path) {
        return false;
    }
    vg3_watch_start(&file.watch, path);
    ARRAY_PUSH(watch->files, file);
    return true;
}

bool vg3_level_changed(struct level_watch *watch, const struct vg3_level *level)
{
    bool changed = false;
    size_t index = 0;
    for (const char *path; level && (path = VG3_level_file(level, index)); index++) {
        if (index < watch->files.count && strcmp(watch->files.items[index].path, path) == 0) {
            changed |= vg3_watch_changed(&watch->files.items[index].watch, path);
            continue;
        }
        keep_first(watch, index);
        if (!add(watch, path)) {
            break;
        }
    }
    keep_first(watch, index);
    return changed;
}

void vg3_level_watch_free(struct level_watch *watch)
{
    keep_first(watch, 0);
    free(watch->files.items);
    *watch = (struct level_watch){0};
}
