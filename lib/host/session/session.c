#include "host/session/session.h"

#include "host/assets/assets.h"
#include "host/base/allocate.h"
#include "host/base/host.h"

#include "host/game/current_level.h"
#include "host/game/game.h"
#include "host/level/level_check.h"
#include "host/level/level_types.h"
#include "host/menu/navigation.h"
#include "host/menu/settings.h"
#include "host/platform/clock.h"
#include "host/plugins/plugins.h"
#include "host/saves/save_file.h"
#include "host/session/history.h"
#include "host/session/level_watch.h"
#include "host/session/recorder.h"
#include "host/session/replay.h"

#include <inttypes.h>
#include <vg3obj-host/session.h>

#define QUICK_SLOT "quick"

enum { POLL_MILLISECONDS = 100 };

struct vg3_session {
    struct vg3_session_options options;
    struct vg3_game *game;
    struct vg3_plugins *plugins;
    struct save start;     /* from --load */
    char level[PATH_SIZE]; /* where the level of that, or of the replay, was found */
    struct replay replay;
    struct recorder recorder;
    bool recording_lost;
    struct buffer first_settings; /* the messages that set them before the first level */

    uint64_t next_poll;
    struct level_watch level_watch;
    bool level_refused; /* its reload failed, perhaps for a type that the next build brings */

    struct history history;
    char history_error[MESSAGE_SIZE]; /* why rewinding cannot work; "" once it is printed */
};

static void report_error(const struct vg3_session *session, const char *consequence)
{
    vg3_saving_report(session->game->host->saving, consequence);
}

static struct vg3_level *level_of(const struct vg3_game *game)
{
    return vg3_current_level_get(game->host->current_level);
}

static const char *first_plugin(const struct vg3_session_options *options)
{
    return options->plugin_count > 0 ? options->plugins[0] : NULL;
}

static int read_inputs(struct vg3_session *session, struct vg3_session_options *options)
{
    if ((options->load && vg3_save_read(&session->start, options->load) < 0) ||
        (options->replay && vg3_replay_read(&session->replay, options->replay) < 0)) {
        return -1;
    }
    const char *file = options->replay ? options->replay : options->load;
    if (!file) {
        return 0;
    }
    const struct head_chunk *head = options->replay ? &session->replay.head : &session->start.head;
    options->seed = head->seed;
    if (!options->map_rules && *head->map_rules) {
        options->map_rules = head->map_rules;
    }
    if (options->level || !*head->level.as_given) {
        return 0;
    }
    const int found =
        vg3_level_place_find(session->level, &head->level, file, first_plugin(options));
    if (found > 0) {
        fprintf(stderr, "%s: %s: taking %s for its level, %s\n", options->program, file,
                session->level,
                head->level.has_checksum ? "although that has changed since"
                                         : "which is known only by its name");
    }
    options->level = session->level;
    return found < 0 ? -1 : 0;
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
        free(session->first_settings.items);
        VG3_plugins_free(session->plugins);
        free(session);
    }
}

static void record_slots(void *context)
{
    struct vg3_session *session = context;
    if (session->game) { /* else `f_setup` is running, and the recording's start has the list */
        vg3_recorder_note_slots(&session->recorder, vg3_slots_get_list(session->game->host->slots));
    }
}

static void record_load(void *context)
{
    vg3_recorder_note_jump(&((struct vg3_session *)context)->recorder, false);
}

static int publish_and_record(void *context, const struct vg3_event *event)
{
    struct vg3_session *session = context;
    return vg3_recorder_publish(&session->recorder, session->game->ofstruct, event);
}

struct vg3_game *vg3_session_make_game(struct vg3_session *session, const struct vg3_config *config)
{
    const struct vg3_session_options *options = &session->options;
    struct slot_observer observer = {record_slots, record_load, publish_and_record, session,
                                     .is_replay = options->replay != NULL};
    vg3_replay_slots(&session->replay, &observer.first_list);
    const struct game_start start = {options->seed, options->level, first_plugin(options),
                                     options->map_rules};
    session->game = vg3_game_create(config, &start, &observer);
    return session->game;
}

static int check_plugins(const struct vg3_session *session, const struct head_chunk *head,
                         const char *path)
{
    return vg3_head_check_plugins(head, session->plugins, vg3_game_config(session->game)->plugins) <
                   0
               ? vg3_prefix_error(path)
               : 0;
}

static int load_plugins(struct vg3_session *session)
{
    const struct vg3_session_options *options = &session->options;
    const struct vg3_game *game = session->game;
    session->plugins = VG3_plugins_new(game->ofstruct);
    if (!session->plugins) {
        return -1;
    }
    vg3_plugins_set_linked(session->plugins, session->game, vg3_game_config(game)->plugins);
    for (size_t i = 0; i < options->plugin_count; i++) {
        if (VG3_plugins_load(session->plugins, options->plugins[i]) < 0 ||
            vg3_assets_search_beside(game->host->assets, options->plugins[i]) < 0) {
            return -1;
        }
    }
    if (options->installed_types && VG3_plugins_load_installed(session->plugins) < 0) {
        return -1;
    }
    vg3_saving_set_plugins(game->host->saving, session->plugins);
    return check_plugins(session, &session->start.head, options->load) < 0
               ? -1
               : check_plugins(session, &session->replay.head, options->replay);
}

static int restore(struct vg3_session *session, const struct stored_world *stored)
{
    vg3_recorder_note_jump(&session->recorder, false);
    return vg3_saving_restore(session->game->host->saving, stored);
}

static int replay_slots(struct vg3_session *session, struct span list, const char *source)
{
    vg3_recorder_note_slots(&session->recorder, list);
    return vg3_slots_set_list(session->game->host->slots, list) < 0 ? vg3_prefix_error(source) : 0;
}

int vg3_session_play(struct vg3_session *session, const struct interlude *interlude,
                     const char *source)
{
    const struct replay *replay = &session->replay;
    const struct stored_world stored = {
        source, replay->path ? replay->file.version : vg3_recording_format.version,
        replay->path ? &replay->head : &vg3_empty_head, interlude->bytes};
    switch (interlude->kind) {
    case INTERLUDE_JUMP:
        return restore(session, &stored);
    case INTERLUDE_EVENT:
        return publish_and_record(session, &interlude->event) < 0 ? vg3_prefix_error(source) : 0;
    default:
        return replay_slots(session, interlude->bytes, source);
    }
}

static int follow_replay(struct vg3_session *session)
{
    struct interlude interlude;
    int result;
    while ((result = vg3_replay_follow(&session->replay, session->game->ofstruct, &interlude)) >
           0) {
        if (vg3_session_play(session, &interlude, session->replay.path) < 0) {
            return -1;
        }
    }
    return result;
}

static void warn_of_unknown_types(const struct vg3_session *session)
{
    if (VG3_plugins_check(session->plugins) < 0) {
        vg3_print_error(session->options.program);
    }
}

/* The first level may read the settings before any step has brought them. */
static int copy_settings_to_world(struct vg3_session *session)
{
    const struct vg3_host *host = session->game->host;
    const bool is_replay = session->options.replay != NULL;
    struct span recorded = session->replay.head.settings;
    if (is_replay) {
        vg3_navigation_watch_only(host->navigation);
    }
    for (uint32_t message; (message = is_replay ? (uint32_t)vg3_take_number(&recorded, 4)
                                                : vg3_settings_next_message(host->settings));) {
        vg3_put_number(&session->first_settings, message, 4);
        if (vg3_settings_receive(host->settings, message) < 0) {
            return -1;
        }
    }
    return session->first_settings.failed ? FAIL(NO_MEMORY) : 0;
}

static int start_level(const struct vg3_session *session)
{
    const struct vg3_session_options *options = &session->options;
    const struct vg3_game *game = session->game;
    if (session->replay.head.timers_last) {
        vg3_current_level_keep_timers(game->host->current_level);
    }
    if (vg3_current_level_start(game->host->current_level, options->level, options->seed) == 0) {
        return 0;
    }
    /* A save brings its own objects, so it opens although the level's no longer fit the types. */
    if (!options->load || !level_of(game) || VG3_errmsg(NULL, 0) == ENOMEM ||
        vg3_level_can_run(level_of(game), game->ofstruct) == 0) {
        return -1;
    }
    report_error(session, "the save is opened all the same");
    return 0;
}

int vg3_session_start(struct vg3_session *session)
{
    const struct vg3_session_options *options = &session->options;
    const struct save *save = &session->start;
    if (load_plugins(session) < 0 || copy_settings_to_world(session) < 0 ||
        start_level(session) < 0 ||
        (options->load && restore(session, &(struct stored_world){save->path, save->file.version,
                                                                  &save->head, save->world}) < 0)) {
        return -1;
    }
    if (session->replay.file.version == 1) {
        fprintf(stderr,
                "%s: %s: a recording of version 1 is replayed without checking its hashes\n",
                options->program, options->replay);
    }
    const unsigned int rules = vg3_game_config(session->game)->rules_version;
    if (options->replay && session->replay.head.rules_version != rules) {
        fprintf(stderr,
                "%s: %s: it was made with other rules (version %u, not %u), so it may not play as "
                "it did\n",
                options->program, options->replay, (unsigned int)session->replay.head.rules_version,
                rules);
    }
    warn_of_unknown_types(session);
    vg3_level_changed(&session->level_watch, level_of(session->game));
    return 0;
}

int vg3_session_start_recorder(struct vg3_session *session, struct recorder *recorder,
                               const char *path)
{
    const struct vg3_host *host = session->game->host;
    struct head_chunk head;
    struct level_paths paths;
    if (vg3_saving_make_head(host->saving, path, &head, &paths) < 0) {
        return -1;
    }
    head.timers_last = session->replay.head.timers_last;
    head.settings =
        (struct span){session->first_settings.items, .size = session->first_settings.count};
    return vg3_recorder_start(recorder, &(struct recording_start){path, session->game->ofstruct,
                                                                  &head, session->plugins,
                                                                  vg3_slots_get_list(host->slots)});
}

int vg3_session_begin(struct vg3_session *session)
{
    if (vg3_replay_check(&session->replay, session->game->ofstruct) < 0 ||
        (session->options.record &&
         vg3_session_start_recorder(session, &session->recorder, session->options.record) < 0)) {
        return -1;
    }
    return follow_replay(session);
}

int vg3_session_go_online(struct vg3_session *session)
{
    if (session->options.replay) {
        return FAIL(EINVAL, "a replay cannot go online");
    }
    vg3_slots_serve(session->game->host->slots);
    vg3_history_forget(&session->history);
    return 0;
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
            if (VG3_errmsg(NULL, 0) != 0) {
                report_error(session, "an instance is lost in the reload");
            }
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
    vg3_slots_serve(session->game->host->slots);
    const uint64_t now = vg3_clock_milliseconds();
    if (session->options.shipped || session->game->host->is_online || now < session->next_poll) {
        return;
    }
    session->next_poll = now + POLL_MILLISECONDS;
    const bool code_reloaded = reload_plugins(session);
    const struct vg3_level *level = level_of(session->game);
    if (level && !session->options.replay &&
        (vg3_level_changed(&session->level_watch, level) ||
         (code_reloaded &&
          (session->level_refused || vg3_level_has_new_types(level, session->game->ofstruct))))) {
        reload_level(session);
    }
}

static int enter_level_of_world(void *vgame)
{
    return vg3_current_level_after_restore(((struct vg3_game *)vgame)->host->current_level);
}

static void rewind_a_step(struct vg3_session *session)
{
    if (*session->history_error) {
        fprintf(stderr, "%s: cannot rewind: %s\n", session->options.program,
                session->history_error);
        *session->history_error = '\0';
    }
    const int result = vg3_history_go_back(&session->history, session->game->ofstruct,
                                           session->game, enter_level_of_world);
    if (result < 0) {
        report_error(session, "the rewind ends here");
    } else if (result > 0) {
        vg3_recorder_note_jump(&session->recorder, false);
    }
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
    vg3_slots_serve(session->game->host->slots);
    if (session->options.replay) {
        if (!vg3_replay_next(&session->replay, input)) {
            return end_replay(session);
        }
    } else if (rewind_held) {
        rewind_a_step(session);
        return SESSION_REWOUND;
    } else if (!session->options.headless && !session->options.shipped &&
               !session->game->host->is_online) {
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
    struct span slots;
    return vg3_replay_slots(&session->replay, &slots) &&
                   replay_slots(session, slots, session->replay.path) < 0
               ? SESSION_FAILED
               : SESSION_STEP;
}

int vg3_session_after_step(struct vg3_session *session)
{
    vg3_recorder_after_step(&session->recorder);
    vg3_slots_serve(session->game->host->slots);
    return follow_replay(session);
}

const char *vg3_session_quick_save(struct vg3_session *session)
{
    return vg3_slots_do(session->game->host->slots, VGAG3_EVENT_SAVED, QUICK_SLOT) ? "Cannot save"
                                                                                   : "Saved";
}

const char *vg3_session_quick_load(struct vg3_session *session)
{
    if (session->options.replay) {
        return "Cannot load in a replay";
    }
    const int error = vg3_slots_do(session->game->host->slots, VGAG3_EVENT_LOADED, QUICK_SLOT);
    return error == ENOENT ? "Nothing saved yet" : error ? "Cannot load" : "Loaded";
}

int vg3_session_finish(struct vg3_session *session)
{
    const struct vg3_host *host = session->game->host;
    vg3_slots_serve(host->slots);
    if (vg3_recorder_finish(&session->recorder, NULL) < 0) {
        report_error(session, "its end is missing");
        session->recording_lost = true;
    }
    if ((session->options.save && vg3_saving_save(host->saving, session->options.save) < 0) ||
        vg3_replay_finish(&session->replay) < 0) {
        return -1;
    }
    return session->recording_lost
               ? FAIL(EIO, "%s: the recording is incomplete", session->options.record)
               : 0;
}
