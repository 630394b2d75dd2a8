/* A game from its command line to its exit status, in three parts that the platform calls: start,
 * one frame, and stop. */
#include "host/app/online_play.h"
#include "host/app/outputs.h"
#include "host/assets/assets.h"
#include "host/base/host.h"
#include "host/base/last_error.h"
#include "host/draw/capture.h"
#include "host/files/input_guard.h"
#include "host/game/game.h"
#include "host/menu/settings_file.h"
#include "host/platform/file_system.h"
#include "host/platform/main_loop.h"
#include "host/platform/quit_signals.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SETTINGS_MILLISECONDS = 500 };

struct app {
    struct options options;
    struct vg3_session *session;
    struct vg3_game *game;
    struct loop *loop;
    struct online_play *play;
    struct settings_file *settings_file; /* NULL in a headless run */
    uint64_t settings_saved_at;          /* in SDL's ticks */
    bool has_started, failed;
    struct saved_error first_failure;
    int signal_status; /* from vg3_quit_signals_poll */
};

static void fail(struct app *app)
{
    vg3_print_error(app->options.session.program);
    if (!app->failed) {
        app->first_failure = vg3_save_error();
    }
    app->failed = true;
}

/* A player who started the game with a click would not learn why it has ended. */
static void show_failure(const struct app *app, const struct saved_error *failure)
{
    const struct vg3_session_options *options = &app->options.session;
    if (!options->shipped || options->headless || vg3_file_has_reader(stderr)) {
        return;
    }
    /* Windows lets a program be started from within an archive, without the other files. */
    const bool is_incomplete = !app->has_started && failure->errnum == ENOENT;
    char text[MESSAGE_SIZE + 100];
    snprintf(text, sizeof text, "%s%s",
             is_incomplete ? "A file is missing. Has the whole archive been unpacked?\n\n" : "",
             failure->text);
    SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, options->program, text, NULL);
}

/* An option after a wrong one has not been read. */
static void show_usage_error(struct app *app, int argc, char **argv)
{
    for (int at = 1; at < argc; at++) {
        app->options.session.headless |= strcmp(argv[at], "--headless") == 0;
    }
    const struct saved_error error = vg3_save_error();
    show_failure(app, &error);
}

static int start(struct app *app, const struct vg3_config *config)
{
    struct vg3_session_options *options = &app->options.session;
    vg3_input_guard_watch(app->options.screenshot);
    app->session = vg3_session_new(options);
    app->game = app->session ? vg3_session_make_game(app->session, config) : NULL;
    if (!app->game || vg3_outputs_check(&app->options, vg3_game_config(app->game)) < 0) {
        return -1;
    }
    vg3_assets_print_failures(app->game->host->assets, options->program);
    if (!options->headless &&
        !(app->settings_file = vg3_settings_file_open(app->game, options->program))) {
        return -1;
    }
    if (vg3_session_start(app->session) < 0) {
        return -1;
    }
    vg3_quit_signals_catch();
    app->loop = vg3_loop_new(app->game, app->session, &app->options);
    app->play =
        app->loop ? vg3_online_play_new(app->game, app->session, app->loop, &app->options) : NULL;
    return app->play ? vg3_session_begin(app->session) : -1;
}

static void save_settings(struct app *app)
{
    if (app->settings_file && !app->options.session.replay) {
        vg3_settings_file_save(app->settings_file);
        app->settings_saved_at = SDL_GetTicks64();
    }
}

static int frame(void *context)
{
    struct app *app = context;
    const bool is_over = vg3_loop_is_over(app->loop);
    const int signal_status = vg3_quit_signals_poll();
    if (signal_status && !is_over) {
        app->signal_status = signal_status;
    }
    if ((is_over || app->signal_status) && !vg3_online_play_is_busy(app->play)) {
        return MAIN_LOOP_DONE;
    }
    const int wait = vg3_online_play_frame(app->play, app->signal_status != 0);
    if (wait < 0) {
        fail(app);
        return MAIN_LOOP_DONE;
    }
    if (app->settings_file && SDL_GetTicks64() - app->settings_saved_at > SETTINGS_MILLISECONDS) {
        save_settings(app);
    }
    return wait;
}

static void save_preferences(void *context)
{
    struct app *app = context;
    vg3_loop_save_best_score(app->loop);
    save_settings(app);
}

static int print_summary(const struct app *app)
{
    struct vg3_ofunc *world = app->game->ofstruct;
    struct vg3_digest digest;
    if (VG3_digest(world, &digest) < 0) {
        return -1;
    }
    printf("frames=%" PRIu64 " objects=%d hash=%016" PRIx64 "\n", vg3_loop_steps_run(app->loop),
           VG3_query_all(world, NULL, NULL, 0), digest.hash);
    return fflush(stdout) == 0 ? 0 : FAIL(errno, "cannot write the result: %s", strerror(errno));
}

/* Writes all that is due at the end of a game, after a failure too. */
static void write_results(struct app *app)
{
    const struct vg3_host *host = app->game->host;
    const char *screenshot = app->options.screenshot;
    if (vg3_session_finish(app->session) < 0) {
        fail(app);
    }
    save_preferences(app);
    if (screenshot && vg3_capture_file(host->frame, host->canvas, screenshot) < 0) {
        fail(app);
    }
    if (app->options.session.headless && !app->failed && print_summary(app) < 0) {
        fail(app);
    }
}

static int exit_status(const struct app *app)
{
    const struct options *options = &app->options;
    if (app->failed || vg3_assets_have_failed(app->game->host->assets)) {
        return EXIT_FAILURE;
    }
    /* A test that was cut short has not passed. */
    const bool is_test =
        options->session.headless && (options->session.replay || options->frames != UINT64_MAX);
    return is_test ? app->signal_status : EXIT_SUCCESS;
}

static void free_app(struct app *app)
{
    free(app->options.plugins);
    free(app->options.map_rules);
    free(app);
}

static int stop(struct app *app)
{
    const int status = exit_status(app);
    vg3_input_guard_watch(NULL);
    vg3_quit_signals_release();
    vg3_online_play_free(app->play);
    vg3_loop_free(app->loop);
    vg3_settings_file_free(app->settings_file);
    VG3_game_free(app->game);
    vg3_session_free(app->session);
    if (app->failed) {
        show_failure(app, &app->first_failure);
    }
    if (!app->options.session.headless) {
        SDL_Quit();
    }
    free_app(app);
    return status;
}

static int finish(void *context)
{
    vg3_quit_signals_poll(); /* a slow disk must not count as a hung game */
    write_results(context);
    return stop(context);
}

int VG3_game_main(const struct vg3_config *config, int argc, char **argv)
{
    if (!config || argc < 0 || (argc > 0 && !argv)) {
        fputs("VG3_game_main needs a config, and the argc and argv of main\n", stderr);
        return EXIT_FAILURE;
    }
    struct app *app = calloc(1, sizeof *app);
    if (!app) {
        perror(config->name);
        return EXIT_FAILURE;
    }
    const int status = vg3_options_read(&app->options, config, argc, argv);
    if (status == EXIT_USAGE) {
        show_usage_error(app, argc, argv);
    }
    if (status != OPTIONS_OK) {
        free_app(app);
        return status;
    }
    if (start(app, config) < 0) {
        fail(app);
        return stop(app);
    }
    app->has_started = true;
    return vg3_main_loop_run((struct main_loop){frame, finish, save_preferences, app});
}
