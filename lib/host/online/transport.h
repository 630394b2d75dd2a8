/* Connections over ENet, between machines that have the same code. Nothing here waits, apart from
 * looking up a host's name. */
#ifndef VG3_HOST_TRANSPORT_H
#define VG3_HOST_TRANSPORT_H

#include "host/online/online_options.h"
#include "host/saves/chunks.h"

enum {
    MAX_PEERS = 8,
    MAX_MESSAGE_SIZE = 1100,  /* it fits a datagram, so ENet never has to split one */
    MAX_UNREAD_MESSAGES = 256 /* a peer that sends so many past a lost one is cut off */
};

struct transport_event {
    enum { PEER_CONNECTED, PEER_SENT, PEER_LOST, PEER_REFUSED_CODE } kind;
    int peer;            /* below MAX_PEERS; a joiner has only 0 */
    uint32_t host;       /* the peer's IP address */
    struct span message; /* it lasts until the next call */
};

struct transport;

/* Listens, or starts to connect, as the options' role says. */
struct transport *vg3_transport_new(const struct online_options *options);

/* Hangs up on all. NULL is allowed. */
void vg3_transport_free(struct transport *transport);

uint16_t vg3_transport_port(const struct transport *transport);

/* In each frame, call it until it returns false. That is after a bounded amount of work. */
bool vg3_transport_poll(struct transport *transport, struct transport_event *event);

/* Reliable messages arrive once and in order. Others may be lost, late or repeated. */
void vg3_transport_send(struct transport *transport, int peer, struct span message,
                        bool is_reliable);
void vg3_transport_flush(struct transport *transport);

/* Hangs up: at once, or when the reliable messages have arrived. The peer has no more events. */
void vg3_transport_close(struct transport *transport, int peer, bool is_at_once);

/* Returns false while a peer is connected, or has yet to get its last messages. */
bool vg3_transport_is_idle(const struct transport *transport);

#endif
