/* The keys that every game has. */
#include "host.h"
#include "loop.h"

#include <stdio.h>

enum { NOTICE_MILLISECONDS = 2000, VOLUME_STEP = 10 };

static void announce(struct loop *loop, const char *text)
{
    SDL_strlcpy(loop->notice, text, sizeof loop->notice);
    loop->notice_until = SDL_GetTicks64() + NOTICE_MILLISECONDS;
}

static void set_paused(struct loop *loop, bool paused)
{
    struct vg3_host *host = loop->game->host;
    loop->paused = paused;
    loop->single_steps = 0;
    loop->inspecting = false;
    vg3_audio_pause(&host->audio, paused);
    if (!paused) {
        /* A tap during the pause was not meant for the game. */
        for (int player = 0; player < VGAG3_PLAYERS; player++) {
            host->devices.pressed[player] &= host->devices.holding[player];
        }
    }
}

static void change_volume(struct loop *loop, int change)
{
    struct audio *audio = &loop->game->host->audio;
    audio->player_volume = SDL_clamp(audio->player_volume + change, 0, FULL_VOLUME);
    VG3_mute(loop->game, 0);
    char text[NOTICE_SIZE];
    snprintf(text, sizeof text, "Volume %d%%", audio->player_volume);
    announce(loop, text);
}

/* These go on while their key is held. */
static void repeat_key(struct loop *loop, SDL_Keycode key)
{
    if (key == SDLK_PERIOD && loop->paused) {
        loop->single_steps++;
    } else if (key == SDLK_PERIOD) {
        set_paused(loop, true);
    } else if (key == SDLK_MINUS || key == SDLK_KP_MINUS) {
        change_volume(loop, -VOLUME_STEP);
    } else if (key == SDLK_EQUALS || key == SDLK_PLUS || key == SDLK_KP_PLUS) {
        change_volume(loop, VOLUME_STEP);
    }
}

static void press_key(struct loop *loop, SDL_Keycode key)
{
    struct vg3_game *game = loop->game;
    switch (key) {
    case SDLK_ESCAPE:
        VG3_game_quit(game);
        break;
    case SDLK_p:
    case SDLK_PAUSE:
        set_paused(loop, !loop->paused);
        break;
    case SDLK_m:
        VG3_mute(game, !game->host->audio.muted);
        announce(loop, game->host->audio.muted ? "Sound off" : "Sound on");
        break;
    case SDLK_BACKSPACE:
        loop->rewinding = true;
        break;
    case SDLK_F1:
        vg3_overlay_toggle(game);
        break;
    case SDLK_F5:
        announce(loop, vg3_session_quick_save(loop->session));
        break;
    case SDLK_F9:
        announce(loop, vg3_session_quick_load(loop->session));
        break;
    case SDLK_F11:
        vg3_window_toggle_full_screen(&loop->window);
        break;
    default:
        repeat_key(loop, key);
    }
}

void vg3_loop_handle(struct loop *loop, const SDL_Event *event)
{
    struct vg3_game *game = loop->game;
    const SDL_KeyboardEvent *key = &event->key;
    if (event->type == SDL_KEYDOWN && key->keysym.sym == SDLK_RETURN &&
        key->keysym.mod & KMOD_ALT) {
        if (!key->repeat) {
            vg3_window_toggle_full_screen(&loop->window);
        }
    } else if (event->type == SDL_MOUSEBUTTONDOWN && game->host->overlay.measures) {
        vg3_overlay_choose(game, (struct vg3_point){event->button.x, event->button.y});
    } else if (vg3_devices_notice(&game->host->devices, event)) {
        return;
    } else if (event->type == SDL_KEYDOWN) {
        (key->repeat ? repeat_key : press_key)(loop, key->keysym.sym);
    } else if (event->type == SDL_KEYUP && key->keysym.sym == SDLK_BACKSPACE) {
        loop->rewinding = false;
    } else if (event->type == SDL_CONTROLLERBUTTONDOWN &&
               event->cbutton.button == SDL_CONTROLLER_BUTTON_START) {
        set_paused(loop, !loop->paused);
    } else if (event->type == SDL_QUIT) {
        VG3_game_quit(game);
    }
}
