#include "core/spawn/free.h"

#include "core/events/events.h"
#include "core/objects/attachments.h"
#include "core/objects/components.h"
#include "core/space/cell_objects.h"
#include "core/space/grid_changes.h"

enum { MAX_NESTED_FREES = 100 };

void vg3_unlist(struct vg3_ofunc_object *object)
{
    struct instance *instance = instance_of(wake(object));
    if (UNLIKELY(instance->is_cell | instance->holds_grid)) {
        if (instance->is_cell) {
            vg3_empty_cell(vg3_find_cell(world_of(object), id_of(object)));
            return;
        }
        vg3_remove_grid(vg3_grid_held_by(world_of(object), id_of(object)));
    }
    if (instance->is_moving) {
        move_of(object)->mover = NULL;
    }
    vg3_leave_trees(object);
    if (instance->table) {
        vg3_drop_components(object);
    }
    if (instance->parent) {
        vg3_queue_death(object);
    }
    if (UNLIKELY(world_of(object)->attachments->all.count)) {
        vg3_remove_attachment(world_of(object)->attachments, id_of(object));
    }
    leave_list(instance);
    if (instance->is_pooled) {
        vg3_pool_release(&instance->type->pool, object);
    }
    *instance = (struct instance){0};
}

void VG3_ofunc_objlist_remove(struct vg3_ofunc *ofstruct, struct vg3_ofunc_object *objp)
{
    if (!objp || !is_alive(objp) || (instance_of(objp)->is_dying && instance_of(objp)->is_pooled)) {
        return;
    }
    if (world_of(objp) != ofstruct) {
        vg3_set_error(EINVAL, "objp is listed in another world; pass its own as ofstruct");
        return;
    }
    vg3_unlist(objp);
}

static void call_f_free(struct vg3_ofunc *world, void *vgame, struct vg3_ofunc_object *object)
{
    const uint32_t id = id_of(object);
    const uint32_t position = instance_of(object)->position;
    const bool is_cell = instance_of(object)->is_cell;
    if (type_of(object)->games_f_free) {
        type_of(object)->games_f_free(vgame, object);
    }
    if (UNLIKELY(is_cell)) {
        /* Its memory is still there, even if the f_free has changed the cell. */
        if (is_alive(object)) {
            vg3_unlist(object);
        }
        return;
    }
    /* Unless it is still listed, its memory is gone. */
    object = find_by_ref(world->instances, (struct instance_ref){id, position});
    if (object) {
        vg3_unlist(object);
    }
    vg3_sort_attached(world->attachments, id);
    /* A restore or a reload leaves attachments to the next step. */
    for (uint32_t next = 0; !world->is_locked && (next = first_attached(world->attachments, id));) {
        vg3_remove_attachment(world->attachments, next);
        VG3_free(vgame, find_listed(world, next));
    }
}

void VG3_free(void *vgame, struct vg3_ofunc_object *objp)
{
    if (!objp || !is_alive(objp) || instance_of(objp)->is_dying) {
        return;
    }
    struct vg3_ofunc *world = world_of(wake(objp));
    if (!type_of(objp)->games_f_free && !first_attached(world->attachments, id_of(objp))) {
        vg3_unlist(objp);
        return;
    }
    struct pending_frees *pending = world->pending_frees;
    /* A long chain, such as a snake whose segments each free the next, must not use up the stack.
     */
    if (pending->depth >= MAX_NESTED_FREES && ARRAY_ROOM(pending->ids)) {
        instance_of(objp)->is_dying = true;
        ARRAY_PUSH(pending->ids, id_of(objp));
        return;
    }
    if (!enter_callback(world)) {
        return;
    }
    instance_of(objp)->is_dying = true;
    pending->depth++;
    call_f_free(world, vgame, objp);
    while (pending->depth == 1 && pending->ids.count > 0) {
        struct vg3_ofunc_object *next = find_known(world, pending->ids.items[--pending->ids.count]);
        if (next && instance_of(next)->is_dying) {
            call_f_free(world, vgame, next);
        }
    }
    pending->depth--;
    leave_callback(world);
}

/* An f_free may change any grid, so each turn looks its grid up again. */
static void free_cells_of(const struct type *type, void *vgame, uint32_t last_id)
{
    const struct vg3_ofunc *world = type->world;
    for (uint32_t id = 0; (id = vg3_next_cell_of(type, id)) && id <= last_id;) {
        if (type->games_f_free) {
            VG3_free(vgame, vg3_stand_in(world, id));
        } else {
            vg3_empty_cell(vg3_find_cell(world, id));
        }
    }
}

static void free_all_of(const struct type *type, void *vgame)
{
    const uint32_t last_id = type->world->instances->last_id;
    free_cells_of(type, vgame, last_id);
    /* An f_free may free any other, so each turn starts again from the oldest. */
    for (uint32_t done = 0;;) {
        struct vg3_ofunc_object *object = type->oldest;
        while (object && id_of(object) <= done) {
            object = instance_of(object)->newer;
        }
        if (!object || id_of(object) > last_id) {
            return;
        }
        done = id_of(object);
        VG3_free(vgame, object);
    }
}

void VG3_ofunc_objlist_call_free(struct vg3_ofunc *ofstruct, void *vgame, const char *oid)
{
    if (!check_world(ofstruct)) {
        return;
    }
    if (oid) {
        const struct type *type = type_named(ofstruct, "oid", oid);
        if (type) {
            free_all_of(type, vgame);
        }
    } else {
        struct instance_list *list = ofstruct->instances;
        const size_t count = list->objects.count;
        list->iterations++;
        for (size_t at = 0; at < count; at++) {
            VG3_free(vgame, list->objects.items[at]);
        }
        list->iterations--;
    }
}
