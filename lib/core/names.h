/* Names of types, variables and components, and tables of them. */
#ifndef VG3_NAMES_H
#define VG3_NAMES_H

#include <vgagames3.h>

#include "array.h"

/* Maps names to allocated structs that begin with their name. All zero is an empty table. */
struct name_table {
    char **slots;
    size_t count, capacity;
};

/* Names are short, so a loop beats a call to strcmp. The known one ends it in time. */
static inline bool is_named(const char *known, const char *name)
{
    while (*known && *known == *name) {
        known++;
        name++;
    }
    return *known == *name;
}

/* Whether a name has 1 to 64 characters and a terminator; sets EINVAL if not. */
bool vg3_check_name(const char *what, const char *name);

void *vg3_name_find(const struct name_table *table, const char *name);

/* Adds a zeroed struct of `size` bytes under a valid name that is new, or sets ENOMEM. */
void *vg3_name_add(struct name_table *table, const char *name, size_t size);

/* Takes a struct out of its table, and frees it. */
void vg3_name_remove(struct name_table *table, const char *name);

/* Frees the table and its structs. */
void vg3_names_free(struct name_table *table);

#endif
