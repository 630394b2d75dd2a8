/* Telling whether the instances and cells of a type have changed. */
#ifndef VG3_TYPE_WATCH_H
#define VG3_TYPE_WATCH_H

#include "core/space/grid_list.h"
#include "core/space/layer.h"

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
    return watch.cells->changes + layer_changes(watch.layer);
}

#endif
