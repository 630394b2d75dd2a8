/* Names of types, variables and components, and maps that own the structs with those names. */
#ifndef VG3_NAMES_H
#define VG3_NAMES_H

#include "common/name_map.h"

/* Whether a name has 1 to 64 characters and a terminator; sets EINVAL if not. */
bool vg3_check_name(const char *what, const char *name);

/* Adds a zeroed struct of `size` bytes that begins with its name, which is valid and new. Without
 * memory it sets ENOMEM and returns NULL. */
void *vg3_name_add(struct name_map *map, const char *name, size_t size);

/* Takes a struct out of its map, and frees it. */
void vg3_name_remove(struct name_map *map, const char *name);

/* Frees the map and its structs. */
void vg3_names_free(struct name_map *map);

#endif
