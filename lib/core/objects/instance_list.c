#include "core/objects/instance_list.h"

struct vg3_ofunc_object *vg3_list_find(const struct instance_list *list, uint32_t id)
{
    const uint32_t *ids = list->ids.items;
    const size_t count = list->ids.count;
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
    return ids[first] == id ? list->objects.items[first] : NULL;
}

void vg3_wake_all(const struct vg3_ofunc *world)
{
    const struct instance_list *list = world->instances;
    for (size_t at = 0; list->sleeper_count > 0 && at < list->objects.count; at++) {
        wake(list->objects.items[at]);
    }
}

static bool reserve(struct instance_list *list, size_t total, size_t runners, size_t movers,
                    size_t chasers)
{
    return ARRAY_RESERVE(list->objects, total) && ARRAY_RESERVE(list->ids, total) &&
           ARRAY_RESERVE(list->runners, runners) && ARRAY_RESERVE(list->movers, movers) &&
           ARRAY_RESERVE(list->chasers, chasers);
}

bool vg3_list_reserve(struct instance_list *list, size_t total)
{
    return reserve(list, total, total, total, total);
}

void vg3_list_drop_removed(const struct instance_list *list, struct positions *positions)
{
    size_t kept = 0;
    for (size_t at = 0; at < positions->count; at++) {
        positions->items[kept] = positions->items[at];
        kept += listed_at(list, positions, at) != NULL;
    }
    positions->count = kept;
}

/* If `*next` of some positions is the one that an instance has left, it follows. */
static inline void follow(struct positions *positions, size_t *next, size_t from, uint32_t to)
{
    if (*next < positions->count && positions->items[*next] == from) {
        positions->items[(*next)++] = to;
    }
}

void vg3_list_compact(struct instance_list *list)
{
    if (list->gaps == 0) {
        return;
    }
    vg3_list_drop_removed(list, &list->runners);
    vg3_list_drop_removed(list, &list->movers);
    vg3_list_drop_removed(list, &list->chasers);
    uint32_t kept = 0;
    size_t runner = 0;
    size_t mover = 0;
    size_t chaser = 0;
    for (size_t at = 0; at < list->objects.count; at++) {
        struct vg3_ofunc_object *object = list->objects.items[at];
        if (!object) {
            continue;
        }
        follow(&list->runners, &runner, at, kept);
        follow(&list->movers, &mover, at, kept);
        follow(&list->chasers, &chaser, at, kept);
        if (kept != at) {
            list->objects.items[kept] = object;
            list->ids.items[kept] = list->ids.items[at];
            instance_of(object)->position = kept;
        }
        kept++;
    }
    list->objects.count = list->ids.count = kept;
    list->gaps = 0;
}

void vg3_list_tidy(struct instance_list *list)
{
    if (UNLIKELY(list->gaps > list->objects.count / 2 + 16) && list->iterations == 0) {
        vg3_list_compact(list);
    }
}

void vg3_list_find_runners(struct instance_list *list)
{
    list->runners.count = list->movers.count = list->chasers.count = 0;
    for (uint32_t at = 0; at < list->objects.count; at++) {
        if (list->objects.items[at]) {
            list_as_active(list, instance_of(list->objects.items[at]));
        }
    }
}

void vg3_list_free(struct instance_list *list)
{
    for (size_t at = 0; at < list->objects.count; at++) {
        if (list->objects.items[at]) {
            *instance_of(list->objects.items[at]) = (struct instance){0};
        }
    }
    free(list->objects.items);
    free(list->ids.items);
    free(list->runners.items);
    free(list->movers.items);
    free(list->chasers.items);
}

bool vg3_prepare_listing(struct type *type)
{
    struct instance_list *list = type->world->instances;
    if (UNLIKELY(list->last_id >= VGAG3_LASTING - 1)) {
        vg3_set_error(EOVERFLOW, "this world has used up its instance ids; start a new world");
        return false;
    }
    vg3_list_tidy(list);
    return reserve(list, list->objects.count + 1,
                   list->runners.count + (type->functions.f_run != NULL),
                   list->movers.count + (type->functions.moves != 0),
                   list->chasers.count + (type->functions.goal != NULL));
}

void vg3_relocate_in_list(struct vg3_ofunc_object *object)
{
    const struct instance *instance = instance_of(object);
    struct type *type = instance->type;
    type->world->instances->objects.items[instance->position] = object;
    *(instance->older ? &instance_of(instance->older)->newer : &type->oldest) = object;
    *(instance->newer ? &instance_of(instance->newer)->older : &type->newest) = object;
}

struct vg3_ofunc_object *vg3_take_instance(struct pool *pool,
                                           const struct vg3_ofunc_objfunc *functions)
{
    struct vg3_ofunc_object *object = vg3_pool_take(pool);
    memcpy(object->oid, functions->oid, sizeof object->oid);
    object->drawlevel = functions->drawlevel;
    object->ostruct = functions->state_size ? (char *)object + STATE_OFFSET : NULL;
    instance_of(object)->is_pooled = true;
    return object;
}

int vg3_refuse_unlisted(const struct vg3_ofunc_object *object)
{
    if (object && instance_of(object)->is_cell) {
        return FAIL(EINVAL,
                    "this \"%s\" is a cell of a grid, which can only be read and freed; "
                    "change it with VG3_set_cells",
                    object->oid);
    }
    return object ? FAIL(EINVAL, "objp is not in the instance list; insert it first, and do not "
                                 "use it once it is freed")
                  : FAIL(IS_NULL("objp"));
}

int VG3_ofunc_objlist_insert(struct vg3_ofunc *ofstruct, struct vg3_ofunc_object *objp)
{
    if (!objp) {
        return FAIL(IS_NULL("objp"));
    }
    struct type *type =
        check_unlocked(ofstruct) ? type_named(ofstruct, "objp->oid", objp->oid) : NULL;
    if (!type) {
        return -1;
    }
    if (is_alive(objp)) {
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
    list_instance(type, objp, ++ofstruct->instances->last_id);
    return 0;
}

struct vg3_ofunc *VG3_world_of(const struct vg3_ofunc_object *objp)
{
    return check_alive(objp) ? world_of(objp) : NULL;
}
