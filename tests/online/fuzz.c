/* A libFuzzer target for the reader of packets and both state machines behind it: `make
 * fuzz-online`. It takes the place of the transport, the clock and the random source. A real server
 * and a real joiner talk to each other, and the input decides what else arrives, and when. */
#include "host/game/game.h"
#include "host/online/admission.h"
#include "host/online/online.h"
#include "host/online/packets.h"
#include "host/online/transfer.h"
#include "host/online/transport.h"
#include "host/platform/clock.h"
#include "host/platform/random.h"

#include <stdlib.h>

enum { SERVER, JOINER, SIDES, MAX_EVENTS = 512 };

struct queued {
    struct transport_event event;
    unsigned char bytes[MAX_MESSAGE_SIZE];
};

struct transport {
    int side;
};

static struct side {
    struct vg3_session *session;
    struct vg3_game *game;
    struct online *online;
    struct rollback *rollback;
    bool is_open[MAX_PEERS];
    struct queued events[MAX_EVENTS];
    int count, taken;
} sides[SIDES];

static uint64_t now;

uint64_t vg3_clock_milliseconds(void)
{
    return now;
}

int vg3_random_bytes(void *bytes, size_t size)
{
    memset(bytes, 7, size);
    return 0;
}

static void deliver(struct side *side, int kind, int peer, struct span message)
{
    if (side->count < MAX_EVENTS) {
        struct queued *queued = &side->events[side->count++];
        const size_t size = MIN(message.size, MAX_MESSAGE_SIZE);
        memcpy(queued->bytes, size ? message.bytes : (const void *)"", size);
        queued->event =
            (struct transport_event){kind, peer, .message = {queued->bytes, .size = size}};
    }
}

struct transport *vg3_transport_new(const struct online_options *options)
{
    struct transport *transport = malloc(sizeof *transport);
    transport->side = options->role == ONLINE_JOIN;
    if (transport->side == JOINER) {
        sides[JOINER].is_open[0] = false;
        deliver(&sides[SERVER], PEER_LOST, 0, (struct span){0});
        deliver(&sides[SERVER], PEER_CONNECTED, 0, (struct span){0});
        deliver(&sides[JOINER], PEER_CONNECTED, 0, (struct span){0});
    }
    return transport;
}

void vg3_transport_free(struct transport *transport)
{
    free(transport);
}

uint16_t vg3_transport_port(const struct transport *transport)
{
    (void)transport;
    return 1;
}

bool vg3_transport_poll(struct transport *transport, struct transport_event *event)
{
    struct side *side = &sides[transport->side];
    while (side->taken < side->count) {
        *event = side->events[side->taken++].event;
        if (side->is_open[event->peer] != (event->kind == PEER_CONNECTED)) {
            side->is_open[event->peer] = event->kind != PEER_LOST;
            return true;
        }
    }
    side->taken = side->count = 0;
    return false;
}

void vg3_transport_send(struct transport *transport, int peer, struct span message,
                        bool is_reliable)
{
    static struct packet packet;
    (void)is_reliable;
    if (message.size > MAX_MESSAGE_SIZE || !vg3_packet_read(&packet, message)) {
        abort();
    }
    if (peer == 0) {
        deliver(&sides[!transport->side], PEER_SENT, 0, message);
    }
}

void vg3_transport_flush(struct transport *transport)
{
    (void)transport;
}

void vg3_transport_close(struct transport *transport, int peer, bool is_at_once)
{
    (void)is_at_once;
    sides[transport->side].is_open[peer] = false;
}

bool vg3_transport_is_idle(const struct transport *transport)
{
    return !memchr(sides[transport->side].is_open, true, MAX_PEERS);
}

VGAG3_STRUCT(mover, (struct vg3_motion, motion));

static void mover_run(void *vgame, struct vg3_ofunc_object *objp)
{
    struct mover *mover = objp->ostruct;
    for (int player = 0; player < VGAG3_PLAYERS; player++) {
        mover->motion.vx = VGAG3_PIXEL * VG3_axis(vgame, player, "left", "right");
        VG3_move(vgame, objp, &mover->motion);
    }
}

static const struct vg3_ofunc_objfunc types[] = {
    {.oid = "mover", VGAG3_STATE(struct mover), .width = 4, .height = 4, .f_run = mover_run}};

VGAG3_PLUGIN(fuzz, VGAG3_TYPES(types))

static int start_level(struct vg3_game *game)
{
    return VG3_game_spawn(game, "mover", 0, 0) ? 0 : -1;
}

static void set_rollback(void *side, struct rollback *rollback)
{
    ((struct side *)side)->rollback = rollback;
}

static void shift_clock(void *side, int steps)
{
    (void)side, (void)steps;
}

static void notice(void *side, const char *text)
{
    (void)side, (void)text;
}

static void start_side(struct side *side, struct online_options options)
{
    static vg3_pluginfunc *const plugins[] = {vg3_plugin_fuzz, NULL};
    const struct vg3_config config = {.name = "fuzz", .plugins = plugins, .f_start = start_level};
    side->session =
        vg3_session_new(&(struct vg3_session_options){"fuzz", .headless = true, .shipped = true});
    side->game = vg3_session_make_game(side->session, &config);
    if (vg3_session_start(side->session) < 0 || vg3_session_begin(side->session) < 0 ||
        !(side->online = vg3_online_new(
              &(struct online_start){side->game, side->session, options, 0, UINT64_MAX, true,
                                     .hooks = {set_rollback, shift_clock, notice, side}}))) {
        abort();
    }
}

static void run_frame(struct side *side)
{
    if (vg3_online_state(side->online)->phase == ONLINE_OVER) {
        return;
    }
    vg3_online_receive(side->online);
    if (vg3_online_state(side->online)->phase == ONLINE_PLAYING &&
        (vg3_rollback_update(side->rollback, true) < 0 ||
         (vg3_rollback_may_step(side->rollback) && vg3_rollback_step(side->rollback, false) < 0))) {
        vg3_online_leave(side->online, true);
    }
    vg3_online_send(side->online);
}

/* Sends bytes as a snapshot or an answer, since the fuzzer would hardly make a zstd frame. */
static void deliver_packed(struct span bytes)
{
    struct transfer transfer = {0};
    vg3_transfer_add(&transfer, bytes);
    for (struct span piece; (piece = vg3_transfer_next_piece(&transfer, PIECE_SIZE)).size;) {
        unsigned char message[1 + PIECE_SIZE] = {PACKET_PIECE};
        memcpy(message + 1, piece.bytes, piece.size);
        deliver(&sides[JOINER], PEER_SENT, 0, (struct span){message, .size = 1 + piece.size});
    }
    free(transfer.queue.items);
}

/* The server's real snapshot with some bytes changed, in place of what the joiner was to get. */
static void deliver_changed_snapshot(struct span changes)
{
    struct buffer bytes = {0};
    if (sides[SERVER].rollback &&
        vg3_rollback_write_snapshot(sides[SERVER].rollback, &bytes) == 0) {
        while (changes.size >= 3) {
            const size_t at = (size_t)vg3_take_number(&changes, 2) % bytes.count;
            bytes.items[at] = (unsigned char)vg3_take_number(&changes, 1);
        }
        sides[JOINER].count = 0;
        deliver(&sides[JOINER], PEER_SENT, 0,
                (struct span){(const unsigned char[]){PACKET_WELCOME, 3, 1}, .size = 3});
        deliver_packed((struct span){bytes.items, .size = bytes.count});
    }
    free(bytes.items);
}

static void try_admission(struct span bytes)
{
    struct admission_server server;
    struct admission_client client;
    unsigned char reply[ADMISSION_SIZE];
    vg3_admission_serve(&server, "sesame");
    vg3_admission_join(&client, "sesame");
    if (vg3_admission_judge(&server, bytes, 1, now, reply) == ADMISSION_GRANTED) {
        abort();
    }
    vg3_admission_hear(&client, bytes);
}

static void act(int action, struct span bytes)
{
    struct side *side = &sides[action & 1];
    const int peer = side == &sides[SERVER] ? action >> 5 : 0;
    struct queued *last = side->count > 0 ? &side->events[side->count - 1] : NULL;
    switch (action >> 1 & 15) {
    case 0:
        deliver(side, bytes.size % 2 ? PEER_LOST : PEER_CONNECTED, peer, bytes);
        break;
    case 1:
        now += 100 * bytes.size;
        break;
    case 2:
        side->count = 0;
        break;
    case 3: /* a real packet is changed, and may come from another peer */
        for (; last && bytes.size >= 2; last->event.peer = peer) {
            const size_t at = (size_t)vg3_take_number(&bytes, 1);
            last->bytes[at] = (unsigned char)vg3_take_number(&bytes, 1);
        }
        break;
    case 4:
        deliver_packed(bytes);
        break;
    case 5:
        deliver_changed_snapshot(bytes);
        break;
    case 6:
        try_admission(bytes);
        break;
    case 7:
        vg3_online_leave(side->online, false);
        break;
    case 8:
    case 9:
    case 10:
        deliver(side, PEER_SENT, peer, bytes);
        break;
    default:
        for (int frame = 0; frame <= action >> 5; frame++, now += 16) {
            run_frame(&sides[(action + frame) & 1]);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct span input = {data, .size = size};
    const int setup = (int)vg3_take_number(&input, 1);
    now = 100000;
    start_side(&sides[SERVER],
               (struct online_options){ONLINE_SERVE, .players = 3, .wait_for = 1 + setup % 3});
    start_side(&sides[JOINER], (struct online_options){ONLINE_JOIN, .delay = setup >> 5});
    while (input.size > 0 && !input.failed) {
        const int action = (int)vg3_take_number(&input, 1);
        const size_t length = (action >> 1 & 15) > 10 ? 0 : (size_t)vg3_take_number(&input, 1);
        act(action, vg3_take_bytes(&input, MIN(length, input.size)));
    }
    for (struct side *side = sides; side < sides + SIDES; side++) {
        vg3_online_finish(side->online);
        VG3_game_free(side->game);
        vg3_session_free(side->session);
        side->count = side->taken = 0;
        memset(side->is_open, 0, sizeof side->is_open);
    }
    return 0;
}
