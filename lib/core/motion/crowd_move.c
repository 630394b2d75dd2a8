#include "core/motion/crowd_move.h"

#include "core/crowd/steering.h"
#include "core/motion/free_move.h"
#include "core/objects/components.h"

/* A move's velocity as the game has set it, and as the crowd has. */
struct steered {
    int *values[2];
    int wanted[2], actual[2];
};

static inline struct steered begin_steering(int *x, int *y, struct velocity actual, int most)
{
    const struct steered steered = {
        {x, y},
        {*x, *y},
        {(int)clamp_size(actual.along[X], most), (int)clamp_size(actual.along[Y], most)}};
    *x = steered.actual[X];
    *y = steered.actual[Y];
    return steered;
}

/* Puts the game's velocity back. A bounce turns that away too, and any other change stands. */
static inline void end_steering(const struct steered *steered, int result)
{
    for (int axis = X; axis <= Y && result != VGAG3_COLL_RETURN_DEAD && result != -1; axis++) {
        int *value = steered->values[axis];
        if (*value == steered->actual[axis]) {
            *value = steered->wanted[axis];
        } else if (*value == -steered->actual[axis]) {
            *value = *value < 0 ? -abs(steered->wanted[axis]) : abs(steered->wanted[axis]);
        }
    }
}

int vg3_steer_by_deltas(MOVE_PARAMETERS)
{
    const struct velocity wanted = {{(int64_t)*xdelta * factor, (int64_t)*ydelta * factor}};
    const struct velocity velocity = vg3_steer(ofstruct->crowd, objp, box_of(*opos), wanted, false);
    const bool is_pinned = instance_of(objp)->table && vg3_pin_components(objp, xdelta);
    const struct steered steered = begin_steering(
        xdelta, ydelta, (struct velocity){{velocity.along[X] / factor, velocity.along[Y] / factor}},
        MAX_DELTA);
    const int result = vg3_move_by_deltas(vgame, ofstruct, qdtr, objp, opos, factor, xdelta, ydelta,
                                          xremainder, yremainder);
    end_steering(&steered, result);
    if (is_pinned) {
        vg3_end_iteration(ofstruct->components);
    }
    return result;
}

/* Moves by a velocity that a crowd has set. Bodies slip round corners, or two that meet at a door
 * would wait for each other. */
static __attribute__((noinline)) int move_steered(void *vgame, struct entry *own,
                                                  struct vg3_motion *motion, enum move_mode mode,
                                                  struct velocity velocity)
{
    struct vg3_ofunc *world = own->tree->world;
    const int32_t nudge = motion->nudge;
    const uint32_t side = MAX(body_side(own->item.box, X), body_side(own->item.box, Y));
    const int32_t slip = mode == MODE_PLAIN ? MAX(nudge, (int32_t)MIN(side, MAX_NUDGE)) : nudge;
    const bool is_pinned =
        instance_of(own->object)->table && vg3_pin_components(own->object, motion);
    const struct steered steered =
        begin_steering(&motion->vx, &motion->vy, velocity, VGAG3_MAX_VELOCITY);
    const int result = vg3_move_by_velocity(vgame, own, motion, mode, slip);
    end_steering(&steered, result);
    if (is_pinned) {
        vg3_end_iteration(world->components);
    }
    return result;
}

/* Takes a move by x and y that meets nothing, if one look at one leaf tells so. */
ALWAYS_INLINE bool moves_freely(struct entry *own, struct vg3_motion *motion, int32_t x, int32_t y)
{
    const struct way way = way_of(motion->xremainder + x, motion->yremainder + y);
    bool is_near_others = false;
    const enum free_move outcome =
        try_free_move(own, way.offset, (vec4){0}, own->layer->meets_cells, &is_near_others);
    if (outcome != NOT_FREE) {
        motion->xremainder = way.remainder[X];
        motion->yremainder = way.remainder[Y];
    }
    if (outcome == FREE_BUT_NOT_MOVED) {
        move_entry(own, vec4_load(&own->item.box) + way.offset);
    }
    return outcome != NOT_FREE;
}

int vg3_move_in_crowd(void *vgame, struct entry *own, struct vg3_motion *motion,
                      enum move_mode mode)
{
    struct crowd *crowd = own->tree->world->crowd;
    const bool is_steered = is_crowded(crowd, own->object);
    struct velocity velocity = {{motion->vx, motion->vy}};
    if (is_steered) {
        velocity.along[Y] = mode == MODE_WALK ? 0 : motion->vy;
        velocity = vg3_steer(crowd, own->object, own->item.box, velocity, mode == MODE_WALK);
        velocity.along[Y] = mode == MODE_WALK ? motion->vy : velocity.along[Y];
    }
    if (mode == MODE_PLAIN && !own->tree->space->moves &&
        moves_freely(own, motion, (int32_t)velocity.along[X], (int32_t)velocity.along[Y])) {
        return VGAG3_COLL_RETURN_NOOP;
    }
    return is_steered ? move_steered(vgame, own, motion, mode, velocity)
                      : vg3_move_by_velocity(vgame, own, motion, mode, motion->nudge);
}
