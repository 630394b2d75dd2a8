#include "names.h"

#include <stdlib.h>
#include <string.h>

#include "error.h"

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

static char **slot_of(const struct name_table *table, const char *name)
{
    uint32_t hash = 0;
    for (int at = 0; at < VGAG3_OID_SIZE && name[at]; at++) {
        hash = hash * 33 + (unsigned char)name[at];
    }
    size_t at = (hash * 0x9e3779b1U) >> 8;
    for (;; at++) {
        char **slot = &table->slots[at & (table->capacity - 1)];
        if (!*slot || is_named(*slot, name)) {
            return slot;
        }
    }
}

void *vg3_name_find(const struct name_table *table, const char *name)
{
    return table->count ? *slot_of(table, name) : NULL;
}

static bool grow(struct name_table *table)
{
    struct name_table grown = {.count = table->count, .capacity = MAX(16, 2 * table->capacity)};
    grown.slots = calloc(grown.capacity, sizeof *grown.slots);
    if (!grown.slots) {
        return false;
    }
    for (size_t at = 0; at < table->capacity; at++) {
        if (table->slots[at]) {
            *slot_of(&grown, table->slots[at]) = table->slots[at];
        }
    }
    free(table->slots);
    *table = grown;
    return true;
}

void *vg3_name_add(struct name_table *table, const char *name, size_t size)
{
    char *named = 2 * table->count < table->capacity || grow(table) ? calloc(1, size) : NULL;
    if (!named) {
        return FAIL_NULL(NO_MEMORY);
    }
    memcpy(named, name, strlen(name) + 1);
    *slot_of(table, name) = named;
    table->count++;
    return named;
}

void vg3_name_remove(struct name_table *table, const char *name)
{
    char **slot = slot_of(table, name);
    free(*slot);
    *slot = NULL;
    table->count--;
    /* The gap would hide those that were probed for past it. */
    for (size_t at = (size_t)(slot - table->slots) + 1;
         *(slot = &table->slots[at & (table->capacity - 1)]); at++) {
        char *named = *slot;
        *slot = NULL;
        *slot_of(table, named) = named;
    }
}

void vg3_names_free(struct name_table *table)
{
    for (size_t at = 0; at < table->capacity; at++) {
        free(table->slots[at]);
    }
    free(table->slots);
}
