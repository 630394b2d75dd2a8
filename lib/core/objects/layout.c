#include "core/objects/layout.h"

#include "core/base/error.h"
#include "core/base/mix.h"

/* Counts the brackets of an array, but not those inside its sizes. */
static unsigned dimensions_of(const char *declarator)
{
    unsigned dimensions = 0;
    for (int depth = 0; *declarator; declarator++) {
        dimensions += *declarator == '[' && depth == 0;
        depth += (*declarator == '[') - (*declarator == ']');
    }
    return dimensions;
}

static size_t alignment_of(const struct field *field)
{
    size_t alignment = 1;
    for (const struct field *part = field; part < field + field->extent; part++) {
        alignment = part->kind == VGAG3_FIELD_STRUCT ? alignment : MAX(alignment, part->item_size);
    }
    return alignment;
}

static uint64_t aligned(uint64_t offset, size_t alignment)
{
    return (offset + alignment - 1) / alignment * alignment;
}

/* Adds a field and its members. In its struct, the field before it ends at `*end`. */
static bool add_field(struct layout *layout, const char *owner, const struct vg3_field *described,
                      size_t *end, unsigned depth)
{
    const size_t length = strcspn(described->declarator, "[ ");
    const unsigned dimensions = dimensions_of(described->declarator);
    if (length >= VGAG3_OID_SIZE || dimensions > 2 || described->item_size == 0 ||
        depth > VGAG3_MAX_FIELD_NESTING || layout->fields.count > VGAG3_MAX_FIELDS) {
        vg3_set_error(EINVAL,
                      "the field \"%s\" of \"%s\" is past a limit; keep to %d characters, 2 "
                      "dimensions, %d structs deep and %d fields in all",
                      described->declarator, owner, VGAG3_OID_SIZE - 1, VGAG3_MAX_FIELD_NESTING,
                      VGAG3_MAX_FIELDS);
        return false;
    }
    if (!ARRAY_ROOM(layout->fields)) {
        return false;
    }
    const size_t position = layout->fields.count;
    ARRAY_PUSH(layout->fields,
               (struct field){.kind = (uint8_t)described->kind,
                              .item_size = (uint32_t)described->item_size,
                              .count = (uint32_t)(described->size / described->item_size)});
    size_t members_end = 0;
    for (const struct vg3_field *member = described->members ? described->members() : NULL;
         member && member->declarator; member++) {
        if (!add_field(layout, owner, member, &members_end, depth + 1)) {
            return false;
        }
    }
    struct field *field = &layout->fields.items[position];
    memcpy(field->name, described->declarator, length);
    field->extent = (uint32_t)(layout->fields.count - position);
    *end = (size_t)aligned(*end, alignment_of(field)) + described->size;
    /* The offset of `map[4][8]` is a row past the end of that array. */
    field->row_length = dimensions == 2
                            ? (uint32_t)((described->offset - *end) / described->item_size)
                            : field->count;
    if (dimensions < 2 && described->offset != *end - (dimensions ? 0 : described->size)) {
        field->count = 0; /* it is not where it should be, which vg3_layout_complete refuses */
    }
    return true;
}

bool vg3_layout_describe(struct layout *layout, const char *owner, size_t size,
                         const struct vg3_field *whole)
{
    layout->size = size;
    layout->fields.count = 0;
    size_t end = 0;
    if (whole && !add_field(layout, owner, whole, &end, 0)) {
        return false;
    }
    if (!vg3_layout_complete(layout)) {
        vg3_set_error(EINVAL,
                      "the fields of \"%s\" do not match its size; use VGAG3_STRUCT and "
                      "VGAG3_STATE, and do not pack the struct",
                      owner);
        return false;
    }
    return true;
}

static bool complete_field(struct field *field, size_t room, unsigned depth)
{
    if (field->extent == 0 || field->extent > room || field->row_length == 0 || field->count == 0 ||
        field->count % field->row_length != 0 || depth > VGAG3_MAX_FIELD_NESTING) {
        return false;
    }

    field->has_padding = false;
    if (field->kind != VGAG3_FIELD_STRUCT) {
        const uint32_t size = field->item_size;
        return field->extent == 1 &&
               (field->kind == VGAG3_FIELD_SIGNED || field->kind == VGAG3_FIELD_UNSIGNED
                    ? size == 1 || size == 2 || size == 4 || size == 8
                    : (field->kind == VGAG3_FIELD_BOOL || field->kind == VGAG3_FIELD_CHAR) &&
                          size == 1);
    }
    uint64_t end = 0;
    uint64_t used = 0;
    for (size_t at = 1; at < field->extent; at += field[at].extent) {
        struct field *member = &field[at];
        member->key = subkey(field->key, key_of_name(member->name));
        if (!complete_field(member, field->extent - at, depth + 1)) {
            return false;
        }
        const uint64_t size = (uint64_t)member->item_size * member->count;
        member->offset = (uint32_t)aligned(end, alignment_of(member));
        end = member->offset + size;
        used += size;
        field->has_padding |= member->has_padding;
        if (end > VGAG3_MAX_STATE_SIZE) {
            return false;
        }
    }
    field->has_padding |= used < field->item_size;
    return end > 0 && aligned(end, alignment_of(field)) == field->item_size;
}

bool vg3_layout_complete(struct layout *layout)
{
    struct field *fields = layout->fields.items;
    if (is_described(layout) && !(complete_field(fields, layout->fields.count, 0) &&
                                  fields->extent == layout->fields.count && fields->count == 1 &&
                                  fields->item_size == layout->size)) {
        return false;
    }
    layout->has_arrays = false;
    for (size_t at = 0; at < layout->fields.count; at++) {
        layout->has_arrays |= fields[at].count > 1;
        for (size_t member = at + 1; member < at + fields[at].extent;
             member += fields[member].extent) {
            fields[member].position = fields[at].position + fields[member].offset;
        }
    }
    return true;
}

bool vg3_layouts_equal(const struct layout *a, const struct layout *b)
{
    bool is_equal = a->size == b->size && a->fields.count == b->fields.count;
    for (size_t at = 0; is_equal && at < a->fields.count; at++) {
        const struct field *one = &a->fields.items[at];
        const struct field *other = &b->fields.items[at];
        is_equal = one->key == other->key && one->kind == other->kind &&
                   one->item_size == other->item_size && one->count == other->count &&
                   one->row_length == other->row_length && one->extent == other->extent;
    }
    return is_equal;
}

void vg3_clear_padding(const struct field *field, unsigned char *bytes)
{
    for (uint32_t item = 0; item < field->count; item++, bytes += field->item_size) {
        size_t end = 0;
        FOR_EACH_MEMBER (member, field) {
            while (end < member->offset) {
                bytes[end++] = 0;
            }
            if (member->has_padding) {
                vg3_clear_padding(member, bytes + end);
            }
            end += (size_t)member->item_size * member->count;
        }
        while (end < field->item_size) {
            bytes[end++] = 0;
        }
    }
}
