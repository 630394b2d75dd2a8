#include "host/app/host_keys.h"

#include "host/audio/mixer.h"
#include "host/audio/sounds.h"
#include "host/base/allocate.h"
#include "host/base/host.h"
#include "host/draw/font.h"
#include "host/draw/overlay.h"
#include "host/game/game.h"
#include "host/input/devices.h"
#include "host/menu/menu_controls.h"
#include "host/menu/rows.h"
#include "host/menu/settings.h"

#include <stdio.h>

enum { NOTICE_SIZE = 128, NOTICE_MILLISECONDS = 2000, VOLUME_STEP = 10 };

struct host_keys {
    struct vg3_game *game;
    struct vg3_session *session;
    struct window *window;

    struct menu_controls menu_controls;
    bool was_in_pause_menu; /* after the last frame's events */
    bool is_full_screen;    /* then */

    bool paused, rewinding; /* `paused` is for the pause with no menu */
    int single_steps;       /* asked for in a pause, and not yet run */
    bool moved_in_pause;    /* by a single step or a rewind */
    char notice[NOTICE_SIZE];
    uint64_t notice_until; /* in SDL's ticks */
};

struct host_keys *vg3_host_keys_new(struct vg3_game *game, struct vg3_session *session,
                                    struct window *window)
{
    struct host_keys *keys = allocate_zeroed(sizeof *keys);
    if (keys) {
        *keys = (struct host_keys){.game = game, .session = session, .window = window};
    }
    return keys;
}

void vg3_host_keys_free(struct host_keys *keys)
{
    free(keys);
}

void vg3_host_keys_show_notice(struct host_keys *keys, const char *text)
{
    SDL_strlcpy(keys->notice, text, sizeof keys->notice);
    keys->notice_until = SDL_GetTicks64() + NOTICE_MILLISECONDS;
}

static void set_paused(struct host_keys *keys, bool paused)
{
    struct vg3_host *host = keys->game->host;
    vg3_navigation_set_paused(host->navigation, false);
    keys->paused = paused;
    keys->single_steps = 0;
    keys->moved_in_pause = false;
    vg3_mixer_set_paused(host->mixer, paused);
    if (!paused) {
        /* A tap during the pause was not meant for the game. */
        vg3_devices_forget_taps(host->devices);
    }
}

static bool is_shipped(const struct host_keys *keys)
{
    return vg3_game_config(keys->game)->shipped != 0;
}

static void toggle_pause(struct host_keys *keys)
{
    const struct vg3_host *host = keys->game->host;
    if (vg3_host_keys_is_paused(keys)) {
        set_paused(keys, false);
    } else if (is_shipped(keys) || vg3_menu_index(host->rows, "pause") >= 0) {
        vg3_navigation_set_paused(host->navigation, true);
    } else {
        set_paused(keys, true);
    }
}

static void change_volume(struct host_keys *keys, int change)
{
    struct settings *settings = keys->game->host->settings;
    const int volume =
        SDL_clamp(vg3_settings_get(settings, SETTING_VOLUME) + change, 0, FULL_VOLUME);
    vg3_settings_put(settings, SETTING_VOLUME, volume);
    VG3_mute(keys->game, 0);
    char text[NOTICE_SIZE];
    snprintf(text, sizeof text, "Volume %d%%", volume);
    vg3_host_keys_show_notice(keys, text);
}

static bool is_for_developers(SDL_Keycode key)
{
    return key == SDLK_PERIOD || key == SDLK_BACKSPACE || key == SDLK_F1 || key == SDLK_F5 ||
           key == SDLK_F9;
}

static bool is_off_online(SDL_Keycode key)
{
    return is_for_developers(key) && key != SDLK_F1;
}

/* These keys repeat while they are held. */
static void repeat_key(struct host_keys *keys, SDL_Keycode key)
{
    if (key == SDLK_PERIOD && keys->paused) {
        keys->single_steps++;
    } else if (key == SDLK_PERIOD) {
        set_paused(keys, true);
    } else if (key == SDLK_MINUS || key == SDLK_KP_MINUS) {
        change_volume(keys, -VOLUME_STEP);
    } else if (key == SDLK_EQUALS || key == SDLK_PLUS || key == SDLK_KP_PLUS) {
        change_volume(keys, VOLUME_STEP);
    }
}

static void press_key(struct host_keys *keys, SDL_Keycode key)
{
    struct vg3_game *game = keys->game;
    switch (key) {
    case SDLK_ESCAPE:
        if (is_shipped(keys)) {
            toggle_pause(keys);
        } else {
            VG3_game_quit(game);
        }
        break;
    case SDLK_p:
    case SDLK_PAUSE:
        toggle_pause(keys);
        break;
    case SDLK_m:
        VG3_mute(game, !vg3_mixer_is_muted(game->host->mixer));
        vg3_host_keys_show_notice(keys,
                                  vg3_mixer_is_muted(game->host->mixer) ? "Sound off" : "Sound on");
        break;
    case SDLK_BACKSPACE:
        if (vg3_navigation_is_paused(game->host->navigation)) {
            set_paused(keys, true);
        }
        keys->rewinding = true;
        break;
    case SDLK_F1:
        vg3_overlay_toggle(game->host->overlay);
        break;
    case SDLK_F5:
        vg3_host_keys_show_notice(keys, vg3_session_quick_save(keys->session));
        break;
    case SDLK_F9:
        vg3_host_keys_show_notice(keys, vg3_session_quick_load(keys->session));
        break;
    case SDLK_F11:
        vg3_window_toggle_full_screen(keys->window);
        break;
    default:
        repeat_key(keys, key);
    }
}

void vg3_host_keys_handle(struct host_keys *keys, const SDL_Event *event)
{
    struct vg3_game *game = keys->game;
    const SDL_KeyboardEvent *key = &event->key;
    if (event->type == SDL_KEYDOWN && key->keysym.sym == SDLK_RETURN &&
        key->keysym.mod & KMOD_ALT) {
        if (!key->repeat) {
            vg3_window_toggle_full_screen(keys->window);
        }
    } else if (event->type == SDL_MOUSEBUTTONDOWN && vg3_overlay_is_shown(game->host->overlay)) {
        vg3_overlay_select(game->host->overlay,
                           (struct vg3_point){event->button.x, event->button.y});
    } else if (event->type == SDL_MOUSEWHEEL && vg3_overlay_is_shown(game->host->overlay)) {
        vg3_overlay_scroll(game->host->overlay, -event->wheel.y);
    } else if ((!keys->paused && vg3_menu_controls_handle(&keys->menu_controls, game, event)) ||
               vg3_devices_handle(game->host->devices, event)) {
        return;
    } else if (event->type == SDL_KEYDOWN) {
        const SDL_Keycode symbol = vg3_host_key(&key->keysym);
        if (is_shipped(keys) && is_for_developers(symbol)) {
            return;
        }
        if (game->host->is_online && is_off_online(symbol)) {
            vg3_host_keys_show_notice(keys, "Not in an online game");
        } else {
            (key->repeat ? repeat_key : press_key)(keys, symbol);
        }
    } else if (event->type == SDL_KEYUP && key->keysym.sym == SDLK_BACKSPACE) {
        keys->rewinding = false;
    } else if (event->type == SDL_CONTROLLERBUTTONDOWN &&
               event->cbutton.button == SDL_CONTROLLER_BUTTON_START) {
        toggle_pause(keys);
    } else if (event->type == SDL_QUIT) {
        VG3_game_quit(game);
    }
}

/* The setting may have changed, or the window, by a key or by the window manager. */
static void match_full_screen(struct host_keys *keys)
{
    struct settings *settings = keys->game->host->settings;
    const bool is_wanted = vg3_settings_get(settings, SETTING_FULL_SCREEN) != 0;
    if (is_wanted != keys->is_full_screen) {
        vg3_window_set_full_screen(keys->window, is_wanted);
    }
    keys->is_full_screen = vg3_window_is_full_screen(keys->window);
    if (keys->is_full_screen != is_wanted) {
        vg3_settings_put(settings, SETTING_FULL_SCREEN, keys->is_full_screen);
    }
}

void vg3_host_keys_update(struct host_keys *keys)
{
    const struct vg3_host *host = keys->game->host;
    vg3_menu_controls_repeat(&keys->menu_controls, keys->game);
    match_full_screen(keys);
    if (keys->was_in_pause_menu) {
        vg3_devices_forget_taps(host->devices);
        vg3_sounds_begin_step(host->sounds); /* loops end, and the menu's sounds can start */
    }
    keys->was_in_pause_menu = vg3_navigation_is_paused(host->navigation);
}

bool vg3_host_keys_is_paused(const struct host_keys *keys)
{
    return keys->paused || vg3_navigation_is_paused(keys->game->host->navigation);
}

bool vg3_host_keys_is_rewinding(const struct host_keys *keys)
{
    return keys->rewinding;
}

int vg3_host_keys_take_steps(struct host_keys *keys, int due)
{
    if (vg3_navigation_is_paused(keys->game->host->navigation)) {
        return 0;
    }
    if (keys->paused) {
        due = keys->rewinding ? due : keys->single_steps;
        keys->moved_in_pause = keys->moved_in_pause || due > 0;
        keys->single_steps = 0;
    }
    return due;
}

static void draw_pause_screen(struct vg3_game *game)
{
    const struct vg3_rect view = VG3_view(game);
    VG3_draw_box(game, (struct vg3_rect){0, 0, view.w, view.h}, VG3_fade(0, 1, 2));
    VG3_draw_text(game, view.w / 2, view.h / 2 - LETTER_HEIGHT,
                  &(struct vg3_text){.scale = 2, .align = VGAG3_ALIGN_CENTRE}, "PAUSED");
}

static const char *current_notice(const struct host_keys *keys)
{
    if (keys->rewinding) {
        return "<< Rewind";
    }
    if (SDL_GetTicks64() < keys->notice_until) {
        return keys->notice;
    }
    return keys->moved_in_pause ? "Paused" : "";
}

void vg3_host_keys_draw(const struct host_keys *keys)
{
    struct vg3_game *game = keys->game;
    const struct vg3_config *config = vg3_game_config(game);
    /* Whoever steps or rewinds through a pause wants to see the world. */
    if (keys->paused && !keys->moved_in_pause && !vg3_overlay_is_shown(game->host->overlay)) {
        (config->f_paused ? config->f_paused : draw_pause_screen)(game);
    }
    vg3_overlay_draw(game->host->overlay);
    const struct vg3_text style = {.shadow = 0xff000000, .align = VGAG3_ALIGN_RIGHT};
    const char *notice = current_notice(keys);
    const int width = VG3_measure_text(game, &style, "%s", notice).width;
    const int right = config->width - LETTER_WIDTH;
    const int top = config->height - LETTER_HEIGHT - 2;
    VG3_draw_on_screen(game, 1);
    if (*notice) { /* the game may have text of its own there */
        VG3_draw_box(
            game, (struct vg3_rect){right - width - 2, top - 1, width + 4, LETTER_HEIGHT + 2}, 0);
        VG3_draw_text(game, right, top, &style, "%s", notice);
    }
}
