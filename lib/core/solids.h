/* What is solid to what, judged from the pairs' responses without calling the game. */
#ifndef VG3_SOLIDS_H
#define VG3_SOLIDS_H

#include "stepper.h"

/* A one-way platform is the second of its pair, and holds only feet that come from above. */
static inline bool one_way_holds(bool is_mover_first, int side, bool is_inside)
{
    return !is_inside && side == (is_mover_first ? VGAG3_COLLSIDE_TOP : VGAG3_COLLSIDE_BOTTOM);
}

static inline bool is_always_solid(const struct pair *pair)
{
    const enum vg3_response response = pair->functions.response;
    return response <= VGAG3_STOP || response == VGAG3_PUSH;
}

/* An instance, at a place where it is or might be. */
struct body {
    struct vg3_quadtree *tree;
    const struct vg3_ofunc_object *object;
    struct box box;
};

static inline struct body body_of_move(const struct move *move)
{
    return (struct body){move->tree, move->mover, move->box};
}

/* Visits the entries in an area that may be partners of a body, hidden ones too. */
bool vg3_search_around(struct body body, struct box area, entry_visitor *visit, void *context);

/* Whether a shape is solid, by a pair that may be NULL, to a step from a box that strikes `side`.
 */
ALWAYS_INLINE bool blocks(const struct pair *pair, const struct type *mover,
                          const struct shape *shape, const struct box *box, int side)
{
    const enum meeting meeting = pair ? shape_contact(*shape, *box, side) : NO_CONTACT;
    return meeting != NO_CONTACT &&
           (is_always_solid(pair) ||
            (pair->functions.response == VGAG3_ONE_WAY &&
             one_way_holds(pair->first == mover, side, meeting == CONTACT_INSIDE)));
}

/* Visits the entries that are solid to a body's step. Gives false if the visitor ended it. */
bool vg3_visit_blockers(struct body body, int side, entry_visitor *visit, void *context);

/* The first entry that is solid to a body's step, in the order of contacts, or NULL. */
struct entry *vg3_blocker(struct body body, int side);

/* An entry that a body overlaps and that is solid to it, or NULL. */
struct entry *vg3_intruder(struct body body);

/* Finds an instance's body in the main tree or in its move, or sets an error and gives false. */
bool vg3_find_body(const struct vg3_ofunc_object *object, struct body *body);

/* Whether a slope's heights are in range; sets EINVAL if not. */
bool vg3_check_slope(struct vg3_slope slope);

/* shove.c. Both move all that is in the way of a step, and its riders, by a pixel, or nothing. They
 * give 1 or 0 for that, or -1. */

/* For VGAG3_PUSH. */
int vg3_push_row(struct move *move, int side);

/* For a moving solid, whose own riders come along, and which reports a crush if it gives 0. It
 * has been let through all else that is in its own way. */
int vg3_shove(struct move *move, int side);

#endif
