/* The slots that are on the disk, and what a menu can show of each. The list is kept as the bytes
 * that a recording stores, so that a replay sees exactly the same. */
#ifndef VG3_SLOT_LIST_H
#define VG3_SLOT_LIST_H

#include "host/platform/file_system.h"
#include "host/saves/chunks.h"

#include <vg3obj-host.h>

/* The pointers lead into the list's bytes. */
struct slot_entry {
    struct vg3_slot visible; /* first, so that VG3_slot_var finds the rest */
    struct span record, variables;
    struct file_status status; /* of the file when it was read; all zero to have it read again */
};

/* All zero is an empty one. */
struct slot_list {
    struct buffer bytes;
    ARRAY(struct slot_entry) entries; /* by name */
};

/* Writes the path of a slot's file. `prefix` is a folder and the start of a file's name. */
int vg3_slot_path(char path[PATH_SIZE], const char *prefix, const char *name);

/* Reads the files that have changed. Returns 1 if the list has, or 0. After a failure the list is
 * as it was. */
int vg3_slot_list_update(struct slot_list *list, const char *prefix);

/* Replaces the list with a copy of another one's bytes. EBADMSG if they are no list. */
int vg3_slot_list_set(struct slot_list *list, struct span bytes);

struct slot_entry *vg3_slot_list_find(const struct slot_list *list, const char *name);

/* Returns 0, or the vg3_slot_error for an errno value. */
int vg3_slot_error_of(int errnum);

void vg3_slot_list_free(struct slot_list *list);

#endif
