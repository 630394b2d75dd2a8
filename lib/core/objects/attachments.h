/* Which instance is attached to which. They form trees, whose links are ids. */
#ifndef VG3_ATTACHMENTS_H
#define VG3_ATTACHMENTS_H

#include "common/hash_table.h"
#include "core/base/box.h"

/* An instance that is attached or has attachments. It outlives a parent whose attachments are still
 * to be freed. */
struct attachment {
    uint32_t id, parent;
    struct vg3_point offset;
    uint32_t oldest, newest; /* of its own attachments */
    uint32_t older, newer;   /* of its parent's */
    bool is_unsorted;        /* its own are not by age, until vg3_sort_attached */
    struct box target;       /* where it was last sent in this step */
};

struct attachments {
    ARRAY(struct attachment) all;
    struct hash_table by_id;
    /* The ids of the attached: by the oldest of all their parents, each before its own, and
     * otherwise oldest first. It always has room for twice `all`. */
    ARRAY(uint32_t) order;
    bool is_order_current;
};

struct attachment *vg3_search_attachments(const struct attachments *attachments, uint32_t id);

/* Returns the record of an id, or NULL. It is valid until something is attached or detached. */
static inline struct attachment *find_attachment(const struct attachments *attachments, uint32_t id)
{
    return LIKELY(attachments->all.count == 0) ? NULL : vg3_search_attachments(attachments, id);
}

/* The id of the first that is attached to an id, or 0. */
static inline uint32_t first_attached(const struct attachments *attachments, uint32_t id)
{
    const struct attachment *record = find_attachment(attachments, id);
    return record ? record->oldest : 0;
}

/* Makes room for one more attachment, or sets ENOMEM and returns false. */
bool vg3_reserve_attachment(struct attachments *attachments);

/* For an id that is not attached, and that `parent` is not attached to. There must be room. */
void vg3_add_attachment(struct attachments *attachments, uint32_t id, uint32_t parent,
                        struct vg3_point offset);

/* Takes an id off its parent, if it has one. */
void vg3_remove_attachment(struct attachments *attachments, uint32_t id);

/* Goes through all that hangs on `top`, starting from `top`. Returns NULL after the last. */
struct attachment *vg3_next_attachment(const struct attachments *attachments,
                                       const struct attachment *after, uint32_t top);

/* Puts those that are attached to an id in the order of their age. */
void vg3_sort_attached(const struct attachments *attachments, uint32_t id);

/* Brings `order` up to date. */
void vg3_order_attachments(struct attachments *attachments);

/* Where a box belongs that is attached at an offset, as far as the limits allow. */
struct box vg3_attached_box(struct box box, struct box parent, struct vg3_point offset);

void vg3_attachments_free(struct attachments *attachments);

#endif
