#include "session.h"

#include "../fail.h"
#include "../files.h"
#include "../game.h"
#include "history.h"
#include "level_watch.h"
#include "plugins.h"
#include "recorder.h"
#include "replay.h"
#include "save.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { POLL_MILLISECONDS = 100 };

struct vg3_session {
    struct vg3_session_options options;
    struct vg3_game *game;
    struct vg3_plugins *plugins;
    struct save start; /* from --load */
    struct replay replay;
    struct recorder recorder;
    bool recording_lost;

    uint64_t next_poll;
    struct level_watch level_watch;
    bool level_refused; /* it may be waiting for a type that the next build brings */

    struct history history;
    char no_history[MESSAGE_SIZE]; /* why the past is not kept, until the player has been told */
};

static void report_error(const struct vg3_session *session, const char *consequence)
{
    char text[MESSAGE_SIZE];
    VG3_errmsg(text, sizeof text);
    fprintf(stderr, "%s: %s; %s\n", session->options.program, text, consequence);
}

/* A save that cannot be written is better found out before the game than after it. */
static int check_writable(const char *path)
{
    struct stat status;
    char folder[PATH_MAX];
    const bool exists = stat(path, &status) == 0;
    if (exists && S_ISDIR(status.st_mode)) {
        return FAIL(EISDIR, "%s: cannot write: it is a folder", path);
    }
    if (vg3_path_beside(folder, path, ".") < 0) {
        return -1;
    }
    return access(exists ? path : folder, W_OK) < 0 ? vg3_fail_file(path, "cannot write") : 0;
}

static int check_differ(const char *output, const char *other, const char *what)
{
    return output && other && (strcmp(output, other) == 0 || vg3_same_file(output, other))
               ? FAIL(EINVAL, "%s: this is also %s; write to another file", output, what)
               : 0;
}

static int check_outputs(const struct vg3_session_options *options)
{
    const char *outputs[] = {options->record, options->save};
    for (size_t i = 0; i < VGAG3_COUNT(outputs); i++) {
        if (check_differ(outputs[i], options->level, "the level") < 0 ||
            check_differ(outputs[i], options->replay, "the file of --replay") < 0 ||
            (outputs[i] && check_writable(outputs[i]) < 0)) {
            return -1;
        }
        for (size_t plugin = 0; plugin < options->plugin_count; plugin++) {
            if (check_differ(outputs[i], options->plugins[plugin], "a plug-in") < 0) {
                return -1;
            }
        }
    }
    return check_differ(options->record, options->load, "the file of --load") < 0
               ? -1
               : check_differ(options->record, options->save, "the file of --save");
}

static int read_inputs(struct vg3_session *session, struct vg3_session_options *options)
{
    if ((options->load && vg3_save_read(&session->start, options->load) < 0) ||
        (options->replay && vg3_replay_read(&session->replay, options->replay) < 0)) {
        return -1;
    }
    if (options->load || options->replay) {
        const struct origin *origin =
            options->replay ? &session->replay.origin : &session->start.origin;
        options->seed = origin->seed;
        if (!options->level && *origin->level) {
            options->level = origin->level;
        }
    }
    return 0;
}

struct vg3_session *vg3_session_new(struct vg3_session_options *options)
{
    struct vg3_session *session = calloc(1, sizeof *session);
    if (!session) {
        return FAIL_NULL(NO_MEMORY);
    }
    if (read_inputs(session, options) < 0 || check_outputs(options) < 0) {
        vg3_session_free(session);
        return NULL;
    }
    session->options = *options;
    session->history.budget = HISTORY_BUDGET;
    return session;
}

void vg3_session_free(struct vg3_session *session)
{
    if (session) {
        vg3_history_forget(&session->history);
        vg3_level_watch_free(&session->level_watch);
        vg3_recorder_free(&session->recorder);
        vg3_replay_free(&session->replay);
        vg3_save_free(&session->start);
        VG3_plugins_free(session->plugins);
        free(session);
    }
}

int vg3_session_load_plugins(struct vg3_session *session, struct vg3_game *game)
{
    const struct vg3_session_options *options = &session->options;
    session->game = game;
    session->plugins = VG3_plugins_new(game->ofstruct);
    if (!session->plugins) {
        return -1;
    }
    for (size_t i = 0; i < options->plugin_count; i++) {
        if (VG3_plugins_load(session->plugins, options->plugins[i]) < 0 ||
            vg3_game_search_beside(game, options->plugins[i]) < 0) {
            return -1;
        }
    }
    if (options->installed_types && VG3_plugins_load_installed(session->plugins) < 0) {
        return -1;
    }
    vg3_pluginfunc *const *linked = vg3_game_linked(game);
    return vg3_origin_check(&session->start.origin, options->load, session->plugins, linked) < 0
               ? -1
               : vg3_origin_check(&session->replay.origin, options->replay, session->plugins,
                                  linked);
}

/* Comes after anything but a step has changed the world. */
static int jumped(struct vg3_session *session)
{
    session->recorder.jumped = true;
    return vg3_game_restored(session->game);
}

static int follow_replay(struct vg3_session *session)
{
    const int result = vg3_replay_follow(&session->replay, session->game->ofstruct, session->game);
    return result > 0 ? jumped(session) : result;
}

int vg3_session_start(struct vg3_session *session)
{
    const struct vg3_session_options *options = &session->options;
    struct vg3_game *game = session->game;
    if (options->load &&
        (vg3_save_apply(&session->start, game->ofstruct, game) < 0 || jumped(session) < 0)) {
        return -1;
    }
    if (follow_replay(session) < 0) {
        return -1;
    }
    vg3_level_changed(&session->level_watch, vg3_game_current_level(game));
    return options->record ? vg3_recorder_start(&session->recorder, options->record, game->ofstruct,
                                                options->seed, options->level, session->plugins,
                                                session->recorder.jumped)
                           : 0;
}

static void respawn(void *vgame, unsigned int old_id, const struct vg3_spawn *spawn)
{
    struct vg3_game *game = vgame;
    VG3_level_respawn(vg3_game_current_level(game), game, game->ofstruct, old_id, spawn);
}

/* Gives whether any was swapped. */
static bool reload_plugins(struct vg3_session *session)
{
    bool any = false;
    const char *path;
    for (int result;
         (result = VG3_plugins_reload(session->plugins, session->game, respawn, &path)) != 0;) {
        if (result < 0) {
            report_error(session, "the old code runs on");
        } else {
            fprintf(stderr, "%s: reloaded %s\n", session->options.program, path);
            session->recorder.jumped = session->recorder.recoded = any = true;
        }
    }
    return any;
}

static void reload_level(struct vg3_session *session)
{
    session->level_refused = vg3_game_reload_level(session->game) < 0;
    if (session->level_refused) {
        report_error(session, "the old level runs on");
        return;
    }
    fprintf(stderr, "%s: reloaded %s\n", session->options.program,
            VG3_level_file(vg3_game_current_level(session->game), 0));
    session->recorder.jumped = true;
    vg3_history_forget(&session->history); /* it does not fit the new scenery */
}

void vg3_session_poll(struct vg3_session *session)
{
    struct timespec clock; /* not SDL's, which would start up a part of SDL in a headless run */
    clock_gettime(CLOCK_MONOTONIC, &clock);
    const uint64_t now = (uint64_t)clock.tv_sec * 1000 + (uint64_t)clock.tv_nsec / 1000000;
    if (now < session->next_poll) {
        return;
    }
    session->next_poll = now + POLL_MILLISECONDS;
    const bool recoded = reload_plugins(session);
    const struct vg3_level *level = vg3_game_current_level(session->game);
    if (level && !session->replay.path &&
        (vg3_level_changed(&session->level_watch, level) || (recoded && session->level_refused))) {
        reload_level(session);
    }
}

static enum vg3_session_action rewind_a_step(struct vg3_session *session)
{
    if (*session->no_history) {
        fprintf(stderr, "%s: cannot rewind: %s\n", session->options.program, session->no_history);
        *session->no_history = '\0';
    }
    const int result =
        vg3_history_go_back(&session->history, session->game->ofstruct, session->game);
    if (result < 0) {
        report_error(session, "the rewind ends here");
    }
    return result > 0 && jumped(session) < 0 ? SESSION_FAILED : SESSION_REWOUND;
}

static enum vg3_session_action end_replay(const struct vg3_session *session)
{
    if (!session->replay.finished) {
        fprintf(stderr, "%s: %s: the recording breaks off after frame %" PRIu64 "\n",
                session->options.program, session->replay.path, session->replay.frame);
    }
    return SESSION_OVER;
}

enum vg3_session_action vg3_session_before_step(struct vg3_session *session,
                                                struct vg3_input *input, bool rewind_held)
{
    if (session->replay.path) {
        if (!vg3_replay_next(&session->replay, input)) {
            return end_replay(session);
        }
    } else if (rewind_held) {
        return rewind_a_step(session);
    } else if (!session->options.headless) {
        *session->no_history = '\0';
        if (vg3_history_remember(&session->history, session->game->ofstruct) < 0) {
            VG3_errmsg(session->no_history, sizeof session->no_history);
        }
    }
    if (vg3_recorder_before_step(&session->recorder, input) < 0) {
        if (session->options.headless) {
            return SESSION_FAILED;
        }
        report_error(session, "the game goes on unrecorded");
        session->recording_lost = true;
    }
    return SESSION_STEP;
}

int vg3_session_after_step(struct vg3_session *session)
{
    vg3_recorder_after_step(&session->recorder);
    return follow_replay(session);
}

static int save_to(const struct vg3_session *session, const char *path)
{
    return vg3_save_write(path, session->game->ofstruct, session->options.seed,
                          session->options.level, session->plugins);
}

static int quick_save_path(const struct vg3_session *session, char path[PATH_MAX])
{
    return vg3_preference_path(path, session->options.program, session->options.level,
                               "quick.save");
}

const char *vg3_session_quick_save(struct vg3_session *session)
{
    char path[PATH_MAX];
    if (quick_save_path(session, path) < 0 || save_to(session, path) < 0) {
        report_error(session, "not saved");
        return "Cannot save";
    }
    return "Saved";
}

/* The save may name a level that can no longer be read; then the world goes back. */
static int load_from(struct vg3_session *session, const char *path)
{
    struct vg3_game *game = session->game;
    struct vg3_snapshot before = {0};
    int result = VG3_snapshot(game->ofstruct, &before);
    if (result == 0) {
        result = VG3_load(game->ofstruct, game, path);
    }
    if (result == 0 && jumped(session) < 0) {
        VG3_restore(game->ofstruct, game, before.bytes, before.size);
        result = -1;
    }
    VG3_snapshot_free(&before);
    return result;
}

const char *vg3_session_quick_load(struct vg3_session *session)
{
    if (session->replay.path) {
        return "Cannot load in a replay";
    }
    char path[PATH_MAX];
    const int found = quick_save_path(session, path);
    if (found == 0 && access(path, F_OK) < 0) {
        return "Nothing saved yet";
    }
    if (found < 0 || load_from(session, path) < 0) {
        report_error(session, "not loaded");
        return "Cannot load";
    }
    return "Loaded";
}

int vg3_session_finish(struct vg3_session *session)
{
    if (vg3_recorder_finish(&session->recorder) < 0) {
        report_error(session, "its end is missing");
        session->recording_lost = true;
    }
    if (session->options.save && save_to(session, session->options.save) < 0) {
        return -1;
    }
    return session->recording_lost
               ? FAIL(EIO, "%s: the recording is incomplete", session->options.record)
               : 0;
}
