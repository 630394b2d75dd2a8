#include "core/motion/row.h"

#include "common/heap.h"
#include "core/motion/climb.h"
#include "core/motion/held_rows.h"

static bool is_older(const struct pushed *a, const struct pushed *b)
{
    return a->entry->id < b->entry->id;
}

DEFINE_HEAP(pushed, struct pushed, is_older)

void vg3_sort_by_age(struct pushed *items, size_t first, size_t end)
{
    if (end > first + 1) {
        pushed_sort(items + first, end - first);
    }
}

bool vg3_add_to_row(struct push *push, struct entry *entry)
{
    struct move_scratch *scratch = push->scratch;
    if (!ARRAY_ROOM(scratch->pushed)) {
        push->is_out_of_memory = true;
        return false;
    }
    ARRAY_PUSH(scratch->pushed,
               (struct pushed){.entry = entry, .pusher = push->pusher, .needs_check = true});
    instance_of(entry->object)->pushed_number = (uint32_t)scratch->pushed.count;
    return true;
}

static void sort_row_from(const struct push *push, size_t first)
{
    const struct move_scratch *scratch = push->scratch;
    vg3_sort_by_age(scratch->pushed.items, first, scratch->pushed.count);
    for (size_t at = first; at < scratch->pushed.count; at++) {
        instance_of(scratch->pushed.items[at].entry->object)->pushed_number = (uint32_t)at + 1;
    }
}

static bool add_blocker(struct item *item, void *context)
{
    struct entry *entry = entry_of(item);
    struct push *push = context;
    if (!is_movable(entry->object)) {
        push->has_met_fixed = true;
        return true;
    }
    return is_in_row(entry->object) || vg3_add_to_row(push, entry);
}

/* Lists the movable solids in the way of one that is listed, were it `height` pixels higher.
 * Returns false if more than those is in its way. */
static bool add_blockers(struct push *push, size_t at, int height)
{
    const size_t first = push->scratch->pushed.count;
    struct body body = listed_body(push, at);
    body.box = box_shifted(body.box, 0, -height);
    push->pusher = at;
    push->has_met_fixed = !box_is_in_limits(box_stepped(body.box, push->side));
    vg3_visit_blockers(body, push->side, add_blocker, push);
    sort_row_from(push, first);
    return !push->has_met_fixed;
}

bool vg3_add_blockers_of_mover(struct push *push)
{
    return add_blockers(push, NOBODY, 0);
}

/* Lists what is ahead of those from `first`, and moves nothing. Returns one that is held, or
 * NOBODY. */
static size_t add_all_ahead(struct push *push, size_t first)
{
    struct move_scratch *scratch = push->scratch;
    for (size_t at = first; at < scratch->pushed.count && !push->is_out_of_memory; at++) {
        const struct body body = listed_body(push, at);
        if (!push->wants_culprit && vg3_is_known_held(body, push->side)) {
            return at;
        }
        if (add_blockers(push, at, 0)) {
            scratch->pushed.items[at].needs_check = false;
            continue;
        }
        const int height = vg3_climb_height(body, push->side);
        if (height == 0) {
            return at;
        }
        add_blockers(push, at, height);
    }
    return NOBODY;
}

static size_t find_held(struct push *push, size_t first)
{
    const size_t held = add_all_ahead(push, first);
    if (held != NOBODY && !push->wants_culprit) {
        /* From the front, so that each finds the one ahead of it remembered. */
        for (size_t at = held + 1; at-- > first && !push->is_out_of_memory;) {
            push->is_out_of_memory = !vg3_remember_if_held(listed_body(push, at), push->side);
        }
    }
    return held;
}

bool vg3_is_held(struct push *push, struct entry *entry)
{
    const struct row_start start = start_row(push);
    const bool is_held = vg3_add_to_row(push, entry) && find_held(push, start.pushed) != NOBODY;
    vg3_undo_row(push, start);
    return is_held;
}

static bool add_load(struct item *item, void *context)
{
    struct entry *entry = entry_of(item);
    struct push *push = context;
    if (!is_movable(entry->object) || instance_of(entry->object)->is_raised) {
        return is_movable(entry->object);
    }
    if (!ARRAY_ROOM(push->scratch->raised)) {
        push->is_out_of_memory = true;
        return false;
    }
    ARRAY_PUSH(push->scratch->raised, (struct pushed){.entry = entry});
    instance_of(entry->object)->is_raised = true;
    return true;
}

bool vg3_raise(struct push *push, struct entry *entry)
{
    struct move_scratch *scratch = push->scratch;
    const size_t first = scratch->raised.count;
    bool is_free = add_load(&entry->item, push);
    for (size_t at = first; at < scratch->raised.count && is_free; at++) {
        const struct body body = body_of_entry(scratch->raised.items[at].entry, false);
        is_free = box_is_in_limits(box_stepped(body.box, UP)) &&
                  !(push->mover.object && vg3_is_in_way(body, UP, push->mover)) &&
                  vg3_visit_blockers(body, UP, add_load, push);
    }
    for (size_t at = first; at < scratch->raised.count; at++) {
        struct entry *raised = scratch->raised.items[at].entry;
        instance_of(raised->object)->is_raised = false;
        if (is_free) {
            move_entry(raised, vec4_of(box_stepped(raised->item.box, UP)));
        }
    }
    scratch->raised.count = is_free ? scratch->raised.count : first;
    push->is_near_slope = true;
    return is_free;
}

static bool check_again(struct item *item, void *context)
{
    struct push *push = context;
    const size_t number = instance_of(entry_of(item)->object)->pushed_number;
    if (number) {
        push->scratch->pushed.items[number - 1].needs_check = true;
        push->unchecked = MIN(push->unchecked, number - 1);
    }
    return true;
}

/* Those that were raised have other things in their way now, and are in the way of others. */
static void review_raised(struct push *push, size_t first)
{
    const struct move_scratch *scratch = push->scratch;
    const size_t first_added = scratch->pushed.count;
    push->pusher = NOBODY;
    for (size_t at = first; at < scratch->raised.count; at++) {
        struct entry *entry = scratch->raised.items[at].entry;
        const struct body body = body_of_entry(entry, true);
        if (is_in_row(entry->object)) {
            check_again(&entry->item, push);
        } else if (push->mover.object && vg3_is_in_way(push->mover, push->side, body)) {
            vg3_add_to_row(push, entry);
        } else {
            vg3_search_around(body, box_stepped(body.box, opposite(push->side)), check_again, push);
        }
    }
    sort_row_from(push, first_added);
}

/* Takes a listed body up past the fixed solids in its way, and lists the movable ones. */
static bool clear_way(struct push *push, size_t at)
{
    const struct body body = listed_body(push, at);
    if (vg3_blocker(body, push->side, FIXED_SOLIDS).id) {
        const size_t first = push->scratch->raised.count;
        const int height = vg3_climb_height(body, push->side);
        bool has_climbed = height > 0;
        for (int pixel = 0; pixel < height && has_climbed; pixel++) {
            has_climbed = vg3_raise(push, push->scratch->pushed.items[at].entry);
        }
        if (!has_climbed) {
            return false;
        }
        review_raised(push, first);
    }
    push->scratch->pushed.items[at].needs_check = false;
    return add_blockers(push, at, 0);
}

size_t vg3_complete_row(struct push *push, size_t first)
{
    const struct move_scratch *scratch = push->scratch;
    size_t stuck = find_held(push, first);
    push->unchecked = first;
    while (stuck == NOBODY && push->unchecked < scratch->pushed.count && !push->is_out_of_memory) {
        const size_t at = push->unchecked++;
        if (scratch->pushed.items[at].needs_check && !clear_way(push, at)) {
            stuck = at;
        }
    }
    return stuck;
}

void vg3_undo_row(struct push *push, struct row_start start)
{
    struct move_scratch *scratch = push->scratch;
    while (scratch->pushed.count > start.pushed) {
        instance_of(scratch->pushed.items[--scratch->pushed.count].entry->object)->pushed_number =
            0;
    }
    while (scratch->raised.count > start.raised) {
        struct entry *entry = scratch->raised.items[--scratch->raised.count].entry;
        move_entry(entry, vec4_of(box_stepped(entry->item.box, DOWN)));
    }
}
