/* The public moves. Each tries three ways, from the cheapest: a glide, a search that finds no
 * obstacle near the way, and the stepper. */
#include <stdlib.h>

#include "glide.h"

enum { MAX_DELTA = 100, MAX_REMAINDER = VGAG3_PIXEL - 1, MAX_NUDGE = 64 };

static bool is_within(int value, int bound)
{
    return (unsigned)value + (unsigned)bound <= 2U * (unsigned)bound;
}

static __attribute__((cold)) int refuse_number(const char *name, int value, int least, int most)
{
    return FAIL(EINVAL, "%s is %d; keep it within %d..%d", name, value, least, most);
}

#define REQUIRE(pointer)                                                                           \
    if (UNLIKELY(!(pointer))) {                                                                    \
        return FAIL(IS_NULL(#pointer));                                                            \
    }

#define REQUIRE_WITHIN(name, value, bound)                                                         \
    if (UNLIKELY(!is_within(value, bound))) {                                                      \
        return refuse_number(name, value, -(bound), bound);                                        \
    }

static int check_mover(const struct vg3_ofunc_object *mover)
{
    if (!check_listed(mover)) {
        return -1;
    }
    if (UNLIKELY(instance_of(mover)->is_moving)) {
        return FAIL(EBUSY, "this \"%s\" is in mid-move; change its deltas or its rectangle instead",
                    type_of(mover)->functions.oid);
    }
    return 0;
}

/* Gives the layer for a mover without an entry in a tree of this world, or sets an error. */
static struct layer *admit(struct vg3_ofunc *world, struct vg3_quadtree *tree,
                           const struct vg3_ofunc_object *mover)
{
    if (world_of(mover) != world) {
        return FAIL_NULL(EINVAL, "objp is listed in another world; pass its own as ofstruct");
    }
    struct layer *layer = vg3_check_tree(world, tree) ? layer_of(tree, type_of(mover)) : NULL;
    if (layer) {
        vg3_join_tree(world, tree);
    }
    return layer;
}

#define MOVE_PARAMETERS                                                                            \
    void *vgame, struct vg3_ofunc *ofstruct, struct vg3_quadtree *qdtr,                            \
        struct vg3_ofunc_object *objp, struct vg3_rect *opos, int factor, int *xdelta,             \
        int *ydelta, int *xremainder, int *yremainder

/* A free move, in whole pixels and what is left over. */
struct way {
    quad offset;
    int32_t remainder[2];
};

ALWAYS_INLINE struct way way_of(int32_t x, int32_t y)
{
    return (struct way){quad_twice(x / VGAG3_PIXEL, y / VGAG3_PIXEL),
                        {x % VGAG3_PIXEL, y % VGAG3_PIXEL}};
}

ALWAYS_INLINE void settle(struct vg3_rect *opos, int *xremainder, int *yremainder, struct way way)
{
    quad_store(opos, quad_at(opos) + (way.offset & (quad){-1, -1, 0, 0}));
    *xremainder = way.remainder[X];
    *yremainder = way.remainder[Y];
}

static __attribute__((noinline)) int finish_glide(struct entry *own, int32_t x, int32_t y)
{
    move_entry(own, quad_at(&own->box) + quad_twice(x, y));
    return VGAG3_COLL_RETURN_NOOP;
}

/* For arguments that are valid, but perhaps for the rectangle and for whose the tree is. */
static __attribute__((noinline)) int move_by_deltas(MOVE_PARAMETERS)
{
    const quad box = quad_of_rect(opos);
    const quad size = quad_at(opos) & (quad){0, 0, -1, -1};
    if (UNLIKELY(quad_any(quad_near_limits(box) | (size < (quad){0, 0, 1, 1}) |
                          (size & -VGAG3_MAX_COORDINATE))) &&
        !rect_is_valid(*opos, (int)(((unsigned)factor + 9) / 10))) {
        return vg3_refuse_rect("opos", *opos);
    }
    struct entry *own = LIKELY(qdtr->world == ofstruct) ? entry_in(qdtr, objp) : NULL;
    struct layer *layer = LIKELY(own) ? own->layer : admit(ofstruct, qdtr, objp);
    if (UNLIKELY(!layer)) {
        return -1;
    }
    const struct way way = way_of(*xremainder + *xdelta * factor, *yremainder + *ydelta * factor);
    struct move move;
    move.layer = layer;
    move.mover = objp;
    quad_store(&move.box, box);
    if (vg3_survey(&move, own, way.offset[X], way.offset[Y], GLIDE) == ARRIVED) {
        settle(opos, xremainder, yremainder, way);
        return VGAG3_COLL_RETURN_NOOP;
    }
    move.plan =
        (struct plan){.vgame = vgame, .rect = opos, .max_delta = MAX_DELTA, .unit = VGAG3_PIXEL};
    move.plan.delta[X] = xdelta;
    move.plan.delta[Y] = ydelta;
    move.remainder[X] = *xremainder;
    move.remainder[Y] = *yremainder;
    move.ticks = factor;
    const bool is_pinned = UNLIKELY(instance_of(objp)->table) && vg3_pin_components(objp, xdelta);
    const int result = vg3_run_move(&move);
    if (move.may_write_back) {
        *xremainder = (int)move.remainder[X];
        *yremainder = (int)move.remainder[Y];
    }
    if (is_pinned) {
        vg3_end_walk(&move.world->components);
    }
    return result;
}

static __attribute__((noinline)) int check_and_move(MOVE_PARAMETERS)
{
    REQUIRE(ofstruct)
    REQUIRE(qdtr)
    REQUIRE(opos)
    REQUIRE(xdelta)
    REQUIRE(ydelta)
    REQUIRE(xremainder)
    REQUIRE(yremainder)
    if (check_mover(objp) < 0) {
        return -1;
    }
    REQUIRE_WITHIN("xdelta", *xdelta, MAX_DELTA)
    REQUIRE_WITHIN("ydelta", *ydelta, MAX_DELTA)
    REQUIRE_WITHIN("xremainder", *xremainder, MAX_REMAINDER)
    REQUIRE_WITHIN("yremainder", *yremainder, MAX_REMAINDER)
    if (UNLIKELY((unsigned)factor > VGAG3_MAX_FACTOR)) {
        return refuse_number("factor", factor, 0, VGAG3_MAX_FACTOR);
    }
    return move_by_deltas(vgame, ofstruct, qdtr, objp, opos, factor, xdelta, ydelta, xremainder,
                          yremainder);
}

int VG3_move_object_check_collision(MOVE_PARAMETERS)
{
    /* All that is usual, tested as cheaply as can be. check_and_move finds out what was not. */
    struct entry *own = LIKELY(objp) ? &instance_of(objp)->entry : NULL;
    if (UNLIKELY(!own || own->object != objp || !qdtr || own->tree != qdtr ||
                 qdtr->world != ofstruct || ofstruct->moves || !opos ||
                 (unsigned)factor > VGAG3_MAX_FACTOR || !xdelta || !is_within(*xdelta, MAX_DELTA) ||
                 !xremainder || !is_within(*xremainder, MAX_REMAINDER) || !ydelta ||
                 !is_within(*ydelta, MAX_DELTA) || !yremainder ||
                 !is_within(*yremainder, MAX_REMAINDER))) {
        return check_and_move(vgame, ofstruct, qdtr, objp, opos, factor, xdelta, ydelta, xremainder,
                              yremainder);
    }
    const struct way way = way_of(*xremainder + *xdelta * factor, *yremainder + *ydelta * factor);
    const enum glide outcome = glide(own, way.offset, quad_of_rect(opos) ^ quad_at(&own->box));
    if (UNLIKELY(outcome == NO_GLIDE)) {
        return move_by_deltas(vgame, ofstruct, qdtr, objp, opos, factor, xdelta, ydelta, xremainder,
                              yremainder);
    }
    settle(opos, xremainder, yremainder, way);
    return LIKELY(outcome == GLIDED) ? VGAG3_COLL_RETURN_NOOP
                                     : finish_glide(own, way.offset[X], way.offset[Y]);
}

/* The pixels of the faster axis, rounded up. */
static int pixels_of(const struct vg3_motion *motion)
{
    return (MAX(abs(motion->vx), abs(motion->vy)) + MAX_REMAINDER) / VGAG3_PIXEL;
}

/* For arguments that are valid, but perhaps for the mover's room. */
static __attribute__((noinline)) int move_by_velocity(void *vgame, struct entry *own,
                                                      struct vg3_motion *motion, enum gait gait)
{
    if (UNLIKELY(quad_any(quad_near_limits(quad_at(&own->box)))) &&
        !rect_is_valid(rect_of(own->box), pixels_of(motion))) {
        return vg3_refuse_rect("the mover at", rect_of(own->box));
    }
    const struct way way = way_of(motion->xremainder + motion->vx, motion->yremainder + motion->vy);
    struct move move;
    move.layer = own->layer;
    move.mover = own->object;
    move.box = own->box;
    if (vg3_survey(&move, own, way.offset[X], way.offset[Y], gait) == ARRIVED) {
        motion->xremainder = way.remainder[X];
        motion->yremainder = way.remainder[Y];
        return VGAG3_COLL_RETURN_NOOP;
    }
    /* There are as many ticks as pixels. In a unit that is finer by that number, each tick adds
     * the whole velocity, and the sum is exact. */
    const int64_t ticks = MAX(pixels_of(motion), 1);
    struct vg3_rect rect;
    move.plan = (struct plan){
        vgame, &rect,        {&motion->vx, &motion->vy}, VGAG3_MAX_VELOCITY, ticks * VGAG3_PIXEL,
        gait,  motion->nudge};
    move.remainder[X] = motion->xremainder * ticks;
    move.remainder[Y] = motion->yremainder * ticks;
    move.ticks = ticks;
    const bool is_pinned =
        UNLIKELY(instance_of(move.mover)->table) && vg3_pin_components(move.mover, motion);
    const int result = vg3_run_move(&move);
    if (move.may_write_back) {
        motion->xremainder = (int32_t)(move.remainder[X] / ticks);
        motion->yremainder = (int32_t)(move.remainder[Y] / ticks);
    }
    if (is_pinned) {
        vg3_end_walk(&move.world->components);
    }
    return result;
}

static __attribute__((noinline)) int check_and_move_by_velocity(void *vgame,
                                                                struct vg3_ofunc_object *objp,
                                                                struct vg3_motion *motion,
                                                                enum gait gait)
{
    REQUIRE(motion)
    if (check_mover(objp) < 0) {
        return -1;
    }
    struct entry *own = present_entry(world_of(objp)->trees, objp);
    if (UNLIKELY(!own)) {
        return vg3_refuse_placeless(objp);
    }
    REQUIRE_WITHIN("motion->vx", motion->vx, VGAG3_MAX_VELOCITY)
    REQUIRE_WITHIN("motion->vy", motion->vy, VGAG3_MAX_VELOCITY)
    REQUIRE_WITHIN("motion->xremainder", motion->xremainder, MAX_REMAINDER)
    REQUIRE_WITHIN("motion->yremainder", motion->yremainder, MAX_REMAINDER)
    if (UNLIKELY((unsigned)motion->nudge > MAX_NUDGE)) {
        return refuse_number("motion->nudge", motion->nudge, 0, MAX_NUDGE);
    }
    return move_by_velocity(vgame, own, motion, gait);
}

int VG3_move(void *vgame, struct vg3_ofunc_object *objp, struct vg3_motion *motion)
{
    struct entry *own = LIKELY(objp) ? &instance_of(objp)->entry : NULL;
    if (UNLIKELY(!own || own->object != objp || !own->tree ||
                 own->tree != own->tree->world->trees || own == own->tree->removed ||
                 own->tree->world->moves || !motion || !is_within(motion->vx, VGAG3_MAX_VELOCITY) ||
                 !is_within(motion->vy, VGAG3_MAX_VELOCITY) ||
                 !is_within(motion->xremainder, MAX_REMAINDER) ||
                 !is_within(motion->yremainder, MAX_REMAINDER) ||
                 (unsigned)motion->nudge > MAX_NUDGE)) {
        return check_and_move_by_velocity(vgame, objp, motion, GLIDE);
    }
    const struct way way = way_of(motion->xremainder + motion->vx, motion->yremainder + motion->vy);
    const enum glide outcome = glide(own, way.offset, (quad){0});
    if (UNLIKELY(outcome == NO_GLIDE)) {
        return move_by_velocity(vgame, own, motion, GLIDE);
    }
    motion->xremainder = way.remainder[X];
    motion->yremainder = way.remainder[Y];
    return LIKELY(outcome == GLIDED) ? VGAG3_COLL_RETURN_NOOP
                                     : finish_glide(own, way.offset[X], way.offset[Y]);
}

int VG3_walk(void *vgame, struct vg3_ofunc_object *objp, struct vg3_motion *motion)
{
    return check_and_move_by_velocity(vgame, objp, motion, WALK);
}

int VG3_move_solid(void *vgame, struct vg3_ofunc_object *objp, struct vg3_motion *motion)
{
    return check_and_move_by_velocity(vgame, objp, motion, SHOVE);
}
