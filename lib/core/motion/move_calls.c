/* The public moves. Each tries three ways, from the cheapest: a free move within one leaf, a search
 * that finds no obstacle near the way, and the stepper. */
#include "core/crowd/steering.h"
#include "core/motion/free_move.h"
#include "core/motion/obstacles.h"
#include "core/motion/solid.h"
#include "core/motion/stepper.h"
#include "core/objects/components.h"
#include "core/space/placement.h"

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

/* Returns the layer for a mover without an entry in a tree of this world, or sets an error. */
static struct layer *layer_for_mover(struct vg3_ofunc *world, struct vg3_quadtree *tree,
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
    vec4 offset;
    int32_t remainder[2];
};

ALWAYS_INLINE struct way way_of(int32_t x, int32_t y)
{
    return (struct way){vec4_offset(x / VGAG3_PIXEL, y / VGAG3_PIXEL),
                        {x % VGAG3_PIXEL, y % VGAG3_PIXEL}};
}

ALWAYS_INLINE void apply_way(struct vg3_rect *opos, int *xremainder, int *yremainder,
                             struct way way)
{
    vec4_store(opos, vec4_load(opos) + (way.offset & (vec4){-1, -1, 0, 0}));
    *xremainder = way.remainder[X];
    *yremainder = way.remainder[Y];
}

static __attribute__((noinline)) int finish_free_move(struct entry *own, int32_t x, int32_t y)
{
    move_entry(own, vec4_load(&own->item.box) + vec4_offset(x, y));
    return VGAG3_COLL_RETURN_NOOP;
}

/* For arguments that are valid, but perhaps for the rectangle and for whose the tree is. */
static __attribute__((noinline)) int move_by_deltas(MOVE_PARAMETERS)
{
    const vec4 box = vec4_of_rect(opos);
    const vec4 size = vec4_load(opos) & (vec4){0, 0, -1, -1};
    if (UNLIKELY(vec4_any(vec4_near_limits(box) | (size < (vec4){0, 0, 1, 1}) |
                          (size & -VGAG3_MAX_COORDINATE))) &&
        !rect_is_valid(*opos, (int)(((unsigned)factor + 9) / 10))) {
        return vg3_refuse_rect("opos", *opos);
    }
    struct entry *own = LIKELY(qdtr->world == ofstruct) ? entry_in(qdtr, objp) : NULL;
    struct layer *layer = LIKELY(own) ? own->layer : layer_for_mover(ofstruct, qdtr, objp);
    if (UNLIKELY(!layer)) {
        return -1;
    }
    const struct way way = way_of(*xremainder + *xdelta * factor, *yremainder + *ydelta * factor);
    struct move move;
    move.active.layer = layer;
    move.active.mover = objp;
    vec4_store(&move.box, box);
    if (vg3_begin_move(&move, own, way.offset[X], way.offset[Y], MODE_PLAIN) == ARRIVED) {
        apply_way(opos, xremainder, yremainder, way);
        return VGAG3_COLL_RETURN_NOOP;
    }
    move.active.rect = opos;
    move.plan = (struct plan){.vgame = vgame, .max_delta = MAX_DELTA, .unit = VGAG3_PIXEL};
    move.plan.delta[X] = xdelta;
    move.plan.delta[Y] = ydelta;
    move.remainder[X] = *xremainder;
    move.remainder[Y] = *yremainder;
    move.ticks = factor;
    const bool is_pinned = UNLIKELY(instance_of(objp)->table) && vg3_pin_components(objp, xdelta);
    const int result = vg3_run_stepper(&move);
    if (move.may_write_back) {
        *xremainder = (int)move.remainder[X];
        *yremainder = (int)move.remainder[Y];
    }
    if (is_pinned) {
        vg3_end_iteration(move.world->components);
    }
    return result;
}

/* For a mover that a crowd covers. */
static int steer_by_deltas(MOVE_PARAMETERS)
{
    const struct velocity wanted = {{(int64_t)*xdelta * factor, (int64_t)*ydelta * factor}};
    const struct velocity velocity =
        steer(ofstruct->crowd, cover_of(ofstruct->crowd, objp), id_of(objp), wanted, false);
    const bool is_pinned = instance_of(objp)->table && vg3_pin_components(objp, xdelta);
    const struct steered steered = begin_steering(
        xdelta, ydelta, (struct velocity){{velocity.along[X] / factor, velocity.along[Y] / factor}},
        MAX_DELTA);
    const int result = move_by_deltas(vgame, ofstruct, qdtr, objp, opos, factor, xdelta, ydelta,
                                      xremainder, yremainder);
    end_steering(&steered, result);
    if (is_pinned) {
        vg3_end_iteration(ofstruct->components);
    }
    return result;
}

static __attribute__((noinline)) int check_and_move(MOVE_PARAMETERS)
{
    if (!check_world(ofstruct) || !check_is_tree(qdtr)) {
        return -1;
    }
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
    const bool may_steer = factor > 0 && qdtr == main_tree(ofstruct) &&
                           world_of(objp) == ofstruct && cover_of(ofstruct->crowd, objp) &&
                           rect_is_valid(*opos, factor / 10 + 1);
    return (may_steer ? steer_by_deltas : move_by_deltas)(vgame, ofstruct, qdtr, objp, opos, factor,
                                                          xdelta, ydelta, xremainder, yremainder);
}

static int move_among_cells_by_deltas(MOVE_PARAMETERS);

/* For arguments that are valid, and an entry in that tree, while no move is under way. */
ALWAYS_INLINE int try_move_by_deltas(MOVE_PARAMETERS, bool minds_cells)
{
    struct entry *own = &instance_of(objp)->entry;
    const struct way way = way_of(*xremainder + *xdelta * factor, *yremainder + *ydelta * factor);
    const enum free_move outcome =
        try_free_move(own, way.offset, vec4_of_rect(opos) ^ vec4_load(&own->item.box), minds_cells);
    if (UNLIKELY(outcome == NOT_FREE)) {
        if (!minds_cells && UNLIKELY(own->layer->meets_cells)) {
            return move_among_cells_by_deltas(vgame, ofstruct, qdtr, objp, opos, factor, xdelta,
                                              ydelta, xremainder, yremainder);
        }
        return move_by_deltas(vgame, ofstruct, qdtr, objp, opos, factor, xdelta, ydelta, xremainder,
                              yremainder);
    }
    apply_way(opos, xremainder, yremainder, way);
    return LIKELY(outcome == MOVED) ? VGAG3_COLL_RETURN_NOOP
                                    : finish_free_move(own, way.offset[X], way.offset[Y]);
}

static __attribute__((noinline)) int move_among_cells_by_deltas(MOVE_PARAMETERS)
{
    return try_move_by_deltas(vgame, ofstruct, qdtr, objp, opos, factor, xdelta, ydelta, xremainder,
                              yremainder, true);
}

int VG3_move_object_check_collision(MOVE_PARAMETERS)
{
    /* All that is usual, tested as cheaply as can be. check_and_move finds out what was not. */
    struct entry *own = LIKELY(objp) ? &instance_of(objp)->entry : NULL;
    if (UNLIKELY(!own || own->object != objp || !qdtr || own->tree != qdtr ||
                 qdtr->world != ofstruct || qdtr->space->moves || qdtr->space->has_crowd || !opos ||
                 (unsigned)factor > VGAG3_MAX_FACTOR || !xdelta || !is_within(*xdelta, MAX_DELTA) ||
                 !xremainder || !is_within(*xremainder, MAX_REMAINDER) || !ydelta ||
                 !is_within(*ydelta, MAX_DELTA) || !yremainder ||
                 !is_within(*yremainder, MAX_REMAINDER))) {
        return check_and_move(vgame, ofstruct, qdtr, objp, opos, factor, xdelta, ydelta, xremainder,
                              yremainder);
    }
    return try_move_by_deltas(vgame, ofstruct, qdtr, objp, opos, factor, xdelta, ydelta, xremainder,
                              yremainder, false);
}

/* The pixels of the faster axis, rounded up. */
static int pixels_of(const struct vg3_motion *motion)
{
    return (MAX(abs(motion->vx), abs(motion->vy)) + MAX_REMAINDER) / VGAG3_PIXEL;
}

/* For arguments that are valid, but perhaps for the mover's room. */
static __attribute__((noinline)) int move_by_velocity(void *vgame, struct entry *own,
                                                      struct vg3_motion *motion,
                                                      enum move_mode mode, int nudge)
{
    if (UNLIKELY(vec4_any(vec4_near_limits(vec4_load(&own->item.box)))) &&
        !rect_is_valid(rect_of(own->item.box), pixels_of(motion))) {
        return vg3_refuse_rect("the mover at", rect_of(own->item.box));
    }
    const struct way way = way_of(motion->xremainder + motion->vx, motion->yremainder + motion->vy);
    struct move move;
    move.active.layer = own->layer;
    move.active.mover = own->object;
    move.box = own->item.box;
    if (vg3_begin_move(&move, own, way.offset[X], way.offset[Y], mode) == ARRIVED) {
        motion->xremainder = way.remainder[X];
        motion->yremainder = way.remainder[Y];
        return VGAG3_COLL_RETURN_NOOP;
    }
    /* There are as many ticks as pixels. In a unit that is finer by that number, each tick adds
     * the whole velocity, and the sum is exact. */
    const int64_t ticks = MAX(pixels_of(motion), 1);
    struct vg3_rect rect;
    move.active.rect = &rect;
    move.plan = (struct plan){
        vgame, {&motion->vx, &motion->vy}, VGAG3_MAX_VELOCITY, ticks * VGAG3_PIXEL, mode, nudge};
    move.remainder[X] = motion->xremainder * ticks;
    move.remainder[Y] = motion->yremainder * ticks;
    move.ticks = ticks;
    move.carries = false;
    move.landed_on = 0;
    if (mode == MODE_SOLID &&
        !vg3_begin_solid(&move, (struct vg3_point){way.offset[X], way.offset[Y]})) {
        return -1;
    }
    const bool is_pinned = UNLIKELY(instance_of(move.active.mover)->table) &&
                           vg3_pin_components(move.active.mover, motion);
    const int result = vg3_run_stepper(&move);
    if (move.may_write_back) {
        motion->xremainder = (int32_t)(move.remainder[X] / ticks);
        motion->yremainder = (int32_t)(move.remainder[Y] / ticks);
    }
    if (is_pinned) {
        vg3_end_iteration(move.world->components);
    }
    return mode == MODE_SOLID ? vg3_end_solid(&move, result) : result;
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
    const int result = move_by_velocity(vgame, own, motion, mode, slip);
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
    const enum free_move outcome =
        try_free_move(own, way.offset, (vec4){0}, own->layer->meets_cells);
    if (outcome != NOT_FREE) {
        motion->xremainder = way.remainder[X];
        motion->yremainder = way.remainder[Y];
    }
    if (outcome == FREE_BUT_NOT_MOVED) {
        move_entry(own, vec4_load(&own->item.box) + way.offset);
    }
    return outcome != NOT_FREE;
}

/* For valid arguments, in a pass that has a crowd. Gravity is the only rule for a walker's height.
 */
static __attribute__((noinline)) int move_in_crowd(void *vgame, struct entry *own,
                                                   struct vg3_motion *motion, enum move_mode mode)
{
    const struct crowd *crowd = own->tree->world->crowd;
    struct cover *cover = cover_of(crowd, own->object);
    struct velocity velocity = {{motion->vx, motion->vy}};
    if (cover) {
        velocity.along[Y] = mode == MODE_WALK ? 0 : motion->vy;
        velocity = steer(crowd, cover, own->id, velocity, mode == MODE_WALK);
        velocity.along[Y] = mode == MODE_WALK ? motion->vy : velocity.along[Y];
    }
    if (mode == MODE_PLAIN && !own->tree->space->moves &&
        moves_freely(own, motion, (int32_t)velocity.along[X], (int32_t)velocity.along[Y])) {
        return VGAG3_COLL_RETURN_NOOP;
    }
    return cover ? move_steered(vgame, own, motion, mode, velocity)
                 : move_by_velocity(vgame, own, motion, mode, motion->nudge);
}

static __attribute__((noinline)) int check_and_move_by_velocity(void *vgame,
                                                                struct vg3_ofunc_object *objp,
                                                                struct vg3_motion *motion,
                                                                enum move_mode mode)
{
    REQUIRE(motion)
    if (check_mover(objp) < 0) {
        return -1;
    }
    struct entry *own = present_entry(world_of(objp)->space->trees, objp);
    if (UNLIKELY(!own)) {
        return vg3_refuse_without_rect(objp);
    }
    REQUIRE_WITHIN("motion->vx", motion->vx, VGAG3_MAX_VELOCITY)
    REQUIRE_WITHIN("motion->vy", motion->vy, VGAG3_MAX_VELOCITY)
    REQUIRE_WITHIN("motion->xremainder", motion->xremainder, MAX_REMAINDER)
    REQUIRE_WITHIN("motion->yremainder", motion->yremainder, MAX_REMAINDER)
    if (UNLIKELY((unsigned)motion->nudge > MAX_NUDGE)) {
        return refuse_number("motion->nudge", motion->nudge, 0, MAX_NUDGE);
    }
    return UNLIKELY(own->tree->space->has_crowd) && mode != MODE_SOLID
               ? move_in_crowd(vgame, own, motion, mode)
               : move_by_velocity(vgame, own, motion, mode, motion->nudge);
}

static int move_among_cells(void *vgame, struct entry *own, struct vg3_motion *motion);

/* For arguments that are valid, while no move is under way. */
ALWAYS_INLINE int try_move(void *vgame, struct entry *own, struct vg3_motion *motion,
                           bool minds_cells)
{
    const struct way way = way_of(motion->xremainder + motion->vx, motion->yremainder + motion->vy);
    const enum free_move outcome = try_free_move(own, way.offset, (vec4){0}, minds_cells);
    if (UNLIKELY(outcome == NOT_FREE)) {
        return !minds_cells && UNLIKELY(own->layer->meets_cells)
                   ? move_among_cells(vgame, own, motion)
                   : move_by_velocity(vgame, own, motion, MODE_PLAIN, motion->nudge);
    }
    motion->xremainder = way.remainder[X];
    motion->yremainder = way.remainder[Y];
    return LIKELY(outcome == MOVED) ? VGAG3_COLL_RETURN_NOOP
                                    : finish_free_move(own, way.offset[X], way.offset[Y]);
}

static __attribute__((noinline)) int move_among_cells(void *vgame, struct entry *own,
                                                      struct vg3_motion *motion)
{
    return try_move(vgame, own, motion, true);
}

int VG3_move(void *vgame, struct vg3_ofunc_object *objp, struct vg3_motion *motion)
{
    struct entry *own = LIKELY(objp) ? &instance_of(objp)->entry : NULL;
    if (UNLIKELY(!own || own->object != objp || !own->tree ||
                 own->tree != own->tree->space->trees || own == own->tree->removed ||
                 own->tree->space->moves || !motion || !is_within(motion->vx, VGAG3_MAX_VELOCITY) ||
                 !is_within(motion->vy, VGAG3_MAX_VELOCITY) ||
                 !is_within(motion->xremainder, MAX_REMAINDER) ||
                 !is_within(motion->yremainder, MAX_REMAINDER) ||
                 (unsigned)motion->nudge > MAX_NUDGE)) {
        return check_and_move_by_velocity(vgame, objp, motion, MODE_PLAIN);
    }
    return UNLIKELY(own->tree->space->has_crowd) ? move_in_crowd(vgame, own, motion, MODE_PLAIN)
                                                 : try_move(vgame, own, motion, false);
}

int VG3_walk(void *vgame, struct vg3_ofunc_object *objp, struct vg3_motion *motion)
{
    return check_and_move_by_velocity(vgame, objp, motion, MODE_WALK);
}

int VG3_move_solid(void *vgame, struct vg3_ofunc_object *objp, struct vg3_motion *motion)
{
    return check_and_move_by_velocity(vgame, objp, motion, MODE_SOLID);
}
