/* The tables that hold components: one for each set of them, with a packed column for each. */
#ifndef VG3_COMPONENT_TABLES_H
#define VG3_COMPONENT_TABLES_H

#include <vgagames3.h>

#include "common/array.h"

struct component {
    char name[VGAG3_OID_SIZE];
    size_t size;
    int number;
};

struct table {
    uint64_t set;
    size_t count, capacity;
    size_t holes, holes_end; /* their count, and the row after the last */
    struct vg3_ofunc_object **objects;
    unsigned char *columns[VGAG3_MAX_COMPONENTS];
    const struct component *const *components; /* all of the world, by number */
};

struct tables {
    ARRAY(struct table *) all; /* oldest first, which is the order of VG3_each_with */
};

/* Those that can fail set an error, and return 0, false or NULL. */

/* Returns the number of the table for a set. A new one has room for a row. */
uint32_t vg3_table_for(const struct component *const *components, struct tables *tables,
                       uint64_t set);
bool vg3_table_reserve(struct table *table, size_t total);
/* Fills a row's place with the last row. */
void vg3_table_remove(struct table *table, size_t row);
void vg3_tables_free(struct tables *tables);

static inline struct table *table_at(const struct tables *tables, uint32_t number)
{
    return tables->all.items[number - 1];
}

static inline void *cell_of(const struct table *table, int component, size_t row)
{
    return table->columns[component] + row * table->components[component]->size;
}

#define FOR_EACH_COMPONENT(component, set)                                                         \
    for (uint64_t rest_ = (set); rest_ && ((component) = __builtin_ctzll(rest_), true);            \
         rest_ &= rest_ - 1)

#endif
