/* The sound device: its voices, volumes and pause. SDL2_mixer opens it and decodes files, but the
 * voices are added up here, since its own sum clips. */
#ifndef VG3_HOST_MIXER_H
#define VG3_HOST_MIXER_H

#include "host/assets/assets.h"
#include "host/audio/voice.h"

#include <SDL.h>
#include <vg3obj-host.h>

enum { FULL_VOLUME = 100 };

/* One piece plays, while earlier ones may still fade out. */
enum { MUSIC_VOICES = 4 };

struct voices {
    struct voice sounds[VGAG3_CHANNELS];
    struct voice music[MUSIC_VOICES];
};

struct mixer;

/* It starts without a device. */
struct mixer *vg3_mixer_new(void);
void vg3_mixer_free(struct mixer *mixer);

/* After a failure the game can go on, in silence. */
int vg3_mixer_open(struct mixer *mixer);
bool vg3_mixer_is_open(const struct mixer *mixer);

/* Returns the voices, and keeps the device's thread from them until the unlock. */
struct voices *vg3_mixer_lock(struct mixer *mixer);
void vg3_mixer_unlock(struct mixer *mixer);

/* Holds all that is playing. A sound that starts in the pause is heard, unless it loops. */
void vg3_mixer_set_paused(struct mixer *mixer, bool paused);
bool vg3_mixer_is_muted(const struct mixer *mixer);

/* The player's volumes of sounds and of music, 0..100. They multiply the game's. */
void vg3_mixer_set_player_volumes(struct mixer *mixer, int sounds, int music);

/* Finds and watches the file of a sound or a piece of music. */
int vg3_find_audio_file(const struct assets *assets, struct asset *asset, char path[PATH_SIZE]);

/* Without a device no file is read. Returns whether one is still looked for, so that a headless run
 * can report that it is missing. */
bool vg3_should_find_audio_files(const struct mixer *mixer, const struct assets *assets);

#endif
