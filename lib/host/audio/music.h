/* A game's music, of which one piece plays at a time. */
#ifndef VG3_HOST_MUSIC_H
#define VG3_HOST_MUSIC_H

#include "host/audio/mixer.h"

struct music;

struct music *vg3_music_new(struct assets *assets, const struct mixer *mixer);

/* It stops what is playing, so call it before the mixer is freed. */
void vg3_music_free(struct music *music);

/* Plays the chosen piece from its start. Call it when the device has been opened. */
void vg3_music_restart(struct music *music);

/* Lets the pieces that failed be loaded again, and tries the chosen one at once. */
void vg3_music_retry(struct music *music);

#endif
