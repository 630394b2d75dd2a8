/* The tables that hold components. */
#include <stdlib.h>

#include "world.h"

static void free_table(struct table *table)
{
    int component = 0;
    FOR_EACH_COMPONENT (component, table->set) {
        free(table->columns[component]);
    }
    free(table->objects);
    free(table);
}

uint32_t vg3_table_for(const struct components *components, struct tables *tables, uint64_t set)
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
    if (!vg3_table_reserve(components, table, 1)) {
        free_table(table);
        return 0;
    }
    ARRAY_PUSH(tables->all, table);
    return (uint32_t)tables->all.count;
}

bool vg3_table_reserve(const struct components *components, struct table *table, size_t total)
{
    if (total <= table->capacity) {
        return true;
    }
    int component = 0;
    FOR_EACH_COMPONENT (component, table->set) {
        size_t capacity = table->capacity;
        if (!vg3_array_grow(&table->columns[component], &capacity, total,
                            MAX(components->by_number[component]->size, 1))) {
            return false;
        }
    }
    return vg3_array_grow(&table->objects, &table->capacity, total, sizeof(void *));
}

void vg3_table_remove(const struct components *components, struct table *table, size_t row)
{
    const size_t last = --table->count;
    if (row == last) {
        return;
    }
    int component = 0;
    FOR_EACH_COMPONENT (component, table->set) {
        memcpy(cell_of(components, table, component, row),
               cell_of(components, table, component, last), components->by_number[component]->size);
    }
    table->objects[row] = table->objects[last];
    if (table->objects[row]) {
        struct instance *moved = instance_of(table->objects[row]);
        *(moved->table == DRAFTED ? &components->drafts.items[moved->row].row : &moved->row) =
            (uint32_t)row;
    }
}

void vg3_tables_free(struct tables *tables)
{
    for (size_t at = 0; at < tables->all.count; at++) {
        free_table(tables->all.items[at]);
    }
    free(tables->all.items);
    *tables = (struct tables){0};
}
