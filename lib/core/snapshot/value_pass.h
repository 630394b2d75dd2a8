/* The state of a pass over values, and adding one value to it.  */
#ifndef VG3_VALUE_PASS_H
#define VG3_VALUE_PASS_H

#include "core/objects/layout.h"
#include "core/snapshot/terms.h"

struct value_pass {
    struct value_sums sums;
    /* The present subject. Its terms are summed without its factor, which is applied at its end. */
    uint64_t subject, owner_key;
    uint64_t terms, terms_by_field, opaque_terms;

    /* The rest is only for a visitor. */
    value_visitor *visit;
    void *context;
    uint32_t id;
    const char *owner;
    ARRAY(char) text; /* the name so far; the value's text is put behind it for each visit */
    bool has_failed;  /* and has set an error */
    bool is_in_picture;
};

static inline void begin_subject(struct value_pass *pass, const char *owner, uint64_t owner_key,
                                 uint64_t subject, uint32_t id)
{
    pass->subject = subject;
    pass->owner_key = owner_key;
    pass->owner = owner;
    pass->id = id;
    pass->terms = pass->terms_by_field = pass->opaque_terms = pass->text.count = 0;
}

static inline void end_subject(struct value_pass *pass)
{
    const uint64_t factor = pass->subject | 1;
    pass->sums.hash += factor * pass->terms;
    pass->sums.by_subject += factor * pass->terms * weight_of(pass->subject);
    pass->sums.by_field += factor * pass->terms_by_field;
    pass->sums.opaque += factor * pass->opaque_terms;
}

/* Returns the term, without the subject's factor. */
ALWAYS_INLINE uint64_t add_term(struct value_pass *pass, uint64_t field, uint64_t bits)
{
    uint64_t term = bits * (field | 1);
    term = (term ^ term >> 32) * UINT64_C(0xd6e8feb86659fd93);
    term ^= term >> 32;
    pass->terms += term;
    pass->terms_by_field += term * weight_of(field);
    return term;
}

struct terms_before {
    uint64_t terms, terms_by_field;
};

/* The values from here to end_picture only say what is drawn. Like opaque bytes, they count in the
 * hash but not in the digest, so that a recording outlives a change of the game's pictures. */
static inline struct terms_before begin_picture(struct value_pass *pass)
{
    pass->is_in_picture = true;
    return (struct terms_before){pass->terms, pass->terms_by_field};
}

static inline void end_picture(struct value_pass *pass, struct terms_before before)
{
    pass->is_in_picture = false;
    pass->opaque_terms += pass->terms - before.terms;
    pass->terms = before.terms;
    pass->terms_by_field = before.terms_by_field;
}

/* Adds to the name of the values that follow, if there is a visitor. To take that back, set
 * `text.count` to the result. */
__attribute__((format(printf, 2, 3))) size_t vg3_extend_name(struct value_pass *pass,
                                                             const char *format, ...);

void vg3_show_number(struct value_pass *pass, const char *name, uint64_t field, uint64_t term,
                     int64_t number, bool is_unsigned);

enum visibility { UNLESS_ZERO, ALWAYS };

/* Adds one of the library's own values. `slot` tells it from the others of its owner, for good. */
ALWAYS_INLINE void add_number(struct value_pass *pass, uint32_t slot, const char *name,
                              int64_t number, enum visibility visibility)
{
    if (number || visibility == ALWAYS) {
        const uint64_t field = pass->owner_key + (slot + 1) * UINT64_C(0x9e3779b97f4a7c15);
        const uint64_t term = add_term(pass, field, (uint64_t)number);
        if (UNLIKELY(pass->visit)) {
            vg3_show_number(pass, name, field, term, number, false);
        }
    }
}

/* What lies behind a text's end counts too, since a game can read it. */
void vg3_add_text(struct value_pass *pass, uint64_t field, const unsigned char *bytes, size_t size);

/* Adds a state or a component, under a key for the whole of it. */
void vg3_add_data(struct value_pass *pass, const char *name, uint64_t key,
                  const struct layout *layout, const void *data);

#endif
