#include "host/audio/sounds.h"

#include "host/base/allocate.h"
#include "host/base/cosmetic_random.h"
#include "host/base/host.h"
#include "host/draw/camera.h"

#include <SDL_mixer.h>
#include <limits.h>

enum { STARTS_PER_STEP = 2, MAX_SECONDS = 600 };
enum { NORMAL_PITCH = 100, LOWEST_PITCH = 25, HIGHEST_PITCH = 400 };

/* `vary` changes the speed by up to this part of it. */
static const float variation = 0.06F;

/* How a sound is to be played, with the defaults filled in. */
struct request {
    float loudness; /* 0..1 */
    float pan;      /* -1 is left, 1 is right */
    int priority, pitch;
    bool varies, loops;
};

struct sound {
    struct asset asset;
    struct clip clip;
    uint64_t last_step;
    int starts, top_priority; /* in that step */
    struct request loop;      /* the loudest of this step; `loops` is false without one */
};

/* What is known of a channel besides its voice. */
struct channel {
    int priority;
    uint64_t order; /* a higher one started later */
    float detuning; /* multiplies the speed */
    const struct sound *sound;
};

struct sounds {
    struct assets *assets;
    struct mixer *mixer;
    struct asset_table table;
    struct channel channels[VGAG3_CHANNELS];
    ARRAY(struct sound *) loops; /* those that this step has asked for */
    uint64_t step;               /* unlike the world's count, it never goes back */
    uint64_t started, random;
    bool blocked;
};

static void release_sound(void *asset)
{
    free(((struct sound *)asset)->clip.samples);
}

struct sounds *vg3_sounds_new(struct assets *assets, struct mixer *mixer)
{
    struct sounds *sounds = allocate_zeroed(sizeof *sounds);
    if (sounds) {
        *sounds = (struct sounds){
            .assets = assets, .mixer = mixer, .table.asset_size = sizeof(struct sound)};
    }
    return sounds;
}

/* Ends a sound's voices, or all for NULL, so that the samples can be freed. */
static void cut_voices(const struct sounds *sounds, const struct sound *sound)
{
    struct voice *voices = vg3_mixer_lock(sounds->mixer)->sounds;
    for (int i = 0; i < VGAG3_CHANNELS; i++) {
        if (!sound || sounds->channels[i].sound == sound) {
            voices[i].is_playing = false;
        }
    }
    vg3_mixer_unlock(sounds->mixer);
}

void vg3_sounds_free(struct sounds *sounds)
{
    if (sounds) {
        cut_voices(sounds, NULL);
        vg3_asset_table_free(&sounds->table, release_sound);
        free(sounds->loops.items);
        free(sounds);
    }
}

/* Takes back this step's request for a sound's loop, or for all loops for NULL. */
static void forget_loops(struct sounds *sounds, const struct sound *sound)
{
    size_t kept = 0;
    for (size_t i = 0; i < sounds->loops.count; i++) {
        struct sound *looping = sounds->loops.items[i];
        if (!sound || looping == sound) {
            looping->loop.loops = false;
        } else {
            sounds->loops.items[kept++] = looping;
        }
    }
    sounds->loops.count = kept;
}

void vg3_sounds_begin_step(struct sounds *sounds)
{
    sounds->step++;
    forget_loops(sounds, NULL);
}

void vg3_sounds_set_blocked(struct sounds *sounds, bool blocked)
{
    sounds->blocked = blocked;
}

/* Fills a clip with 16-bit samples, converted to the mixer's format. */
static int convert(struct clip *clip, const void *samples, size_t size, Uint8 speakers, int rate)
{
    SDL_AudioCVT conversion;
    if (SDL_BuildAudioCVT(&conversion, AUDIO_S16SYS, speakers, rate, AUDIO_S16SYS, MIXER_SPEAKERS,
                          MIXER_RATE) < 0 ||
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
    void *trimmed = realloc(conversion.buf, (size_t)conversion.len_cvt + 1);
    *clip = (struct clip){trimmed ? trimmed : (void *)conversion.buf,
                          (uint32_t)conversion.len_cvt / BYTES_PER_FRAME};
    return 0;
}

int VG3_sound_define(struct vg3_game *game, const char *name, const int16_t *samples, int count,
                     int rate)
{
    if (!check_game(game)) {
        return -1;
    }
    if (!name || !samples) {
        return FAIL(IS_NULL(!name ? "name" : "samples"));
    }
    if (rate < LOWEST_RATE || rate > HIGHEST_RATE || count < 1 || count / rate >= MAX_SECONDS) {
        return FAIL(EINVAL, "sound \"%s\" needs a rate of %d..%d, and samples for under %d seconds",
                    name, LOWEST_RATE, HIGHEST_RATE, MAX_SECONDS);
    }
    struct clip clip;
    if (convert(&clip, samples, (size_t)count * sizeof *samples, 1, rate) < 0) {
        return -1;
    }
    struct sound *sound = vg3_asset_table_add(&game->host->sounds->table, name);
    if (!sound) {
        free(clip.samples);
        return -1;
    }
    sound->clip = clip;
    return 0;
}

static int load_clip(const struct sounds *sounds, struct sound *sound, struct clip *clip)
{
    char path[PATH_SIZE];
    if (vg3_find_audio_file(sounds->assets, &sound->asset, path) < 0) {
        return -1;
    }
    if (!vg3_mixer_is_open(sounds->mixer)) {
        return 0;
    }
    Mix_Chunk *loaded = Mix_LoadWAV(path);
    if (!loaded) {
        return FAIL(EINVAL, "%s: cannot read the sound: %s", path, Mix_GetError());
    }
    const int result = loaded->alen < BYTES_PER_FRAME
                           ? FAIL(EINVAL, "%s: the sound has no samples", path)
                           : convert(clip, loaded->abuf, loaded->alen, MIXER_SPEAKERS, MIXER_RATE);
    Mix_FreeChunk(loaded);
    return result;
}

static void reload_sound(void *asset, void *context)
{
    const struct sounds *sounds = context;
    struct sound *sound = asset;
    struct clip clip = {0};
    if (load_clip(sounds, sound, &clip) < 0) {
        vg3_assets_report_failure(sounds->assets, NULL);
        return;
    }
    cut_voices(sounds, sound);
    release_sound(sound);
    sound->clip = clip;
}

void vg3_sounds_poll(struct sounds *sounds)
{
    vg3_asset_table_poll(&sounds->table, reload_sound, sounds);
}

/* Returns NULL if it cannot be played. Without a device, its file is looked for only once. */
static struct sound *playable_sound(struct sounds *sounds, const char *name)
{
    struct sound *known = vg3_asset_table_find(&sounds->table, name);
    struct sound *sound = known ? known : vg3_asset_table_add(&sounds->table, name);
    if (!sound || sound->asset.errnum || (known && !vg3_mixer_is_open(sounds->mixer))) {
        return NULL;
    }
    if (!sound->clip.samples && load_clip(sounds, sound, &sound->clip) < 0) {
        vg3_assets_report_failure(sounds->assets, &sound->asset);
    }
    return sound->clip.frames > 0 ? sound : NULL;
}

/* Counts a start. Past the limit for a step, only a higher priority may still start. */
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

static struct request request_of(const struct vg3_sound *how, struct vg3_rect view)
{
    const int volume = how->volume ? SDL_clamp(how->volume, 0, FULL_VOLUME) : FULL_VOLUME;
    struct request request = {
        .loudness = (float)volume / FULL_VOLUME,
        .priority = how->priority,
        .pitch = how->pitch ? SDL_clamp(how->pitch, LOWEST_PITCH, HIGHEST_PITCH) : NORMAL_PITCH,
        .varies = how->vary != 0,
        .loops = how->loop != 0};
    const struct vg3_rect from = how->from;
    if (from.w > 0 && from.h > 0) {
        const double across = (from.x + from.w / 2.0 - view.x) / view.w * 2 - 1;
        const double down = (from.y + from.h / 2.0 - view.y) / view.h * 2 - 1;
        const double outside = (SDL_max(SDL_fabs(across), SDL_fabs(down)) - 1) / 2;
        /* Never wholly on one side, which hurts in headphones. */
        request.pan = (float)(0.8 * SDL_clamp(across, -1, 1));
        request.loudness *= (float)(1 - SDL_clamp(outside, 0, 1));
    }
    return request;
}

/* Returns a free channel, or the one to cut short, or -1 if all play something more important. */
static int choose_channel(const struct sounds *sounds, const struct voice *voices, int priority)
{
    int least = 0;
    for (int i = 0; i < VGAG3_CHANNELS; i++) {
        if (!voices[i].is_playing) {
            return i;
        }
        const struct channel *channel = &sounds->channels[i];
        const struct channel *weakest = &sounds->channels[least];
        if (channel->priority < weakest->priority ||
            (channel->priority == weakest->priority && channel->order < weakest->order)) {
            least = i;
        }
    }
    return sounds->channels[least].priority <= priority ? least : -1;
}

/* Sets all that may change while a loop plays. A loop thus always counts as just started. */
static void adjust(struct sounds *sounds, struct voice *voices, int index,
                   const struct request *request)
{
    struct channel *channel = &sounds->channels[index];
    struct voice *voice = &voices[index];
    channel->priority = request->priority;
    channel->order = sounds->started++;
    voice->speed =
        (uint64_t)((double)NORMAL_SPEED * request->pitch / NORMAL_PITCH * channel->detuning);
    voice->gains[0] = request->loudness * SDL_min(1 - request->pan, 1);
    voice->gains[1] = request->loudness * SDL_min(1 + request->pan, 1);
    vg3_voice_fade(voice, false, 0);
}

static void start(struct sounds *sounds, struct voice *voices, const struct sound *sound,
                  const struct request *request)
{
    const int index = choose_channel(sounds, voices, request->priority);
    if (index < 0) {
        return;
    }
    const float change = request->varies ? 2 * cosmetic_random(&sounds->random) - 1 : 0;
    sounds->channels[index] = (struct channel){.detuning = 1 + variation * change, .sound = sound};
    voices[index] = (struct voice){.is_playing = true,
                                   .plays_in_pause = !request->loops,
                                   .clip = &sound->clip,
                                   .loops = request->loops};
    adjust(sounds, voices, index, request);
}

static void ask_for_loop(struct sounds *sounds, struct sound *sound, const struct request *request)
{
    if (sound->loop.loops) {
        const int priority = SDL_max(sound->loop.priority, request->priority);
        sound->loop = request->loudness > sound->loop.loudness ? *request : sound->loop;
        sound->loop.priority = priority;
    } else if (ARRAY_ROOM(sounds->loops)) {
        ARRAY_PUSH(sounds->loops, sound);
        sound->loop = *request;
    }
}

static bool has_loop(const struct sounds *sounds, const struct voice *voices,
                     const struct sound *sound)
{
    for (int i = 0; i < VGAG3_CHANNELS; i++) {
        if (voices[i].is_playing && voices[i].loops && sounds->channels[i].sound == sound) {
            return true;
        }
    }
    return false;
}

void vg3_sounds_update_loops(struct sounds *sounds)
{
    struct voice *voices = vg3_mixer_lock(sounds->mixer)->sounds;
    for (int i = 0; i < VGAG3_CHANNELS; i++) {
        if (!voices[i].is_playing || !voices[i].loops) {
            continue;
        }
        const struct request *request = &sounds->channels[i].sound->loop;
        if (request->loops) {
            adjust(sounds, voices, i, request);
        } else {
            vg3_voice_fade(&voices[i], true, 0);
        }
    }
    for (size_t i = 0; i < sounds->loops.count; i++) {
        const struct sound *sound = sounds->loops.items[i];
        if (!has_loop(sounds, voices, sound)) {
            start(sounds, voices, sound, &sound->loop);
        }
    }
    vg3_mixer_unlock(sounds->mixer);
}

void VG3_sound(struct vg3_game *game, const char *name, const struct vg3_sound *how)
{
    struct sounds *sounds = check_game(game) ? game->host->sounds : NULL;
    if (!sounds || !name || sounds->blocked ||
        !vg3_should_find_audio_files(sounds->mixer, sounds->assets)) {
        return;
    }
    static const struct vg3_sound defaults = {0};
    how = how ? how : &defaults;
    const struct request request =
        request_of(how, vg3_camera_nearest_view(game->host->camera, how->from));
    struct sound *sound = playable_sound(sounds, name);
    if (!sound || request.loudness <= 0) {
        return;
    }
    if (request.loops) {
        ask_for_loop(sounds, sound, &request);
    } else if (is_new_effect(&game->host->run, (struct effect){EFFECT_SOUND, .name = name}) &&
               may_start(sound, sounds->step, request.priority)) {
        start(sounds, vg3_mixer_lock(sounds->mixer)->sounds, sound, &request);
        vg3_mixer_unlock(sounds->mixer);
    }
}

void VG3_sound_stop(struct vg3_game *game, const char *name)
{
    if (!check_game(game)) {
        return;
    }
    struct sounds *sounds = game->host->sounds;
    const struct sound *sound = name ? vg3_asset_table_find(&sounds->table, name) : NULL;
    if (name && !sound) {
        return;
    }
    forget_loops(sounds, sound);
    if (!is_new_effect(&game->host->run, (struct effect){EFFECT_SOUND_STOP, .name = name})) {
        return;
    }
    struct voice *voices = vg3_mixer_lock(sounds->mixer)->sounds;
    for (int i = 0; i < VGAG3_CHANNELS; i++) {
        if (!sound || sounds->channels[i].sound == sound) {
            vg3_voice_fade(&voices[i], true, 0);
        }
    }
    vg3_mixer_unlock(sounds->mixer);
}
