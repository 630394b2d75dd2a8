/* Taking bytes from a snapshot that may be damaged. */
#ifndef VG3_READER_H
#define VG3_READER_H

#include "core/snapshot/saved_world.h"

struct reader {
    struct restore *restore;
    const unsigned char *next, *end;
    bool has_failed; /* and has set an error; all that is read from then on is zero */
};

/* Takes note of a failure that has set its own error. */
static inline bool require(struct reader *reader, bool is_fine)
{
    reader->has_failed |= !is_fine;
    return !reader->has_failed;
}

#define REFUSE(reader, ...)                                                                        \
    ((void)((reader)->has_failed || require(reader, FAIL(__VA_ARGS__) == 0)))

static inline bool expect(struct reader *reader, bool is_valid)
{
    if (UNLIKELY(!is_valid)) {
        REFUSE(reader, EINVAL, "the snapshot is damaged or cut short; use a whole one");
    }
    return !reader->has_failed;
}

/* Returns the next `count` items, or NULL. */
static inline const unsigned char *take(struct reader *reader, uint32_t count, uint32_t item_size)
{
    const uint64_t size = (uint64_t)count * item_size;
    if (!expect(reader, size <= (uint64_t)(reader->end - reader->next))) {
        return NULL;
    }
    reader->next += size;
    return reader->next - size;
}

static inline uint32_t take32(struct reader *reader)
{
    const unsigned char *bytes = take(reader, 1, 4);
    return bytes ? load32(bytes) : 0;
}

static inline uint64_t take64(struct reader *reader)
{
    const unsigned char *bytes = take(reader, 1, 8);
    return bytes ? load64(bytes) : 0;
}

/* Reads the count of items that take at least so many bytes each. */
static inline uint32_t take_count(struct reader *reader, uint32_t least_size)
{
    const uint32_t count = take32(reader);
    return expect(reader, (uint64_t)count * least_size <= (uint64_t)(reader->end - reader->next))
               ? count
               : 0;
}

/* Returns a name, or NULL. */
const char *vg3_take_name(struct reader *reader);

/* Reads the fields of a layout that has its size. Version 1 has none. */
void vg3_take_fields(struct reader *reader, struct layout *layout);

#endif
