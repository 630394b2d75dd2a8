/* The sound device on SDL2_mixer: its channels, volumes and pause. */
#ifndef VG3_HOST_MIXER_H
#define VG3_HOST_MIXER_H

#include "host/assets/assets.h"

#include <SDL.h>
#include <SDL_mixer.h>

/* The mixer always runs in this format, with 16-bit samples. SDL converts it for the device. */
enum { MIXER_RATE = 44100, MIXER_SPEAKERS = 2 };

enum { FULL_VOLUME = 100 };

struct mixer;

/* It starts without a device. */
struct mixer *vg3_mixer_new(void);
void vg3_mixer_free(struct mixer *mixer);

/* After a failure the game can go on, in silence. */
int vg3_mixer_open(struct mixer *mixer);
bool vg3_mixer_is_open(const struct mixer *mixer);

/* Returns a free channel, or the one to cut short, or -1 if all play something more important. */
int vg3_mixer_choose_channel(const struct mixer *mixer, int priority);

/* `pan` is from -1 for left to 1 for right. */
void vg3_mixer_play(struct mixer *mixer, int channel, Mix_Chunk *chunk, int priority, int volume,
                    double pan);

void vg3_mixer_set_paused(struct mixer *mixer, bool paused);
bool vg3_mixer_is_paused(const struct mixer *mixer);
bool vg3_mixer_is_muted(const struct mixer *mixer);

/* The player's volumes of sounds and of music, 0..100. They multiply the game's. */
void vg3_mixer_set_player_volumes(struct mixer *mixer, int sounds, int music);

/* Adds to the player's own volume, ends a mute, and returns the new volume. */
int vg3_mixer_change_player_volume(struct mixer *mixer, int change);

/* Finds the file of a sound or a piece of music. */
int vg3_find_audio_file(const struct assets *assets, const char *name, char path[PATH_SIZE]);

/* Without a device no file is read. Returns whether one is still looked for, so that a headless run
 * can report that it is missing. */
bool vg3_should_find_audio_files(const struct mixer *mixer, const struct assets *assets);

#endif
