/* All that is to move is first collected in a list and marked, and moved only at the end. Whatever
 * is marked goes along, so it blocks nobody. */
#include "core/motion/push.h"

#include "common/heap.h"
#include "core/events/events.h"
#include "core/motion/blockers.h"

enum { DOWN = VGAG3_COLLSIDE_TOP };

#define NOBODY SIZE_MAX

struct push {
    struct move *move;
    struct move_scratch *scratch;
    int side;
    size_t pusher;      /* whose way is being searched, or NOBODY for the mover */
    bool ignores_fixed; /* the mover has passed all in its way that cannot be moved */
    bool is_out_of_memory;
};

static bool is_older(const struct pushed *a, const struct pushed *b)
{
    return a->entry->id < b->entry->id;
}

DEFINE_HEAP(pushed, struct pushed, is_older)

static bool is_marked(const struct entry *entry)
{
    return instance_of(entry->object)->is_pushed;
}

static bool is_movable(const struct entry *entry)
{
    return type_of(entry->object)->functions.movable;
}

static bool add_pushed(struct push *push, struct entry *entry)
{
    if (!ARRAY_ROOM(push->scratch->pushed)) {
        push->is_out_of_memory = true;
        return false;
    }
    ARRAY_PUSH(push->scratch->pushed, (struct pushed){entry, push->pusher});
    instance_of(entry->object)->is_pushed = true;
    return true;
}

static void remove_from(const struct push *push, size_t first)
{
    struct move_scratch *scratch = push->scratch;
    while (scratch->pushed.count > first) {
        instance_of(scratch->pushed.items[--scratch->pushed.count].entry->object)->is_pushed =
            false;
    }
}

/* A search finds entries in the order of the tree's shape, which must decide nothing. */
static void sort_from(const struct push *push, size_t first)
{
    if (push->scratch->pushed.count > first) {
        pushed_sort(push->scratch->pushed.items + first, push->scratch->pushed.count - first);
    }
}

static bool add_blocker(struct item *item, void *context)
{
    struct entry *entry = entry_of(item);
    struct push *push = context;
    if (!is_movable(entry)) {
        return push->ignores_fixed && push->pusher == NOBODY;
    }
    return is_marked(entry) || add_pushed(push, entry);
}

static struct body body_at(const struct push *push, size_t at)
{
    if (at == NOBODY) {
        return body_of_move(push->move);
    }
    const struct entry *entry = push->scratch->pushed.items[at].entry;
    return (struct body){entry->tree, entry->object, entry->item.box};
}

/* Lists what is in the way of one body. Returns false if that cannot all be moved. */
static bool add_blockers_of(struct push *push, size_t at)
{
    const size_t first = push->scratch->pushed.count;
    const struct body body = body_at(push, at);
    push->pusher = at;
    const bool is_clear = box_is_in_limits(box_stepped(body.box, push->side)) &&
                          vg3_visit_blockers(body, push->side, add_blocker, push);
    sort_from(push, first);
    return is_clear;
}

/* Extends the list to the whole row ahead of those from `first`. Returns the one that is stuck. */
static size_t complete_row(struct push *push, size_t first)
{
    for (size_t at = first; at < push->scratch->pushed.count; at++) {
        if (!add_blockers_of(push, at)) {
            return at;
        }
    }
    return NOBODY;
}

/* Whether an entry stands on the carrier, and more so than on anything that stays behind. */
static bool rides_on(const struct entry *entry, struct body carrier)
{
    const struct body rider = {entry->tree, entry->object, entry->item.box};
    const struct shape platform = shape_at(carrier.object, carrier.box);
    const struct type *type = type_of(rider.object);
    if (!blocks(pair_of(type, type_of(carrier.object)), type, &platform, &rider.box, DOWN)) {
        return false;
    }
    const struct entry *ground = vg3_blocker(rider, DOWN);
    return !ground || is_marked(ground) ||
           contact_rank(platform, id_of(carrier.object), rider.box, DOWN) <
               contact_rank(shape_of(ground), ground->id, rider.box, DOWN);
}

static bool add_candidate(struct item *item, void *context)
{
    struct entry *entry = entry_of(item);
    struct push *push = context;
    if (!is_visible(entry) || !is_movable(entry) || is_marked(entry)) {
        return true;
    }
    if (!ARRAY_ROOM(push->scratch->candidates)) {
        push->is_out_of_memory = true;
        return false;
    }
    ARRAY_PUSH(push->scratch->candidates, (struct pushed){entry, NOBODY});
    return true;
}

/* Lists the riders of one body, each with its row, but for those whose row is stuck. */
static void add_riders_of(struct push *push, size_t at)
{
    struct move_scratch *scratch = push->scratch;
    const struct body carrier = body_at(push, at);
    scratch->candidates.count = 0;
    vg3_search_around(carrier, box_union(carrier.box, box_shifted(carrier.box, 0, -1)),
                      add_candidate, push);
    pushed_sort(scratch->candidates.items, scratch->candidates.count);
    for (size_t next = 0; next < scratch->candidates.count && !push->is_out_of_memory; next++) {
        struct entry *entry = scratch->candidates.items[next].entry;
        const size_t first = scratch->pushed.count;
        if (!is_marked(entry) && rides_on(entry, carrier) && add_pushed(push, entry) &&
            complete_row(push, first) != NOBODY) {
            remove_from(push, first);
        }
    }
}

/* Adds the riders to a row that can move, and moves all. */
static int move_all(struct push *push)
{
    struct move_scratch *scratch = push->scratch;
    const enum move_mode mode = push->move->plan.mode;
    /* The world of a plain move may be seen from above, where nothing rides. Going up, riders are
     * in the way, and so in the row already. */
    if (mode != MODE_PLAIN && push->side != opposite(DOWN)) {
        if (mode == MODE_SOLID) {
            add_riders_of(push, NOBODY);
        }
        for (size_t at = 0; at < scratch->pushed.count; at++) {
            add_riders_of(push, at);
        }
    }
    for (size_t at = 0; at < scratch->pushed.count && !push->is_out_of_memory; at++) {
        struct entry *entry = scratch->pushed.items[at].entry;
        move_entry(entry, vec4_of(box_stepped(entry->item.box, push->side)));
        push->move->are_obstacles_current = false;
    }
    return 1;
}

static int finish(const struct push *push, int result)
{
    remove_from(push, 0);
    return push->is_out_of_memory ? -1 : result;
}

int vg3_push_row(struct move *move, int side)
{
    struct push push = {move, move->scratch, side, NOBODY, false, false};
    const bool can_move = add_blockers_of(&push, NOBODY) && push.scratch->pushed.count > 0 &&
                          complete_row(&push, 0) == NOBODY;
    return finish(&push, can_move ? move_all(&push) : 0);
}

/* Queues a crush for each instance between the mover and the one that is stuck. */
static int report_crush(const struct push *push, size_t stuck)
{
    const struct pushed *row = push->scratch->pushed.items;
    for (size_t at = stuck; at != NOBODY && !push->is_out_of_memory; at = row[at].pusher) {
        const struct vg3_event event = {.kind = VGAG3_EVENT_CRUSH,
                                        .id1 = row[at].entry->id,
                                        .id2 = id_of(push->move->active.mover),
                                        .side = opposite(push->side)};
        if (!vg3_queue_event(push->move->world, &event)) {
            return -1;
        }
    }
    return 0;
}

/* So far the list has only those in the mover's own way. They get contact events, although no
 * f_collision is called for them. */
static bool note_contacts(const struct push *push)
{
    const struct move *move = push->move;
    for (size_t at = 0; at < push->scratch->pushed.count; at++) {
        const struct entry *entry = push->scratch->pushed.items[at].entry;
        const struct pair *pair = obstacle_pair(entry, move->active.mover);
        if (pair && pair->subscriber_count &&
            !vg3_note_contact(&move->world->events->contacts, move->active.mover, move->box,
                              entry->object, shape_of(entry), push->side)) {
            return false;
        }
    }
    return true;
}

int vg3_push_for_solid(struct move *move, int side)
{
    struct push push = {move, move->scratch, side, NOBODY, true, false};
    if (!add_blockers_of(&push, NOBODY) || !note_contacts(&push)) {
        return finish(&push, -1); /* only memory can have been lacking */
    }
    const size_t stuck = complete_row(&push, 0);
    return finish(&push, stuck == NOBODY ? move_all(&push) : report_crush(&push, stuck));
}
