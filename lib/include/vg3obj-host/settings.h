/* Settings: numbers that the player chooses, which are kept from one run to the next.
 *
 * The host has the local settings "volume", "music", "sound" and "shake", from 0 to 100, and
 * "fullscreen", 0 or 1. */
#ifndef VG3OBJ_HOST_SETTINGS_H
#define VG3OBJ_HOST_SETTINGS_H

#include "../vg3obj/base.h"

VGAG3_BEGIN_API

struct vg3_game;

enum { VGAG3_MAX_SETTINGS = 250, VGAG3_MAX_SETTING = 1000000 };

/* An entry of the config's `settings`. With no `choices`, `min` or `max`, it is off or on. */
struct vg3_setting {
    const char *name;    /* up to 32 letters, digits, '_' and '-' */
    const char *label;   /* in the host's options menu; NULL: it is not there */
    int initial;         /* until the player changes it */
    const char *choices; /* "Easy, Normal, Hard" are the names of 0, 1 and 2 */
    int min, max;        /* of a slider, within VGAG3_MAX_SETTING of 0 */
    int step;            /* of a slider; 0: 1 */
    int is_local;        /* not 0: only for drawing, such as a language; it is not in the world */
    VGAG3_RESERVED(4);
};

/* Returns a setting, or 0 if there is no such one. The world has a copy of each that is not local,
 * which follows through the recorded input, and that copy is returned. A step or an `f_start` that
 * reads a local one fails. */
int VG3_setting(const struct vg3_game *game, const char *name);

/* Changes a setting, as the player does in a menu. One that is not local changes in one of the next
 * steps. ERANGE if it cannot have that value. */
int VG3_setting_set(struct vg3_game *game, const char *name, int value);

VGAG3_END_API

#endif
