/* The order of drawing: by draw level, and then oldest first. */
#ifndef VG3_COMMON_DRAW_ORDER_H
#define VG3_COMMON_DRAW_ORDER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <vg3obj/objects.h>

/* Whether a type with this draw level is a backdrop or a HUD. */
static inline bool is_screen_level(int drawlevel)
{
    return drawlevel <= VGAG3_DRAW_BACKDROP || drawlevel >= VGAG3_DRAW_HUD;
}

/* A number that rises with the order of drawing. `age` is an id, or anything that rises with ids,
 * and is the key's lower half. */
static inline uint64_t draw_key(int drawlevel, uint32_t age)
{
    return (uint64_t)((uint32_t)(drawlevel ? drawlevel : 1) ^ 0x80000000U) << 32 | age;
}

/* Sorts the first `count` keys of an array that has room for twice as many. Returns the half of it
 * that holds the result.
 *
 * It is a radix sort, with a round only for the bytes in which the keys differ. Ages mostly come in
 * order, and then need none. */
static inline uint64_t *sort_draw_keys(uint64_t *keys, size_t count)
{
    uint64_t *spare = keys + count;
    uint64_t varying = 0;
    bool are_ages_sorted = true;
    for (size_t at = 1; at < count; at++) {
        varying |= keys[at] ^ keys[0];
        are_ages_sorted &= (uint32_t)keys[at - 1] <= (uint32_t)keys[at];
    }
    for (unsigned shift = are_ages_sorted ? 32 : 0; shift < 64; shift += 8) {
        if ((varying >> shift & 0xff) == 0) {
            continue;
        }
        uint32_t starts[257] = {0};
        for (size_t at = 0; at < count; at++) {
            starts[(keys[at] >> shift & 0xff) + 1]++;
        }
        for (size_t digit = 1; digit < 256; digit++) {
            starts[digit] += starts[digit - 1];
        }
        for (size_t at = 0; at < count; at++) {
            spare[starts[keys[at] >> shift & 0xff]++] = keys[at];
        }
        uint64_t *sorted = spare;
        spare = keys;
        keys = sorted;
    }
    return keys;
}

#endif
