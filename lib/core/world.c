/* A world's life and step. */
#include <stdlib.h>

#include "tree.h"

void vg3_refuse_closed(const struct vg3_ofunc *world)
{
    if (world) {
        vg3_set_error(
            EBUSY,
            "the world is being restored or reloaded; add nothing to it from f_free or f_load");
    } else {
        vg3_set_error(IS_NULL("ofstruct"));
    }
}

bool vg3_check_idle(const struct vg3_ofunc *world, const char *call)
{
    if (world && world->depth > 0) {
        vg3_set_error(
            EBUSY, "%s was called from one of the world's callbacks; call it between steps", call);
        return false;
    }
    return check_open(world);
}

int vg3_refuse_unlisted(const struct vg3_ofunc_object *object)
{
    return object ? FAIL(EINVAL, "objp is not in the instance list; insert it first, and do not "
                                 "use it once it is freed")
                  : FAIL(IS_NULL("objp"));
}

int vg3_refuse_placeless(const struct vg3_ofunc_object *object)
{
    return FAIL(EINVAL,
                "this \"%s\" is not in the main tree; spawn it with a size, or call VG3_place",
                type_of(object)->functions.oid);
}

struct vg3_ofunc *VG3_ofunc_new(void)
{
    struct vg3_ofunc *world = calloc(1, sizeof *world);
    if (!world) {
        return FAIL_NULL(NO_MEMORY);
    }
    world->spare_entries = vg3_pool_of(sizeof(struct entry));
    return world;
}

void VG3_ofunc_free(struct vg3_ofunc *ofstruct)
{
    if (!ofstruct || !vg3_check_idle(ofstruct, "VG3_ofunc_free")) {
        return;
    }
    vg3_abandon_trees(ofstruct);
    struct roster *roster = &ofstruct->roster;
    for (size_t at = 0; at < roster->objects.count; at++) {
        if (roster->objects.items[at]) {
            *instance_of(roster->objects.items[at]) = (struct instance){0};
        }
    }
    free(roster->objects.items);
    free(roster->ids.items);
    free(roster->runners.items);
    vg3_registry_free(&ofstruct->registry);
    free(ofstruct->audience.subscribers.items);
    vg3_events_free(&ofstruct->events);
    vg3_components_free(&ofstruct->components);
    vg3_names_free(&ofstruct->variables);
    vg3_pool_free(&ofstruct->spare_entries);
    free(ofstruct->doomed.items);
    free(ofstruct->obstacles.items);
    free(ofstruct->passings.items);
    free(ofstruct->spare_snapshot.bytes);
    free(ofstruct->sorted_names.items);
    free(ofstruct->sort_keys.items);
    free(ofstruct->shoved.items);
    free(ofstruct->bystanders.items);
    free(ofstruct);
}

int VG3_step(struct vg3_ofunc *ofstruct, void *vgame)
{
    if (!vg3_begin_pass(ofstruct)) {
        return -1;
    }
    const size_t type_count = ofstruct->registry.registered.count;
    for (size_t at = 0; at < type_count; at++) {
        const struct type *type = ofstruct->registry.registered.items[at];
        if (type->functions.f_manage) {
            type->functions.f_manage(vgame);
        }
    }
    vg3_run_instances(ofstruct, vgame);
    vg3_end_lifetimes(ofstruct, vgame);
    vg3_deliver_events(ofstruct, vgame);
    vg3_end_lifetimes(ofstruct, vgame);
    ofstruct->step_count++;
    vg3_end_pass(ofstruct);
    return 0;
}

uint64_t VG3_step_count(const struct vg3_ofunc *ofstruct)
{
    return ofstruct ? ofstruct->step_count : 0;
}

struct vg3_ofunc *VG3_world_of(const struct vg3_ofunc_object *objp)
{
    return check_listed(objp) ? world_of(objp) : NULL;
}

int VG3_observe(struct vg3_ofunc *ofstruct, const struct vg3_observer *observer)
{
    if (!ofstruct) {
        return FAIL(IS_NULL("ofstruct"));
    }
    ofstruct->observer = observer ? *observer : (struct vg3_observer){0};
    return 0;
}
