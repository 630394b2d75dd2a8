/* The library's own fields in an instance. */
#ifndef VG3_INSTANCE_H
#define VG3_INSTANCE_H

#include "core/base/shape.h"
#include "core/objects/pairs.h"
#include "core/quadtree/quadtree.h"

/* One instance in one tree. The files in space/ keep it up to date. */
struct entry {
    struct item item;     /* it is hidden for the length of its move */
    uint32_t last_bucket; /* of the shared quadtree, where its next search starts */
    uint32_t id;
    uint32_t in_layer;   /* its position there */
    uint64_t neighbours; /* the lanes of `last_bucket` that last kept a move from being free */
    struct vg3_quadtree *tree; /* NULL if the entry is not in use */
    struct layer *layer;
    struct vg3_ofunc_object *object;
    struct entry *next; /* the instance's entries in other trees */
};

static inline struct entry *entry_of(struct item *item)
{
    return (struct entry *)item;
}

/* Lies in `library` of struct vg3_ofunc_object, which has room to spare. What a move needs comes
 * first. Data that few instances have does not belong here, but in a table of its module. */
struct instance {
    struct type *type; /* NULL unless it is listed */
    struct slope slope;
    uint16_t passed_at_depth; /* of the innermost move that has passed it, or 0 */
    bool is_moving;
    bool is_pooled : 1;     /* the library allocated it */
    bool is_dying : 1;      /* its f_free is running, or pending */
    bool is_raised : 1;     /* only while motion/row.c lifts a body */
    bool is_counted : 1;    /* only while snapshot/values.c goes through the lifetimes */
    uint8_t shape_kind : 1; /* SHAPE_FLOOR or SHAPE_CEILING */
    bool holds_grid : 1;
    bool is_cell : 1;   /* it stands in for one, and is not listed */
    bool is_asleep : 1; /* it has not changed since a checkpoint; see `wake` */
    /* Its entry in one tree, and the head of those in others. Even while that is not in use,
     * `object` and `id` are those of the listed instance. */
    struct entry entry;

    uint32_t position; /* in the instance list */
    uint32_t parent;
    uint32_t pushed_number;                 /* from 1, only while motion/row.c has it in its list */
    uint32_t table, row;                    /* of its components; table 0 is none */
    struct vg3_ofunc_object *older, *newer; /* of its type */
    uint64_t origin;
};

_Static_assert(sizeof(struct instance) <= sizeof((struct vg3_ofunc_object *)0)->library,
               "the library's fields must fit in the instance");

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

/* Whether an object is a listed instance, or stands in for a cell that is still there. */
static inline bool is_alive(const struct vg3_ofunc_object *object)
{
    return LIKELY(is_listed(object)) || instance_of(object)->is_cell;
}

static inline struct vg3_ofunc *world_of(const struct vg3_ofunc_object *object)
{
    return type_of(object)->world;
}

static inline bool has_box_shape(const struct vg3_ofunc_object *object)
{
    return !is_sloped(instance_of(object)->slope) && !type_of(object)->functions.round;
}

/* Roundness is the type's, so it follows a reload. A slope goes before it. */
static inline bool is_round(const struct vg3_ofunc_object *object)
{
    return UNLIKELY(type_of(object)->functions.round) && !is_sloped(instance_of(object)->slope);
}

static inline struct shape shape_at(const struct vg3_ofunc_object *object, struct box box)
{
    const struct instance *instance = instance_of(object);
    return (struct shape){.box = box,
                          .slope = instance->slope,
                          .kind = is_round(object) ? SHAPE_ROUND : instance->shape_kind};
}

/* An instance's shape, for a mover to meet. */
static inline struct shape shape_for(const struct vg3_ofunc_object *mover,
                                     const struct vg3_ofunc_object *object, struct box box)
{
    struct shape shape = shape_at(object, box);
    shape.is_mover_round = is_round(mover);
    return shape;
}

static inline struct shape shape_of(const struct entry *entry)
{
    return shape_at(entry->object, entry->item.box);
}

#endif
