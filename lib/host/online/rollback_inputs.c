#include "host/online/rollback_inputs.h"

#include "host/input/strength.h"

#include <SDL.h>

enum { RING_SIZE = 2 * INPUT_WINDOW };

static uint32_t taps_of(const struct seat_input *seat)
{
    uint32_t taps;
    memcpy(&taps, seat->bytes + SHARE_SIZE, sizeof taps);
    return SDL_SwapLE32(taps);
}

static struct seat_input pack(const struct vg3_input *input, uint32_t taps)
{
    struct seat_input seat;
    vg3_share_pack(input, 0, seat.bytes);
    taps = SDL_SwapLE32(taps);
    memcpy(seat.bytes + SHARE_SIZE, &taps, sizeof taps);
    return seat;
}

struct seat_input vg3_seat_input_of(const struct vg3_input *input, uint32_t holding, bool is_paused)
{
    struct vg3_input own = *input;
    own.presence[0] = is_paused ? VGAG3_PAUSING : 0;
    return pack(&own, own.held[0] & ~holding);
}

static int within_world(int coordinate)
{
    return SDL_clamp(coordinate, -VGAG3_MAX_COORDINATE, VGAG3_MAX_COORDINATE);
}

static struct vg3_pointer within_range(struct vg3_pointer pointer, const struct vg3_config *config)
{
    if (!pointer.active) {
        return (struct vg3_pointer){0};
    }
    return (struct vg3_pointer){{within_world(pointer.world.x), within_world(pointer.world.y)},
                                {SDL_clamp(pointer.screen.x, 0, config->width - 1),
                                 SDL_clamp(pointer.screen.y, 0, config->height - 1)},
                                .active = 1};
}

void vg3_step_input_unpack(const struct step_input *packed, const struct vg3_config *config,
                           struct vg3_input *input)
{
    *input = (struct vg3_input){0};
    for (int seat = 0; seat < VGAG3_PLAYERS; seat++) {
        vg3_share_unpack(input, seat, packed->of_seat[seat].bytes);
        input->pressed[seat] &= input->held[seat];
        input->pointers[seat] = within_range(input->pointers[seat], config);
        for (int action = 0; action < VGAG3_MAX_ACTIONS; action++) {
            uint8_t *analog = &input->analog[seat][action];
            *analog = (uint8_t)MIN(*analog, VGAG3_FULL / STRENGTH_STEP);
        }
        input->presence[seat] =
            packed->seats >> seat & 1 ? VGAG3_ONLINE | (input->presence[seat] & VGAG3_PAUSING) : 0;
    }
    input->pointer_x = within_world(input->pointer_x);
    input->pointer_y = within_world(input->pointer_y);
}

unsigned int vg3_input_table_seats(const struct input_table *table, uint64_t step)
{
    const struct given_input *given = &table->ring[step % RING_SIZE];
    return given->step == step ? given->input.seats : 0;
}

void vg3_input_table_put(struct input_table *table, int seat, uint64_t step,
                         const struct seat_input *input)
{
    struct given_input *given = &table->ring[step % RING_SIZE];
    given->input.seats = vg3_input_table_seats(table, step) | 1U << seat;
    given->input.of_seat[seat] = *input;
    given->step = step;
}

const struct seat_input *vg3_input_table_get(const struct input_table *table, int seat,
                                             uint64_t step)
{
    return vg3_input_table_seats(table, step) >> seat & 1
               ? &table->ring[step % RING_SIZE].input.of_seat[seat]
               : NULL;
}

bool vg3_input_table_confirm(struct input_table *table, unsigned int seats)
{
    if (!(seats & 1) || seats & ~vg3_input_table_seats(table, table->confirmed)) {
        return false;
    }
    table->ring[table->confirmed++ % RING_SIZE].input.seats = seats;
    return true;
}

/* What is held, pushed or pointed at stays so. What happens in one step does not happen again. A
 * seat that is empty lets go of all. */
static struct seat_input guess_next(const struct seat_input *last, bool is_taken)
{
    static const struct seat_input idle;
    if (memcmp(last, &idle, sizeof idle) == 0) {
        return idle;
    }
    struct vg3_input input = {0};
    vg3_share_unpack(&input, 0, last->bytes);
    const uint32_t released = is_taken ? input.held[0] & taps_of(last) : input.held[0];
    if (!is_taken) {
        input = (struct vg3_input){0};
    }
    input.held[0] &= ~released;
    input.released[0] = released;
    input.pressed[0] = input.menu[0] = 0;
    return pack(&input, 0);
}

void vg3_input_table_advance(const struct input_table *table, uint64_t step,
                             struct step_input *input)
{
    input->seats =
        vg3_input_table_seats(table, step) | (step < table->confirmed ? 0 : input->seats);
    for (int seat = 0; seat < VGAG3_PLAYERS; seat++) {
        const struct seat_input *given = vg3_input_table_get(table, seat, step);
        input->of_seat[seat] =
            given ? *given : guess_next(&input->of_seat[seat], input->seats >> seat & 1);
    }
}
