/* Which types are a mover's walls, and whether they have changed. */
#ifndef VG3_WALLS_H
#define VG3_WALLS_H

#include "core/space/grid_search.h"

/* A bit for each type's number. */
struct type_set {
    uint64_t words[VGAG3_MAX_TYPES / 64];
};

static inline bool has_type(const struct type_set *set, const struct type *type)
{
    return set->words[type->number / 64] >> type->number % 64 & 1;
}

/* Where to see whether a type's rectangles in the main tree have changed. It is valid until the
 * world's `rule_changes` rises. */
struct type_watch {
    const struct cell_type *cells;
    const struct layer *layer;
};

static inline struct type_watch watch_of(const struct vg3_quadtree *tree, const struct type *type)
{
    static const struct layer none;
    const struct layer *layer = known_layer(tree, type);
    return (struct type_watch){cell_type_of(type), layer ? layer : &none};
}

/* A number that rises with each change, but for the entry that VG3_coll_q_remove has only hidden.
 */
static inline uint64_t changes_of(struct type_watch watch)
{
    return watch.cells->changes + watch.layer->changes + layer_updates_in_period(watch.layer);
}

/* Fills in the walls of a mover. `target` may be NULL, and `categories` are those of the goal. */
void vg3_find_walls(struct type_set *walls, const struct type *mover, const struct type *target,
                    uint32_t categories);

/* Visits the walls that overlap a box, even those in mid-move. Returns false if the visitor ended
 * it. */
bool vg3_search_walls(struct vg3_quadtree *tree, const struct type_set *walls, struct box box,
                      item_visitor *visit, void *context);

/* Whether a mover can go to a place by any way within the box around both, and meet no wall but
 * those that it overlaps already. */
bool vg3_meets_no_wall(struct vg3_quadtree *tree, const struct type_set *walls, struct box from,
                       struct box to);

#endif
