/* Pairs of types, and the rules by category from which they are worked out.
 *
 * A move only looks up the pair of two types. Whatever changes types or rules works out the pairs
 * that it affects, in two halves: the first checks and allocates, and the second cannot fail. */
#ifndef VG3_PAIRS_H
#define VG3_PAIRS_H

#include "core/objects/types.h"

struct answer {
    int (*f_collision)(void *vgame, struct vg3_ofunc_object *objp1, struct vg3_ofunc_object *objp2,
                       struct vg3_coll_ret *collret);
    enum vg3_response response; /* VGAG3_PASS if nothing is registered */
    bool ordered;
};

/* Sorted keys of subscribers, which events/subscriptions.c keeps. */
struct listeners {
    ARRAY(uint64_t) keys;
    size_t pending; /* the keys that room has been made for since the last was added */
};

/* What happens when one type moves into another. There is one for each direction, since the mover
 * is the first where either could be. It lives as long as the world. */
struct pair {
    struct answer functions;
    struct type *first, *second;
    bool can_answer; /* a move must ask it */
    bool is_named;   /* it is registered by two names, so no rule applies */
    unsigned subscriber_count;
    struct listeners listeners;
    const struct vg3_plugin *owner; /* of one that is named */
};

/* The pair of two types, even if it does not make them meet, or NULL. */
static inline struct pair *known_pair(const struct type *mover, const struct type *other)
{
    return other->number < mover->pairs.count ? mover->pairs.items[other->number] : NULL;
}

/* The pair that makes two types meet, or NULL. */
static inline struct pair *pair_of(const struct type *mover, const struct type *other)
{
    struct pair *pair = known_pair(mover, other);
    return pair && (pair->can_answer || pair->subscriber_count) ? pair : NULL;
}

/* These return the pair, making it and its reverse if need be, or set an error. */
struct pair *vg3_make_pair(struct type *mover, struct type *other);
struct pair *vg3_mention_pair(struct vg3_ofunc *world, const char *mover, const char *other);

/* One side of a rule or a subscription: a type, or else categories. */
struct selector {
    struct type *type;
    struct categories categories;
};

/* Checks a side, whose name is called `what` in errors, and fills in its selector; or sets an error
 * and returns false. `name` is NULL if there is none, and `owner` may be. */
bool vg3_make_selector(struct selector *selector, struct vg3_ofunc *world, const char *what,
                       const char *name, uint32_t bits, const struct vg3_plugin *owner);

/* Adds 1 or -1 to the mentions of the types that two sides name. */
void vg3_count_mentions(const struct selector sides[2], int change);

enum match { NO_MATCH, MOVER_FIRST, MOVER_SECOND };

/* How two sides match two types, by the categories that those have after the present change. */
enum match vg3_match(const struct selector sides[2], const struct type *mover,
                     const struct type *other);

/* Returns false to end the visit. */
typedef bool pair_visitor(struct type *mover, struct type *other, void *context);

enum scope { ALL_TYPES, CHANGED_TYPES };

/* Visits, in both directions and perhaps twice, the types that two sides match before or after the
 * present change. One of the two is within `scope`. Returns false if the visitor ended it. */
bool vg3_visit_matches(const struct registry *registry, const struct selector sides[2],
                       enum scope scope, pair_visitor *visit, void *context);

void vg3_pairs_free(struct registry *registry);

#endif
