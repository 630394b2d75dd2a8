/* A game from its command line to its exit status. */
#include "host.h"
#include "loop.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int start(struct loop *loop, const struct vg3_config *config, struct options *options)
{
    loop->session = vg3_session_new(&options->session);
    loop->game = loop->session ? vg3_game_create(config) : NULL;
    if (!loop->game) {
        return -1;
    }
    loop->game->host->assets.program = options->session.program;
    if (vg3_session_load_plugins(loop->session, loop->game) < 0 ||
        vg3_game_begin(loop->game, options->session.level, options->session.seed) < 0) {
        return -1;
    }
    return vg3_session_start(loop->session);
}

static int print_summary(const struct loop *loop)
{
    struct vg3_ofunc *world = loop->game->ofstruct;
    const uint64_t hash = VG3_hash(world);
    if (hash == 0) {
        return -1;
    }
    printf("frames=%" PRIu64 " objects=%d hash=%016" PRIx64 "\n", loop->steps,
           VG3_query_all(world, NULL, NULL, 0), hash);
    return fflush(stdout) == 0 ? 0 : FAIL(errno, "cannot write the result: %s", strerror(errno));
}

static int play(struct loop *loop)
{
    const struct options *options = loop->options;
    const bool headless = options->session.headless;
    if ((headless ? vg3_loop_headless(loop) : vg3_loop_windowed(loop)) < 0 ||
        vg3_session_finish(loop->session) < 0 ||
        (options->screenshot && vg3_game_screenshot(loop->game, options->screenshot) < 0)) {
        return -1;
    }
    return headless ? print_summary(loop) : 0;
}

int VG3_game_main(const struct vg3_config *config, int argc, char **argv)
{
    if (!config || argc < 0 || (argc > 0 && !argv)) {
        fputs("VG3_game_main needs a config, and the argc and argv of main\n", stderr);
        return EXIT_FAILURE;
    }
    struct options options;
    int status = vg3_options_read(&options, config, argc, argv);
    if (status == GO_ON) {
        struct loop loop = {.options = &options};
        if (start(&loop, config, &options) < 0 || play(&loop) < 0) {
            vg3_report(&(struct assets){.program = options.session.program});
            status = EXIT_FAILURE;
        } else {
            status = loop.game->host->assets.failed ? EXIT_FAILURE : EXIT_SUCCESS;
        }
        vg3_window_close(&loop.window);
        VG3_game_free(loop.game);
        vg3_session_free(loop.session);
        if (!options.session.headless) {
            SDL_Quit();
        }
    }
    free(options.plugins);
    return status;
}
