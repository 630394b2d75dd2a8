/* A world and its parts, as the library's files share them. */
#ifndef VG3_WORLD_H
#define VG3_WORLD_H

#include "components.h"
#include "error.h"
#include "events.h"
#include "instance.h"
#include "names.h"
#include "types.h"

struct variable {
    char name[VGAG3_OID_SIZE];
    int64_t value;
};

/* An entry that a mover may meet, as it was when it was found. */
struct obstacle {
    struct shape shape;
    uint32_t id;                     /* 0 once it is passed or known to be gone */
    struct vg3_ofunc_object *object; /* to be trusted until a callback has run */
    const struct pair *pair;
    uint64_t rank;
};

/* What a move must put back in an instance that it has passed. */
struct passing {
    uint32_t id;
    uint16_t outer_depth;
};

/* One of the instances that a pixel of pushing or carrying moves. */
struct shoved {
    struct entry *entry;
    size_t pusher; /* who has it in the way */
};

struct vg3_ofunc {
    struct move *moves; /* the innermost one that is under way */
    /* Stacks that nested moves share. */
    ARRAY(struct obstacle) obstacles;
    ARRAY(struct passing) passings;
    struct roster roster;
    struct vg3_quadtree *trees; /* oldest first */
    struct vg3_observer observer;

    unsigned depth;         /* of callbacks */
    unsigned farewells;     /* how many of those are f_free */
    ARRAY(uint32_t) doomed; /* whose f_free waits for the outermost to return */
    bool is_in_pass;        /* of running or drawing */
    bool is_sealed;         /* an old instance is being freed for a restore or a reload */
    uint64_t step_count;
    uint64_t random_state;

    struct registry registry;
    struct audience audience;
    struct events events;
    struct components components;
    struct name_table variables;
    struct pool spare_entries;
    /* Working space, kept so that a steady frame allocates nothing. */
    struct vg3_snapshot spare_snapshot;
    ARRAY(char *) sorted_names;
    ARRAY(uint64_t) sort_keys;
    ARRAY(struct shoved) shoved, bystanders;
};

static inline struct vg3_ofunc *world_of(const struct vg3_ofunc_object *object)
{
    return type_of(object)->world;
}

/* As vg3_find_type. Spawns and queries tend to name one type many times in a row. */
static inline struct type *type_named(struct vg3_ofunc *world, const char *what, const char *name)
{
    struct type *last = world->registry.last_found;
    return LIKELY(last && name && is_named(last->functions.oid, name))
               ? last
               : vg3_find_type(world, what, name);
}

/* Gives the listed instance with an id, even one that is dying, or NULL. */
static inline struct vg3_ofunc_object *find_listed(const struct vg3_ofunc *world, uint32_t id)
{
    return vg3_roster_find(&world->roster, id);
}

/* Makes an instance the newest of the roster and of its type. There must be room. */
static inline void list_instance(struct type *type, struct vg3_ofunc_object *object, uint32_t id)
{
    struct roster *roster = &type->world->roster;
    struct instance *instance = instance_of(object);
    object->instanceid = instance->entry.id = id;
    instance->entry.object = object;
    instance->type = type;
    instance->position = (uint32_t)roster->objects.count;
    ARRAY_PUSH(roster->objects, object);
    ARRAY_PUSH(roster->ids, id);
    if (type->functions.f_run) {
        ARRAY_PUSH(roster->runners, instance->position);
    }
    instance->older = type->newest;
    instance->newer = NULL;
    *(type->newest ? &instance_of(type->newest)->newer : &type->oldest) = object;
    type->newest = object;
    type->population++;
}

/* Brackets a call into the game's code, unless that would nest too deeply. */
static inline bool enter_callback(struct vg3_ofunc *world)
{
    if (UNLIKELY(world->depth >= VGAG3_MAX_NESTING)) {
        vg3_set_error(ELOOP,
                      "callbacks are nested %d deep; look for one that calls itself, or "
                      "defer the work with VG3_free_after or VG3_timer",
                      VGAG3_MAX_NESTING);
        return false;
    }
    world->depth++;
    return true;
}

static inline void leave_callback(struct vg3_ofunc *world)
{
    world->depth--;
}

/* These set an error where they give false. */

__attribute__((cold)) void vg3_refuse_closed(const struct vg3_ofunc *world);

/* Whether there is a world, and things may be added to it. */
static inline bool check_open(const struct vg3_ofunc *world)
{
    if (LIKELY(world && !world->is_sealed)) {
        return true;
    }
    vg3_refuse_closed(world);
    return false;
}
/* Whether there is a world, and none of its callbacks is running. */
bool vg3_check_idle(const struct vg3_ofunc *world, const char *call);

/* These set EINVAL and give -1. */
__attribute__((cold)) int vg3_refuse_unlisted(const struct vg3_ofunc_object *object);
__attribute__((cold)) int vg3_refuse_placeless(const struct vg3_ofunc_object *object);

/* Whether there is an instance, and it is listed. */
static inline bool check_listed(const struct vg3_ofunc_object *object)
{
    if (LIKELY(object && is_listed(object))) {
        return true;
    }
    vg3_refuse_unlisted(object);
    return false;
}

/* passes.c */
bool vg3_begin_pass(struct vg3_ofunc *world);
void vg3_end_pass(struct vg3_ofunc *world);
void vg3_run_instances(struct vg3_ofunc *world, void *vgame);

/* variables.c */
struct variable *vg3_variable(struct vg3_ofunc *world, const char *name);

#endif
