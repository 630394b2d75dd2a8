#include "host/level/spawn.h"

#include "host/base/ascii.h"
#include "host/level/level_check.h"
#include "host/level/level_grids.h"
#include "host/level/origin.h"

#include <errno.h>
#include <stdlib.h>

struct spawner {
    struct describer describer;
    void *vgame;
    struct vg3_ofunc *world;
    unsigned int *ids; /* by placement; 0 until it is spawned */
    unsigned int first_id;
    const struct vg3_spawn *replaced; /* the instance that is being respawned, or NULL */
    int picture_component;            /* -1 until it is needed */
};

static const struct vg3_ofunc_objfunc *type_of(const struct spawner *spawner, size_t index)
{
    return spawner->describer
        .types[spawner->describer.level->placements.items[index].blueprint->index];
}

/* Whether a placement becomes an instance. */
static bool is_spawned(const struct spawner *spawner, size_t index)
{
    const struct describer *describer = &spawner->describer;
    return type_of(spawner, index) && !describer->level->placements.items[index].blueprint->grid &&
           !(describer->is_left_out && describer->is_left_out[index]);
}

static struct vg3_spawn spawn_of(const struct spawner *spawner, size_t index)
{
    const struct describer *describer = &spawner->describer;
    struct vg3_spawn spawn = vg3_describe(describer, &describer->level->placements.items[index]);
    if (spawner->replaced) {
        spawn.rect = spawner->replaced->rect;
        spawn.slope = spawner->replaced->slope;
        spawn.parent = spawner->replaced->parent;
        spawn.origin = spawner->replaced->origin;
    }
    return spawn;
}

/* Adds the object's place in the level to the last error, and returns -1. */
static int fail_at(const struct placement *placement)
{
    char cause[1024];
    const int errnum = VG3_errmsg(cause, sizeof cause);
    return vg3_level_error(errnum ? errnum : EINVAL, location_of(placement),
                           "cannot spawn the %s at %d,%d: %s", placement->blueprint->type,
                           placement->rect.x, placement->rect.y,
                           errnum ? cause : "its type refused");
}

/* A tile keeps its picture unless its type draws it. What is hidden in the editor and never runs,
 * such as a layer of collision boxes, stays hidden. */
static int choose_picture(struct spawner *spawner, size_t index, struct vg3_ofunc_object *objp)
{
    const struct placement *placement = &spawner->describer.level->placements.items[index];
    const struct vg3_ofunc_objfunc *type = type_of(spawner, index);
    if ((placement->blueprint->from_tile && !type->f_draw && !type->sprite) ||
        (placement->blueprint->hidden && !type->f_run && !type->moves)) {
        objp->drawlevel = VGAG3_HIDDEN;
    }
    if (objp->drawlevel != VGAG3_HIDDEN || !placement->blueprint->has_picture ||
        placement->blueprint->hidden) {
        return 0;
    }
    if (spawner->picture_component < 0) {
        spawner->picture_component = vg3_picture_component(spawner->world);
    }
    return vg3_attach_picture(objp, spawner->picture_component, placement->blueprint->picture);
}

/* Makes the instance of a placement. A managed one still lacks its `f_init`. */
static int create(struct spawner *spawner, size_t index)
{
    const struct vg3_spawn spawn = spawn_of(spawner, index);
    struct vg3_ofunc_object *objp = type_of(spawner, index)->f_new
                                        ? VG3_spawn(spawner->vgame, spawner->world, &spawn)
                                        : VG3_create(spawner->world, &spawn);
    if (!objp) {
        return fail_at(&spawner->describer.level->placements.items[index]);
    }
    VG3_set_origin(objp, spawn.origin); /* an `f_new` need not pass it on */
    spawner->ids[index] = objp->instanceid;
    spawner->first_id = spawner->first_id ? spawner->first_id : objp->instanceid;
    return 0;
}

/* Returns an object that this one refers to and that is still to be spawned, or NULL. */
static const struct placement *unspawned_reference(const struct spawner *spawner, size_t index)
{
    const struct vg3_level *level = spawner->describer.level;
    const struct properties *properties = &level->placements.items[index].blueprint->properties;
    for (size_t number = 0; number < properties->count; number++) {
        const struct placement *target = vg3_referenced_object(level, &properties->items[number]);
        const size_t at = target ? (size_t)(target - level->placements.items) : 0;
        if (target && is_spawned(spawner, at) && !spawner->ids[at]) {
            return target;
        }
    }
    return NULL;
}

/* An `f_new` gets its properties at once, so whatever they refer to goes first. */
static int create_waiting(struct spawner *spawner, size_t waiting)
{
    const struct vg3_level *level = spawner->describer.level;
    size_t *stack = calloc(waiting, sizeof *stack);
    int result = stack ? 0 : -1;
    if (!stack) {
        vg3_level_no_memory(level->files.items[0]);
    }
    for (size_t index = 0; result == 0 && index < level->placements.count; index++) {
        size_t depth = 0;
        if (is_spawned(spawner, index) && !spawner->ids[index]) {
            stack[depth++] = index;
        }
        while (result == 0 && depth > 0) {
            const struct placement *target = unspawned_reference(spawner, stack[depth - 1]);
            if (!target) {
                result = create(spawner, stack[--depth]);
            } else if (depth < waiting) {
                stack[depth++] = (size_t)(target - level->placements.items);
            } else {
                result = vg3_level_error(EINVAL, location_of(target),
                                         "this %s is in a circle of references among types with an "
                                         "f_new; make one of them a managed type",
                                         target->blueprint->type);
            }
        }
    }
    free(stack);
    return result;
}

/* Any `f_init` may free an instance, so it is looked up again after each. */
static int complete(struct spawner *spawner, size_t index)
{
    const struct placement *placement = &spawner->describer.level->placements.items[index];
    const struct vg3_ofunc_objfunc *type = type_of(spawner, index);
    struct vg3_ofunc_object *objp;
    if (type->f_init && !type->f_new &&
        (objp = VG3_ofunc_objlist_find_id(spawner->world, spawner->ids[index]))) {
        const struct vg3_spawn spawn = spawn_of(spawner, index);
        const int result = VG3_init(spawner->vgame, objp, &spawn);
        if (result != 0 && result != VGAG3_DECLINE) {
            return fail_at(placement);
        }
    }
    if ((placement->blueprint->from_tile || placement->blueprint->hidden) &&
        (objp = VG3_ofunc_objlist_find_id(spawner->world, spawner->ids[index])) &&
        choose_picture(spawner, index, objp) != 0) {
        return fail_at(placement);
    }
    return 0;
}

static int spawn_all(struct spawner *spawner)
{
    const struct vg3_level *level = spawner->describer.level;
    if (vg3_spawn_grids(&spawner->describer, spawner->world, &spawner->first_id) != 0) {
        return -1;
    }
    size_t waiting = 0;
    for (size_t index = 0; index < level->placements.count; index++) {
        const struct vg3_ofunc_objfunc *type =
            is_spawned(spawner, index) ? type_of(spawner, index) : NULL;
        if (type && type->f_new && unspawned_reference(spawner, index)) {
            waiting++;
        } else if (type && create(spawner, index) != 0) {
            return -1;
        }
    }
    if (waiting > 0 && create_waiting(spawner, waiting) != 0) {
        return -1;
    }
    for (size_t index = 0; index < level->placements.count; index++) {
        if (is_spawned(spawner, index) && complete(spawner, index) != 0) {
            return -1;
        }
    }
    return 0;
}

static void free_by_id(const struct spawner *spawner, unsigned int id)
{
    if (!VG3_cell_of(spawner->world, id, NULL)) { /* a cell goes with its grid */
        VG3_free(spawner->vgame, VG3_ofunc_objlist_find_id(spawner->world, id));
    }
}

/* Frees the level's instances, and then what those have spawned. */
static void free_spawned(const struct spawner *spawner)
{
    for (size_t index = spawner->describer.level->placements.count; index-- > 0;) {
        if (is_spawned(spawner, index)) {
            free_by_id(spawner, spawner->ids[index]);
        }
    }
    const int count = VG3_query_all(spawner->world, NULL, NULL, 0);
    unsigned int *ids = spawner->first_id && count > 0 ? calloc((size_t)count, sizeof *ids) : NULL;
    if (ids && VG3_query_all(spawner->world, NULL, ids, count) == count) {
        for (int index = count; index-- > 0 && ids[index] >= spawner->first_id;) {
            free_by_id(spawner, ids[index]);
        }
    }
    free(ids);
}

/* A snapshot also undoes what the types did to variables, timers and random numbers. There is none
 * inside a callback, or of instances that cannot be saved. */
static int spawn_or_undo(struct spawner *spawner)
{
    struct vg3_snapshot before = {0};
    const bool can_restore = VG3_snapshot(spawner->world, &before) == 0;
    int result = -1;
    if (!can_restore && VG3_errmsg(NULL, 0) == ENOMEM) {
        vg3_level_no_memory(spawner->describer.level->files.items[0]);
    } else {
        VG3_seterror(0, "");
        result = spawn_all(spawner);
        char text[2048];
        const int errnum = VG3_errmsg(text, sizeof text);
        if (result != 0 && (!can_restore || VG3_restore(spawner->world, spawner->vgame,
                                                        before.bytes, before.size) != 0)) {
            free_spawned(spawner);
        }
        VG3_seterror(errnum, text);
    }
    VG3_snapshot_free(&before);
    return result;
}

int vg3_level_spawn_but(struct vg3_level *level, void *vgame, struct vg3_ofunc *ofstruct,
                        const struct left_out *left_out)
{
    struct spawner spawner = {.vgame = vgame, .world = ofstruct, .picture_component = -1};
    if (vg3_check_for_running(&spawner.describer, level, ofstruct) != 0) {
        return -1;
    }
    spawner.describer.ids = spawner.ids = calloc(level->placements.count + 1, sizeof *spawner.ids);
    spawner.describer.is_left_out = left_out->flags;
    if (spawner.ids && left_out->stand_ins) {
        memcpy(spawner.ids, left_out->stand_ins, level->placements.count * sizeof *spawner.ids);
    }
    const int result =
        spawner.ids ? spawn_or_undo(&spawner) : vg3_level_no_memory(level->files.items[0]);
    if (result == 0) {
        free(level->ids);
        level->ids = spawner.ids;
    } else {
        free(spawner.ids);
    }
    vg3_describer_close(&spawner.describer);
    return result;
}

int VG3_level_spawn(struct vg3_level *level, void *vgame, struct vg3_ofunc *ofstruct)
{
    return vg3_level_spawn_but(level, vgame, ofstruct, &(struct left_out){0});
}

static bool is_of_type(const struct placement *placement, const char *type)
{
    return equal_any_case(placement->blueprint->type, type);
}

/* For an object that has been moved or erased since: if all of its type are alike, any will do. */
static const struct placement *find_alike(const struct vg3_level *level, const char *type)
{
    const struct blueprint *only = NULL;
    for (const struct blueprint *used = level->blueprints; used; used = used->next) {
        if (equal_any_case(used->type, type)) {
            if (only) {
                return NULL;
            }
            only = used;
        }
    }
    return only ? &level->placements.items[only->first_placement] : NULL;
}

static const struct placement *find_placement(const struct vg3_level *level,
                                              const struct vg3_spawn *spawn)
{
    const struct placement *placement = vg3_find_origin(&level->by_origin, level, spawn->origin);
    return placement && is_of_type(placement, spawn->oid) ? placement
                                                          : find_alike(level, spawn->oid);
}

int vg3_level_prepare_lookups(struct vg3_level *level)
{
    if (!level->ids && !(level->ids = calloc(level->placements.count + 1, sizeof *level->ids))) {
        return vg3_level_no_memory(level->files.items[0]);
    }
    return level->by_origin.size > 0 ? 0 : vg3_index_origins(&level->by_origin, level);
}

/* Looks up the ids of all the level's instances, which a load or a rewind may have changed. */
static int find_ids(struct vg3_level *level, struct vg3_ofunc *world)
{
    const int count = VG3_query_all(world, NULL, NULL, 0);
    unsigned int *ids = calloc((size_t)MAX(count, 0) + 1, sizeof *ids);
    if (!ids) {
        return vg3_level_no_memory(level->files.items[0]);
    }
    VG3_query_all(world, NULL, ids, count);
    memset(level->ids, 0, level->placements.count * sizeof *level->ids);
    for (int at = 0; at < count; at++) {
        if (VG3_cell_of(world, ids[at], NULL)) {
            continue;
        }
        const struct vg3_ofunc_object *objp = VG3_ofunc_objlist_find_id(world, ids[at]);
        const struct placement *found = vg3_find_origin(&level->by_origin, level, VG3_origin(objp));
        if (found && is_of_type(found, objp->oid)) {
            level->ids[found - level->placements.items] = ids[at];
        }
    }
    free(ids);
    return 0;
}

/* Returns whether the level has the right ids for all that a placement refers to. That of a dead
 * instance cannot be checked, so it is trusted if the placement's own id was right. */
static bool knows_references(const struct vg3_level *level, struct vg3_ofunc *world,
                             const struct placement *placement, bool own_id_is_right)
{
    const struct properties *properties = &placement->blueprint->properties;
    for (size_t number = 0; number < properties->count; number++) {
        const struct placement *target = vg3_referenced_object(level, &properties->items[number]);
        if (target && *target->blueprint->type) {
            const unsigned int id = level->ids[target - level->placements.items];
            const struct vg3_ofunc_object *objp = VG3_ofunc_objlist_find_id(world, id);
            if (objp ? VG3_origin(objp) != vg3_origin_of(target) : !own_id_is_right) {
                return false;
            }
        }
    }
    return true;
}

int vg3_level_describe_live(struct describer *describer, struct vg3_level *level,
                            struct vg3_ofunc *world, const struct placement *placement,
                            struct vg3_spawn *spawn)
{
    if ((!describer->level && vg3_describer_open(describer, level) != 0) ||
        vg3_describer_match(describer, placement->blueprint, world) != 0 ||
        (!knows_references(level, world, placement, false) && find_ids(level, world) != 0)) {
        return -1;
    }
    describer->ids = level->ids;
    *spawn = vg3_describe(describer, placement);
    return 0;
}

struct vg3_ofunc_object *VG3_level_respawn(struct vg3_level *level, void *vgame,
                                           struct vg3_ofunc *ofstruct, unsigned int old_id,
                                           const struct vg3_spawn *spawn)
{
    if (!level || !ofstruct || !spawn || !spawn->oid || !spawn->origin) {
        return VG3_spawn(vgame, ofstruct, spawn);
    }
    if (vg3_level_prepare_lookups(level) != 0) {
        return NULL;
    }
    const struct placement *placement = find_placement(level, spawn);
    if (!placement) {
        return VG3_spawn(vgame, ofstruct, spawn);
    }
    const size_t index = (size_t)(placement - level->placements.items);

    if (!knows_references(level, ofstruct, placement, level->ids[index] == old_id) &&
        find_ids(level, ofstruct) != 0) {
        return NULL;
    }
    struct spawner spawner = {.vgame = vgame,
                              .world = ofstruct,
                              .ids = level->ids,
                              .replaced = spawn,
                              .picture_component = -1};
    if (vg3_describer_open(&spawner.describer, level) != 0) {
        return NULL;
    }
    spawner.describer.ids = level->ids;
    const bool spawned =
        vg3_describer_match(&spawner.describer, placement->blueprint, ofstruct) == 0 &&
        create(&spawner, index) == 0 && complete(&spawner, index) == 0;
    vg3_describer_close(&spawner.describer);
    if (!spawned) {
        free_by_id(&spawner, spawner.first_id);
        return NULL;
    }
    return VG3_ofunc_objlist_find_id(ofstruct, spawner.first_id);
}
