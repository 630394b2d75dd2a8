/* The stepper: the one walk behind every move. doc/moves.md has its rules.
 *
 * move.c deals with moves that meet nothing. stepper.c leaps from one possible contact to the next,
 * and takes the ticks there literally. report.c calls the game and acts on its answers. */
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

struct move {
    /* Given by the caller. A tick adds a delta to a remainder, and `unit` of that is a pixel. */
    void *vgame;
    struct vg3_quadtree *tree;
    struct layer *layer;
    struct vg3_ofunc_object *mover; /* NULL once it is unlisted */
    struct vg3_rect *rect;
    int *delta[2];
    int max_delta;
    int64_t unit;
    int64_t remainder[2];
    int64_t ticks; /* still to come */
    enum gait gait;
    int nudge;

    struct move *outer;
    struct box box;
    uint32_t hint;
    uint16_t depth;
    bool frozen[2];
    int blocked, blocked_inside; /* the sides struck since the last step */
    bool may_shove;              /* in this step */
    bool has_shoved;             /* in this report, so the obstacle is out of the way */
    bool may_write_back;         /* false once the caller's variables may be gone */

    /* Each obstacle that overlaps `area` is on the world's stack from `first_obstacle`, unless the
     * move is stale. Some there may have gone or moved since, unless they are fresh. */
    struct box area;
    size_t first_obstacle, first_passing;
    bool is_stale, are_fresh;
    int64_t reach; /* pixels to look ahead */
    size_t crowd;  /* how many entries the last look saw */
};

static inline struct vg3_ofunc *move_world(const struct move *move)
{
    return move->tree->world;
}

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
    return *move->delta[axis_of(side)] * direction_of(side) > 0;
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

/* stepper.c */

/* Runs a move whose first part is filled in and valid, and whose rest is zero. */
int vg3_run_move(struct move *move);

/* Reports the contacts of a one pixel step, and takes it unless one of them blocks it. */
int vg3_attempt_step(struct move *move, int side, bool *is_taken);

/* report.c */

/* Reports an obstacle, whose slot may move meanwhile, and acts on the answer. Where it gives
 * GOING_ON, `*is_blocked` tells whether that was a block. */
int vg3_report(struct move *move, size_t slot, int side, bool is_inside, bool *is_blocked);

/* gaits.c */

/* A step with the help of the move's gait and nudge. */
int vg3_assisted_step(struct move *move, int side, bool *is_taken);

#endif
