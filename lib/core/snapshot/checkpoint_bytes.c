/* Turning a checkpoint into a snapshot. It needs nothing of the world, whose code may have changed.
 */
#include "core/snapshot/checkpoint_bytes.h"

/* An instance's components. */
struct row {
    const unsigned char *data;
    uint32_t position; /* of the instance in the snapshot */
};

struct tables_ahead {
    ARRAY(size_t) first_rows; /* by table */
    ARRAY(struct row) rows;
};

enum { OUTLINE_HEAD = 12, OUTLINE_COLUMN = 8 };

static const unsigned char *part_at(const struct vg3_checkpoint *checkpoint,
                                    enum checkpoint_part part)
{
    return checkpoint->own.bytes +
           (part < PART_COUNT ? checkpoint->starts[part] : checkpoint->own.size);
}

static void copy_part(struct writer *writer, const struct vg3_checkpoint *checkpoint,
                      enum checkpoint_part part)
{
    const unsigned char *start = part_at(checkpoint, part);
    put_bytes(writer, start, (size_t)(part_at(checkpoint, part + 1) - start));
}

static const unsigned char *outline_after(const unsigned char *outline)
{
    return outline + OUTLINE_HEAD +
           OUTLINE_COLUMN * (size_t)__builtin_popcountll(load64(outline + 4));
}

static bool make_room_for_rows(struct tables_ahead *tables, const struct vg3_checkpoint *checkpoint)
{
    size_t rows = 0;
    for (const unsigned char *outline = part_at(checkpoint, TABLES);
         outline < part_at(checkpoint, RELATIONS); outline = outline_after(outline)) {
        if (!ARRAY_ROOM(tables->first_rows)) {
            return false;
        }
        ARRAY_PUSH(tables->first_rows, rows);
        rows += load32(outline);
    }
    return ARRAY_RESERVE(tables->rows, rows);
}

static void put_instances(struct writer *writer, const struct vg3_checkpoint *checkpoint,
                          struct tables_ahead *tables)
{
    const unsigned char *old = checkpoint->base->data.bytes;
    const unsigned char *old_end = old + checkpoint->base->data.size;
    const unsigned char *change = part_at(checkpoint, CHANGES);
    const unsigned char *changes_end = part_at(checkpoint, COMPONENT_LIST);
    for (uint32_t position = 0; old < old_end || change < changes_end;) {
        const uint32_t old_id = old < old_end ? record_id(old) : UINT32_MAX;
        const uint32_t changed_id = change < changes_end ? record_id(change) : UINT32_MAX;
        const unsigned char *record = changed_id <= old_id ? change : old;
        old += old_id <= changed_id ? record_size(old) : 0;
        change += changed_id <= old_id ? record_size(change) : 0;
        const size_t size = record_instance_size(record);
        unsigned char *bytes = size > 0 ? extend(writer, size) : NULL;
        if (!bytes) {
            continue;
        }
        copy_state(bytes, record + RECORD_HEAD, size);
        const uint32_t type_and_subid = load32(record + RECORD_HEAD + 4);
        store32(bytes + 4,
                (type_and_subid & 0xffff0000) | load32(part_at(checkpoint, TYPE_NUMBERS) +
                                                       4 * (size_t)(type_and_subid & 0xffff)));
        if (record_size(record) > RECORD_HEAD + size) {
            const unsigned char *row = record + RECORD_HEAD + size;
            ASSUME(tables->rows.items && tables->first_rows.items);
            tables->rows.items[tables->first_rows.items[load32(row) - 1] + load32(row + 4)] =
                (struct row){row + ROW_HEAD, position};
        }
        position++;
    }
}

static void put_table(struct writer *writer, const unsigned char *outline, const struct row *rows)
{
    const size_t count = load32(outline);
    put32(writer, count);
    for (size_t at = 0; at < count; at++) {
        put32(writer, rows[at].position);
    }
    put64(writer, load64(outline + 4));
    for (const unsigned char *column = outline + OUTLINE_HEAD, *end = outline_after(outline);
         column < end; column += OUTLINE_COLUMN) {
        for (size_t at = 0; at < count; at++) {
            put_bytes(writer, rows[at].data + load32(column), load32(column + 4));
        }
    }
}

static void put_with_base(struct writer *writer, const struct vg3_checkpoint *checkpoint)
{
    struct tables_ahead tables = {0};
    writer->has_failed = writer->has_failed || !make_room_for_rows(&tables, checkpoint);
    copy_part(writer, checkpoint, HEAD);
    put_instances(writer, checkpoint, &tables);
    copy_part(writer, checkpoint, COMPONENT_LIST);
    const unsigned char *outline = part_at(checkpoint, TABLES);
    for (size_t at = 0; at < tables.first_rows.count && !writer->has_failed; at++) {
        put_table(writer, outline, tables.rows.items + tables.first_rows.items[at]);
        outline = outline_after(outline);
    }
    copy_part(writer, checkpoint, RELATIONS);
    free(tables.first_rows.items);
    free(tables.rows.items);
}

void vg3_put_checkpoint(struct writer *writer, const struct vg3_checkpoint *checkpoint)
{
    const struct shared_part *base = checkpoint->base;
    const struct shared_part *grids = checkpoint->grids;
    /* At most so much, which saves growing. */
    extend(writer, checkpoint->own.size + (base ? base->data.size : 0) +
                       (grids ? grids->data.size : 0) + 4);
    writer->out->size = 0;
    if (base) {
        put_with_base(writer, checkpoint);
    } else {
        put_bytes(writer, checkpoint->own.bytes, checkpoint->own.size);
    }
    if (grids) {
        put_bytes(writer, grids->data.bytes, grids->data.size);
    }
    put32(writer, LAST_SECTION);
}
