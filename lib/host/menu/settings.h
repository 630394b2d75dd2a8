/* The values of the settings: this machine's, and the world's copy of those that are not local. */
#ifndef VG3_HOST_SETTINGS_H
#define VG3_HOST_SETTINGS_H

#include <stdbool.h>
#include <vg3obj-host.h>

/* The host's own settings come first, and then the config's. */
enum {
    SETTING_VOLUME,
    SETTING_MUSIC,
    SETTING_SOUND,
    SETTING_SHAKE,
    SETTING_FULL_SCREEN,
    HOST_SETTINGS
};

/* Long enough for any number, and for the name of a choice. */
enum { SETTING_TEXT_SIZE = 128 };

struct settings;

/* `declared` is the config's, and may be NULL. */
struct settings *vg3_settings_new(struct vg3_game *game, const struct vg3_setting *declared);
void vg3_settings_free(struct settings *settings);

/* Returns a setting's description with its defaults filled in, or NULL past the last. */
const struct vg3_setting *vg3_settings_at(const struct settings *settings, int index);

/* Returns the index, or -1 and sets the error. */
int vg3_settings_find(const struct settings *settings, const char *name);

/* Online, the world's settings are the server's. */
bool vg3_settings_may_change(const struct settings *settings, int index);

/* Returns the value that the player sees: this machine's, or if it has none, the world's. */
int vg3_settings_get(const struct settings *settings, int index);

/* Sets this machine's value, which must be in range. */
void vg3_settings_put(struct settings *settings, int index, int value);

/* Returns whether this machine has a value, from its file or from the player. */
bool vg3_settings_is_set(const struct settings *settings, int index);

/* Writes a value as "On", as the name of a choice, or as a number. */
void vg3_setting_format(const struct vg3_setting *setting, int value, char text[SETTING_TEXT_SIZE]);

/* The reverse, in any letter case; it also takes a number for a choice. Returns false if the text
 * is no value of the setting. */
bool vg3_setting_parse(const struct vg3_setting *setting, const char *text, int *value);

/* Returns the message that brings the world's copy nearer to this machine's values, or 0. */
uint32_t vg3_settings_next_message(const struct settings *settings);

/* Changes the world's copy. It ignores any other kind of message. */
int vg3_settings_receive(const struct settings *settings, uint32_t word);

/* What VG3_setting does for a local setting. */
enum local_access {
    LOCAL_READABLE,
    LOCAL_INITIAL,  /* returns its initial value, which is the same on every machine */
    LOCAL_FORBIDDEN /* the same, and vg3_settings_unlock fails */
};

/* Returns the former access. */
enum local_access vg3_settings_lock(struct settings *settings, enum local_access access);

/* Makes local settings readable, and fails if one was read while that was forbidden. */
int vg3_settings_unlock(struct settings *settings);

#endif
