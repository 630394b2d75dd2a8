/* The objects that stand in for cells. One is made when the game needs a pointer to a cell, and is
 * released when the next step begins. It is not listed, so a call refuses it unless it tests
 * `is_cell`. Its `entry` is the cell's, as a search shows it. */
#ifndef VG3_CELL_OBJECTS_H
#define VG3_CELL_OBJECTS_H

#include "core/space/grid.h"

/* Returns the stand-in that the cell with an id has already, or NULL. */
struct vg3_ofunc_object *vg3_known_stand_in(const struct vg3_ofunc *world, uint32_t id);

/* Returns the stand-in of the cell with an id, making it if need be. Returns NULL if there is no
 * such cell or it is empty, and with ENOMEM if there is no memory. */
struct vg3_ofunc_object *vg3_stand_in(const struct vg3_ofunc *world, uint32_t id);

/* Returns the listed instance or the stand-in with an id, even one that is dying, or NULL. */
static inline struct vg3_ofunc_object *find_known(const struct vg3_ofunc *world, uint32_t id)
{
    struct vg3_ofunc_object *object = find_listed(world, id);
    return LIKELY(object) ? object : vg3_known_stand_in(world, id);
}

/* As find_known, but it makes a stand-in if need be. */
static inline struct vg3_ofunc_object *find_object(const struct vg3_ofunc *world, uint32_t id)
{
    struct vg3_ofunc_object *object = find_listed(world, id);
    return LIKELY(object) ? object : vg3_stand_in(world, id);
}

/* Makes a stand-in look like a freed instance, as its cell has changed. Its memory stays. */
void vg3_end_stand_in(struct vg3_ofunc_object *object);

/* Releases all stand-ins. No callback may be running. */
void vg3_release_stand_ins(struct grids *grids);

#endif
