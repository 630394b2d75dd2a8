/* Files and folders. Nothing here sets the last error: a function that returns an int returns 0, or
 * an errno value. */
#ifndef VG3_HOST_FILE_SYSTEM_H
#define VG3_HOST_FILE_SYSTEM_H

#include "host/platform/system_paths.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum file_kind { KIND_MISSING = 0, KIND_FILE, KIND_FOLDER, KIND_PIPE_OR_DEVICE };

struct file_status {
    enum file_kind kind;
    uint64_t size;
    uint64_t disk, id;   /* together they identify a file, whichever path leads to it */
    uint64_t name_count; /* more than 1 with hard links */
    /* In nanoseconds since 1970. `touched` also moves when a copy keeps its original's `modified`.
     */
    uint64_t modified, touched;
};

/* Follows links. For a missing file it returns all zero, and sets errno. */
struct file_status vg3_file_status(const char *path);

static inline bool is_same_file(struct file_status a, struct file_status b)
{
    return a.id != 0 && a.id == b.id && a.disk == b.disk;
}

static inline bool is_same_version(const struct file_status *a, const struct file_status *b)
{
    return a->id == b->id && a->size == b->size && a->modified == b->modified &&
           a->touched == b->touched;
}

/* Writes the absolute path, without links, of the file that writing to `path` would make or
 * replace. Only its folder must exist. */
int vg3_file_target(char target[PATH_SIZE], const char *path);

/* Compares two results of vg3_file_target as the system compares names. */
bool vg3_file_is_same_target(const char *target1, const char *target2);

/* These two return a binary stream, or NULL with errno set. */
FILE *vg3_file_open(const char *path);
FILE *vg3_file_append(const char *path);

int vg3_file_remove(const char *path);

/* Makes sure that what was flushed to a stream is on the disk. */
int vg3_file_sync(FILE *stream);

/* Returns whether a stream leads to a terminal, or to a pipe or file that was set up to be read.
 * The output of a program that a desktop starts goes nowhere, or to a log that players never see.
 */
bool vg3_file_has_reader(FILE *stream);

/* Replaces a file atomically: after a failure or a kill, the old one is still there. */
int vg3_file_replace(const char *path, const void *bytes, size_t size);

/* Fails if the user may not write to that file or folder. */
int vg3_file_check_writable(const char *path);

/* Calls `visit` with each name in a folder, in any order, until it returns other than 0. */
int vg3_folder_each(const char *folder, int (*visit)(const char *name, void *context),
                    void *context);

#endif
