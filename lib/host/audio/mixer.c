#include "host/audio/mixer.h"

#include "host/base/allocate.h"
#include "host/base/host.h"

enum { BUFFER_FRAMES = 1024 };

struct channel {
    int priority, volume;
    uint64_t order; /* a higher one started later */
};

struct mixer {
    bool open, muted, paused;
    int sound_volume, music_volume, player_volume, player_sounds, player_music;
    struct channel channels[VGAG3_CHANNELS];
    uint64_t sounds_started;
};

struct mixer *vg3_mixer_new(void)
{
    struct mixer *mixer = allocate_zeroed(sizeof *mixer);
    if (mixer) {
        mixer->sound_volume = mixer->music_volume = mixer->player_volume = FULL_VOLUME;
        mixer->player_sounds = mixer->player_music = FULL_VOLUME;
    }
    return mixer;
}

void vg3_mixer_free(struct mixer *mixer)
{
    if (mixer && mixer->open) {
        Mix_CloseAudio();
        Mix_Quit();
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    free(mixer);
}

static int sdl_volume(const struct mixer *mixer, int volume, int game_volume)
{
    return mixer->muted ? 0
                        : MIX_MAX_VOLUME * volume * game_volume * mixer->player_volume /
                              (FULL_VOLUME * FULL_VOLUME * FULL_VOLUME);
}

static void apply_volumes(const struct mixer *mixer)
{
    if (mixer->open) {
        Mix_VolumeMusic(sdl_volume(mixer, mixer->player_music, mixer->music_volume));
        for (int i = 0; i < VGAG3_CHANNELS; i++) {
            Mix_Volume(i, sdl_volume(mixer, mixer->channels[i].volume,
                                     mixer->sound_volume * mixer->player_sounds / FULL_VOLUME));
        }
    }
}

void VG3_volume(struct vg3_game *game, int sounds, int music)
{
    if (check_game(game)) {
        game->host->mixer->sound_volume = SDL_clamp(sounds, 0, FULL_VOLUME);
        game->host->mixer->music_volume = SDL_clamp(music, 0, FULL_VOLUME);
        apply_volumes(game->host->mixer);
    }
}

void VG3_mute(struct vg3_game *game, int mute)
{
    if (check_game(game)) {
        game->host->mixer->muted = mute != 0;
        apply_volumes(game->host->mixer);
    }
}

void vg3_mixer_set_player_volumes(struct mixer *mixer, int sounds, int music)
{
    mixer->player_sounds = SDL_clamp(sounds, 0, FULL_VOLUME);
    mixer->player_music = SDL_clamp(music, 0, FULL_VOLUME);
    apply_volumes(mixer);
}

int vg3_mixer_change_player_volume(struct mixer *mixer, int change)
{
    mixer->player_volume = SDL_clamp(mixer->player_volume + change, 0, FULL_VOLUME);
    mixer->muted = false;
    apply_volumes(mixer);
    return mixer->player_volume;
}

bool vg3_mixer_is_muted(const struct mixer *mixer)
{
    return mixer->muted;
}

int vg3_mixer_open(struct mixer *mixer)
{
    Mix_Init(MIX_INIT_OGG); /* if this fails, loading an Ogg file will report it */
    const bool started = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
    if (!started ||
        Mix_OpenAudioDevice(MIXER_RATE, AUDIO_S16SYS, MIXER_SPEAKERS, BUFFER_FRAMES, NULL, 0) < 0) {
        vg3_host_error(ENODEV, "playing without sound: %s", SDL_GetError());
        Mix_Quit();
        if (started) {
            SDL_QuitSubSystem(SDL_INIT_AUDIO);
        }
        return -1;
    }
    Mix_AllocateChannels(VGAG3_CHANNELS);
    mixer->open = true;
    apply_volumes(mixer);
    return 0;
}

bool vg3_mixer_is_open(const struct mixer *mixer)
{
    return mixer->open;
}

int vg3_mixer_choose_channel(const struct mixer *mixer, int priority)
{
    int least = 0;
    for (int i = 0; i < VGAG3_CHANNELS; i++) {
        if (!Mix_Playing(i)) {
            return i;
        }
        const struct channel *channel = &mixer->channels[i];
        const struct channel *weakest = &mixer->channels[least];
        if (channel->priority < weakest->priority ||
            (channel->priority == weakest->priority && channel->order < weakest->order)) {
            least = i;
        }
    }
    return mixer->channels[least].priority <= priority ? least : -1;
}

void vg3_mixer_play(struct mixer *mixer, int channel, Mix_Chunk *chunk, int priority, int volume,
                    double pan)
{
    mixer->channels[channel] = (struct channel){priority, volume, mixer->sounds_started++};
    /* SDL_mixer resets a channel's panning when its sound ends, so the old one must end first. */
    Mix_HaltChannel(channel);
    Mix_SetPanning(channel, (Uint8)(255 * SDL_min(1 - pan, 1)), (Uint8)(255 * SDL_min(1 + pan, 1)));
    Mix_Volume(channel,
               sdl_volume(mixer, volume, mixer->sound_volume * mixer->player_sounds / FULL_VOLUME));
    Mix_PlayChannel(channel, chunk, 0);
}

void vg3_mixer_set_paused(struct mixer *mixer, bool paused)
{
    mixer->paused = paused;
    if (mixer->open && paused) {
        Mix_Pause(-1);
        Mix_PauseMusic();
    } else if (mixer->open) {
        Mix_Resume(-1);
        Mix_ResumeMusic();
    }
}

bool vg3_mixer_is_paused(const struct mixer *mixer)
{
    return mixer->paused;
}

int vg3_find_audio_file(const struct assets *assets, const char *name, char path[PATH_SIZE])
{
    static const char *const endings[] = {".wav", ".ogg", NULL};
    return vg3_assets_find(assets, name, endings, path);
}

bool vg3_should_find_audio_files(const struct mixer *mixer, const struct assets *assets)
{
    return mixer->open || vg3_assets_are_failures_printed(assets);
}
