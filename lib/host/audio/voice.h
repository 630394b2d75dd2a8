/* One sound or piece of music as it plays. */
#ifndef VG3_HOST_VOICE_H
#define VG3_HOST_VOICE_H

#include "host/audio/stream.h"

/* A whole sound in the mixer's format. */
struct clip {
    int16_t *samples;
    uint32_t frames;
};

#define NORMAL_SPEED (UINT64_C(1) << 32)

struct voice {
    bool is_playing;
    bool plays_in_pause;

    /* It plays one of these. */
    struct stream *stream;
    const struct clip *clip;

    /* For a clip. Both numbers count frames, with 32 bits of fraction. */
    bool loops;
    uint64_t position, speed;

    float gains[MIXER_SPEAKERS];
    float faded;       /* from 0 for not at all to 1 for silent, where it ends */
    float fade_change; /* in each block */

    bool has_started;
    float last_gains[MIXER_SPEAKERS]; /* with the fade and the volume */
};

/* Fades in or out from where it is. A whole fade takes `steps`; for 0, just enough not to click. */
void vg3_voice_fade(struct voice *voice, bool out, int steps);

/* Adds the next block of a voice that is playing to `mix`. `volume` is 0..1. */
void vg3_voice_mix(struct voice *voice, float volume, float mix[BLOCK_SAMPLES]);

#endif
