/* What an online game starts from, and where it stands. */
#ifndef VG3_HOST_ONLINE_STATE_H
#define VG3_HOST_ONLINE_STATE_H

#include "host/base/last_error.h"
#include "host/online/online_options.h"
#include "host/online/rollback.h"

/* How it acts on the loop. */
struct online_hooks {
    void (*f_set_rollback)(void *context, struct rollback *rollback); /* NULL before it is freed */
    void (*f_shift_clock)(void *context, int steps);
    void (*f_notice)(void *context, const char *text); /* "Player 2 has joined" */
    void *context;
};

struct online_start {
    struct vg3_game *game;
    struct vg3_session *session;
    struct online_options options;
    uint64_t seed;
    uint64_t frames; /* UINT64_MAX: no end */
    bool is_headless;
    struct online_hooks hooks;
};

enum online_phase {
    ONLINE_CONNECTING,
    ONLINE_WAITING, /* for the other players */
    ONLINE_LOADING, /* the server's snapshot */
    ONLINE_PLAYING, /* only now may steps run */
    ONLINE_RECONNECTING,
    ONLINE_LEAVING,
    ONLINE_OVER
};

struct online_state {
    enum online_phase phase;
    struct online_options options; /* with the port, the code and the players as they turned out */
    int seat;
    int present;    /* the players who are there */
    int percent;    /* of the snapshot */
    bool was_ended; /* by the server */
};

#endif
