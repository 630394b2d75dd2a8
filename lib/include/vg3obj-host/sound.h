/* Sounds and music. Call these in a step; they are no part of the world, and without a sound
 * device they only report a missing file. */
#ifndef VG3OBJ_HOST_SOUND_H
#define VG3OBJ_HOST_SOUND_H

#include "../vg3obj/base.h"

VGAG3_BEGIN_API

struct vg3_game;

enum { VGAG3_CHANNELS = 16 };

/* How to play a sound. NULL or all zero: once, as it is, in the middle. */
struct vg3_sound {
    struct vg3_rect from; /* pans it by where that is in the view, and fades it outside */
    int priority;         /* when all channels are busy, the lowest and then oldest is cut */
    int volume;           /* 1..100; 0: 100 */
    int vary;             /* not 0: a slightly different pitch each time */
    int loop;             /* not 0: it loops until the first step that does not ask for it */
    int pitch;            /* its speed in percent, 25..400; 0: 100 */
    VGAG3_RESERVED(6);
};

/* How to change the music. NULL or all zero: at once, to a piece that loops. */
struct vg3_music {
    int fade; /* the steps in which the old piece fades out and the new one in, up to 3600 */
    int once; /* not 0: silence follows the piece */
    VGAG3_RESERVED(4);
};

/* Plays a sound: "shot" is shot.wav or shot.ogg in a data folder. One sound starts at most twice in
 * a step. All who ask for a sound as a loop share one channel, which follows the loudest. */
void VG3_sound(struct vg3_game *game, const char *name, const struct vg3_sound *how);

/* Stops a sound on all its channels, or every sound for NULL. */
void VG3_sound_stop(struct vg3_game *game, const char *name);

/* Makes a sound from `count` mono samples, at `rate` a second. */
int VG3_sound_define(struct vg3_game *game, const char *name, const int16_t *samples, int count,
                     int rate);

/* Loops a piece of music, found like a sound, or stops it for NULL. Naming the piece that was named
 * last does nothing, so a type can name it in every step, and it is right after a load. */
void VG3_music(struct vg3_game *game, const char *name);

/* Does what VG3_music does, with a fade or without the loop. */
void VG3_music_with(struct vg3_game *game, const char *name, const struct vg3_music *how);

/* Sets the volumes of sounds and of music, 0..100. The player's own volumes multiply them. */
void VG3_volume(struct vg3_game *game, int sounds, int music);

/* Silences sounds and music, or for 0 lets them be heard again. */
void VG3_mute(struct vg3_game *game, int mute);

VGAG3_END_API

#endif
