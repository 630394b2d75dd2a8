/* The container that saves and recordings share. doc/replay.md has the layout. */
#ifndef VG3_HOST_CHUNKS_H
#define VG3_HOST_CHUNKS_H

#include "host/base/buffer.h"

#include <stdint.h>

enum { TAG_SIZE = 4 };

struct format {
    const char *magic; /* 8 characters */
    const char *noun;  /* for messages */
    uint32_t version;  /* the newest */
};

extern const struct format vg3_save_format, vg3_recording_format;

/* Bytes that are read from the front. */
struct span {
    const unsigned char *bytes;
    size_t size;
    bool failed; /* more was taken than there is */
};

void vg3_put_number(struct buffer *buffer, uint64_t number, size_t width);
void vg3_put_text(struct buffer *buffer, const char *text);
struct span vg3_take_bytes(struct span *span, size_t size);
uint64_t vg3_take_number(struct span *span, size_t width);
/* Returns a text inside the span; "" after a failure. */
const char *vg3_take_text(struct span *span);

/* `out` may be written to a file and emptied between chunks. */
struct chunk_writer {
    struct buffer out;
    uint32_t checksum; /* the last one written; the next continues it */
    size_t start;      /* of the open chunk in `out` */
};

void vg3_writer_start(struct chunk_writer *writer, const struct format *format);
/* What is put in `out` between these two is the chunk's body. */
void vg3_chunk_open(struct chunk_writer *writer, const char *tag);
void vg3_chunk_close(struct chunk_writer *writer);
/* Fails if anything did not fit in `out`. */
int vg3_writer_check(const struct chunk_writer *writer, const char *path);

struct chunk {
    char tag[TAG_SIZE + 1];
    struct span body;
};

/* A file whose checksums are right. */
struct chunk_file {
    struct buffer all;
    uint32_t version;
    struct span unread; /* whole chunks only */
    bool truncated;     /* an incomplete chunk follows those */
};

/* On success the caller frees `all.items`. */
int vg3_chunk_file_read(struct chunk_file *file, const char *path, const struct format *format);

/* Takes the next chunk off `unread`. Its tag is "" past the last. */
struct chunk vg3_take_chunk(struct span *unread);

bool vg3_chunk_is(const struct chunk *chunk, const char *tag);

/* These two set the error and return -1. */
int vg3_fail_damaged(const char *path, const struct format *format);
int vg3_fail_truncated(const char *path, const struct format *format);

#endif
