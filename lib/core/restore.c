/* Changing a world into a snapshot that has been read. Managed instances that are in both stay
 * where they are, so going back a few steps costs about as much as one. */
#include "restore.h"

#include <stdlib.h>

static inline const unsigned char *record_after(const struct restoration *restoration,
                                                const struct saved_instance *saved)
{
    return saved->state + (saved->is_pooled
                               ? restoration->types.items[saved->type_number].state_size
                               : 4 + (size_t)load32(saved->state));
}

static void free_own_instances(const struct restoration *restoration)
{
    struct vg3_ofunc *world = restoration->world;
    for (size_t at = 0; at < world->registry.registered.count; at++) {
        const struct type *type = world->registry.registered.items[at];
        if (!type->is_managed && type->farewell) {
            VG3_ofunc_objlist_call_free(world, restoration->vgame, type->functions.oid);
        }
    }
}

/* Whether an instance's one entry only needs a new box. */
static inline bool keeps_entry(const struct restoration *restoration,
                               const struct instance *instance, const struct saved_instance *saved)
{
    return saved->entry_count == 1 && !instance->entry.next &&
           instance->entry.tree == restoration->trees.items[load32(saved->entries)];
}

/* Unlists what the snapshot does not have, and leaves the rest at the end of the roster's room.
 * Gives where they begin. */
static size_t keep_survivors(const struct restoration *restoration)
{
    struct roster *roster = &restoration->world->roster;
    const unsigned char *record = restoration->instances;
    size_t records_left = restoration->instance_count;
    size_t kept = 0;
    for (size_t at = 0; at < roster->objects.count; at++) {
        struct vg3_ofunc_object *object = roster->objects.items[at];
        if (!object) {
            continue;
        }
        const struct instance *instance = instance_of(object);
        struct saved_instance saved = {0};
        for (; records_left > 0 && saved.id < instance->entry.id &&
               load32(record) <= instance->entry.id;
             records_left--) {
            saved = saved_instance_at(record);
            record = record_after(restoration, &saved);
        }
        if (saved.id != instance->entry.id || !saved.is_pooled || !instance->is_pooled ||
            restoration->types.items[saved.type_number].type != instance->type) {
            vg3_unlist(object);
            continue;
        }
        if (UNLIKELY(!keeps_entry(restoration, instance, &saved))) {
            vg3_leave_trees(object);
        }
        roster->objects.items[kept++] = object;
    }
    const size_t first = restoration->instance_count - kept;
    memmove(roster->objects.items + first, roster->objects.items, kept * sizeof(void *));
    return first;
}

static inline void restore_entries(const struct restoration *restoration,
                                   struct vg3_ofunc_object *object,
                                   const struct saved_instance *saved)
{
    struct entry *entry = &instance_of(object)->entry;
    if (LIKELY(entry->tree)) {
        if (entry->tree->removed == entry) {
            entry->tree->removed = NULL;
        }
        const quad box = saved_box_at(saved->entries);
        if (quad_any(box ^ quad_at(&entry->box))) {
            move_entry(entry, box);
        }
        return;
    }
    for (const unsigned char *bytes = saved->entries; bytes < saved->state; bytes += ENTRY_BYTES) {
        vg3_add_entry(known_layer(restoration->trees.items[load32(bytes)], type_of(object)), object,
                      box_of_quad(saved_box_at(bytes)));
    }
}

static void clear_lists(struct vg3_ofunc *world)
{
    struct roster *roster = &world->roster;
    roster->objects.count = roster->ids.count = roster->runners.count = roster->gaps = 0;
    for (size_t at = 0; at < world->registry.types.count; at++) {
        struct type *type = world->registry.types.items[at];
        type->oldest = type->newest = NULL;
        type->population = 0;
        vg3_pool_recycle(&type->pool);
    }
}

static void restore_instances(struct restoration *restoration)
{
    struct vg3_ofunc *world = restoration->world;
    struct roster *roster = &world->roster;
    size_t survivor = keep_survivors(restoration);
    /* If nobody has come or gone, the lists are right as they are. */
    const bool must_list = survivor > 0 || roster->objects.count != restoration->instance_count;
    if (must_list) {
        clear_lists(world);
    }
    const unsigned char *record = restoration->instances;
    size_t loaded = 0;
    size_t upgraded = 0;
    for (size_t at = 0; at < restoration->instance_count; at++) {
        const struct saved_instance saved = saved_instance_at(record);
        const struct saved_type *saved_type = &restoration->types.items[saved.type_number];
        struct type *type = saved_type->type;
        struct vg3_ofunc_object *object = NULL;
        if (survivor < restoration->instance_count &&
            id_of(roster->objects.items[survivor]) == saved.id) {
            object = roster->objects.items[survivor++];
        } else {
            object = saved.is_pooled ? vg3_take_instance(&type->pool, &type->functions)
                                     : restoration->loaded.items[loaded++];
        }
        if (LIKELY(saved.is_pooled && !saved_type->needs_upgrade)) {
            copy_state((char *)object + STATE_OFFSET, saved.state, type->functions.state_size);
        } else if (saved.is_pooled) {
            copy_state((char *)object + STATE_OFFSET, restoration->upgraded.items + upgraded,
                       type->functions.state_size);
            upgraded += aligned_size(type->functions.state_size);
        }
        struct instance *instance = instance_of(object);
        object->subid = (unsigned short)(load32(record + 4) >> 16);
        object->drawlevel = (int)load32(record + 8);
        instance->parent = load32(record + 12);
        instance->slope =
            (struct slope){(uint16_t)load32(record + 16), (uint16_t)(load32(record + 16) >> 16)};
        instance->table = 0;
        if (must_list) {
            list_instance(type, object, saved.id);
        }
        restore_entries(restoration, object, &saved);
        record = record_after(restoration, &saved);
    }
    restoration->loaded.count = 0;
    roster->last_id = restoration->last_id;
}

static void restore_tables(struct restoration *restoration)
{
    struct vg3_ofunc *world = restoration->world;
    const struct tables old = world->components.tables;
    world->components.tables = restoration->tables;
    restoration->tables = old;
    for (uint32_t number = 1; number <= restoration->rows.count; number++) {
        const struct table *table = table_at(&world->components.tables, number);
        for (uint32_t row = 0; row < table->count; row++) {
            table->objects[row] =
                world->roster.objects
                    .items[load32(restoration->rows.items[number - 1] + 4 * (size_t)row)];
            instance_of(table->objects[row])->table = number;
            instance_of(table->objects[row])->row = row;
        }
    }
}

static bool is_dead_or_of(const struct vg3_ofunc *world, uint32_t id, const struct type *type)
{
    const struct vg3_ofunc_object *object = find_listed(world, id);
    return !object || type_of(object) == type;
}

static void restore_events(struct restoration *restoration)
{
    struct vg3_ofunc *world = restoration->world;
    struct events *events = &world->events;
    const struct events old = *events;
    *events = restoration->events;
    restoration->events = old;
    /* A damaged snapshot must not hand a subscriber an instance of another type. */
    size_t kept = 0;
    for (size_t at = 0; at < events->contacts.count; at++) {
        const struct contact contact = events->contacts.items[at];
        events->contacts.items[kept] = contact;
        kept += is_dead_or_of(world, contact.mover.id, contact.mover_type) &&
                is_dead_or_of(world, contact.struck.id, struck_type_of(&contact));
    }
    events->contacts.count = kept;
    vg3_index_contacts(events);
}

static void restore_world(struct restoration *restoration)
{
    struct vg3_ofunc *world = restoration->world;
    restore_instances(restoration);
    restore_tables(restoration);
    restore_events(restoration);
    for (size_t at = 0; at < world->variables.capacity; at++) {
        if (world->variables.slots[at]) {
            ((struct variable *)(void *)world->variables.slots[at])->value = 0;
        }
    }
    for (size_t at = 0; at < restoration->variables.count; at++) {
        restoration->variables.items[at].variable->value = restoration->variables.items[at].value;
    }
    world->step_count = restoration->step_count;
    world->random_state = restoration->random_state;
}

static void discard(struct restoration *restoration)
{
    for (size_t at = 0; at < restoration->loaded.count; at++) {
        struct vg3_ofunc_object *object = restoration->loaded.items[at];
        const struct type *type = type_of(object);
        instance_of(object)->type = NULL;
        if (type->farewell) {
            type->farewell(restoration->vgame, object);
        }
    }
    free(restoration->variables.items);
    free(restoration->types.items);
    free(restoration->trees.items);
    free(restoration->loaded.items);
    free(restoration->upgraded.items);
    free(restoration->rows.items);
    vg3_tables_free(&restoration->tables);
    vg3_events_free(&restoration->events);
}

/* Takes back what reading a snapshot has added to a world that then refused it. */
static void forget_additions(struct vg3_ofunc *world, size_t component_count, bool had_tree)
{
    struct components *components = &world->components;
    while (components->by_name.count > component_count) {
        vg3_name_remove(&components->by_name,
                        components->by_number[components->by_name.count - 1]->name);
    }
    if (!had_tree && world->trees && world->trees->is_worlds_own) {
        VG3_coll_q_free(world->trees);
    }
}

int VG3_restore(struct vg3_ofunc *ofstruct, void *vgame, const void *bytes, size_t size)
{
    if (!bytes) {
        return FAIL(IS_NULL("bytes"));
    }
    if (!vg3_check_idle(ofstruct, "VG3_restore") || !vg3_settle_components(&ofstruct->components)) {
        return -1;
    }
    struct restoration restoration = {.world = ofstruct, .vgame = vgame};
    const size_t component_count = ofstruct->components.by_name.count;
    const bool had_tree = ofstruct->trees != NULL;
    ofstruct->is_sealed = true;
    const bool is_sound = vg3_read_snapshot(&restoration, bytes, size);
    char reason[ERROR_TEXT_SIZE];
    const int errnum = is_sound ? 0 : VG3_errmsg(reason, sizeof reason);
    if (is_sound) {
        free_own_instances(&restoration);
        restore_world(&restoration);
    }
    discard(&restoration);
    ofstruct->is_sealed = false;
    if (is_sound) {
        return 0;
    }
    forget_additions(ofstruct, component_count, had_tree);
    /* The f_free of what was loaded in vain may have set errors of its own. */
    return FAIL(errnum, "%s", reason);
}
