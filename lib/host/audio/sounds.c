#include "host/audio/sounds.h"

#include "host/base/allocate.h"
#include "host/base/cosmetic_random.h"
#include "host/base/host.h"

#include <limits.h>

enum { BYTES_PER_FRAME = 2 * MIXER_SPEAKERS, PITCHES = 5, STARTS_PER_STEP = 2 };
enum { LOWEST_RATE = 4000, HIGHEST_RATE = 192000, MAX_SECONDS = 600 };

static const int pitch_percent[PITCHES] = {100, 94, 97, 103, 106};

struct sound {
    struct asset asset;
    Mix_Chunk pitches[PITCHES]; /* all but the first are made when they are first played */
    uint64_t last_step;
    int starts, top_priority; /* in that step */
};

struct sounds {
    struct assets *assets;
    struct mixer *mixer;
    struct asset_table table;
    uint64_t step; /* unlike the world's count, it never goes back */
    uint64_t random;
    bool blocked;
};

static void release_sound(void *asset)
{
    struct sound *sound = asset;
    for (int pitch = 0; pitch < PITCHES; pitch++) {
        free(sound->pitches[pitch].abuf);
    }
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

void vg3_sounds_free(struct sounds *sounds)
{
    if (sounds) {
        if (vg3_mixer_is_open(sounds->mixer)) {
            Mix_HaltChannel(-1);
        }
        vg3_asset_table_free(&sounds->table, release_sound);
        free(sounds);
    }
}

void vg3_sounds_begin_step(struct sounds *sounds)
{
    sounds->step++;
}

void vg3_sounds_set_blocked(struct sounds *sounds, bool blocked)
{
    sounds->blocked = blocked;
}

void vg3_sounds_retry(struct sounds *sounds)
{
    vg3_asset_table_retry(&sounds->table);
}

/* Fills a chunk with 16-bit samples, converted to the mixer's format. */
static int convert(Mix_Chunk *chunk, const void *samples, size_t size, Uint8 speakers, int rate)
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
    const Uint32 length = (Uint32)(conversion.len_cvt / BYTES_PER_FRAME * BYTES_PER_FRAME);
    Uint8 *trimmed = realloc(conversion.buf, length + 1);
    *chunk = (Mix_Chunk){
        .abuf = trimmed ? trimmed : conversion.buf, .alen = length, .volume = MIX_MAX_VOLUME};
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
    Mix_Chunk chunk;
    if (convert(&chunk, samples, (size_t)count * sizeof *samples, 1, rate) < 0) {
        return -1;
    }
    struct sound *sound = vg3_asset_table_add(&game->host->sounds->table, name);
    if (!sound) {
        free(chunk.abuf);
        return -1;
    }
    sound->pitches[0] = chunk;
    return 0;
}

static int load_sound(const struct sounds *sounds, struct sound *sound)
{
    char path[PATH_SIZE];
    if (vg3_find_audio_file(sounds->assets, sound->asset.name, path) < 0) {
        return -1;
    }
    if (!vg3_mixer_is_open(sounds->mixer)) {
        return 0;
    }
    Mix_Chunk *loaded = Mix_LoadWAV(path);
    if (!loaded) {
        return FAIL(EINVAL, "%s: cannot read the sound: %s", path, Mix_GetError());
    }
    const int result =
        loaded->alen < BYTES_PER_FRAME
            ? FAIL(EINVAL, "%s: the sound has no samples", path)
            : convert(&sound->pitches[0], loaded->abuf, loaded->alen, MIXER_SPEAKERS, MIXER_RATE);
    Mix_FreeChunk(loaded);
    return result;
}

/* Returns NULL if it cannot be played. Without a device, its file is looked for only once. */
static struct sound *playable_sound(struct sounds *sounds, const char *name)
{
    struct sound *known = vg3_asset_table_find(&sounds->table, name);
    struct sound *sound = known ? known : vg3_asset_table_add(&sounds->table, name);
    if (!sound || sound->asset.errnum || (known && !vg3_mixer_is_open(sounds->mixer))) {
        return NULL;
    }
    if (!sound->pitches[0].abuf && load_sound(sounds, sound) < 0) {
        vg3_assets_report_failure(sounds->assets, &sound->asset);
    }
    return sound->pitches[0].abuf ? sound : NULL;
}

static Mix_Chunk *at_pitch(struct sound *sound, int pitch)
{
    Mix_Chunk *plain = &sound->pitches[0];
    Mix_Chunk *chunk = &sound->pitches[pitch];
    const int rate = MIXER_RATE * pitch_percent[pitch] / 100;
    if (pitch > 0 && !chunk->abuf &&
        convert(chunk, plain->abuf, plain->alen, MIXER_SPEAKERS, rate) < 0) {
        return plain;
    }
    return chunk;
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

struct stereo {
    double pan;      /* -1 is left, 1 is right */
    double loudness; /* 1 in the view, and 0 from a view's size outside it */
};

static struct stereo stereo_of(struct vg3_rect from, struct vg3_rect view)
{
    if (from.w <= 0 || from.h <= 0) {
        return (struct stereo){0, 1};
    }
    const double across = (from.x + from.w / 2.0 - view.x) / view.w * 2 - 1;
    const double down = (from.y + from.h / 2.0 - view.y) / view.h * 2 - 1;
    const double outside = (SDL_max(SDL_fabs(across), SDL_fabs(down)) - 1) / 2;
    /* Never wholly on one side, which hurts in headphones. */
    return (struct stereo){0.8 * SDL_clamp(across, -1, 1), 1 - SDL_clamp(outside, 0, 1)};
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
    const struct stereo stereo = stereo_of(how->from, VG3_view(game));
    const int volume = (int)(stereo.loudness *
                             (how->volume ? SDL_clamp(how->volume, 0, FULL_VOLUME) : FULL_VOLUME));
    struct sound *sound = playable_sound(sounds, name);
    if (!sound || volume == 0 || !may_start(sound, sounds->step, how->priority)) {
        return;
    }
    const int channel = vg3_mixer_choose_channel(sounds->mixer, how->priority);
    if (channel >= 0) {
        const int pitch = how->vary ? (int)(cosmetic_random(&sounds->random) * PITCHES) : 0;
        vg3_mixer_play(sounds->mixer, channel, at_pitch(sound, pitch), how->priority, volume,
                       stereo.pan);
    }
}
