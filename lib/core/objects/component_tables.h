/* The tables that hold components: one for each set of them, with a packed column for each. */
#ifndef VG3_COMPONENT_TABLES_H
#define VG3_COMPONENT_TABLES_H

#include "common/hash_table.h"
#include "core/objects/layout.h"

struct component {
    char name[VGAG3_OID_SIZE];
    int number;
    struct layout layout;
    uint64_t key;                                       /* a hash of its name */
    enum { NO_DOUBT, KEPT_FIRST_BYTES, CLAMPED } doubt; /* about its last conversion, until told */
    bool is_claimed; /* code has asked for it; so far it may only have come from a snapshot */
    const struct vg3_field *(*members)(void); /* that `layout` was made from, or NULL if unknown */
};

struct table {
    uint64_t set;
    size_t count, capacity;
    size_t holes, holes_end; /* their count, and the row after the last */
    struct table *next_with_holes;
    struct vg3_ofunc_object **objects;
    unsigned char *columns[VGAG3_MAX_COMPONENTS];
    struct component *const *components; /* all of the world, by number */
    /* Many sets have only one instance. So until a table grows, its columns lie here if they are
     * small. */
    size_t first_row_size;
    _Alignas(max_align_t) unsigned char first_row[];
};

/* Whether a column, or `objects`, has an allocation of its own. */
static inline bool is_allocated(const struct table *table, const void *column)
{
    return (uintptr_t)column - (uintptr_t)table->first_row >= table->first_row_size;
}

struct tables {
    ARRAY(struct table *) all; /* oldest first, which is the order of VG3_each_with */
    struct hash_table by_set;
    size_t filled; /* how many have rows */
};

/* Those that can fail set an error, and return 0, false or NULL. */

/* Returns the number of the table for a set. A new one has room for a row. */
uint32_t vg3_table_for(struct component *const *components, struct tables *tables, uint64_t set);
bool vg3_table_reserve(struct table *table, size_t total);
/* Fills a row's place with the last row. */
void vg3_table_remove(struct table *table, size_t row);
/* Gives back memory once most of a large table is unused. */
void vg3_table_trim(struct table *table);
/* Frees the tables without rows. The others keep their order, but may get lower numbers. */
void vg3_drop_empty_tables(struct tables *tables);
void vg3_tables_free(struct tables *tables);

static inline struct table *table_at(const struct tables *tables, uint32_t number)
{
    return tables->all.items[number - 1];
}

static inline void *cell_of(const struct table *table, int component, size_t row)
{
    return table->columns[component] + row * table->components[component]->layout.size;
}

#define FOR_EACH_COMPONENT(component, set)                                                         \
    for (uint64_t rest_ = (set); rest_ && ((component) = __builtin_ctzll(rest_), true);            \
         rest_ &= rest_ - 1)

#endif
