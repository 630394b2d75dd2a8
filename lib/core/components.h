/* Components. Instances with the same set of them share a table, which has a packed column for
 * each.
 *
 * While a walk is under way no row moves: a freed instance leaves a hole, and one whose set changes
 * gets a draft. Both are worked in when the outermost walk ends. */
#ifndef VG3_COMPONENTS_H
#define VG3_COMPONENTS_H

#include "instance.h"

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
};

/* An instance's `table` is 0, a table's position plus 1, or DRAFTED with a draft's position as its
 * `row`. */
#define DRAFTED UINT32_MAX

struct draft {
    struct vg3_ofunc_object *object; /* NULL once it is freed */
    uint64_t set;
    uint32_t table, row; /* where it still is */
    struct addition *additions;
};

struct tables {
    ARRAY(struct table *) all; /* oldest first, which is the order of walks */
};

struct components {
    struct name_table by_name;
    const struct component *by_number[VGAG3_MAX_COMPONENTS];
    struct tables tables;
    ARRAY(struct draft) drafts;
    unsigned walks;
    bool has_holes;
};

/* Those that can fail set an error, and give 0, false or NULL. */

/* tables.c */

/* Gives the number of the table for a set. A new one has room for a row. */
uint32_t vg3_table_for(const struct components *components, struct tables *tables, uint64_t set);
bool vg3_table_reserve(const struct components *components, struct table *table, size_t total);
/* Fills a row's place with the last row. */
void vg3_table_remove(const struct components *components, struct table *table, size_t row);
void vg3_tables_free(struct tables *tables);

static inline struct table *table_at(const struct tables *tables, uint32_t number)
{
    return tables->all.items[number - 1];
}

static inline void *cell_of(const struct components *components, const struct table *table,
                            int component, size_t row)
{
    return table->columns[component] + row * components->by_number[component]->size;
}

#define FOR_EACH_COMPONENT(component, set)                                                         \
    for (uint64_t rest_ = (set); rest_ && ((component) = __builtin_ctzll(rest_), true);            \
         rest_ &= rest_ - 1)

/* components.c */

void vg3_drop_components(const struct vg3_ofunc_object *object);
/* Works in the drafts and closes the holes. Drafts stay valid if memory runs out. */
bool vg3_settle_components(struct components *components);
/* If `data` lies in one of an instance's components, begins a walk so that it stays there, and
 * gives true. It sets no error. */
bool vg3_pin_components(const struct vg3_ofunc_object *object, const void *data);
void vg3_end_walk(struct components *components);
void vg3_components_free(struct components *components);

#endif
