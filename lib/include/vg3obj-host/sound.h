/* Sounds and music. Call these in a step; they are no part of the world, and without a sound
 * device they only report a missing file. */
#ifndef VG3OBJ_HOST_SOUND_H
#define VG3OBJ_HOST_SOUND_H

#include "../vg3obj/base.h"

VGAG3_BEGIN_API

struct vg3_game;

enum { VGAG3_CHANNELS = 16 };

/* How to play a sound. NULL or all zero: as it is, in the middle. */
struct vg3_sound {
    struct vg3_rect from; /* pans it by where that is in the view, and fades it outside */
    int priority;         /* when all channels are busy, the lowest and then oldest is cut */
    int volume;           /* 1..100; 0: 100 */
    int vary;             /* not 0: a slightly different pitch each time */
    VGAG3_RESERVED(6);
};

/* Plays a sound: "shot" is shot.wav or shot.ogg in a data folder. One sound starts at most twice in
 * a step, so that a thousand explosions are not too loud. */
void VG3_sound(struct vg3_game *game, const char *name, const struct vg3_sound *how);

/* Makes a sound from `count` mono samples, at `rate` a second. */
int VG3_sound_define(struct vg3_game *game, const char *name, const int16_t *samples, int count,
                     int rate);

/* Loops a piece of music, found like a sound, or stops it for NULL. Naming the piece that is
 * playing does nothing, so a type can name it in every step, and it is right after a load. */
void VG3_music(struct vg3_game *game, const char *name);

/* Sets the volumes of sounds and of music, 0..100. The player's own volume multiplies them. */
void VG3_volume(struct vg3_game *game, int sounds, int music);

/* Silences sounds and music, or for 0 lets them be heard again. */
void VG3_mute(struct vg3_game *game, int mute);

VGAG3_END_API

#endif
