#include "host/input/share.h"

#include <stddef.h>
#include <string.h>

/* Each share has room for the mouse, which the input holds once. */
_Static_assert(offsetof(struct vg3_input, reserved) == VGAG3_PLAYERS * (SHARE_SIZE - 8) + 8,
               "add the new field of struct vg3_input to words_of, and raise SHARE_WORDS");

/* The mouse is mostly player 0's pointer, so it is stored as its difference from that. */
struct mouse_difference {
    uint32_t x, y;
};

struct share_words {
    void *at[SHARE_WORDS];
};

/* A new field goes at the end, so that older recordings keep their meaning. */
static struct share_words words_of(struct vg3_input *input, int player,
                                   struct mouse_difference *mouse)
{
    struct vg3_pointer *pointer = &input->pointers[player];
    return (struct share_words){
        {&input->held[player], &input->pressed[player], &input->released[player], &pointer->world.x,
         &pointer->world.y, &pointer->screen.x, &pointer->screen.y, &pointer->active, &mouse->x,
         &mouse->y, &input->menu[player], &input->presence[player]}};
}

void vg3_share_pack(const struct vg3_input *input, int player, uint8_t share[SHARE_SIZE])
{
    struct vg3_input copy = *input;
    struct mouse_difference mouse = {0};
    if (player == 0) {
        mouse.x = (uint32_t)(input->pointer_x ^ input->pointers[0].world.x);
        mouse.y = (uint32_t)(input->pointer_y ^ input->pointers[0].world.y);
    }
    memcpy(share, input->analog[player], VGAG3_MAX_ACTIONS);
    share += VGAG3_MAX_ACTIONS;
    const struct share_words words = words_of(&copy, player, &mouse);
    for (int i = 0; i < SHARE_WORDS; i++) {
        uint32_t word;
        memcpy(&word, words.at[i], sizeof word);
        for (int shift = 0; shift < 32; shift += 8) {
            *share++ = (uint8_t)(word >> shift);
        }
    }
}

void vg3_share_unpack(struct vg3_input *input, int player, const uint8_t share[SHARE_SIZE])
{
    struct mouse_difference mouse = {0};
    memcpy(input->analog[player], share, VGAG3_MAX_ACTIONS);
    share += VGAG3_MAX_ACTIONS;
    const struct share_words words = words_of(input, player, &mouse);
    for (int i = 0; i < SHARE_WORDS; i++) {
        uint32_t word = 0;
        for (int shift = 0; shift < 32; shift += 8) {
            word |= (uint32_t)*share++ << shift;
        }
        memcpy(words.at[i], &word, sizeof word);
    }
    if (player == 0) {
        input->pointer_x = (int32_t)mouse.x ^ input->pointers[0].world.x;
        input->pointer_y = (int32_t)mouse.y ^ input->pointers[0].world.y;
    }
}
