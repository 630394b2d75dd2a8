/* Asking the world what is in or near the view. */
#ifndef VG3_HOST_SEEN_LIST_H
#define VG3_HOST_SEEN_LIST_H

#include "common/array.h"

#include <vg3obj-host.h>

/* All zero is an empty one. It keeps its memory from frame to frame, until `free(list.items)`. */
struct seen_list {
    ARRAY(struct vg3_seen); /* oldest first */
};

/* How far ahead of the one that is due the `later` of VG3_seen_object is. */
enum { LOOK_AHEAD = 12 };

/* Fills a list with what VG3_query_view finds within `margin` pixels of `view`. Without memory for
 * all of it, it keeps what fits and returns false. */
bool vg3_find_near_view(struct seen_list *list, struct vg3_ofunc *world, struct vg3_rect view,
                        int margin);

static inline bool is_cell(const struct vg3_seen *seen)
{
    return seen->position < 0;
}

#endif
