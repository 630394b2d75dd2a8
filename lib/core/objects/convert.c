#include "core/objects/convert.h"

#include "core/base/error.h"

static void store_integer(const struct field *field, unsigned char *bytes, uint64_t value)
{
    const unsigned char *low_bytes = (const unsigned char *)&value;
    if (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__) {
        low_bytes += sizeof value - field->item_size;
    }
    memcpy(bytes, low_bytes, field->item_size);
}

/* Returns false if the value does not fit. */
static bool convert_integer(const struct field *new, unsigned char *target, const struct field *old,
                            const unsigned char *source)
{
    const int64_t value = load_integer(old, source);
    const bool is_signed = new->kind == VGAG3_FIELD_SIGNED;
    const uint64_t most =
        new->kind == VGAG3_FIELD_BOOL ? 1 : UINT64_MAX >> (64 - 8 * new->item_size + is_signed);
    const int64_t least = is_signed ? -(int64_t)most - 1 : 0;
    const uint64_t nearest = old->kind == VGAG3_FIELD_SIGNED && value < 0
                                 ? (uint64_t)MAX(value, least)
                                 : MIN((uint64_t)value, most);
    if (target) {
        store_integer(new, target, nearest);
    }
    return nearest == (uint64_t)value;
}

/* The member of `parent` with the name of `wanted`, or NULL. Most structs keep their order, so the
 * search starts at `first`. */
static const struct field *find_member(const struct field *parent, const struct field *first,
                                       const struct field *wanted)
{
    if (first < parent + parent->extent && first->key == wanted->key) {
        return first;
    }
    FOR_EACH_MEMBER (member, parent) {
        if (member->key == wanted->key) {
            return member;
        }
    }
    return NULL;
}

static const struct field *convert_field(const struct field *new, unsigned char *target,
                                         const struct field *old, const unsigned char *source);

static const struct field *convert_item(const struct field *new, unsigned char *target,
                                        const struct field *old, const unsigned char *source)
{
    if (new->kind != VGAG3_FIELD_STRUCT) {
        return convert_integer(new, target, old, source) ? NULL : new;
    }
    const struct field *misfit = NULL;
    const struct field *next = old + 1;
    FOR_EACH_MEMBER (member, new) {
        const struct field *found = find_member(old, next, member);
        if (found) {
            const struct field *result = convert_field(
                member, target ? target + member->offset : NULL, found, source + found->offset);
            misfit = misfit ? misfit : result;
            next = found + found->extent;
        }
    }
    return misfit;
}

/* The items of an array keep their row and column. An integer and a struct have nothing in common.
 */
static const struct field *convert_field(const struct field *new, unsigned char *target,
                                         const struct field *old, const unsigned char *source)
{
    if ((new->kind == VGAG3_FIELD_STRUCT) != (old->kind == VGAG3_FIELD_STRUCT)) {
        return NULL;
    }
    const size_t rows = MIN(new->count / new->row_length, old->count / old->row_length);
    const size_t columns = MIN(new->row_length, old->row_length);
    const struct field *misfit = NULL;
    for (size_t row = 0; row < rows; row++) {
        for (size_t column = 0; column < columns; column++) {
            const struct field *result = convert_item(
                new, target ? target + (row * new->row_length + column) * new->item_size : NULL,
                old, source + (row * old->row_length + column) * old->item_size);
            misfit = misfit ? misfit : result;
        }
        /* A text that is cut keeps its terminator. */
        if (target && new->kind == VGAG3_FIELD_CHAR && columns > 1 && columns < old->row_length) {
            target[row * columns + columns - 1] = 0;
        }
    }
    return misfit;
}

const struct field *vg3_convert(const struct layout *new_layout, void *target,
                                const struct layout *old_layout, const void *source)
{
    const size_t common = MIN(new_layout->size, old_layout->size);
    if (is_described(new_layout) && is_described(old_layout)) {
        return convert_field(new_layout->fields.items, target, old_layout->fields.items, source);
    }
    if (target && common > 0) {
        memcpy(target, source, common);
    }
    return NULL;
}

int vg3_refuse_misfit(const char *owner, const struct field *field)
{
    return FAIL(ERANGE,
                "a value of \"%s\" does not fit its new field \"%s\"; keep that field as wide as "
                "it was, or give it a new name",
                owner, field->name);
}

enum state_conversion vg3_conversion_of(const struct state_change *change)
{
    const struct layout *old = change->old_layout;
    const struct layout *new = change->new_layout;
    if (change->old_version == change->functions->state_version) {
        if (is_described(old) && is_described(new)) {
            return vg3_layouts_equal(old, new) ? SAME_BYTES : BY_NAME;
        }
        if (old->size == new->size) {
            return SAME_BYTES;
        }
        /* The first field has been added, or the last one removed. */
        if ((is_described(old) && new->size == 0) || (is_described(new) && old->size == 0)) {
            return BY_NAME;
        }
    }
    return change->functions->f_upgrade ? BY_F_UPGRADE : NO_CONVERSION;
}

bool vg3_convert_state(const struct state_change *change, enum state_conversion conversion,
                       void *state, const void *old_state)
{
    if (is_described(change->old_layout) && is_described(change->new_layout)) {
        vg3_convert(change->new_layout, state, change->old_layout, old_state);
    }
    return conversion == BY_NAME ||
           change->functions->f_upgrade(state, old_state, change->old_layout->size,
                                        change->old_version) >= 0;
}
