/* Turns the mix down just before it would clip, and slowly up again. */
#ifndef VG3_HOST_LIMITER_H
#define VG3_HOST_LIMITER_H

#include "host/audio/format.h"

/* Start with all zero. */
struct limiter {
    float delayed[BLOCK_SAMPLES];
    float delayed_peak;
    float reduction; /* 0: none, at the start of the delayed block */
};

/* Takes a block, and writes the one before it. That delay lets it see a peak coming. */
void vg3_limiter_run(struct limiter *limiter, const float mix[BLOCK_SAMPLES],
                     int16_t out[BLOCK_SAMPLES]);

#endif
