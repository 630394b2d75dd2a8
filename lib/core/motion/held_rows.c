/* Each held body is linked to one in its way, and the links lead to a head that is stuck. What
 * comes into the world cannot undo a link, so only the linked entries need watching: when one has
 * changed, its links are tested again. What the head is stuck on is tested at each use. */
#include "core/motion/held_rows.h"

#include "core/motion/climb.h"

struct held {
    struct instance_ref body;
    int side; /* 0 for a fixed solid that makes a linked body climb */
    bool follows_slopes;
    bool is_broken; /* in a head: it or one of the links behind it has failed */
    /* Positions, or NOT_FOUND. Those that are linked to one body form a list. */
    uint32_t head, ahead, first_behind, next_behind;
};

struct held_key {
    const struct held_rows *rows;
    uint64_t value;
};

static uint64_t key_of(uint32_t id, int side, bool follows_slopes)
{
    return (uint64_t)id << 5 | (uint64_t)side << 1 | follows_slopes;
}

static bool has_key(uint32_t position, const void *held_key)
{
    const struct held_key *key = held_key;
    const struct held *held = &key->rows->bodies.items[position];
    return key_of(held->body.id, held->side, held->follows_slopes) == key->value;
}

static uint32_t find(const struct held_rows *rows, uint32_t id, int side, bool follows_slopes)
{
    const struct held_key key = {rows, key_of(id, side, follows_slopes)};
    return hash_table_find(&rows->by_key, hash_number(key.value), has_key, &key);
}

static uint32_t find_unbroken(const struct held_rows *rows, struct body body, int side)
{
    const uint32_t at = find(rows, id_of(body.object), side, body.follows_slopes);
    return at != NOT_FOUND && !rows->bodies.items[rows->bodies.items[at].head].is_broken
               ? at
               : NOT_FOUND;
}

static struct held_rows *rows_of(const struct vg3_quadtree *tree)
{
    return &tree->world->move_scratch->held_rows;
}

/* Returns the entry of a remembered body, or NULL if that has gone. */
static struct entry *entry_at(const struct held_rows *rows, uint32_t at)
{
    const struct vg3_ofunc_object *object =
        find_by_ref(rows->tree->world->instances, rows->bodies.items[at].body);
    return object ? present_entry(rows->tree, object) : NULL;
}

void vg3_forget_held_rows(struct vg3_ofunc *world)
{
    struct held_rows *rows = &world->move_scratch->held_rows;
    hash_table_restart(&rows->by_key, rows->bodies.count);
    rows->bodies.count = rows->replaced = 0;
    world->space->watch.changed.count = 0;
    world->space->watch.is_lost = false;
}

/* There must be room. */
static void add(struct held_rows *rows, struct body body, int side, uint32_t ahead)
{
    const uint32_t at = (uint32_t)rows->bodies.count;
    const uint32_t hash = hash_number(key_of(id_of(body.object), side, body.follows_slopes));
    const uint32_t earlier = find(rows, id_of(body.object), side, body.follows_slopes);
    if (earlier == NOT_FOUND) {
        hash_table_add(&rows->by_key, hash, at);
    } else {
        hash_table_move(&rows->by_key, hash, earlier, at);
        rows->replaced++;
    }
    struct held held = {ref_of(body.object), side,     body.follows_slopes, false, at, ahead,
                        NOT_FOUND,           NOT_FOUND};
    if (ahead != NOT_FOUND) {
        held.head = rows->bodies.items[ahead].head;
        held.next_behind = rows->bodies.items[ahead].first_behind;
        rows->bodies.items[ahead].first_behind = at;
    }
    ARRAY_PUSH(rows->bodies, held);
    entry_in(body.tree, body.object)->item.is_watched = true;
}

/* Whether a body has a fixed solid in its way that is watched. With `may_add`, there must be room
 * for one more. */
static bool is_sure_to_climb(struct body body, int side, bool may_add)
{
    struct held_rows *rows = rows_of(body.tree);
    const uint32_t id = vg3_blocker(body, side, FIXED_SOLIDS).id;
    if (find(rows, id, 0, false) != NOT_FOUND) {
        return true;
    }
    const struct vg3_ofunc_object *fixed = id && may_add ? find_listed(body.tree->world, id) : NULL;
    if (fixed) {
        add(rows, (struct body){.tree = body.tree, .object = fixed}, 0, NOT_FOUND);
    }
    return fixed != NULL;
}

/* Whether one body is in another's way, however high that climbs. It must lie wholly ahead, so that
 * links never lead backwards. */
static bool can_link(struct body body, int side, struct body ahead, bool may_add)
{
    if (box_shared(body.box, ahead.box, axis_of(side)) >= 0) {
        return false;
    }
    if (vg3_is_in_way(body, side, ahead)) {
        return true;
    }
    struct body raised = body;
    bool is_in_way = body.follows_slopes;
    for (int height = 1; height <= STEEPEST_SLOPE && is_in_way; height++) {
        raised = body_stepped(raised, UP);
        is_in_way = vg3_is_in_way(raised, side, ahead);
    }
    return is_in_way && is_sure_to_climb(body, side, may_add);
}

static bool is_link_intact(const struct held_rows *rows, uint32_t at)
{
    const struct held *held = &rows->bodies.items[at];
    const struct entry *entry = entry_at(rows, at);
    if (!entry || !is_movable(entry->object) || held->ahead == NOT_FOUND) {
        return entry && is_movable(entry->object);
    }
    const struct entry *ahead = entry_at(rows, held->ahead);
    return ahead && can_link(body_of_entry(entry, held->follows_slopes), held->side,
                             body_of_entry(ahead, held->follows_slopes), false);
}

static void test_links(struct held_rows *rows, uint32_t at)
{
    struct held *bodies = rows->bodies.items;
    bool is_intact = !bodies[bodies[at].head].is_broken && is_link_intact(rows, at);
    for (uint32_t behind = bodies[at].first_behind; behind != NOT_FOUND && is_intact;
         behind = bodies[behind].next_behind) {
        is_intact = is_link_intact(rows, behind);
    }
    bodies[bodies[at].head].is_broken = !is_intact;
    if (is_intact) {
        entry_at(rows, at)->item.is_watched = true;
    }
}

static void bring_up_to_date(const struct vg3_quadtree *tree)
{
    struct held_rows *rows = rows_of(tree);
    struct watch *watch = &tree->space->watch;
    bool is_lost = watch->is_lost || rows->tree != tree || 2 * rows->replaced > rows->bodies.count;
    while (watch->changed.count > 0 && !is_lost) {
        const uint32_t id = watch->changed.items[--watch->changed.count];
        is_lost = find(rows, id, 0, false) != NOT_FOUND;
        for (int side = VGAG3_COLLSIDE_LEFT; side <= VGAG3_COLLSIDE_BOTTOM; side *= 2) {
            for (int follows_slopes = 0; follows_slopes <= (axis_of(side) == X); follows_slopes++) {
                const uint32_t at = find(rows, id, side, follows_slopes);
                if (at != NOT_FOUND) {
                    test_links(rows, at);
                }
            }
        }
    }
    if (is_lost) {
        vg3_forget_held_rows(tree->world);
        rows->tree = tree;
    }
}

/* A mover is hidden, and so in nobody's way, but its entry may have been linked before. */
static bool may_lead_to_mover(struct body body, int side)
{
    for (const struct active_move *move = body.tree->space->moves; move; move = move->outer) {
        const struct entry *entry = move->mover ? entry_in(body.tree, move->mover) : NULL;
        if (entry && entry->item.is_watched &&
            (!is_movable(entry->object) || box_depth(body.box, entry->item.box, side) < 0)) {
            return true;
        }
    }
    return false;
}

bool vg3_is_known_held(struct body body, int side)
{
    struct held_rows *rows = rows_of(body.tree);
    if (rows->bodies.count == 0) {
        return false;
    }
    bring_up_to_date(body.tree);
    const uint32_t at = find_unbroken(rows, body, side);
    if (at == NOT_FOUND || may_lead_to_mover(body, side)) {
        return false;
    }
    const uint32_t head = rows->bodies.items[at].head;
    const bool is_held =
        vg3_is_stuck(body_of_entry(entry_at(rows, head), body.follows_slopes), side);
    rows->bodies.items[head].is_broken = !is_held;
    return is_held;
}

struct link_search {
    const struct held_rows *rows;
    struct body body;
    int side;
    uint32_t found;
};

static bool stop_at_held(struct item *item, void *context)
{
    const struct entry *entry = entry_of(item);
    struct link_search *search = context;
    if (is_movable(entry->object) &&
        box_shared(search->body.box, item->box, axis_of(search->side)) < 0) {
        search->found = find_unbroken(
            search->rows, body_of_entry(entry, search->body.follows_slopes), search->side);
    }
    return search->found == NOT_FOUND;
}

/* Returns the position of a held body that another can be linked to, or NOT_FOUND. */
static uint32_t find_held_ahead(const struct held_rows *rows, struct body body, int side)
{
    struct link_search search = {rows, body, side, NOT_FOUND};
    if (vg3_visit_blockers(body, side, stop_at_held, &search) && body.follows_slopes) {
        vg3_visit_blockers(body_stepped(body, UP), side, stop_at_held, &search);
    }
    return search.found != NOT_FOUND &&
                   can_link(body, side,
                            body_of_entry(entry_at(rows, search.found), body.follows_slopes), true)
               ? search.found
               : NOT_FOUND;
}

bool vg3_remember_if_held(struct body body, int side)
{
    struct held_rows *rows = rows_of(body.tree);
    bring_up_to_date(body.tree);
    if (find_unbroken(rows, body, side) != NOT_FOUND) {
        return true;
    }
    const size_t total = rows->bodies.count + 2;
    if (!ARRAY_RESERVE(rows->bodies, total) || !hash_table_reserve(&rows->by_key, total) ||
        !ARRAY_RESERVE(body.tree->space->watch.changed, 2 * total)) {
        return false;
    }
    const uint32_t ahead = find_held_ahead(rows, body, side);
    if (ahead != NOT_FOUND || vg3_is_stuck(body, side)) {
        add(rows, body, side, ahead);
    }
    return true;
}
