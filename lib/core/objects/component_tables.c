#include "core/objects/component_tables.h"

#include "core/base/error.h"
#include "core/base/pool.h"

static void free_table(struct table *table)
{
    int component = 0;
    FOR_EACH_COMPONENT (component, table->set) {
        if (is_allocated(table, table->columns[component])) {
            free(table->columns[component]);
        }
    }
    if (is_allocated(table, table->objects)) {
        free(table->objects);
    }
    free(table);
}

static size_t cell_room(const struct component *component)
{
    return aligned_size(MAX(component->layout.size, 1));
}

/* Returns a table with room for a row, or sets ENOMEM. */
static struct table *new_table(struct component *const *components, uint64_t set)
{
    enum { LARGEST_FIRST_ROW = 2048 };
    size_t size = ALIGNMENT;
    int component = 0;
    FOR_EACH_COMPONENT (component, set) {
        size += cell_room(components[component]);
    }
    size = size <= LARGEST_FIRST_ROW ? size : 0;
    struct table *table = calloc(1, sizeof *table + size);
    if (!table) {
        return FAIL_NULL(NO_MEMORY);
    }
    table->set = set;
    table->components = components;
    table->first_row_size = size;
    if (size > 0) {
        table->capacity = 1;
        table->objects = (void *)table->first_row;
        unsigned char *cell = table->first_row + ALIGNMENT;
        FOR_EACH_COMPONENT (component, set) {
            table->columns[component] = cell;
            cell += cell_room(components[component]);
        }
    } else if (!vg3_table_reserve(table, 1)) {
        free_table(table);
        return NULL;
    }
    return table;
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
            ? new_table(components, set)
            : NULL;
    if (!table) {
        return 0;
    }
    hash_table_add(&tables->by_set, hash_number(set), tables->all.count);
    ARRAY_PUSH(tables->all, table);
    return (uint32_t)tables->all.count;
}

/* As array_grow, for a column that may still lie in the first row. */
static bool grow_column(const struct table *table, void *column_address, size_t *capacity,
                        size_t total, size_t size)
{
    void *old = NULL;
    memcpy(&old, column_address, sizeof old);
    const bool is_in_first_row = old && !is_allocated(table, old);
    void *grown = is_in_first_row ? NULL : old;
    if (!array_grow(&grown, capacity, total, size)) {
        return false;
    }
    if (is_in_first_row) {
        memcpy(grown, old, size);
    }
    memcpy(column_address, &grown, sizeof grown);
    return true;
}

bool vg3_table_reserve(struct table *table, size_t total)
{
    if (total <= table->capacity) {
        return true;
    }
    int component = 0;
    FOR_EACH_COMPONENT (component, table->set) {
        size_t capacity = table->capacity;
        if (!grow_column(table, &table->columns[component], &capacity, total,
                         MAX(table->components[component]->layout.size, 1))) {
            return false;
        }
    }
    return grow_column(table, &table->objects, &table->capacity, total, sizeof(void *));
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
