#include "host/audio/music.h"

#include "host/base/allocate.h"
#include "host/base/host.h"

struct piece {
    struct asset asset;
    Mix_Music *stream; /* opened when it is first played */
};

struct music {
    struct assets *assets;
    const struct mixer *mixer;
    struct asset_table table;
    struct piece *chosen; /* what should be playing, or NULL */
};

static void release_piece(void *asset)
{
    const struct piece *piece = asset;
    if (piece->stream) {
        Mix_FreeMusic(piece->stream);
    }
}

static void stop(const struct music *music)
{
    if (vg3_mixer_is_open(music->mixer)) {
        Mix_HaltMusic();
    }
}

struct music *vg3_music_new(struct assets *assets, const struct mixer *mixer)
{
    struct music *music = allocate_zeroed(sizeof *music);
    if (music) {
        *music = (struct music){
            .assets = assets, .mixer = mixer, .table.asset_size = sizeof(struct piece)};
    }
    return music;
}

void vg3_music_free(struct music *music)
{
    if (music) {
        stop(music);
        vg3_asset_table_free(&music->table, release_piece);
        free(music);
    }
}

static int play(const struct music *music, struct piece *piece)
{
    char path[PATH_SIZE];
    if (vg3_find_audio_file(music->assets, piece->asset.name, path) < 0) {
        return -1;
    }
    if (!vg3_mixer_is_open(music->mixer)) {
        return 0;
    }
    piece->stream = piece->stream ? piece->stream : Mix_LoadMUS(path);
    if (!piece->stream || Mix_PlayMusic(piece->stream, -1) < 0) {
        return FAIL(EINVAL, "%s: cannot play the music: %s", path, Mix_GetError());
    }
    /* New music would start even in a pause, as after a quick load. */
    if (vg3_mixer_is_paused(music->mixer)) {
        Mix_PauseMusic();
    }
    return 0;
}

void vg3_music_restart(struct music *music)
{
    struct piece *piece = music->chosen;
    stop(music);
    if (piece && !piece->asset.errnum && play(music, piece) < 0) {
        vg3_assets_report_failure(music->assets, &piece->asset);
    }
}

void vg3_music_retry(struct music *music)
{
    const bool chosen_failed = music->chosen && music->chosen->asset.errnum;
    vg3_asset_table_retry(&music->table);
    if (chosen_failed) {
        vg3_music_restart(music);
    }
}

void VG3_music(struct vg3_game *game, const char *name)
{
    if (!check_game(game)) {
        return;
    }
    struct music *music = game->host->music;
    struct piece *piece = name && name[0] ? vg3_asset_table_find_or_add(&music->table, name) : NULL;
    if (piece != music->chosen) {
        music->chosen = piece;
        if (vg3_should_find_audio_files(music->mixer, music->assets)) {
            vg3_music_restart(music);
        }
    }
}
