/* There is one restore point, at the settled world. A rollback returns to it, runs the confirmed
 * steps through the session as a local game would, takes the next restore point, and guesses the
 * rest. That happens when a guess was wrong, and otherwise every few steps. So a guess costs only
 * its step. */
#include "host/online/rollback.h"

#include "host/assets/assets.h"
#include "host/base/allocate.h"
#include "host/base/host.h"
#include "host/game/current_level.h"
#include "host/game/game.h"
#include "host/game/restore_point.h"
#include "host/input/devices.h"
#include "host/online/rollback_answers.h"

/* Steps that were guessed right are settled when there are so many. */
enum { SETTLED_AT_ONCE = 4 };

struct rollback {
    struct vg3_game *game;
    struct vg3_session *session;
    uint64_t delay;

    uint64_t run, settled;
    struct input_table inputs;
    struct step_input last_settled;
    struct step_input guessed[LONGEST_ROLLBACK]; /* a ring of what the steps past those ran with */
    unsigned int confirmed_seats;
    bool has_news; /* input has come since the guesses were checked */

    struct restore_point point; /* of the settled world, while `run` is past it */
    struct effect_log *effects;
    struct digest_log *digests;

    struct answers answers;
    bool is_over;    /* no more steps run, as after one that has ended the game */
    bool has_failed; /* and that has been reported */
};

static bool is_server(const struct rollback *rollback)
{
    return rollback->game->host->seat == 0;
}

static int note_jump(struct rollback *rollback)
{
    return vg3_digest_log_after_jump(rollback->digests, rollback->settled, &rollback->last_settled);
}

static void set_online(struct vg3_host *host, bool is_online, int seat)
{
    host->is_online = is_online;
    host->seat = seat;
    vg3_assets_confine(host->assets, seat > 0);
    vg3_current_level_keep_levels(host->current_level, is_online);
}

static int start_from_world(struct rollback *rollback, const struct rollback_start *start)
{
    struct vg3_game *game = start->game;
    if (vg3_session_go_online(start->session) < 0) {
        return -1;
    }
    set_online(game->host, true, start->seat);
    if (start->seat == 0) {
        vg3_slots_update_list(game->host->slots);
    } else if (vg3_snapshot_play(start->snapshot, game, start->session, &rollback->settled,
                                 &rollback->last_settled) < 0) {
        return -1;
    }
    rollback->run = rollback->inputs.confirmed = rollback->answers.answered = rollback->settled;
    rollback->confirmed_seats = rollback->last_settled.seats;
    vg3_step_input_unpack(&rollback->last_settled, vg3_game_config(game), &game->input);
    for (uint64_t step = 0; step < rollback->delay; step++) {
        vg3_rollback_give(rollback, start->seat, rollback->run + step, &(struct seat_input){0});
    }
    return note_jump(rollback);
}

struct rollback *vg3_rollback_new(const struct rollback_start *start)
{
    if (start->seat < 0 || start->seat >= VGAG3_PLAYERS || start->delay < 0 ||
        start->delay > MAX_INPUT_DELAY) {
        return FAIL_NULL(EINVAL, "a seat is 0..%d, and a delay 0..%d", VGAG3_PLAYERS - 1,
                         MAX_INPUT_DELAY);
    }
    struct rollback *rollback = allocate_zeroed(sizeof *rollback);
    if (!rollback) {
        return NULL;
    }
    rollback->game = start->game;
    rollback->session = start->session;
    rollback->delay = (uint64_t)start->delay;
    rollback->last_settled.seats = 1;
    rollback->effects = vg3_effect_log_new();
    rollback->digests = vg3_digest_log_new(start->game, start->session, &rollback->inputs);
    if (!rollback->effects || !rollback->digests || start_from_world(rollback, start) < 0) {
        vg3_rollback_free(rollback);
        return NULL;
    }
    return rollback;
}

void vg3_rollback_free(struct rollback *rollback)
{
    if (rollback) {
        set_online(rollback->game->host, false, 0);
        memset(rollback->game->input.presence, 0, sizeof rollback->game->input.presence);
        vg3_restore_point_free(&rollback->point);
        vg3_effect_log_free(rollback->effects);
        vg3_digest_log_free(rollback->digests);
        vg3_answers_free(&rollback->answers);
        free(rollback);
    }
}

struct rollback_progress vg3_rollback_progress(const struct rollback *rollback)
{
    return (struct rollback_progress){
        rollback->run,     rollback->run + rollback->delay, rollback->inputs.confirmed,
        rollback->settled, rollback->confirmed_seats,       rollback->answers.is_needed};
}

static bool is_seat(int seat)
{
    return seat >= 0 && seat < VGAG3_PLAYERS;
}

void vg3_rollback_give(struct rollback *rollback, int seat, uint64_t step,
                       const struct seat_input *input)
{
    if (is_seat(seat) && step >= rollback->inputs.confirmed &&
        step < rollback->settled + INPUT_WINDOW) {
        vg3_input_table_put(&rollback->inputs, seat, step, input);
        rollback->has_news |= step < rollback->run;
    }
}

const struct seat_input *vg3_rollback_input(const struct rollback *rollback, int seat,
                                            uint64_t step)
{
    return is_seat(seat) ? vg3_input_table_get(&rollback->inputs, seat, step) : NULL;
}

bool vg3_rollback_confirm(struct rollback *rollback, unsigned int seats)
{
    if (!vg3_input_table_confirm(&rollback->inputs, seats)) {
        return false;
    }
    rollback->confirmed_seats = seats;
    rollback->has_news = true;
    return true;
}

unsigned int vg3_rollback_missing_seats(const struct rollback *rollback)
{
    return rollback->confirmed_seats &
           ~vg3_input_table_seats(&rollback->inputs, rollback->inputs.confirmed);
}

bool vg3_rollback_take_digest(struct rollback *rollback, struct step_digest *digest)
{
    return vg3_digest_log_take(rollback->digests, digest);
}

void vg3_rollback_give_digest(struct rollback *rollback, int seat, const struct step_digest *digest)
{
    if (is_seat(seat)) {
        vg3_digest_log_give(rollback->digests, seat, digest);
    }
}

bool vg3_rollback_take_answer(struct rollback *rollback, struct span *answer)
{
    return is_server(rollback) && vg3_answers_take(&rollback->answers, answer);
}

int vg3_rollback_give_answer(struct rollback *rollback, struct span answer)
{
    return is_server(rollback) ? 0 : vg3_answers_give(&rollback->answers, answer);
}

static bool has_due_answer(const struct rollback *rollback)
{
    return !is_server(rollback) && vg3_answers_are_due(&rollback->answers, rollback->settled);
}

static int play_due_answer(struct rollback *rollback)
{
    if (!has_due_answer(rollback)) {
        return 0;
    }
    return vg3_answers_play(&rollback->answers, rollback->game, rollback->session,
                            rollback->settled) < 0
               ? -1
               : note_jump(rollback);
}

static int write_answer(struct rollback *rollback, bool has_used_slots)
{
    if (vg3_answers_write(&rollback->answers, rollback->game, rollback->settled, has_used_slots) <
        0) {
        return -1;
    }
    return has_used_slots ? note_jump(rollback) : 0;
}

static int run_step(struct rollback *rollback, uint64_t step, const struct vg3_input *input,
                    bool is_guess)
{
    struct vg3_host *host = rollback->game->host;
    vg3_effect_log_begin_step(rollback->effects, step);
    host->run = (struct step_run){.is_shared = true,
                                  .is_guess = is_guess,
                                  .is_repeat = step < rollback->run,
                                  .effects = rollback->effects};
    const int result = VG3_game_step(rollback->game, input);
    host->run = (struct step_run){0};
    return result;
}

/* The world must be the settled one. */
static int settle_step(struct rollback *rollback)
{
    struct slots *slots = rollback->game->host->slots;
    struct vg3_input input;
    vg3_input_table_advance(&rollback->inputs, rollback->settled, &rollback->last_settled);
    vg3_step_input_unpack(&rollback->last_settled, vg3_game_config(rollback->game), &input);
    if (vg3_session_before_step(rollback->session, &input, false) != SESSION_STEP) {
        return -1;
    }
    const bool had_quit = vg3_game_has_quit(rollback->game);
    const bool has_failed = run_step(rollback, rollback->settled++, &input, false) < 0 ||
                            vg3_digest_log_after_step(rollback->digests, rollback->settled,
                                                      &rollback->last_settled) < 0;
    rollback->is_over = !had_quit && vg3_game_has_quit(rollback->game);
    const bool has_used_slots = vg3_slots_have_requests(slots);
    if (!is_server(rollback)) {
        vg3_slots_drop_requests(slots);
        rollback->answers.is_needed = has_used_slots;
    }
    if (has_failed) { /* it still counts for the recording */
        const struct saved_error error = vg3_save_error();
        vg3_session_after_step(rollback->session);
        vg3_restore_error(&error);
        return -1;
    }
    if (vg3_session_after_step(rollback->session) < 0) {
        return -1;
    }
    return is_server(rollback) ? write_answer(rollback, has_used_slots) : play_due_answer(rollback);
}

static struct step_input *guess_of(struct rollback *rollback, uint64_t step)
{
    return &rollback->guessed[step % LONGEST_ROLLBACK];
}

static int guess_step(struct rollback *rollback, uint64_t step)
{
    const bool is_first = step == rollback->settled;
    if (is_first && vg3_restore_point_take(&rollback->point, rollback->game) < 0) {
        return -1;
    }
    struct step_input *packed = guess_of(rollback, step);
    *packed = is_first ? rollback->last_settled : *guess_of(rollback, step - 1);
    struct vg3_input input;
    vg3_input_table_advance(&rollback->inputs, step, packed);
    vg3_step_input_unpack(packed, vg3_game_config(rollback->game), &input);
    run_step(rollback, step, &input, true); /* a failure counts only when the step settles */
    return 0;
}

static int return_to_settled(struct rollback *rollback)
{
    return rollback->run == rollback->settled
               ? 0
               : vg3_restore_point_return(&rollback->point, rollback->game, rollback->effects,
                                          rollback->settled);
}

/* Returns up to which step all is known that settling needs. */
static uint64_t known_steps(const struct rollback *rollback)
{
    return rollback->answers.is_needed ? rollback->settled : rollback->inputs.confirmed;
}

static bool can_settle(const struct rollback *rollback)
{
    return !rollback->is_over && rollback->settled < known_steps(rollback) &&
           !vg3_digest_log_has_difference(rollback->digests);
}

/* Guesses again up to where the game was. If it is over, it stays at the settled world. */
static int catch_up(struct rollback *rollback, int result)
{
    rollback->is_over |= result < 0;
    rollback->run = rollback->is_over ? rollback->settled : rollback->run;
    for (uint64_t step = rollback->settled; result == 0 && step < rollback->run; step++) {
        result = guess_step(rollback, step);
        rollback->run = result < 0 ? step : rollback->run;
    }
    vg3_music_play_named(rollback->game->host->music);
    rollback->has_news = false;
    return result;
}

static int return_and_settle(struct rollback *rollback)
{
    int result = return_to_settled(rollback) < 0 ? -1 : play_due_answer(rollback);
    while (result == 0 && rollback->settled < rollback->run && can_settle(rollback)) {
        result = settle_step(rollback);
    }
    return result;
}

static bool has_wrong_guess(struct rollback *rollback)
{
    struct step_input input = rollback->last_settled;
    for (uint64_t step = rollback->settled; rollback->has_news && step < rollback->run; step++) {
        vg3_input_table_advance(&rollback->inputs, step, &input);
        if (memcmp(&input, guess_of(rollback, step), sizeof input) != 0) {
            return true;
        }
    }
    rollback->has_news = false;
    return false;
}

/* The report goes through earlier worlds, and the game then ends with the settled one. */
static int report_difference(struct rollback *rollback)
{
    struct vg3_game *game = rollback->game;
    if (catch_up(rollback, return_to_settled(rollback)) < 0 ||
        vg3_restore_point_take(&rollback->point, game) < 0) {
        return -1;
    }
    vg3_effect_log_roll_back(rollback->effects, rollback->settled);
    game->host->run =
        (struct step_run){.is_shared = true, .is_guess = true, .effects = rollback->effects};
    vg3_digest_log_report(rollback->digests);
    const struct saved_error error = vg3_save_error();
    vg3_restore_point_return(&rollback->point, game, rollback->effects, rollback->settled);
    vg3_restore_error(&error);
    return -1;
}

int vg3_rollback_update(struct rollback *rollback, bool is_urgent)
{
    if (rollback->has_failed) {
        return 0;
    }
    const uint64_t waiting = MIN(known_steps(rollback), rollback->run) - rollback->settled;
    int result = 0;
    if (has_due_answer(rollback) ||
        (!rollback->is_over &&
         (waiting >= (is_urgent ? 1 : SETTLED_AT_ONCE) || has_wrong_guess(rollback)))) {
        result = catch_up(rollback, return_and_settle(rollback));
    }
    if (result == 0 && vg3_digest_log_has_difference(rollback->digests)) {
        rollback->is_over = true;
        result = report_difference(rollback);
    }
    rollback->has_failed = result < 0;
    return result;
}

bool vg3_rollback_may_step(const struct rollback *rollback)
{
    return !rollback->is_over && rollback->run < known_steps(rollback) + MAX_GUESSED_STEPS &&
           rollback->run < rollback->settled + LONGEST_ROLLBACK;
}

int vg3_rollback_step(struct rollback *rollback, bool is_paused)
{
    struct vg3_game *game = rollback->game;
    struct vg3_input input = {0};
    vg3_game_next_input(game, &input);
    const struct seat_input own =
        vg3_seat_input_of(&input, vg3_devices_holding(game->host->devices, 0), is_paused);
    vg3_rollback_give(rollback, game->host->seat, rollback->run + rollback->delay, &own);

    const bool is_known = rollback->run == rollback->settled && can_settle(rollback);
    const int result = is_known ? settle_step(rollback) : guess_step(rollback, rollback->run);
    rollback->run = is_known ? rollback->settled : rollback->run + (result == 0);
    rollback->has_failed = result < 0;
    rollback->is_over |= result < 0;
    return result;
}

int vg3_rollback_write_snapshot(struct rollback *rollback, struct buffer *out)
{
    if (return_to_settled(rollback) < 0) {
        return -1;
    }
    const int result =
        vg3_snapshot_write(out, rollback->game, rollback->settled, &rollback->last_settled);
    return catch_up(rollback, 0) < 0 ? -1 : result;
}

int vg3_rollback_stop(struct rollback *rollback)
{
    int result = rollback->has_failed ? 0 : return_and_settle(rollback);
    rollback->is_over = true;
    result = catch_up(rollback, result);
    rollback->has_failed |= result < 0;
    return result < 0 ? -1 : vg3_rollback_update(rollback, true);
}
