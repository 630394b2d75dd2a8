/* Writing a world as bytes, and hashing those. Nothing written depends on an address, on the order
 * of registration or on a tree's shape. */
#include "snapshot.h"

#include <stdlib.h>

#include "heap.h"

struct writer {
    struct vg3_ofunc *world;
    struct vg3_snapshot *out;
    bool is_for_hash;
    bool has_failed; /* and has set an error; nothing more is written */
};

/* Gives room for `size` more bytes, or NULL. */
static inline unsigned char *extend(struct writer *writer, size_t size)
{
    struct vg3_snapshot *out = writer->out;
    if (UNLIKELY(size > out->capacity - out->size || !out->bytes)) {
        writer->has_failed =
            writer->has_failed ||
            !vg3_array_grow(&out->bytes, &out->capacity, out->size + MIN(size, SIZE_MAX / 2), 1);
    }
    if (UNLIKELY(writer->has_failed)) {
        return NULL;
    }
    out->size += size;
    return out->bytes + out->size - size;
}

static inline void put_bytes(struct writer *writer, const void *bytes, size_t size)
{
    unsigned char *room = extend(writer, size);
    if (room) {
        copy_state(room, bytes, size);
    }
}

static inline void put32(struct writer *writer, uint64_t value)
{
    const uint32_t bytes = little_endian((uint32_t)value);
    put_bytes(writer, &bytes, sizeof bytes);
}

static void put64(struct writer *writer, uint64_t value)
{
    put32(writer, value);
    put32(writer, value >> 32);
}

static void put_byte(struct writer *writer, unsigned char value)
{
    put_bytes(writer, &value, 1);
}

static void put_point(struct writer *writer, struct vg3_point point)
{
    put32(writer, (uint32_t)point.x);
    put32(writer, (uint32_t)point.y);
}

static void put_name(struct writer *writer, const char *name)
{
    put_bytes(writer, name, strlen(name) + 1);
}

typedef char *named; /* a struct that begins with its name */

static bool is_before_by_name(const named *a, const named *b)
{
    return strcmp(*a, *b) < 0;
}

DEFINE_HEAP(names, named, is_before_by_name)

/* Writes the structs of a table that are wanted, by name, after their count. */
static void put_table(struct writer *writer, const struct name_table *table,
                      bool (*is_wanted)(const void *item),
                      void (*put_item)(struct writer *writer, void *item, uint32_t number))
{
    struct vg3_ofunc *world = writer->world;
    writer->has_failed = writer->has_failed || !ARRAY_RESERVE(world->sorted_names, table->count);
    world->sorted_names.count = 0;
    for (size_t at = 0; at < table->capacity && !writer->has_failed; at++) {
        if (table->slots[at] && is_wanted(table->slots[at])) {
            ARRAY_PUSH(world->sorted_names, table->slots[at]);
        }
    }
    names_sort(world->sorted_names.items, world->sorted_names.count);
    put32(writer, world->sorted_names.count);
    for (uint32_t at = 0; at < world->sorted_names.count; at++) {
        put_name(writer, world->sorted_names.items[at]);
        put_item(writer, world->sorted_names.items[at], at);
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

static void put_type(struct writer *writer, void *item, uint32_t number)
{
    struct type *type = item;
    type->snapshot_number = number;
    put32(writer, type->functions.state_size);
    put32(writer, type->functions.state_version);
}

static void put_types(struct writer *writer)
{
    const struct vg3_ofunc *world = writer->world;
    for (size_t at = 0; at < world->registry.types.count; at++) {
        world->registry.types.items[at]->snapshot_number =
            world->registry.types.items[at]->population > 0;
    }
    for (size_t at = 0; at < world->events.contacts.count; at++) {
        const struct pair *pair = world->events.contacts.items[at].pair;
        pair->first->snapshot_number = pair->second->snapshot_number = 1;
    }
    put_table(writer, &world->registry.by_name, is_type_in_use, put_type);
}

static void put_own_state(struct writer *writer, const struct vg3_ofunc_object *object)
{
    const struct vg3_ofunc_objfunc *functions = &type_of(object)->functions;
    if (!writer->is_for_hash && (!functions->f_save || !functions->f_load)) {
        vg3_set_error(ENOTSUP,
                      "\"%s\" allocates its own state, which cannot be saved; give the type "
                      "f_save and f_load, or a state_size",
                      functions->oid);
        writer->has_failed = true;
    }
    struct vg3_snapshot *out = writer->out;
    put32(writer, 0);
    if (!functions->f_save || writer->has_failed) {
        return;
    }
    const size_t start = out->size;
    const size_t room = out->capacity - start;
    const size_t size = functions->f_save(object, out->bytes + start, room);
    if (size > VGAG3_MAX_STATE_SIZE) {
        vg3_set_error(EINVAL, "the f_save of \"%s\" gave too large a size; keep it within %d bytes",
                      functions->oid, VGAG3_MAX_STATE_SIZE);
        writer->has_failed = true;
    }
    unsigned char *bytes = extend(writer, size);
    if (bytes) {
        store32(bytes - 4, (uint32_t)size);
        if (size > room) {
            functions->f_save(object, bytes, size);
        }
    }
}

static inline void store_entry(unsigned char *bytes, uint32_t tree_number, struct box box)
{
    store32(bytes, tree_number);
    store32(bytes + 4, (uint32_t)box.lo[X]);
    store32(bytes + 8, (uint32_t)box.lo[Y]);
    store32(bytes + 12, (uint32_t)box.hi[X]);
    store32(bytes + 16, (uint32_t)box.hi[Y]);
}

static void put_instance(struct writer *writer, const struct vg3_ofunc_object *object)
{
    const struct instance *instance = instance_of(object);
    const size_t start = writer->out->size;
    unsigned char *bytes = extend(writer, INSTANCE_BYTES);
    if (!bytes) {
        return;
    }
    store32(bytes, instance->entry.id);
    store32(bytes + 4, instance->type->snapshot_number | (uint32_t)object->subid << 16);
    store32(bytes + 8, (uint32_t)object->drawlevel);
    store32(bytes + 12, instance->parent);
    store32(bytes + 16, instance->slope.left | (uint32_t)instance->slope.right << 16);

    uint32_t entry_count = 0;
    uint32_t number = 0;
    for (const struct vg3_quadtree *tree = writer->world->trees; tree;
         tree = tree->next, number++) {
        const struct entry *entry = present_entry(tree, object);
        if (entry && (bytes = extend(writer, ENTRY_BYTES))) {
            store_entry(bytes, number, entry->box);
            entry_count++;
        }
    }
    store32(writer->out->bytes + start + 20,
            entry_count | (instance->is_pooled ? 0 : OWN_ALLOCATION));
    if (instance->is_pooled) {
        put_bytes(writer, (const char *)object + STATE_OFFSET,
                  instance->type->functions.state_size);
    } else {
        put_own_state(writer, object);
    }
}

static void put_component_tables(struct writer *writer)
{
    const struct components *components = &writer->world->components;
    put32(writer, components->tables.all.count);
    for (size_t at = 0; at < components->tables.all.count; at++) {
        const struct table *table = components->tables.all.items[at];
        named columns[VGAG3_MAX_COMPONENTS];
        size_t column_count = 0;
        int number = 0;
        FOR_EACH_COMPONENT (number, table->set) {
            columns[column_count++] = (named)components->by_number[number];
        }
        names_sort(columns, column_count);
        put32(writer, table->count);
        for (size_t row = 0; row < table->count; row++) {
            put32(writer, instance_of(table->objects[row])->position);
        }
        put32(writer, column_count);
        for (size_t column = 0; column < column_count; column++) {
            const struct component *component = (const struct component *)columns[column];
            put_name(writer, component->name);
            put32(writer, component->size);
            put_bytes(writer, table->columns[component->number], table->count * component->size);
        }
    }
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

static void put_events(struct writer *writer)
{
    const struct events *events = &writer->world->events;
    put32(writer, events->contacts.count);
    for (size_t at = 0; at < events->contacts.count; at++) {
        const struct contact *contact = &events->contacts.items[at];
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
    put_timers(writer, &events->timers);
    put_timers(writer, &events->lifetimes);
}

static int write_world(struct vg3_ofunc *world, struct vg3_snapshot *out, bool is_for_hash)
{
    struct writer writer = {world, out, is_for_hash, !vg3_settle_components(&world->components)};
    const struct roster *roster = &world->roster;
    /* Components name their instances by position, which so must have no gaps. */
    if (world->components.tables.all.count > 0) {
        vg3_roster_compact(&world->roster);
    }
    enter_callback(world);
    out->size = 0;
    put32(&writer, SNAPSHOT_MAGIC);
    put32(&writer, SNAPSHOT_VERSION | SNAPSHOT_BYTE_ORDER << 16);
    put32(&writer, roster->last_id);
    put64(&writer, world->step_count);
    put64(&writer, world->random_state);
    put_table(&writer, &world->variables, is_set, put_variable);
    put_types(&writer);
    put32(&writer, roster->objects.count - roster->gaps);
    for (size_t at = 0; at < roster->objects.count; at++) {
        if (roster->objects.items[at]) {
            put_instance(&writer, roster->objects.items[at]);
        }
    }
    put_component_tables(&writer);
    put_events(&writer);
    leave_callback(world);
    return writer.has_failed ? -1 : 0;
}

int VG3_snapshot(struct vg3_ofunc *ofstruct, struct vg3_snapshot *snapshot)
{
    if (!snapshot) {
        return FAIL(IS_NULL("snapshot"));
    }
    if (!vg3_check_idle(ofstruct, "VG3_snapshot")) {
        return -1;
    }
    /* The old one must outlast a failure, so the two trade their memory at the end. */
    struct vg3_snapshot *spare = &ofstruct->spare_snapshot;
    if (write_world(ofstruct, spare, false) < 0) {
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

static uint64_t stir(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 29;
}

/* Four independent streams of eight bytes. Recordings hold these hashes, so it must never change.
 */
static uint64_t hash_of(const unsigned char *bytes, size_t size)
{
    uint64_t streams[4] = {1, 2, 3, 4};
    size_t at = 0;
    for (; at + sizeof streams <= size; at += sizeof streams) {
#pragma GCC unroll 4
        for (size_t stream = 0; stream < 4; stream++) {
            streams[stream] = stir(streams[stream], load64(bytes + at + 8 * stream));
        }
    }
    uint64_t hash = size;
    for (; at < size; at++) {
        hash = stir(hash, bytes[at]);
    }
    for (size_t stream = 0; stream < 4; stream++) {
        hash = stir(stir(hash, streams[stream]), 0);
    }
    return hash ? hash : 1;
}

uint64_t VG3_hash(struct vg3_ofunc *ofstruct)
{
    if (!vg3_check_idle(ofstruct, "VG3_hash") ||
        write_world(ofstruct, &ofstruct->spare_snapshot, true) < 0) {
        return 0;
    }
    return hash_of(ofstruct->spare_snapshot.bytes, ofstruct->spare_snapshot.size);
}
