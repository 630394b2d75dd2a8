/* One machine's side of an online game, with no socket: it guesses the input that has not come, and
 * runs steps again when it has.
 *
 * Steps count from 0 at the start of the online game, on every machine. The server decides which
 * seats take part in a step and with what input, and the step is then confirmed. It is settled once
 * it has run with that input from a settled world. Only that run is recorded, hashed or saved. */
#ifndef VG3_HOST_ROLLBACK_H
#define VG3_HOST_ROLLBACK_H

#include "host/online/rollback_digests.h"
#include "host/saves/chunks.h"

enum {
    MAX_INPUT_DELAY = 10,
    MAX_GUESSED_STEPS = 30 /* a game that is so far past the confirmed steps waits */
};

struct rollback;

struct rollback_start {
    struct vg3_game *game;
    struct vg3_session *session; /* after vg3_session_begin */
    int seat;                    /* this machine's; 0 is the server */
    int delay;                   /* of local input, in steps */
    struct span snapshot;        /* the server's, for any other seat */
};

/* Call it between steps. The server goes on from its world as it is, and any other machine from the
 * snapshot. After a failure the game is as it was. */
struct rollback *vg3_rollback_new(const struct rollback_start *start);

/* The game is then a local one again. Call vg3_rollback_stop first, and free it before the game.
 * NULL is allowed. */
void vg3_rollback_free(struct rollback *rollback);

/* Each is a number of steps, and so the number of the next step. */
struct rollback_progress {
    uint64_t run;       /* the world is after these */
    uint64_t taken;     /* this machine's input has been taken for these */
    uint64_t confirmed; /* may be above `run` */
    uint64_t settled;   /* at most `run` and `confirmed` */
    unsigned int seats; /* a bit for each that took part in the last confirmed step */
    bool needs_answer;  /* the last settled step waits for the server's */
};

struct rollback_progress vg3_rollback_progress(const struct rollback *rollback);

/* For the network. None of these takes a new step. */

/* Notes a seat's input, in any order and as often as it comes; the last one counts. It is ignored
 * for a step that is confirmed or outside the window. Until the step is confirmed, it is a guess.
 */
void vg3_rollback_give(struct rollback *rollback, int seat, uint64_t step,
                       const struct seat_input *input);

/* Returns what has been given or taken for a seat, or NULL. For a confirmed step it is NULL exactly
 * if the seat took no part, or the step has left the window. */
const struct seat_input *vg3_rollback_input(const struct rollback *rollback, int seat,
                                            uint64_t step);

/* Confirms the next step, with the input that those seats have. A seat joins by being among them,
 * and drops out by no longer being. Returns false and does nothing if one of them has no input, or
 * seat 0 is not among them. */
bool vg3_rollback_confirm(struct rollback *rollback, unsigned int seats);

/* Returns each of this machine's digests once, oldest first. Any of them may be lost on the way. */
bool vg3_rollback_take_digest(struct rollback *rollback, struct step_digest *digest);

/* Notes another machine's, early or late. If it differs, vg3_rollback_update fails with EILSEQ. */
void vg3_rollback_give_digest(struct rollback *rollback, int seat,
                              const struct step_digest *digest);

/* The game's slots are the server's. After a step that saves, loads or deletes, the others wait for
 * its answer. Call this on the server after each frame, and before it writes a snapshot, until it
 * returns false. Send each answer reliably and in order to all who have been sent a snapshot. The
 * bytes last until the next call. */
bool vg3_rollback_take_answer(struct rollback *rollback, struct span *answer);

/* Keeps a copy until its step is settled. It fails if it is damaged, or too many are waiting. */
int vg3_rollback_give_answer(struct rollback *rollback, struct span answer);

/* On the server: appends the settled world, and all else that a joiner needs, to `out`. The joiner
 * then needs the confirmed steps from `settled` on. */
int vg3_rollback_write_snapshot(struct rollback *rollback, struct buffer *out);

/* For the loop. */

/* Settles confirmed steps when that is due, and mends wrong guesses. Call it once in each frame,
 * before any step. `is_urgent` settles all that can be, as when no step will follow. It fails if a
 * settled step does, or if another machine's world differs; the error then says where, and names a
 * recording. */
int vg3_rollback_update(struct rollback *rollback, bool is_urgent);

/* Returns false if the game is too far ahead, and must wait. */
bool vg3_rollback_may_step(const struct rollback *rollback);

/* Returns a bit for each seat whose input the next step to be confirmed lacks. */
unsigned int vg3_rollback_missing_seats(const struct rollback *rollback);

/* Takes this machine's input, and runs the next step. While any seat `is_paused`, the steps go on
 * and the world stands still. */
int vg3_rollback_step(struct rollback *rollback, bool is_paused);

/* Settles all that can be, and leaves the world there. Only the calls for the network may follow.
 */
int vg3_rollback_stop(struct rollback *rollback);

#endif
