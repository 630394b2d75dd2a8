#include "host/session/session.h"

#include "host/assets/assets.h"
#include "host/base/allocate.h"
#include "host/base/host.h"
#include "host/files/preferences.h"
#include "host/game/current_level.h"
#include "host/game/game.h"
#include "host/platform/clock.h"
#include "host/session/history.h"
#include "host/session/level_watch.h"
#include "host/session/recorder.h"
#include "host/session/replay.h"
#include "host/session/save.h"

#include <inttypes.h>
#include <vg3obj-host/session.h>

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
    bool level_refused; /* its reload failed, perhaps for a type that the next build brings */

    struct history history;
    char history_error[MESSAGE_SIZE]; /* why rewinding cannot work; "" once it is printed */
};

static void report_error(const struct vg3_session *session, const char *consequence)
{
    char text[MESSAGE_SIZE];
    VG3_errmsg(text, sizeof text);
    fprintf(stderr, "%s: %s; %s\n", session->options.program, text, consequence);
}

static struct vg3_level *level_of(const struct vg3_game *game)
{
    return vg3_current_level_get(game->host->current_level);
}

static int read_inputs(struct vg3_session *session, struct vg3_session_options *options)
{
    if ((options->load && vg3_save_read(&session->start, options->load) < 0) ||
        (options->replay && vg3_replay_read(&session->replay, options->replay) < 0)) {
        return -1;
    }
    if (options->load || options->replay) {
        const struct head_chunk *head =
            options->replay ? &session->replay.head : &session->start.head;
        options->seed = head->seed;
        if (!options->level && *head->level) {
            options->level = head->level;
        }
    }
    return 0;
}

struct vg3_session *vg3_session_new(struct vg3_session_options *options)
{
    struct vg3_session *session = allocate_zeroed(sizeof *session);
    if (!session) {
        return NULL;
    }
    if (read_inputs(session, options) < 0) {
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
            vg3_assets_search_beside(game->host->assets, options->plugins[i]) < 0) {
            return -1;
        }
    }
    if (options->installed_types && VG3_plugins_load_installed(session->plugins) < 0) {
        return -1;
    }
    vg3_pluginfunc *const *linked = vg3_game_config(game)->plugins;
    return vg3_head_check_plugins(&session->start.head, options->load, session->plugins, linked) < 0
               ? -1
               : vg3_head_check_plugins(&session->replay.head, options->replay, session->plugins,
                                        linked);
}

/* Call it after a load or a rewind, also one in a replay. */
static int after_restore(struct vg3_session *session)
{
    vg3_recorder_note_jump(&session->recorder, false);
    return vg3_current_level_after_restore(session->game->host->current_level);
}

static int follow_replay(struct vg3_session *session)
{
    const int result = vg3_replay_follow(&session->replay, session->game->ofstruct, session->game);
    return result > 0 ? after_restore(session) : result;
}

static void warn_of_unknown_types(const struct vg3_session *session)
{
    if (VG3_plugins_check(session->plugins) < 0) {
        vg3_print_error(session->options.program);
    }
}

int vg3_session_start(struct vg3_session *session)
{
    const struct vg3_session_options *options = &session->options;
    struct vg3_game *game = session->game;
    if (options->load &&
        (vg3_save_apply(&session->start, game->ofstruct, game) < 0 || after_restore(session) < 0)) {
        return -1;
    }
    if (follow_replay(session) < 0) {
        return -1;
    }
    warn_of_unknown_types(session);
    vg3_level_changed(&session->level_watch, level_of(game));
    return options->record ? vg3_recorder_start(&session->recorder, options->record, game->ofstruct,
                                                options->seed, options->level, session->plugins)
                           : 0;
}

static void respawn(void *vgame, unsigned int old_id, const struct vg3_spawn *spawn)
{
    struct vg3_game *game = vgame;
    VG3_level_respawn(level_of(game), game, game->ofstruct, old_id, spawn);
}

/* Returns whether any was swapped. */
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
            vg3_recorder_note_jump(&session->recorder, true);
            any = true;
        }
    }
    if (any) {
        warn_of_unknown_types(session);
    }
    return any;
}

static void reload_level(struct vg3_session *session)
{
    session->level_refused = vg3_current_level_reload(session->game->host->current_level) < 0;
    if (session->level_refused) {
        report_error(session, "the old level runs on");
        return;
    }
    fprintf(stderr, "%s: reloaded %s\n", session->options.program,
            VG3_level_file(level_of(session->game), 0));
    vg3_recorder_note_jump(&session->recorder, false);
    vg3_history_forget(&session->history); /* it does not fit the new scenery */
}

void vg3_session_poll(struct vg3_session *session)
{
    const uint64_t now = vg3_clock_milliseconds();
    if (now < session->next_poll) {
        return;
    }
    session->next_poll = now + POLL_MILLISECONDS;
    const bool code_reloaded = reload_plugins(session);
    const struct vg3_level *level = level_of(session->game);
    if (level && !session->options.replay &&
        (vg3_level_changed(&session->level_watch, level) ||
         (code_reloaded && session->level_refused))) {
        reload_level(session);
    }
}

static enum vg3_session_action rewind_a_step(struct vg3_session *session)
{
    if (*session->history_error) {
        fprintf(stderr, "%s: cannot rewind: %s\n", session->options.program,
                session->history_error);
        *session->history_error = '\0';
    }
    const int result =
        vg3_history_go_back(&session->history, session->game->ofstruct, session->game);
    if (result < 0) {
        report_error(session, "the rewind ends here");
    }
    return result > 0 && after_restore(session) < 0 ? SESSION_FAILED : SESSION_REWOUND;
}

static enum vg3_session_action end_replay(const struct vg3_session *session)
{
    if (!session->replay.finished) {
        fprintf(stderr, "%s: %s: the recording breaks off after frame %" PRIu64 "\n",
                session->options.program, session->options.replay, session->replay.frame);
    }
    return SESSION_OVER;
}

enum vg3_session_action vg3_session_before_step(struct vg3_session *session,
                                                struct vg3_input *input, bool rewind_held)
{
    if (session->options.replay) {
        if (!vg3_replay_next(&session->replay, input)) {
            return end_replay(session);
        }
    } else if (rewind_held) {
        return rewind_a_step(session);
    } else if (!session->options.headless) {
        *session->history_error = '\0';
        if (vg3_history_remember(&session->history, session->game->ofstruct) < 0) {
            VG3_errmsg(session->history_error, sizeof session->history_error);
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

static int quick_save_path(const struct vg3_session *session, char path[PATH_SIZE])
{
    return vg3_preference_path(path, session->options.program, session->options.level,
                               "quick.save");
}

const char *vg3_session_quick_save(struct vg3_session *session)
{
    char path[PATH_SIZE];
    if (quick_save_path(session, path) < 0 || save_to(session, path) < 0) {
        report_error(session, "not saved");
        return "Cannot save";
    }
    return "Saved";
}

/* The save may name a level that can no longer be read; then the load is undone. */
static int load_from(struct vg3_session *session, const char *path)
{
    struct vg3_game *game = session->game;
    struct vg3_snapshot before = {0};
    int result = VG3_snapshot(game->ofstruct, &before);
    if (result == 0) {
        result = VG3_load(game->ofstruct, game, path);
    }
    if (result == 0 && after_restore(session) < 0) {
        VG3_restore(game->ofstruct, game, before.bytes, before.size);
        result = -1;
    }
    VG3_snapshot_free(&before);
    return result;
}

const char *vg3_session_quick_load(struct vg3_session *session)
{
    if (session->options.replay) {
        return "Cannot load in a replay";
    }
    char path[PATH_SIZE];
    const int found = quick_save_path(session, path);
    if (found == 0 && vg3_file_status(path).kind == KIND_MISSING) {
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
