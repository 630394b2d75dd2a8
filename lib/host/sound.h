/* Sounds and music on SDL2_mixer. */
#ifndef VG3_HOST_SOUND_H
#define VG3_HOST_SOUND_H

#include <stdbool.h>
#include <vg3obj-host.h>

enum { FULL_VOLUME = 100 };

struct channel {
    int priority, volume;
    uint64_t turn; /* higher started later */
};

struct audio {
    bool open, muted, paused;
    bool held_back; /* no sound starts */
    int sound_volume, music_volume, player_volume;
    struct asset *music; /* what should be playing, or NULL */
    struct channel channels[VGAG3_CHANNELS];
    uint64_t turns;
};

void vg3_audio_init(struct audio *audio);

/* Opens the sound device. After a failure the game can go on, in silence. */
int vg3_audio_open(struct vg3_game *game);

/* Starts the music that should be playing, if that failed and now works. */
void vg3_audio_retry_music(struct vg3_game *game);

void vg3_audio_pause(struct audio *audio, bool paused);
void vg3_audio_free(struct vg3_game *game);

#endif
