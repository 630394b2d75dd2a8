/* A game's music, of which one piece is chosen at a time, while earlier ones may fade out. */
#ifndef VG3_HOST_MUSIC_H
#define VG3_HOST_MUSIC_H

#include "host/audio/mixer.h"

struct music;

struct music *vg3_music_new(struct assets *assets, struct mixer *mixer);

/* It stops what is playing, so call it before the mixer is freed. */
void vg3_music_free(struct music *music);

/* Plays the chosen piece from its start. Call it when the device has been opened. */
void vg3_music_restart(struct music *music);

/* Starts the chosen piece again if it had failed or its file has changed, and frees what has
 * ended. */
void vg3_music_poll(struct music *music);

/* Whether a piece would be looked for in vain. If so, the last error says where. */
bool vg3_music_is_missing(struct music *music, const char *name);

/* What the game named last. Steps that run again only name a piece, so that the one that is playing
 * goes on if they end with it. */
struct music_choice {
    struct asset *piece; /* or NULL */
    struct vg3_music how;
};

struct music_choice vg3_music_named(const struct music *music);
void vg3_music_set_named(struct music *music, struct music_choice choice);
void vg3_music_play_named(struct music *music);

#endif
