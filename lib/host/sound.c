#include "files.h"
#include "host.h"

#include <SDL_mixer.h>
#include <stdlib.h>
#include <string.h>

/* The mixer always runs in this format, and SDL converts it for the device. */
enum { RATE = 44100, SPEAKERS = 2, BYTES_PER_FRAME = 4, BUFFER_FRAMES = 1024 };
enum { PITCHES = 5, STARTS_PER_STEP = 2, MAX_SECONDS = 600, LOWEST_RATE = 4000 };
enum { HIGHEST_RATE = 192000 };

static const int pitch_percent[PITCHES] = {100, 94, 97, 103, 106};

struct sound {
    struct asset asset;
    Mix_Chunk pitches[PITCHES]; /* all but the first are made when they are first played */
    uint64_t last_step;
    int starts, top_priority; /* in that step */
};

struct music {
    struct asset asset;
    Mix_Music *stream;
};

void vg3_audio_init(struct audio *audio)
{
    audio->sound_volume = audio->music_volume = audio->player_volume = FULL_VOLUME;
}

/* Fills a chunk with 16-bit samples, brought to the mixer's format. */
static int convert(Mix_Chunk *chunk, const void *samples, size_t size, Uint8 speakers, int rate)
{
    SDL_AudioCVT conversion;
    if (SDL_BuildAudioCVT(&conversion, AUDIO_S16SYS, speakers, rate, AUDIO_S16SYS, SPEAKERS, RATE) <
            0 ||
        size > (size_t)(INT_MAX / conversion.len_mult)) {
        return FAIL(EINVAL, "the sound is too long; play it as music");
    }
    conversion.len = (int)size;
    conversion.buf = malloc(size * (size_t)conversion.len_mult);
    if (!conversion.buf) {
        return FAIL(NO_MEMORY);
    }
    memcpy(conversion.buf, samples, size);
    SDL_ConvertAudio(&conversion);
    const Uint32 length = (Uint32)(conversion.len_cvt / BYTES_PER_FRAME * BYTES_PER_FRAME);
    Uint8 *trimmed = realloc(conversion.buf, length + 1);
    *chunk = (Mix_Chunk){
        .abuf = trimmed ? trimmed : conversion.buf, .alen = length, .volume = MIX_MAX_VOLUME};
    return 0;
}

int VG3_sound_define(struct vg3_game *game, const char *name, const int16_t *samples, int count,
                     int rate)
{
    if (!game || !name || !samples) {
        return FAIL(IS_NULL(!game ? "game" : !name ? "name" : "samples"));
    }
    if (rate < LOWEST_RATE || rate > HIGHEST_RATE || count < 1 || count / rate >= MAX_SECONDS) {
        return FAIL(EINVAL, "sound \"%s\" needs a rate of %d..%d, and samples for under %d seconds",
                    name, LOWEST_RATE, HIGHEST_RATE, MAX_SECONDS);
    }
    Mix_Chunk chunk;
    if (convert(&chunk, samples, (size_t)count * sizeof *samples, 1, rate) < 0) {
        return -1;
    }
    struct sound *sound =
        (struct sound *)vg3_shelf_add(&game->host->assets.sounds, name, sizeof *sound);
    if (!sound) {
        free(chunk.abuf);
        return -1;
    }
    sound->pitches[0] = chunk;
    return 0;
}

static int find_file(const struct assets *assets, const char *name, char *path)
{
    static const char *const endings[] = {".wav", ".ogg", NULL};
    return vg3_assets_find(assets, name, endings, path);
}

/* Without a device no file is read, but the main loop still tells of one that is missing. */
static bool seeks_files(const struct vg3_host *host)
{
    return host->audio.open || host->assets.program;
}

static int load_sound(const struct vg3_host *host, struct sound *sound)
{
    char path[PATH_MAX];
    if (find_file(&host->assets, sound->asset.name, path) < 0) {
        return -1;
    }
    if (!host->audio.open) {
        return 0;
    }
    Mix_Chunk *loaded = Mix_LoadWAV(path);
    if (!loaded) {
        return FAIL(EINVAL, "%s: cannot read the sound: %s", path, Mix_GetError());
    }
    const int result =
        loaded->alen < BYTES_PER_FRAME
            ? FAIL(EINVAL, "%s: the sound has no samples", path)
            : convert(&sound->pitches[0], loaded->abuf, loaded->alen, SPEAKERS, RATE);
    Mix_FreeChunk(loaded);
    return result;
}

/* Gives NULL if it cannot be played. */
static struct sound *sound_named(struct vg3_host *host, const char *name)
{
    struct asset *known = vg3_shelf_find(&host->assets.sounds, name);
    struct sound *sound =
        (struct sound *)(known ? known : vg3_shelf_add(&host->assets.sounds, name, sizeof *sound));
    if (!sound || sound->asset.errnum || (known && !host->audio.open)) {
        return NULL;
    }
    if (!sound->pitches[0].abuf && load_sound(host, sound) < 0) {
        vg3_assets_blame(&host->assets, &sound->asset);
    }
    return sound->pitches[0].abuf ? sound : NULL;
}

static Mix_Chunk *at_pitch(struct sound *sound, int pitch)
{
    Mix_Chunk *plain = &sound->pitches[0];
    Mix_Chunk *chunk = &sound->pitches[pitch];
    const int rate = RATE * pitch_percent[pitch] / 100;
    if (pitch > 0 && !chunk->abuf && convert(chunk, plain->abuf, plain->alen, SPEAKERS, rate) < 0) {
        return plain;
    }
    return chunk;
}

/* Gives a free channel, or the one to cut, or -1 if all hold something more important. */
static int choose_channel(const struct audio *audio, int priority)
{
    int least = 0;
    for (int i = 0; i < VGAG3_CHANNELS; i++) {
        if (!Mix_Playing(i)) {
            return i;
        }
        const struct channel *channel = &audio->channels[i];
        const struct channel *rival = &audio->channels[least];
        if (channel->priority < rival->priority ||
            (channel->priority == rival->priority && channel->turn < rival->turn)) {
            least = i;
        }
    }
    return audio->channels[least].priority <= priority ? least : -1;
}

static bool may_start(struct sound *sound, uint64_t step, int priority)
{
    if (sound->last_step != step) {
        sound->last_step = step;
        sound->starts = 0;
    }
    if (sound->starts >= STARTS_PER_STEP && priority <= sound->top_priority) {
        return false;
    }
    sound->top_priority = sound->starts++ ? SDL_max(sound->top_priority, priority) : priority;
    return true;
}

struct placement {
    double pan;      /* -1 is left, 1 is right */
    double loudness; /* 1 in the view, and 0 from a view's size outside it */
};

static struct placement place(struct vg3_rect from, struct vg3_rect view)
{
    if (from.w <= 0 || from.h <= 0) {
        return (struct placement){0, 1};
    }
    const double across = (from.x + from.w / 2.0 - view.x) / view.w * 2 - 1;
    const double down = (from.y + from.h / 2.0 - view.y) / view.h * 2 - 1;
    const double outside = (SDL_max(SDL_fabs(across), SDL_fabs(down)) - 1) / 2;
    /* Never wholly on one side, which hurts in headphones. */
    return (struct placement){0.8 * SDL_clamp(across, -1, 1), 1 - SDL_clamp(outside, 0, 1)};
}

static int mixer_volume(const struct audio *audio, int volume, int of_kind)
{
    return audio->muted ? 0
                        : MIX_MAX_VOLUME * volume * of_kind * audio->player_volume /
                              (FULL_VOLUME * FULL_VOLUME * FULL_VOLUME);
}

void VG3_sound(struct vg3_game *game, const char *name, const struct vg3_sound *how)
{
    if (!game || !name || !seeks_files(game->host) || game->host->audio.held_back) {
        return;
    }
    struct vg3_host *host = game->host;
    struct audio *audio = &host->audio;
    const struct vg3_sound wish = how ? *how : (struct vg3_sound){0};
    const struct placement placement = place(wish.from, VG3_view(game));
    const int volume =
        (int)(placement.loudness * (wish.volume ? SDL_clamp(wish.volume, 0, 100) : FULL_VOLUME));
    struct sound *sound = sound_named(host, name);
    if (!sound || volume == 0 || !may_start(sound, host->effects.now, wish.priority)) {
        return;
    }
    const int channel = choose_channel(audio, wish.priority);
    if (channel < 0) {
        return;
    }
    const int pitch = wish.vary ? (int)(vg3_effects_random(&host->effects) * PITCHES) : 0;
    Mix_Chunk *chunk = at_pitch(sound, pitch);
    audio->channels[channel] = (struct channel){wish.priority, volume, audio->turns++};
    /* The end of a sound takes its channel's panning with it, so the old one must end first. */
    Mix_HaltChannel(channel);
    Mix_SetPanning(channel, (Uint8)(255 * SDL_min(1 - placement.pan, 1)),
                   (Uint8)(255 * SDL_min(1 + placement.pan, 1)));
    Mix_Volume(channel, mixer_volume(audio, volume, audio->sound_volume));
    Mix_PlayChannel(channel, chunk, 0);
}

static int play_music(const struct vg3_host *host, struct music *music)
{
    char path[PATH_MAX];
    if (find_file(&host->assets, music->asset.name, path) < 0) {
        return -1;
    }
    if (!host->audio.open) {
        return 0;
    }
    music->stream = music->stream ? music->stream : Mix_LoadMUS(path);
    if (!music->stream || Mix_PlayMusic(music->stream, -1) < 0) {
        return FAIL(EINVAL, "%s: cannot play the music: %s", path, Mix_GetError());
    }
    return 0;
}

static void restart_music(struct vg3_host *host)
{
    struct asset *music = host->audio.music;
    if (host->audio.open) {
        Mix_HaltMusic();
    }
    if (music && !music->errnum && play_music(host, (struct music *)music) < 0) {
        vg3_assets_blame(&host->assets, music);
    }
    /* New music would start even in a pause, as after a quick load. */
    if (host->audio.open && host->audio.paused) {
        Mix_PauseMusic();
    }
}

void VG3_music(struct vg3_game *game, const char *name)
{
    if (!game) {
        return;
    }
    struct vg3_host *host = game->host;
    struct asset *music = NULL;
    if (name && name[0]) {
        music = vg3_shelf_find(&host->assets.music, name);
        music = music ? music : vg3_shelf_add(&host->assets.music, name, sizeof(struct music));
    }
    if (music != host->audio.music) {
        host->audio.music = music;
        if (seeks_files(host)) {
            restart_music(host);
        }
    }
}

void vg3_audio_retry_music(struct vg3_game *game)
{
    struct asset *music = game->host->audio.music;
    if (music && music->errnum) {
        music->errnum = 0;
        restart_music(game->host);
    }
}

static void apply_volumes(const struct audio *audio)
{
    if (audio->open) {
        Mix_VolumeMusic(mixer_volume(audio, FULL_VOLUME, audio->music_volume));
        for (int i = 0; i < VGAG3_CHANNELS; i++) {
            Mix_Volume(i, mixer_volume(audio, audio->channels[i].volume, audio->sound_volume));
        }
    }
}

void VG3_volume(struct vg3_game *game, int sounds, int music)
{
    if (game) {
        game->host->audio.sound_volume = SDL_clamp(sounds, 0, FULL_VOLUME);
        game->host->audio.music_volume = SDL_clamp(music, 0, FULL_VOLUME);
        apply_volumes(&game->host->audio);
    }
}

void VG3_mute(struct vg3_game *game, int mute)
{
    if (game) {
        game->host->audio.muted = mute != 0;
        apply_volumes(&game->host->audio);
    }
}

void vg3_audio_pause(struct audio *audio, bool paused)
{
    audio->paused = paused;
    if (audio->open && paused) {
        Mix_Pause(-1);
        Mix_PauseMusic();
    } else if (audio->open) {
        Mix_Resume(-1);
        Mix_ResumeMusic();
    }
}

int vg3_audio_open(struct vg3_game *game)
{
    struct audio *audio = &game->host->audio;
    Mix_Init(MIX_INIT_OGG); /* if that fails, so will an Ogg file, with its path */
    const bool started = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
    if (!started || Mix_OpenAudioDevice(RATE, AUDIO_S16SYS, SPEAKERS, BUFFER_FRAMES, NULL, 0) < 0) {
        vg3_host_error(ENODEV, "playing without sound: %s", SDL_GetError());
        Mix_Quit();
        if (started) {
            SDL_QuitSubSystem(SDL_INIT_AUDIO);
        }
        return -1;
    }
    Mix_AllocateChannels(VGAG3_CHANNELS);
    audio->open = true;
    apply_volumes(audio);
    restart_music(game->host);
    return 0;
}

static void free_sound(struct asset *asset)
{
    for (int pitch = 0; pitch < PITCHES; pitch++) {
        free(((struct sound *)asset)->pitches[pitch].abuf);
    }
}

static void free_music(struct asset *asset)
{
    Mix_Music *stream = ((struct music *)asset)->stream;
    if (stream) {
        Mix_FreeMusic(stream);
    }
}

void vg3_audio_free(struct vg3_game *game)
{
    struct vg3_host *host = game->host;
    if (host->audio.open) {
        Mix_HaltMusic();
        vg3_shelf_each(&host->assets.music, free_music);
        Mix_CloseAudio();
        Mix_Quit();
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    vg3_shelf_each(&host->assets.sounds, free_sound);
}
