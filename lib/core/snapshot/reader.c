#include "core/snapshot/reader.h"

/* Returns NULL, unless there is a text of at least `least` characters. */
static const char *take_text(struct reader *reader, size_t least)
{
    const size_t room = MIN((size_t)(reader->end - reader->next), VGAG3_OID_SIZE);
    const size_t length = strnlen((const char *)reader->next, room);
    return expect(reader, length >= least && length < room)
               ? (const char *)take(reader, 1, (uint32_t)length + 1)
               : NULL;
}

const char *vg3_take_name(struct reader *reader)
{
    return take_text(reader, 1);
}

void vg3_take_fields(struct reader *reader, struct layout *layout)
{
    const uint32_t count = reader->restore->version > 1 ? take_count(reader, LEAST_FIELD_BYTES) : 0;
    require(reader,
            expect(reader, count <= VGAG3_MAX_FIELDS + 1 && layout->size <= VGAG3_MAX_STATE_SIZE) &&
                ARRAY_RESERVE(layout->fields, count));
    while (layout->fields.count < count) {
        const char *name = take_text(reader, layout->fields.count > 0);
        const unsigned char *bytes = take(reader, 1, LEAST_FIELD_BYTES - 1);
        if (!name || !bytes) {
            return;
        }
        struct field field = {.kind = bytes[0],
                              .item_size = load32(bytes + 1),
                              .count = load32(bytes + 5),
                              .row_length = load32(bytes + 9),
                              .extent = load32(bytes + 13)};
        memcpy(field.name, name, strlen(name));
        ARRAY_PUSH(layout->fields, field);
    }
    expect(reader, vg3_layout_complete(layout));
}
