/* Finding room for a hero in a Tiled map that has no place for one. */
#ifndef VG3_HOST_FREE_PLACE_H
#define VG3_HOST_FREE_PLACE_H

#include "host/level/reader.h"

/* Moves `rect` to where it overlaps nothing that spawns: onto the bottom of `object` or as near to
 * that as it can, or for NULL into the map's largest free area. Returns false if there is no room.
 */
bool vg3_find_free_place(struct reader *reader, struct vg3_rect *rect,
                         const struct vg3_rect *object);

#endif
