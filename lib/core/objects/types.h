/* The registry of types. */
#ifndef VG3_TYPES_H
#define VG3_TYPES_H

#include "core/base/names.h"
#include "core/base/pool.h"
#include "core/base/world_parts.h"
#include "core/objects/layout.h"

/* Where the state of a managed instance begins. */
enum { STATE_OFFSET = (sizeof(struct vg3_ofunc_object) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT };

/* Category bits, and whose they are. */
struct categories {
    uint32_t bits;
    const char *family; /* the registry's one copy of that name, or NULL */
};

/* A pair or a subscription may name a type before it is registered, so the struct is made at the
 * first mention. It lives as long as the world. */
struct type {
    struct vg3_ofunc_objfunc functions; /* begins with the name */
    struct vg3_ofunc *world;
    ARRAY(struct pair *) pairs; /* by the other type's number, or NULL */
    uint32_t number;
    uint32_t registered_at; /* its position among the registered ones */
    bool is_registered, is_managed;
    bool is_passive; /* for objects/sleep.c */
    /* As it was registered. A managed type has VG3_free in `functions` instead. */
    void (*games_f_free)(void *vgame, struct vg3_ofunc_object *objp);
    const struct vg3_plugin *owner;
    /* For pairs and subscriptions. The two differ only during a change. */
    struct categories categories, next_categories;
    int mentions; /* by the pairs and subscriptions that name it */

    struct vg3_ofunc_object *oldest, *newest;
    size_t instance_count;
    struct pool pool;
    struct layout layout;         /* of its state */
    struct layout checked_layout; /* from vg3_check_type, for vg3_define_type */
    uint64_t key;                 /* a hash of its name */
    uint32_t snapshot_number;     /* only while a snapshot is being written */
};

struct registry {
    struct name_map by_name;
    ARRAY(struct type *) types;      /* by number */
    ARRAY(struct type *) registered; /* in the order of registration */
    ARRAY(struct type *) changed;    /* those that the present change gives other categories */
    ARRAY(struct rule) rules;        /* objects/pair_rules.c */
    struct name_map families;
    struct type *last_found;
    bool knows_passive_types;
};

/* What one call registers. It checks all of it before it changes anything. */
struct registration {
    struct vg3_ofunc *world;
    const struct vg3_plugin *table;
    const struct vg3_plugin *owner;    /* the table, or NULL if that is no plug-in */
    const struct vg3_plugin *replaced; /* or NULL */
};

static inline bool is_replaced(const struct registration *change, const struct vg3_plugin *owner)
{
    return owner && owner == change->replaced;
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

/* Returns the struct for a name that is valid, making it if need be, or sets an error. */
struct type *vg3_mention_type(struct vg3_ofunc *world, const char *name);

/* Fills in the categories that bits stand for in a plug-in, which may be NULL; or sets an error and
 * returns false. */
bool vg3_make_categories(struct categories *categories, struct vg3_ofunc *world, uint32_t bits,
                         const struct vg3_plugin *owner);

/* Returns NULL and sets an error, unless the type is valid and its name is free or belongs to
 * `replaced`. */
struct type *vg3_check_type(struct vg3_ofunc *world, const struct vg3_ofunc_objfunc *functions,
                            const struct vg3_plugin *replaced);
void vg3_define_type(struct type *type, const struct vg3_ofunc_objfunc *functions,
                     const struct vg3_plugin *owner);
void vg3_undefine_type(struct type *type);

/* Whether the library can make instances of a type. */
bool vg3_can_create(const struct vg3_ofunc_objfunc *functions);

void vg3_registry_free(struct registry *registry);

#endif
