#include "core/base/names.h"

#include "core/base/error.h"

bool vg3_check_name(const char *what, const char *name)
{
    if (!name) {
        vg3_set_error(IS_NULL(what));
        return false;
    }
    if (!name[0] || strnlen(name, VGAG3_OID_SIZE) == VGAG3_OID_SIZE) {
        vg3_set_error(EINVAL,
                      "%s is empty or too long; give it 1 to %d characters and a terminator", what,
                      VGAG3_OID_SIZE - 1);
        return false;
    }
    return true;
}

void *vg3_name_add(struct name_map *map, const char *name, size_t size)
{
    char *named = calloc(1, size);
    if (!named || !name_map_add(map, memcpy(named, name, strlen(name) + 1), named)) {
        free(named);
        return FAIL_NULL(NO_MEMORY);
    }
    return named;
}

void vg3_name_remove(struct name_map *map, const char *name)
{
    void *named = name_map_find(map, name);
    name_map_remove(map, name);
    free(named);
}

void vg3_names_free(struct name_map *map)
{
    for (size_t at = 0; at < map->entries.count; at++) {
        free(map->entries.items[at].value);
    }
    name_map_free(map);
}
