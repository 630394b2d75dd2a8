/* The quadtree, and the move that checks it. */
#ifndef VG3OBJ_COLLISION_H
#define VG3OBJ_COLLISION_H

#include "objects.h"

VGAG3_BEGIN_API

/* An instance and where it is. */
struct vg3_coll {
    struct vg3_rect rect;
    char oid[VGAG3_OID_SIZE]; /* filled in by VG3_coll_q_find; ignored by VG3_coll_q_insert */
    void *optr;               /* the instance */
};

/* Makes an empty tree, which will belong to the world of its first entry or move. It shapes
 * itself to its entries wherever they lie, so the three hints may be NULL, 0 and 0. */
struct vg3_quadtree *VG3_coll_q_new(const struct vg3_rect *area, int max_rect, int max_level);

/* Frees a tree, before or after its world. During a move in it, does nothing and sets EBUSY. */
void VG3_coll_q_free(struct vg3_quadtree *qdtr);

/* Puts a listed instance in the tree, in place of any entry that it has there. */
int VG3_coll_q_insert(struct vg3_quadtree *qdtr, const struct vg3_coll *coll);

/* Takes an instance out of the tree. Does nothing if it is not there. */
void VG3_coll_q_remove(struct vg3_quadtree *qdtr, void *optr);

/* Returns how many entries overlap the smallest rectangle around `rectfrom` and `rectto`, which may
 * be NULL. `*pcoll` is an array for the caller to free, NULL for none, ordered by the distance of
 * the centres from that of `rectfrom`, then oldest first. It sees rectangles, not shapes. */
int VG3_coll_q_find(struct vg3_quadtree *qdtr, const struct vg3_rect *rectfrom,
                    const struct vg3_rect *rectto, struct vg3_coll **pcoll);

/* Moves `*opos` by `delta * factor / 1000` pixels, a pixel at a time, and calls `f_collision` for
 * each obstacle on the way. Deltas are -100..100. The remainders carry 1/1000 pixels from call to
 * call, and start at 0. If the mover is in the tree, its entry follows.
 *
 * Returns NOOP, HIT, HALFSTOP, FULLSTOP, CATCHED, DEAD or -1. After DEAD the mover is gone. */
int VG3_move_object_check_collision(void *vgame, struct vg3_ofunc *ofstruct,
                                    struct vg3_quadtree *qdtr, struct vg3_ofunc_object *objp,
                                    struct vg3_rect *opos, int factor, int *xdelta, int *ydelta,
                                    int *xremainder, int *yremainder);

/* Inside an `f_collision`: carries out a ready-made response, and returns the answer to return. */
int VG3_respond(struct vg3_coll_ret *collret, enum vg3_response response);

VGAG3_END_API

#endif
