/* The public moves. Each tries three ways, from the cheapest: a free move, a search
 * that finds no obstacle near the way, and the stepper. */
#include "core/motion/move_calls.h"

#include "core/space/placement.h"

static __attribute__((cold)) int refuse_number(const char *name, int value, int least, int most)
{
    return FAIL(EINVAL, "%s is %d; keep it within %d..%d", name, value, least, most);
}

__attribute__((noinline)) int vg3_finish_free_move(struct entry *own, int32_t x, int32_t y)
{
    move_entry(own, vec4_load(&own->item.box) + vec4_offset(x, y));
    return VGAG3_COLL_RETURN_NOOP;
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
                           world_of(objp) == ofstruct && is_crowded(ofstruct->crowd, objp) &&
                           rect_is_valid(*opos, factor / 10 + 1);
    return (may_steer ? vg3_steer_by_deltas : vg3_move_by_deltas)(
        vgame, ofstruct, qdtr, objp, opos, factor, xdelta, ydelta, xremainder, yremainder);
}

static int move_among_cells_by_deltas(MOVE_PARAMETERS);

/* For arguments that are valid, and an entry in that tree, while no move is under way. */
ALWAYS_INLINE int try_move_by_deltas(MOVE_PARAMETERS, bool minds_cells)
{
    struct entry *own = &instance_of(objp)->entry;
    const struct way way = way_of(*xremainder + *xdelta * factor, *yremainder + *ydelta * factor);
    bool is_near_others = false;
    const enum free_move outcome =
        try_free_move(own, way.offset, vec4_of_rect(opos) ^ vec4_load(&own->item.box), minds_cells,
                      &is_near_others);
    if (UNLIKELY(is_near_others)) {
        return vg3_move_near_others_by_deltas(vgame, ofstruct, qdtr, objp, opos, factor, xdelta,
                                              ydelta, xremainder, yremainder);
    }
    if (UNLIKELY(outcome == NOT_FREE)) {
        if (!minds_cells && UNLIKELY(own->layer->meets_cells)) {
            return move_among_cells_by_deltas(vgame, ofstruct, qdtr, objp, opos, factor, xdelta,
                                              ydelta, xremainder, yremainder);
        }
        return vg3_move_by_deltas(vgame, ofstruct, qdtr, objp, opos, factor, xdelta, ydelta,
                                  xremainder, yremainder);
    }
    apply_way(opos, xremainder, yremainder, way);
    return LIKELY(outcome == MOVED) ? VGAG3_COLL_RETURN_NOOP
                                    : vg3_finish_free_move(own, way.offset[X], way.offset[Y]);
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

int vg3_check_and_move_by_velocity(void *vgame, struct vg3_ofunc_object *objp,
                                   struct vg3_motion *motion, enum move_mode mode)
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
               ? vg3_move_in_crowd(vgame, own, motion, mode)
               : vg3_move_by_velocity(vgame, own, motion, mode, motion->nudge);
}

__attribute__((noinline)) int vg3_move_among_cells(void *vgame, struct entry *own,
                                                   struct vg3_motion *motion)
{
    return try_move(vgame, own, motion, true);
}

int VG3_move(void *vgame, struct vg3_ofunc_object *objp, struct vg3_motion *motion)
{
    return move_as_called(vgame, objp, motion, MODE_PLAIN);
}

int VG3_walk(void *vgame, struct vg3_ofunc_object *objp, struct vg3_motion *motion)
{
    return move_as_called(vgame, objp, motion, MODE_WALK);
}

int VG3_move_solid(void *vgame, struct vg3_ofunc_object *objp, struct vg3_motion *motion)
{
    return vg3_check_and_move_by_velocity(vgame, objp, motion, MODE_SOLID);
}
