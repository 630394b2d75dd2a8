#include "host/audio/limiter.h"

#include "common/macros.h"

#include <math.h>
#include <string.h>

/* A little under the largest sample, to leave room for the device's resampling. */
static const float ceiling = 32000;

/* What is left of the reduction after a block. It halves in 0.1 seconds. */
static const float release = 0.99F;

void vg3_limiter_run(struct limiter *limiter, const float mix[BLOCK_SAMPLES],
                     int16_t out[BLOCK_SAMPLES])
{
    float peak = 0;
    for (int i = 0; i < BLOCK_SAMPLES; i++) {
        peak = MAX(peak, fabsf(mix[i]));
    }
    /* The gain between two blocks suits both, so all on the ramp through a block suit it. */
    const float loudest = MAX(MAX(peak, limiter->delayed_peak), ceiling);
    const float first = 1 - limiter->reduction;
    const float last = MIN(ceiling / loudest, 1 - limiter->reduction * release);
    for (int i = 0; i < BLOCK_SAMPLES; i++) {
        const int frame = i / MIXER_SPEAKERS;
        const float gain = first + (last - first) * (float)frame / BLOCK_FRAMES;
        out[i] = (int16_t)(limiter->delayed[i] * gain);
    }
    memcpy(limiter->delayed, mix, sizeof limiter->delayed);
    limiter->delayed_peak = peak;
    limiter->reduction = 1 - last;
}
