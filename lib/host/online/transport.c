#include "host/online/transport.h"

#include "host/base/allocate.h"
#include "host/online/admission.h"
#include "host/platform/clock.h"

#include <enet/enet.h>

enum { RELIABLE_CHANNEL, UNRELIABLE_CHANNEL, CHANNELS };

/* In milliseconds. */
enum { REQUEST_INTERVAL = 100, OPENING_TIME = 5000, CLOSING_TIME = 1500, ENET_GIVES_UP = 60000 };

/* The work of one frame. */
enum { MAX_SERVICE_CALLS = 1024, MAX_DATAGRAMS = 4096, WORK_MILLISECONDS = 6, WORK_TRIES = 4096 };

/* An address that has shown the code, and may connect. */
struct pass {
    ENetAddress address;
    uint64_t until;
};

struct peer_state {
    uint64_t deadline; /* of opening or closing; 0 while it is open or unused */
    bool is_open;      /* the caller knows of it */
    bool must_close;
};

struct transport {
    ENetHost *host;
    bool is_server;
    struct peer_state peers[MAX_PEERS];
    int service_calls;  /* in this frame */
    ENetPacket *packet; /* of the last event */

    struct admission_server admission;
    struct pass passes[MAX_PEERS];
    unsigned int passes_given;

    ENetAddress server;
    struct admission_client applicant;
    enum admission_verdict verdict;
    bool has_connected;
    uint64_t next_request;
};

/* ENet passes no context to `intercept`. */
static _Thread_local struct transport *servicing;

static bool is_same_address(ENetAddress one, ENetAddress other)
{
    return one.host == other.host && one.port == other.port;
}

static void send_admission(const struct transport *transport, const ENetAddress *address,
                           void *datagram)
{
    const ENetBuffer buffer = {.data = datagram, .dataLength = ADMISSION_SIZE};
    enet_socket_send(transport->host->socket, address, &buffer, 1);
}

static struct pass *pass_of(struct transport *transport, ENetAddress address)
{
    for (int i = 0; i < MAX_PEERS; i++) {
        if (is_same_address(transport->passes[i].address, address)) {
            return &transport->passes[i];
        }
    }
    return NULL;
}

/* These two return false if the datagram is not part of an admission. */

static bool judge_request(struct transport *transport, struct span datagram, ENetAddress sender)
{
    unsigned char reply[ADMISSION_SIZE];
    const uint64_t now = vg3_clock_milliseconds();
    const enum admission_verdict verdict = vg3_admission_judge(
        &transport->admission, datagram, (uint64_t)sender.host << 16 | sender.port, now, reply);
    if (verdict == ADMISSION_GRANTED) {
        struct pass *pass = pass_of(transport, sender);
        pass = pass ? pass : &transport->passes[transport->passes_given++ % MAX_PEERS];
        *pass = (struct pass){sender, now + OPENING_TIME};
    }
    if (verdict != ADMISSION_NONE) {
        send_admission(transport, &sender, reply);
    }
    return verdict != ADMISSION_NONE;
}

static bool hear_reply(struct transport *transport, struct span datagram)
{
    const int bits = transport->applicant.bits;
    const enum admission_verdict verdict = vg3_admission_hear(&transport->applicant, datagram);
    if (transport->applicant.bits != bits) {
        transport->next_request = 0;
    }
    if (verdict > ADMISSION_WORK) {
        transport->verdict = verdict;
    }
    return verdict != ADMISSION_NONE;
}

/* ENet limits the bytes that wait for a lost message, but neither the number of empty messages nor
 * the bookkeeping for split ones. */
static bool has_too_much_waiting(ENetPeer *peer)
{
    int count = 0;
    for (size_t i = 0; i < 2 * peer->channelCount; i++) {
        ENetChannel *channel = &peer->channels[i / 2];
        ENetList *list =
            i % 2 ? &channel->incomingReliableCommands : &channel->incomingUnreliableCommands;
        for (ENetListIterator at = enet_list_begin(list); at != enet_list_end(list);
             at = enet_list_next(at)) {
            if (++count > MAX_UNREAD_MESSAGES || ((ENetIncomingCommand *)at)->fragmentCount > 0) {
                return true;
            }
        }
    }
    return false;
}

static bool may_reach_enet(struct transport *transport, struct span datagram, ENetAddress sender)
{
    const ENetHost *host = transport->host;
    if (datagram.size < sizeof(ENetProtocolHeader) + sizeof(enet_uint32) ||
        datagram.size > ENET_HOST_DEFAULT_MTU) {
        return false;
    }
    const bool asks_to_connect =
        (datagram.bytes[0] << 8 | datagram.bytes[1]) % (ENET_PROTOCOL_MAXIMUM_PEER_ID + 1) ==
        ENET_PROTOCOL_MAXIMUM_PEER_ID;
    for (size_t i = 0; i < host->peerCount; i++) {
        ENetPeer *peer = &host->peers[i];
        if (peer->state != ENET_PEER_STATE_DISCONNECTED && is_same_address(peer->address, sender)) {
            struct peer_state *state = &transport->peers[i];
            state->must_close = state->must_close || has_too_much_waiting(peer);
            return !asks_to_connect && !state->must_close;
        }
    }
    const struct pass *pass = pass_of(transport, sender);
    return pass && vg3_clock_milliseconds() < pass->until;
}

/* Returns 1 for a datagram that ENet must not see. */
static int ENET_CALLBACK intercept(ENetHost *host, ENetEvent *event)
{
    (void)event;
    struct transport *transport = servicing;
    const struct span datagram = {host->receivedData, .size = host->receivedDataLength};
    const ENetAddress sender = host->receivedAddress;
    const bool is_admission = transport->is_server ? judge_request(transport, datagram, sender)
                                                   : hear_reply(transport, datagram);
    return is_admission || !may_reach_enet(transport, datagram, sender);
}

static int open_host(struct transport *transport, const struct online_options *options)
{
    ENetAddress address = {ENET_HOST_ANY, options->port};
    if (*options->host && enet_address_set_host(&address, options->host) < 0) {
        return FAIL(ENOENT, "cannot find an IPv4 address for \"%s\"", options->host);
    }
    /* A joiner of this machine's own game is not reachable from outside. */
    const bool is_loopback = ENET_NET_TO_HOST_32(address.host) >> 24 == 127;
    const ENetAddress own = {is_loopback ? ENET_HOST_TO_NET_32(0x7f000001) : ENET_HOST_ANY, 0};
    ENetHost *host = transport->is_server ? enet_host_create(&address, MAX_PEERS, CHANNELS, 0, 0)
                                          : enet_host_create(&own, 1, CHANNELS, 0, 0);
    if (!host) {
        return transport->is_server
                   ? FAIL(EADDRINUSE,
                          "cannot serve on port %d: it is in use or not allowed, or the address is "
                          "not this machine's",
                          options->port)
                   : FAIL(EIO, "cannot open a socket");
    }
    host->intercept = intercept;
    host->checksum = enet_crc32;
    host->maximumPacketSize = MAX_MESSAGE_SIZE;
    host->maximumWaitingData = (size_t)4 * MAX_UNREAD_MESSAGES * MAX_MESSAGE_SIZE;
    transport->host = host;
    transport->server = address;
    return transport->is_server ? vg3_admission_serve(&transport->admission, options->code)
                                : vg3_admission_join(&transport->applicant, options->code);
}

struct transport *vg3_transport_new(const struct online_options *options)
{
    if (enet_initialize() < 0) {
        return FAIL_NULL(EIO, "cannot start the system's network");
    }
    struct transport *transport = allocate_zeroed(sizeof *transport);
    if (!transport) {
        enet_deinitialize();
        return NULL;
    }
    transport->is_server = options->role == ONLINE_SERVE;
    if (open_host(transport, options) < 0) {
        vg3_transport_free(transport);
        return NULL;
    }
    return transport;
}

void vg3_transport_free(struct transport *transport)
{
    if (!transport) {
        return;
    }
    for (size_t i = 0; transport->host && i < transport->host->peerCount; i++) {
        enet_host_flush(transport->host);
        enet_peer_disconnect_now(&transport->host->peers[i], 0);
    }
    enet_packet_destroy(transport->packet);
    enet_host_destroy(transport->host);
    enet_deinitialize();
    free(transport);
}

uint16_t vg3_transport_port(const struct transport *transport)
{
    return transport->host->address.port;
}

/* Asks until it is connected, as the server's pass may run out meanwhile. */
static void ask_to_join(struct transport *transport, uint64_t now)
{
    unsigned char request[ADMISSION_SIZE];
    while (now >= transport->next_request && vg3_clock_milliseconds() < now + WORK_MILLISECONDS) {
        if (vg3_admission_request(&transport->applicant, WORK_TRIES, request)) {
            send_admission(transport, &transport->server, request);
            transport->next_request = now + REQUEST_INTERVAL;
        }
    }
    if (transport->verdict == ADMISSION_GRANTED &&
        transport->host->peers->state == ENET_PEER_STATE_DISCONNECTED) {
        enet_host_connect(transport->host, &transport->server, CHANNELS, 0);
    }
}

/* ENet doubles its wait each time that a message is lost, and has no setting for that. With much
 * loss, one unlucky piece would hold up a snapshot for many seconds. */
static void limit_backoff(ENetPeer *peer)
{
    const enet_uint32 most = MAX(peer->roundTripTime * 3 / 2, 50);
    ENetList *list = &peer->sentReliableCommands;
    for (ENetListIterator at = enet_list_begin(list); at != enet_list_end(list);
         at = enet_list_next(at)) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)at;
        command->roundTripTimeout = MIN(command->roundTripTimeout, most);
    }
    peer->nextTimeout = peer->host->serviceTime;
}

static void begin_frame(struct transport *transport)
{
    const uint64_t now = vg3_clock_milliseconds();
    transport->host->totalReceivedPackets = 0;
    for (size_t i = 0; i < transport->host->peerCount; i++) {
        ENetPeer *peer = &transport->host->peers[i];
        struct peer_state *state = &transport->peers[i];
        limit_backoff(peer);
        if (state->is_open) {
            continue;
        }
        if (peer->state == ENET_PEER_STATE_DISCONNECTED) {
            *state = (struct peer_state){0};
        } else if (!state->deadline) {
            state->deadline = now + OPENING_TIME;
        } else if (now >= state->deadline) {
            vg3_transport_close(transport, (int)i, true);
        }
    }
    if (!transport->is_server && !transport->has_connected) {
        ask_to_join(transport, now);
    }
}

static bool translate(struct transport *transport, const ENetEvent *from,
                      struct transport_event *event)
{
    ENetPeer *peer = from->peer;
    struct peer_state *state = &transport->peers[peer->incomingPeerID];
    const bool was_open = state->is_open;
    *event = (struct transport_event){.peer = peer->incomingPeerID, .host = peer->address.host};
    switch (from->type) {
    case ENET_EVENT_TYPE_CONNECT:
        /* ENet would drop input when the delay varies. Silence is the caller's to judge. */
        enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                     ENET_PEER_PACKET_THROTTLE_SCALE, 0);
        enet_peer_timeout(peer, 0, ENET_GIVES_UP, ENET_GIVES_UP);
        *state = (struct peer_state){.is_open = true};
        transport->has_connected = true;
        event->kind = PEER_CONNECTED;
        return true;
    case ENET_EVENT_TYPE_RECEIVE:
        transport->packet = from->packet;
        event->kind = PEER_SENT;
        event->message = (struct span){from->packet->data, .size = from->packet->dataLength};
        return was_open;
    default:
        *state = (struct peer_state){0};
        event->kind = PEER_LOST;
        return was_open;
    }
}

static bool end_frame(struct transport *transport, struct transport_event *event)
{
    for (int i = 0; i < MAX_PEERS; i++) {
        if (transport->peers[i].is_open && transport->peers[i].must_close) {
            vg3_transport_close(transport, i, true);
            *event = (struct transport_event){PEER_LOST, .peer = i};
            return true;
        }
    }
    if (transport->verdict == ADMISSION_WRONG_CODE) {
        transport->verdict = ADMISSION_NONE;
        transport->next_request = UINT64_MAX;
        *event = (struct transport_event){.kind = PEER_REFUSED_CODE};
        return true;
    }
    transport->service_calls = 0;
    return false;
}

bool vg3_transport_poll(struct transport *transport, struct transport_event *event)
{
    ENetHost *host = transport->host;
    if (transport->service_calls == 0) {
        begin_frame(transport);
    }
    servicing = transport;
    while (transport->service_calls < MAX_SERVICE_CALLS &&
           host->totalReceivedPackets < MAX_DATAGRAMS) {
        enet_packet_destroy(transport->packet);
        transport->packet = NULL;
        transport->service_calls++;
        const enet_uint32 before = host->totalReceivedPackets;
        ENetEvent got;
        /* It fails for a datagram that is too long, or with no route. Neither ends the game. */
        const int result = enet_host_service(host, &got, 0);
        if (result > 0 && translate(transport, &got, event)) {
            return true;
        }
        if (result == 0 && host->totalReceivedPackets == before) {
            break;
        }
    }
    return end_frame(transport, event);
}

void vg3_transport_send(struct transport *transport, int peer, struct span message,
                        bool is_reliable)
{
    ENetPacket *packet =
        enet_packet_create(message.bytes, message.size,
                           is_reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
    if (packet &&
        enet_peer_send(&transport->host->peers[peer],
                       is_reliable ? RELIABLE_CHANNEL : UNRELIABLE_CHANNEL, packet) == 0) {
        return;
    }
    enet_packet_destroy(packet);
    if (is_reliable) { /* what follows would make no sense without it */
        transport->peers[peer].must_close = true;
    }
}

void vg3_transport_flush(struct transport *transport)
{
    enet_host_flush(transport->host);
}

void vg3_transport_close(struct transport *transport, int peer, bool is_at_once)
{
    (is_at_once ? enet_peer_disconnect_now
                : enet_peer_disconnect_later)(&transport->host->peers[peer], 0);
    transport->peers[peer] =
        (struct peer_state){.deadline = is_at_once ? 0 : vg3_clock_milliseconds() + CLOSING_TIME};
}

bool vg3_transport_is_idle(const struct transport *transport)
{
    for (size_t i = 0; i < transport->host->peerCount; i++) {
        const ENetPeerState state = transport->host->peers[i].state;
        if (state == ENET_PEER_STATE_CONNECTED || state == ENET_PEER_STATE_DISCONNECT_LATER) {
            return false;
        }
    }
    return true;
}
