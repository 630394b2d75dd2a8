#include "loop.h"

#include "font.h"
#include "host.h"

/* A slow frame is made up for with at most so many steps. A gap of a quarter of a second is no
 * slow frame but a stall, such as a dragged window, and is not made up for at all. */
enum { MOST_STEPS_A_FRAME = 4, STALL_STEPS = VGAG3_STEPS_PER_SECOND / 4 };
enum { BEST_SCORE_MILLISECONDS = 5000 };

/* Time is counted in the counter's ticks times the steps a second, in which a step is whole. */
struct pace {
    uint64_t step;  /* the length of one */
    uint64_t last;  /* the counter at the start of this frame */
    uint64_t ahead; /* how far the clock is ahead of the world; less than a step */
};

static int steps_due(struct pace *pace)
{
    const uint64_t now = SDL_GetPerformanceCounter();
    const uint64_t elapsed = (now - pace->last) * VGAG3_STEPS_PER_SECOND;
    pace->last = now;
    pace->ahead += elapsed > STALL_STEPS * pace->step ? pace->step : elapsed;
    const uint64_t due = pace->ahead / pace->step;
    pace->ahead %= pace->step;
    return (int)SDL_min(due, MOST_STEPS_A_FRAME);
}

/* Vertical sync is only a wish, and a hidden window has none. Where it works, the frame's time is
 * used up by now. */
static void wait_out_frame(const struct pace *pace, int rate)
{
    const uint64_t spent = (SDL_GetPerformanceCounter() - pace->last) * 1000 / pace->step;
    const uint64_t period = 1000 / (uint64_t)rate;
    if (spent + 1 < period) {
        SDL_Delay((Uint32)(period - spent - 1));
    }
}

static bool is_over(const struct loop *loop)
{
    return loop->game->host->quit || loop->steps >= loop->options->frames;
}

static int step(struct loop *loop)
{
    struct vg3_input input = vg3_game_gather(loop->game);
    switch (vg3_session_before_step(loop->session, &input, loop->rewinding)) {
    case SESSION_STEP:
        loop->steps++;
        return VG3_game_step(loop->game, &input) < 0 ? -1 : vg3_session_after_step(loop->session);
    case SESSION_REWOUND:
        vg3_frame_forget(&loop->game->host->frame);
        return 0;
    case SESSION_OVER:
        VG3_game_quit(loop->game);
        return 0;
    default:
        return -1;
    }
}

int vg3_loop_headless(struct loop *loop)
{
    while (!is_over(loop)) {
        vg3_session_poll(loop->session);
        if (step(loop) < 0) {
            return -1;
        }
    }
    return 0;
}

static void draw_pause_screen(struct vg3_game *game)
{
    const struct vg3_rect view = VG3_view(game);
    VG3_draw_box(game, (struct vg3_rect){0, 0, view.w, view.h}, VG3_fade(0, 1, 2));
    VG3_draw_text(game, view.w / 2, view.h / 2 - LETTER_HEIGHT,
                  &(struct vg3_text){.scale = 2, .align = VGAG3_ALIGN_CENTRE}, "PAUSED");
}

static void draw(struct loop *loop, int behind)
{
    struct vg3_game *game = loop->game;
    const struct vg3_host *host = game->host;
    vg3_frame_begin(game, behind);
    /* Whoever steps or rewinds through a pause wants to see the world. */
    if (loop->paused && !loop->inspecting && !host->overlay.measures) {
        (host->config.f_paused ? host->config.f_paused : draw_pause_screen)(game);
    }
    vg3_overlay_draw(game);
    const char *notice = loop->rewinding                         ? "<< Rewind"
                         : SDL_GetTicks64() < loop->notice_until ? loop->notice
                         : loop->inspecting                      ? "Paused"
                                                                 : "";
    const struct vg3_text style = {.shadow = 0xff000000, .align = VGAG3_ALIGN_RIGHT};
    VG3_draw_on_screen(game, 1);
    VG3_draw_text(game, host->config.width - LETTER_WIDTH, host->config.height - LETTER_HEIGHT - 2,
                  &style, "%s", notice);
    vg3_frame_end(game); /* what is missing has been reported */
    vg3_window_show(&loop->window);
}

static int run_frame(struct loop *loop, struct pace *pace)
{
    int due = steps_due(pace);
    for (SDL_Event event; vg3_window_poll(&loop->window, &event);) {
        vg3_loop_handle(loop, &event);
    }
    vg3_session_poll(loop->session);
    if (loop->paused) {
        due = loop->rewinding ? due : loop->single_steps;
        loop->inspecting = loop->inspecting || due > 0;
        loop->single_steps = 0;
    }
    for (; due > 0 && !is_over(loop); due--) {
        if (due == 1) {
            vg3_frame_remember(loop->game);
        }
        if (step(loop) < 0) {
            return -1;
        }
    }
    if (loop->steps >= loop->next_retry) {
        loop->next_retry = loop->steps + VGAG3_STEPS_PER_SECOND;
        vg3_audio_retry_music(loop->game);
        vg3_assets_retry(&loop->game->host->assets);
    }
    if (!vg3_window_is_hidden(&loop->window)) {
        const int behind = WHOLE_STEP - (int)(pace->ahead * WHOLE_STEP / pace->step);
        draw(loop, loop->paused || is_over(loop) ? 0 : behind);
    }
    wait_out_frame(pace, vg3_window_rate(&loop->window));
    return 0;
}

static void keep_best_score(const struct loop *loop)
{
    struct vg3_host *host = loop->game->host;
    const struct vg3_session_options *options = &loop->options->session;
    if (!options->replay && vg3_best_keep(&host->best, host->config.name, options->level) < 0) {
        vg3_report(&host->assets);
    }
}

int vg3_loop_windowed(struct loop *loop)
{
    struct vg3_host *host = loop->game->host;
    if (vg3_window_open(&loop->window, loop->game) < 0) {
        return -1;
    }
    if (vg3_audio_open(loop->game) < 0) {
        vg3_report(&host->assets);
    }
    vg3_best_load(&host->best, host->config.name, loop->options->session.level);
    struct pace pace = {.step = SDL_GetPerformanceFrequency(), .last = SDL_GetPerformanceCounter()};
    uint64_t best_kept_at = SDL_GetTicks64();
    while (!is_over(loop)) {
        if (run_frame(loop, &pace) < 0) {
            return -1;
        }
        if (is_over(loop) || SDL_GetTicks64() - best_kept_at > BEST_SCORE_MILLISECONDS) {
            keep_best_score(loop);
            best_kept_at = SDL_GetTicks64();
        }
    }
    return 0;
}
