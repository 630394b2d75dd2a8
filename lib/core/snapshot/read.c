#include "core/snapshot/read.h"

#include "core/snapshot/read_events.h"

static const char *take_name(struct reader *reader)
{
    const size_t room = MIN((size_t)(reader->end - reader->next), VGAG3_OID_SIZE);
    const size_t length = strnlen((const char *)reader->next, room);
    return expect(reader, length > 0 && length < room)
               ? (const char *)take(reader, 1, (uint32_t)length + 1)
               : NULL;
}

static void read_header(struct reader *reader)
{
    struct restore *restore = reader->restore;
    if (take32(reader) != SNAPSHOT_MAGIC) {
        REFUSE(reader, EINVAL, "these bytes are no snapshot; pass what VG3_snapshot wrote");
    }
    const uint32_t version = take32(reader);
    if (version != (SNAPSHOT_VERSION | SNAPSHOT_BYTE_ORDER << 16)) {
        REFUSE(reader, ENOTSUP,
               "the snapshot is of format %u or of another byte order, and this library "
               "reads format %d; open it with the release and the kind of machine that wrote it",
               version & 0xffff, SNAPSHOT_VERSION);
    }
    restore->last_id = take32(reader);
    restore->clock.step_count = take64(reader);
    restore->random_state = take64(reader);
    expect(reader, restore->clock.step_count < CANCELLED / 2);
}

static void read_variables(struct reader *reader)
{
    struct restore *restore = reader->restore;
    const uint32_t count = take_count(reader, 10);
    require(reader, ARRAY_RESERVE(restore->variables, count));
    for (uint32_t at = 0; at < count && !reader->has_failed; at++) {
        const char *name = take_name(reader);
        const int64_t value = (int64_t)take64(reader);
        struct variable *variable = reader->has_failed ? NULL : vg3_variable(restore->world, name);
        if (require(reader, variable)) {
            ARRAY_PUSH(restore->variables, (struct saved_variable){variable, value});
        }
    }
}

static void read_types(struct reader *reader)
{
    struct restore *restore = reader->restore;
    const uint32_t count = take_count(reader, 10);
    require(reader, ARRAY_RESERVE(restore->types, count));
    for (const char *previous = ""; restore->types.count < count && !reader->has_failed;) {
        const char *name = take_name(reader);
        struct saved_type saved = {0};
        saved.state_size = take32(reader);
        saved.state_version = take32(reader);
        if (!expect(reader, name && strcmp(previous, name) < 0)) {
            return;
        }
        if (!(saved.type = name_map_find(&restore->world->registry->by_name, name))) {
            REFUSE(reader, ENOENT,
                   "the snapshot needs the type \"%s\"; register it, or load its plug-in", name);
            return;
        }
        saved.needs_upgrade = saved.state_size != saved.type->functions.state_size ||
                              saved.state_version != saved.type->functions.state_version;
        ARRAY_PUSH(restore->types, saved);
        previous = name;
    }
}

static void list_trees(struct reader *reader)
{
    struct restore *restore = reader->restore;
    for (struct vg3_quadtree *tree = restore->world->space->trees;
         tree && require(reader, ARRAY_ROOM(restore->trees)); tree = tree->next) {
        ARRAY_PUSH(restore->trees, tree);
        for (size_t at = 0; at < tree->layers.count; at++) {
            if (tree->layers.items[at]) {
                tree->layers.items[at]->restored_count = 0;
            }
        }
    }
}

static struct layer *layer_for(struct reader *reader, uint32_t tree_number, struct type *type)
{
    struct restore *restore = reader->restore;
    if (UNLIKELY(restore->trees.count == 0) && require(reader, VG3_tree(restore->world))) {
        list_trees(reader);
    }
    if (UNLIKELY(tree_number >= restore->trees.count)) {
        REFUSE(reader, ENOENT,
               "the snapshot needs more trees than the world has; add them with VG3_tree_join");
        return NULL;
    }
    struct layer *layer = layer_of(restore->trees.items[tree_number], type);
    return require(reader, layer) && require(reader, layer_reserve(layer, ++layer->restored_count))
               ? layer
               : NULL;
}

static void check_entries(struct reader *reader, const struct saved_instance *saved,
                          struct type *type)
{
    for (size_t at = 0; at < saved->entry_count; at++) {
        const unsigned char *entry = saved->entries + at * ENTRY_BYTES;
        const vec4 box = saved_box_at(entry);
        const vec4 extent = (vec4)((unsigned_vec4)box - (unsigned_vec4)vec4_corner(box));
        const vec4 faults =
            (box < FIRST_PIXEL) | (box > LAST_PIXEL) | (extent < 0) | (extent == INT32_MAX);
        if (!expect(reader, !vec4_any(faults) &&
                                (at == 0 || load32(entry - ENTRY_BYTES) < load32(entry))) ||
            !layer_for(reader, load32(entry), type)) {
            return;
        }
    }
}

static void upgrade_state(struct reader *reader, const struct saved_type *saved,
                          const unsigned char *old_state)
{
    struct restore *restore = reader->restore;
    const struct vg3_ofunc_objfunc *functions = &saved->type->functions;
    /* Both states are aligned for the game's code; the old one is copied behind the new. */
    const size_t start = restore->upgraded.count;
    const size_t room = aligned_size(functions->state_size);
    if (functions->f_upgrade &&
        require(reader, ARRAY_RESERVE(restore->upgraded, start + room + saved->state_size + 1))) {
        unsigned char *state = memset(restore->upgraded.items + start, 0, room);
        memcpy(state + room, old_state, saved->state_size);
        restore->upgraded.count += room;
        if (functions->f_upgrade(state, state + room, saved->state_size, saved->state_version) >=
            0) {
            return;
        }
    }
    REFUSE(reader, ENOTSUP,
           "the snapshot has \"%s\" at state version %u with %u bytes, and it now has version %u "
           "with %lu; "
           "give the type an f_upgrade that takes those",
           functions->oid, saved->state_version, saved->state_size, functions->state_version,
           (unsigned long)functions->state_size);
}

static void load_own(struct reader *reader, const struct saved_type *saved)
{
    struct restore *restore = reader->restore;
    const struct vg3_ofunc_objfunc *functions = &saved->type->functions;
    const uint32_t size = take32(reader);
    const unsigned char *bytes = take(reader, 1, size);
    const size_t start = restore->upgraded.count;
    if (!bytes || !require(reader, ARRAY_ROOM(restore->loaded) &&
                                       ARRAY_RESERVE(restore->upgraded, start + size + 1))) {
        return;
    }
    const void *aligned = memcpy(restore->upgraded.items + start, bytes, size);
    struct vg3_ofunc_object *object =
        functions->f_load && !saved->type->is_managed
            ? functions->f_load(restore->vgame, aligned, size, saved->state_version)
            : NULL;
    if (!object || is_listed(object)) {
        REFUSE(reader, ENOTSUP,
               "the snapshot has a \"%s\" that could not be loaded; give the type an f_load "
               "that returns a new, unlisted instance",
               functions->oid);
        return;
    }
    memcpy(object->oid, functions->oid, sizeof object->oid);
    *instance_of(object) = (struct instance){.type = saved->type};
    ARRAY_PUSH(restore->loaded, object);
}

static void reserve_instances(struct reader *reader, size_t further_entries)
{
    struct restore *restore = reader->restore;
    struct vg3_ofunc *world = restore->world;
    for (size_t at = 0; at < restore->types.count && !reader->has_failed; at++) {
        const struct saved_type *saved = &restore->types.items[at];
        struct pool *pool = &saved->type->pool;
        if (saved->pooled_count > 0 &&
            !(saved->type->is_registered && vg3_can_create(&saved->type->functions))) {
            REFUSE(
                reader, ENOENT,
                "the snapshot needs \"%s\" as a managed type; register it so, or load its plug-in",
                saved->type->functions.oid);
        } else if (saved->pooled_count > pool->total) {
            /* Each slot that is in use now will be kept or come free. */
            require(reader,
                    vg3_pool_reserve(pool, pool->available + (saved->pooled_count - pool->total)));
        }
    }
    const size_t count = restore->instance_count;
    require(reader, !reader->has_failed && vg3_list_reserve(world->instances, count + 1, count) &&
                        vg3_pool_reserve(&world->space->spare_entries, further_entries));
}

static void read_instances(struct reader *reader)
{
    struct restore *restore = reader->restore;
    restore->instance_count = take_count(reader, INSTANCE_BYTES);
    restore->instances = reader->next;
    size_t further_entries = 0;
    uint32_t previous_id = 0;
    for (size_t at = 0; at < restore->instance_count; at++) {
        const unsigned char *head = take(reader, 1, INSTANCE_BYTES);
        if (!head || !take(reader, load32(head + 20) & ~OWN_ALLOCATION, ENTRY_BYTES)) {
            return;
        }
        const struct saved_instance saved = saved_instance_at(head);
        if (!expect(reader, (saved.id > previous_id) & (saved.id <= restore->last_id) &
                                (saved.type_number < restore->types.count))) {
            return;
        }
        previous_id = saved.id;
        struct saved_type *type = &restore->types.items[saved.type_number];
        check_entries(reader, &saved, type->type);
        further_entries += MAX(saved.entry_count, 1) - 1;
        restore->children += load32(head + 12) != 0;
        type->pooled_count += saved.is_pooled;
        if (UNLIKELY(!saved.is_pooled)) {
            load_own(reader, type);
        } else if (take(reader, 1, type->state_size) && UNLIKELY(type->needs_upgrade)) {
            upgrade_state(reader, type, saved.state);
        }
    }
    reserve_instances(reader, further_entries);
}

/* Reads a table's columns, and returns its set. */
static uint64_t read_columns(struct reader *reader, uint32_t row_count,
                             const unsigned char **columns)
{
    uint64_t set = 0;
    for (uint32_t count = take_count(reader, 6); count > 0; count--) {
        const char *name = take_name(reader);
        const uint32_t size = take32(reader);
        const unsigned char *data = take(reader, row_count, size);
        const int component = data ? VG3_component(reader->restore->world, name, size) : -1;
        if (!require(reader, component >= 0) || !expect(reader, !(set >> component & 1))) {
            return 0;
        }
        set |= UINT64_C(1) << component;
        columns[component] = data;
    }
    return set;
}

static void read_table(struct reader *reader, bool *has_row)
{
    struct restore *restore = reader->restore;
    const struct components *components = restore->world->components;
    const uint32_t count = take32(reader);
    const unsigned char *positions = take(reader, count, 4);
    for (size_t row = 0; positions && row < count; row++) {
        const uint32_t position = load32(positions + 4 * row);
        if (!expect(reader, position < restore->instance_count && !has_row[position])) {
            return;
        }
        has_row[position] = true;
    }
    const unsigned char *columns[VGAG3_MAX_COMPONENTS] = {0};
    const uint64_t set = read_columns(reader, count, columns);
    const uint32_t number =
        expect(reader, set) ? vg3_table_for(components->by_number, &restore->tables, set) : 0;
    if (!require(reader, number && ARRAY_ROOM(restore->rows)) ||
        !expect(reader, number > restore->rows.count)) {
        return;
    }
    struct table *table = table_at(&restore->tables, number);
    if (require(reader, vg3_table_reserve(table, count))) {
        ARRAY_PUSH(restore->rows, positions);
        table->count = count;
        int component = 0;
        FOR_EACH_COMPONENT (component, set) {
            copy_state(table->columns[component], columns[component],
                       count * components->by_number[component]->size);
        }
    }
}

static void read_tables(struct reader *reader)
{
    const uint32_t count = take_count(reader, 14);
    bool *has_row = count > 0 ? calloc(reader->restore->instance_count + 1, sizeof *has_row) : NULL;
    if (count > 0 && !has_row) {
        REFUSE(reader, NO_MEMORY);
        return;
    }
    for (uint32_t at = 0; at < count && !reader->has_failed; at++) {
        read_table(reader, has_row);
    }
    free(has_row);
}

bool vg3_read_snapshot(struct restore *restore, const unsigned char *bytes, size_t size)
{
    struct reader reader = {restore, bytes, bytes + size, false};
    list_trees(&reader);
    read_header(&reader);
    read_variables(&reader);
    read_types(&reader);
    read_instances(&reader);
    read_tables(&reader);
    vg3_read_events(&reader);
    return expect(&reader, reader.next == reader.end);
}
