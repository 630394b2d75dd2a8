#include "core/snapshot/write_grids.h"

#include "core/snapshot/cell_coding.h"

static void put_rect(struct writer *writer, struct vg3_rect rect)
{
    put_point(writer, (struct vg3_point){rect.x, rect.y});
    put_point(writer, (struct vg3_point){rect.w, rect.h});
}

/* The type goes by its name and not its number, so that the section stays the same while other
 * types come and go. */
static void put_kind(struct writer *writer, const struct vg3_cell_kind *kind)
{
    put_name(writer, kind->oid ? kind->oid : "");
    if (kind->oid) {
        put_name(writer, kind->picture ? kind->picture : "");
        put32(writer, (uint32_t)kind->frame);
        put_point(writer, (struct vg3_point){kind->slope.left, kind->slope.right});
        put_rect(writer, kind->part);
        put32(writer, kind->subid);
    }
}

static void put_grid(struct writer *writer, struct grid *grid)
{
    put32(writer, grid->holder);
    put32(writer, grid->view.first_id);
    put_rect(writer, grid->view.first_cell);
    put_point(writer, (struct vg3_point){grid->view.columns, grid->view.rows});
    put32(writer, grid->view.kind_count - 1);
    for (size_t at = 1; at < grid->view.kind_count; at++) {
        put_kind(writer, &grid->described[at]);
    }
    for (size_t at = 0; at < chunk_count(grid) && !writer->has_failed; at++) {
        const struct chunk *chunk = &grid->chunks[at];
        writer->has_failed = !chunk->is_encoded && !vg3_encode_chunk(grid, at);
        put_byte(writer, (unsigned char)chunk->bytes.count);
        put_byte(writer, (unsigned char)(chunk->bytes.count >> 8));
        put_bytes(writer, chunk->bytes.items, chunk->bytes.count);
    }
}

void vg3_put_grids(struct writer *writer)
{
    const size_t count = grid_count(writer->world->grids);
    if (count == 0) {
        return;
    }
    put32(writer, GRID_SECTION);
    put32(writer, 0);
    const size_t start = writer->out->size;
    put32(writer, count);
    for (size_t at = 0; at < count; at++) {
        put_grid(writer, grid_at(writer->world->grids, at));
    }
    if (!writer->has_failed && writer->out->size - start > UINT32_MAX) {
        vg3_set_error(EFBIG, "the world's grids take over 4 GiB in a snapshot; use fewer cells");
        writer->has_failed = true;
    }
    if (!writer->has_failed) {
        store32(writer->out->bytes + start - 4, (uint32_t)(writer->out->size - start));
    }
}
