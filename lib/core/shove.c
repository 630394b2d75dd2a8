/* Pushing rows and carrying riders, a pixel at a time. No callback runs meanwhile.
 *
 * All that is to move is first collected in the world's list and marked, and moved only at the end.
 * Whatever is marked goes along, so it blocks nobody. */
#include "heap.h"
#include "solids.h"

enum { DOWN = VGAG3_COLLSIDE_TOP };

#define NOBODY SIZE_MAX

struct shove {
    struct move *move;
    struct vg3_ofunc *world;
    int side;
    size_t pusher;       /* whose way is being searched, or NOBODY for the mover */
    bool is_let_through; /* the mover has passed all in its way that cannot be moved */
    bool is_out_of_memory;
};

static bool is_older(const struct shoved *a, const struct shoved *b)
{
    return a->entry->id < b->entry->id;
}

DEFINE_HEAP(shoved, struct shoved, is_older)

static bool is_marked(const struct entry *entry)
{
    return instance_of(entry->object)->is_shoved;
}

static bool is_movable(const struct entry *entry)
{
    return type_of(entry->object)->functions.movable;
}

static bool enlist(struct shove *shove, struct entry *entry)
{
    if (!ARRAY_ROOM(shove->world->shoved)) {
        shove->is_out_of_memory = true;
        return false;
    }
    ARRAY_PUSH(shove->world->shoved, (struct shoved){entry, shove->pusher});
    instance_of(entry->object)->is_shoved = true;
    return true;
}

static void dismiss_from(const struct shove *shove, size_t first)
{
    struct vg3_ofunc *world = shove->world;
    while (world->shoved.count > first) {
        instance_of(world->shoved.items[--world->shoved.count].entry->object)->is_shoved = false;
    }
}

/* A search finds entries in the order of the tree's shape, which must decide nothing. */
static void sort_from(const struct shove *shove, size_t first)
{
    if (shove->world->shoved.count > first) {
        shoved_sort(shove->world->shoved.items + first, shove->world->shoved.count - first);
    }
}

static bool enlist_blocker(struct entry *entry, void *context)
{
    struct shove *shove = context;
    if (!is_movable(entry)) {
        return shove->is_let_through && shove->pusher == NOBODY;
    }
    return is_marked(entry) || enlist(shove, entry);
}

static struct body body_at(const struct shove *shove, size_t at)
{
    if (at == NOBODY) {
        return body_of_move(shove->move);
    }
    const struct entry *entry = shove->world->shoved.items[at].entry;
    return (struct body){entry->tree, entry->object, entry->box};
}

/* Lists what is in the way of one body. Gives false if that cannot all be moved. */
static bool clear_way_of(struct shove *shove, size_t at)
{
    const size_t first = shove->world->shoved.count;
    const struct body body = body_at(shove, at);
    shove->pusher = at;
    const bool is_clear = box_is_in_limits(box_stepped(body.box, shove->side)) &&
                          vg3_visit_blockers(body, shove->side, enlist_blocker, shove);
    sort_from(shove, first);
    return is_clear;
}

/* Extends the list to the whole row ahead of those from `first`. Gives the one that is stuck. */
static size_t complete_row(struct shove *shove, size_t first)
{
    for (size_t at = first; at < shove->world->shoved.count; at++) {
        if (!clear_way_of(shove, at)) {
            return at;
        }
    }
    return NOBODY;
}

/* Whether an entry stands on the carrier, and more so than on anything that stays behind. */
static bool rides_on(const struct entry *entry, struct body carrier)
{
    const struct body rider = {entry->tree, entry->object, entry->box};
    const struct shape deck = {carrier.box, instance_of(carrier.object)->slope};
    const struct type *type = type_of(rider.object);
    if (!blocks(pair_of(type, type_of(carrier.object)), type, &deck, &rider.box, DOWN)) {
        return false;
    }
    const struct entry *ground = vg3_blocker(rider, DOWN);
    return !ground || is_marked(ground) ||
           contact_rank(deck, id_of(carrier.object), rider.box, DOWN) <
               contact_rank(shape_of(ground), ground->id, rider.box, DOWN);
}

static bool note_bystander(struct entry *entry, void *context)
{
    struct shove *shove = context;
    if (!is_visible(entry) || !is_movable(entry) || is_marked(entry)) {
        return true;
    }
    if (!ARRAY_ROOM(shove->world->bystanders)) {
        shove->is_out_of_memory = true;
        return false;
    }
    ARRAY_PUSH(shove->world->bystanders, (struct shoved){entry, NOBODY});
    return true;
}

/* Lists the riders of one body, each with its row, but for those whose row is stuck. */
static void board_riders_of(struct shove *shove, size_t at)
{
    struct vg3_ofunc *world = shove->world;
    const struct body carrier = body_at(shove, at);
    world->bystanders.count = 0;
    vg3_search_around(carrier, box_union(carrier.box, box_shifted(carrier.box, 0, -1)),
                      note_bystander, shove);
    shoved_sort(world->bystanders.items, world->bystanders.count);
    for (size_t next = 0; next < world->bystanders.count && !shove->is_out_of_memory; next++) {
        struct entry *entry = world->bystanders.items[next].entry;
        const size_t first = world->shoved.count;
        if (!is_marked(entry) && rides_on(entry, carrier) && enlist(shove, entry) &&
            complete_row(shove, first) != NOBODY) {
            dismiss_from(shove, first);
        }
    }
}

/* Adds the riders to a row that can move, and moves all. */
static int carry_out(struct shove *shove)
{
    struct vg3_ofunc *world = shove->world;
    const enum gait gait = shove->move->plan.gait;
    /* A glider's world may be seen from above, where nothing rides. Going up, riders are in the
     * way, and so in the row already. */
    if (gait != GLIDE && shove->side != opposite(DOWN)) {
        if (gait == SHOVE) {
            board_riders_of(shove, NOBODY);
        }
        for (size_t at = 0; at < world->shoved.count; at++) {
            board_riders_of(shove, at);
        }
    }
    for (size_t at = 0; at < world->shoved.count && !shove->is_out_of_memory; at++) {
        struct entry *entry = world->shoved.items[at].entry;
        move_entry(entry, quad_of(box_stepped(entry->box, shove->side)));
        shove->move->are_fresh = false;
    }
    return 1;
}

static int finish(const struct shove *shove, int result)
{
    dismiss_from(shove, 0);
    return shove->is_out_of_memory ? -1 : result;
}

int vg3_push_row(struct move *move, int side)
{
    struct shove shove = {move, move->world, side, NOBODY, false, false};
    const bool can_move = clear_way_of(&shove, NOBODY) && shove.world->shoved.count > 0 &&
                          complete_row(&shove, 0) == NOBODY;
    return finish(&shove, can_move ? carry_out(&shove) : 0);
}

/* Queues a crush for each instance between the mover and the one that is stuck. */
static int report_crush(const struct shove *shove, size_t stuck)
{
    const struct shoved *row = shove->world->shoved.items;
    for (size_t at = stuck; at != NOBODY && !shove->is_out_of_memory; at = row[at].pusher) {
        const struct vg3_event event = {.kind = VGAG3_EVENT_CRUSH,
                                        .id1 = row[at].entry->id,
                                        .id2 = id_of(shove->move->mover),
                                        .side = opposite(shove->side)};
        if (!vg3_queue_event(shove->world, &event)) {
            return -1;
        }
    }
    return 0;
}

/* Those in the mover's own way, who alone are listed so far, are met although never reported. */
static bool note_contacts(const struct shove *shove)
{
    const struct move *move = shove->move;
    for (size_t at = 0; at < shove->world->shoved.count; at++) {
        const struct entry *entry = shove->world->shoved.items[at].entry;
        const struct obstacle met = {.shape = shape_of(entry),
                                     .id = entry->id,
                                     .object = entry->object,
                                     .pair = obstacle_pair(entry, move->mover)};
        if (met.pair && met.pair->watchers &&
            !vg3_note_contact(&shove->world->events, move->mover, move->box, &met, shove->side)) {
            return false;
        }
    }
    return true;
}

int vg3_shove(struct move *move, int side)
{
    struct shove shove = {move, move->world, side, NOBODY, true, false};
    if (!clear_way_of(&shove, NOBODY) || !note_contacts(&shove)) {
        return finish(&shove, -1); /* only memory can have been lacking */
    }
    const size_t stuck = complete_row(&shove, 0);
    return finish(&shove, stuck == NOBODY ? carry_out(&shove) : report_crush(&shove, stuck));
}
