/* How a joiner shows that it has the code, before there is a connection.
 *
 * The server keeps nothing for a request, so a flood cannot fill it. It looks at a guess only if
 * that comes with a proof of work, and wrong guesses raise the work up to a limit. That slows
 * guessing, and can only delay a player who has the code. */
#ifndef VG3_HOST_ADMISSION_H
#define VG3_HOST_ADMISSION_H

#include "host/online/online_options.h"
#include "host/saves/chunks.h"

/* A request and its reply have the same size, so a forged sender gains no traffic. */
enum { ADMISSION_SIZE = 32 };

/* The zero bits that a proof of work must begin with. */
enum { LEAST_WORK_BITS = 12, MOST_WORK_BITS = 22, WORK_DECAY_MILLISECONDS = 10000 };

enum admission_verdict { ADMISSION_NONE, ADMISSION_WORK, ADMISSION_WRONG_CODE, ADMISSION_GRANTED };

struct admission_code {
    uint64_t words[MAX_CODE_LENGTH / 8];
};

struct admission_server {
    struct admission_code code;
    uint64_t secret[2];
    uint64_t calm_at; /* when the work is back at its least, in milliseconds */
};

struct admission_client {
    struct admission_code code;
    uint64_t tag;  /* random; a reply must be made with it */
    uint64_t salt; /* the server's, for this address */
    uint32_t nonce;
    int bits; /* 0 before the first reply */
};

int vg3_admission_serve(struct admission_server *server, const char *code);

/* `sender` is any number that tells addresses apart. Unless the result is ADMISSION_NONE, it writes
 * the reply. */
enum admission_verdict vg3_admission_judge(struct admission_server *server, struct span request,
                                           uint64_t sender, uint64_t now,
                                           unsigned char reply[ADMISSION_SIZE]);

int vg3_admission_join(struct admission_client *client, const char *code);

/* Tries up to so many nonces. Returns true and writes the request once the work is done. */
bool vg3_admission_request(struct admission_client *client, int tries,
                           unsigned char request[ADMISSION_SIZE]);

enum admission_verdict vg3_admission_hear(struct admission_client *client, struct span reply);

#endif
