/* What machines say to each other, and its bytes. doc/online.md has an overview. */
#ifndef VG3_HOST_PACKETS_H
#define VG3_HOST_PACKETS_H

#include "host/online/identity.h"
#include "host/online/rollback.h"

enum { PIECE_SIZE = 1024, MAX_INPUTS = 255, MAX_DIGESTS = 32, BYE_TEXT_SIZE = 800 };

/* The numbers and the layouts of HELLO and BYE stay in every version, which can so refuse each
 * other by name. */
enum packet_kind {
    PACKET_HELLO = 1,
    PACKET_BYE,
    PACKET_WELCOME,
    PACKET_PIECE,
    PACKET_STATUS,
    PACKET_INPUTS,
    PACKET_DIGESTS
};

struct hello {
    uint64_t player; /* random, and the same when a player comes back */
    struct identity identity;
};

enum bye_reason { BYE_LEFT, BYE_REFUSED, BYE_FAILED, BYE_WORLDS_DIFFER };

struct bye {
    enum bye_reason reason;
    uint64_t steps; /* of the game, when the server ends it */
    char text[BYE_TEXT_SIZE];
};

struct welcome {
    int seat, players;
};

/* Where the sender stands. Each is complete, so only the newest counts. */
struct status {
    uint32_t number;
    uint64_t run, confirmed;
    int lead;                     /* its `run` less the last that it has heard */
    uint64_t have[VGAG3_PLAYERS]; /* from a joiner: the steps of each seat's input that it has */
    uint32_t pieces;              /* from a joiner: how many it has got */
    /* From the server: the players who are there. From a joiner: an `enum joiner_stage`. */
    uint8_t state;
};

enum joiner_stage { JOINER_LOADING, JOINER_CATCHING_UP, JOINER_CAUGHT_UP };

/* A seat's input for steps in a row. */
struct inputs {
    int seat, count;
    uint64_t first;
    bool is_absent[MAX_INPUTS]; /* the seat takes no part in that step */
    struct seat_input items[MAX_INPUTS];
};

struct digests {
    int count;
    struct step_digest items[MAX_DIGESTS];
};

struct packet {
    enum packet_kind kind;
    union {
        struct hello hello;
        struct bye bye;
        struct welcome welcome;
        struct span piece; /* of the stream of snapshots and answers; it points into the bytes */
        struct status status;
        struct inputs inputs;
        struct digests digests;
    };
};

/* Returns false unless the bytes are exactly one message. Texts come out printable. */
bool vg3_packet_read(struct packet *packet, struct span bytes);

/* Appends at most MAX_MESSAGE_SIZE bytes. The last inputs are left out if they do not fit. */
void vg3_packet_write(const struct packet *packet, struct buffer *out);

#endif
