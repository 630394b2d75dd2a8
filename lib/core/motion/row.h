/* Lists the bodies that one pixel of pushing or carrying moves. They are moved only at the end, so
 * whatever is listed goes along and blocks nobody. Only a climb happens at once, and is undone if
 * the row cannot move. */
#ifndef VG3_ROW_H
#define VG3_ROW_H

#include "core/motion/blockers.h"

#define NOBODY SIZE_MAX

struct push {
    struct move_scratch *scratch;
    struct body mover; /* before its step; it is hidden. Without a mover, `object` is NULL. */
    int side;
    bool follows_slopes;
    bool wants_culprit; /* for a crush, so rows that are known to be held are searched anyway */

    /* For the rides of a solid that goes some `way`; else `solid` is 0. */
    uint32_t solid;
    struct vg3_point way;
    int32_t goal; /* how far this pixel takes the solid, or the one that catches up, on its axis */

    size_t pusher;    /* whose way is being searched, or NOBODY for the mover */
    size_t unchecked; /* none before this position needs a check */
    bool has_met_fixed, is_near_slope, is_out_of_memory;
};

/* How long the lists were, for vg3_undo_row. */
struct row_start {
    size_t pushed, raised;
};

static inline struct row_start start_row(const struct push *push)
{
    return (struct row_start){push->scratch->pushed.count, push->scratch->raised.count};
}

static inline bool is_in_row(const struct vg3_ofunc_object *object)
{
    return instance_of(object)->pushed_number != 0;
}

static inline struct body listed_body(const struct push *push, size_t at)
{
    return at == NOBODY
               ? push->mover
               : body_of_entry(push->scratch->pushed.items[at].entry, push->follows_slopes);
}

/* Sorts oldest first. A search finds entries in the order of the tree's shape, which must decide
 * nothing. */
void vg3_sort_by_age(struct pushed *items, size_t first, size_t end);

/* Returns false without memory. */
bool vg3_add_to_row(struct push *push, struct entry *entry);

/* Lists the movable solids in the mover's way. Returns false if a fixed one is there too. */
bool vg3_add_blockers_of_mover(struct push *push);

/* Lists all that is ahead of those from `first`, and lets them climb. Returns NOBODY if they can
 * move, and otherwise one that cannot. */
size_t vg3_complete_row(struct push *push, size_t first);

/* Whether a body that is not listed is held. */
bool vg3_is_held(struct push *push, struct entry *entry);

/* Lifts a body by a pixel, with all that is in its way. Returns false if that cannot be. */
bool vg3_raise(struct push *push, struct entry *entry);

/* Takes bodies off the list, and puts those that were raised since back down. */
void vg3_undo_row(struct push *push, struct row_start start);

#endif
