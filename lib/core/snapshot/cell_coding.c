#include "core/snapshot/cell_coding.h"

#include "core/space/grid_changes.h"

enum {
    CHUNK_CELLS = CHUNK_SIDE * CHUNK_SIDE,
    MAX_SYMBOL_BITS = 17,
    AS_ABOVE = 0,
    /* A run costs at most two bits for each cell, and a symbol. */
    MAX_CHUNK_BYTES = 2 + CHUNK_CELLS * (MAX_SYMBOL_BITS + 2) / 8
};

/* The columns and rows of a chunk. */
static struct vg3_rect cells_of_chunk(const struct grid *grid, size_t number)
{
    const struct vg3_rect whole = {(int32_t)number % grid->chunk_columns * CHUNK_SIDE,
                                   (int32_t)number / grid->chunk_columns * CHUNK_SIDE, CHUNK_SIDE,
                                   CHUNK_SIDE};
    return rect_of(box_common(box_of(whole), all_cells(grid)));
}

static unsigned bits_in(uint32_t number)
{
    return 32 - (unsigned)__builtin_clz(number);
}

struct bit_writer {
    unsigned char *next;
    uint64_t bits;
    unsigned count;
};

static void put_bits(struct bit_writer *writer, uint32_t bits, unsigned count)
{
    writer->bits |= (uint64_t)bits << writer->count;
    for (writer->count += count; writer->count >= 8; writer->count -= 8) {
        *writer->next++ = (unsigned char)writer->bits;
        writer->bits >>= 8;
    }
}

static size_t encode(const uint16_t *cells, uint32_t width, uint32_t count, unsigned char *bytes)
{
    uint32_t highest = 0;
    for (uint32_t at = 0; at < count; at++) {
        highest = MAX(highest, cells[at]);
    }
    const unsigned symbol_bits = bits_in(highest + 1);
    struct bit_writer writer = {.next = bytes};
    put_bits(&writer, symbol_bits, 8);
    for (uint32_t at = 0; at < count;) {
        uint32_t same = at + 1;
        while (same < count && cells[same] == cells[at]) {
            same++;
        }
        uint32_t as_above = at;
        while (at >= width && as_above < count && cells[as_above] == cells[as_above - width]) {
            as_above++;
        }
        /* As many zeros as the length has bits after its first, a one, and those bits. */
        const uint32_t length = MAX(same, as_above) - at;
        const unsigned low_bits = bits_in(length) - 1;
        put_bits(&writer, UINT32_C(1) << low_bits, low_bits + 1);
        put_bits(&writer, length - (UINT32_C(1) << low_bits), low_bits);
        put_bits(&writer, as_above > same ? AS_ABOVE : cells[at] + 1U, symbol_bits);
        at += length;
    }
    put_bits(&writer, 0, 7);
    return (size_t)(writer.next - bytes);
}

static void keep_bytes(struct chunk *chunk, const unsigned char *bytes, size_t size)
{
    if (size > 0) {
        memcpy(chunk->bytes.items, bytes, size);
    }
    chunk->bytes.count = size;
    chunk->is_encoded = true;
}

bool vg3_encode_chunk(struct grid *grid, size_t number)
{
    struct chunk *chunk = &grid->chunks[number];
    const struct vg3_rect area = cells_of_chunk(grid, number);
    uint16_t cells[CHUNK_CELLS] = {0};
    unsigned char bytes[MAX_CHUNK_BYTES];
    size_t size = 0;
    if (chunk->filled > 0) {
        for (int32_t row = 0; row < area.h; row++) {
            memcpy(&cells[(size_t)row * (size_t)area.w],
                   &grid->cells[(area.y + row) * grid->view.columns + area.x],
                   (size_t)area.w * sizeof *cells);
        }
        size = encode(cells, (uint32_t)area.w, (uint32_t)(area.w * area.h), bytes);
    }
    if (!ARRAY_RESERVE(chunk->bytes, size)) {
        return false;
    }
    keep_bytes(chunk, bytes, size);
    return true;
}

struct bit_reader {
    const unsigned char *bytes;
    size_t size;
    size_t position; /* in bits; past the end, all are 0 */
};

static uint32_t take_bits(struct bit_reader *reader, unsigned count)
{
    uint32_t bits = 0;
    for (size_t at = 0; at < 3 && reader->position / 8 + at < reader->size; at++) {
        bits |= (uint32_t)reader->bytes[reader->position / 8 + at] << 8 * at;
    }
    bits >>= reader->position % 8;
    reader->position += count;
    return bits & ((UINT32_C(1) << count) - 1);
}

static bool decode(const struct grid *grid, struct vg3_rect area, struct bit_reader reader,
                   uint16_t *cells)
{
    const uint32_t width = (uint32_t)area.w;
    const uint32_t count = width * (uint32_t)area.h;
    if (reader.size == 0) {
        memset(cells, 0, count * sizeof *cells);
        return true;
    }
    const unsigned symbol_bits = take_bits(&reader, 8);
    for (uint32_t at = 0; at < count;) {
        unsigned low_bits = 0;
        while (low_bits <= 2 * CHUNK_SHIFT && !take_bits(&reader, 1)) {
            low_bits++;
        }
        const uint32_t end = at + (UINT32_C(1) << low_bits) + take_bits(&reader, low_bits);
        const uint32_t symbol = take_bits(&reader, MIN(symbol_bits, MAX_SYMBOL_BITS));
        if (end > count || (symbol == AS_ABOVE ? at < width : !has_kind(grid, symbol - 1))) {
            return false;
        }
        for (; at < end; at++) {
            cells[at] = symbol == AS_ABOVE ? cells[at - width] : (uint16_t)(symbol - 1);
        }
    }
    return symbol_bits <= MAX_SYMBOL_BITS && (reader.position + 7) / 8 == reader.size;
}

bool vg3_is_valid_chunk(const struct grid *grid, size_t number, const unsigned char *bytes,
                        size_t size)
{
    uint16_t cells[CHUNK_CELLS];
    return size == 0 ||
           decode(grid, cells_of_chunk(grid, number), (struct bit_reader){bytes, size, 0}, cells);
}

void vg3_decode_chunk(struct grid *grid, size_t number, const unsigned char *bytes, size_t size)
{
    const struct vg3_rect area = cells_of_chunk(grid, number);
    uint16_t cells[CHUNK_CELLS] = {0};
    if ((size > 0 || grid->chunks[number].filled > 0) &&
        decode(grid, area, (struct bit_reader){bytes, size, 0}, cells)) {
        const uint16_t *kind = cells;
        for (int32_t row = area.y; row < area.y + area.h; row++) {
            for (int32_t column = area.x; column < area.x + area.w; column++) {
                vg3_set_cell(grid, column, row, *kind++);
            }
        }
    }
    keep_bytes(&grid->chunks[number], bytes, size);
}
