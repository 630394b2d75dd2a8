/* The stepper: the one walk behind every move. doc/moves.md has its rules.
 *
 * glide.h and obstacles.c settle the moves that meet nothing. stepper.c leaps from one possible
 * contact to the next, and takes the ticks there literally. report.c calls the game and acts on its
 * answers. */
#ifndef VG3_STEPPER_H
#define VG3_STEPPER_H

#include "tree.h"

enum gait {
    GLIDE, /* by the move rules alone */
    WALK,  /* also follows the ground */
    SHOVE  /* also pushes and carries */
};

/* What the stepper's parts give while the move goes on; anything else is its result. */
enum { GOING_ON = -2 };

/* A tick adds a delta to a remainder, and `unit` of that is a pixel. */
struct plan {
    void *vgame;
    struct vg3_rect *rect;
    int *delta[2];
    int max_delta;
    int64_t unit;
    enum gait gait;
    int nudge;
};

struct move {
    /* The caller fills these in for vg3_survey, */
    struct box box;
    struct layer *layer;
    struct vg3_ofunc_object *mover; /* NULL once it is unlisted */
    /* and these for vg3_run_move. */
    struct plan plan;
    int64_t remainder[2];
    int64_t ticks; /* still to come */

    struct vg3_ofunc *world;
    struct vg3_quadtree *tree;
    struct move *outer;
    int64_t pace[2]; /* what a tick adds, as of the last report */
    uint16_t depth;
    bool frozen[2];
    int blocked, blocked_inside; /* the sides struck since the last step */
    bool may_shove;              /* in this step */
    bool has_shoved;             /* in this report, so the obstacle is out of the way */
    bool may_write_back;         /* false once the caller's variables may be gone */
    bool is_out_of_memory;

    /* Each obstacle that overlaps `area` is on the world's stack from `first_obstacle`, unless the
     * move is stale. Some there may have gone or moved since, unless they are fresh. */
    struct box area;
    size_t first_obstacle, first_passing;
    bool is_stale, are_fresh;
    size_t seen, seen_limit; /* entries, by the last search */
};

/* The pair by which an entry is an obstacle to a mover, or NULL. */
static inline const struct pair *obstacle_pair(const struct entry *entry,
                                               const struct vg3_ofunc_object *mover)
{
    return entry->object != mover && is_visible(entry)
               ? pair_of(type_of(mover), type_of(entry->object))
               : NULL;
}

static inline bool heads_into(const struct move *move, int side)
{
    return *move->plan.delta[axis_of(side)] * direction_of(side) > 0;
}

/* The move of an instance that is moving. */
static inline struct move *move_of(const struct vg3_ofunc_object *object)
{
    struct move *move = world_of(object)->moves;
    while (move->mover != object) {
        move = move->outer;
    }
    return move;
}

/* A callback may raise a velocity, but a tick never makes two steps. */
static inline void renew_pace(struct move *move)
{
    for (int axis = X; axis <= Y; axis++) {
        const int64_t delta = *move->plan.delta[axis];
        move->pace[axis] =
            MAX(-move->plan.unit, MIN(delta, move->plan.unit)) & -(int64_t)!move->frozen[axis];
    }
}

/* How far ahead a move looks at first, in pixels. */
enum { FIRST_REACH = 64 };

/* What a mover must know beyond its way: a walker, the ground under it. */
ALWAYS_INLINE quad path_margin(enum gait gait)
{
    static const quad margins[] = {[WALK] = {0, 0, 0, 1}, [SHOVE] = {0}};
    return margins[gait];
}

/* obstacles.c */

enum survey { ARRIVED, NEEDS_STEPPER };

/* Begins a move that would go by x and y. If it glides and no obstacle is near its way, the mover's
 * entry, which may be NULL, has arrived. Otherwise vg3_run_move must follow. */
enum survey vg3_survey(struct move *move, struct entry *own, int32_t x, int32_t y, enum gait gait);

/* Puts the obstacles that overlap an area on the stack. Gives false if that would look at more than
 * `limit` entries, or if the move is out of memory. */
bool vg3_gather(struct move *move, const struct box *area, size_t limit);

/* Brings an obstacle up to date after a callback. Gives false if it is none any more. */
bool vg3_refresh(const struct move *move, struct obstacle *obstacle);

ALWAYS_INLINE bool knows(const struct move *move, quad area)
{
    const quad upside_down = {0, 0, -1, -1};
    return !move->is_stale &&
           !quad_any((quad_at(&move->area) ^ upside_down) > (area ^ upside_down));
}

/* stepper.c */

int vg3_run_move(struct move *move);

/* Reports the contacts of a one pixel step, and takes it unless one of them blocks it. */
int vg3_attempt_step(struct move *move, int side, bool *is_taken);

/* report.c */

/* Reports an obstacle, whose slot may move meanwhile, and acts on the answer. Where it gives
 * GOING_ON, `*is_blocked` tells whether that was a block. */
int vg3_report(struct move *move, size_t slot, int side, bool is_inside, bool *is_blocked);

/* gaits.c */

/* Whether a walker stands on one flat obstacle now and after going by `x`. */
bool vg3_keeps_ground(struct move *move, int32_t x);

/* A step with the help of the move's gait and nudge. */
int vg3_assisted_step(struct move *move, int side, bool *is_taken);

#endif
