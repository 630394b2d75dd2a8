/* Writing a world as bytes. Nothing written depends on an address, on padding that is described, on
 * the order of registration or on a tree's shape. */
#include "core/snapshot/write.h"

#include "common/heap.h"
#include "core/events/events.h"
#include "core/events/timers.h"
#include "core/motion/round.h"
#include "core/objects/attachments.h"
#include "core/objects/variables.h"
#include "core/snapshot/scratch.h"
#include "core/snapshot/write_grids.h"
#include "core/space/grid.h"

typedef char *named; /* a struct that begins with its name */

static bool is_before_by_name(const named *a, const named *b)
{
    return strcmp(*a, *b) < 0;
}

DEFINE_HEAP(names, named, is_before_by_name)

/* Writes the structs of a map that are wanted, by name, after their count. */
static void put_by_name(struct writer *writer, const struct name_map *map,
                        bool (*is_wanted)(const void *item),
                        void (*put_item)(struct writer *writer, void *item, uint32_t number))
{
    struct write_scratch *scratch = writer->world->write_scratch;
    writer->has_failed =
        writer->has_failed || !ARRAY_RESERVE(scratch->sorted_names, map->entries.count);
    scratch->sorted_names.count = 0;
    for (size_t at = 0; at < map->entries.count && !writer->has_failed; at++) {
        if (is_wanted(map->entries.items[at].value)) {
            ARRAY_PUSH(scratch->sorted_names, map->entries.items[at].value);
        }
    }
    names_sort(scratch->sorted_names.items, scratch->sorted_names.count);
    put32(writer, scratch->sorted_names.count);
    for (uint32_t at = 0; at < scratch->sorted_names.count; at++) {
        put_name(writer, scratch->sorted_names.items[at]);
        put_item(writer, scratch->sorted_names.items[at], at);
    }
}

static bool is_set(const void *variable)
{
    return ((const struct variable *)variable)->value != 0;
}

static void put_variable(struct writer *writer, void *variable, uint32_t number)
{
    (void)number;
    put64(writer, (uint64_t)((const struct variable *)variable)->value);
}

static bool is_type_in_use(const void *type)
{
    return ((const struct type *)type)->snapshot_number != 0;
}

static void put_fields(struct writer *writer, const struct layout *layout)
{
    put32(writer, layout->fields.count);
    for (size_t at = 0; at < layout->fields.count; at++) {
        const struct field *field = &layout->fields.items[at];
        put_name(writer, field->name);
        put_byte(writer, field->kind);
        put32(writer, field->item_size);
        put32(writer, field->count);
        put32(writer, field->row_length);
        put32(writer, field->extent);
    }
}

ALWAYS_INLINE void put_data(struct writer *writer, const struct layout *layout, const void *data,
                            size_t count)
{
    unsigned char *bytes = extend(writer, count * layout->size);
    if (bytes) {
        copy_state(bytes, data, count * layout->size);
        for (size_t at = 0; UNLIKELY(has_padding(layout)) && at < count; at++) {
            vg3_clear_padding(layout->fields.items, bytes + at * layout->size);
        }
    }
}

void vg3_put_data(struct writer *writer, const struct layout *layout, const void *data,
                  size_t count)
{
    put_data(writer, layout, data, count);
}

static void put_type(struct writer *writer, void *item, uint32_t number)
{
    struct type *type = item;
    type->snapshot_number = number;
    put32(writer, type->functions.state_size);
    put32(writer, type->functions.state_version);
    put_fields(writer, &type->layout);
}

static void put_types(struct writer *writer)
{
    const struct vg3_ofunc *world = writer->world;
    for (size_t at = 0; at < world->registry->types.count; at++) {
        world->registry->types.items[at]->snapshot_number =
            world->registry->types.items[at]->instance_count > 0 ||
            cell_type_of(world->registry->types.items[at])->kinds > 0;
    }
    for (size_t at = 0; at < world->events->contacts.all.count; at++) {
        const struct pair *pair = world->events->contacts.all.items[at].pair;
        pair->first->snapshot_number = pair->second->snapshot_number = 1;
    }
    put_by_name(writer, &world->registry->by_name, is_type_in_use, put_type);
}

static void put_own_state(struct writer *writer, const struct vg3_ofunc_object *object)
{
    const struct vg3_ofunc_objfunc *functions = &type_of(object)->functions;
    if (!functions->f_save || !functions->f_load) {
        vg3_set_error(ENOTSUP,
                      "\"%s\" allocates its own state, which cannot be saved; give the type "
                      "f_save and f_load, or a state_size",
                      functions->oid);
        writer->has_failed = true;
    }
    const struct write_scratch *scratch = writer->world->write_scratch;
    writer->has_failed = writer->has_failed || !vg3_save_own_state(object);
    put32(writer, scratch->own_state.count);
    put_bytes(writer, scratch->own_state.items, scratch->own_state.count);
}

static inline void store_entry(unsigned char *bytes, uint32_t tree_number, const struct box *box)
{
    uint32_t edges[4];
    memcpy(edges, box, sizeof edges);
    for (size_t at = 0; SNAPSHOT_BYTE_ORDER && at < 4; at++) {
        edges[at] = little_endian(edges[at]);
    }
    store32(bytes, tree_number);
    memcpy(bytes + 4, edges, sizeof edges);
}

ALWAYS_INLINE void store_head(unsigned char *bytes, const struct vg3_ofunc_object *object,
                              uint32_t type_number, uint32_t entry_count)
{
    const struct instance *instance = instance_of(object);
    store32(bytes, instance->entry.id);
    store32(bytes + 4, type_number | (uint32_t)object->subid << 16);
    store32(bytes + 8, (uint32_t)object->drawlevel);
    store32(bytes + 12, instance->parent);
    store32(bytes + 16, instance->slope.left | (uint32_t)instance->slope.right << 16);
    store32(bytes + 20, entry_count | (uint32_t)instance->shape_kind << SHAPE_KIND_SHIFT |
                            (instance->origin ? HAS_ORIGIN : 0) |
                            (instance->is_pooled ? 0 : OWN_ALLOCATION));
}

void vg3_put_instance(struct writer *writer, const struct vg3_ofunc_object *object,
                      uint32_t type_number)
{
    const struct instance *instance = instance_of(object);
    const size_t start = writer->out->size;
    if (!extend(writer, INSTANCE_BYTES)) {
        return;
    }
    uint32_t entry_count = 0;
    uint32_t number = 0;
    for (const struct vg3_quadtree *tree = writer->world->space->trees; tree;
         tree = tree->next, number++) {
        const struct entry *entry = present_entry(tree, object);
        unsigned char *bytes = entry ? extend(writer, ENTRY_BYTES) : NULL;
        if (bytes) {
            store_entry(bytes, number, &entry->item.box);
            entry_count++;
        }
    }
    store_head(writer->out->bytes + start, object, type_number, entry_count);
    if (instance->origin) {
        put64(writer, instance->origin);
    }
    if (instance->is_pooled) {
        put_data(writer, &instance->type->layout, (const char *)object + STATE_OFFSET, 1);
    } else {
        put_own_state(writer, object);
    }
}

/* Writes the usual instances from a position on, while there is room: those that are managed, and
 * in the main tree alone. Returns the position of the first that it leaves. */
static size_t put_usual_instances(struct writer *writer, size_t at)
{
    enum { MOST_BEFORE_STATE = INSTANCE_BYTES + ENTRY_BYTES + ORIGIN_BYTES };
    struct vg3_ofunc_object *const *objects = writer->world->instances->objects.items;
    const size_t count = writer->world->instances->objects.count;
    const struct vg3_quadtree *tree = main_tree(writer->world);
    if (writer->has_failed || !tree || tree->removed) {
        return at;
    }
    unsigned char *bytes = writer->out->bytes + writer->out->size;
    const unsigned char *end = writer->out->bytes + writer->out->capacity;
    for (; at < count; at++) {
        const struct vg3_ofunc_object *object = objects[at];
        if (!object) {
            continue;
        }
        const struct instance *instance = instance_of(object);
        const struct layout *layout = &instance->type->layout;
        const size_t size = layout->size;
        if (UNLIKELY(!instance->is_pooled || instance->entry.tree != tree || instance->entry.next ||
                     (size_t)(end - bytes) < MOST_BEFORE_STATE + size)) {
            break;
        }
        store_head(bytes, object, instance->type->snapshot_number, 1);
        store_entry(bytes + INSTANCE_BYTES, 0, &instance->entry.item.box);
        bytes += INSTANCE_BYTES + ENTRY_BYTES;
        if (instance->origin) {
            store32(bytes, (uint32_t)instance->origin);
            store32(bytes + 4, (uint32_t)(instance->origin >> 32));
            bytes += ORIGIN_BYTES;
        }
        copy_state(bytes, (const char *)object + STATE_OFFSET, size);
        if (UNLIKELY(has_padding(layout))) {
            vg3_clear_padding(layout->fields.items, bytes);
        }
        bytes += size;
    }
    writer->out->size = (size_t)(bytes - writer->out->bytes);
    return at;
}

uint64_t vg3_columns_of(const struct table *table, const struct used_components *used)
{
    uint64_t columns = 0;
    for (size_t at = 0; at < used->count; at++) {
        columns |= (table->set >> used->items[at]->number & 1) << at;
    }
    return columns;
}

static void put_table(struct writer *writer, const struct table *table,
                      const struct used_components *used)
{
    put32(writer, table->count);
    for (size_t row = 0; row < table->count; row++) {
        put32(writer, instance_of(table->objects[row])->position);
    }
    const uint64_t columns = vg3_columns_of(table, used);
    put64(writer, columns);
    int at = 0;
    FOR_EACH_COMPONENT (at, columns) {
        put_data(writer, &used->items[at]->layout, table->columns[used->items[at]->number],
                 table->count);
    }
}

void vg3_put_component_list(struct writer *writer, struct used_components *used)
{
    const struct components *components = writer->world->components;
    uint64_t set = 0;
    for (size_t at = 0; at < components->tables.all.count; at++) {
        set |= components->tables.all.items[at]->set;
    }
    named sorted[VGAG3_MAX_COMPONENTS];
    int number = 0;
    used->count = 0;
    FOR_EACH_COMPONENT (number, set) {
        sorted[used->count++] = components->by_number[number]->name;
    }
    names_sort(sorted, used->count);
    put32(writer, used->count);
    for (size_t at = 0; at < used->count; at++) {
        const struct component *component = used->items[at] = (const void *)sorted[at];
        put_name(writer, component->name);
        put32(writer, component->layout.size);
        put_fields(writer, &component->layout);
    }
    put32(writer, components->tables.all.count);
}

static void put_timers(struct writer *writer, const struct timers *timers)
{
    put64(writer, timers->next_serial);
    put32(writer, timers->count_after_purge);
    put32(writer, timers->heap.count);
    for (size_t at = 0; at < timers->heap.count; at++) {
        const struct timer *timer = &timers->heap.items[at];
        put64(writer, timer->due);
        put64(writer, timer->serial | (is_cancelled(timers, timer) ? CANCELLED : 0));
        put32(writer, timer->id);
        put32(writer, (uint32_t)timer->tag);
    }
}

static void put_attachments(struct writer *writer)
{
    struct attachments *attachments = writer->world->attachments;
    vg3_order_attachments(attachments);
    if (attachments->order.count > 0) {
        put32(writer, ATTACHMENT_SECTION);
        put32(writer, attachments->order.count * ATTACHMENT_BYTES);
    }
    for (size_t at = 0; at < attachments->order.count; at++) {
        const struct attachment *record =
            vg3_search_attachments(attachments, attachments->order.items[at]);
        put32(writer, record->id);
        put32(writer, record->parent);
        put_point(writer, record->offset);
    }
}

static void put_events(struct writer *writer)
{
    const struct events *events = writer->world->events;
    put32(writer, events->contacts.all.count);
    for (size_t at = 0; at < events->contacts.all.count; at++) {
        const struct contact *contact = &events->contacts.all.items[at];
        put32(writer, contact->mover.id);
        put32(writer, contact->struck.id);
        put32(writer, contact->mover_type->snapshot_number |
                          struck_type_of(contact)->snapshot_number << 16);
        put_point(writer, contact->at);
        put_byte(writer, contact->side);
        put_byte(writer, contact->is_new);
    }
    put32(writer, events->queue.count);
    for (size_t at = 0; at < events->queue.count; at++) {
        const struct vg3_event *event = &events->queue.items[at];
        put32(writer, (uint32_t)event->kind);
        put32(writer, event->id1);
        put32(writer, event->id2);
        put32(writer, (uint32_t)event->side);
        put_point(writer, event->at);
        put64(writer, (uint64_t)event->value);
    }
    put32(writer, events->deaths.count);
    for (size_t at = 0; at < events->deaths.count; at++) {
        put32(writer, events->deaths.items[at].parent);
        put32(writer, events->deaths.items[at].child);
    }
    put_timers(writer, &writer->world->clock->timers);
    put_timers(writer, &writer->world->clock->lifetimes);
}

void vg3_put_relations(struct writer *writer)
{
    put_events(writer);
    put_attachments(writer);
}

void vg3_put_head(struct writer *writer)
{
    const struct vg3_ofunc *world = writer->world;
    put32(writer, SNAPSHOT_MAGIC);
    put32(writer, SNAPSHOT_VERSION | SNAPSHOT_BYTE_ORDER << 16);
    put32(writer, world->instances->last_id);
    put64(writer, world->clock->step_count);
    put64(writer, world->variables->random_state);
    put_by_name(writer, &world->variables->by_name, is_set, put_variable);
    put_types(writer);
    put32(writer, world->instances->objects.count - world->instances->gaps);
}

void vg3_put_all_but_grids(struct writer *writer)
{
    struct instance_list *list = writer->world->instances;
    const struct tables *tables = &writer->world->components->tables;
    /* Components name their instances by position, so the list must have no gaps. */
    if (tables->all.count > 0) {
        vg3_list_compact(list);
    }
    vg3_put_head(writer);
    for (size_t at = 0; (at = put_usual_instances(writer, at)) < list->objects.count; at++) {
        const struct vg3_ofunc_object *object = list->objects.items[at];
        if (object) {
            vg3_put_instance(writer, object, type_of(object)->snapshot_number);
        }
    }
    struct used_components used;
    vg3_put_component_list(writer, &used);
    for (size_t at = 0; at < tables->all.count; at++) {
        put_table(writer, tables->all.items[at], &used);
    }
    vg3_put_relations(writer);
}

bool vg3_prepare_writing(struct vg3_ofunc *world, const char *call)
{
    if (!vg3_check_idle(world, call)) {
        return false;
    }
    vg3_end_round(world); /* so that this world and a restored one play on alike */
    return vg3_apply_component_changes(world->components);
}

int VG3_snapshot(struct vg3_ofunc *ofstruct, struct vg3_snapshot *snapshot)
{
    if (!snapshot) {
        return FAIL(IS_NULL("snapshot"));
    }
    if (!vg3_prepare_writing(ofstruct, "VG3_snapshot")) {
        return -1;
    }
    /* The old one must outlast a failure, so the two swap their memory at the end. */
    struct vg3_snapshot *spare = &ofstruct->write_scratch->written;
    struct writer writer = {ofstruct, spare, false};
    spare->size = 0;
    enter_callback(ofstruct);
    vg3_put_all_but_grids(&writer);
    vg3_put_grids(&writer);
    put32(&writer, LAST_SECTION);
    leave_callback(ofstruct);
    if (writer.has_failed) {
        return -1;
    }
    const struct vg3_snapshot written = *spare;
    *spare = *snapshot;
    *snapshot = written;
    return 0;
}

void VG3_snapshot_free(struct vg3_snapshot *snapshot)
{
    if (snapshot) {
        free(snapshot->bytes);
        *snapshot = (struct vg3_snapshot){0};
    }
}
