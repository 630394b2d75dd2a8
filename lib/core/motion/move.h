/* A move that is under way. doc/moves.md and doc/platforms.md have its rules.
 *
 * free_move.h, neighbours.h and obstacles.c settle the moves that meet nothing. For the others,
 * stepper.c skips from one possible contact to the next, and takes the ticks there one by one.
 * pixel_step.h finds the contacts of one step, or first_contact.h the first of a plain move, and
 * collision.c calls the game and acts on its answers. */
#ifndef VG3_MOVE_H
#define VG3_MOVE_H

#include "core/base/step_timing.h"
#include "core/motion/move_scratch.h"

enum move_mode {
    MODE_PLAIN, /* by the move rules alone */
    MODE_WALK,  /* also follows the ground */
    MODE_SOLID  /* also pushes and carries */
};

/* What the stepper's parts return while the move goes on; anything else is its result. After
 * MAY_SLIP, vg3_slip has yet to settle a step. */
enum { GOING_ON = -2, MAY_SLIP = -3 };

/* Steps, by the sides that they strike. */
enum { UP = VGAG3_COLLSIDE_BOTTOM, DOWN = VGAG3_COLLSIDE_TOP };

enum { STEEPEST_SLOPE = 2 }; /* pixels up or down for one along */

/* What the caller asked for. A tick adds a delta to a remainder, and `unit` of that is a pixel. */
struct plan {
    void *vgame;
    int *delta[2];
    int max_delta;
    int64_t unit;
    enum move_mode mode;
    int nudge;
};

struct move {
    /* The caller fills in `box`, `active.layer` and `active.mover` for vg3_begin_move, */
    struct box box;
    struct active_move active;
    /* and these and `active.rect` for vg3_run_stepper. */
    struct plan plan;
    int64_t remainder[2];
    int64_t ticks; /* still to come */

    struct vg3_ofunc *world;
    struct move_scratch *scratch;
    int64_t per_tick[2]; /* what a tick adds, as of the last collision */
    uint16_t depth;      /* of callbacks; it marks the instances that this move has passed */
    bool frozen[2];
    int blocked, blocked_inside; /* the sides struck since the last step */
    bool may_push;               /* in this step */
    bool has_pushed;             /* in this collision, so the obstacle is out of the way */
    bool may_write_back;         /* false once the caller's variables may be gone */
    bool is_out_of_memory;

    /* After MAY_SLIP: the step, and what is in its way. */
    int slip_side;
    struct shape slip_shape;
    /* A walker's. */
    bool carries;       /* its riders, in this step */
    uint32_t landed_on; /* what has last blocked a step down, or 0 */
    /* A solid's. */
    struct vg3_point way; /* the pixels that it set out to go */
    size_t first_shifted;

    /* Each obstacle that overlaps `active.area` is on the stack from `first_obstacle`, unless
     * `active.needs_search`. Some there may have gone or moved since, unless they are current. */
    size_t first_obstacle, first_passed;
    bool are_obstacles_current;
    size_t seen, seen_limit; /* entries, by the last search */
};

static inline bool is_within(int value, int bound)
{
    return (unsigned)value + (unsigned)bound <= 2U * (unsigned)bound;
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
    return *move->plan.delta[axis_of(side)] * direction_of(side) > 0;
}

/* A callback may raise a velocity, but a tick never makes two steps. */
static inline void renew_per_tick(struct move *move)
{
    for (int axis = X; axis <= Y; axis++) {
        const int64_t delta = *move->plan.delta[axis];
        move->per_tick[axis] =
            MAX(-move->plan.unit, MIN(delta, move->plan.unit)) & -(int64_t)!move->frozen[axis];
    }
}

static inline struct step_timing timing_of(const struct move *move, enum axis axis)
{
    return (struct step_timing){move->remainder[axis], move->per_tick[axis], move->plan.unit};
}

#endif
