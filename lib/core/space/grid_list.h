/* What a world knows of all its grids together. grid.h has the grids themselves. */
#ifndef VG3_GRID_LIST_H
#define VG3_GRID_LIST_H

#include "core/objects/types.h"

/* What the grids hold of one type. It is made with the first such kind, and lives as long as the
 * world. */
struct cell_type {
    size_t cells, kinds;
    uint64_t changes;
    struct type *type;
    struct layer *layer; /* for entries to point to; only its type is set */
};

struct cell_object {
    struct vg3_ofunc_object *object;
    struct pool *pool;
};

struct grids {
    struct grid *first;
    ARRAY(struct cell_type *) by_type; /* by the type's number, or NULL */
    ARRAY(struct cell_object) stand_ins;
    struct hash_table stand_ins_by_id;
    uint32_t categories;   /* of all the types that have a kind */
    uint64_t rule_changes; /* rises when grids, trees, layers, types or pairs come or go */
};

/* It is all zero for a type that never had a kind. */
static inline const struct cell_type *cell_type_of(const struct type *type)
{
    static const struct cell_type none;
    const struct grids *grids = type->world->grids;
    return type->number < grids->by_type.count && grids->by_type.items[type->number]
               ? grids->by_type.items[type->number]
               : &none;
}

#endif
