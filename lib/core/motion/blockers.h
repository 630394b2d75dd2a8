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

/* A ramp is a one-way floor that is uneven. Returns whether a step from a box that newly meets a
 * shape goes uphill into the surface of one, and not into its side or its bottom. */
bool vg3_ramp_holds(const struct shape *shape, const struct box *box, int side);

static inline bool is_always_solid(const struct pair *pair)
{
    return is_solid_response(pair->functions.response);
}

static inline bool is_movable(const struct vg3_ofunc_object *object)
{
    return type_of(object)->functions.movable;
}

/* An instance, at a place where it is or might be. */
struct body {
    struct vg3_quadtree *tree;
    const struct vg3_ofunc_object *object;
    struct box box;
    bool follows_slopes; /* so ramps hold it sideways too */
};

static inline struct body body_of_entry(const struct entry *entry, bool follows_slopes)
{
    return (struct body){entry->tree, entry->object, entry->item.box, follows_slopes};
}

static inline struct body body_stepped(struct body body, int side)
{
    body.box = box_stepped(body.box, side);
    return body;
}

/* Visits the entries in an area that may be partners of a body, hidden ones too. */
bool vg3_search_around(struct body body, struct box area, item_visitor *visit, void *context);

/* Whether a shape is solid, by a pair, to a step from a box that strikes `side`. */
ALWAYS_INLINE bool blocks(const struct pair *pair, const struct type *mover,
                          const struct shape *shape, const struct box *box, int side,
                          bool follows_slopes)
{
    const enum meeting meeting = shape_contact(shape, box, side);
    if (meeting == NO_CONTACT || is_always_solid(pair)) {
        return meeting != NO_CONTACT;
    }
    return pair->functions.response == VGAG3_ONE_WAY &&
           (one_way_holds(pair->first == mover, side, meeting == CONTACT_INSIDE) ||
            (follows_slopes && pair->first == mover && meeting == CONTACT &&
             vg3_ramp_holds(shape, box, side)));
}

/* Which of the obstacles that a step meets count as its blockers. */
enum blocker_kind {
    SOLIDS,
    SOLIDS_AND_RAMPS, /* with the ramps that it meets anywhere */
    UNPUSHED_SOLIDS,  /* but for those that the mover would push by VGAG3_PUSH */
    FIXED_SOLIDS      /* but for the movable ones */
};

/* The search for the first blocker of a step, in the order of contacts. Its candidates come from
 * the tree or, during a move, from the obstacles that the move has found. */
struct blocker_search {
    const struct type *mover;
    struct shape from; /* the mover's, before the step */
    int side;
    enum blocker_kind kind;
    bool follows_slopes;
    uint32_t first_id; /* of the first so far, or 0 */
    struct shape first;
};

ALWAYS_INLINE bool is_blocker(const struct blocker_search *search, const struct pair *pair,
                              const struct shape *shape)
{
    const bool is_mover_first = pair->first == search->mover;
    const struct type *type = is_mover_first ? pair->second : pair->first;
    const enum vg3_response response = pair->functions.response;
    if (search->kind == FIXED_SOLIDS && type->functions.movable) {
        return false;
    }
    /* What can ride on a slope meets the slope, whichever of the two takes the step. */
    if (UNLIKELY(is_sloped(search->from.slope)) && type->functions.movable &&
        !is_sloped(shape->slope)) {
        struct shape slope = search->from;
        slope.is_mover_round = shape->kind == SHAPE_ROUND;
        return blocks(pair, type, &slope, &shape->box, opposite(search->side),
                      search->follows_slopes);
    }
    if (blocks(pair, search->mover, shape, &search->from.box, search->side,
               search->follows_slopes)) {
        return search->kind != UNPUSHED_SOLIDS || !is_mover_first || response != VGAG3_PUSH ||
               !type->functions.movable;
    }
    return search->kind == SOLIDS_AND_RAMPS && response == VGAG3_ONE_WAY && is_mover_first &&
           is_floor_slope(shape) &&
           shape_contact(shape, &search->from.box, search->side) == CONTACT;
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

/* Whether one body is solid to another's step. */
bool vg3_is_in_way(struct body body, int side, struct body other);

/* Visits the entries that are solid to a body's step. Returns false if the visitor ended it. */
bool vg3_visit_blockers(struct body body, int side, item_visitor *visit, void *context);

/* The first blocker of a body's step, in the order of contacts. Its id is 0 if there is none. */
struct obstacle vg3_blocker(struct body body, int side, enum blocker_kind kind);

/* Whether a body overlaps anything that is solid to it. If so, `*solid` is the shape of one. */
bool vg3_overlaps_solid(struct body body, struct shape *solid);

/* Finds an instance's body in the main tree or in its move, or sets an error and returns false. */
bool vg3_find_body(const struct vg3_ofunc_object *object, struct body *body);

#endif
