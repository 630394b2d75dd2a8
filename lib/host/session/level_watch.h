/* Noticing that one of the files of a level has changed. */
#ifndef VG3_HOST_LEVEL_WATCH_H
#define VG3_HOST_LEVEL_WATCH_H

#include "common/array.h"
#include "host/files/watch.h"

#include <vg3obj-host/level.h>

struct watched_file {
    char *path;
    struct watch watch;
};

/* Start with all zero. */
struct level_watch {
    ARRAY(struct watched_file) files;
};

/* As vg3_watch_changed, for all files of `level`, which may be NULL or another than last time. */
bool vg3_level_changed(struct level_watch *watch, const struct vg3_level *level);

void vg3_level_watch_free(struct level_watch *watch);

#endif
