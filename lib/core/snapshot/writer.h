/* Putting bytes in a snapshot. */
#ifndef VG3_WRITER_H
#define VG3_WRITER_H

#include "common/array.h"
#include "core/base/world_parts.h"
#include "core/snapshot/format.h"

struct writer {
    struct vg3_ofunc *world;
    struct vg3_snapshot *out;
    bool has_failed; /* and has set an error; nothing more is written */
};

/* Returns room for `size` more bytes, or NULL. */
static inline unsigned char *extend(struct writer *writer, size_t size)
{
    struct vg3_snapshot *out = writer->out;
    if (UNLIKELY(size > out->capacity - out->size || !out->bytes)) {
        writer->has_failed =
            writer->has_failed ||
            !array_grow(&out->bytes, &out->capacity, out->size + MIN(size, SIZE_MAX / 2), 1);
    }
    if (UNLIKELY(writer->has_failed)) {
        return NULL;
    }
    out->size += size;
    return out->bytes + out->size - size;
}

/* Gives back the room that was not needed, unless that is little. */
static inline void trim(struct vg3_snapshot *out)
{
    if (!out->bytes || out->capacity - out->size > out->size / 8) {
        array_shrink(&out->bytes, out->size, 1);
        out->capacity = out->size;
    }
}

static inline void put_bytes(struct writer *writer, const void *bytes, size_t size)
{
    unsigned char *room = extend(writer, size);
    if (room) {
        copy_state(room, bytes, size);
    }
}

static inline void put32(struct writer *writer, uint64_t value)
{
    const uint32_t bytes = little_endian((uint32_t)value);
    put_bytes(writer, &bytes, sizeof bytes);
}

static inline void put64(struct writer *writer, uint64_t value)
{
    put32(writer, value);
    put32(writer, value >> 32);
}

static inline void put_byte(struct writer *writer, unsigned char value)
{
    put_bytes(writer, &value, 1);
}

static inline void put_point(struct writer *writer, struct vg3_point point)
{
    put32(writer, (uint32_t)point.x);
    put32(writer, (uint32_t)point.y);
}

static inline void put_name(struct writer *writer, const char *name)
{
    put_bytes(writer, name, strlen(name) + 1);
}

#endif
