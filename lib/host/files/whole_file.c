#include "host/files/whole_file.h"

#include "host/base/last_error.h"
#include "host/files/input_guard.h"
#include "host/platform/file_system.h"

/* `expected` is only a guess at the size: a pipe has none, and a file may still be growing. */
static int read_stream(FILE *stream, size_t expected, const char *magic, size_t limit,
                       struct buffer *file)
{
    /* It asks for a byte more than it expects, to find the end without growing the buffer. */
    for (size_t wanted = *magic ? strlen(magic) : expected + 1;;
         wanted = MIN(MAX(expected + 1, 2 * wanted), limit + 1)) {
        if (!ARRAY_RESERVE(*file, wanted + 1)) {
            return ENOMEM;
        }
        file->count += fread(file->items + file->count, 1, wanted - file->count, stream);
        file->items[file->count] = '\0';
        if (ferror(stream)) {
            return errno;
        }
        if (file->count > limit) {
            return EFBIG;
        }
        if (file->count < wanted || memcmp(file->items, magic, strlen(magic)) != 0) {
            return 0;
        }
    }
}

int vg3_try_read_file(const char *path, const char *magic, size_t limit, struct buffer *file)
{
    FILE *stream = vg3_file_open(path);
    if (!stream) {
        return errno;
    }
    vg3_input_guard_note_read(path);
    const uint64_t size = vg3_file_status(path).size;
    const int error = size > limit ? EFBIG : read_stream(stream, (size_t)size, magic, limit, file);
    fclose(stream);
    if (error) {
        free(file->items);
        *file = (struct buffer){0};
    }
    return error;
}

int vg3_read_file(const char *path, const char *magic, struct buffer *file)
{
    const int error = vg3_try_read_file(path, magic, MAX_BUFFER_SIZE, file);
    switch (error) {
    case 0:
        return 0;
    case EFBIG:
        return FAIL(EFBIG, "%s: the file is larger than the limit of 1 GiB", path);
    case ENOMEM:
        return FAIL(ENOMEM, "%s: out of memory", path);
    default:
        return vg3_fail_file(error, path, "cannot read");
    }
}

int vg3_write_file(const char *path, const void *bytes, size_t size)
{
    if (vg3_input_guard_check(path) < 0) {
        return -1;
    }
    const int error = vg3_file_replace(path, bytes, size);
    return error ? vg3_fail_file(error, path, "cannot write") : 0;
}

bool vg3_same_file(const char *path1, const char *path2)
{
    return is_same_file(vg3_file_status(path1), vg3_file_status(path2));
}
