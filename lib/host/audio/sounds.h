/* A game's sound effects: loading them by name, and whether and how each is played. */
#ifndef VG3_HOST_SOUNDS_H
#define VG3_HOST_SOUNDS_H

#include "host/audio/mixer.h"

struct sounds;

struct sounds *vg3_sounds_new(struct assets *assets, struct mixer *mixer);

/* It stops what is playing, so call it before the mixer is freed. */
void vg3_sounds_free(struct sounds *sounds);

void vg3_sounds_begin_step(struct sounds *sounds);

/* While sounds are blocked, VG3_sound does nothing. */
void vg3_sounds_set_blocked(struct sounds *sounds, bool blocked);

/* Lets the sounds that failed be loaded again. */
void vg3_sounds_retry(struct sounds *sounds);

#endif
