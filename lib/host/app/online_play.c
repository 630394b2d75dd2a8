#include "host/app/online_play.h"

#include "host/app/online_menu.h"
#include "host/assets/assets.h"
#include "host/base/allocate.h"
#include "host/base/host.h"
#include "host/online/online.h"
#include "host/session/replay.h"

#include <inttypes.h>

enum { HEADLESS_WAIT_MILLISECONDS = 2 };

struct online_play {
    struct vg3_game *game;
    struct vg3_session *session;
    struct loop *loop;
    const struct options *options;
    struct online_menu *menu; /* NULL in a headless run */

    struct online *online; /* NULL in a local game */
    bool is_from_menu;
    bool has_joined;               /* the world is then the server's */
    struct vg3_snapshot own_world; /* from before joining through the menu */
};

static void set_rollback(void *context, struct rollback *rollback)
{
    struct online_play *play = context;
    vg3_loop_set_rollback(play->loop, rollback);
    play->has_joined |= play->game->host->seat > 0;
}

static void shift_clock(void *context, int steps)
{
    vg3_loop_shift_clock(((struct online_play *)context)->loop, steps);
}

static void notify(void *context, const char *text)
{
    const struct online_play *play = context;
    fprintf(stderr, "%s: %s\n", play->options->session.program, text);
    vg3_loop_show_notice(play->loop, text);
}

static bool filter_event(void *menu, const SDL_Event *event)
{
    return vg3_online_menu_handle(menu, event);
}

static int go_online(struct online_play *play, const struct online_options *wanted)
{
    const struct options *options = play->options;
    if (play->is_from_menu && wanted->role == ONLINE_JOIN &&
        VG3_snapshot(play->game->ofstruct, &play->own_world) < 0) {
        return -1;
    }
    play->online =
        vg3_online_new(&(struct online_start){play->game,
                                              play->session,
                                              *wanted,
                                              options->session.seed,
                                              options->frames,
                                              options->session.headless,
                                              {set_rollback, shift_clock, notify, play}});
    if (!play->online) {
        return -1;
    }
    const struct online_options *actual = &vg3_online_state(play->online)->options;
    if (!*wanted->code) {
        printf("code=%s\n", actual->code);
        fflush(stdout);
    }
    if (wanted->role == ONLINE_SERVE) {
        fprintf(stderr, "%s: serving %d players on port %d\n", options->session.program,
                actual->players, actual->port);
    }
    return 0;
}

struct online_play *vg3_online_play_new(struct vg3_game *game, struct vg3_session *session,
                                        struct loop *loop, const struct options *options)
{
    struct online_play *play = allocate_zeroed(sizeof *play);
    if (!play) {
        return NULL;
    }
    *play = (struct online_play){game, session, loop, .options = options};
    if ((!options->session.headless && !(play->menu = vg3_online_menu_new(game))) ||
        (options->online.role != ONLINE_OFF && go_online(play, &options->online) < 0)) {
        vg3_online_play_free(play);
        return NULL;
    }
    vg3_loop_filter_events(loop, filter_event, play->menu);
    return play;
}

void vg3_online_play_free(struct online_play *play)
{
    if (play) {
        if (play->online) {
            vg3_online_finish(play->online);
        }
        vg3_online_menu_free(play->menu);
        VG3_snapshot_free(&play->own_world);
        free(play);
    }
}

bool vg3_online_play_is_busy(const struct online_play *play)
{
    return play->online != NULL;
}

static void report_failure(const struct online_play *play)
{
    vg3_print_error(play->options->session.program);
    vg3_online_menu_report(play->menu, vg3_save_error().text);
}

/* A joiner gets their own world back. The host's goes on, with what has been played. */
static int return_to_menu(struct online_play *play)
{
    const struct interlude jump = {INTERLUDE_JUMP,
                                   .bytes = {play->own_world.bytes, .size = play->own_world.size}};
    vg3_assets_confine(play->game->host->assets, false);
    if (play->has_joined && vg3_session_play(play->session, &jump, "the local game") < 0) {
        vg3_assets_confine(play->game->host->assets, true);
        return -1;
    }
    play->has_joined = false;
    VG3_snapshot_free(&play->own_world);
    return 0;
}

static int go_offline(struct online_play *play, bool must_end)
{
    const struct options *options = play->options;
    const bool was_ended = vg3_online_state(play->online)->was_ended;
    const int result = vg3_online_finish(play->online);
    play->online = NULL;
    vg3_loop_hold(play->loop, false);
    /* The server's world may still be drawn, so what it names must stay within the game. */
    vg3_assets_confine(play->game->host->assets, play->has_joined);
    const bool is_over = must_end || vg3_loop_is_over(play->loop);
    if (play->is_from_menu && !is_over) {
        if (result < 0) {
            report_failure(play);
        } else {
            vg3_online_menu_report(play->menu, was_ended ? "The host has ended the game." : "");
        }
        return return_to_menu(play);
    }
    if (play->menu) {
        vg3_online_menu_follow(play->menu, NULL);
    }
    VG3_game_quit(play->game);
    if (result < 0 || !was_ended || is_over) {
        return result;
    }
    if (options->session.headless && options->frames != UINT64_MAX) {
        return FAIL(ECONNRESET, "the host has ended the game after %" PRIu64 " steps",
                    vg3_loop_steps_run(play->loop));
    }
    notify(play, "The host has ended the game");
    return 0;
}

static void follow_wish(struct online_play *play)
{
    struct online_options wanted;
    const enum online_wish wish = vg3_online_menu_take_wish(play->menu, &wanted);
    if (wish == WISH_CONNECT && !play->online) {
        play->is_from_menu = true;
        if (go_online(play, &wanted) < 0) {
            report_failure(play);
        }
    } else if (wish == WISH_START_NOW && play->online) {
        vg3_online_start_now(play->online);
    } else if (wish == WISH_LEAVE && play->online) {
        vg3_online_leave(play->online, false);
    }
}

int vg3_online_play_frame(struct online_play *play, bool must_end)
{
    if (play->menu) {
        follow_wish(play);
    }
    struct online *online = play->online;
    if (!online) {
        return vg3_loop_frame(play->loop);
    }
    if (must_end || vg3_loop_is_over(play->loop)) {
        vg3_online_leave(online, false);
    }
    vg3_online_receive(online);
    const struct online_state *state = vg3_online_state(online);
    if (play->menu) {
        vg3_online_menu_follow(play->menu, state);
    }
    vg3_loop_hold(play->loop, state->phase != ONLINE_PLAYING);
    const int wait = state->phase == ONLINE_PLAYING || play->menu ? vg3_loop_frame(play->loop)
                                                                  : HEADLESS_WAIT_MILLISECONDS;
    if (wait < 0) {
        vg3_online_leave(online, true);
    }
    vg3_online_send(online);
    return state->phase == ONLINE_OVER ? go_offline(play, must_end) : MAX(wait, 0);
}
