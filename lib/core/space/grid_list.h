/* What a world knows of all its grids together. grid.h has the grids themselves. */
#ifndef VG3_GRID_LIST_H
#define VG3_GRID_LIST_H

#include "core/objects/types.h"
#include "core/quadtree/box_tree.h"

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

/* Grids in the order of an id. */
struct sorted_grids {
    struct sorted_grid {
        uint32_t id;
        struct grid *grid;
    } * items;
    size_t count, capacity;
};

struct grids {
    struct sorted_grids by_first_id, by_holder;
    struct box_tree by_place;
    ARRAY(struct cell_type *) by_type; /* by the type's number, or NULL */
    ARRAY(struct cell_object) stand_ins;
    struct hash_table stand_ins_by_id;
    uint32_t categories;   /* of all the types that have a kind */
    uint64_t rule_changes; /* rises when grids, trees, layers, types or pairs come or go */
};

/* How many have an id up to that one. */
static inline size_t count_up_to(const struct sorted_grids *sorted, uint32_t id)
{
    size_t low = 0;
    for (size_t high = sorted->count; low < high;) {
        const size_t middle = (low + high) / 2;
        const bool is_counted = sorted->items[middle].id <= id;
        low = is_counted ? middle + 1 : low;
        high = is_counted ? high : middle;
    }
    return low;
}

static inline size_t grid_count(const struct grids *grids)
{
    return grids->by_first_id.count;
}

/* In the order of their cells' ids. Returns NULL past the last. */
static inline struct grid *grid_at(const struct grids *grids, size_t position)
{
    return position < grid_count(grids) ? grids->by_first_id.items[position].grid : NULL;
}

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
