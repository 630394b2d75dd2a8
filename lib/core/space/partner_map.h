/* Giving a layer a bitmap of its partners while they seldom change, as with shots among walls.
 *
 * A partner that appears or moves is marked at once. The place that it leaves stays marked until
 * the map is made anew, which only costs a search now and then. No result depends on any of this.
 */
#ifndef VG3_PARTNER_MAP_H
#define VG3_PARTNER_MAP_H

#include "core/space/layer.h"

/* Makes, renews or drops a layer's map, whichever pays. */
void vg3_review_partner_map(struct layer *layer);

/* Marks an entry that is new or has moved, on the maps of all its partners. */
void vg3_mark_on_maps(const struct entry *entry);

/* For when types have begun or ceased to meet. */
void vg3_drop_partner_maps(struct vg3_quadtree *tree);

/* Where the bucket is kept from which to search for an entry's path. Moves on a map leave
 * `last_bucket` behind, unless the entry is in the shared quadtree itself. */
ALWAYS_INLINE uint32_t *start_bucket_of(struct entry *own, vec4 path)
{
    return own->layer->has_map && own->layer->storage != SHARED_QUADTREE
               ? note_of(&own->layer->map.bitmap, path)
               : &own->last_bucket;
}

/* Counts a way that had to be searched, so that a map gets cells to suit such ways. */
ALWAYS_INLINE void count_way(struct partner_map *map, vec4 path)
{
    const uint32_t side = (uint32_t)MAX(path[2] - path[0], path[3] - path[1]);
    map->ways[31 - __builtin_clz(side | 1)]++;
}

#endif
