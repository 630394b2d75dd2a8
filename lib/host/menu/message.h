/* All that menus and settings tell the world: one word of `struct vg3_input` for each player and
 * step, or 0. Recordings depend on these numbers. */
#ifndef VG3_HOST_MESSAGE_H
#define VG3_HOST_MESSAGE_H

#include <stdint.h>

enum message_kind {
    MESSAGE_SETTING = 1,   /* the config's setting `index` is `value` above its minimum */
    MESSAGE_SELECT,        /* the world's menu `index` has its row `value` selected */
    MESSAGE_CANCEL,        /* the world's menu `index` is left */
    MESSAGE_CHOOSE,        /* the item `value` of the menu `index`, by way of the world's menu */
    MESSAGE_CHOOSE_PAUSED, /* the same, by way of the pause menu */
};

struct message {
    enum message_kind kind;
    int index, value;
};

enum { MESSAGE_VALUE_BITS = 21, MESSAGE_INDEX_BITS = 8 };

static inline uint32_t pack_message(enum message_kind kind, int index, int value)
{
    return ((uint32_t)kind << MESSAGE_INDEX_BITS | (uint32_t)index) << MESSAGE_VALUE_BITS |
           (uint32_t)value;
}

/* The word may come from a file or from another machine, so check each part before using it. */
static inline struct message unpack_message(uint32_t word)
{
    return (struct message){(enum message_kind)(word >> (MESSAGE_VALUE_BITS + MESSAGE_INDEX_BITS)),
                            (int)(word >> MESSAGE_VALUE_BITS & ((1U << MESSAGE_INDEX_BITS) - 1)),
                            (int)(word & ((1U << MESSAGE_VALUE_BITS) - 1))};
}

#endif
