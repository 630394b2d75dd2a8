/* A game from its command line to its exit status, in three parts that the platform calls: start,
 * one frame, and stop. */
#include "host/app/loop.h"
#include "host/assets/assets.h"
#include "host/base/host.h"
#include "host/base/last_error.h"
#include "host/draw/capture.h"
#include "host/game/current_level.h"
#include "host/game/game.h"
#include "host/platform/main_loop.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* It is on the heap, as frames may run after VG3_game_main has returned. */
struct app {
    struct options options;
    struct vg3_session *session;
    struct vg3_game *game;
    struct loop *loop;
    bool failed;
};

static void fail(struct app *app)
{
    vg3_print_error(app->options.session.program);
    app->failed = true;
}

static int start(struct app *app, const struct vg3_config *config)
{
    struct vg3_session_options *options = &app->options.session;
    app->session = vg3_session_new(options);
    app->game = app->session ? vg3_game_create(config) : NULL;
    if (!app->game) {
        return -1;
    }
    const struct vg3_host *host = app->game->host;
    vg3_assets_print_failures(host->assets, options->program);
    if (vg3_session_load_plugins(app->session, app->game) < 0 ||
        vg3_current_level_start(host->current_level, options->level, options->seed) < 0 ||
        vg3_session_start(app->session) < 0) {
        return -1;
    }
    app->loop = vg3_loop_new(app->game, app->session, &app->options);
    return app->loop ? 0 : -1;
}

static int frame(void *context)
{
    struct app *app = context;
    if (vg3_loop_is_over(app->loop)) {
        return MAIN_LOOP_DONE;
    }
    const int wait = vg3_loop_frame(app->loop);
    if (wait < 0) {
        fail(app);
        return MAIN_LOOP_DONE;
    }
    return wait;
}

static int print_summary(const struct app *app)
{
    struct vg3_ofunc *world = app->game->ofstruct;
    const uint64_t hash = VG3_hash(world);
    if (hash == 0) {
        return -1;
    }
    printf("frames=%" PRIu64 " objects=%d hash=%016" PRIx64 "\n", vg3_loop_steps_run(app->loop),
           VG3_query_all(world, NULL, NULL, 0), hash);
    return fflush(stdout) == 0 ? 0 : FAIL(errno, "cannot write the result: %s", strerror(errno));
}

/* Writes what the command line asked for at the end of the game. */
static int write_results(const struct app *app)
{
    const struct vg3_host *host = app->game->host;
    const char *screenshot = app->options.screenshot;
    if (vg3_session_finish(app->session) < 0 ||
        (screenshot && vg3_capture_bmp(host->frame, host->canvas, screenshot) < 0)) {
        return -1;
    }
    return app->options.session.headless ? print_summary(app) : 0;
}

static void free_app(struct app *app)
{
    free(app->options.plugins);
    free(app);
}

static int stop(void *context)
{
    struct app *app = context;
    if (!app->failed && write_results(app) < 0) {
        fail(app);
    }
    const bool failed = app->failed || vg3_assets_have_failed(app->game->host->assets);
    vg3_loop_free(app->loop);
    VG3_game_free(app->game);
    vg3_session_free(app->session);
    if (!app->options.session.headless) {
        SDL_Quit();
    }
    free_app(app);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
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
    if (status != OPTIONS_OK) {
        free_app(app);
        return status;
    }
    if (start(app, config) < 0) {
        fail(app);
        return stop(app);
    }
    return vg3_main_loop_run((struct main_loop){frame, stop, app});
}
