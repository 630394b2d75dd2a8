/* The public moves. Most meet nothing, and end here after one look at one leaf. */
#include <stdlib.h>

#include "stepper.h"

enum {
    MAX_DELTA = 100,
    MAX_NUDGE = 64,
    /* The box around a longer way may hold far more than the way itself. */
    SHORT_WAY = 128
};

static bool is_no_obstacle(struct entry *entry, void *mover)
{
    return !obstacle_pair(entry, mover);
}

static __attribute__((noinline)) bool search_finds_nothing(struct vg3_quadtree *tree,
                                                           struct vg3_ofunc_object *mover,
                                                           uint32_t *hint, struct box path)
{
    return vg3_tree_search(tree, path, (struct interest){.mover = type_of(mover)}, hint,
                           is_no_obstacle, mover);
}

/* Whether no obstacle overlaps a path. `own` is the mover's entry, hidden or not. */
ALWAYS_INLINE bool is_clear(struct entry *own, struct box path)
{
    const struct index *index = &own->tree->shared;
    const struct node *leaf = &index->nodes.items[own->hint];
    if (UNLIKELY(!node_contains(leaf, path) | (leaf->children != 0) | leaf->chained |
                 (leaf->level < index->top_level) | own->layer->looks_elsewhere)) {
        return search_finds_nothing(own->tree, own->object, &own->hint, path);
    }
    /* The mover's own lane is nearly always among the candidates; dropping it saves a branch. */
    const uint32_t place = own->places[0];
    const uint64_t is_here = (own->layer->index == index) & (place / LANE_COUNT == leaf->bucket);
    uint64_t lanes = node_candidates(index, leaf, path) & ~(is_here << place % LANE_COUNT);
    for (; UNLIKELY(lanes); lanes &= lanes - 1) {
        const struct entry *entry = bucket_entry(index, leaf->bucket, lanes);
        if (box_overlaps(entry->box, path) && obstacle_pair(entry, own->object)) {
            return false;
        }
    }
    return true;
}

/* Whether the box around a way is clear. If so, the mover's entry is at its end. */
ALWAYS_INLINE bool glide(struct entry *own, struct box from, int32_t x, int32_t y)
{
    const struct box end = box_shifted(from, x, y);
    if (UNLIKELY((uint32_t)((x + SHORT_WAY) | (y + SHORT_WAY)) >= 2 * SHORT_WAY) ||
        !is_clear(own, box_union(from, end))) {
        return false;
    }
    if (own != own->tree->removed) {
        move_entry(own, end);
    }
    return true;
}

static int refuse_second_move(const struct vg3_ofunc_object *mover)
{
    return FAIL(EBUSY, "this \"%s\" is in mid-move; change its deltas or its rectangle instead",
                type_of(mover)->functions.oid);
}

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

int VG3_move_object_check_collision(void *vgame, struct vg3_ofunc *ofstruct,
                                    struct vg3_quadtree *qdtr, struct vg3_ofunc_object *objp,
                                    struct vg3_rect *opos, int factor, int *xdelta, int *ydelta,
                                    int *xremainder, int *yremainder)
{
    REQUIRE(ofstruct)
    REQUIRE(qdtr)
    REQUIRE(opos)
    REQUIRE(xdelta)
    REQUIRE(ydelta)
    REQUIRE(xremainder)
    REQUIRE(yremainder)
    if (UNLIKELY(!objp || !is_listed(objp))) {
        return vg3_refuse_unlisted(objp);
    }
    if (UNLIKELY(instance_of(objp)->is_moving)) {
        return refuse_second_move(objp);
    }
    REQUIRE_WITHIN("xdelta", *xdelta, MAX_DELTA)
    REQUIRE_WITHIN("ydelta", *ydelta, MAX_DELTA)
    REQUIRE_WITHIN("xremainder", *xremainder, VGAG3_PIXEL - 1)
    REQUIRE_WITHIN("yremainder", *yremainder, VGAG3_PIXEL - 1)
    if (UNLIKELY((unsigned)factor > VGAG3_MAX_FACTOR)) {
        return refuse_number("factor", factor, 0, VGAG3_MAX_FACTOR);
    }
    const struct vg3_rect rect = *opos;
    if (UNLIKELY(!rect_is_valid(rect, (int)(((unsigned)factor + 9) / 10)))) {
        return vg3_refuse_rect("opos", rect);
    }

    struct entry *own = LIKELY(qdtr->world == ofstruct) ? entry_in(qdtr, objp) : NULL;
    struct layer *layer = LIKELY(own) ? own->layer : admit(ofstruct, qdtr, objp);
    if (UNLIKELY(!layer)) {
        return -1;
    }
    layer->moves++;
    const int x = *xremainder + *xdelta * factor;
    const int y = *yremainder + *ydelta * factor;
    if (LIKELY(own) && glide(own, box_of(rect), x / VGAG3_PIXEL, y / VGAG3_PIXEL)) {
        *opos =
            (struct vg3_rect){rect.x + x / VGAG3_PIXEL, rect.y + y / VGAG3_PIXEL, rect.w, rect.h};
        *xremainder = x % VGAG3_PIXEL;
        *yremainder = y % VGAG3_PIXEL;
        return VGAG3_COLL_RETURN_NOOP;
    }

    struct move move = {.vgame = vgame,
                        .tree = qdtr,
                        .layer = layer,
                        .mover = objp,
                        .rect = opos,
                        .delta = {xdelta, ydelta},
                        .max_delta = MAX_DELTA,
                        .unit = VGAG3_PIXEL,
                        .remainder = {*xremainder, *yremainder},
                        .ticks = factor};
    const int result = vg3_run_move(&move);
    if (move.may_write_back) {
        *xremainder = (int)move.remainder[X];
        *yremainder = (int)move.remainder[Y];
    }
    return result;
}

/* Spreads a velocity over as many ticks as it has pixels. In a unit that is finer by that number,
 * each tick adds the whole velocity, and the sum is exact. */
static __attribute__((noinline)) int step_by_velocity(void *vgame, struct entry *own,
                                                      struct vg3_motion *motion, enum gait gait)
{
    struct vg3_rect rect = rect_of(own->box);
    const int ticks =
        MAX(1, (MAX(abs(motion->vx), abs(motion->vy)) + VGAG3_PIXEL - 1) / VGAG3_PIXEL);
    struct move move = {
        .vgame = vgame,
        .tree = own->tree,
        .layer = own->layer,
        .mover = own->object,
        .rect = &rect,
        .delta = {&motion->vx, &motion->vy},
        .max_delta = VGAG3_MAX_VELOCITY,
        .unit = (int64_t)ticks * VGAG3_PIXEL,
        .remainder = {(int64_t)motion->xremainder * ticks, (int64_t)motion->yremainder * ticks},
        .ticks = ticks,
        .gait = gait,
        .nudge = motion->nudge};
    const int result = vg3_run_move(&move);
    if (move.may_write_back) {
        motion->xremainder = (int32_t)(move.remainder[X] / ticks);
        motion->yremainder = (int32_t)(move.remainder[Y] / ticks);
    }
    return result;
}

ALWAYS_INLINE int move_by_velocity(void *vgame, struct vg3_ofunc_object *objp,
                                   struct vg3_motion *motion, enum gait gait)
{
    REQUIRE(motion)
    if (UNLIKELY(!objp || !is_listed(objp))) {
        return vg3_refuse_unlisted(objp);
    }
    if (UNLIKELY(instance_of(objp)->is_moving)) {
        return refuse_second_move(objp);
    }
    struct entry *own = present_entry(world_of(objp)->trees, objp);
    if (UNLIKELY(!own)) {
        return vg3_refuse_placeless(objp);
    }
    REQUIRE_WITHIN("motion->vx", motion->vx, VGAG3_MAX_VELOCITY)
    REQUIRE_WITHIN("motion->vy", motion->vy, VGAG3_MAX_VELOCITY)
    REQUIRE_WITHIN("motion->xremainder", motion->xremainder, VGAG3_PIXEL - 1)
    REQUIRE_WITHIN("motion->yremainder", motion->yremainder, VGAG3_PIXEL - 1)
    if (UNLIKELY((unsigned)motion->nudge > MAX_NUDGE)) {
        return refuse_number("motion->nudge", motion->nudge, 0, MAX_NUDGE);
    }
    const struct box box = own->box;
    if (UNLIKELY(!is_far_from_limits(box)) &&
        !rect_is_valid(rect_of(box),
                       (MAX(abs(motion->vx), abs(motion->vy)) + VGAG3_PIXEL - 1) / VGAG3_PIXEL)) {
        return vg3_refuse_rect("the mover at", rect_of(box));
    }

    own->layer->moves++;
    const int32_t x = motion->xremainder + motion->vx;
    const int32_t y = motion->yremainder + motion->vy;
    if (gait == GLIDE && glide(own, box, x / VGAG3_PIXEL, y / VGAG3_PIXEL)) {
        motion->xremainder = x % VGAG3_PIXEL;
        motion->yremainder = y % VGAG3_PIXEL;
        return VGAG3_COLL_RETURN_NOOP;
    }
    return step_by_velocity(vgame, own, motion, gait);
}

int VG3_move(void *vgame, struct vg3_ofunc_object *objp, struct vg3_motion *motion)
{
    return move_by_velocity(vgame, objp, motion, GLIDE);
}

int VG3_walk(void *vgame, struct vg3_ofunc_object *objp, struct vg3_motion *motion)
{
    return move_by_velocity(vgame, objp, motion, WALK);
}

int VG3_move_solid(void *vgame, struct vg3_ofunc_object *objp, struct vg3_motion *motion)
{
    return move_by_velocity(vgame, objp, motion, SHOVE);
}
