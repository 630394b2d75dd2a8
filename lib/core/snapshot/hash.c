/* The hash and the digest of a world, and what a digest can tell of a difference. */
#include <stdio.h>

#include "core/snapshot/values.h"

/* 0 stands for a failure. */
static uint64_t never_zero(uint64_t hash)
{
    return hash ? hash : 1;
}

uint64_t VG3_hash(struct vg3_ofunc *ofstruct)
{
    struct value_sums sums;
    return vg3_visit_values(ofstruct, "VG3_hash", 0, NULL, NULL, &sums) < 0
               ? 0
               : never_zero(sums.hash + sums.opaque);
}

static int take_digest(struct vg3_ofunc *world, const char *call, bool is_quick,
                       struct vg3_digest *digest)
{
    struct value_sums sums;
    if (!digest) {
        return FAIL(IS_NULL("digest"));
    }
    if (vg3_visit_values(world, call, is_quick ? SAMPLE_OF_WORLD : 0, NULL, NULL, &sums) < 0) {
        return -1;
    }
    *digest = (struct vg3_digest){never_zero(sums.hash), (uint32_t)sums.by_subject,
                                  (uint32_t)sums.by_field, is_quick};
    return 0;
}

int VG3_digest(struct vg3_ofunc *ofstruct, struct vg3_digest *digest)
{
    return take_digest(ofstruct, "VG3_digest", false, digest);
}

int VG3_quick_digest(struct vg3_ofunc *ofstruct, struct vg3_digest *digest)
{
    return take_digest(ofstruct, "VG3_quick_digest", true, digest);
}

enum { LABEL_SIZE = 256 };

struct difference {
    uint32_t hash, by_subject, by_field;
    char subject[LABEL_SIZE], field[LABEL_SIZE], both[2 * LABEL_SIZE];
};

static void match(const struct keyed_value *keyed, void *context)
{
    struct difference *difference = context;
    const struct vg3_value *value = &keyed->value;
    const bool is_subject =
        (uint32_t)(difference->hash * weight_of(keyed->subject)) == difference->by_subject;
    const bool is_field =
        (uint32_t)(difference->hash * weight_of(keyed->field)) == difference->by_field;
    if (is_subject && value->id) {
        (void)snprintf(difference->subject, LABEL_SIZE, "%s %u", value->owner, value->id);
    }
    if (is_field) {
        (void)snprintf(difference->field, LABEL_SIZE, "%s of more than one %s", value->name,
                       value->owner);
    }
    if (is_subject && is_field) {
        vg3_label_value(value, difference->both, sizeof difference->both);
    }
}

int VG3_digest_check(struct vg3_ofunc *ofstruct, const struct vg3_digest *digest, char *text,
                     size_t size)
{
    struct vg3_digest own = {0};
    if (!digest || (size > 0 && !text)) {
        return FAIL(IS_NULL(digest ? "text" : "digest"));
    }
    if (take_digest(ofstruct, "VG3_digest_check", digest->is_quick, &own) < 0) {
        return -1;
    }
    if (own.hash == digest->hash) {
        return 0;
    }
    struct difference difference = {.hash = (uint32_t)(own.hash - digest->hash),
                                    .by_subject = own.by_instance - digest->by_instance,
                                    .by_field = own.by_field - digest->by_field};
    struct value_sums sums;
    /* Each low bit of the hash that is the same doubles the chance of a false match. */
    if (difference.hash % 256 != 0 &&
        vg3_visit_values(ofstruct, "VG3_digest_check", own.is_quick ? SAMPLE_OF_WORLD : 0, match,
                         &difference, &sums) < 0) {
        return -1;
    }
    (void)snprintf(text, size, "%s",
                   *difference.both      ? difference.both
                   : *difference.subject ? difference.subject
                                         : difference.field);
    return 1;
}
