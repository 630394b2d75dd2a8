/* Each seat's input is a row of entries, one for each step: an input, or "absent". An entry never
 * changes once it has been sent. So a seat that drops out keeps the steps whose input has come, and
 * a joiner knows that a step is confirmed when it has every seat's entry. */
#include "host/online/server.h"

#include "host/base/allocate.h"
#include "host/online/transfer.h"

#include <SDL.h>
#include <inttypes.h>

/* In milliseconds. */
enum {
    GREETING_LIMIT = 10000, /* from connecting to getting a seat */
    STALL_LIMIT = 20000,    /* for a player who holds up the game, and is not silent */
    SUSPECT_SILENCE = 1000, /* a seat that is so quiet may soon be free */
    SNAPSHOT_INTERVAL = 250,
    DIFFERENCE_WAIT = 1000 /* to find for itself what a joiner has found, which says more */
};

/* In steps. */
enum {
    MAX_AHEAD = 2 * (MAX_GUESSED_STEPS + MAX_INPUT_DELAY),
    MAX_BEHIND = INPUT_WINDOW - 2 * MAX_AHEAD
};

enum { MAX_PIECES_UNDER_WAY = MAX_UNREAD_MESSAGES / 2 };

struct guest {
    enum {
        GUEST_NONE,
        GUEST_CONNECTED,
        GUEST_ASKING,  /* for a seat */
        GUEST_WAITING, /* for a snapshot */
        GUEST_JOINING, /* the game goes on without it while it catches up */
        GUEST_PLAYING
    } stage;
    struct link link;
    uint64_t since; /* when it connected, asked or got its snapshot */
    uint64_t player;
    uint32_t host;
    int seat; /* 0: none yet */
    uint64_t first_step;
    uint64_t have[VGAG3_PLAYERS];
    struct transfer transfer;
};

struct seat {
    struct guest *guest; /* or NULL */
    uint64_t player;     /* of its last guest; 0: it has had none */
    uint32_t host;
    uint64_t received; /* it takes part in no step from here on, unless its guest is playing */
};

struct server {
    struct machine *machine;
    struct guest guests[MAX_PEERS];
    struct seat seats[VGAG3_PLAYERS];
    uint64_t confirmed_at, snapshot_at;
    int differing_seat; /* it has left because of a difference, at `differed_at` */
    uint64_t differed_at;
};

struct server *vg3_server_new(struct machine *machine)
{
    struct server *server = allocate_zeroed(sizeof *server);
    if (server) {
        server->machine = machine;
        machine->state.phase = ONLINE_WAITING;
        machine->state.present = 1;
    }
    return server;
}

void vg3_server_free(struct server *server)
{
    if (server) {
        for (struct guest *guest = server->guests; guest < server->guests + MAX_PEERS; guest++) {
            free(guest->transfer.queue.items);
        }
        free(server);
    }
}

static bool is_leaving(const struct server *server)
{
    return server->machine->state.phase >= ONLINE_LEAVING;
}

/* `what` completes "Player 2 ...". */
static void remove_guest(struct server *server, struct guest *guest, const char *what)
{
    struct machine *machine = server->machine;
    vg3_transport_close(machine->transport, guest->link.peer, !guest->link.has_sent_bye);
    if (guest->seat) {
        server->seats[guest->seat].guest = NULL;
        machine->state.present--;
        if (!is_leaving(server) && server->seats[guest->seat].received < machine->start.frames) {
            vg3_machine_notify(machine, "Player %d %s", guest->seat + 1, what);
        }
    }
    free(guest->transfer.queue.items);
    *guest = (struct guest){0};
}

static void refuse(struct server *server, struct guest *guest, const char *text)
{
    struct bye bye = {.reason = BYE_REFUSED};
    SDL_utf8strlcpy(bye.text, text, sizeof bye.text);
    vg3_link_send_bye(server->machine, &guest->link, &bye);
    remove_guest(server, guest, "was dropped");
}

/* A player gets their own seat back. After a restart only their address tells which that is. */
static int choose_seat(const struct server *server, const struct guest *guest)
{
    int best = 0;
    int best_rank = 0;
    for (int i = 1; i < server->machine->state.options.players; i++) {
        const struct seat *seat = &server->seats[i];
        const int rank = seat->player == guest->player ? 4
                         : seat->guest                 ? 0
                         : !seat->player               ? 2
                         : seat->host == guest->host   ? 3
                                                       : 1;
        if (rank > best_rank) {
            best = i;
            best_rank = rank;
        }
    }
    return best;
}

/* A player whose game has crashed may be back before their old connection has timed out. */
static bool may_have_seat_soon(const struct server *server, const struct guest *asker)
{
    for (int i = 1; i < VGAG3_PLAYERS; i++) {
        const struct guest *guest = server->seats[i].guest;
        if (guest && guest->link.heard_at <= asker->since + SUSPECT_SILENCE / 2) {
            return true;
        }
    }
    return false;
}

static void offer_seat(struct server *server, struct guest *guest)
{
    struct machine *machine = server->machine;
    const int number = choose_seat(server, guest);
    if (!number) {
        if (!may_have_seat_soon(server, guest)) {
            refuse(server, guest, "the game is full");
        }
        return;
    }
    struct seat *seat = &server->seats[number];
    if (seat->guest) {
        remove_guest(server, seat->guest, "has lost the connection");
    }
    *seat = (struct seat){guest, guest->player, guest->host, seat->received};
    guest->seat = number;
    guest->stage = GUEST_WAITING;
    machine->state.present++;
    machine->outgoing.kind = PACKET_WELCOME;
    machine->outgoing.welcome = (struct welcome){number, machine->state.options.players};
    vg3_link_send(machine, &guest->link);
    vg3_machine_notify(machine, "Player %d has joined", number + 1);
}

static void take_hello(struct server *server, struct guest *guest, const struct hello *hello)
{
    char text[BYE_TEXT_SIZE];
    if (!vg3_identity_matches(&server->machine->identity, &hello->identity, text, sizeof text)) {
        refuse(server, guest, text);
        return;
    }
    guest->stage = GUEST_ASKING;
    guest->since = server->machine->now;
    guest->player = hello->player | 1;
}

/* Returns the steps for which a seat's entries are decided. */
static uint64_t decided_steps(const struct server *server, int seat)
{
    const struct rollback_progress progress = vg3_machine_progress(server->machine);
    return MAX(progress.confirmed, seat == 0 ? progress.taken : server->seats[seat].received);
}

static void take_status(struct server *server, struct guest *guest, const struct status *status)
{
    if (!vg3_link_take_status(&guest->link, status) || guest->stage < GUEST_JOINING ||
        status->state == JOINER_LOADING) {
        return;
    }
    for (int i = 0; i < VGAG3_PLAYERS; i++) {
        guest->have[i] = SDL_clamp(status->have[i], guest->have[i], decided_steps(server, i));
    }
    if (guest->stage == GUEST_JOINING && status->state == JOINER_CAUGHT_UP) {
        guest->stage = GUEST_PLAYING;
        server->seats[guest->seat].received = decided_steps(server, guest->seat);
    }
}

static void take_inputs(struct server *server, const struct guest *guest,
                        const struct inputs *inputs)
{
    struct rollback *rollback = server->machine->rollback;
    struct seat *seat = &server->seats[guest->seat];
    const struct rollback_progress progress = vg3_rollback_progress(rollback);
    const uint64_t end =
        MIN(inputs->first + (uint64_t)inputs->count, progress.settled + INPUT_WINDOW / 2);
    for (; seat->received >= inputs->first && seat->received < end &&
           seat->received < progress.confirmed + MAX_AHEAD;
         seat->received++) {
        vg3_rollback_give(rollback, guest->seat, seat->received,
                          &inputs->items[seat->received - inputs->first]);
    }
}

static void take_bye(struct server *server, struct guest *guest, const struct bye *bye)
{
    if (bye->reason == BYE_WORLDS_DIFFER && guest->stage >= GUEST_JOINING &&
        !server->differing_seat) {
        server->differing_seat = guest->seat;
        server->differed_at = server->machine->now;
    }
    const struct bye reply = vg3_machine_bye(server->machine);
    vg3_link_send_bye(server->machine, &guest->link, &reply);
    remove_guest(server, guest, "has left");
}

static void take_packet(struct server *server, struct guest *guest, const struct packet *packet)
{
    guest->link.heard_at = server->machine->now;
    if (packet->kind == PACKET_HELLO && guest->stage == GUEST_CONNECTED) {
        take_hello(server, guest, &packet->hello);
    } else if (packet->kind == PACKET_BYE) {
        take_bye(server, guest, &packet->bye);
    } else if (packet->kind == PACKET_STATUS) {
        take_status(server, guest, &packet->status);
    } else if (packet->kind == PACKET_INPUTS && guest->stage == GUEST_PLAYING &&
               !is_leaving(server)) {
        take_inputs(server, guest, &packet->inputs);
    } else if (packet->kind == PACKET_DIGESTS && guest->stage >= GUEST_JOINING) {
        vg3_machine_take_digests(server->machine, guest->seat, &packet->digests);
    }
}

void vg3_server_handle(struct server *server, const struct transport_event *event,
                       const struct packet *packet)
{
    struct guest *guest = &server->guests[event->peer];
    const uint64_t now = server->machine->now;
    if (event->kind == PEER_CONNECTED) {
        *guest = (struct guest){
            GUEST_CONNECTED, {event->peer, .heard_at = now}, now, .host = event->host};
    } else if (event->kind == PEER_SENT) {
        take_packet(server, guest, packet);
    } else {
        remove_guest(server, guest, "has lost the connection");
    }
}

/* A game with no window would run away from a joiner, so it keeps to a little over real time. */
static uint64_t step_limit(const struct server *server)
{
    uint64_t limit = UINT64_MAX;
    for (int i = 1; i < VGAG3_PLAYERS; i++) {
        const struct guest *guest = server->seats[i].guest;
        if (guest && guest->stage == GUEST_JOINING) {
            const uint64_t elapsed = server->machine->now - guest->since;
            limit = MIN(limit, guest->first_step + MAX_AHEAD +
                                   elapsed * (VGAG3_STEPS_PER_SECOND + 2) / 1000);
        }
    }
    return limit;
}

static void confirm_steps(struct server *server)
{
    struct machine *machine = server->machine;
    const uint64_t limit = step_limit(server);
    for (uint64_t step = vg3_machine_progress(machine).confirmed; step < limit; step++) {
        unsigned int seats = 1;
        for (int i = 1; i < VGAG3_PLAYERS; i++) {
            const struct seat *seat = &server->seats[i];
            if (step < seat->received || (seat->guest && seat->guest->stage == GUEST_PLAYING)) {
                seats |= 1U << i;
            }
        }
        if (!vg3_rollback_confirm(machine->rollback, seats)) {
            break;
        }
        server->confirmed_at = machine->now;
    }
}

static void pass_on_answers(struct server *server)
{
    for (struct span answer; vg3_rollback_take_answer(server->machine->rollback, &answer);) {
        for (struct guest *guest = server->guests; guest < server->guests + MAX_PEERS; guest++) {
            if (guest->stage >= GUEST_JOINING && vg3_transfer_add(&guest->transfer, answer) < 0) {
                refuse(server, guest, vg3_save_error().text);
            }
        }
    }
}

/* The snapshot lies after the last step of the seat's former player, so that the new one's own
 * input cannot take the place of theirs. */
static int send_snapshot(struct server *server, bool is_start)
{
    struct machine *machine = server->machine;
    struct buffer snapshot = {0};
    int result = 0;
    for (struct guest *guest = server->guests; guest < server->guests + MAX_PEERS; guest++) {
        if (guest->stage != GUEST_WAITING ||
            server->seats[guest->seat].received > vg3_machine_progress(machine).settled) {
            continue;
        }
        if (!snapshot.count &&
            (result = vg3_rollback_write_snapshot(machine->rollback, &snapshot)) < 0) {
            break;
        }
        server->snapshot_at = guest->since = machine->now;
        guest->stage = is_start ? GUEST_PLAYING : GUEST_JOINING;
        guest->first_step = vg3_machine_progress(machine).settled;
        for (int i = 0; i < VGAG3_PLAYERS; i++) {
            guest->have[i] = guest->first_step;
        }
        if (vg3_transfer_add(&guest->transfer,
                             (struct span){snapshot.items, .size = snapshot.count}) < 0) {
            refuse(server, guest, vg3_save_error().text);
        }
    }
    free(snapshot.items);
    return result;
}

static bool is_too_slow(const struct server *server, const struct guest *guest)
{
    const struct rollback_progress progress = vg3_machine_progress(server->machine);
    for (int i = 0; i < server->machine->state.options.players; i++) {
        if (guest->have[i] + MAX_BEHIND < progress.confirmed) {
            return true;
        }
    }
    const bool holds_up = guest->stage == GUEST_PLAYING && progress.taken > progress.confirmed &&
                          server->seats[guest->seat].received == progress.confirmed;
    return holds_up && server->machine->now - server->confirmed_at > STALL_LIMIT;
}

static void update_guest(struct server *server, struct guest *guest)
{
    struct machine *machine = server->machine;
    if (machine->now - guest->link.heard_at > SILENCE_LIMIT ||
        (!guest->seat && machine->now - guest->since > GREETING_LIMIT)) {
        guest->link.has_sent_bye = false;
        remove_guest(server, guest, "has lost the connection");
    } else if (is_leaving(server) && guest->stage < GUEST_JOINING) {
        refuse(server, guest, "the host has ended the game");
    } else if (is_leaving(server)) {
        const struct bye bye = vg3_machine_bye(machine);
        vg3_link_send_bye(machine, &guest->link, &bye);
    } else if (guest->stage == GUEST_ASKING) {
        offer_seat(server, guest);
    } else if (guest->stage >= GUEST_JOINING && is_too_slow(server, guest)) {
        refuse(server, guest, "this machine or its connection is too slow for the game");
    }
}

int vg3_server_update(struct server *server)
{
    struct machine *machine = server->machine;
    if (machine->state.phase == ONLINE_PLAYING) {
        confirm_steps(server);
    }
    if (machine->rollback) {
        pass_on_answers(server);
    }
    for (struct guest *guest = server->guests; guest < server->guests + MAX_PEERS; guest++) {
        if (guest->stage != GUEST_NONE) {
            update_guest(server, guest);
        }
    }
    if (server->differing_seat &&
        (is_leaving(server) || machine->now - server->differed_at > DIFFERENCE_WAIT)) {
        return FAIL(EILSEQ, "the world of player %d differs from the host's",
                    server->differing_seat + 1);
    }
    if (machine->state.phase == ONLINE_WAITING &&
        machine->state.present >= machine->state.options.wait_for) {
        server->confirmed_at = machine->now;
        return vg3_machine_start_game(machine, (struct span){0}) < 0 ? -1
                                                                     : send_snapshot(server, true);
    }
    return machine->state.phase == ONLINE_PLAYING &&
                   machine->now - server->snapshot_at >= SNAPSHOT_INTERVAL
               ? send_snapshot(server, false)
               : 0;
}

static void send_pieces(struct machine *machine, struct guest *guest)
{
    machine->outgoing.kind = PACKET_PIECE;
    while (guest->transfer.pieces - guest->link.status.pieces < MAX_PIECES_UNDER_WAY &&
           (machine->outgoing.piece = vg3_transfer_next_piece(&guest->transfer, PIECE_SIZE)).size) {
        vg3_link_send(machine, &guest->link);
    }
}

void vg3_server_send(struct server *server)
{
    struct machine *machine = server->machine;
    for (struct guest *guest = server->guests; guest < server->guests + MAX_PEERS; guest++) {
        if (guest->stage < GUEST_ASKING) {
            continue;
        }
        if (guest->stage >= GUEST_JOINING && guest->link.status.state != JOINER_LOADING) {
            for (int i = 0; i < machine->state.options.players; i++) {
                vg3_link_send_inputs(machine, &guest->link, i, guest->have[i],
                                     decided_steps(server, i));
            }
            vg3_link_send_digests(machine, &guest->link);
        }
        vg3_link_send_status(machine, &guest->link,
                             (struct status){.state = (uint8_t)machine->state.present});
        send_pieces(machine, guest);
    }
}
