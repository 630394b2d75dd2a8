#include "core/objects/component_tables.h"

#include "core/base/error.h"

static void free_table(struct table *table)
{
    int component = 0;
    FOR_EACH_COMPONENT (component, table->set) {
        free(table->columns[component]);
    }
    free(table->objects);
    free(table);
}

struct set_key {
    const struct tables *tables;
    uint64_t set;
};

static bool has_set(uint32_t position, const void *set_key)
{
    const struct set_key *key = set_key;
    return key->tables->all.items[position]->set == key->set;
}

uint32_t vg3_table_for(struct component *const *components, struct tables *tables, uint64_t set)
{
    const struct set_key key = {tables, set};
    const uint32_t position = hash_table_find(&tables->by_set, hash_number(set), has_set, &key);
    if (position != NOT_FOUND) {
        return position + 1;
    }
    struct table *table =
        ARRAY_ROOM(tables->all) && hash_table_reserve(&tables->by_set, tables->all.count + 1)
            ? calloc(1, sizeof *table)
            : NULL;
    if (!table) {
        vg3_set_error(NO_MEMORY);
        return 0;
    }
    table->set = set;
    table->components = components;
    if (!vg3_table_reserve(table, 1)) {
        free_table(table);
        return 0;
    }
    hash_table_add(&tables->by_set, hash_number(set), tables->all.count);
    ARRAY_PUSH(tables->all, table);
    return (uint32_t)tables->all.count;
}

bool vg3_table_reserve(struct table *table, size_t total)
{
    if (total <= table->capacity) {
        return true;
    }
    int component = 0;
    FOR_EACH_COMPONENT (component, table->set) {
        size_t capacity = table->capacity;
        if (!array_grow(&table->columns[component], &capacity, total,
                        MAX(table->components[component]->layout.size, 1))) {
            return false;
        }
    }
    return array_grow(&table->objects, &table->capacity, total, sizeof(void *));
}

void vg3_table_remove(struct table *table, size_t row)
{
    const size_t last = --table->count;
    if (row == last) {
        return;
    }
    int component = 0;
    FOR_EACH_COMPONENT (component, table->set) {
        memcpy(cell_of(table, component, row), cell_of(table, component, last),
               table->components[component]->layout.size);
    }
    table->objects[row] = table->objects[last];
}

void vg3_table_trim(struct table *table)
{
    enum { LEAST_BYTES = 16384 };
    if (LIKELY(table->count >= table->capacity / 8)) {
        return;
    }
    size_t row_size = sizeof(void *);
    int component = 0;
    FOR_EACH_COMPONENT (component, table->set) {
        row_size += table->components[component]->layout.size;
    }
    if (table->capacity * row_size > LEAST_BYTES) {
        table->capacity = 2 * table->count + 1;
        FOR_EACH_COMPONENT (component, table->set) {
            array_shrink(&table->columns[component], table->capacity,
                         table->components[component]->layout.size);
        }
        array_shrink(&table->objects, table->capacity, sizeof(void *));
    }
}

void vg3_drop_empty_tables(struct tables *tables)
{
    size_t kept = 0;
    for (size_t at = 0; at < tables->all.count; at++) {
        struct table *table = tables->all.items[at];
        const uint32_t hash = hash_number(table->set);
        if (table->count == 0) {
            hash_table_remove(&tables->by_set, hash, at);
            free_table(table);
        } else {
            hash_table_move(&tables->by_set, hash, at, kept);
            tables->all.items[kept++] = table;
        }
    }
    tables->all.count = kept;
}

void vg3_tables_free(struct tables *tables)
{
    for (size_t at = 0; at < tables->all.count; at++) {
        free_table(tables->all.items[at]);
    }
    free(tables->all.items);
    free(tables->by_set.slots);
    *tables = (struct tables){0};
}
