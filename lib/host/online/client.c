#include "host/online/client.h"

#include "host/base/allocate.h"
#include "host/online/transfer.h"
#include "host/platform/random.h"

#include <SDL.h>
#include <inttypes.h>

/* In milliseconds. */
enum { CONNECTING_LIMIT = 15000, RECONNECTING_LIMIT = 10000 };

enum { UNPACKED_IN_A_FRAME = 1 << 20 };

enum { CAUGHT_UP_STEPS = 15, CLOCK_SAMPLES = 40, MAX_CLOCK_SHIFT = 12 };

/* All that starts afresh when the player comes back. */
struct connection {
    bool is_open, has_seat, has_world, has_caught_up;
    struct link link;
    struct transfer transfer;
    uint64_t have[VGAG3_PLAYERS]; /* the steps of each seat's input */
    uint8_t seats[INPUT_WINDOW];  /* of each step that is not confirmed, a bit for each input */
    int clock_samples, clock_sum;
    bool has_bye;
    struct bye bye;
    uint64_t bye_at;
};

struct client {
    struct machine *machine;
    uint64_t player;
    uint64_t connect_by;
    unsigned int announced_seats;
    struct connection line;
};

struct client *vg3_client_new(struct machine *machine)
{
    struct client *client = allocate_zeroed(sizeof *client);
    if (!client || vg3_random_bytes(&client->player, sizeof client->player) < 0) {
        free(client);
        return NULL;
    }
    client->machine = machine;
    client->connect_by = machine->now + CONNECTING_LIMIT;
    return client;
}

void vg3_client_free(struct client *client)
{
    if (client) {
        free(client->line.transfer.queue.items);
        free(client);
    }
}

static void give_up(struct client *client)
{
    vg3_machine_note_failure(client->machine);
    client->machine->state.phase = ONLINE_OVER;
}

/* It takes a new socket, since a router may have forgotten the old one. */
static void reconnect(struct client *client)
{
    struct machine *machine = client->machine;
    struct transport *transport = vg3_transport_new(&machine->start.options);
    if (!transport) {
        give_up(client);
        return;
    }
    vg3_transport_free(machine->transport);
    machine->transport = transport;
    free(client->line.transfer.queue.items);
    client->line = (struct connection){0};
    client->connect_by = machine->now + RECONNECTING_LIMIT;
    machine->state.phase = ONLINE_RECONNECTING;
    vg3_machine_notify(machine, "The connection is lost; trying again");
}

static void take_inputs(struct client *client, const struct inputs *inputs)
{
    struct connection *line = &client->line;
    struct rollback *rollback = client->machine->rollback;
    const uint64_t end = MIN(inputs->first + (uint64_t)inputs->count,
                             vg3_rollback_progress(rollback).settled + INPUT_WINDOW / 2);
    for (uint64_t *step = &line->have[inputs->seat]; *step >= inputs->first && *step < end;
         ++*step) {
        if (!inputs->is_absent[*step - inputs->first]) {
            line->seats[*step % INPUT_WINDOW] |= (uint8_t)(1 << inputs->seat);
            vg3_rollback_give(rollback, inputs->seat, *step, &inputs->items[*step - inputs->first]);
        }
    }
}

/* Each side sees the other's step as late as the line is slow. So half the difference between their
 * two leads is that between their clocks, and only the joiner's is set. */
static void follow_clock(struct client *client, const struct status *status)
{
    struct connection *line = &client->line;
    const struct online_hooks *hooks = &client->machine->start.hooks;
    const int64_t lead = (int64_t)vg3_machine_progress(client->machine).run - (int64_t)status->run;
    line->clock_sum += status->lead - (int)SDL_clamp(lead, INT8_MIN, INT8_MAX);
    /* The first half of the samples may still be from before the last shift. */
    if (++line->clock_samples == CLOCK_SAMPLES) {
        line->clock_sum = 0;
    } else if (line->clock_samples == 2 * CLOCK_SAMPLES) {
        const int behind = line->clock_sum / (2 * CLOCK_SAMPLES);
        hooks->f_shift_clock(hooks->context, SDL_clamp(behind, -MAX_CLOCK_SHIFT, MAX_CLOCK_SHIFT));
        line->clock_samples = 0;
    }
}

static void take_status(struct client *client, const struct status *status)
{
    struct connection *line = &client->line;
    if (!vg3_link_take_status(&line->link, status)) {
        return;
    }
    client->machine->state.present = MIN(status->state, VGAG3_PLAYERS);
    if (line->has_caught_up) {
        follow_clock(client, status);
    }
}

static void take_packet(struct client *client, const struct packet *packet)
{
    struct machine *machine = client->machine;
    struct connection *line = &client->line;
    const bool is_leaving = machine->state.phase >= ONLINE_LEAVING;
    line->link.heard_at = machine->now;
    if (packet->kind == PACKET_WELCOME && !line->has_seat && !is_leaving) {
        line->has_seat = true;
        machine->state.seat = packet->welcome.seat;
        machine->state.options.players = packet->welcome.players;
        machine->state.phase = ONLINE_WAITING;
    } else if (packet->kind == PACKET_BYE && !line->has_bye) {
        line->has_bye = true;
        line->bye = packet->bye;
        line->bye_at = machine->now;
    } else if (packet->kind == PACKET_PIECE && line->has_seat && !is_leaving) {
        machine->state.phase = line->has_world ? ONLINE_PLAYING : ONLINE_LOADING;
        if (vg3_transfer_add_piece(&line->transfer, packet->piece) < 0) {
            give_up(client);
        }
    } else if (packet->kind == PACKET_STATUS) {
        take_status(client, &packet->status);
    } else if (packet->kind == PACKET_INPUTS && line->has_world && !is_leaving) {
        take_inputs(client, &packet->inputs);
    } else if (packet->kind == PACKET_DIGESTS && line->has_world) {
        vg3_machine_take_digests(machine, 0, &packet->digests);
    }
}

void vg3_client_handle(struct client *client, const struct transport_event *event,
                       const struct packet *packet)
{
    struct machine *machine = client->machine;
    if (event->kind == PEER_CONNECTED) {
        client->line.is_open = true;
        client->line.link.heard_at = machine->now;
        machine->outgoing.kind = PACKET_HELLO;
        machine->outgoing.hello = (struct hello){client->player, machine->identity};
        vg3_link_send(machine, &client->line.link);
    } else if (event->kind == PEER_SENT) {
        take_packet(client, packet);
    } else if (event->kind == PEER_LOST) {
        client->line.link.heard_at = machine->now - SILENCE_LIMIT - 1;
    } else {
        vg3_host_error(EACCES, "cannot join: the code is wrong");
        give_up(client);
    }
}

static int enter_world(struct client *client, struct span snapshot)
{
    struct machine *machine = client->machine;
    if (vg3_machine_start_game(machine, snapshot) < 0) {
        return -1;
    }
    client->line.has_world = true;
    client->announced_seats = 0;
    for (int i = 0; i < VGAG3_PLAYERS; i++) {
        client->line.have[i] = vg3_machine_progress(machine).confirmed;
    }
    vg3_machine_notify(machine, "You are player %d", machine->state.seat + 1);
    return 0;
}

/* The first is the snapshot. It stops after a large one, so that a frame's work is bounded. */
static int unpack(struct client *client)
{
    struct transfer *transfer = &client->line.transfer;
    int result = 0;
    for (size_t work = 0; result == 0 && work < UNPACKED_IN_A_FRAME;) {
        struct buffer bytes = {0};
        const int taken = vg3_transfer_take(transfer, &bytes);
        const struct span span = {bytes.items, .size = bytes.count};
        result = taken <= 0 ? taken
                 : client->line.has_world
                     ? vg3_rollback_give_answer(client->machine->rollback, span)
                     : enter_world(client, span);
        work += taken > 0 ? PIECE_SIZE + bytes.count : UNPACKED_IN_A_FRAME;
        free(bytes.items);
    }
    client->machine->state.percent = vg3_transfer_percent(transfer);
    return result;
}

static void announce(struct client *client, unsigned int seats)
{
    const struct machine *machine = client->machine;
    for (int i = 1; i < VGAG3_PLAYERS && client->announced_seats; i++) {
        if ((seats ^ client->announced_seats) >> i & 1 && i != machine->state.seat) {
            vg3_machine_notify(machine, "Player %d has %s", i + 1,
                               seats >> i & 1 ? "joined" : "left");
        }
    }
    client->announced_seats = seats;
}

static void confirm_steps(struct client *client)
{
    struct connection *line = &client->line;
    const struct machine *machine = client->machine;
    uint64_t end = UINT64_MAX;
    for (int i = 0; i < machine->state.options.players; i++) {
        end = MIN(end, line->have[i]);
    }
    for (uint64_t step = vg3_machine_progress(machine).confirmed;
         step < end && vg3_rollback_confirm(machine->rollback, line->seats[step % INPUT_WINDOW]);
         step++) {
        line->seats[step % INPUT_WINDOW] = 0;
    }
    const struct rollback_progress progress = vg3_machine_progress(machine);
    line->has_caught_up =
        line->has_caught_up || progress.run + CAUGHT_UP_STEPS >= line->link.status.confirmed;
    announce(client, progress.seats);
}

/* It first plays to where the server has stopped. So all end with the same world, or find the same
 * mistake and say more about it. */
static int follow_bye(struct client *client)
{
    struct machine *machine = client->machine;
    const struct connection *line = &client->line;
    if (line->bye.reason == BYE_REFUSED) {
        return FAIL(ECONNREFUSED, "%s: %s", line->has_world ? "dropped" : "cannot join",
                    line->bye.text);
    }
    if (machine->state.phase == ONLINE_PLAYING &&
        vg3_rollback_update(machine->rollback, true) < 0) {
        return -1;
    }
    const struct rollback_progress progress = vg3_machine_progress(machine);
    if ((progress.settled < line->bye.steps || progress.needs_answer) &&
        machine->now - line->bye_at < LEAVING_LIMIT) {
        return 0;
    }
    if (line->bye.reason == BYE_WORLDS_DIFFER) {
        return FAIL(EILSEQ,
                    "the host has stopped the game by step %" PRIu64
                    ", as a player's world differs from its own",
                    line->bye.steps);
    }
    if (line->bye.reason == BYE_FAILED) {
        return FAIL(ECONNRESET, "the host's game has failed");
    }
    machine->state.was_ended = true;
    machine->state.phase = ONLINE_LEAVING;
    return 0;
}

static void leave(struct client *client)
{
    struct machine *machine = client->machine;
    struct connection *line = &client->line;
    if (!line->is_open) {
        return;
    }
    const struct bye bye = vg3_machine_bye(machine);
    vg3_link_send_bye(machine, &line->link, &bye);
    if (line->has_bye || machine->now - line->link.heard_at > SILENCE_LIMIT) {
        line->is_open = false;
        vg3_transport_close(machine->transport, line->link.peer, !line->has_bye);
    }
}

int vg3_client_update(struct client *client)
{
    struct machine *machine = client->machine;
    const struct connection *line = &client->line;
    const struct online_options *options = &machine->start.options;
    if (machine->state.phase >= ONLINE_LEAVING) {
        leave(client);
        return 0;
    }
    if (!line->has_seat && !line->has_bye && machine->now > client->connect_by) {
        return machine->state.phase == ONLINE_RECONNECTING
                   ? FAIL(ETIMEDOUT, "the connection to the host is lost")
                   : FAIL(ETIMEDOUT, "cannot join: there is no answer from %s:%d", options->host,
                          options->port);
    }
    if (unpack(client) < 0) {
        return -1;
    }
    if (line->has_world) {
        confirm_steps(client);
    }
    if (line->has_bye) {
        return follow_bye(client);
    }
    if (line->is_open && machine->now - line->link.heard_at > SILENCE_LIMIT) {
        reconnect(client);
    }
    return 0;
}

void vg3_client_send(struct client *client)
{
    struct machine *machine = client->machine;
    struct connection *line = &client->line;
    if (!line->is_open) {
        return;
    }
    struct status status = {.pieces = line->transfer.pieces};
    if (line->has_world) {
        status.state = line->has_caught_up ? JOINER_CAUGHT_UP : JOINER_CATCHING_UP;
        memcpy(status.have, line->have, sizeof status.have);
    }
    vg3_link_send_status(machine, &line->link, status);
    if (line->has_world) {
        const int seat = machine->state.seat;
        vg3_link_send_inputs(machine, &line->link, seat, line->have[seat],
                             vg3_machine_progress(machine).taken);
        vg3_link_send_digests(machine, &line->link);
    }
}
