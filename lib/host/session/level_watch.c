#include "level_watch.h"

#include <stdlib.h>
#include <string.h>

static void keep_first(struct level_watch *watch, size_t count)
{
    while (watch->count > count) {
        free(watch->files[--watch->count].path);
    }
}

/* Without memory for it, the file is added at a later call. */
static bool add(struct level_watch *watch, const char *path)
{
    struct watched_file *files = realloc(watch->files, (watch->count + 1) * sizeof *files);
    if (!files) {
        return false;
    }
    watch->files = files;
    struct watched_file *file = &files[watch->count];
    file->path = strdup(path);
    if (!file->path) {
        return false;
    }
    vg3_watch_start(&file->watch, path);
    watch->count++;
    return true;
}

bool vg3_level_changed(struct level_watch *watch, const struct vg3_level *level)
{
    bool changed = false;
    size_t index = 0;
    for (const char *path; level && (path = VG3_level_file(level, index)); index++) {
        if (index < watch->count && strcmp(watch->files[index].path, path) == 0) {
            changed |= vg3_watch_changed(&watch->files[index].watch, path);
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
    free(watch->files);
    watch->files = NULL;
}
