#include "host/online/packets.h"

#include "host/base/utf8.h"
#include "host/online/transport.h"

/* Each input is written as its difference from the one before, or at first from zero. A byte says
 * what follows, and has a count in its low bits. */
enum {
    OP_REPEAT = 0x00, /* the same input, count + 1 times */
    OP_ABSENT = 0x40, /* no input, count + 1 times */
    OP_CHANGE = 0x80, /* one input, which differs in `count` bytes: each a position and a value */
    MAX_RUN = 0x40
};

_Static_assert(SEAT_INPUT_SIZE < 0x80, "a count of changed bytes has seven bits");

/* Another machine's text goes to the terminal, where control characters are commands. */
static void read_text(struct span *bytes, char *text, size_t room)
{
    size_t used = 0;
    for (const char *at = vg3_take_text(bytes); *at;) {
        const char *start = at;
        const uint32_t code = utf8_next(&at);
        const bool is_printable =
            code >= ' ' && (code < 0x7f || code >= 0xa0) && code != BAD_CHARACTER;
        const size_t length = is_printable ? (size_t)(at - start) : 1;
        if (used + length >= room) {
            break;
        }
        memcpy(text + used, is_printable ? start : "?", length);
        used += length;
    }
    text[used] = '\0';
}

static int read_at_most(struct span *bytes, int most)
{
    const int number = (int)vg3_take_number(bytes, 1);
    bytes->failed |= number > most;
    return MIN(number, most);
}

static void read_hello(struct span *bytes, struct hello *hello)
{
    hello->player = vg3_take_number(bytes, 8);
    for (int i = 0; i < IDENTITY_PARTS; i++) {
        struct identity_part *part = &hello->identity.parts[i];
        part->value = vg3_take_number(bytes, 8);
        read_text(bytes, part->text, sizeof part->text);
    }
}

static void write_hello(struct buffer *out, const struct hello *hello)
{
    vg3_put_number(out, hello->player, 8);
    for (int i = 0; i < IDENTITY_PARTS; i++) {
        vg3_put_number(out, hello->identity.parts[i].value, 8);
        vg3_put_text(out, hello->identity.parts[i].text);
    }
}

static void read_status(struct span *bytes, struct status *status)
{
    status->number = (uint32_t)vg3_take_number(bytes, 4);
    status->run = vg3_take_number(bytes, 4);
    status->confirmed = vg3_take_number(bytes, 4);
    status->lead = (int)vg3_take_number(bytes, 1) + INT8_MIN;
    for (int i = 0; i < VGAG3_PLAYERS; i++) {
        status->have[i] = status->confirmed + vg3_take_number(bytes, 1);
    }
    status->pieces = (uint32_t)vg3_take_number(bytes, 4);
    status->state = (uint8_t)vg3_take_number(bytes, 1);
}

static void write_status(struct buffer *out, const struct status *status)
{
    vg3_put_number(out, status->number, 4);
    vg3_put_number(out, status->run, 4);
    vg3_put_number(out, status->confirmed, 4);
    vg3_put_number(out, (uint64_t)(MIN(MAX(status->lead, INT8_MIN), INT8_MAX) - INT8_MIN), 1);
    for (int i = 0; i < VGAG3_PLAYERS; i++) {
        const uint64_t beyond = MAX(status->have[i], status->confirmed) - status->confirmed;
        vg3_put_number(out, MIN(beyond, UINT8_MAX), 1);
    }
    vg3_put_number(out, status->pieces, 4);
    vg3_put_number(out, status->state, 1);
}

static void read_inputs(struct span *bytes, struct inputs *inputs)
{
    inputs->seat = read_at_most(bytes, VGAG3_PLAYERS - 1);
    inputs->first = vg3_take_number(bytes, 4);
    inputs->count = 0;
    struct seat_input input = {0};
    while (bytes->size > 0 && !bytes->failed) {
        const int op = (int)vg3_take_number(bytes, 1);
        for (int changes = op - OP_CHANGE; changes > 0; changes--) {
            const int at = read_at_most(bytes, SEAT_INPUT_SIZE - 1);
            input.bytes[at] = (uint8_t)vg3_take_number(bytes, 1);
        }
        int run = op >= OP_CHANGE ? 1 : op % MAX_RUN + 1;
        bytes->failed |= run > MAX_INPUTS - inputs->count;
        for (; run > 0 && !bytes->failed; run--, inputs->count++) {
            inputs->is_absent[inputs->count] = op >= OP_ABSENT && op < OP_CHANGE;
            inputs->items[inputs->count] = input;
        }
    }
}

/* Returns how many inputs from `at` on are absent, or else equal to `last`. */
static int run_length(const struct inputs *inputs, int at, const struct seat_input *last)
{
    int end = at;
    while (end < MIN(inputs->count, at + MAX_RUN) &&
           inputs->is_absent[end] == inputs->is_absent[at] &&
           (inputs->is_absent[at] || memcmp(&inputs->items[end], last, sizeof *last) == 0)) {
        end++;
    }
    return end - at;
}

static void write_inputs(struct buffer *out, const struct inputs *inputs, size_t limit)
{
    vg3_put_number(out, (uint64_t)inputs->seat, 1);
    vg3_put_number(out, inputs->first, 4);
    struct seat_input last = {0};
    for (int at = 0; at < inputs->count;) {
        uint8_t code[1 + 2 * SEAT_INPUT_SIZE];
        size_t size = 1;
        const int run = run_length(inputs, at, &last);
        if (run > 0) {
            code[0] = (uint8_t)((inputs->is_absent[at] ? OP_ABSENT : OP_REPEAT) + run - 1);
        } else {
            for (int i = 0; i < SEAT_INPUT_SIZE; i++) {
                if (inputs->items[at].bytes[i] != last.bytes[i]) {
                    code[size++] = (uint8_t)i;
                    code[size++] = inputs->items[at].bytes[i];
                }
            }
            code[0] = (uint8_t)(OP_CHANGE + size / 2);
            last = inputs->items[at];
        }
        if (out->count + size > limit) {
            return;
        }
        vg3_buffer_add(out, code, size);
        at += MAX(run, 1);
    }
}

static void read_digests(struct span *bytes, struct digests *digests)
{
    digests->count = read_at_most(bytes, MAX_DIGESTS);
    for (int i = 0; i < digests->count; i++) {
        struct step_digest *item = &digests->items[i];
        item->steps = vg3_take_number(bytes, 4);
        item->digest.hash = vg3_take_number(bytes, 8);
        item->digest.by_instance = (uint32_t)vg3_take_number(bytes, 4);
        item->digest.by_field = (uint32_t)vg3_take_number(bytes, 4);
        item->digest.is_quick = read_at_most(bytes, 1);
    }
}

static void write_digests(struct buffer *out, const struct digests *digests)
{
    vg3_put_number(out, (uint64_t)digests->count, 1);
    for (int i = 0; i < digests->count; i++) {
        const struct step_digest *item = &digests->items[i];
        vg3_put_number(out, item->steps, 4);
        vg3_put_number(out, item->digest.hash, 8);
        vg3_put_number(out, item->digest.by_instance, 4);
        vg3_put_number(out, item->digest.by_field, 4);
        vg3_put_number(out, item->digest.is_quick != 0, 1);
    }
}

bool vg3_packet_read(struct packet *packet, struct span bytes)
{
    packet->kind = (enum packet_kind)read_at_most(&bytes, PACKET_DIGESTS);
    switch (packet->kind) {
    case PACKET_HELLO:
        read_hello(&bytes, &packet->hello);
        break;
    case PACKET_BYE:
        packet->bye.reason = (enum bye_reason)read_at_most(&bytes, BYE_WORLDS_DIFFER);
        packet->bye.steps = vg3_take_number(&bytes, 4);
        read_text(&bytes, packet->bye.text, sizeof packet->bye.text);
        break;
    case PACKET_WELCOME:
        packet->welcome.players = read_at_most(&bytes, VGAG3_PLAYERS);
        packet->welcome.seat = read_at_most(&bytes, packet->welcome.players - 1);
        bytes.failed |= packet->welcome.seat < 1;
        break;
    case PACKET_PIECE:
        packet->piece = vg3_take_bytes(&bytes, MIN(bytes.size, PIECE_SIZE));
        break;
    case PACKET_STATUS:
        read_status(&bytes, &packet->status);
        break;
    case PACKET_INPUTS:
        read_inputs(&bytes, &packet->inputs);
        break;
    case PACKET_DIGESTS:
        read_digests(&bytes, &packet->digests);
        break;
    default:
        return false;
    }
    return !bytes.failed && bytes.size == 0;
}

void vg3_packet_write(const struct packet *packet, struct buffer *out)
{
    const size_t limit = out->count + MAX_MESSAGE_SIZE;
    vg3_put_number(out, packet->kind, 1);
    switch (packet->kind) {
    case PACKET_HELLO:
        write_hello(out, &packet->hello);
        break;
    case PACKET_BYE:
        vg3_put_number(out, packet->bye.reason, 1);
        vg3_put_number(out, packet->bye.steps, 4);
        vg3_put_text(out, packet->bye.text);
        break;
    case PACKET_WELCOME:
        vg3_put_number(out, (uint64_t)packet->welcome.players, 1);
        vg3_put_number(out, (uint64_t)packet->welcome.seat, 1);
        break;
    case PACKET_PIECE:
        vg3_buffer_add(out, packet->piece.bytes, packet->piece.size);
        break;
    case PACKET_STATUS:
        write_status(out, &packet->status);
        break;
    case PACKET_INPUTS:
        write_inputs(out, &packet->inputs, limit);
        break;
    case PACKET_DIGESTS:
        write_digests(out, &packet->digests);
        break;
    }
}
