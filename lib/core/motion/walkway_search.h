/* Finding a walkway: an area around a walker in which it meets nothing but a level floor. */
#ifndef VG3_WALKWAY_SEARCH_H
#define VG3_WALKWAY_SEARCH_H

#include "core/space/type_watch.h"

enum { NO_FLOOR = LAST_PIXEL + 1 };

/* A walker of that width meets nothing while it and the row of pixels under it are within `area`.
 * But if `floor` is the area's last row, it stands on plain boxes there, at every place. */
struct walkway {
    struct box area;
    int32_t floor; /* or NO_FLOOR */
    int32_t width;
};

/* What a walkway makes of a move by an offset: the offset that the floor leaves of it. */
ALWAYS_INLINE vec4 offset_on(const struct walkway *walkway, const struct box *box, vec4 offset)
{
    return vec4_offset(offset[X], MIN(offset[Y], MAX(walkway->floor - 1 - box->hi[Y], 0)));
}

/* Whether a walker keeps to a walkway in a move by an offset that offset_on has returned. */
ALWAYS_INLINE bool keeps_to(const struct walkway *walkway, const struct box *box, vec4 offset)
{
    const vec4 path = vec4_swept(vec4_load(box), offset) + (vec4){0, 0, 0, 1};
    const vec4 high_edges = {0, 0, -1, -1};
    return !vec4_any((vec4_load(&walkway->area) ^ high_edges) > (path ^ high_edges)) &&
           box->hi[X] - box->lo[X] + 1 == walkway->width;
}

enum walkway_search { HAS_WALKWAY, NO_WALKWAY, TOO_CROWDED };

/* Looks for a walkway for a move by an offset, up to `reach` pixels around it. It leaves out the
 * types whose tags are in `ignored`. The walker must be far from the limits. */
enum walkway_search vg3_find_walkway(struct walkway *walkway, struct entry *own,
                                     struct vg3_point offset, int32_t reach, uint64_t ignored);

#endif
