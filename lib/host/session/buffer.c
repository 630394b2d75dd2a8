#include "buffer.h"

#include "../fail.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <vgagames3.h>

int vg3_fail_file(const char *path, const char *what)
{
    const int number = errno;
    return FAIL(number, "%s: %s: %s", path, what, strerror(number));
}

int vg3_blame(const char *path)
{
    char text[MESSAGE_SIZE];
    const int number = VG3_errmsg(text, sizeof text);
    return FAIL(number, "%s: %s", path, text);
}

void vg3_buffer_add(struct buffer *buffer, const void *bytes, size_t size)
{
    buffer->failed |= size > MAX_FILE_SIZE - buffer->size;
    if (buffer->failed || size == 0) {
        return;
    }
    if (size > buffer->capacity - buffer->size) {
        const size_t capacity = buffer->size + buffer->size / 2 + size + 64;
        unsigned char *grown = realloc(buffer->bytes, capacity);
        if (!grown) {
            buffer->failed = true;
            return;
        }
        buffer->bytes = grown;
        buffer->capacity = capacity;
    }
    memcpy(buffer->bytes + buffer->size, bytes, size);
    buffer->size += size;
}

static bool lacks_magic(const struct buffer *file, const char *magic)
{
    return file->bytes && file->size >= strlen(magic) &&
           memcmp(file->bytes, magic, strlen(magic)) != 0;
}

static int read_stream(FILE *stream, const char *path, struct buffer *file, const char *magic)
{
    struct stat status;
    const bool huge = fstat(fileno(stream), &status) == 0 && status.st_size > MAX_FILE_SIZE;
    unsigned char block[1 << 14];
    while (!feof(stream) && !lacks_magic(file, magic)) {
        const size_t size = fread(block, 1, sizeof block, stream);
        if (ferror(stream)) {
            return vg3_fail_file(path, "cannot read");
        }
        if (huge || size > MAX_FILE_SIZE - file->size) {
            return FAIL(EFBIG, "%s: the file is larger than the limit of 1 GiB", path);
        }
        vg3_buffer_add(file, block, size);
        if (file->failed) {
            return FAIL(ENOMEM, "%s: out of memory", path);
        }
    }
    return 0;
}

int vg3_read_file(const char *path, struct buffer *file, const char *magic)
{
    FILE *stream = fopen(path, "rbe");
    if (!stream) {
        return vg3_fail_file(path, "cannot read");
    }
    const int result = read_stream(stream, path, file, magic);
    fclose(stream);
    if (result < 0) {
        free(file->bytes);
        *file = (struct buffer){0};
    }
    return result;
}
