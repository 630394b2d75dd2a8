#include "core/motion/carry.h"

#include "common/heap.h"
#include "core/motion/rides.h"

static bool stands_on(struct body rider, struct body carrier)
{
    const struct type *type = type_of(rider.object);
    const struct pair *pair = pair_of(type, type_of(carrier.object));
    const struct shape platform = shape_for(rider.object, carrier.object, carrier.box);
    return pair && blocks(pair, type, &platform, &rider.box, DOWN, false);
}

/* Whether a carrier comes before some other ground of a rider, in the order of contacts. */
static bool is_wider(struct body carrier, struct body rider, const struct obstacle *ground)
{
    return !ground->id ||
           contact_rank(shape_at(carrier.object, carrier.box), id_of(carrier.object), rider.box,
                        DOWN) < contact_rank(ground->shape, ground->id, rider.box, DOWN);
}

/* What a body stands on most, which may be the hidden mover. Its id is 0 if there is nothing. */
static struct obstacle ground_of(struct body body, struct body mover)
{
    const struct obstacle ground = vg3_blocker(body, DOWN, SOLIDS);
    return mover.object && stands_on(body, mover) && is_wider(mover, body, &ground)
               ? (struct obstacle){.shape = shape_for(body.object, mover.object, mover.box),
                                   .id = id_of(mover.object)}
               : ground;
}

struct ride *vg3_ride_of(struct push *push, const struct entry *entry)
{
    struct rides *rides = &push->scratch->rides;
    struct ride *ride = push->solid ? vg3_find_ride(rides, entry->id, push->way) : NULL;
    if (push->solid && !ride) {
        const uint32_t ground = ground_of(body_of_entry(entry, false), push->mover).id;
        ride = vg3_add_ride(rides, (struct ride){.id = entry->id,
                                                 .way = push->way,
                                                 .first_solid = push->solid,
                                                 .ground = ground});
        push->is_out_of_memory |= !ride;
    }
    return ride;
}

/* Whether an entry stands on the carrier, more so than on anything that stays behind, and has not
 * been shifted over this pixel by another solid. */
static bool rides_on(struct push *push, const struct entry *entry, struct body carrier)
{
    const struct body rider = body_of_entry(entry, false);
    if (is_in_row(entry->object) || !stands_on(rider, carrier)) {
        return false;
    }
    const struct ride *ride = vg3_ride_of(push, entry);
    if (ride && (ride->first_solid != push->solid || !push->mover.object) &&
        (ride->shifted[axis_of(push->side)] - push->goal) * direction_of(push->side) >= 0) {
        return false;
    }
    const struct obstacle ground = vg3_blocker(rider, DOWN, SOLIDS);
    return is_wider(carrier, rider, &ground) || is_in_row(ground.object);
}

struct rider_search {
    struct push *push;
    struct body carrier;
};

static bool add_rider(struct item *item, void *context)
{
    struct entry *entry = entry_of(item);
    const struct rider_search *search = context;
    struct push *push = search->push;
    push->is_near_slope |= !has_box_shape(entry->object);
    if (!is_movable(entry->object) || is_in_row(entry->object) || !is_visible(entry) ||
        !stands_on(body_of_entry(entry, false), search->carrier)) {
        return true;
    }
    if (!ARRAY_ROOM(push->scratch->riders)) {
        push->is_out_of_memory = true;
        return false;
    }
    ARRAY_PUSH(push->scratch->riders, (struct pushed){.entry = entry});
    return true;
}

/* Lists the riders of one body, each with its row, but for those whose row cannot move. The search
 * also looks for slopes that the body might follow. */
static void add_riders_of(struct push *push, size_t at)
{
    struct move_scratch *scratch = push->scratch;
    struct rider_search search = {push, listed_body(push, at)};
    struct box area = box_union(search.carrier.box, box_stepped(search.carrier.box, push->side));
    area.lo[Y] = clamp_pixel(area.lo[Y] - 1);
    area.hi[Y] = clamp_pixel(area.hi[Y] + (push->follows_slopes ? STEEPEST_SLOPE + 1 : 0));
    push->is_near_slope |= is_round(search.carrier.object);
    scratch->riders.count = 0;
    vg3_search_around(search.carrier, area, add_rider, &search);
    vg3_sort_by_age(scratch->riders.items, 0, scratch->riders.count);
    for (size_t next = 0; next < scratch->riders.count && !push->is_out_of_memory; next++) {
        struct entry *entry = scratch->riders.items[next].entry;
        const struct row_start start = start_row(push);
        if (rides_on(push, entry, listed_body(push, at)) && vg3_add_to_row(push, entry) &&
            vg3_complete_row(push, start.pushed) != NOBODY) {
            vg3_undo_row(push, start);
        }
    }
}

void vg3_add_riders(struct push *push, bool mover_carries)
{
    /* Going up, riders are in the way, and so in the row already. */
    if (push->side == UP) {
        return;
    }
    push->wants_culprit = false;
    push->is_near_slope |= push->mover.object && !has_box_shape(push->mover.object);
    if (mover_carries) {
        add_riders_of(push, NOBODY);
    }
    for (size_t at = 0; at < push->scratch->pushed.count; at++) {
        add_riders_of(push, at);
    }
}

static bool is_lower(const struct pushed *a, const struct pushed *b)
{
    const int32_t lead = a->entry->item.box.hi[Y] - b->entry->item.box.hi[Y];
    return lead ? lead > 0 : a->entry->id < b->entry->id;
}

DEFINE_HEAP(by_feet, struct pushed, is_lower)

static bool has_sunk(const struct push *push, const struct obstacle *ground)
{
    const size_t number = ground->object ? instance_of(ground->object)->pushed_number : 0;
    return number && push->scratch->pushed.items[number - 1].has_sunk;
}

/* A round body rolls over the corner of a tile that has yet to move, and must catch up on that. */
static void count_round_drop(const struct push *push, const struct entry *entry, int depth)
{
    struct ride *ride = push->solid && is_round(entry->object)
                            ? vg3_find_ride(&push->scratch->rides, entry->id, push->way)
                            : NULL;
    if (ride) {
        ride->shifted[Y] += depth;
    }
}

/* Takes a body down to the ground that its step sideways has left it above. */
static void sink(const struct push *push, struct pushed *pushed)
{
    const struct body mover = body_stepped(push->mover, push->side);
    struct body body = body_of_entry(pushed->entry, false);
    for (int depth = 0; depth <= STEEPEST_SLOPE; depth++, body = body_stepped(body, DOWN)) {
        const struct obstacle ground = ground_of(body, mover);
        if (ground.id) {
            pushed->has_sunk = depth > 0 && (pushed->footing == ON_A_SLOPE ||
                                             is_uneven(&ground.shape) || has_sunk(push, &ground));
            if (pushed->has_sunk) {
                move_entry(pushed->entry, vec4_of(body.box));
                count_round_drop(push, pushed->entry, depth);
            }
            return;
        }
    }
}

static void follow_slopes_down(const struct push *push)
{
    struct pushed *row = push->scratch->pushed.items;
    const size_t count = push->scratch->pushed.count;
    by_feet_sort(row, count);
    for (size_t at = 0; at < count; at++) {
        instance_of(row[at].entry->object)->pushed_number = (uint32_t)at + 1;
    }
    for (size_t at = 0; at < count; at++) {
        if (row[at].footing != IN_THE_AIR) {
            sink(push, &row[at]);
        }
    }
}

static enum footing footing_of(const struct push *push, const struct entry *entry)
{
    const struct obstacle ground = ground_of(body_of_entry(entry, false), push->mover);
    return !ground.id ? IN_THE_AIR : is_uneven(&ground.shape) ? ON_A_SLOPE : ON_LEVEL_GROUND;
}

static void count_pixel(struct push *push, struct ride *ride)
{
    ride->shifted[axis_of(push->side)] += direction_of(push->side);
    if (!ride->is_in_shifted) {
        ride->is_in_shifted = true;
        ARRAY_PUSH(push->scratch->shifted, ride->id);
    }
}

void vg3_shift_row(struct push *push)
{
    struct move_scratch *scratch = push->scratch;
    const bool may_sink = push->follows_slopes && push->is_near_slope && scratch->pushed.count > 0;
    push->is_out_of_memory |=
        push->solid &&
        !ARRAY_RESERVE(scratch->shifted, scratch->shifted.count + scratch->pushed.count);
    for (size_t at = 0; at < scratch->pushed.count && !push->is_out_of_memory; at++) {
        struct pushed *pushed = &scratch->pushed.items[at];
        struct ride *ride = vg3_ride_of(push, pushed->entry);
        if (ride) {
            count_pixel(push, ride);
        }
        pushed->footing = may_sink ? footing_of(push, pushed->entry) : IN_THE_AIR;
    }
    if (push->is_out_of_memory) {
        return;
    }
    for (size_t at = 0; at < scratch->raised.count; at++) {
        count_round_drop(push, scratch->raised.items[at].entry, -1);
    }
    for (size_t at = 0; at < scratch->pushed.count; at++) {
        struct entry *entry = scratch->pushed.items[at].entry;
        move_entry(entry, vec4_of(box_stepped(entry->item.box, push->side)));
    }
    if (may_sink) {
        follow_slopes_down(push);
    }
    scratch->raised.count = 0;
}
