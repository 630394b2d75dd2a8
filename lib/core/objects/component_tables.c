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

uint32_t vg3_table_for(const struct component *const *components, struct tables *tables,
                       uint64_t set)
{
    for (uint32_t at = 0; at < tables->all.count; at++) {
        if (tables->all.items[at]->set == set) {
            return at + 1;
        }
    }
    struct table *table = ARRAY_ROOM(tables->all) ? calloc(1, sizeof *table) : NULL;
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
                        MAX(table->components[component]->size, 1))) {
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
               table->components[component]->size);
    }
    table->objects[row] = table->objects[last];
}

void vg3_tables_free(struct tables *tables)
{
    for (size_t at = 0; at < tables->all.count; at++) {
        free_table(tables->all.items[at]);
    }
    free(tables->all.items);
    *tables = (struct tables){0};
}
