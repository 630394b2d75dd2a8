#include "host/app/loop.h"

#include "host/app/host_keys.h"
#include "host/app/step_clock.h"
#include "host/audio/music.h"
#include "host/audio/sounds.h"
#include "host/base/allocate.h"
#include "host/base/host.h"
#include "host/draw/frame.h"
#include "host/draw/interpolation.h"
#include "host/game/best_score.h"
#include "host/game/game.h"
#include "host/menu/world_menus.h"

enum { BEST_SCORE_MILLISECONDS = 5000 };

struct loop {
    struct vg3_game *game;
    struct vg3_session *session;
    const struct options *options;
    struct vg3_input input; /* of the step that is due */
    uint64_t steps_run;

    /* The rest is unused in a headless run. */
    struct window *window;
    struct host_keys *keys;
    struct step_clock clock;
    uint64_t assets_polled_at;    /* in SDL's ticks */
    uint64_t best_score_saved_at; /* in SDL's ticks */
};

static int open_window_and_sound(struct loop *loop)
{
    const struct vg3_host *host = loop->game->host;
    const struct vg3_session_options *options = &loop->options->session;
    loop->window = vg3_window_open(loop->game);
    loop->keys = loop->window ? vg3_host_keys_new(loop->game, loop->session, loop->window) : NULL;
    if (!loop->keys) {
        return -1;
    }
    if (vg3_mixer_open(host->mixer) < 0) {
        vg3_print_error(options->program);
    } else {
        vg3_music_restart(host->music);
    }
    vg3_best_score_load(host->best_score, options->program, options->level);
    vg3_step_clock_start(&loop->clock);
    loop->best_score_saved_at = SDL_GetTicks64();
    return 0;
}

struct loop *vg3_loop_new(struct vg3_game *game, struct vg3_session *session,
                          const struct options *options)
{
    struct loop *loop = allocate_zeroed(sizeof *loop);
    if (!loop) {
        return NULL;
    }
    *loop = (struct loop){.game = game, .session = session, .options = options};
    if (!options->session.headless && open_window_and_sound(loop) < 0) {
        vg3_loop_free(loop);
        return NULL;
    }
    return loop;
}

void vg3_loop_free(struct loop *loop)
{
    if (loop) {
        vg3_host_keys_free(loop->keys);
        vg3_window_close(loop->window);
        free(loop);
    }
}

bool vg3_loop_is_over(const struct loop *loop)
{
    return vg3_game_has_quit(loop->game) || loop->steps_run >= loop->options->frames;
}

uint64_t vg3_loop_steps_run(const struct loop *loop)
{
    return loop->steps_run;
}

/* A step that failed still counts for the recording, whose last hash must be the world's. */
static int run_step(struct loop *loop)
{
    if (VG3_game_step(loop->game, &loop->input) == 0) {
        return vg3_session_after_step(loop->session);
    }
    const struct saved_error error = vg3_save_error();
    vg3_session_after_step(loop->session);
    vg3_restore_error(&error);
    return -1;
}

static int print_warnings(const struct loop *loop)
{
    for (const char *text; (text = VG3_component_warning(loop->game->ofstruct));) {
        fprintf(stderr, "%s: %s\n", loop->options->session.program, text);
    }
    return 0;
}

static int step(struct loop *loop, bool rewinding)
{
    vg3_game_next_input(loop->game, &loop->input);
    switch (vg3_session_before_step(loop->session, &loop->input, rewinding)) {
    case SESSION_STEP:
        loop->steps_run++;
        return run_step(loop) < 0 ? -1 : print_warnings(loop);
    case SESSION_REWOUND:
        vg3_sounds_begin_step(loop->game->host->sounds);
        vg3_interpolation_forget(loop->game->host->interpolation);
        return 0;
    case SESSION_OVER:
        VG3_game_quit(loop->game);
        return 0;
    default:
        return -1;
    }
}

static int run_steps(struct loop *loop, int count)
{
    const struct vg3_game *game = loop->game;
    for (; count > 0 && !vg3_loop_is_over(loop); count--) {
        if (count == 1) { /* the frame lies within the last step */
            vg3_frame_remember(game->host->frame);
        }
        if (step(loop, vg3_host_keys_is_rewinding(loop->keys)) < 0) {
            return -1;
        }
    }
    return 0;
}

static void poll_assets_if_due(struct loop *loop)
{
    enum { POLL_MILLISECONDS = 250 };
    if (!loop->options->session.shipped &&
        SDL_GetTicks64() - loop->assets_polled_at >= POLL_MILLISECONDS) {
        loop->assets_polled_at = SDL_GetTicks64();
        vg3_game_poll_assets(loop->game);
    }
}

static void draw(const struct loop *loop)
{
    struct frame *frame = loop->game->host->frame;
    const bool is_still = vg3_host_keys_is_paused(loop->keys) || vg3_world_is_stopped(loop->game) ||
                          vg3_loop_is_over(loop);
    vg3_window_begin_frame(loop->window);
    vg3_frame_begin(frame,
                    is_still ? 0 : WHOLE_STEP - vg3_step_clock_phase(&loop->clock, WHOLE_STEP));
    vg3_host_keys_draw(loop->keys);
    vg3_frame_end(frame); /* what could not be drawn has been reported */
    vg3_window_show(loop->window);
}

void vg3_loop_save_best_score(struct loop *loop)
{
    const struct vg3_session_options *options = &loop->options->session;
    if (loop->window && !options->replay && vg3_best_score_save(loop->game->host->best_score) < 0) {
        vg3_print_error(options->program);
    }
    loop->best_score_saved_at = SDL_GetTicks64();
}

static int windowed_frame(struct loop *loop)
{
    const int due = vg3_step_clock_advance(&loop->clock);
    for (SDL_Event event; vg3_window_poll(loop->window, &event);) {
        vg3_host_keys_handle(loop->keys, &event);
    }
    vg3_host_keys_update(loop->keys);
    vg3_session_poll(loop->session);
    if (run_steps(loop, vg3_host_keys_take_steps(loop->keys, due)) < 0) {
        return -1;
    }
    vg3_sounds_update_loops(loop->game->host->sounds);
    poll_assets_if_due(loop);
    if (!vg3_window_is_hidden(loop->window)) {
        draw(loop);
    }
    if (SDL_GetTicks64() - loop->best_score_saved_at > BEST_SCORE_MILLISECONDS) {
        vg3_loop_save_best_score(loop);
    }
    return vg3_step_clock_time_left(&loop->clock, vg3_window_refresh_rate(loop->window));
}

static int headless_frame(struct loop *loop)
{
    vg3_session_poll(loop->session);
    return step(loop, false);
}

int vg3_loop_frame(struct loop *loop)
{
    return loop->window ? windowed_frame(loop) : headless_frame(loop);
}
