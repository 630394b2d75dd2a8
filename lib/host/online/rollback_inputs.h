/* Each seat's input for each step, and guesses for what has not come. */
#ifndef VG3_HOST_ROLLBACK_INPUTS_H
#define VG3_HOST_ROLLBACK_INPUTS_H

#include "host/input/share.h"

#include <stdbool.h>

/* Input is kept for so many steps each way from the settled ones. */
enum { INPUT_WINDOW = 1024 };

/* One seat's input for one step. Any bytes are safe, and few change from step to step. It is a
 * share, and then a bit for each action that is held only because it was tapped. */
enum { SEAT_INPUT_SIZE = SHARE_SIZE + 4 };
struct seat_input {
    uint8_t bytes[SEAT_INPUT_SIZE];
};

/* All seats' input for one step. */
struct step_input {
    unsigned int seats; /* a bit for each that takes part */
    struct seat_input of_seat[VGAG3_PLAYERS];
};

/* All zero is an empty one. */
struct input_table {
    uint64_t confirmed; /* steps */
    struct given_input {
        uint64_t step;
        struct step_input input; /* its `seats` are those that have given one */
    } ring[2 * INPUT_WINDOW];
};

/* Makes a seat's input of player 0's share. `holding` has the actions that are still down. */
struct seat_input vg3_seat_input_of(const struct vg3_input *input, uint32_t holding,
                                    bool is_paused);

/* Writes the input that a step gets, with each value in the range that real devices give. */
void vg3_step_input_unpack(const struct step_input *packed, const struct vg3_config *config,
                           struct vg3_input *input);

/* The caller checks that the step is within the window, and not confirmed. */
void vg3_input_table_put(struct input_table *table, int seat, uint64_t step,
                         const struct seat_input *input);

/* Returns a bit for each seat that has input for a step. */
unsigned int vg3_input_table_seats(const struct input_table *table, uint64_t step);

const struct seat_input *vg3_input_table_get(const struct input_table *table, int seat,
                                             uint64_t step);

/* Confirms the next step, if those seats have input for it. */
bool vg3_input_table_confirm(struct input_table *table, unsigned int seats);

/* Turns the input of the step before `step` into that of `step`, with guesses for what is missing.
 */
void vg3_input_table_advance(const struct input_table *table, uint64_t step,
                             struct step_input *input);

#endif
