/* Noticing that a file has been written, and that its writer has finished. */
#ifndef VG3_HOST_WATCH_H
#define VG3_HOST_WATCH_H

#include "host/platform/file_system.h"

struct watch {
    struct file_status reported;  /* at the start, or when a change was last returned */
    struct file_status last_seen; /* at the last call */
};

/* Notes the file as it is now. Call it before reading the file, or a change could be missed. */
void vg3_watch_start(struct watch *watch, const char *path);

/* Returns true once for each change, when two calls in a row find the file the same. */
bool vg3_watch_changed(struct watch *watch, const char *path);

#endif
