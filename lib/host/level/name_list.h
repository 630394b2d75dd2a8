/* Names that are collected for a message, each once. */
#ifndef VG3_HOST_NAME_LIST_H
#define VG3_HOST_NAME_LIST_H

#include "common/name_map.h"
#include "host/base/arena.h"

/* All zero is an empty list. */
struct name_list {
    struct name_map names; /* the value of each is its note */
    struct arena arena;
};

bool vg3_name_list_has(const struct name_list *list, const char *name);

/* Adds copies of a name and of the note that is to follow it, unless the list has that name.
 * Returns false for lack of memory. */
bool vg3_name_list_add(struct name_list *list, const char *name, const char *note);

/* Returns "'a'NOTE, 'b'NOTE and 7 more", with up to `most` names, or "none". It lasts as long as
 * the list. Returns NULL for lack of memory. */
const char *vg3_name_list_text(struct name_list *list, size_t most);

void vg3_name_list_free(struct name_list *list);

#endif
