#include "host/level/name_list.h"

#include <stdio.h>

enum { LONGEST_NAME = 80 }; /* in the text */

bool vg3_name_list_has(const struct name_list *list, const char *name)
{
    return name_map_find(&list->names, name) != NULL;
}

bool vg3_name_list_add(struct name_list *list, const char *name, const char *note)
{
    if (vg3_name_list_has(list, name)) {
        return true;
    }
    const char *kept_name = vg3_arena_copy(&list->arena, name, strlen(name));
    char *kept_note = vg3_arena_copy(&list->arena, note, strlen(note));
    return kept_name && kept_note && name_map_add(&list->names, kept_name, kept_note);
}

const char *vg3_name_list_text(struct name_list *list, size_t most)
{
    const struct name_entry *entries = list->names.entries.items;
    const size_t count = list->names.entries.count;
    const size_t shown = MIN(count, most);
    size_t size = sizeof " and 18446744073709551615 more";
    for (size_t index = 0; index < shown; index++) {
        size += LONGEST_NAME + sizeof ", ''" + strlen(entries[index].value);
    }
    char *text = vg3_arena_allocate(&list->arena, size);
    size_t used = 0;
    for (size_t index = 0; text && index < shown; index++) {
        used += (size_t)snprintf(text + used, size - used, "%s'%.*s'%s", index ? ", " : "",
                                 LONGEST_NAME, entries[index].name, (char *)entries[index].value);
    }
    if (text && count > shown) {
        (void)snprintf(text + used, size - used, " and %zu more", count - shown);
    }
    return text && count == 0 ? "none" : text;
}

void vg3_name_list_free(struct name_list *list)
{
    name_map_free(&list->names);
    vg3_arena_free(&list->arena);
}
