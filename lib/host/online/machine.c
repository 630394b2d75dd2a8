#include "host/online/machine.h"

#include <SDL.h>
#include <stdarg.h>

void vg3_machine_note_failure(struct machine *machine)
{
    if (!machine->has_failed) {
        machine->has_failed = true;
        machine->failure = vg3_save_error();
    }
}

void vg3_machine_notify(const struct machine *machine, const char *format, ...)
{
    char text[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    machine->start.hooks.f_notice(machine->start.hooks.context, text);
}

struct rollback_progress vg3_machine_progress(const struct machine *machine)
{
    return machine->rollback ? vg3_rollback_progress(machine->rollback)
                             : (struct rollback_progress){0};
}

void vg3_machine_stop_game(struct machine *machine)
{
    if (!machine->rollback) {
        return;
    }
    if (vg3_rollback_stop(machine->rollback) < 0) {
        vg3_machine_note_failure(machine);
    }
    machine->start.hooks.f_set_rollback(machine->start.hooks.context, NULL);
    vg3_rollback_free(machine->rollback);
    machine->rollback = NULL;
    machine->digests.count = machine->unsent_digests = 0;
}

int vg3_machine_start_game(struct machine *machine, struct span snapshot)
{
    const struct online_start *start = &machine->start;
    vg3_machine_stop_game(machine);
    machine->rollback = vg3_rollback_new(&(struct rollback_start){
        start->game, start->session, machine->state.seat, start->options.delay, snapshot});
    if (!machine->rollback) {
        return -1;
    }
    start->hooks.f_set_rollback(start->hooks.context, machine->rollback);
    machine->state.phase = ONLINE_PLAYING;
    return 0;
}

void vg3_machine_collect_digests(struct machine *machine)
{
    struct digests *digests = &machine->digests;
    for (struct step_digest digest;
         machine->rollback && vg3_rollback_take_digest(machine->rollback, &digest);) {
        if (digests->count == MAX_DIGESTS) {
            memmove(digests->items, digests->items + 1, (size_t)--digests->count * sizeof digest);
        }
        digests->items[digests->count++] = digest;
        machine->unsent_digests = MIN(machine->unsent_digests + 1, MAX_DIGESTS);
    }
}

static void send_outgoing(struct machine *machine, const struct link *link, bool is_reliable)
{
    machine->bytes.count = 0; /* it has room for any packet */
    vg3_packet_write(&machine->outgoing, &machine->bytes);
    vg3_transport_send(machine->transport, link->peer,
                       (struct span){machine->bytes.items, .size = machine->bytes.count},
                       is_reliable);
}

void vg3_link_send(struct machine *machine, const struct link *link)
{
    send_outgoing(machine, link, machine->outgoing.kind < PACKET_STATUS);
}

void vg3_link_send_status(struct machine *machine, struct link *link, struct status status)
{
    const struct rollback_progress progress = vg3_machine_progress(machine);
    const int64_t lead = (int64_t)progress.run - (int64_t)link->status.run;
    status.number = ++link->statuses_sent;
    status.run = progress.run;
    status.confirmed = progress.confirmed;
    status.lead = (int)SDL_clamp(lead, INT8_MIN, INT8_MAX);
    machine->outgoing.kind = PACKET_STATUS;
    machine->outgoing.status = status;
    vg3_link_send(machine, link);
}

void vg3_link_send_inputs(struct machine *machine, const struct link *link, int seat,
                          uint64_t first, uint64_t end)
{
    end = MIN(end, machine->start.frames);
    if (first >= end) {
        return;
    }
    struct inputs *inputs = &machine->outgoing.inputs;
    machine->outgoing.kind = PACKET_INPUTS;
    inputs->seat = seat;
    inputs->first = first;
    inputs->count = (int)MIN(end - first, MAX_INPUTS);
    for (int i = 0; i < inputs->count; i++) {
        const struct seat_input *input =
            vg3_rollback_input(machine->rollback, seat, first + (uint64_t)i);
        inputs->is_absent[i] = !input;
        inputs->items[i] = input ? *input : (struct seat_input){0};
    }
    vg3_link_send(machine, link);
}

static void send_last_digests(struct machine *machine, const struct link *link, int count,
                              bool is_reliable)
{
    if (count > 0) {
        const struct digests *all = &machine->digests;
        machine->outgoing.kind = PACKET_DIGESTS;
        machine->outgoing.digests.count = count;
        memcpy(machine->outgoing.digests.items, all->items + all->count - count,
               (size_t)count * sizeof *all->items);
        send_outgoing(machine, link, is_reliable);
    }
}

void vg3_link_send_digests(struct machine *machine, const struct link *link)
{
    send_last_digests(machine, link, machine->unsent_digests, false);
}

void vg3_link_send_bye(struct machine *machine, struct link *link, const struct bye *bye)
{
    if (link->has_sent_bye) {
        return;
    }
    link->has_sent_bye = true;
    if (bye->reason != BYE_REFUSED) {
        vg3_machine_collect_digests(machine);
        send_last_digests(machine, link, machine->digests.count, true);
    }
    machine->outgoing.kind = PACKET_BYE;
    machine->outgoing.bye = *bye;
    vg3_link_send(machine, link);
}

/* An error's text stays here, as it may name this machine's files. */
struct bye vg3_machine_bye(const struct machine *machine)
{
    const enum bye_reason failure =
        machine->failure.errnum == EILSEQ ? BYE_WORLDS_DIFFER : BYE_FAILED;
    return (struct bye){machine->has_failed ? failure : BYE_LEFT,
                        .steps =
                            MIN(vg3_machine_progress(machine).confirmed, machine->start.frames)};
}

bool vg3_link_take_status(struct link *link, const struct status *status)
{
    const bool is_newer = status->number > link->status.number;
    if (is_newer) {
        link->status = *status;
    }
    return is_newer;
}

void vg3_machine_take_digests(const struct machine *machine, int seat,
                              const struct digests *digests)
{
    for (int i = 0; machine->rollback && i < digests->count; i++) {
        vg3_rollback_give_digest(machine->rollback, seat, &digests->items[i]);
    }
}
