#include "core/objects/attachments.h"

#include "common/heap.h"

struct attachment_key {
    const struct attachments *attachments;
    uint32_t id;
};

static bool has_id(uint32_t position, const void *attachment_key)
{
    const struct attachment_key *key = attachment_key;
    return key->attachments->all.items[position].id == key->id;
}

struct attachment *vg3_search_attachments(const struct attachments *attachments, uint32_t id)
{
    const uint32_t position = hash_table_find(&attachments->by_id, hash_number(id), has_id,
                                              &(struct attachment_key){attachments, id});
    return position == NOT_FOUND ? NULL : &attachments->all.items[position];
}

/* For an id that has a record. */
static struct attachment *record_of(const struct attachments *attachments, uint32_t id)
{
    struct attachment *record = vg3_search_attachments(attachments, id);
    ASSUME(record);
    return record;
}

bool vg3_reserve_attachment(struct attachments *attachments)
{
    const size_t total = attachments->all.count + 2;
    return ARRAY_RESERVE(attachments->all, total) && ARRAY_RESERVE(attachments->order, 2 * total) &&
           hash_table_reserve(&attachments->by_id, total);
}

static struct attachment *make_record(struct attachments *attachments, uint32_t id)
{
    if (!vg3_search_attachments(attachments, id)) {
        hash_table_add(&attachments->by_id, hash_number(id), attachments->all.count);
        ARRAY_PUSH(attachments->all, (struct attachment){.id = id});
    }
    return record_of(attachments, id);
}

/* Makes two of a parent's attachments neighbours. Either may be 0, for the end of the list. */
static void join(const struct attachments *attachments, struct attachment *parent, uint32_t older,
                 uint32_t newer)
{
    *(older ? &record_of(attachments, older)->newer : &parent->oldest) = newer;
    *(newer ? &record_of(attachments, newer)->older : &parent->newest) = older;
}

void vg3_add_attachment(struct attachments *attachments, uint32_t id, uint32_t parent,
                        struct vg3_point offset)
{
    struct attachment *holder = make_record(attachments, parent);
    struct attachment *record = make_record(attachments, id);
    record->parent = parent;
    record->offset = offset;
    holder->is_unsorted |= id < holder->newest;
    join(attachments, holder, holder->newest, id);
    join(attachments, holder, id, 0);
    attachments->is_order_current = false;
}

static void drop_if_unused(struct attachments *attachments, uint32_t id)
{
    struct attachment *record = record_of(attachments, id);
    if (!record->parent && !record->oldest) {
        const size_t position = (size_t)(record - attachments->all.items);
        const size_t last = --attachments->all.count;
        hash_table_remove(&attachments->by_id, hash_number(id), position);
        if (position != last) {
            *record = attachments->all.items[last];
            hash_table_move(&attachments->by_id, hash_number(record->id), last, position);
        }
    }
}

void vg3_remove_attachment(struct attachments *attachments, uint32_t id)
{
    struct attachment *record = find_attachment(attachments, id);
    if (record && record->parent) {
        const uint32_t parent = record->parent;
        join(attachments, record_of(attachments, parent), record->older, record->newer);
        record->parent = record->older = record->newer = 0;
        drop_if_unused(attachments, id);
        drop_if_unused(attachments, parent);
        attachments->is_order_current = false;
    }
}

struct attachment *vg3_next_attachment(const struct attachments *attachments,
                                       const struct attachment *after, uint32_t top)
{
    if (after->oldest) {
        return record_of(attachments, after->oldest);
    }
    while (after->id != top && !after->newer) {
        after = record_of(attachments, after->parent);
    }
    return after->id == top ? NULL : record_of(attachments, after->newer);
}

static bool is_lower(const uint32_t *a, const uint32_t *b)
{
    return *a < *b;
}

DEFINE_HEAP(ids, uint32_t, is_lower)

void vg3_sort_attached(const struct attachments *attachments, uint32_t id)
{
    struct attachment *parent = find_attachment(attachments, id);
    if (!parent || !parent->is_unsorted) {
        return;
    }
    /* The first half of `order` may be in use. */
    uint32_t *ids = attachments->order.items + attachments->order.capacity / 2;
    size_t count = 0;
    for (uint32_t next = parent->oldest; next; next = record_of(attachments, next)->newer) {
        ids[count++] = next;
    }
    ids_sort(ids, count);
    for (size_t at = 0; at <= count; at++) {
        join(attachments, parent, at > 0 ? ids[at - 1] : 0, at < count ? ids[at] : 0);
    }
    parent->is_unsorted = false;
}

void vg3_order_attachments(struct attachments *attachments)
{
    if (attachments->is_order_current) {
        return;
    }
    attachments->is_order_current = true;
    attachments->order.count = 0;
    if (attachments->all.count == 0) {
        return;
    }
    for (size_t at = 0; at < attachments->all.count; at++) {
        if (attachments->all.items[at].is_unsorted) {
            vg3_sort_attached(attachments, attachments->all.items[at].id);
        }
    }
    uint32_t *tops = attachments->order.items + attachments->all.count;
    size_t count = 0;
    for (size_t at = 0; at < attachments->all.count; at++) {
        tops[count] = attachments->all.items[at].id;
        count += !attachments->all.items[at].parent;
    }
    ids_sort(tops, count);
    for (size_t at = 0; at < count; at++) {
        for (const struct attachment *record = record_of(attachments, tops[at]);
             (record = vg3_next_attachment(attachments, record, tops[at]));) {
            ARRAY_PUSH(attachments->order, record->id);
        }
    }
}

struct box vg3_attached_box(struct box box, struct box parent, struct vg3_point offset)
{
    for (enum axis axis = X; axis <= Y; axis++) {
        const int32_t extent = box.hi[axis] - box.lo[axis];
        const int64_t first = (((int64_t)parent.lo[axis] + parent.hi[axis] - extent) >> 1) +
                              (axis == X ? offset.x : offset.y);
        box.lo[axis] = MIN(clamp_pixel(first), LAST_PIXEL - extent);
        box.hi[axis] = box.lo[axis] + extent;
    }
    return box;
}

void vg3_attachments_free(struct attachments *attachments)
{
    free(attachments->all.items);
    free(attachments->by_id.slots);
    free(attachments->order.items);
}
