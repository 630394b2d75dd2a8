#include "core/motion/solid.h"

#include "core/motion/nearby.h"
#include "core/motion/pixel_step.h"
#include "core/motion/push.h"
#include "core/motion/row.h"

/* Rides with no way note the solids that have moved in this round, and those with no id the first
 * solid that went their way. */
static const struct vg3_point NO_WAY = {0, 0};

bool vg3_begin_solid(struct move *move, struct vg3_point way)
{
    struct rides *rides = &move->scratch->rides;
    const uint32_t id = id_of(move->active.mover);
    move->way = way;
    move->first_shifted = move->scratch->shifted.count;
    if (vg3_find_ride(rides, id, NO_WAY)) {
        vg3_forget_rides(rides);
    }
    if (!vg3_add_ride(rides, (struct ride){.id = id})) {
        return false;
    }
    const uint32_t ids[] = {0, id};
    for (size_t at = 0; at < VGAG3_COUNT(ids) && (way.x || way.y); at++) {
        if (!vg3_find_ride(rides, ids[at], way) &&
            !vg3_add_ride(rides, (struct ride){.id = ids[at], .way = way, .first_solid = id})) {
            return false;
        }
    }
    return true;
}

/* Reports the contacts of a step but for the movable solids, until one of them blocks it. */
static int meet_unpushed(struct move *move, int side, bool *is_blocked)
{
    const vec4 next = vec4_load(&move->box) + vec4_step(side);
    int result = GOING_ON;
    move->may_push = false;
    do {
        if (!search_nearby(move, next)) {
            return -1;
        }
        const size_t end = sort_touching(move, next, side);
        for (size_t at = move->first_obstacle; at < end && !move->active.needs_search; at++) {
            struct obstacle *obstacle = &move->scratch->obstacles.items[at];
            const enum meeting meeting = meeting_with(move, obstacle, side);
            if (meeting == NO_CONTACT || (is_movable(obstacle->object) &&
                                          blocks(obstacle->pair, move->active.layer->type,
                                                 &obstacle->shape, &move->box, side, false))) {
                continue;
            }
            result = vg3_report_collision(move, at, side, meeting == CONTACT_INSIDE, is_blocked);
            if (result != GOING_ON || *is_blocked) {
                return result;
            }
        }
    } while (move->active.needs_search);
    return result;
}

/* Only the game knows whether the step will be taken, so it is asked before anything is pushed. */
int vg3_solid_step(struct move *move, int side, bool *is_taken)
{
    bool is_blocked = false;
    const int result = meet_unpushed(move, side, &is_blocked);
    if (result != GOING_ON || is_blocked) {
        return result;
    }
    const int pushed = vg3_push_for_solid(move, side);
    if (pushed <= 0) {
        return pushed < 0 ? -1 : VGAG3_COLL_RETURN_CATCHED;
    }
    take_step(move, side);
    *is_taken = true;
    return GOING_ON;
}

struct catch_up {
    struct move_scratch *scratch;
    uint32_t solid;
    struct vg3_point way;
    const struct vg3_ofunc_object *searcher;
};

/* The side that a body's next step on an axis strikes if it lags behind its ground, or 0. That is
 * only for those that more than this one solid has to do with, and for round ones, which the corner
 * of a tile can hold back that has not touched them. */
static int side_to_catch_up(const struct catch_up *catch_up, const struct entry *entry,
                            enum axis axis)
{
    const struct rides *rides = &catch_up->scratch->rides;
    const struct ride *ride = vg3_find_ride(rides, entry->id, catch_up->way);
    const struct ride *ground =
        ride && ride->ground ? vg3_find_ride(rides, ride->ground, catch_up->way) : NULL;
    if (!ground || (ride->first_solid == catch_up->solid &&
                    ground->first_solid == catch_up->solid && !is_round(entry->object))) {
        return 0;
    }
    const int way = axis == X ? catch_up->way.x : catch_up->way.y;
    const int64_t lag = (int64_t)ground->shifted[axis] - ride->shifted[axis];
    return lag * way > 0 ? side_struck(axis, way > 0) : 0;
}

static bool add_laggard(struct item *item, void *context)
{
    struct entry *entry = entry_of(item);
    const struct catch_up *catch_up = context;
    if (!is_movable(entry->object) || !obstacle_pair(entry, catch_up->searcher) ||
        !(side_to_catch_up(catch_up, entry, X) || side_to_catch_up(catch_up, entry, Y))) {
        return true;
    }
    if (!ARRAY_ROOM(catch_up->scratch->laggards)) {
        return false;
    }
    ARRAY_PUSH(catch_up->scratch->laggards, (struct pushed){.entry = entry});
    return true;
}

/* Returns false without memory, as does the next. */
static bool take_up_lag(const struct catch_up *catch_up, struct entry *entry)
{
    int pushed = 0;
    do {
        pushed = 0;
        for (int axis = Y; axis >= X && pushed == 0; axis--) {
            const int side = side_to_catch_up(catch_up, entry, (enum axis)axis);
            const struct ride *ride =
                vg3_find_ride(&catch_up->scratch->rides, entry->id, catch_up->way);
            pushed = side ? vg3_push_laggard(entry, *ride, catch_up->solid, side) : 0;
        }
    } while (pushed > 0);
    return pushed == 0;
}

/* Lets those catch up that touch the area which an instance has been shifted through. */
static bool catch_up_around(struct catch_up *catch_up, const struct vg3_ofunc_object *object)
{
    struct move_scratch *scratch = catch_up->scratch;
    const struct entry *entry = object ? present_entry(main_tree(world_of(object)), object) : NULL;
    const struct ride *ride =
        entry ? vg3_find_ride(&scratch->rides, entry->id, catch_up->way) : NULL;
    if (!ride) {
        return true;
    }
    struct box area = entry->item.box;
    for (enum axis axis = X; axis <= Y; axis++) {
        area.lo[axis] = clamp_pixel((int64_t)area.lo[axis] - MAX(ride->shifted[axis], 0) - 1);
        area.hi[axis] = clamp_pixel((int64_t)area.hi[axis] - MIN(ride->shifted[axis], 0) + 1);
    }
    catch_up->searcher = object;
    scratch->laggards.count = 0;
    bool has_memory = vg3_search_around(body_of_entry(entry, false), area, add_laggard, catch_up);
    vg3_sort_by_age(scratch->laggards.items, 0, scratch->laggards.count);
    for (size_t at = 0; at < scratch->laggards.count && has_memory; at++) {
        has_memory = take_up_lag(catch_up, scratch->laggards.items[at].entry);
    }
    return has_memory;
}

int vg3_end_solid(const struct move *move, int result)
{
    struct move_scratch *scratch = move->scratch;
    const struct vg3_ofunc_object *mover = move->active.mover;
    struct catch_up catch_up = {scratch, mover ? id_of(mover) : 0, move->way, NULL};
    const struct ride *first = vg3_find_ride(&scratch->rides, 0, move->way);
    const bool is_due = result != -1 && mover && first && first->first_solid != catch_up.solid;
    bool has_memory = !is_due || catch_up_around(&catch_up, mover);
    for (size_t at = move->first_shifted; at < scratch->shifted.count; at++) {
        const uint32_t id = scratch->shifted.items[at];
        struct ride *ride = vg3_find_ride(&scratch->rides, id, move->way);
        if (ride) {
            ride->is_in_shifted = false;
        }
        has_memory =
            has_memory && (!is_due || catch_up_around(&catch_up, find_listed(move->world, id)));
    }
    scratch->shifted.count = move->first_shifted;
    return has_memory ? result : -1;
}
