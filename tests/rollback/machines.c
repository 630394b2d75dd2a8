#include "machines.h"

#include "suite.h"

#include <limits.h>
#include <stdio.h>

struct machine machines[VGAG3_PLAYERS];

/* All that the server has sent reliably. */
static ARRAY(struct buffer) answers;

#define assert_done(call) ck_assert_msg((call) == 0, "%s", last_error())

static const char *last_error(void)
{
    static char text[1024];
    VG3_errmsg(text, sizeof text);
    return text;
}

struct machine *boot(int seat)
{
    static const char *const recordings[] = {"0.play", "1.play", "2.play", "3.play"};
    struct machine *machine = &machines[seat];
    snprintf(machine->name, sizeof machine->name, "machine%d", seat);
    machine->options = (struct vg3_session_options){
        .program = machine->name, .seed = 1, .record = recordings[seat], .headless = true};
    struct vg3_config config = fixture.config;
    config.name = machine->name;
    config.context = machine;
    ck_assert((machine->session = vg3_session_new(&machine->options)));
    ck_assert((machine->game = vg3_session_make_game(machine->session, &config)));
    fixture.game = NULL;
    assert_done(vg3_session_start(machine->session));
    assert_done(vg3_session_begin(machine->session));
    return machine;
}

static void collect_answers(void)
{
    for (struct span answer; vg3_rollback_take_answer(machines[0].rollback, &answer);) {
        struct buffer copy = {0};
        vg3_buffer_add(&copy, answer.bytes, answer.size);
        ck_assert(ARRAY_ROOM(answers));
        ARRAY_PUSH(answers, copy);
    }
}

struct machine *join(int seat)
{
    struct machine *machine = machines[seat].game ? &machines[seat] : boot(seat);
    struct buffer snapshot = {0};
    if (seat > 0) {
        collect_answers();
        assert_done(vg3_rollback_write_snapshot(machines[0].rollback, &snapshot));
    }
    machine->rollback = vg3_rollback_new(
        &(struct rollback_start){machine->game, machine->session, seat, machine->delay,
                                 (struct span){snapshot.items, .size = snapshot.count}});
    free(snapshot.items);
    ck_assert_msg(machine->rollback, "%s", last_error());
    machine->is_seated = seat == 0;
    machine->inputs_sent = progress_of(seat).run;
    machine->answers_read = answers.count;
    return machine;
}

void shut_down(int seat)
{
    struct machine *machine = &machines[seat];
    if (machine->rollback) {
        assert_done(vg3_rollback_stop(machine->rollback));
    }
    if (machine->session) {
        assert_done(vg3_session_finish(machine->session));
    }
    vg3_rollback_free(machine->rollback);
    VG3_game_free(machine->game);
    vg3_session_free(machine->session);
    *machine = (struct machine){0};
}

static void shut_down_all(void)
{
    for (int seat = 0; seat < VGAG3_PLAYERS; seat++) {
        shut_down(seat);
    }
    while (answers.count > 0) {
        free(answers.items[--answers.count].items);
    }
}

TCase *add_online_case(Suite *suite, const char *name)
{
    TCase *tests = add_case(suite, name);
    tcase_add_checked_fixture(tests, NULL, shut_down_all);
    return tests;
}

void start_machines(int count)
{
    for (int seat = 0; seat < count; seat++) {
        join(seat)->is_seated = true;
    }
}

struct rollback_progress progress_of(int seat)
{
    return vg3_rollback_progress(machines[seat].rollback);
}

static void pass_input(int from, int to, int seat, uint64_t step)
{
    const struct seat_input *input = vg3_rollback_input(machines[from].rollback, seat, step);
    if (input) {
        vg3_rollback_give(machines[to].rollback, seat, step, input);
    }
}

void send_to_server(int seat, int steps)
{
    struct machine *machine = &machines[seat];
    for (; steps > 0 && machine->inputs_sent < progress_of(seat).taken; steps--) {
        pass_input(seat, 0, seat, machine->inputs_sent++);
    }
    for (struct step_digest digest; vg3_rollback_take_digest(machine->rollback, &digest);) {
        vg3_rollback_give_digest(machines[0].rollback, seat, &digest);
    }
}

void confirm_steps(void)
{
    unsigned int seats;
    do {
        seats = 0;
        for (int seat = 0; seat < VGAG3_PLAYERS; seat++) {
            struct machine *machine = &machines[seat];
            machine->is_seated |=
                machine->rollback &&
                vg3_rollback_input(machines[0].rollback, seat, progress_of(0).confirmed);
            seats |= (unsigned int)machine->is_seated << seat;
        }
    } while (vg3_rollback_confirm(machines[0].rollback, seats));
}

void send_from_server(int seat, int steps)
{
    struct machine *machine = &machines[seat];
    for (uint64_t step = progress_of(seat).confirmed; steps > 0 && step < progress_of(0).taken;
         steps--, step++) {
        unsigned int seats = 0;
        for (int other = 0; other < VGAG3_PLAYERS; other++) {
            pass_input(0, seat, other, step);
            seats |= vg3_rollback_input(machines[0].rollback, other, step) ? 1U << other : 0;
        }
        ck_assert(step >= progress_of(0).confirmed ||
                  vg3_rollback_confirm(machine->rollback, seats));
    }
    for (collect_answers(); machine->answers_read < answers.count; machine->answers_read++) {
        const struct buffer *answer = &answers.items[machine->answers_read];
        assert_done(vg3_rollback_give_answer(machine->rollback,
                                             (struct span){answer->items, .size = answer->count}));
    }
}

void exchange(void)
{
    for (int seat = 1; seat < VGAG3_PLAYERS; seat++) {
        if (machines[seat].rollback) {
            send_to_server(seat, INT_MAX);
        }
    }
    confirm_steps();
    for (int seat = 1; seat < VGAG3_PLAYERS; seat++) {
        if (machines[seat].rollback) {
            send_from_server(seat, INT_MAX);
        }
    }
}

void run_frame(int seat)
{
    const struct machine *machine = &machines[seat];
    /* Check's asserts write to a file even when they hold. */
    if (vg3_rollback_update(machine->rollback, false) < 0 ||
        (vg3_rollback_may_step(machine->rollback) &&
         vg3_rollback_step(machine->rollback, machine->is_paused) < 0)) {
        ck_abort_msg("seat %d: %s", seat, last_error());
    }
}

void run_apart(int frames)
{
    for (int i = 0; i < frames * VGAG3_PLAYERS; i++) {
        if (machines[i % VGAG3_PLAYERS].rollback) {
            run_frame(i % VGAG3_PLAYERS);
        }
    }
}

/* The second round brings the answers of the first. */
void settle(void)
{
    for (int i = 0; i < 2 * VGAG3_PLAYERS; i++) {
        if (i % VGAG3_PLAYERS == 0) {
            exchange();
        }
        if (machines[i % VGAG3_PLAYERS].rollback) {
            assert_done(vg3_rollback_update(machines[i % VGAG3_PLAYERS].rollback, true));
        }
    }
}

uint64_t hash_of(const struct vg3_game *game)
{
    struct vg3_digest digest;
    assert_done(VG3_digest(game->ofstruct, &digest));
    return digest.hash;
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("rollback");
    add_arena_tests(suite);
    add_once_tests(suite);
    add_outside_tests(suite);
    add_seat_tests(suite);
    return suite;
}
