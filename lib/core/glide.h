/* The hot path: a move that meets nothing, settled by one look at one leaf. It calls nothing, so
 * its callers need not save a register. */
#ifndef VG3_GLIDE_H
#define VG3_GLIDE_H

#include "stepper.h"

enum glide {
    NO_GLIDE,   /* nothing has changed */
    GLIDED,     /* the entry has moved */
    WAY_IS_FREE /* the caller must still move the entry */
};

/* Tries to move an entry by an offset of x, y, x, y: its way must lie in the leaf of its hint, with
 * no other entry near. `objections` has bits set if the caller has a reason against it. No move may
 * be under way in the entry's world. */
ALWAYS_INLINE enum glide glide(struct entry *own, quad offset, quad objections)
{
    struct layer *layer = own->layer;
    const struct index *index = &own->tree->shared;
    const size_t number = own->hint;
    const struct bucket *bucket = &index->buckets[number];
    /* It would fail further down too, but a branch that is mispredicted early costs less. */
    if (UNLIKELY((own->place_count > 1) & layer->is_self_contained)) {
        return NO_GLIDE;
    }
    const quad box = quad_at(&own->box);
    const quad path = quad_swept(box, offset);
    if (UNLIKELY(quad_any(objections | leaves_cell(bucket, path)) ||
                 !has_whole_cell(index, own->hint) || layer->updates_left == 1)) {
        return NO_GLIDE;
    }
    const quad end = box + offset;
    const uint64_t lanes = bucket_lanes(index, number, inner_box(bucket, path));
    if (LIKELY(layer->is_self_contained)) {
        /* The entry lies in this leaf alone, so its own lane is one of them. */
        if (UNLIKELY(lanes & (lanes - 1))) {
            return NO_GLIDE;
        }
        lanes_set(index->groups, own->places[0], inner_box(bucket, end));
    } else if (UNLIKELY(lanes || layer->looks_elsewhere)) {
        return NO_GLIDE;
    } else if (LIKELY(!layer->index)) {
        quad_store(&layer->boxes.items[own->in_layer], end);
    } else {
        return WAY_IS_FREE;
    }
    quad_store(&own->box, end);
    layer->updates_left--;
    return GLIDED;
}

#endif
