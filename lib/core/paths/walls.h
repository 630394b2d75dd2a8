/* Which types are a mover's walls, and whether they have changed. */
#ifndef VG3_WALLS_H
#define VG3_WALLS_H

#include "core/space/grid_search.h"
#include "core/space/type_watch.h"

/* A bit for each type's number. */
struct type_set {
    uint64_t words[VGAG3_MAX_TYPES / 64];
};

static inline bool has_type(const struct type_set *set, const struct type *type)
{
    return set->words[type->number / 64] >> type->number % 64 & 1;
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
