/* Changing a world into a snapshot that has been read. Managed instances that are in both stay
 * where they are, so going back a few steps costs about as much as one. */
#include "core/snapshot/restore.h"

#include "core/motion/round.h"
#include "core/objects/component_layouts.h"
#include "core/snapshot/read.h"
#include "core/snapshot/read_grids.h"
#include "core/snapshot/sleepers.h"
#include "core/space/cell_objects.h"
#include "core/spawn/free.h"

static void free_own_instances(const struct restore *restore)
{
    struct vg3_ofunc *world = restore->world;
    for (size_t at = 0; at < world->registry->registered.count; at++) {
        const struct type *type = world->registry->registered.items[at];
        if (!type->is_managed && type->games_f_free) {
            VG3_ofunc_objlist_call_free(world, restore->vgame, type->functions.oid);
        }
    }
}

/* Whether an instance's one entry only needs a new box. */
static inline bool keeps_entry(const struct restore *restore, const struct instance *instance,
                               const struct saved_instance *saved)
{
    return saved->entry_count == 1 && !instance->entry.next &&
           instance->entry.tree == restore->trees.items[load32(saved->entries)];
}

/* Unlists what the snapshot does not have, and leaves the rest at the end of the list's room.
 * Returns where they begin. */
static size_t keep_common_instances(const struct restore *restore)
{
    struct instance_list *list = restore->world->instances;
    const unsigned char *record = restore->instances;
    size_t records_left = restore->instance_count;
    size_t kept = 0;
    for (size_t at = 0; at < list->objects.count; at++) {
        struct vg3_ofunc_object *object = list->objects.items[at];
        if (!object) {
            continue;
        }
        const struct instance *instance = instance_of(object);
        struct saved_instance saved = {0};
        for (; records_left > 0 && saved.id < instance->entry.id &&
               load32(record) <= instance->entry.id;
             records_left--) {
            saved = saved_instance_at(record);
            record = record_after(restore, &saved);
        }
        if (saved.id != instance->entry.id || !saved.is_pooled || !instance->is_pooled ||
            restore->types.items[saved.type_number].type != instance->type) {
            vg3_unlist(object);
            continue;
        }
        if (UNLIKELY(!keeps_entry(restore, instance, &saved))) {
            vg3_leave_trees(object);
        }
        list->objects.items[kept++] = object;
    }
    const size_t first = restore->instance_count - kept;
    memmove(list->objects.items + first, list->objects.items, kept * sizeof(void *));
    return first;
}

static inline void restore_entries(const struct restore *restore, struct vg3_ofunc_object *object,
                                   const struct saved_instance *saved)
{
    struct entry *entry = &instance_of(object)->entry;
    if (LIKELY(entry->tree)) {
        if (entry->tree->removed == entry) {
            entry->tree->removed = NULL;
        }
        const vec4 box = saved_box_at(saved->entries);
        if (vec4_any(box ^ vec4_load(&entry->item.box))) {
            move_entry(entry, box);
        }
        return;
    }
    for (const unsigned char *bytes = saved->entries; bytes < saved->origin; bytes += ENTRY_BYTES) {
        vg3_add_entry(known_layer(restore->trees.items[load32(bytes)], type_of(object)), object,
                      box_of_vec4(saved_box_at(bytes)));
    }
}

static void clear_lists(struct vg3_ofunc *world)
{
    struct instance_list *list = world->instances;
    list->objects.count = list->ids.count = list->gaps = 0;
    list->runners.count = list->movers.count = list->chasers.count = 0;
    for (size_t at = 0; at < world->registry->types.count; at++) {
        struct type *type = world->registry->types.items[at];
        type->oldest = type->newest = NULL;
        type->instance_count = 0;
        vg3_pool_recycle(&type->pool);
    }
}

static void restore_instances(struct restore *restore)
{
    struct vg3_ofunc *world = restore->world;
    struct instance_list *list = world->instances;
    size_t kept = keep_common_instances(restore);
    /* If nobody has come or gone, the lists are right as they are. */
    const bool must_list = kept > 0 || list->objects.count != restore->instance_count;
    if (must_list) {
        clear_lists(world);
    }
    const unsigned char *record = restore->instances;
    size_t loaded = 0;
    size_t upgraded = 0;
    for (size_t at = 0; at < restore->instance_count; at++) {
        const struct saved_instance saved = saved_instance_at(record);
        const struct saved_type *saved_type = &restore->types.items[saved.type_number];
        struct type *type = saved_type->type;
        struct vg3_ofunc_object *object = NULL;
        if (kept < restore->instance_count && id_of(list->objects.items[kept]) == saved.id) {
            object = list->objects.items[kept++];
        } else {
            object = saved.is_pooled ? vg3_take_instance(&type->pool, &type->functions)
                                     : restore->loaded.items[loaded++];
        }
        if (LIKELY(saved.is_pooled && saved_type->conversion == SAME_BYTES)) {
            copy_state((char *)object + STATE_OFFSET, saved.state, type->functions.state_size);
        } else if (saved.is_pooled) {
            copy_state((char *)object + STATE_OFFSET, restore->upgraded.items + upgraded,
                       type->functions.state_size);
            upgraded += aligned_size(type->functions.state_size);
        }
        struct instance *instance = instance_of(object);
        object->subid = (unsigned short)(load32(record + 4) >> 16);
        object->drawlevel = (int)load32(record + 8);
        instance->parent = load32(record + 12);
        const struct slope slope = {(uint16_t)load32(record + 16),
                                    (uint16_t)(load32(record + 16) >> 16)};
        if (UNLIKELY(is_sloped(slope) != is_sloped(instance->slope))) {
            note_new_shape(instance);
        }
        instance->slope = slope;
        world->has_had_shapes |= is_sloped(slope);
        instance->shape_kind = load32(record + 20) >> SHAPE_KIND_SHIFT & 1;
        instance->origin = saved.origin != saved.state ? load64(saved.origin) : 0;
        instance->table = 0;
        if (must_list) {
            list_instance(type, object, saved.id);
        }
        restore_entries(restore, object, &saved);
        record = record_after(restore, &saved);
    }
    restore->loaded.count = 0;
    list->last_id = restore->last_id;
}

static void restore_tables(struct restore *restore)
{
    struct vg3_ofunc *world = restore->world;
    const struct tables old = world->components->tables;
    world->components->tables = restore->tables;
    restore->tables = old;
    for (uint32_t number = 1; number <= restore->rows.count; number++) {
        const struct table *table = table_at(&world->components->tables, number);
        for (uint32_t row = 0; row < table->count; row++) {
            table->objects[row] =
                world->instances->objects
                    .items[load32(restore->rows.items[number - 1] + 4 * (size_t)row)];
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

static void restore_events(struct restore *restore)
{
    struct vg3_ofunc *world = restore->world;
    struct events *events = world->events;
    const struct events old = *events;
    *events = restore->events;
    restore->events = old;
    const struct clock old_clock = *world->clock;
    *world->clock = restore->clock;
    restore->clock = old_clock;
    /* A damaged snapshot must not hand a subscriber an instance of another type. */
    for (size_t at = 0; at < events->contacts.all.count; at++) {
        struct contact *contact = &events->contacts.all.items[at];
        contact->is_ending = !is_dead_or_of(world, contact->mover.id, contact->mover_type) ||
                             !is_dead_or_of(world, contact->struck.id, struck_type_of(contact));
    }
    vg3_drop_ended_contacts(&events->contacts);
}

static void restore_world(struct restore *restore)
{
    struct vg3_ofunc *world = restore->world;
    vg3_release_stand_ins(world->grids);
    restore_instances(restore);
    vg3_restore_grids(restore);
    restore_tables(restore);
    vg3_tidy_tables(world->components);
    for (size_t at = 0; at < restore->components.count; at++) {
        const struct saved_component *saved = &restore->components.items[at];
        if (saved->needs_conversion) {
            vg3_note_conversion(world->components, saved->component, &saved->layout,
                                &saved->component->layout);
        }
    }
    restore_events(restore);
    const struct attachments attachments = *world->attachments;
    *world->attachments = restore->attachments;
    restore->attachments = attachments;
    const struct name_map *variables = &world->variables->by_name;
    for (size_t at = 0; at < variables->entries.count; at++) {
        ((struct variable *)variables->entries.items[at].value)->value = 0;
    }
    for (size_t at = 0; at < restore->variables.count; at++) {
        restore->variables.items[at].variable->value = restore->variables.items[at].value;
    }
    world->variables->random_state = restore->random_state;
}

static void discard(struct restore *restore)
{
    for (size_t at = 0; at < restore->loaded.count; at++) {
        struct vg3_ofunc_object *object = restore->loaded.items[at];
        const struct type *type = type_of(object);
        instance_of(object)->type = NULL;
        if (type->games_f_free) {
            type->games_f_free(restore->vgame, object);
        }
    }
    for (size_t at = 0; at < restore->types.count; at++) {
        layout_free(&restore->types.items[at].layout);
    }
    for (size_t at = 0; at < restore->components.count; at++) {
        layout_free(&restore->components.items[at].layout);
    }
    free(restore->components.items);
    vg3_discard_grids(restore);
    free(restore->variables.items);
    free(restore->types.items);
    free(restore->trees.items);
    free(restore->loaded.items);
    free(restore->upgraded.items);
    free(restore->rows.items);
    vg3_tables_free(&restore->tables);
    vg3_clock_free(&restore->clock);
    vg3_events_free(&restore->events);
    vg3_attachments_free(&restore->attachments);
}

/* Takes back what reading a snapshot has added to a world that then refused it. */
static void forget_additions(struct vg3_ofunc *world, size_t component_count, bool had_tree)
{
    vg3_remove_components(world->components, component_count);
    if (!had_tree && world->space->trees && world->space->trees->is_owned_by_world) {
        VG3_coll_q_free(world->space->trees);
    }
}

/* The rows of a component that has got the saved layout can no longer be moved, which freeing an
 * instance would do. They are about to be replaced, so their instances just let go of them. */
static void leave_outdated_tables(const struct restore *restore)
{
    uint64_t adopted = 0;
    for (size_t at = 0; at < restore->components.count; at++) {
        const struct saved_component *saved = &restore->components.items[at];
        adopted |= (uint64_t)saved->is_adopted << saved->component->number;
    }
    struct tables *tables = &restore->world->components->tables;
    for (size_t at = 0; adopted && at < tables->all.count; at++) {
        struct table *table = tables->all.items[at];
        tables->filled -= (table->set & adopted) && table->count > 0;
        while ((table->set & adopted) && table->count > 0) {
            instance_of(table->objects[--table->count])->table = 0;
        }
    }
}

static void undo_adoptions(struct restore *restore)
{
    for (size_t at = 0; at < restore->components.count; at++) {
        struct saved_component *saved = &restore->components.items[at];
        if (saved->is_adopted) {
            swap_layouts(&saved->layout, &saved->component->layout);
        }
    }
}

int vg3_restore(struct vg3_ofunc *world, void *vgame, const void *bytes, size_t size,
                bool makes_placeholders)
{
    if (!bytes) {
        return FAIL(IS_NULL("bytes"));
    }
    if (!vg3_check_idle(world, "VG3_restore") || !vg3_apply_component_changes(world->components)) {
        return -1;
    }
    vg3_forget_sleepers(world);
    struct restore restore = {
        .world = world, .vgame = vgame, .makes_placeholders = makes_placeholders};
    const size_t component_count = world->components->by_name.entries.count;
    const bool had_tree = world->space->trees != NULL;
    world->is_locked = true;
    const bool is_valid = vg3_read_snapshot(&restore, bytes, size);
    char reason[ERROR_TEXT_SIZE];
    const int errnum = is_valid ? 0 : VG3_errmsg(reason, sizeof reason);
    if (is_valid) {
        vg3_end_round(world);
        vg3_detach_grids(world);
        leave_outdated_tables(&restore);
        free_own_instances(&restore);
        restore_world(&restore);
    } else {
        undo_adoptions(&restore);
    }
    discard(&restore);
    world->is_locked = false;
    vg3_drop_zero_variables(world->variables);
    if (is_valid) {
        return 0;
    }
    forget_additions(world, component_count, had_tree);
    /* The f_free of what was loaded in vain may have set errors of its own. */
    return FAIL(errnum, "%s", reason);
}

int VG3_restore(struct vg3_ofunc *ofstruct, void *vgame, const void *bytes, size_t size)
{
    return vg3_restore(ofstruct, vgame, bytes, size, false);
}
