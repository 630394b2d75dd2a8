#include "core/snapshot/read_components.h"

#include "core/objects/component_layouts.h"

static const struct layout *layout_as_saved(const struct saved_component *saved)
{
    return saved->is_adopted ? &saved->component->layout : &saved->layout;
}

/* Reads a component's name and layout, and returns its position among the saved ones. Version 1
 * repeats them in each table. */
static size_t read_component(struct reader *reader)
{
    struct restore *restore = reader->restore;
    struct components *components = restore->world->components;
    const char *name = vg3_take_name(reader);
    const uint32_t size = take32(reader);
    struct component *component = name ? name_map_find(&components->by_name, name) : NULL;
    for (size_t at = 0; component && at < restore->components.count; at++) {
        if (restore->components.items[at].component == component) {
            expect(reader, restore->version == 1 &&
                               layout_as_saved(&restore->components.items[at])->size == size);
            return at;
        }
    }
    if (reader->has_failed ||
        !require(reader, ARRAY_ROOM(restore->components) &&
                             (component || (component = vg3_add_component(components, name))))) {
        return 0;
    }
    ARRAY_PUSH(restore->components, (struct saved_component){component, .layout.size = size});
    struct saved_component *saved = &restore->components.items[restore->components.count - 1];
    vg3_take_fields(reader, &saved->layout);
    if (!reader->has_failed && !vg3_layouts_equal(&saved->layout, &component->layout)) {
        saved->needs_conversion = component->is_claimed;
        saved->is_adopted = !component->is_claimed;
    }
    /* Tables take their sizes from the component. A refused snapshot has this undone. */
    if (saved->is_adopted) {
        swap_layouts(&saved->layout, &component->layout);
    }
    return restore->components.count - 1;
}

/* A table's columns, by the numbers of the world's components. */
struct columns {
    uint64_t set;
    const struct saved_component *components[VGAG3_MAX_COMPONENTS];
    const unsigned char *data[VGAG3_MAX_COMPONENTS];
};

static void read_column(struct reader *reader, size_t position, uint32_t rows,
                        struct columns *columns)
{
    if (!expect(reader, position < reader->restore->components.count)) {
        return;
    }
    const struct saved_component *saved = &reader->restore->components.items[position];
    const int number = saved->component->number;
    expect(reader, !(columns->set >> number & 1));
    columns->set |= UINT64_C(1) << number;
    columns->components[number] = saved;
    columns->data[number] = take(reader, rows, (uint32_t)layout_as_saved(saved)->size);
}

static void read_columns(struct reader *reader, uint32_t rows, struct columns *columns)
{
    columns->set = 0;
    if (reader->restore->version == 1) {
        for (uint32_t count = take_count(reader, 6); count > 0 && !reader->has_failed; count--) {
            read_column(reader, read_component(reader), rows, columns);
        }
        return;
    }
    int position = 0;
    FOR_EACH_COMPONENT (position, take64(reader)) {
        read_column(reader, (size_t)position, rows, columns);
    }
}

static void fill_column(struct reader *reader, const struct table *table,
                        const struct saved_component *saved, const unsigned char *data)
{
    const struct component *component = saved->component;
    unsigned char *column = table->columns[component->number];
    const size_t size = component->layout.size;
    if (LIKELY(!saved->needs_conversion)) {
        copy_state(column, data, table->count * size);
        return;
    }
    memset(column, 0, table->count * size);
    for (size_t row = 0; row < table->count && !reader->has_failed; row++) {
        const struct field *misfit = vg3_convert(&component->layout, column + row * size,
                                                 &saved->layout, data + row * saved->layout.size);
        require(reader, !misfit || vg3_refuse_misfit(component->name, misfit) == 0);
    }
}

static void read_table(struct reader *reader, bool *has_row)
{
    struct restore *restore = reader->restore;
    const uint32_t count = take32(reader);
    const unsigned char *positions = take(reader, count, 4);
    for (size_t row = 0; positions && row < count; row++) {
        const uint32_t position = load32(positions + 4 * row);
        if (!expect(reader, position < restore->instance_count && !has_row[position])) {
            return;
        }
        has_row[position] = true;
    }
    struct columns columns;
    read_columns(reader, count, &columns);
    const uint32_t number =
        expect(reader, columns.set)
            ? vg3_table_for(restore->world->components->by_number, &restore->tables, columns.set)
            : 0;
    if (!require(reader, number && ARRAY_ROOM(restore->rows)) ||
        !expect(reader, number > restore->rows.count)) {
        return;
    }
    struct table *table = table_at(&restore->tables, number);
    if (require(reader, vg3_table_reserve(table, count))) {
        ARRAY_PUSH(restore->rows, positions);
        table->count = count;
        restore->tables.filled += count > 0;
        int component = 0;
        FOR_EACH_COMPONENT (component, columns.set) {
            fill_column(reader, table, columns.components[component], columns.data[component]);
        }
    }
}

void vg3_read_components(struct reader *reader)
{
    struct restore *restore = reader->restore;
    for (uint32_t count = restore->version > 1 ? take_count(reader, 10) : 0;
         count > 0 && !reader->has_failed; count--) {
        read_component(reader);
    }
    const uint32_t count = take_count(reader, 12);
    if (count == 0) {
        return;
    }
    /* Columns point into the saved components, so those must not move. */
    bool *has_row = ARRAY_RESERVE(restore->components, VGAG3_MAX_COMPONENTS + 1)
                        ? calloc(restore->instance_count + 1, sizeof *has_row)
                        : NULL;
    if (!has_row) {
        REFUSE(reader, NO_MEMORY);
        return;
    }
    for (uint32_t at = 0; at < count && !reader->has_failed; at++) {
        read_table(reader, has_row);
    }
    free(has_row);
}
