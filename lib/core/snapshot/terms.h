/* How values make a hash.
 *
 * Each value belongs to a subject, such as an instance, and to a field. Both have keys that are
 * made of ids and names. The value's term is the product of an odd number for its subject and a
 * hash of its field and itself, and a world's hash is the sum of all terms. The term of 0 is 0, so
 * neither a new field nor a new feature changes the hash of a game that does not use it. Recordings
 * hold these sums, so keys and terms must never change. */
#ifndef VG3_TERMS_H
#define VG3_TERMS_H

#include "core/base/mix.h"
#include "core/base/world_parts.h"

struct keyed_value {
    struct vg3_value value;
    uint64_t subject, field; /* keys */
    uint64_t term;           /* 0 for bytes that are not described */
};

typedef void value_visitor(const struct keyed_value *value, void *context);

/* The sums of the terms. Where only the terms of one subject differ, the difference in `by_subject`
 * is that in `hash` times the subject's weight, which so tells the subject; and so for a field. */
struct value_sums {
    uint64_t hash, by_subject, by_field;
    uint64_t opaque; /* what the others leave out */
};

static inline uint64_t weight_of(uint64_t key)
{
    return key >> 32 | 1;
}

#endif
