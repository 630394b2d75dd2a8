/* Hashing. Recordings hold these hashes, so they must never change. */
#ifndef VG3_MIX_H
#define VG3_MIX_H

#include <stdint.h>

/* The last step of SplitMix64. No two numbers have the same result, and that of 0 is 0. */
static inline uint64_t mix(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

/* A key for one of the things that another key stands for. */
static inline uint64_t subkey(uint64_t key, uint64_t part)
{
    return mix(key + (part + 1) * UINT64_C(0x9e3779b97f4a7c15));
}

static inline uint64_t key_of_name(const char *name)
{
    uint64_t key = 0;
    for (; *name; name++) {
        key = subkey(key, (unsigned char)*name);
    }
    return key;
}

#endif
