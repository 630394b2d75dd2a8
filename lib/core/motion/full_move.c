#include "core/motion/full_move.h"

#include "core/motion/neighbours.h"
#include "core/motion/solid.h"
#include "core/motion/stepper.h"
#include "core/objects/components.h"

ALWAYS_INLINE enum move_start begin_move(struct move *move, struct entry *own, vec4 offset,
                                         enum move_mode mode, bool is_near_others)
{
    return is_near_others ? begin_near_others(move, own, offset)
                          : vg3_begin_move(move, own, offset[X], offset[Y], mode);
}

ALWAYS_INLINE int run_stepper(struct move *move, bool is_plain)
{
    return is_plain && LIKELY(!move->active.needs_search) ? vg3_run_plain_stepper(move)
                                                          : vg3_run_stepper(move);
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

ALWAYS_INLINE int move_by_deltas(void *vgame, struct entry *own, struct layer *layer,
                                 struct vg3_ofunc_object *objp, struct vg3_rect *opos, int factor,
                                 int *xdelta, int *ydelta, int *xremainder, int *yremainder,
                                 bool is_near_others)
{
    const struct way way = way_of(*xremainder + *xdelta * factor, *yremainder + *ydelta * factor);
    struct move move;
    move.active.layer = layer;
    move.active.mover = objp;
    vec4_store(&move.box, vec4_of_rect(opos));
    if (begin_move(&move, own, way.offset, MODE_PLAIN, is_near_others) == ARRIVED) {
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
    const int result = run_stepper(&move, true);
    if (move.may_write_back) {
        *xremainder = (int)move.remainder[X];
        *yremainder = (int)move.remainder[Y];
    }
    if (is_pinned) {
        vg3_end_iteration(move.world->components);
    }
    return result;
}

int vg3_move_by_deltas(MOVE_PARAMETERS)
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
    return move_by_deltas(vgame, own, layer, objp, opos, factor, xdelta, ydelta, xremainder,
                          yremainder, false);
}

int vg3_move_near_others_by_deltas(MOVE_PARAMETERS)
{
    (void)ofstruct, (void)qdtr;
    struct entry *own = &instance_of(objp)->entry;
    return move_by_deltas(vgame, own, own->layer, objp, opos, factor, xdelta, ydelta, xremainder,
                          yremainder, true);
}

/* The pixels of the faster axis, rounded up. */
static int pixels_of(const struct vg3_motion *motion)
{
    return (MAX(abs(motion->vx), abs(motion->vy)) + MAX_REMAINDER) / VGAG3_PIXEL;
}

ALWAYS_INLINE int move_by_velocity(void *vgame, struct entry *own, struct vg3_motion *motion,
                                   enum move_mode mode, int nudge, bool is_near_others)
{
    const struct way way = way_of(motion->xremainder + motion->vx, motion->yremainder + motion->vy);
    struct move move;
    move.active.layer = own->layer;
    move.active.mover = own->object;
    move.box = own->item.box;
    if (begin_move(&move, own, way.offset, mode, is_near_others) == ARRIVED) {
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
    const int result = run_stepper(&move, mode == MODE_PLAIN && nudge == 0);
    if (move.may_write_back) {
        motion->xremainder = (int32_t)(move.remainder[X] / ticks);
        motion->yremainder = (int32_t)(move.remainder[Y] / ticks);
    }
    if (is_pinned) {
        vg3_end_iteration(move.world->components);
    }
    return mode == MODE_SOLID ? vg3_end_solid(&move, result) : result;
}

int vg3_move_by_velocity(void *vgame, struct entry *own, struct vg3_motion *motion,
                         enum move_mode mode, int nudge)
{
    if (UNLIKELY(vec4_any(vec4_near_limits(vec4_load(&own->item.box)))) &&
        !rect_is_valid(rect_of(own->item.box), pixels_of(motion))) {
        return vg3_refuse_rect("the mover at", rect_of(own->item.box));
    }
    return move_by_velocity(vgame, own, motion, mode, nudge, false);
}

int vg3_move_near_others(void *vgame, struct entry *own, struct vg3_motion *motion)
{
    return move_by_velocity(vgame, own, motion, MODE_PLAIN, motion->nudge, true);
}
