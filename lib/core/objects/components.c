#include "core/objects/components.h"

static uint64_t bit(int component)
{
    return UINT64_C(1) << component;
}

static bool check_component(const struct components *components, int component)
{
    if (UNLIKELY(component < 0 || (size_t)component >= components->by_name.entries.count)) {
        vg3_set_error(EINVAL, "there is no component %d; pass a number from VG3_component",
                      component);
        return false;
    }
    return true;
}

/* Returns the components of a listed instance's world, or sets an error. */
static struct components *components_for(const struct vg3_ofunc_object *object, int component)
{
    struct components *components = check_listed(object) ? world_of(object)->components : NULL;
    return components && check_component(components, component) ? components : NULL;
}

/* An instance's pending change, or one that changes nothing. */
static inline struct change change_of(const struct components *components,
                                      const struct vg3_ofunc_object *object)
{
    const struct instance *instance = instance_of(object);
    if (UNLIKELY(instance->table == CHANGE_PENDING)) {
        return components->changes.items[instance->row];
    }
    return (struct change){(struct vg3_ofunc_object *)object,
                           instance->table ? table_at(&components->tables, instance->table)->set
                                           : 0,
                           instance->table, instance->row, NULL};
}

static inline void *data_of(const struct components *components, const struct change *change,
                            int component)
{
    if (!(change->set & bit(component))) {
        return NULL;
    }
    for (struct addition *addition = change->additions; addition; addition = addition->next) {
        if (addition->component == component) {
            return addition->data;
        }
    }
    return cell_of(table_at(&components->tables, change->table), component, change->row);
}

void *VG3_component_of(const struct vg3_ofunc_object *objp, int component)
{
    const struct components *components = components_for(objp, component);
    if (!components) {
        return NULL;
    }
    const struct change change = change_of(components, objp);
    return data_of(components, &change, component);
}

static void discard(struct change *change)
{
    while (change->additions) {
        struct addition *addition = change->additions;
        change->additions = addition->next;
        free(addition);
    }
    change->object = NULL;
}

/* Those in a table after an empty one are about to get another number. */
static void wake_renumbered(const struct tables *tables)
{
    bool is_after_empty = false;
    for (size_t at = 0; at < tables->all.count; at++) {
        const struct table *table = tables->all.items[at];
        for (size_t row = 0; is_after_empty && row < table->count; row++) {
            wake(table->objects[row]);
        }
        is_after_empty |= table->count == 0;
    }
}

void vg3_tidy_tables(struct components *components)
{
    enum { SPARE_TABLES = 32 };
    struct tables *tables = &components->tables;
    if (LIKELY(tables->all.count <= 2 * tables->filled + SPARE_TABLES) ||
        components->iterations > 0 || components->changes.count > 0) {
        return;
    }
    wake_renumbered(tables);
    vg3_drop_empty_tables(tables);
    for (uint32_t number = 1; number <= tables->all.count; number++) {
        const struct table *table = table_at(tables, number);
        const size_t stale = instance_of(table->objects[0])->table != number ? table->count : 0;
        for (size_t row = 0; row < stale; row++) {
            instance_of(table->objects[row])->table = number;
        }
    }
}

static void remove_row(struct components *components, struct table *table, size_t row)
{
    wake(table->objects[table->count - 1]);
    vg3_table_remove(table, row);
    vg3_table_trim(table);
    components->tables.filled -= table->count == 0;
    if (row < table->count && table->objects[row]) {
        struct instance *moved = instance_of(table->objects[row]);
        *(moved->table == CHANGE_PENDING ? &components->changes.items[moved->row].row
                                         : &moved->row) = (uint32_t)row;
    }
}

/* Moves an instance to the table for `set`. What it has so far comes along; the rest is zero. */
static bool change_table(struct components *components, const struct change *from, uint64_t set)
{
    const uint32_t number =
        set ? vg3_table_for(components->by_number, &components->tables, set) : 0;
    uint32_t row = 0;
    if (set) {
        struct table *table = number ? table_at(&components->tables, number) : NULL;
        if (!table || !vg3_table_reserve(table, table->count + 1)) {
            return false;
        }
        components->tables.filled += table->count == 0;
        row = (uint32_t)table->count++;
        table->objects[row] = from->object;
        int component = 0;
        FOR_EACH_COMPONENT (component, set) {
            const void *data = data_of(components, from, component);
            const size_t size = components->by_number[component]->layout.size;
            void *cell = cell_of(table, component, row);
            data ? memcpy(cell, data, size) : memset(cell, 0, size);
        }
    }
    instance_of(from->object)->table = number;
    instance_of(from->object)->row = row;
    if (from->table) {
        remove_row(components, table_at(&components->tables, from->table), from->row);
        vg3_tidy_tables(components);
    }
    return true;
}

/* Returns an instance's pending change, making it if need be. */
static struct change *open_change(struct components *components,
                                  const struct vg3_ofunc_object *object)
{
    struct instance *instance = instance_of(object);
    if (instance->table != CHANGE_PENDING) {
        if (!ARRAY_ROOM(components->changes)) {
            return NULL;
        }
        ARRAY_PUSH(components->changes, change_of(components, object));
        instance->table = CHANGE_PENDING;
        instance->row = (uint32_t)components->changes.count - 1;
    }
    return &components->changes.items[instance->row];
}

static bool must_defer(const struct components *components, const struct vg3_ofunc_object *object)
{
    return components->iterations > 0 || instance_of(object)->table == CHANGE_PENDING;
}

void *VG3_attach(struct vg3_ofunc_object *objp, int component)
{
    struct components *components = components_for(objp, component);
    if (!components || !check_unlocked(world_of(objp))) {
        return NULL;
    }
    const struct change present = change_of(components, objp);
    if (present.set & bit(component)) {
        return data_of(components, &present, component);
    }
    if (!must_defer(components, objp)) {
        return change_table(components, &present, present.set | bit(component))
                   ? VG3_component_of(objp, component)
                   : NULL;
    }
    struct addition *addition =
        calloc(1, sizeof *addition + components->by_number[component]->layout.size);
    struct change *change = addition ? open_change(components, objp) : NULL;
    if (!change) {
        free(addition);
        return FAIL_NULL(NO_MEMORY);
    }
    addition->component = component;
    addition->next = change->additions;
    change->additions = addition;
    change->set |= bit(component);
    return addition->data;
}

int VG3_detach(struct vg3_ofunc_object *objp, int component)
{
    struct components *components = components_for(objp, component);
    if (!components) {
        return -1;
    }
    const struct change present = change_of(components, objp);
    if (!(present.set & bit(component))) {
        return 0;
    }
    if (!must_defer(components, objp)) {
        return change_table(components, &present, present.set & ~bit(component)) ? 0 : -1;
    }
    struct change *change = open_change(components, objp);
    if (!change) {
        return -1;
    }
    change->set &= ~bit(component);
    return 0;
}

void vg3_drop_components(const struct vg3_ofunc_object *object)
{
    struct components *components = world_of(object)->components;
    const struct change change = change_of(components, object);
    if (instance_of(object)->table == CHANGE_PENDING) {
        discard(&components->changes.items[instance_of(object)->row]);
    }
    struct table *table = change.table ? table_at(&components->tables, change.table) : NULL;
    if (table && components->iterations > 0) {
        table->objects[change.row] = NULL;
        table->holes_end = MAX(table->holes_end, change.row + 1U);
        if (table->holes++ == 0) {
            table->next_with_holes = components->first_with_holes;
            components->first_with_holes = table;
        }
    } else if (table) {
        remove_row(components, table, change.row);
        vg3_tidy_tables(components);
    }
}

static void free_retired(struct components *components)
{
    while (components->retired.count > 0) {
        free(components->retired.items[--components->retired.count]);
    }
}

bool vg3_apply_component_changes(struct components *components)
{
    for (struct table *table = components->first_with_holes; table;
         table = table->next_with_holes) {
        for (size_t row = table->holes_end; table->holes > 0 && row-- > 0;) {
            if (!table->objects[row]) {
                remove_row(components, table, row);
                table->holes--;
            }
        }
        table->holes_end = 0;
    }
    components->first_with_holes = NULL;
    free_retired(components);
    for (size_t at = 0; at < components->changes.count; at++) {
        struct change *change = &components->changes.items[at];
        if (change->object && !change_table(components, change, change->set)) {
            return false;
        }
        discard(change);
    }
    components->changes.count = 0;
    vg3_tidy_tables(components);
    return true;
}

bool vg3_pin_components(const struct vg3_ofunc_object *object, const void *data)
{
    struct components *components = world_of(object)->components;
    const struct change change = change_of(components, object);
    int component = 0;
    FOR_EACH_COMPONENT (component, change.set) {
        if ((uintptr_t)data - (uintptr_t)data_of(components, &change, component) <
            components->by_number[component]->layout.size) {
            components->iterations++;
            return true;
        }
    }
    return false;
}

void vg3_relocate_components(struct vg3_ofunc_object *object)
{
    const struct instance *instance = instance_of(object);
    if (instance->table) {
        table_at(&world_of(object)->components->tables, instance->table)->objects[instance->row] =
            object;
    }
}

void vg3_end_iteration(struct components *components)
{
    if (--components->iterations == 0 &&
        (components->first_with_holes || components->changes.count > 0 ||
         components->retired.count > 0)) {
        vg3_apply_component_changes(components);
    }
}

/* Visits the rows between a table's holes. */
static void visit_table(const struct table *table, const int *components, int count,
                        void (*visit)(const struct vg3_batch *batch, void *context), void *context)
{
    for (size_t row = 0, end = 0; row < table->count; row = end + 1) {
        end = table->holes ? row : table->count;
        while (end < table->count && table->objects[end]) {
            end++;
        }
        struct vg3_batch batch;
        batch.count = end - row;
        batch.objects = table->objects + row;
        memset(batch.columns, 0, sizeof batch.columns);
        for (int column = 0; column < count; column++) {
            batch.columns[column] = cell_of(table, components[column], row);
        }
        if (batch.count > 0) {
            visit(&batch, context);
        }
    }
}

int VG3_each_with(struct vg3_ofunc *ofstruct, const int *components, int count,
                  void (*visit)(const struct vg3_batch *batch, void *context), void *context)
{
    if (!components || !visit) {
        return FAIL(IS_NULL(visit ? "components" : "visit"));
    }
    if (count < 1 || count > VGAG3_MAX_BATCH_COLUMNS) {
        return FAIL(EINVAL, "count is %d; ask for 1 to %d components", count,
                    VGAG3_MAX_BATCH_COLUMNS);
    }
    if (!check_unlocked(ofstruct)) {
        return -1;
    }
    struct components *all = ofstruct->components;
    uint64_t set = 0;
    for (int column = 0; column < count; column++) {
        if (!check_component(all, components[column])) {
            return -1;
        }
        set |= bit(components[column]);
    }
    if ((all->iterations == 0 && all->changes.count > 0 && !vg3_apply_component_changes(all)) ||
        !enter_callback(ofstruct)) {
        return -1;
    }
    if (UNLIKELY(set & ~all->ever_iterated)) {
        all->ever_iterated |= set;
        vg3_wake_all(ofstruct);
    }
    all->iterations++;
    for (size_t at = 0; at < all->tables.all.count; at++) {
        if ((all->tables.all.items[at]->set & set) == set) {
            visit_table(all->tables.all.items[at], components, count, visit, context);
        }
    }
    vg3_end_iteration(all);
    leave_callback(ofstruct);
    return 0;
}

int VG3_count_with(struct vg3_ofunc *ofstruct, int component)
{
    if (!check_world(ofstruct) || !check_component(ofstruct->components, component)) {
        return -1;
    }
    const struct tables *tables = &ofstruct->components->tables;
    size_t count = 0;
    for (size_t at = 0; at < tables->all.count; at++) {
        const struct table *table = tables->all.items[at];
        count += table->set & bit(component) ? table->count - table->holes : 0;
    }
    return (int)count;
}

void vg3_components_free(struct components *components)
{
    for (size_t at = 0; at < components->changes.count; at++) {
        discard(&components->changes.items[at]);
    }
    free(components->changes.items);
    vg3_tables_free(&components->tables);
    for (size_t at = 0; at < components->by_name.entries.count; at++) {
        layout_free(&components->by_number[at]->layout);
    }
    vg3_names_free(&components->by_name);
    free_retired(components);
    free(components->retired.items);
    layout_free(&components->asked);
}
