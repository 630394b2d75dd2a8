#include "core/snapshot/value_pass.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "core/snapshot/format.h"

/* In a longer array, zeros are not shown. */
enum { SHORT_ARRAY = 16 };

size_t vg3_extend_name(struct value_pass *pass, const char *format, ...)
{
    enum { LONGEST = 2 * VGAG3_OID_SIZE };
    const size_t start = pass->text.count;
    if (pass->visit && !(pass->has_failed |= !ARRAY_RESERVE(pass->text, start + LONGEST))) {
        va_list arguments;
        va_start(arguments, format);
        pass->text.count += (size_t)vsnprintf(pass->text.items + start, LONGEST, format, arguments);
        va_end(arguments);
    }
    return start;
}

/* Ends the name, and returns where the value's text begins. */
static size_t begin_text(struct value_pass *pass)
{
    return vg3_extend_name(pass, "%c", 0) + 1;
}

static void show(struct value_pass *pass, size_t text_start, struct keyed_value value)
{
    if (!pass->has_failed) {
        value.value.id = pass->id;
        value.value.owner = pass->owner;
        value.value.name = pass->text.items;
        value.value.text = pass->text.items + text_start;
        value.subject = pass->subject;
        value.term *= pass->is_in_picture ? 0 : pass->subject | 1;
        pass->visit(&value, pass->context);
    }
    pass->text.count = text_start - 1;
}

void vg3_show_number(struct value_pass *pass, const char *name, uint64_t field, uint64_t term,
                     int64_t number, bool is_unsigned)
{
    const size_t start = vg3_extend_name(pass, "%s", name);
    const size_t text_start = begin_text(pass);
    if (is_unsigned) {
        vg3_extend_name(pass, "%" PRIu64, (uint64_t)number);
    } else {
        vg3_extend_name(pass, "%" PRId64, number);
    }
    show(pass, text_start,
         (struct keyed_value){.value.number = number, .field = field, .term = term});
    pass->text.count = start;
}

/* A sum, so that the processor can work on several words at once. */
static uint64_t hash_bytes(const unsigned char *bytes, size_t size)
{
    uint64_t hash = size;
    size_t at = 0;
    for (; at + 8 <= size; at += 8) {
        hash += subkey(load64(bytes + at), at);
    }
    uint64_t rest = 0;
    for (size_t last = size; last > at; last--) {
        rest = rest << 8 | bytes[last - 1];
    }
    return hash + subkey(rest, at);
}

void vg3_add_text(struct value_pass *pass, uint64_t field, const unsigned char *bytes, size_t size)
{
    while (size > 0 && bytes[size - 1] == 0) {
        size--;
    }
    const uint64_t term = add_term(pass, field, size > 0 ? hash_bytes(bytes, size) : 0);
    if (pass->visit) {
        const size_t text_start = begin_text(pass);
        vg3_extend_name(pass, "\"");
        for (size_t at = 0; at < size; at++) {
            if (bytes[at] >= ' ' && bytes[at] <= '~' && bytes[at] != '"' && bytes[at] != '\\') {
                vg3_extend_name(pass, "%c", bytes[at]);
            } else {
                vg3_extend_name(pass, "\\%03o", bytes[at]);
            }
        }
        vg3_extend_name(pass, "\"");
        show(pass, text_start, (struct keyed_value){.field = field, .term = term});
    }
}

static void add_opaque(struct value_pass *pass, uint64_t field, const unsigned char *bytes,
                       size_t size)
{
    pass->opaque_terms += mix(hash_bytes(bytes, size) ^ field);
    if (pass->visit) {
        const size_t text_start = begin_text(pass);
        vg3_extend_name(pass, "bytes");
        for (size_t at = 0; at < size; at++) {
            vg3_extend_name(pass, "%s%02x", at % 4 ? "" : " ", bytes[at]);
        }
        show(pass, text_start, (struct keyed_value){.field = field});
    }
}

ALWAYS_INLINE void add_integer(struct value_pass *pass, uint64_t key, const struct field *field,
                               const unsigned char *bytes)
{
    const int64_t number = load_integer(field, bytes);
    const uint64_t term = add_term(pass, key, (uint64_t)number);
    if (UNLIKELY(pass->visit) && (number || field->count <= SHORT_ARRAY)) {
        vg3_show_number(pass, "", key, term, number, field->kind != VGAG3_FIELD_SIGNED);
    }
}

static void add_field(struct value_pass *pass, uint64_t key, const struct field *field,
                      const unsigned char *bytes);

static void add_members(struct value_pass *pass, uint64_t key, const struct field *parent,
                        const unsigned char *bytes)
{
    FOR_EACH_MEMBER (member, parent) {
        const size_t start = UNLIKELY(pass->visit) ? vg3_extend_name(pass, ".%s", member->name) : 0;
        add_field(pass, key, member, bytes + member->offset);
        pass->text.count = start;
    }
}

/* `key` stands for the data as a whole, and the items of the arrays around this field. A first item
 * adds nothing to it, so that a field which becomes an array keeps its term. */
static void add_field(struct value_pass *pass, uint64_t key, const struct field *field,
                      const unsigned char *bytes)
{
    const bool is_text = field->kind == VGAG3_FIELD_CHAR && field->row_length > 1;
    const uint32_t rows = field->count > field->row_length ? field->count / field->row_length : 1;
    const uint32_t columns = is_text ? 1 : field->row_length;
    const size_t start = pass->text.count;
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t column = 0; column < columns; column++) {
            const uint64_t item_key = key + mix(((uint64_t)row << 32 | column) * (field->key | 1));
            const unsigned char *item =
                bytes + ((size_t)row * field->row_length + column) * field->item_size;
            if (UNLIKELY(pass->visit) && rows > 1) {
                vg3_extend_name(pass, "[%" PRIu32 "]", row);
            }
            if (UNLIKELY(pass->visit) && columns > 1) {
                vg3_extend_name(pass, "[%" PRIu32 "]", column);
            }
            if (field->kind == VGAG3_FIELD_STRUCT) {
                add_members(pass, item_key, field, item);
            } else if (is_text) {
                vg3_add_text(pass, item_key + field->key, item, field->row_length);
            } else {
                add_integer(pass, item_key + field->key, field, item);
            }
            pass->text.count = start;
        }
    }
}

void vg3_add_data(struct value_pass *pass, const char *name, uint64_t key,
                  const struct layout *layout, const void *data)
{
    const size_t start = UNLIKELY(pass->visit) ? vg3_extend_name(pass, "%s", name) : 0;
    if (LIKELY(!pass->visit && !layout->has_arrays && is_described(layout))) {
        /* The usual state needs no recursion, and its sums can stay in registers. */
        struct value_pass sums = {.terms = pass->terms, .terms_by_field = pass->terms_by_field};
        for (const struct field *field = layout->fields.items;
             field < layout->fields.items + layout->fields.count; field++) {
            if (field->kind != VGAG3_FIELD_STRUCT) {
                add_term(
                    &sums, key + field->key,
                    (uint64_t)load_integer(field, (const unsigned char *)data + field->position));
            }
        }
        pass->terms = sums.terms;
        pass->terms_by_field = sums.terms_by_field;
    } else if (is_described(layout)) {
        add_field(pass, key, layout->fields.items, data);
    } else if (layout->size > 0) {
        add_opaque(pass, key, data, layout->size);
    }
    pass->text.count = start;
}
