#include "host/saves/chunks.h"

#include "host/base/last_error.h"
#include "host/files/whole_file.h"

#include <SDL.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAGIC_SIZE = 8,
    FILE_HEAD = MAGIC_SIZE + 4,
    SUM_SIZE = 4,
    LABEL_SIZE = TAG_SIZE + 4, /* the tag and the length */
    CHUNK_HEAD = LABEL_SIZE + SUM_SIZE
};

const struct format vg3_save_format = {"VG3SAVE\n", "save", 2};
const struct format vg3_recording_format = {"VG3PLAY\n", "recording", 2};

static void store(unsigned char *bytes, uint64_t number, size_t width)
{
    for (size_t i = 0; i < width; i++) {
        bytes[i] = (unsigned char)(number >> (8 * i));
    }
}

void vg3_put_number(struct buffer *buffer, uint64_t number, size_t width)
{
    unsigned char bytes[sizeof number];
    store(bytes, number, width);
    vg3_buffer_add(buffer, bytes, width);
}

void vg3_put_text(struct buffer *buffer, const char *text)
{
    vg3_buffer_add(buffer, text, strlen(text) + 1);
}

struct span vg3_take_bytes(struct span *span, size_t size)
{
    span->failed |= size > span->size;
    if (span->failed) {
        return (struct span){.failed = true};
    }
    const struct span taken = {.bytes = span->bytes, .size = size};
    span->bytes += size;
    span->size -= size;
    return taken;
}

uint64_t vg3_take_number(struct span *span, size_t width)
{
    const struct span taken = vg3_take_bytes(span, width);
    uint64_t number = 0;
    for (size_t i = 0; i < taken.size; i++) {
        number |= (uint64_t)taken.bytes[i] << (8 * i);
    }
    return number;
}

const char *vg3_take_text(struct span *span)
{
    const unsigned char *end = span->size ? memchr(span->bytes, '\0', span->size) : NULL;
    const size_t length = end ? (size_t)(end - span->bytes) : span->size;
    const struct span taken = vg3_take_bytes(span, length + 1);
    return taken.failed ? "" : (const char *)taken.bytes;
}

void vg3_writer_start(struct chunk_writer *writer, const struct format *format)
{
    *writer = (struct chunk_writer){0};
    vg3_buffer_add(&writer->out, format->magic, MAGIC_SIZE);
    vg3_put_number(&writer->out, format->version, 4);
    writer->checksum = SDL_crc32(0, writer->out.items, writer->out.count);
}

void vg3_chunk_open(struct chunk_writer *writer, const char *tag)
{
    writer->start = writer->out.count;
    vg3_buffer_add(&writer->out, tag, TAG_SIZE);
    vg3_put_number(&writer->out, 0, CHUNK_HEAD - TAG_SIZE);
}

void vg3_chunk_close(struct chunk_writer *writer)
{
    if (writer->out.failed) {
        return;
    }
    unsigned char *head = writer->out.items + writer->start;
    const size_t length = writer->out.count - writer->start - CHUNK_HEAD;
    store(head + TAG_SIZE, length, 4);
    writer->checksum = SDL_crc32(writer->checksum, head, LABEL_SIZE);
    store(head + LABEL_SIZE, writer->checksum, SUM_SIZE);
    writer->checksum = SDL_crc32(writer->checksum, head + CHUNK_HEAD, length);
    vg3_put_number(&writer->out, writer->checksum, SUM_SIZE);
}

int vg3_writer_check(const struct chunk_writer *writer, const char *path)
{
    return writer->out.failed
               ? FAIL(ENOMEM, "%s: out of memory, or past the limit of 1 GiB for a file", path)
               : 0;
}

int vg3_fail_damaged(const char *path, const struct format *format)
{
    return FAIL(EBADMSG, "%s: the %s is damaged", path, format->noun);
}

int vg3_fail_truncated(const char *path, const struct format *format)
{
    return FAIL(EBADMSG, "%s: the %s is cut short", path, format->noun);
}

struct chunk vg3_take_chunk(struct span *unread)
{
    struct chunk chunk = {0};
    const struct span tag = vg3_take_bytes(unread, TAG_SIZE);
    if (!tag.failed) {
        memcpy(chunk.tag, tag.bytes, TAG_SIZE);
        const size_t length = (size_t)vg3_take_number(unread, 4);
        vg3_take_bytes(unread, SUM_SIZE);
        chunk.body = vg3_take_bytes(unread, length);
        vg3_take_bytes(unread, SUM_SIZE);
    }
    return chunk;
}

bool vg3_chunk_is(const struct chunk *chunk, const char *tag)
{
    return memcmp(chunk->tag, tag, TAG_SIZE) == 0;
}

/* Takes `size` bytes and the checksum after them. Running out of bytes is no mismatch. */
static bool sum_matches(struct span *span, size_t size, uint32_t *checksum)
{
    const struct span covered = vg3_take_bytes(span, size);
    const uint64_t stored = vg3_take_number(span, SUM_SIZE);
    *checksum = SDL_crc32(*checksum, covered.bytes, covered.size);
    return span->failed || stored == *checksum;
}

/* The length has a checksum of its own, so that a damaged one is not taken for a truncated file. */
static bool find_whole_chunks(struct chunk_file *file, struct span rest)
{
    uint32_t checksum = SDL_crc32(0, file->all.items, FILE_HEAD);
    file->unread = (struct span){.bytes = rest.bytes};
    while (rest.size > 0) {
        struct span label = rest;
        vg3_take_bytes(&label, TAG_SIZE);
        const size_t length = (size_t)vg3_take_number(&label, 4);
        if (!sum_matches(&rest, LABEL_SIZE, &checksum) || !sum_matches(&rest, length, &checksum)) {
            return false;
        }
        if (rest.failed) {
            file->truncated = true;
            break;
        }
        file->unread.size = (size_t)(rest.bytes - file->unread.bytes);
    }
    return true;
}

static bool starts_like(const struct buffer *file, const struct format *format)
{
    return memcmp(file->items, format->magic, MIN(file->count, (size_t)MAGIC_SIZE)) == 0;
}

static int check_file(struct chunk_file *file, const char *path, const struct format *format)
{
    if (file->all.count == 0) {
        return FAIL(EBADMSG, "%s: the file is empty, so it is no %s", path, format->noun);
    }
    if (!starts_like(&file->all, format)) {
        const struct format *other =
            format == &vg3_save_format ? &vg3_recording_format : &vg3_save_format;
        return starts_like(&file->all, other)
                   ? FAIL(EBADMSG, "%s: this is a %s, not a %s", path, other->noun, format->noun)
                   : FAIL(EBADMSG, "%s: this is not a vg3obj %s", path, format->noun);
    }
    struct span rest = {.bytes = file->all.items, .size = file->all.count};
    vg3_take_bytes(&rest, MAGIC_SIZE);
    const uint32_t version = (uint32_t)vg3_take_number(&rest, 4);
    if (rest.failed) {
        return vg3_fail_truncated(path, format);
    }
    if (version > format->version) {
        return FAIL(ENOTSUP,
                    "%s: the %s has format version %u, newer than the %u that this release "
                    "reads; update vg3obj",
                    path, format->noun, version, format->version);
    }
    file->version = version;
    return version > 0 && find_whole_chunks(file, rest) ? 0 : vg3_fail_damaged(path, format);
}

int vg3_chunk_file_read(struct chunk_file *file, const char *path, const struct format *format)
{
    *file = (struct chunk_file){0};
    if (vg3_read_file(path, format->magic, &file->all) < 0) {
        return -1;
    }
    if (check_file(file, path, format) < 0) {
        free(file->all.items);
        *file = (struct chunk_file){0};
        return -1;
    }
    return 0;
}
