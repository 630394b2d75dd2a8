#include "host/audio/voice.h"

#include "common/macros.h"
#include "host/base/pi.h"

#include <math.h>
#include <vg3obj-host.h>

enum { SHORTEST_FADE_FRAMES = 4 * BLOCK_FRAMES };

void vg3_voice_fade(struct voice *voice, bool out, int steps)
{
    const int frames = MAX(steps * (MIXER_RATE / VGAG3_STEPS_PER_SECOND), SHORTEST_FADE_FRAMES);
    voice->fade_change = (float)(out ? BLOCK_FRAMES : -BLOCK_FRAMES) / (float)frames;
}

/* Returns the number of frames written, which is less than a block only at the end. */
static int read_clip(struct voice *voice, int16_t samples[BLOCK_SAMPLES])
{
    const struct clip *clip = voice->clip;
    const uint64_t end = clip->frames * NORMAL_SPEED;
    for (int frame = 0; frame < BLOCK_FRAMES; frame++, voice->position += voice->speed) {
        if (voice->position >= end) {
            if (!voice->loops) {
                return frame;
            }
            voice->position %= end;
        }
        const size_t at = (size_t)(voice->position / NORMAL_SPEED);
        const size_t next = at + 1 < clip->frames ? at + 1 : voice->loops ? 0 : at;
        const int part = (int)((uint32_t)voice->position >> 17); /* of 2^15 */
        for (size_t side = 0; side < MIXER_SPEAKERS; side++) {
            const int from = clip->samples[at * MIXER_SPEAKERS + side];
            const int to = clip->samples[next * MIXER_SPEAKERS + side];
            *samples++ = (int16_t)(from + (to - from) * part / (1 << 15));
        }
    }
    return BLOCK_FRAMES;
}

void vg3_voice_mix(struct voice *voice, float volume, float mix[BLOCK_SAMPLES])
{
    int16_t samples[BLOCK_SAMPLES];
    const int frames =
        voice->stream ? vg3_stream_read(voice->stream, samples) : read_clip(voice, samples);
    voice->faded = MIN(MAX(voice->faded + voice->fade_change, 0), 1);
    /* On this curve, two pieces in a crossfade are together as loud as one. */
    const float level = volume * cosf(voice->faded * (float)(PI / 2));
    for (int side = 0; side < MIXER_SPEAKERS; side++) {
        const float gain = level * voice->gains[side];
        const float first = voice->has_started ? voice->last_gains[side] : gain;
        const float change = (gain - first) / BLOCK_FRAMES;
        for (int frame = 0; frame < frames; frame++) {
            const int at = frame * MIXER_SPEAKERS + side;
            mix[at] += (float)samples[at] * (first + change * (float)frame);
        }
        voice->last_gains[side] = gain;
    }
    voice->has_started = true;
    voice->is_playing = frames == BLOCK_FRAMES && voice->faded < 1;
}
