#include "core/snapshot/read.h"

#include "core/snapshot/placeholders.h"
#include "core/snapshot/read_components.h"
#include "core/snapshot/read_events.h"
#include "core/snapshot/read_grids.h"

static void read_header(struct reader *reader)
{
    struct restore *restore = reader->restore;
    if (take32(reader) != SNAPSHOT_MAGIC) {
        REFUSE(reader, EINVAL, "these bytes are no snapshot; pass what VG3_snapshot wrote");
    }
    const uint32_t version = take32(reader);
    restore->version = version & 0xffff;
    if (restore->version < 1 || restore->version > SNAPSHOT_VERSION ||
        version >> 16 != SNAPSHOT_BYTE_ORDER) {
        REFUSE(
            reader, ENOTSUP,
            "the snapshot is of format %u or of another byte order, and this library "
            "reads up to format %d; open it with the release and the kind of machine that wrote it",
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
        const char *name = vg3_take_name(reader);
        const int64_t value = (int64_t)take64(reader);
        struct variable *variable = reader->has_failed ? NULL : vg3_variable(restore->world, name);
        if (require(reader, variable)) {
            ARRAY_PUSH(restore->variables, (struct saved_variable){variable, value});
        }
    }
}

static struct state_change change_of(const struct saved_type *saved)
{
    return (struct state_change){&saved->layout, &saved->type->layout, saved->state_version,
                                 &saved->type->functions};
}

static void read_types(struct reader *reader)
{
    struct restore *restore = reader->restore;
    const uint32_t count = take_count(reader, 10);
    require(reader, ARRAY_RESERVE(restore->types, count));
    for (const char *previous = ""; restore->types.count < count && !reader->has_failed;) {
        ARRAY_PUSH(restore->types, (struct saved_type){.name = vg3_take_name(reader)});
        struct saved_type *saved = &restore->types.items[restore->types.count - 1];
        saved->layout.size = take32(reader);
        saved->state_version = take32(reader);
        vg3_take_fields(reader, &saved->layout);
        if (!expect(reader, saved->name && strcmp(previous, saved->name) < 0) ||
            (restore->makes_placeholders &&
             !require(reader, vg3_add_placeholder(restore->world, saved)))) {
            return;
        }
        if (is_named(VGAG3_GRID_TYPE, saved->name)) {
            require(reader, vg3_find_type(restore->world, "", saved->name));
        }
        if ((saved->type = name_map_find(&restore->world->registry->by_name, saved->name))) {
            const struct state_change change = change_of(saved);
            saved->conversion = vg3_conversion_of(&change);
        }
        previous = saved->name;
    }
}

/* Adds the world's trees that are not listed yet. */
static void list_trees(struct reader *reader)
{
    struct restore *restore = reader->restore;
    const size_t listed = restore->trees.count;
    for (struct vg3_quadtree *tree = listed ? restore->trees.items[listed - 1]->next
                                            : main_tree(restore->world);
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
    if (UNLIKELY(tree_number >= restore->trees.count) && restore->makes_placeholders &&
        require(reader, vg3_add_placeholder_trees(restore->world, tree_number + (size_t)1))) {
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

static void convert_state(struct reader *reader, const struct saved_type *saved,
                          const unsigned char *old_state)
{
    struct restore *restore = reader->restore;
    const struct state_change change = change_of(saved);
    const struct field *misfit =
        saved->conversion == BY_NAME
            ? vg3_convert(change.new_layout, NULL, change.old_layout, old_state)
            : NULL;
    /* Both states are aligned for the game's code; the old one is copied behind the new. */
    const size_t start = restore->upgraded.count;
    const size_t room = aligned_size(change.new_layout->size);
    if (require(reader, !misfit || vg3_refuse_misfit(saved->name, misfit) == 0) &&
        saved->conversion != NO_CONVERSION &&
        require(reader, ARRAY_RESERVE(restore->upgraded, start + room + saved->layout.size + 1))) {
        unsigned char *state = memset(restore->upgraded.items + start, 0, room);
        memcpy(state + room, old_state, saved->layout.size);
        restore->upgraded.count += room;
        if (vg3_convert_state(&change, saved->conversion, state, state + room)) {
            return;
        }
    }
    REFUSE(reader, ENOTSUP,
           "the snapshot has \"%s\" at state version %u with %lu bytes, and it now has version %u "
           "with %lu; give the type an f_upgrade that takes those",
           saved->name, saved->state_version, (unsigned long)saved->layout.size,
           change.functions->state_version, (unsigned long)change.new_layout->size);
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
        if (saved->pooled_count == 0) {
            continue;
        }
        struct pool *pool = &saved->type->pool;
        if (!vg3_can_create(&saved->type->functions)) {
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
    require(reader, !reader->has_failed && vg3_list_reserve(world->instances, count + 1) &&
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
        if (!head || !take(reader, load32(head + 20) & ENTRY_COUNT_MASK, ENTRY_BYTES) ||
            !take(reader, (load32(head + 20) & HAS_ORIGIN) != 0, ORIGIN_BYTES)) {
            return;
        }
        const struct saved_instance saved = saved_instance_at(head);
        if (!expect(reader, (saved.id > previous_id) & (saved.id <= restore->last_id) &
                                (saved.type_number < restore->types.count))) {
            return;
        }
        previous_id = saved.id;
        struct saved_type *type = &restore->types.items[saved.type_number];
        if (UNLIKELY(!type->type || !type->type->is_registered)) {
            REFUSE(reader, ENOENT,
                   "the snapshot needs the type \"%s\"; register it, or load its plug-in",
                   type->name);
            return;
        }
        check_entries(reader, &saved, type->type);
        further_entries += MAX(saved.entry_count, 1) - 1;
        restore->children += load32(head + 12) != 0;
        type->pooled_count += saved.is_pooled;
        if (UNLIKELY(!saved.is_pooled)) {
            load_own(reader, type);
        } else if (take(reader, 1, (uint32_t)type->layout.size) &&
                   UNLIKELY(type->conversion != SAME_BYTES)) {
            convert_state(reader, type, saved.state);
        }
    }
    reserve_instances(reader, further_entries);
}

/* Each comes before its own attachments and after its older siblings, so there is no circle. */
static void read_attachments(struct reader *reader)
{
    struct attachments *attachments = &reader->restore->attachments;
    const uint32_t size = take32(reader);
    for (uint32_t at = 0; at < size / ATTACHMENT_BYTES && !reader->has_failed; at++) {
        const uint32_t id = take32(reader);
        const uint32_t parent = take32(reader);
        const int x = (int)take32(reader);
        const int y = (int)take32(reader);
        const struct attachment *holder = find_attachment(attachments, parent);
        if (expect(reader,
                   id && parent && id != parent && MAX(id, parent) <= reader->restore->last_id &&
                       !find_attachment(attachments, id) && (!holder || holder->newest < id)) &&
            require(reader, vg3_reserve_attachment(attachments))) {
            vg3_add_attachment(attachments, id, parent, (struct vg3_point){x, y});
        }
    }
    expect(reader, size % ATTACHMENT_BYTES == 0);
}

/* What only some worlds have comes last, each part with a tag and its size. */
static void read_sections(struct reader *reader)
{
    for (uint32_t tag = 0;
         reader->restore->version > 1 && (tag = take32(reader)) != LAST_SECTION;) {
        if (tag == ATTACHMENT_SECTION) {
            read_attachments(reader);
        } else if (tag == GRID_SECTION) {
            const uint32_t size = take_count(reader, 1);
            const unsigned char *end = reader->next + size;
            vg3_read_grids(reader);
            expect(reader, reader->next == end);
        } else if (take(reader, 1, take32(reader))) {
            REFUSE(reader, ENOTSUP,
                   "the snapshot has a part %08x of a later format; open it with the release that "
                   "wrote it",
                   tag);
        }
    }
}

bool vg3_read_snapshot(struct restore *restore, const unsigned char *bytes, size_t size)
{
    struct reader reader = {restore, bytes, bytes + size, false};
    list_trees(&reader);
    read_header(&reader);
    read_variables(&reader);
    read_types(&reader);
    read_instances(&reader);
    vg3_read_components(&reader);
    vg3_read_events(&reader);
    read_sections(&reader);
    return expect(&reader, reader.next == reader.end);
}
