/* Random numbers for looks and sounds. They leave the world's own numbers alone. */
#ifndef VG3_HOST_COSMETIC_RANDOM_H
#define VG3_HOST_COSMETIC_RANDOM_H

#include <stdint.h>

/* Returns a number from 0 up to but not including 1. Any `state` will do to start with. */
static inline float cosmetic_random(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (float)(*state >> 40) / (float)(1 << 24);
}

#endif
