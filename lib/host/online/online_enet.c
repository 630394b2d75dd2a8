#include "host/online/online.h"

#include "host/base/allocate.h"
#include "host/online/client.h"
#include "host/online/server.h"
#include "host/platform/clock.h"
#include "host/platform/random.h"

/* The milliseconds between packets: when there is news, and when there is none. */
enum { SEND_INTERVAL = 12, HEADLESS_SEND_INTERVAL = 1, REPEAT_INTERVAL = 30 };

enum { MADE_CODE_LENGTH = 8 };

struct online {
    struct machine machine;
    struct server *server; /* one of these two is NULL */
    struct client *client;
    struct packet incoming;
    uint64_t sent_at;
    struct rollback_progress sent; /* as it was then */
};

/* It is easy to read out and to type: 32 symbols, with no i, l, o or 0. */
static int make_code(char *code)
{
    unsigned char bytes[MADE_CODE_LENGTH];
    if (vg3_random_bytes(bytes, sizeof bytes) < 0) {
        return -1;
    }
    for (int i = 0; i < MADE_CODE_LENGTH; i++) {
        code[i] = "abcdefghjkmnpqrstuvwxyz123456789"[bytes[i] % 32];
    }
    code[MADE_CODE_LENGTH] = '\0';
    return 0;
}

static int open_machine(struct online *online)
{
    struct machine *machine = &online->machine;
    struct online_options *options = &machine->state.options;
    if ((!*options->code && make_code(options->code) < 0) ||
        vg3_identity_of(&machine->identity, machine->start.game, machine->start.seed) < 0 ||
        !ARRAY_RESERVE(machine->bytes, MAX_MESSAGE_SIZE) ||
        !(machine->transport = vg3_transport_new(options))) {
        return -1;
    }
    machine->now = vg3_clock_milliseconds();
    if (options->role == ONLINE_JOIN) {
        return (online->client = vg3_client_new(machine)) ? 0 : -1;
    }
    options->port = vg3_transport_port(machine->transport);
    options->wait_for = options->wait_for ? options->wait_for : options->players;
    return (online->server = vg3_server_new(machine)) ? 0 : -1;
}

struct online *vg3_online_new(const struct online_start *start)
{
    struct online *online = allocate_zeroed(sizeof *online);
    if (!online) {
        return NULL;
    }
    online->machine.start = *start;
    online->machine.state.options = start->options;
    if (open_machine(online) < 0) {
        vg3_online_finish(online);
        return NULL;
    }
    return online;
}

const struct online_state *vg3_online_state(const struct online *online)
{
    return &online->machine.state;
}

void vg3_online_start_now(struct online *online)
{
    online->machine.state.options.wait_for = 1;
}

void vg3_online_leave(struct online *online, bool has_failed)
{
    struct machine *machine = &online->machine;
    if (has_failed) {
        vg3_machine_note_failure(machine);
    }
    machine->state.phase = MAX(machine->state.phase, ONLINE_LEAVING);
}

static void update(struct online *online)
{
    struct machine *machine = &online->machine;
    struct online_state *state = &machine->state;
    /* The last digests may still show a difference. */
    if (state->phase == ONLINE_LEAVING && machine->rollback && !machine->has_failed &&
        vg3_rollback_update(machine->rollback, true) < 0) {
        vg3_machine_note_failure(machine);
    }
    if ((online->server ? vg3_server_update(online->server) : vg3_client_update(online->client)) <
        0) {
        vg3_online_leave(online, true);
    }
    if (state->phase == ONLINE_LEAVING) {
        machine->leave_by = machine->leave_by ? machine->leave_by : machine->now + LEAVING_LIMIT;
        if (vg3_transport_is_idle(machine->transport) || machine->now > machine->leave_by) {
            state->phase = ONLINE_OVER;
        }
    }
}

void vg3_online_receive(struct online *online)
{
    struct machine *machine = &online->machine;
    machine->now = vg3_clock_milliseconds();
    for (struct transport_event event; vg3_transport_poll(machine->transport, &event);) {
        if (event.kind == PEER_SENT && !vg3_packet_read(&online->incoming, event.message)) {
            continue;
        }
        if (online->server) {
            vg3_server_handle(online->server, &event, &online->incoming);
        } else {
            vg3_client_handle(online->client, &event, &online->incoming);
        }
    }
    update(online);
}

void vg3_online_send(struct online *online)
{
    struct machine *machine = &online->machine;
    /* The clock stays as it was, so that a long frame does not count as the others' silence. */
    if (online->server && vg3_server_update(online->server) < 0) {
        vg3_online_leave(online, true);
    }
    vg3_machine_collect_digests(machine);
    const struct rollback_progress progress = vg3_machine_progress(machine);
    const bool has_news =
        progress.taken != online->sent.taken || progress.confirmed != online->sent.confirmed;
    const uint64_t interval = !has_news                    ? REPEAT_INTERVAL
                              : machine->start.is_headless ? HEADLESS_SEND_INTERVAL
                                                           : SEND_INTERVAL;
    if (machine->now - online->sent_at < interval) {
        return;
    }
    if (online->server) {
        vg3_server_send(online->server);
    } else {
        vg3_client_send(online->client);
    }
    vg3_transport_flush(machine->transport);
    machine->unsent_digests = 0;
    online->sent_at = machine->now;
    online->sent = progress;
}

int vg3_online_finish(struct online *online)
{
    struct machine *machine = &online->machine;
    vg3_machine_stop_game(machine);
    vg3_server_free(online->server);
    vg3_client_free(online->client);
    vg3_transport_free(machine->transport);
    free(machine->bytes.items);
    const bool has_failed = machine->has_failed;
    if (has_failed) {
        vg3_restore_error(&machine->failure);
    }
    free(online);
    return has_failed ? -1 : 0;
}
