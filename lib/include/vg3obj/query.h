/* Finding instances. Each query writes its first `capacity` results in order, and sees each
 * instance as its shape. Results are ids, so anything may be freed while going through them. */
#ifndef VG3OBJ_QUERY_H
#define VG3OBJ_QUERY_H

#include "objects.h"

VGAG3_BEGIN_API

/* Which instances count. NULL or all zero: every one. */
struct vg3_filter {
    const char *oid;     /* only this type */
    uint32_t categories; /* only types with one of these bits */
    unsigned int except; /* not this instance */
    uint8_t by_rect;     /* 1: see each instance as its whole rectangle, whatever its shape */
    uint8_t round;       /* 1: search or sweep with the ellipse that fits the given rectangle */
    VGAG3_RESERVED(1);
};

struct vg3_hit {
    unsigned int id;
    int side;             /* sweeps: the side struck, or 0 for an overlap at the start */
    struct vg3_rect rect; /* the instance's */
    struct vg3_point at;  /* sweeps: the last place of the box's top left before the hit */
    int64_t distance;     /* in pixels, rounded down: to its nearest pixel, or from start to `at` */
    VGAG3_RESERVED(1);
};

/* Finds what overlaps a rectangle, oldest first. Returns how many there are, even past `capacity`.
 */
int VG3_query_rect(struct vg3_quadtree *qdtr, struct vg3_rect rect, const struct vg3_filter *filter,
                   struct vg3_hit *hits, int capacity);

/* Finds what covers a pixel, topmost drawn first. Returns how many there are. */
int VG3_query_point(struct vg3_quadtree *qdtr, struct vg3_point point,
                    const struct vg3_filter *filter, struct vg3_hit *hits, int capacity);

/* Finds what has a pixel within `radius` of a pixel, nearest first and then oldest first. Returns
 * how many there are. */
int VG3_query_radius(struct vg3_quadtree *qdtr, struct vg3_point centre, int radius,
                     const struct vg3_filter *filter, struct vg3_hit *hits, int capacity);

/* Finds the `capacity` instances nearest to a pixel, nearest first and then oldest first. Returns
 * how many it wrote. */
int VG3_query_nearest(struct vg3_quadtree *qdtr, struct vg3_point point,
                      const struct vg3_filter *filter, struct vg3_hit *hits, int capacity);

/* Finds the first `capacity` instances that a box meets on its way by `offset`, in the order met
 * and then oldest first. It takes the steps that VG3_move would. Returns how many it wrote. */
int VG3_query_sweep(struct vg3_quadtree *qdtr, struct vg3_rect box, struct vg3_point offset,
                    const struct vg3_filter *filter, struct vg3_hit *hits, int capacity);

/* As VG3_query_sweep, for one pixel that goes from `from` to `target`. It covers the same pixels as
 * the opposite ray, so sight is mutual. */
int VG3_query_ray(struct vg3_quadtree *qdtr, struct vg3_point from, struct vg3_point target,
                  const struct vg3_filter *filter, struct vg3_hit *hits, int capacity);

/* Finds the ids of listed instances, in a tree or not, oldest first. Returns how many there are. */
int VG3_query_all(struct vg3_ofunc *ofstruct, const struct vg3_filter *filter, unsigned int *ids,
                  int capacity);

/* An instance or a cell, as VG3_query_view found it. */
struct vg3_seen {
    struct vg3_rect rect; /* all zero if it has none */
    unsigned int id;
    int drawlevel; /* VGAG3_HIDDEN also for a cell whose grid's holder is hidden */
    int type;      /* for VG3_type_at */
    int position;  /* for VG3_seen_object; -1 for a cell */
};

/* Finds all that a picture of an area may show, oldest first: each rectangle of the main tree that
 * overlaps it, each instance that has an `f_draw` but no rectangle, and each backdrop or HUD that
 * has an `f_draw` or a `sprite`. Returns how many there are. */
int VG3_query_view(struct vg3_ofunc *ofstruct, struct vg3_rect area, struct vg3_seen *seen,
                   int capacity);

/* Returns what VG3_ofunc_objlist_find_id does for a result of VG3_query_view, but with no search.
 * It starts to fetch the memory of `later`: NULL, or the result that is due a dozen calls on. */
struct vg3_ofunc_object *VG3_seen_object(struct vg3_ofunc *ofstruct, const struct vg3_seen *seen,
                                         const struct vg3_seen *later);

VGAG3_END_API

#endif
