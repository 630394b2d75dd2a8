/* Looking into a world, for overlays and tools. Nothing here changes a result. */
#ifndef VG3OBJ_DEBUG_H
#define VG3OBJ_DEBUG_H

#include "objects.h"

VGAG3_BEGIN_API

/* Either function may be NULL. */
struct vg3_observer {
    /* Is told of each collision before its answer. It must not change the world. */
    void (*f_contact)(void *context, struct vg3_rect mover, struct vg3_rect struck, int side);
    /* Stands in for each call of `type->f_run(vgame, objp)`, and must make that call. */
    void (*f_run)(void *context, const struct vg3_ofunc_objfunc *type, void *vgame,
                  struct vg3_ofunc_object *objp);
    void *context;
    VGAG3_RESERVED(4);
};

/* Sets a copy of a world's one observer, or none for NULL. */
int VG3_observe(struct vg3_ofunc *ofstruct, const struct vg3_observer *observer);

/* Returns the registered types for an `index` from 0, and NULL after the last. */
const struct vg3_ofunc_objfunc *VG3_type_at(const struct vg3_ofunc *ofstruct, int index);

/* Returns the names that a pair or a subscription uses and that no type has, for an `index` from 0,
 * and NULL after the last. Once all is registered, they are likely to be misspelt. */
const char *VG3_unknown_type(const struct vg3_ofunc *ofstruct, int index);

/* Calls `visit`, which must not change the tree, for each cell that overlaps `area`, with its depth
 * and the number of entries that it holds itself. An entry can be in up to four cells, and a type
 * that is rarely looked for is in none. Returns the number of cells. */
int VG3_tree_cells(struct vg3_quadtree *qdtr, struct vg3_rect area,
                   void (*visit)(void *context, struct vg3_rect cell, int depth, int entries),
                   void *context);

VGAG3_END_API

#endif
