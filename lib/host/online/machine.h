/* What the server's side and a joiner's side have in common. */
#ifndef VG3_HOST_MACHINE_H
#define VG3_HOST_MACHINE_H

#include "host/online/online_state.h"
#include "host/online/packets.h"
#include "host/online/transport.h"

/* In milliseconds. */
enum { SILENCE_LIMIT = 5000, LEAVING_LIMIT = 5000 };

struct machine {
    struct online_start start;
    struct online_state state;
    struct identity identity;
    struct transport *transport;
    struct rollback *rollback; /* NULL before the game starts */
    uint64_t now;              /* in milliseconds */
    uint64_t leave_by;

    bool has_failed;
    struct saved_error failure; /* the first */

    struct digests digests; /* the newest of this machine's */
    int unsent_digests;     /* the last of those */
    struct packet outgoing;
    struct buffer bytes;
};

/* The connection to another machine. */
struct link {
    int peer;
    uint64_t heard_at;
    struct status status; /* its newest */
    uint32_t statuses_sent;
    bool has_sent_bye;
};

/* Keeps the last error, unless there was one before. */
void vg3_machine_note_failure(struct machine *machine);

__attribute__((format(printf, 2, 3))) void vg3_machine_notify(const struct machine *machine,
                                                              const char *format, ...);

/* All zero before the game starts. */
struct rollback_progress vg3_machine_progress(const struct machine *machine);

/* Starts the game, or starts it again from another snapshot. */
int vg3_machine_start_game(struct machine *machine, struct span snapshot);

/* Leaves the world where it is settled. */
void vg3_machine_stop_game(struct machine *machine);

/* Call it in each frame, before anything is sent. */
void vg3_machine_collect_digests(struct machine *machine);

/* Sends `outgoing`. */
void vg3_link_send(struct machine *machine, const struct link *link);

/* Fills in the number, the steps and the lead. */
void vg3_link_send_status(struct machine *machine, struct link *link, struct status status);

/* Sends a seat's input from step `first` up to `end`, or the start of that. */
void vg3_link_send_inputs(struct machine *machine, const struct link *link, int seat,
                          uint64_t first, uint64_t end);

void vg3_link_send_digests(struct machine *machine, const struct link *link);

/* Sends the last digests and a BYE, once. */
void vg3_link_send_bye(struct machine *machine, struct link *link, const struct bye *bye);

/* Returns the BYE that says why this machine leaves. */
struct bye vg3_machine_bye(const struct machine *machine);

/* Returns false for one that a newer one has overtaken. */
bool vg3_link_take_status(struct link *link, const struct status *status);

void vg3_machine_take_digests(const struct machine *machine, int seat,
                              const struct digests *digests);

#endif
