/* The layout of a snapshot, which doc/snapshots.md describes. Numbers are little-endian. */
#ifndef VG3_FORMAT_H
#define VG3_FORMAT_H

#include <stdint.h>
#include <string.h>

enum {
    SNAPSHOT_MAGIC = 0x57334756, /* "VG3W" */
    SNAPSHOT_VERSION = 2,
    /* States are plain memory, so they only open where the bytes of a number lie the same way. */
    SNAPSHOT_BYTE_ORDER = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__,
    INSTANCE_BYTES = 24,
    ENTRY_BYTES = 20,
    ORIGIN_BYTES = 8,
    LEAST_FIELD_BYTES = 18,
    CONTACT_BYTES = 22,
    EVENT_BYTES = 32,
    DEATH_BYTES = 8,
    TIMER_BYTES = 24
};

/* The tags of the optional sections. */
enum {
    LAST_SECTION = 0,
    ATTACHMENT_SECTION = 0x43545441 /* "ATTC" */,
    GRID_SECTION = 0x44495247 /* "GRID" */
};

enum { ATTACHMENT_BYTES = 16 };

/* The bits of an instance's count of entries. */
#define OWN_ALLOCATION 0x80000000U /* the library did not allocate it */
#define HAS_ORIGIN 0x40000000U
#define SHAPE_KIND_SHIFT 28
#define ENTRY_COUNT_MASK 0x0fffffffU

/* In a timer's serial number. Counters stay below it, so that they cannot wrap around. */
#define CANCELLED (UINT64_C(1) << 63)

static inline uint32_t little_endian(uint32_t value)
{
    return SNAPSHOT_BYTE_ORDER ? __builtin_bswap32(value) : value;
}

static inline void store32(unsigned char *bytes, uint32_t value)
{
    value = little_endian(value);
    memcpy(bytes, &value, sizeof value);
}

static inline uint32_t load32(const unsigned char *bytes)
{
    uint32_t value = 0;
    memcpy(&value, bytes, sizeof value);
    return little_endian(value);
}

static inline uint64_t load64(const unsigned char *bytes)
{
    return load32(bytes) | (uint64_t)load32(bytes + 4) << 32;
}

/* memcpy, without the call that would cost a small state more than its bytes do. */
static inline void copy_state(void *target, const void *source, size_t size)
{
    if (size >= 16 && size <= 64) {
        for (size_t at = 0; at < size - 16; at += 16) {
            memcpy((char *)target + at, (const char *)source + at, 16);
        }
        memcpy((char *)target + size - 16, (const char *)source + size - 16, 16);
    } else if (size >= 4 && size < 16) {
        for (size_t at = 0; at < size - 4; at += 4) {
            memcpy((char *)target + at, (const char *)source + at, 4);
        }
        memcpy((char *)target + size - 4, (const char *)source + size - 4, 4);
    } else if (size > 0) {
        memcpy(target, source, size);
    }
}

#endif
