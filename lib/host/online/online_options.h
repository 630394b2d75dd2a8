/* What a player asks of an online game, on the command line or in the menu. */
#ifndef VG3_HOST_ONLINE_OPTIONS_H
#define VG3_HOST_ONLINE_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

enum { MAX_CODE_LENGTH = 64, MAX_HOST_LENGTH = 253 };

struct online_options {
    enum { ONLINE_OFF, ONLINE_SERVE, ONLINE_JOIN } role;
    char host[MAX_HOST_LENGTH + 1]; /* "": serve on all of this machine's addresses */
    uint16_t port;                  /* 0: serve on any free one */
    char code[MAX_CODE_LENGTH + 1]; /* "": the server makes one */
    int players;                    /* the server's seats */
    int wait_for;                   /* the players that it starts with; 0: all */
    int delay;                      /* of this machine's input, in steps */
};

/* Reads "ADDRESS:PORT", or for a server "PORT" too. Returns false if it is neither. */
bool vg3_online_read_address(struct online_options *options, const char *text);

#endif
