#include "core/motion/push.h"

#include "core/events/events.h"
#include "core/motion/carry.h"

static struct push begin_push(struct move *move, struct box from, int side)
{
    /* The world of a plain move may be seen from above, where nothing climbs. */
    const bool follows_slopes = move->plan.mode != MODE_PLAIN && axis_of(side) == X;
    move->are_obstacles_current = false;
    return (struct push){.scratch = move->scratch,
                         .mover = {move->active.tree, move->active.mover, from, follows_slopes},
                         .side = side,
                         .follows_slopes = follows_slopes};
}

static int finish(struct push *push, int result)
{
    vg3_undo_row(push, (struct row_start){0});
    return push->is_out_of_memory ? -1 : result;
}

static int move_with_riders(struct push *push, bool mover_carries)
{
    vg3_add_riders(push, mover_carries);
    vg3_shift_row(push);
    return finish(push, 1);
}

int vg3_push_row(struct move *move, int side)
{
    struct push push = begin_push(move, move->box, side);
    if (!vg3_add_blockers_of_mover(&push) || push.scratch->pushed.count == 0 ||
        vg3_complete_row(&push, 0) != NOBODY) {
        return finish(&push, 0);
    }
    if (move->plan.mode != MODE_PLAIN) {
        return move_with_riders(&push, move->carries);
    }
    vg3_shift_row(&push);
    return finish(&push, 1);
}

int vg3_carry_riders(struct move *move, struct box from, int side)
{
    struct push push = begin_push(move, from, side);
    return move_with_riders(&push, true);
}

int vg3_push_laggard(struct entry *entry, struct ride ride, uint32_t solid, int side)
{
    struct push push = {.scratch = entry->tree->world->move_scratch,
                        .side = side,
                        .follows_slopes = axis_of(side) == X,
                        .solid = solid,
                        .way = ride.way,
                        .goal = ride.shifted[axis_of(side)] + direction_of(side)};
    return vg3_add_to_row(&push, entry) && vg3_complete_row(&push, 0) == NOBODY
               ? move_with_riders(&push, false)
               : finish(&push, 0);
}

/* Queues a crush for each instance between the mover and the one that is stuck. */
static int report_crush(const struct push *push, size_t stuck)
{
    const struct pushed *row = push->scratch->pushed.items;
    for (size_t at = stuck; at != NOBODY && !push->is_out_of_memory; at = row[at].pusher) {
        const struct vg3_event event = {.kind = VGAG3_EVENT_CRUSH,
                                        .id1 = row[at].entry->id,
                                        .id2 = id_of(push->mover.object),
                                        .side = opposite(push->side)};
        if (!vg3_queue_event(push->mover.tree->world, &event)) {
            return -1;
        }
    }
    return 0;
}

/* So far the list has only those in the mover's own way. They get contact events, although no
 * f_collision is called for them. */
static bool note_contacts(const struct push *push)
{
    const struct body mover = push->mover;
    for (size_t at = 0; at < push->scratch->pushed.count; at++) {
        const struct entry *entry = push->scratch->pushed.items[at].entry;
        const struct pair *pair = obstacle_pair(entry, mover.object);
        if (pair && pair->subscriber_count &&
            !vg3_note_contact(&mover.tree->world->events->contacts, mover.object, mover.box,
                              entry->object, shape_of(entry), push->side)) {
            return false;
        }
    }
    return true;
}

/* The pixels, up to `limit`, that a body must go up to be out of the mover's way; or 0. */
static int height_to_clear(const struct push *push, const struct entry *entry, int limit)
{
    struct body body = body_of_entry(entry, true);
    int height = 0;
    for (; height <= limit && vg3_is_in_way(push->mover, push->side, body); height++) {
        body = body_stepped(body, UP);
    }
    return height <= limit ? height : 0;
}

static void raise_or_leave(struct push *push, struct entry *entry, int height)
{
    const struct row_start start = start_row(push);
    for (; height > 0; height--) {
        if (!vg3_raise(push, entry)) {
            vg3_undo_row(push, start);
            return;
        }
    }
}

/* Takes a body up the solid's slope if it cannot be pushed. */
static void slide_under(struct push *push, struct entry *entry)
{
    const int height = height_to_clear(push, entry, STEEPEST_SLOPE);
    if (height > 0 && vg3_is_held(push, entry)) {
        raise_or_leave(push, entry, height);
    }
}

/* Another tile may have left a body beside this one and lower: this one has yet to go down, or has
 * gone up without it. The body is put back on top. */
static void put_back_on_top(struct push *push, struct entry *entry)
{
    struct move_scratch *scratch = push->scratch;
    const struct ride *ride = vg3_find_ride(&scratch->rides, entry->id, push->way);
    if (!ride || ride->first_solid == push->solid) {
        return;
    }
    const int32_t own = vg3_find_ride(&scratch->rides, push->solid, push->way)->shifted[Y];
    const int32_t limit = (push->way.y > 0 ? push->way.y : ride->shifted[Y]) - own;
    raise_or_leave(push, entry, height_to_clear(push, entry, limit));
    while (scratch->raised.count > 0) {
        struct ride *raised =
            vg3_ride_of(push, scratch->raised.items[--scratch->raised.count].entry);
        if (raised) {
            raised->shifted[Y]--;
        }
    }
}

/* Calls a function for each body in the mover's way, and lists those anew that still are. */
static void raise_blockers(struct push *push, void (*raise)(struct push *push, struct entry *entry))
{
    struct move_scratch *scratch = push->scratch;
    const size_t count = scratch->pushed.count;
    push->is_out_of_memory |= !ARRAY_RESERVE(scratch->riders, count);
    if (count == 0 || push->is_out_of_memory) {
        return;
    }
    memcpy(scratch->riders.items, scratch->pushed.items, count * sizeof *scratch->pushed.items);
    vg3_undo_row(push, (struct row_start){0});
    for (size_t at = 0; at < count; at++) {
        raise(push, scratch->riders.items[at].entry);
    }
    vg3_add_blockers_of_mover(push);
}

int vg3_push_for_solid(struct move *move, int side)
{
    struct push push = begin_push(move, move->box, side);
    const struct ride *ride =
        vg3_find_ride(&move->scratch->rides, id_of(move->active.mover), move->way);
    if (ride && (move->way.x || move->way.y)) {
        push.solid = ride->id;
        push.way = ride->way;
        push.goal = ride->shifted[axis_of(side)] + direction_of(side);
    }
    vg3_add_blockers_of_mover(&push);
    if (push.follows_slopes && push.way.y != 0) {
        raise_blockers(&push, put_back_on_top);
    }
    if (!note_contacts(&push)) {
        return finish(&push, -1);
    }
    const struct shape shape = shape_at(move->active.mover, move->box);
    if (push.follows_slopes && is_floor_slope(&shape)) {
        raise_blockers(&push, slide_under);
    }
    push.wants_culprit = true;
    const size_t stuck = vg3_complete_row(&push, 0);
    if (stuck != NOBODY) {
        return finish(&push, report_crush(&push, stuck));
    }
    const int result = move_with_riders(&push, true);
    if (push.solid) {
        vg3_find_ride(&move->scratch->rides, push.solid, push.way)->shifted[axis_of(side)] =
            push.goal;
    }
    return result;
}
