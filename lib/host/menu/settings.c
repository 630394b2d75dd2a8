#include "host/menu/settings.h"

#include "host/audio/mixer.h"
#include "host/base/allocate.h"
#include "host/base/ascii.h"
#include "host/base/host.h"
#include "host/draw/effects.h"
#include "host/menu/message.h"

#include <stdio.h>

/* The world's copy is a shared variable. It is 0 for the initial value, so that a setting that is
 * not changed is not in the hash, and otherwise twice the value plus one. */
#define VARIABLE_PREFIX "host.setting."

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"

enum { MAX_NAME = 32 };

static const struct vg3_setting host_settings[HOST_SETTINGS] = {
    {"volume", "Volume", .initial = 100, .max = 100, .step = 10, .is_local = 1},
    {"music", "Music", .initial = 100, .max = 100, .step = 10, .is_local = 1},
    {"sound", "Sound", .initial = 100, .max = 100, .step = 10, .is_local = 1},
    {"shake", .initial = 100, .max = 100, .step = 25, .is_local = 1},
    {"fullscreen", "Full screen", .is_local = 1},
};

struct setting {
    struct vg3_setting declared;
    char variable[sizeof VARIABLE_PREFIX + MAX_NAME];
    int value;
    bool is_set;
};

struct settings {
    struct vg3_game *game;
    ARRAY(struct setting);
    enum local_access access;
    const char *forbidden_read; /* the name of the setting, or NULL */
};

/* Writes the first name of a list, and returns the rest of the list, or NULL after the last. */
static const char *take_choice(const char *list, char name[SETTING_TEXT_SIZE])
{
    list += strspn(list, " ");
    const size_t length = strcspn(list, ",");
    size_t end = length;
    while (end > 0 && list[end - 1] == ' ') {
        end--;
    }
    SDL_utf8strlcpy(name, list, MIN(end + 1, SETTING_TEXT_SIZE));
    return list[length] ? list + length + 1 : NULL;
}

static void fill_in_defaults(struct vg3_setting *setting)
{
    if (!setting->choices && !setting->min && !setting->max) {
        setting->choices = "Off, On";
    }
    if (setting->choices) {
        char name[SETTING_TEXT_SIZE];
        setting->min = setting->max = 0;
        for (const char *rest = setting->choices; (rest = take_choice(rest, name));) {
            setting->max++;
        }
    }
    setting->step = setting->choices ? 1 : SDL_clamp(setting->step, 1, VGAG3_MAX_SETTING);
}

static int index_of(const struct settings *settings, const char *name)
{
    for (size_t at = 0; at < settings->count; at++) {
        if (equal_any_case(settings->items[at].declared.name, name)) {
            return (int)at;
        }
    }
    return -1;
}

static int add_setting(struct settings *settings, const struct vg3_setting *declared)
{
    struct setting setting = {.declared = *declared, .value = declared->initial};
    fill_in_defaults(&setting.declared);
    const char *name = declared->name;
    const int min = setting.declared.min;
    const int max = setting.declared.max;
    if (settings->count == HOST_SETTINGS + VGAG3_MAX_SETTINGS) {
        return FAIL(EINVAL, "a game has at most %d settings, and then a NULL name",
                    VGAG3_MAX_SETTINGS);
    }
    if (!*name || strlen(name) > MAX_NAME || name[strspn(name, NAME_LETTERS)]) {
        return FAIL(EINVAL, "setting \"%s\": a name is 1 to %d letters, digits, '_' and '-'", name,
                    MAX_NAME);
    }
    if (index_of(settings, name) >= 0) {
        return FAIL(EEXIST, "setting \"%s\": the host or the game already has that name", name);
    }
    if (min < -VGAG3_MAX_SETTING || max > VGAG3_MAX_SETTING || min >= max) {
        return FAIL(EINVAL, "setting \"%s\" needs two or more values, within %d of 0", name,
                    VGAG3_MAX_SETTING);
    }
    if (setting.value < min || setting.value > max) {
        return FAIL(EINVAL, "setting \"%s\": its `initial` is %d, and must be %d..%d", name,
                    setting.value, min, max);
    }
    if (!ARRAY_ROOM(*settings)) {
        return -1;
    }
    snprintf(setting.variable, sizeof setting.variable, VARIABLE_PREFIX "%s", name);
    ARRAY_PUSH(*settings, setting);
    return 0;
}

struct settings *vg3_settings_new(struct vg3_game *game, const struct vg3_setting *declared)
{
    struct settings *settings = allocate_zeroed(sizeof *settings);
    int result = settings ? 0 : -1;
    for (int i = 0; result == 0 && i < HOST_SETTINGS; i++) {
        result = add_setting(settings, &host_settings[i]);
    }
    for (; result == 0 && declared && declared->name; declared++) {
        result = add_setting(settings, declared);
    }
    if (result < 0) {
        vg3_settings_free(settings);
        return NULL;
    }
    settings->game = game;
    return settings;
}

void vg3_settings_free(struct settings *settings)
{
    if (settings) {
        free(settings->items);
        free(settings);
    }
}

const struct vg3_setting *vg3_settings_at(const struct settings *settings, int index)
{
    return (size_t)index < settings->count ? &settings->items[index].declared : NULL;
}

int vg3_settings_find(const struct settings *settings, const char *name)
{
    if (!name) {
        return FAIL(IS_NULL("name"));
    }
    const int index = index_of(settings, name);
    return index >= 0
               ? index
               : FAIL(ENOENT, "there is no setting \"%s\"; add it to the config's settings", name);
}

/* A save may be older than the setting's range. */
static int value_in_world(const struct settings *settings, const struct setting *setting)
{
    const struct vg3_setting *declared = &setting->declared;
    const int64_t stored = VG3_var(settings->game->ofstruct, setting->variable);
    return stored % 2 ? (int)SDL_clamp((stored - 1) / 2, declared->min, declared->max)
                      : declared->initial;
}

bool vg3_settings_may_change(const struct settings *settings, int index)
{
    return settings->items[index].declared.is_local || settings->game->host->seat == 0;
}

int vg3_settings_get(const struct settings *settings, int index)
{
    const struct setting *setting = &settings->items[index];
    return setting->declared.is_local ||
                   (setting->is_set && vg3_settings_may_change(settings, index))
               ? setting->value
               : value_in_world(settings, setting);
}

void vg3_settings_put(struct settings *settings, int index, int value)
{
    const struct vg3_host *host = settings->game->host;
    struct setting *all = settings->items;
    all[index].value = value;
    all[index].is_set = true;
    if (index == SETTING_SHAKE) {
        vg3_effects_set_shake_percent(host->effects, value);
    } else if (index == SETTING_MUSIC || index == SETTING_SOUND || index == SETTING_VOLUME) {
        const int volume = all[SETTING_VOLUME].value;
        vg3_mixer_set_player_volumes(host->mixer, all[SETTING_SOUND].value * volume / FULL_VOLUME,
                                     all[SETTING_MUSIC].value * volume / FULL_VOLUME);
    }
}

bool vg3_settings_is_set(const struct settings *settings, int index)
{
    return settings->items[index].is_set;
}

void vg3_setting_format(const struct vg3_setting *setting, int value, char text[SETTING_TEXT_SIZE])
{
    snprintf(text, SETTING_TEXT_SIZE, "%d", value);
    for (const char *rest = setting->choices; rest && value >= 0; value--) {
        rest = take_choice(rest, text);
    }
}

bool vg3_setting_parse(const struct vg3_setting *setting, const char *text, int *value)
{
    char name[SETTING_TEXT_SIZE];
    *value = 0;
    for (const char *rest = setting->choices; rest; ++*value) {
        rest = take_choice(rest, name);
        if (equal_any_case(name, text)) {
            return true;
        }
    }
    char *end;
    const long number = strtol(text, &end, 10);
    *value = (int)SDL_clamp(number, setting->min, setting->max);
    return end != text && !*end && *value == number;
}

uint32_t vg3_settings_next_message(const struct settings *settings)
{
    for (size_t at = HOST_SETTINGS; at < settings->count; at++) {
        const struct setting *setting = &settings->items[at];
        if (setting->is_set && !setting->declared.is_local && settings->game->host->seat == 0 &&
            setting->value != value_in_world(settings, setting)) {
            return pack_message(MESSAGE_SETTING, (int)at - HOST_SETTINGS,
                                setting->value - setting->declared.min);
        }
    }
    return 0;
}

int vg3_settings_receive(const struct settings *settings, uint32_t word)
{
    const struct message message = unpack_message(word);
    const int index = HOST_SETTINGS + message.index;
    const struct vg3_setting *declared = vg3_settings_at(settings, index);
    if (message.kind != MESSAGE_SETTING || !declared || declared->is_local ||
        message.value > declared->max - declared->min) {
        return 0;
    }
    const int value = declared->min + message.value;
    return VG3_var_set(settings->game->ofstruct, settings->items[index].variable,
                       value == declared->initial ? 0 : 2 * value + 1);
}

enum local_access vg3_settings_lock(struct settings *settings, enum local_access access)
{
    const enum local_access former = settings->access;
    settings->access = access;
    return former;
}

int vg3_settings_unlock(struct settings *settings)
{
    const char *name = settings->forbidden_read;
    settings->access = LOCAL_READABLE;
    settings->forbidden_read = NULL;
    return name ? FAIL(EPERM,
                       "the setting \"%s\" is local, so no replay would know it; read it only "
                       "while drawing",
                       name)
                : 0;
}

int VG3_setting(const struct vg3_game *game, const char *name)
{
    const int index = check_game(game) ? vg3_settings_find(game->host->settings, name) : -1;
    if (index < 0) {
        return 0;
    }
    struct settings *settings = game->host->settings;
    const struct setting *setting = &settings->items[index];
    if (!setting->declared.is_local) {
        return value_in_world(settings, setting);
    }
    if (settings->access == LOCAL_FORBIDDEN) {
        settings->forbidden_read = setting->declared.name;
    }
    return settings->access == LOCAL_READABLE ? setting->value : setting->declared.initial;
}

int VG3_setting_set(struct vg3_game *game, const char *name, int value)
{
    const int index = check_game(game) ? vg3_settings_find(game->host->settings, name) : -1;
    if (index < 0) {
        return -1;
    }
    const struct vg3_setting *setting = vg3_settings_at(game->host->settings, index);
    if (value < setting->min || value > setting->max) {
        return FAIL(ERANGE, "the setting \"%s\" is %d..%d, and cannot be %d", name, setting->min,
                    setting->max, value);
    }
    const struct step_run *run = &game->host->run;
    if (setting->is_local ? may_change_machine(run) : !run->is_guess && game->host->seat == 0) {
        vg3_settings_put(game->host->settings, index, value);
    }
    return 0;
}
