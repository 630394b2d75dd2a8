/* The registry of types and pairs. */
#ifndef VG3_TYPES_H
#define VG3_TYPES_H

#include "core/base/names.h"
#include "core/base/pool.h"
#include "core/base/world_parts.h"
#include "core/objects/layout.h"

/* Where the state of a managed instance begins. */
enum { STATE_OFFSET = (sizeof(struct vg3_ofunc_object) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT };

/* A pair or a subscription may name a type before it is registered, so the struct is made at the
 * first mention. It lives as long as the world. */
struct type {
    struct vg3_ofunc_objfunc functions; /* begins with the name */
    struct vg3_ofunc *world;
    ARRAY(struct pair *) pairs; /* by the other type's number, or NULL */
    uint32_t number;
    bool is_registered, is_managed;
    /* As it was registered. A managed type has VG3_free in `functions` instead. */
    void (*games_f_free)(void *vgame, struct vg3_ofunc_object *objp);
    const struct vg3_plugin *owner;

    struct vg3_ofunc_object *oldest, *newest;
    size_t instance_count;
    struct pool pool;
    struct layout layout;         /* of its state */
    struct layout checked_layout; /* from vg3_check_type, for vg3_define_type */
    uint64_t key;                 /* a hash of its name */
    uint32_t snapshot_number;     /* only while a snapshot is being written */
};

/* Made when it is first registered or subscribed to; it lives as long as the world. */
struct pair {
    struct vg3_ofunc_objobjfunc functions;
    struct type *first, *second;
    bool is_registered;
    bool can_answer; /* it has an f_collision or a response */
    unsigned subscriber_count;
    const struct vg3_plugin *owner;
};

struct registry {
    struct name_map by_name;
    ARRAY(struct type *) types;      /* by number */
    ARRAY(struct type *) registered; /* in the order of registration */
    ARRAY(struct pair *) pairs;
    struct type *last_found;
};

/* The pair that makes two types meet, or NULL. */
static inline struct pair *pair_of(const struct type *mover, const struct type *other)
{
    struct pair *pair =
        other->number < mover->pairs.count ? mover->pairs.items[other->number] : NULL;
    return pair && (pair->can_answer || pair->subscriber_count) ? pair : NULL;
}

/* Returns the registered type of a name, or sets an error. */
struct type *vg3_find_type(struct vg3_ofunc *world, const char *what, const char *name);

/* As vg3_find_type. Spawns and queries tend to name one type many times in a row. */
static inline struct type *type_named(struct vg3_ofunc *world, const char *what, const char *name)
{
    struct type *last = world->registry->last_found;
    return LIKELY(last && name && is_named(last->functions.oid, name))
               ? last
               : vg3_find_type(world, what, name);
}

/* These return the struct for names that are valid, making it if need be, or set an error. */
struct type *vg3_mention_type(struct vg3_ofunc *world, const char *name);
struct pair *vg3_mention_pair(struct vg3_ofunc *world, const char *first, const char *second);

/* Registration in two halves, so that a plug-in can check all before it changes anything. The
 * checks return NULL and set an error, unless the name is free or belongs to `replaced`. */
struct type *vg3_check_type(struct vg3_ofunc *world, const struct vg3_ofunc_objfunc *functions,
                            const struct vg3_plugin *replaced);
struct pair *vg3_check_pair(struct vg3_ofunc *world, const struct vg3_ofunc_objobjfunc *functions,
                            const struct vg3_plugin *replaced);
void vg3_define_type(struct type *type, const struct vg3_ofunc_objfunc *functions,
                     const struct vg3_plugin *owner);
void vg3_define_pair(struct pair *pair, const struct vg3_ofunc_objobjfunc *functions,
                     const struct vg3_plugin *owner);
void vg3_undefine_type(struct type *type);
void vg3_undefine_pair(struct pair *pair);

/* Whether the library can make instances of a type. */
bool vg3_can_create(const struct vg3_ofunc_objfunc *functions);

void vg3_registry_free(struct registry *registry);

#endif
