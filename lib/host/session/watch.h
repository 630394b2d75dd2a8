/* Noticing that a file has been written, and that its writer has finished. */
#ifndef VG3_WATCH_H
#define VG3_WATCH_H

#include <stdbool.h>
#include <sys/stat.h>

/* A missing file's status is all zero. */
struct watch {
    struct stat accepted, seen;
};

/* Takes the file as it is now for unchanged. Call it before reading the file. */
void vg3_watch_start(struct watch *watch, const char *path);

/* Gives true once for each change, when two calls in a row find the file the same. */
bool vg3_watch_changed(struct watch *watch, const char *path);

bool vg3_same_file(const char *path1, const char *path2);

#endif
