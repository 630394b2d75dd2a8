/* The list of a world's instances, oldest first. */
#ifndef VG3_INSTANCE_LIST_H
#define VG3_INSTANCE_LIST_H

#include "core/objects/instance.h"

/* Some of the list's positions, in rising order. */
struct positions {
    uint32_t *items;
    size_t count, capacity;
};

/* Ids rise with age, so the list is sorted by both. A removed instance leaves a gap: its id and a
 * NULL. Gaps are closed at a moment when no loop is going through the list. */
struct instance_list {
    ARRAY(struct vg3_ofunc_object *) objects;
    ARRAY(uint32_t) ids;
    struct positions runners; /* those with an f_run */
    struct positions movers;  /* those that the library moves, but for the chasers */
    struct positions chasers; /* those with a goal */
    size_t gaps;
    unsigned iterations; /* the loops that are going through it */
    uint32_t last_id;
    size_t sleeper_count;
    void (*on_wake)(struct vg3_ofunc_object *object); /* of snapshot/sleepers.c */
};

struct vg3_ofunc_object *vg3_list_find(const struct instance_list *list, uint32_t id);

/* Returns the listed instance with an id, even one that is dying, or NULL. */
static inline struct vg3_ofunc_object *find_listed(const struct vg3_ofunc *world, uint32_t id)
{
    return vg3_list_find(world->instances, id);
}

/* Returns NULL for one that has been removed. */
static inline struct vg3_ofunc_object *listed_at(const struct instance_list *list,
                                                 const struct positions *positions, size_t at)
{
    return list->objects.items[positions->items[at]];
}

/* A checkpoint does not look at an instance that is asleep. So the library wakes one before it
 * changes it, and before it hands the game a pointer to it. That cannot fail. Returns the instance,
 * which may be NULL. */
static inline struct vg3_ofunc_object *wake(struct vg3_ofunc_object *object)
{
    if (object && UNLIKELY(instance_of(object)->is_asleep)) {
        world_of(object)->instances->on_wake(object);
    }
    return object;
}

void vg3_wake_all(const struct vg3_ofunc *world);

/* An id, and where in the list it last was. */
struct instance_ref {
    uint32_t id, position;
};

static inline struct instance_ref ref_of(const struct vg3_ofunc_object *object)
{
    return (struct instance_ref){id_of(object), instance_of(object)->position};
}

/* As vg3_list_find, but with no search unless the list has been compacted. */
static inline struct vg3_ofunc_object *find_by_ref(const struct instance_list *list,
                                                   struct instance_ref ref)
{
    if (LIKELY(ref.position < list->ids.count && list->ids.items[ref.position] == ref.id)) {
        return list->objects.items[ref.position];
    }
    return vg3_list_find(list, ref.id);
}

/* Makes room for `total` instances, or sets ENOMEM and returns false. */
bool vg3_list_reserve(struct instance_list *list, size_t total);
/* Closes the gaps. */
void vg3_list_compact(struct instance_list *list);
/* Compacts if half of it is gaps and no loop is going through it. */
void vg3_list_tidy(struct instance_list *list);
/* For when types have gained or lost their f_run or their `moves`. vg3_list_reserve comes first. */
void vg3_list_find_runners(struct instance_list *list);
/* Takes the removed instances out of some positions. */
void vg3_list_drop_removed(const struct instance_list *list, struct positions *positions);
/* Frees the list, and leaves its instances unlisted. */
void vg3_list_free(struct instance_list *list);

/* Makes sure that one more instance can be listed, or sets an error and returns false. */
bool vg3_prepare_listing(struct type *type);

static inline void list_as_active(struct instance_list *list, const struct instance *instance)
{
    if (instance->type->functions.f_run) {
        ARRAY_PUSH(list->runners, instance->position);
    }
    if (instance->type->functions.moves) {
        struct positions *moved = instance->type->functions.goal ? &list->chasers : &list->movers;
        ARRAY_PUSH(*moved, instance->position);
    }
}

/* Makes an instance the newest of the list and of its type. There must be room. */
static inline void list_instance(struct type *type, struct vg3_ofunc_object *object, uint32_t id)
{
    struct instance_list *list = type->world->instances;
    struct instance *instance = instance_of(object);
    object->instanceid = instance->entry.id = id;
    instance->entry.object = object;
    instance->type = type;
    instance->position = (uint32_t)list->objects.count;
    ARRAY_PUSH(list->objects, object);
    ARRAY_PUSH(list->ids, id);
    list_as_active(list, instance);
    instance->older = type->newest;
    instance->newer = NULL;
    *(type->newest ? &instance_of(type->newest)->newer : &type->oldest) = object;
    type->newest = object;
    type->instance_count++;
}

/* The reverse of list_instance. */
static inline void leave_list(const struct instance *instance)
{
    struct type *type = instance->type;
    struct instance_list *list = type->world->instances;
    list->objects.items[instance->position] = NULL;
    list->gaps++;
    *(instance->older ? &instance_of(instance->older)->newer : &type->oldest) = instance->newer;
    *(instance->newer ? &instance_of(instance->newer)->older : &type->newest) = instance->older;
    type->instance_count--;
}

/* Points the list at the copy of an instance that `object` holds. */
void vg3_relocate_in_list(struct vg3_ofunc_object *object);

/* Returns an unlisted instance from a pool that has one available. */
struct vg3_ofunc_object *vg3_take_instance(struct pool *pool,
                                           const struct vg3_ofunc_objfunc *functions);

/* Sets EINVAL and returns -1. */
__attribute__((cold)) int vg3_refuse_unlisted(const struct vg3_ofunc_object *object);

/* Whether there is an instance, and it is listed; sets EINVAL if not. */
static inline bool check_listed(const struct vg3_ofunc_object *object)
{
    if (LIKELY(object && is_listed(object))) {
        return true;
    }
    vg3_refuse_unlisted(object);
    return false;
}

/* As check_listed, for a call that takes the stand-in of a cell too. */
static inline bool check_alive(const struct vg3_ofunc_object *object)
{
    return LIKELY(object && is_alive(object)) || vg3_refuse_unlisted(object) == 0;
}

#endif
