/* The machines of an online game, and a network between them that is only late. */
#ifndef TESTS_ROLLBACK_MACHINES_H
#define TESTS_ROLLBACK_MACHINES_H

#include "host/fixture.h"
#include "host/online/rollback.h"

struct machine {
    char name[16]; /* of its preference folder */
    struct vg3_session_options options;
    struct vg3_session *session;
    struct vg3_game *game;
    struct rollback *rollback; /* NULL while it is not online */
    int delay;
    bool is_paused;
    bool is_seated;       /* the server waits for its input */
    uint64_t inputs_sent; /* to the server */
    size_t answers_read;
};

extern struct machine machines[VGAG3_PLAYERS];

/* As the fixture's, and it frees the machines after each test. */
TCase *add_online_case(Suite *suite, const char *name);

/* Starts a machine's own game from the fixture's config. It records to SEAT.play. */
struct machine *boot(int seat);

/* Boots a machine unless it has been, and takes it online. Seat 0 comes first. */
struct machine *join(int seat);

/* Ends a machine's game and its recording. */
void shut_down(int seat);

/* Joins so many, all of whom take part from the first step. */
void start_machines(int count);

/* Each passes on up to so many steps' input, and all else that is waiting. */
void send_to_server(int seat, int steps);
void send_from_server(int seat, int steps);

/* The server confirms what it can. It seats a joiner whose input has come in time. */
void confirm_steps(void);

/* Passes on all that is waiting. */
void exchange(void);

/* One machine's frame: an update, and a step if it may run one. */
void run_frame(int seat);

/* All machines run so many frames, and hear nothing of each other. */
void run_apart(int frames);

/* They exchange and settle all that they have run. */
void settle(void);

struct rollback_progress progress_of(int seat);
uint64_t hash_of(const struct vg3_game *game);

void add_arena_tests(Suite *suite);
void add_once_tests(Suite *suite);
void add_outside_tests(Suite *suite);
void add_seat_tests(Suite *suite);

#endif
