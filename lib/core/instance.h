/* The library's fields in an instance, and the roster: the list of instances by age. */
#ifndef VG3_INSTANCE_H
#define VG3_INSTANCE_H

#include "index.h"
#include "shape.h"
#include "types.h"

/* Lies in `library` of struct vg3_ofunc_object. What a move needs comes first. */
struct instance {
    struct type *type; /* NULL unless it is listed */
    struct slope slope;
    uint16_t passed_at_depth; /* of the innermost move that has passed it, or 0 */
    bool is_moving;
    bool is_pooled : 1;
    bool is_dying : 1;
    bool is_shoved : 1;
    /* Its entry in one tree, and the head of those in others. Even while that is not in use,
     * `object` and `id` are those of the listed instance. */
    struct entry entry;

    uint32_t position; /* in the roster */
    uint32_t parent;
    uint32_t table, row;                    /* of its components; table 0 is none */
    struct vg3_ofunc_object *older, *newer; /* of its type */
};

_Static_assert(sizeof(struct instance) <= sizeof((struct vg3_ofunc_object *)0)->library,
               "the library's fields must fit in the instance");

/* Where the state of a managed instance begins. */
enum { STATE_OFFSET = (sizeof(struct vg3_ofunc_object) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT };

static inline struct instance *instance_of(const struct vg3_ofunc_object *object)
{
    return (struct instance *)object->library;
}

static inline struct type *type_of(const struct vg3_ofunc_object *object)
{
    return instance_of(object)->type;
}

static inline uint32_t id_of(const struct vg3_ofunc_object *object)
{
    return instance_of(object)->entry.id;
}

/* A copy of a listed instance is not listed. */
static inline bool is_listed(const struct vg3_ofunc_object *object)
{
    return instance_of(object)->entry.object == object;
}

/* Rises with the drawlevel. */
static inline uint32_t draw_rank(const struct vg3_ofunc_object *object)
{
    return (uint32_t)(object->drawlevel ? object->drawlevel : 1) ^ 0x80000000U;
}

static inline struct shape shape_of(const struct entry *entry)
{
    return (struct shape){entry->box, instance_of(entry->object)->slope};
}

/* Ids rise with age, so the roster is sorted by both. A removed instance leaves its id and a NULL
 * behind, until the roster is compacted at a moment when nothing walks it. */
struct roster {
    ARRAY(struct vg3_ofunc_object *) objects;
    ARRAY(uint32_t) ids;
    ARRAY(uint32_t) runners; /* the positions of those with an f_run */
    size_t gaps;
    unsigned walkers;
    uint32_t last_id;
};

struct vg3_ofunc_object *vg3_roster_find(const struct roster *roster, uint32_t id);

static inline struct vg3_ofunc_object *runner_at(const struct roster *roster, size_t at)
{
    return roster->objects.items[roster->runners.items[at]];
}

/* An id, and where in the roster it was last seen. */
struct sighting {
    uint32_t id, position;
};

static inline struct vg3_ofunc_object *find_again(const struct roster *roster,
                                                  struct sighting sighting)
{
    if (LIKELY(sighting.position < roster->ids.count &&
               roster->ids.items[sighting.position] == sighting.id)) {
        return roster->objects.items[sighting.position];
    }
    return vg3_roster_find(roster, sighting.id);
}

/* Makes room for `total` instances, or sets ENOMEM and gives false. */
bool vg3_roster_reserve(struct roster *roster, size_t total, size_t runners);
void vg3_roster_compact(struct roster *roster);
/* Compacts if half of it is gaps and nothing walks it. */
void vg3_roster_tidy(struct roster *roster);

/* Makes sure that one more instance can be listed, or sets an error and gives false. */
bool vg3_prepare_listing(struct type *type);

/* Moves a managed instance to one that was just taken from a pool. Its state stays behind. */
void vg3_transplant(struct vg3_ofunc_object *from, struct vg3_ofunc_object *object);

/* Takes an instance out of everything, and releases it if it is managed. */
void vg3_unlist(struct vg3_ofunc_object *object);

/* Gives an unlisted instance from a pool that has one available. */
struct vg3_ofunc_object *vg3_take_instance(struct pool *pool,
                                           const struct vg3_ofunc_objfunc *functions);

#endif
