/* Asking the tree what is in or near the view. */
#ifndef VG3_HOST_HIT_LIST_H
#define VG3_HOST_HIT_LIST_H

#include "common/array.h"

#include <vg3obj-host.h>

/* All zero is an empty one. It keeps its memory from frame to frame, until `free(list.items)`. */
struct hit_list {
    ARRAY(struct vg3_hit); /* oldest first */
};

/* Fills a list with the instances within `margin` pixels of `view`. Without memory for all of
 * them, it keeps those that fit and returns false. */
bool vg3_find_near_view(struct hit_list *list, struct vg3_quadtree *tree, struct vg3_rect view,
                        int margin);

#endif
