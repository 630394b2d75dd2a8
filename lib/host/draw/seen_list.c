#include "host/draw/seen_list.h"

#include <limits.h>

/* Widens one axis of a rectangle on both sides, as far as the world and an int allow. */
static void widen(int *start, int *length, int margin)
{
    const int64_t low = MAX((int64_t)*start - margin, -VGAG3_MAX_COORDINATE);
    const int64_t high = MIN((int64_t)*start + *length + margin, VGAG3_MAX_COORDINATE);
    *start = (int)low;
    *length = (int)MIN(high - low, INT_MAX);
}

bool vg3_find_near_view(struct seen_list *list, struct vg3_ofunc *world, struct vg3_rect view,
                        int margin)
{
    widen(&view.x, &view.w, margin);
    widen(&view.y, &view.h, margin);
    const int result = VG3_query_view(world, view, list->items, (int)list->capacity);
    const size_t found = result > 0 ? (size_t)result : 0;
    /* With room to spare, so that a few more next time do not cost a second query again. */
    if (found > list->capacity && ARRAY_RESERVE(*list, found + found / 2)) {
        VG3_query_view(world, view, list->items, (int)list->capacity);
    }
    list->count = MIN(found, list->capacity);
    return list->count == found;
}
