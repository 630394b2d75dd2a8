#include "host/level/tmx_data.h"

#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

static bool is_blank(char character)
{
    return character == ' ' || character == '\n' || character == '\t' || character == '\r';
}

static _Noreturn void refuse_length(struct reader *reader, size_t found, size_t expected)
{
    if (found > expected) {
        REFUSE(reader, "the data has more than the %zu tiles of its width and height", expected);
    }
    REFUSE(reader, "the data has %zu tiles, but its width and height call for %zu", found,
           expected);
}

static void read_csv(struct reader *reader, const char *next, uint32_t *cells, size_t count)
{
    for (size_t found = 0;; found++) {
        while (is_blank(*next)) {
            next++;
        }
        if (!*next && found == count) {
            return;
        }
        if (!*next || found == count) {
            refuse_length(reader, found + (*next != '\0'), count);
        }
        const char *const start = next;
        uint64_t gid = 0;
        for (; *next >= '0' && *next <= '9' && gid <= UINT32_MAX; next++) {
            gid = gid * 10 + (uint64_t)(*next - '0');
        }
        const bool has_digits = next != start;
        while (is_blank(*next)) {
            next++;
        }
        if (!has_digits || gid > UINT32_MAX || (*next && *next++ != ',')) {
            REFUSE(reader, "tile %zu of the data is no tile number followed by a comma: '%.12s'",
                   found + 1, start);
        }
        cells[found] = (uint32_t)gid;
    }
}

struct content vg3_tmx_base64(struct reader *reader, const struct node *node)
{
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    enum { NO_DIGIT = 64 };
    unsigned char values[256];
    memset(values, NO_DIGIT, sizeof values);
    for (int value = 0; value < NO_DIGIT; value++) {
        values[(unsigned char)alphabet[value]] = (unsigned char)value;
    }

    reader->at = node->location;
    unsigned char *bytes = SCRATCH(reader, unsigned char, node->text_size / 4 * 3 + 3);
    size_t size = 0;
    unsigned int bits = 0;
    int bit_count = 0;
    for (const char *next = node->text; *next; next++) {
        const unsigned int value = values[(unsigned char)*next];
        if (value != NO_DIGIT) {
            bits = bits << 6 | value;
            bit_count += 6;
            if (bit_count >= 8) {
                bit_count -= 8;
                bytes[size++] = (unsigned char)(bits >> bit_count);
            }
        } else if (*next != '=' && !is_blank(*next)) {
            REFUSE(reader, "the data is no base64 at '%.12s'", next);
        }
    }
    return (struct content){(char *)bytes, size};
}

/* These two unpack at most `room` bytes. They return the size, or more than `room` if the data does
 * not fit. */
static size_t unpack_zlib(struct reader *reader, struct content packed, void *bytes, size_t room)
{
    enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };
    z_stream stream = {.next_in = (Bytef *)packed.bytes,
                       .avail_in = (uInt)packed.size,
                       .next_out = bytes,
                       .avail_out = (uInt)room};
    int status = inflateInit2(&stream, ZLIB_OR_GZIP);
    if (status == Z_OK) {
        status = inflate(&stream, Z_FINISH);
        inflateEnd(&stream);
    }
    if (status == Z_MEM_ERROR) {
        vg3_read_no_memory(reader);
    }
    if (status == Z_BUF_ERROR && stream.avail_out == 0 && stream.avail_in > 0) {
        return room + 1;
    }
    if (status != Z_STREAM_END) {
        REFUSE(reader, "the compressed data is damaged: %s",
               stream.msg ? stream.msg : "it ends too early");
    }
    return stream.total_out;
}

static size_t unpack_zstd(struct reader *reader, struct content packed, void *bytes, size_t room)
{
    const size_t size = ZSTD_decompress(bytes, room, packed.bytes, packed.size);
    switch (ZSTD_getErrorCode(size)) {
    case ZSTD_error_no_error:
        return size;
    case ZSTD_error_dstSize_tooSmall:
        return room + 1;
    case ZSTD_error_memory_allocation:
        vg3_read_no_memory(reader);
    default:
        REFUSE(reader, "the compressed data is damaged: %s", ZSTD_getErrorName(size));
    }
}

static void read_binary(struct reader *reader, const char *compression, const struct node *node,
                        uint32_t *cells, size_t count)
{
    const struct content packed = vg3_tmx_base64(reader, node);
    const size_t room = count * sizeof *cells;
    size_t size = packed.size;
    if (!*compression) {
        memcpy(cells, packed.bytes, MIN(size, room));
    } else if (strcmp(compression, "zlib") == 0 || strcmp(compression, "gzip") == 0) {
        size = unpack_zlib(reader, packed, cells, room);
    } else if (strcmp(compression, "zstd") == 0) {
        size = unpack_zstd(reader, packed, cells, room);
    } else {
        REFUSE(reader, "unknown compression '%.40s'; use zlib, gzip, zstd or none", compression);
    }
    if (size != room) {
        refuse_length(reader, size / sizeof *cells + (size > room), count);
    }
    for (size_t index = 0; __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ && index < count; index++) {
        cells[index] = __builtin_bswap32(cells[index]);
    }
}

uint32_t *vg3_tmx_cells(struct reader *reader, const struct node *data, const struct node *node,
                        size_t count)
{
    const char *encoding = vg3_node_text(data, "encoding", "");
    reader->at = node->location;
    uint32_t *cells = KEEP(reader, uint32_t, count);
    if (strcmp(encoding, "base64") == 0) {
        read_binary(reader, vg3_node_text(data, "compression", ""), node, cells, count);
    } else if (!*encoding || strcmp(encoding, "csv") == 0) {
        read_csv(reader, node->text, cells, count);
    } else {
        REFUSE(reader, "unknown encoding '%.40s'; use CSV or base64", encoding);
    }
    return cells;
}
