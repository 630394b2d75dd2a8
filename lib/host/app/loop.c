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
#include "host/online/rollback_check.h"

enum { BEST_SCORE_MILLISECONDS = 5000 };

/* A machine that has joined late runs so many more steps in a frame. */
enum { CATCH_UP_STEPS = 8 };

/* A shorter wait for another machine is not shown. */
enum { UNNOTICED_WAIT = VGAG3_STEPS_PER_SECOND / 4 };

struct loop {
    struct vg3_game *game;
    struct vg3_session *session;
    const struct options *options;
    struct vg3_input input; /* of the step that is due */
    uint64_t steps_run;
    struct rollback_check *check; /* or NULL */

    struct rollback *rollback; /* NULL in a local game */
    int clock_shift;
    int steps_waited; /* that were due since the last one ran */

    /* The rest is unused in a headless run. */
    struct window *window;
    struct host_keys *keys;
    bool (*filter)(void *context, const SDL_Event *event);
    void *filter_context;
    bool is_held;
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
    if ((options->checks_rollback && !(loop->check = vg3_rollback_check_new())) ||
        (!options->session.headless && open_window_and_sound(loop) < 0)) {
        vg3_loop_free(loop);
        return NULL;
    }
    return loop;
}

void vg3_loop_free(struct loop *loop)
{
    if (loop) {
        vg3_rollback_check_free(loop->check);
        vg3_host_keys_free(loop->keys);
        vg3_window_close(loop->window);
        free(loop);
    }
}

bool vg3_loop_is_over(const struct loop *loop)
{
    return vg3_game_has_quit(loop->game) ||
           (vg3_loop_steps_run(loop) >= loop->options->frames &&
            !(loop->rollback && vg3_rollback_progress(loop->rollback).needs_answer));
}

uint64_t vg3_loop_steps_run(const struct loop *loop)
{
    return loop->rollback ? vg3_rollback_progress(loop->rollback).settled : loop->steps_run;
}

void vg3_loop_set_rollback(struct loop *loop, struct rollback *rollback)
{
    loop->steps_run = vg3_loop_steps_run(loop);
    loop->rollback = rollback;
    loop->clock_shift = loop->steps_waited = 0;
    if (rollback && loop->window && !loop->options->session.shipped) {
        fprintf(stderr,
                "%s: rewind, quick save and load, single steps and hot reload are off in an "
                "online game\n",
                loop->options->session.program);
    }
}

void vg3_loop_shift_clock(struct loop *loop, int steps)
{
    loop->clock_shift = steps;
}

void vg3_loop_hold(struct loop *loop, bool is_held)
{
    loop->is_held = is_held;
}

void vg3_loop_filter_events(struct loop *loop,
                            bool (*filter)(void *context, const SDL_Event *event), void *context)
{
    loop->filter = filter;
    loop->filter_context = context;
}

void vg3_loop_show_notice(struct loop *loop, const char *text)
{
    if (loop->keys) {
        vg3_host_keys_show_notice(loop->keys, text);
    }
}

/* A step that failed still counts for the recording, whose last hash must be the world's. */
static int run_step(struct loop *loop)
{
    if ((loop->check ? vg3_rollback_check_step(loop->check, loop->game, &loop->input)
                     : VG3_game_step(loop->game, &loop->input)) == 0) {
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

static bool may_step_online(const struct loop *loop)
{
    return vg3_rollback_may_step(loop->rollback) &&
           vg3_rollback_progress(loop->rollback).run < loop->options->frames;
}

/* Returns how many steps it has run, or -1. */
static int run_online_steps(struct loop *loop, int due)
{
    const struct rollback_progress progress = vg3_rollback_progress(loop->rollback);
    if (due == 0) {
        return 0;
    }
    const int shift = SDL_clamp(loop->clock_shift, -1, 1);
    const uint64_t behind = progress.confirmed - MIN(progress.run, progress.confirmed);
    const int count = due + shift + (int)MIN(behind, CATCH_UP_STEPS);
    loop->clock_shift -= shift;
    if (vg3_rollback_update(loop->rollback, !may_step_online(loop)) < 0) {
        return -1;
    }
    int done = 0;
    for (; done < count && may_step_online(loop); done++) {
        if (loop->window) {
            vg3_frame_remember(loop->game->host->frame);
        }
        if (vg3_rollback_step(loop->rollback, loop->keys && vg3_host_keys_is_paused(loop->keys)) <
            0) {
            return -1;
        }
    }
    loop->steps_waited = done > 0 ? 0 : MIN(loop->steps_waited + due, UNNOTICED_WAIT);
    print_warnings(loop);
    return done;
}

/* Says why the world stands still, if that is another machine's doing. */
static void draw_online_status(const struct loop *loop)
{
    struct vg3_game *game = loop->game;
    const int pausing = vg3_pausing_player(game);
    char text[32];
    if (loop->steps_waited == UNNOTICED_WAIT) {
        /* Only the server knows who is late. */
        const unsigned int missing =
            game->host->seat == 0 ? vg3_rollback_missing_seats(loop->rollback) : 0;
        int seat = VGAG3_PLAYERS - 1;
        while (seat > 0 && !(missing >> seat & 1)) {
            seat--;
        }
        snprintf(text, sizeof text, seat > 0 ? "Waiting for player %d" : "Waiting for the others",
                 seat + 1);
    } else if (pausing >= 0 && pausing != game->host->seat &&
               !vg3_host_keys_is_paused(loop->keys)) {
        snprintf(text, sizeof text, "Player %d has paused", pausing + 1);
    } else {
        return;
    }
    const struct vg3_config *config = vg3_game_config(game);
    const struct vg3_text style = {.align = VGAG3_ALIGN_CENTRE};
    const struct vg3_text_size size = VG3_measure_text(game, &style, "%s", text);
    const int top = config->height / 4;
    VG3_draw_box(game, (struct vg3_rect){0, top - size.height, config->width, 3 * size.height},
                 VG3_fade(0, 3, 4));
    VG3_draw_text(game, config->width / 2, top, &style, "%s", text);
}

static void poll_assets_if_due(struct loop *loop)
{
    enum { POLL_MILLISECONDS = 250 };
    if (!loop->options->session.shipped && !loop->rollback &&
        SDL_GetTicks64() - loop->assets_polled_at >= POLL_MILLISECONDS) {
        loop->assets_polled_at = SDL_GetTicks64();
        vg3_game_poll_assets(loop->game);
    }
}

static void draw(const struct loop *loop)
{
    struct frame *frame = loop->game->host->frame;
    const bool is_still = vg3_host_keys_is_paused(loop->keys) || vg3_world_is_stopped(loop->game) ||
                          vg3_loop_is_over(loop) || loop->steps_waited > 0 || loop->is_held;
    vg3_window_begin_frame(loop->window);
    vg3_frame_begin(frame,
                    is_still ? 0 : WHOLE_STEP - vg3_step_clock_phase(&loop->clock, WHOLE_STEP));
    vg3_host_keys_draw(loop->keys);
    if (loop->rollback && !loop->is_held) {
        draw_online_status(loop);
    }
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
        if (!loop->filter || !loop->filter(loop->filter_context, &event)) {
            vg3_host_keys_handle(loop->keys, &event);
        }
    }
    vg3_host_keys_update(loop->keys);
    vg3_session_poll(loop->session);
    if (!loop->is_held &&
        (loop->rollback ? run_online_steps(loop, due)
                        : run_steps(loop, vg3_host_keys_take_steps(loop->keys, due))) < 0) {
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
    if (loop->rollback) {
        const int done = run_online_steps(loop, 1);
        return done < 0 ? -1 : done == 0; /* a millisecond, while it waits */
    }
    vg3_session_poll(loop->session);
    return step(loop, false);
}

int vg3_loop_frame(struct loop *loop)
{
    return loop->window ? windowed_frame(loop) : headless_frame(loop);
}
