/* Listing and unlisting instances. */
#include <limits.h>

#include "stepper.h"

struct vg3_ofunc_object *vg3_roster_find(const struct roster *roster, uint32_t id)
{
    const uint32_t *ids = roster->ids.items;
    const size_t count = roster->ids.count;
    if (count == 0 || id < ids[0] || id > ids[count - 1]) {
        return NULL;
    }
    /* Ids differ by at least 1, which leaves one position where no gaps have been compacted. */
    const size_t last = MIN(id - ids[0], count - 1);
    size_t first = count - 1 - MIN(ids[count - 1] - id, count - 1);
    if (ids[last] == id) {
        first = last;
    }
    if (ids[first] != id) {
        for (size_t span = last - first + 1; span > 1; span -= span / 2) {
            first += ids[first + span / 2] <= id ? span / 2 : 0;
        }
    }
    return ids[first] == id ? roster->objects.items[first] : NULL;
}

bool vg3_roster_reserve(struct roster *roster, size_t total, size_t runners)
{
    return ARRAY_RESERVE(roster->objects, total) && ARRAY_RESERVE(roster->ids, total) &&
           ARRAY_RESERVE(roster->runners, runners);
}

void vg3_roster_compact(struct roster *roster)
{
    if (roster->gaps == 0) {
        return;
    }
    uint32_t kept = 0;
    size_t runner = 0;
    size_t kept_runners = 0;
    for (size_t at = 0; at < roster->objects.count; at++) {
        struct vg3_ofunc_object *object = roster->objects.items[at];
        const bool runs = runner < roster->runners.count && roster->runners.items[runner] == at;
        runner += runs;
        if (!object) {
            continue;
        }
        if (runs) {
            roster->runners.items[kept_runners++] = kept;
        }
        if (kept != at) {
            roster->objects.items[kept] = object;
            roster->ids.items[kept] = roster->ids.items[at];
            instance_of(object)->position = kept;
        }
        kept++;
    }
    roster->objects.count = roster->ids.count = kept;
    roster->runners.count = kept_runners;
    roster->gaps = 0;
}

void vg3_roster_tidy(struct roster *roster)
{
    if (UNLIKELY(roster->gaps > roster->objects.count / 2 + 16) && roster->walkers == 0) {
        vg3_roster_compact(roster);
    }
}

bool vg3_prepare_listing(struct type *type)
{
    struct roster *roster = &type->world->roster;
    if (UNLIKELY(roster->last_id == UINT_MAX)) {
        vg3_set_error(EOVERFLOW, "this world has used up its instance ids; start a new world");
        return false;
    }
    vg3_roster_tidy(roster);
    return vg3_roster_reserve(roster, roster->objects.count + 1,
                              roster->runners.count + (type->functions.f_run != NULL));
}

void vg3_unlist(struct vg3_ofunc_object *object)
{
    struct instance *instance = instance_of(object);
    struct type *type = instance->type;
    struct vg3_ofunc *world = type->world;
    if (instance->is_moving) {
        move_of(object)->mover = NULL;
    }
    vg3_leave_trees(object);
    if (instance->table) {
        vg3_drop_components(object);
    }
    if (instance->parent) {
        vg3_announce_death(object);
    }
    world->roster.objects.items[instance->position] = NULL;
    world->roster.gaps++;
    *(instance->older ? &instance_of(instance->older)->newer : &type->oldest) = instance->newer;
    *(instance->newer ? &instance_of(instance->newer)->older : &type->newest) = instance->older;
    type->population--;
    if (instance->is_pooled) {
        vg3_pool_release(&type->pool, object);
    }
    *instance = (struct instance){0};
}

void vg3_transplant(struct vg3_ofunc_object *from, struct vg3_ofunc_object *object)
{
    struct instance *instance = instance_of(object);
    struct type *type = type_of(from);
    *instance = *instance_of(from);
    object->subid = from->subid;
    object->drawlevel = from->drawlevel;
    object->instanceid = from->instanceid;
    type->world->roster.objects.items[instance->position] = object;
    *(instance->older ? &instance_of(instance->older)->newer : &type->oldest) = object;
    *(instance->newer ? &instance_of(instance->newer)->older : &type->newest) = object;
    if (instance->table) {
        table_at(&type->world->components.tables, instance->table)->objects[instance->row] = object;
    }
    vg3_transplant_entries(from, object);
}

int VG3_ofunc_objlist_insert(struct vg3_ofunc *ofstruct, struct vg3_ofunc_object *objp)
{
    if (!objp) {
        return FAIL(IS_NULL("objp"));
    }
    struct type *type = check_open(ofstruct) ? type_named(ofstruct, "objp->oid", objp->oid) : NULL;
    if (!type) {
        return -1;
    }
    if (is_listed(objp)) {
        return FAIL(EEXIST, "this \"%s\" is listed already; insert an instance once", objp->oid);
    }
    if (type->is_managed) {
        return FAIL(EINVAL, "\"%s\" is a managed type; make its instances with VG3_spawn",
                    objp->oid);
    }
    if (!vg3_prepare_listing(type)) {
        return -1;
    }
    *instance_of(objp) = (struct instance){0};
    list_instance(type, objp, ++ofstruct->roster.last_id);
    return 0;
}

void VG3_ofunc_objlist_remove(struct vg3_ofunc *ofstruct, struct vg3_ofunc_object *objp)
{
    if (!objp || !is_listed(objp) ||
        (instance_of(objp)->is_dying && instance_of(objp)->is_pooled)) {
        return;
    }
    if (world_of(objp) != ofstruct) {
        vg3_set_error(EINVAL, "objp is listed in another world; pass its own as ofstruct");
        return;
    }
    vg3_unlist(objp);
}

struct vg3_ofunc_object *VG3_ofunc_objlist_find_id(struct vg3_ofunc *ofstruct,
                                                   unsigned int instanceid)
{
    if (!ofstruct) {
        return FAIL_NULL(IS_NULL("ofstruct"));
    }
    struct vg3_ofunc_object *object = find_listed(ofstruct, instanceid);
    return object && !instance_of(object)->is_dying ? object : NULL;
}
