#include "host/audio/mixer.h"

#include "host/audio/limiter.h"
#include "host/base/allocate.h"
#include "host/base/host.h"

#include <SDL_mixer.h>

enum { BUFFER_FRAMES = 16 * BLOCK_FRAMES };

struct volumes {
    int sounds, music;
};

struct mixer {
    bool open, muted;
    struct volumes game, player;

    /* The device's thread uses the rest, under the lock. */
    SDL_mutex *lock;
    bool paused;
    float sound_gain, music_gain;
    struct voices voices;
    struct limiter limiter;
    int16_t block[BLOCK_SAMPLES];
    size_t bytes_left; /* at the end of that, which the device has not taken yet */
};

struct voices *vg3_mixer_lock(struct mixer *mixer)
{
    if (mixer->lock) {
        SDL_LockMutex(mixer->lock);
    }
    return &mixer->voices;
}

void vg3_mixer_unlock(struct mixer *mixer)
{
    if (mixer->lock) {
        SDL_UnlockMutex(mixer->lock);
    }
}

static float gain_of(const struct mixer *mixer, int game_volume, int player_volume)
{
    const int product = mixer->muted ? 0 : game_volume * player_volume;
    return (float)product / (FULL_VOLUME * FULL_VOLUME);
}

static void apply_volumes(struct mixer *mixer)
{
    vg3_mixer_lock(mixer);
    mixer->sound_gain = gain_of(mixer, mixer->game.sounds, mixer->player.sounds);
    mixer->music_gain = gain_of(mixer, mixer->game.music, mixer->player.music);
    vg3_mixer_unlock(mixer);
}

struct mixer *vg3_mixer_new(void)
{
    struct mixer *mixer = allocate_zeroed(sizeof *mixer);
    if (mixer) {
        mixer->game = mixer->player = (struct volumes){FULL_VOLUME, FULL_VOLUME};
        apply_volumes(mixer);
    }
    return mixer;
}

void vg3_mixer_free(struct mixer *mixer)
{
    if (mixer && mixer->open) {
        Mix_HookMusic(NULL, NULL);
        Mix_CloseAudio();
        Mix_Quit();
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    if (mixer && mixer->lock) {
        SDL_DestroyMutex(mixer->lock);
    }
    free(mixer);
}

static struct volumes clamped(int sounds, int music)
{
    return (struct volumes){SDL_clamp(sounds, 0, FULL_VOLUME), SDL_clamp(music, 0, FULL_VOLUME)};
}

void VG3_volume(struct vg3_game *game, int sounds, int music)
{
    if (check_game(game) && !game->host->run.is_guess) {
        game->host->mixer->game = clamped(sounds, music);
        apply_volumes(game->host->mixer);
    }
}

void VG3_mute(struct vg3_game *game, int mute)
{
    if (check_game(game) && may_change_machine(&game->host->run)) {
        game->host->mixer->muted = mute != 0;
        apply_volumes(game->host->mixer);
    }
}

void vg3_mixer_set_player_volumes(struct mixer *mixer, int sounds, int music)
{
    mixer->player = clamped(sounds, music);
    apply_volumes(mixer);
}

bool vg3_mixer_is_muted(const struct mixer *mixer)
{
    return mixer->muted;
}

static void mix_voices(const struct mixer *mixer, struct voice *voices, int count, float gain,
                       float mix[BLOCK_SAMPLES])
{
    for (int i = 0; i < count; i++) {
        if (voices[i].is_playing && (!mixer->paused || voices[i].plays_in_pause)) {
            vg3_voice_mix(&voices[i], gain, mix);
        }
    }
}

static void mix_block(struct mixer *mixer)
{
    float mix[BLOCK_SAMPLES] = {0};
    mix_voices(mixer, mixer->voices.sounds, VGAG3_CHANNELS, mixer->sound_gain, mix);
    mix_voices(mixer, mixer->voices.music, MUSIC_VOICES, mixer->music_gain, mix);
    vg3_limiter_run(&mixer->limiter, mix, mixer->block);
    mixer->bytes_left = sizeof mixer->block;
}

static void SDLCALL fill_buffer(void *context, Uint8 *buffer, int size)
{
    struct mixer *mixer = context;
    vg3_mixer_lock(mixer);
    for (size_t filled = 0; filled < (size_t)size;) {
        if (mixer->bytes_left == 0) {
            mix_block(mixer);
        }
        const size_t count = MIN(mixer->bytes_left, (size_t)size - filled);
        memcpy(buffer + filled, (Uint8 *)mixer->block + sizeof mixer->block - mixer->bytes_left,
               count);
        mixer->bytes_left -= count;
        filled += count;
    }
    vg3_mixer_unlock(mixer);
}

int vg3_mixer_open(struct mixer *mixer)
{
    Mix_Init(MIX_INIT_OGG); /* if this fails, loading an Ogg file will report it */
    mixer->lock = SDL_CreateMutex();
    const bool started = mixer->lock && SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
    if (!started ||
        Mix_OpenAudioDevice(MIXER_RATE, AUDIO_S16SYS, MIXER_SPEAKERS, BUFFER_FRAMES, NULL, 0) < 0) {
        vg3_host_error(ENODEV, "playing without sound: %s", SDL_GetError());
        Mix_Quit();
        if (started) {
            SDL_QuitSubSystem(SDL_INIT_AUDIO);
        }
        return -1;
    }
    Mix_HookMusic(fill_buffer, mixer);
    mixer->open = true;
    return 0;
}

bool vg3_mixer_is_open(const struct mixer *mixer)
{
    return mixer->open;
}

void vg3_mixer_set_paused(struct mixer *mixer, bool paused)
{
    struct voices *voices = vg3_mixer_lock(mixer);
    for (int i = 0; paused && !mixer->paused && i < VGAG3_CHANNELS; i++) {
        voices->sounds[i].plays_in_pause = false;
    }
    mixer->paused = paused;
    vg3_mixer_unlock(mixer);
}

int vg3_find_audio_file(const struct assets *assets, struct asset *asset, char path[PATH_SIZE])
{
    static const char *const endings[] = {".wav", ".ogg", NULL};
    return vg3_assets_find_watched(assets, asset, endings, path);
}

bool vg3_should_find_audio_files(const struct mixer *mixer, const struct assets *assets)
{
    return mixer->open || vg3_assets_are_failures_printed(assets);
}
