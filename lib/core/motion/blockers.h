/* What is solid to what, judged from the pairs' responses without calling the game. */
#ifndef VG3_BLOCKERS_H
#define VG3_BLOCKERS_H

#include "core/motion/obstacles.h"
#include "core/objects/responses.h"
#include "core/space/tree_search.h"

/* A one-way platform is the second of its pair, and holds only feet that come from above. */
static inline bool one_way_holds(bool is_mover_first, int side, bool is_inside)
{
    return !is_inside && side == (is_mover_first ? VGAG3_COLLSIDE_TOP : VGAG3_COLLSIDE_BOTTOM);
}

static inline bool is_always_solid(const struct pair *pair)
{
    return is_solid_response(pair->functions.response);
}

/* An instance, at a place where it is or might be. */
struct body {
    struct vg3_quadtree *tree;
    const struct vg3_ofunc_object *object;
    struct box box;
};

static inline struct body body_of_move(const struct move *move)
{
    return (struct body){move->active.tree, move->active.mover, move->box};
}

/* Visits the entries in an area that may be partners of a body, hidden ones too. */
bool vg3_search_around(struct body body, struct box area, item_visitor *visit, void *context);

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

/* Which of the obstacles that a step meets count as its blockers. */
enum blocker_kind {
    SOLIDS,
    SOLIDS_AND_RAMPS,      /* a ramp is a one-way slope, which holds feet that come sideways too */
    UNPUSHED_SOLIDS,       /* but for those that the mover would push by VGAG3_PUSH */
    ALL_BUT_MOVABLE_SOLIDS /* what a moving solid must ask the game about */
};

/* The search for the first blocker of a step, in the order of contacts. Its candidates come from
 * the tree or, during a move, from the obstacles that the move has found. */
struct blocker_search {
    const struct type *mover;
    struct shape from; /* the mover's, before the step */
    int side;
    enum blocker_kind kind;
    uint32_t first_id; /* of the first so far, or 0 */
    struct shape first;
};

ALWAYS_INLINE bool is_blocker(const struct blocker_search *search, const struct pair *pair,
                              const struct shape *shape)
{
    const bool is_mover_first = pair->first == search->mover;
    const struct type *type = is_mover_first ? pair->second : pair->first;
    const enum vg3_response response = pair->functions.response;
    /* What can ride on a slope meets the slope, whichever of the two takes the step. */
    if (UNLIKELY(is_sloped(search->from.slope)) && type->functions.movable &&
        !is_sloped(shape->slope)) {
        return blocks(pair, type, &search->from, &shape->box, opposite(search->side));
    }
    if (blocks(pair, search->mover, shape, &search->from.box, search->side)) {
        const bool is_pushed = search->kind == UNPUSHED_SOLIDS
                                   ? is_mover_first && response == VGAG3_PUSH
                                   : search->kind == ALL_BUT_MOVABLE_SOLIDS;
        return !is_pushed || !type->functions.movable;
    }
    if (search->kind == SOLIDS_AND_RAMPS) {
        return response == VGAG3_ONE_WAY && is_mover_first && is_floor_slope(shape) &&
               shape_contact(*shape, search->from.box, search->side) == CONTACT;
    }
    return search->kind == ALL_BUT_MOVABLE_SOLIDS &&
           shape_contact(*shape, search->from.box, search->side) != NO_CONTACT;
}

/* Returns true if a candidate is a blocker, and comes before those that were offered so far. */
ALWAYS_INLINE bool offer_blocker(struct blocker_search *search, const struct pair *pair,
                                 const struct shape *shape, uint32_t id)
{
    const struct box from = search->from.box;
    if (!is_blocker(search, pair, shape) ||
        (search->first_id && contact_rank(search->first, search->first_id, from, search->side) <
                                 contact_rank(*shape, id, from, search->side))) {
        return false;
    }
    search->first_id = id;
    search->first = *shape;
    return true;
}

/* Visits the entries that are solid to a body's step. Returns false if the visitor ended it. */
bool vg3_visit_blockers(struct body body, int side, item_visitor *visit, void *context);

/* The first entry that is solid to a body's step, in the order of contacts, or NULL. */
struct entry *vg3_blocker(struct body body, int side);

/* An entry that a body overlaps and that is solid to it, or NULL. */
struct entry *vg3_overlapped_solid(struct body body);

/* Finds an instance's body in the main tree or in its move, or sets an error and returns false. */
bool vg3_find_body(const struct vg3_ofunc_object *object, struct body *body);

#endif
