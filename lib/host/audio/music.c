#include "host/audio/music.h"

#include "host/base/allocate.h"
#include "host/base/host.h"

enum { LONGEST_FADE = 3600 };

struct music {
    struct assets *assets;
    struct mixer *mixer;
    struct asset_table table;
    struct music_choice named;
    struct asset *chosen; /* what should be playing, or NULL */
    struct vg3_music how;
    const struct asset *loops[MUSIC_VOICES]; /* each voice's piece, or NULL if it plays once */
};

struct music *vg3_music_new(struct assets *assets, struct mixer *mixer)
{
    struct music *music = allocate_zeroed(sizeof *music);
    if (music) {
        *music = (struct music){
            .assets = assets, .mixer = mixer, .table.asset_size = sizeof(struct asset)};
    }
    return music;
}

static void close_voice(struct voice *voice)
{
    vg3_stream_close(voice->stream);
    *voice = (struct voice){0};
}

static void close_voices(const struct music *music, bool even_playing)
{
    struct voice *voices = vg3_mixer_lock(music->mixer)->music;
    for (int i = 0; i < MUSIC_VOICES; i++) {
        if (even_playing || !voices[i].is_playing) {
            close_voice(&voices[i]);
        }
    }
    vg3_mixer_unlock(music->mixer);
}

static void release_piece(void *asset)
{
    (void)asset; /* its streams belong to the voices */
}

void vg3_music_free(struct music *music)
{
    if (music) {
        close_voices(music, true);
        vg3_asset_table_free(&music->table, release_piece);
        free(music);
    }
}

/* Fades all voices out, but hurries one that is doing so only if that ends it sooner. */
static void fade_all_out(struct voice *voices, int steps)
{
    for (int i = 0; i < MUSIC_VOICES; i++) {
        const float change = voices[i].fade_change;
        vg3_voice_fade(&voices[i], true, steps);
        voices[i].fade_change = SDL_max(voices[i].fade_change, change);
    }
}

/* If the chosen piece is still fading out, this fades it in again and returns true. */
static bool fade_back_in(const struct music *music)
{
    bool is_found = false;
    struct voice *voices = vg3_mixer_lock(music->mixer)->music;
    for (int i = 0; i < MUSIC_VOICES && !is_found; i++) {
        is_found = voices[i].is_playing && music->loops[i] == music->chosen;
        if (is_found) {
            fade_all_out(voices, music->how.fade);
            vg3_voice_fade(&voices[i], false, music->how.fade);
        }
    }
    vg3_mixer_unlock(music->mixer);
    return is_found;
}

/* Fades over to a stream of the chosen piece, or to silence for NULL. */
static void change_to(struct music *music, struct stream *stream, int fade)
{
    struct voice *voices = vg3_mixer_lock(music->mixer)->music;
    fade_all_out(voices, fade);
    int quietest = 0;
    for (int i = 1; i < MUSIC_VOICES && voices[quietest].is_playing; i++) {
        quietest = !voices[i].is_playing || voices[i].faded > voices[quietest].faded ? i : quietest;
    }
    if (stream) {
        close_voice(&voices[quietest]);
        voices[quietest] = (struct voice){
            .is_playing = true, .stream = stream, .gains = {1, 1}, .faded = fade > 0 ? 1 : 0};
        vg3_voice_fade(&voices[quietest], false, fade);
        music->loops[quietest] = music->how.once ? NULL : music->chosen;
    }
    vg3_mixer_unlock(music->mixer);
}

/* Without a device it only looks for the file, and leaves `stream` alone. */
static int open_chosen(const struct music *music, struct stream **stream)
{
    char path[PATH_SIZE];
    if (vg3_find_audio_file(music->assets, music->chosen, path) < 0) {
        return -1;
    }
    if (!vg3_mixer_is_open(music->mixer)) {
        return 0;
    }
    *stream = vg3_stream_open(path, !music->how.once);
    return *stream ? 0 : -1;
}

void vg3_music_restart(struct music *music)
{
    struct stream *stream = NULL;
    if (music->chosen && !music->chosen->errnum && open_chosen(music, &stream) < 0) {
        vg3_assets_report_failure(music->assets, music->chosen);
    }
    change_to(music, stream, music->how.fade);
}

/* Any other piece is read when it is next chosen. */
static void reload_piece(void *asset, void *context)
{
    struct music *music = context;
    struct stream *stream = NULL;
    if (asset != music->chosen) {
        return;
    }
    if (open_chosen(music, &stream) < 0) {
        vg3_assets_report_failure(music->assets, NULL);
    } else {
        change_to(music, stream, 0);
    }
}

void vg3_music_poll(struct music *music)
{
    const bool chosen_failed = music->chosen && music->chosen->errnum;
    vg3_asset_table_poll(&music->table, reload_piece, music);
    if (chosen_failed) {
        vg3_music_restart(music);
    }
    close_voices(music, false);
}

bool vg3_music_is_missing(struct music *music, const char *name)
{
    char path[PATH_SIZE];
    struct asset *piece = name[0] && vg3_should_find_audio_files(music->mixer, music->assets)
                              ? vg3_asset_table_find_or_add(&music->table, name)
                              : NULL;
    return piece && vg3_find_audio_file(music->assets, piece, path) < 0;
}

struct music_choice vg3_music_named(const struct music *music)
{
    return music->named;
}

void vg3_music_set_named(struct music *music, struct music_choice choice)
{
    music->named = choice;
}

void vg3_music_play_named(struct music *music)
{
    if (music->named.piece == music->chosen) {
        return;
    }
    music->chosen = music->named.piece;
    music->how = music->named.how;
    music->how.fade = SDL_clamp(music->how.fade, 0, LONGEST_FADE);
    const bool may_go_on = music->chosen && music->how.fade > 0 && !music->how.once;
    if (vg3_should_find_audio_files(music->mixer, music->assets) &&
        !(may_go_on && fade_back_in(music))) {
        vg3_music_restart(music);
    }
}

void VG3_music_with(struct vg3_game *game, const char *name, const struct vg3_music *how)
{
    if (!check_game(game)) {
        return;
    }
    struct music *music = game->host->music;
    struct asset *piece = name && name[0] ? vg3_asset_table_find_or_add(&music->table, name) : NULL;
    if (piece != music->named.piece) {
        music->named = (struct music_choice){piece, how ? *how : (struct vg3_music){0}};
    }
    if (!game->host->run.is_repeat) {
        vg3_music_play_named(music);
    }
}

void VG3_music(struct vg3_game *game, const char *name)
{
    VG3_music_with(game, name, NULL);
}
