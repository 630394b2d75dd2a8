/* A game's sound effects: loading them by name, and whether and how each is played. */
#ifndef VG3_HOST_SOUNDS_H
#define VG3_HOST_SOUNDS_H

#include "host/audio/mixer.h"

struct sounds;

struct sounds *vg3_sounds_new(struct assets *assets, struct mixer *mixer);

/* It stops what is playing, so call it before the mixer is freed. */
void vg3_sounds_free(struct sounds *sounds);

/* Call it in a step of a rewind too, so that loops end. */
void vg3_sounds_begin_step(struct sounds *sounds);

/* Makes the loops that play those that the last step asked for. Call it after a frame's steps. */
void vg3_sounds_update_loops(struct sounds *sounds);

/* While sounds are blocked, VG3_sound does nothing. */
void vg3_sounds_set_blocked(struct sounds *sounds, bool blocked);

/* Reloads the sounds whose files have changed, and lets those that failed be tried again. */
void vg3_sounds_poll(struct sounds *sounds);

#endif
