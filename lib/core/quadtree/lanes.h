/* 64 boxes of four bytes, tested against one box at once. Each lies in a SIMD lane, and a set of
 * lanes is 64 bits. */
#ifndef VG3_LANES_H
#define VG3_LANES_H

#include "core/base/vec4.h"

enum { LANE_COUNT = 64, GROUP_SIZE = 16, GROUP_COUNT = LANE_COUNT / GROUP_SIZE, EDGE_COUNT = 4 };

/* Sixteen boxes on a grid of 256 by 256, in one cache line. As with vec4_misses, the bits of the
 * right and bottom edges are inverted; and all edges are shifted to be signed, as SSE2 compares. */
struct lane_group {
    _Alignas(64) int8_t edges[EDGE_COUNT][GROUP_SIZE];
};

#define LANE_CODE ((vec4){0x80, 0x80, 0x7f, 0x7f})

/* A lane's bit in a set, and the reverse. The order lets lanes_overlapping pack its result without
 * moving any bits. */
static inline unsigned bit_of_lane(unsigned lane)
{
    const unsigned byte = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? ~lane & 7 : lane & 7;
    return byte * 8 + (lane >> 3);
}

static inline unsigned first_lane(uint64_t set)
{
    const unsigned bit = (unsigned)__builtin_ctzll(set);
    return (bit & 7) * 8 + (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 7 - (bit >> 3) : bit >> 3);
}

/* Lane 64 is the first of the next four groups, and so on. */
ALWAYS_INLINE void lanes_set(struct lane_group *groups, uint32_t lane, vec4 units)
{
    int8_t(*edges)[GROUP_SIZE] = groups[lane / GROUP_SIZE].edges;
    const halves coded = (halves)(units ^ LANE_CODE);
#pragma GCC unroll 4
    for (size_t edge = 0; edge < EDGE_COUNT; edge++) {
        const bool is_upper = edge % 2 != (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
        edges[edge][lane % GROUP_SIZE] = (int8_t)(coded[edge / 2] >> 32 * is_upper);
    }
}

/* Returns the set of those among 64 lanes that overlap a box. */
ALWAYS_INLINE uint64_t lanes_overlapping(const struct lane_group *groups, vec4 units)
{
    typedef int8_t bytes __attribute__((vector_size(GROUP_SIZE), may_alias));
    typedef uint16_t words __attribute__((vector_size(GROUP_SIZE)));

    /* Each edge's byte goes to a whole word, then to a whole quarter, then to a whole vector. */
    const words doubled = (words)(units ^ SHUFFLED(LANE_CODE, 2, 3, 0, 1)) * 0x0101;
    enum { LOW = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ };
    const vec4 limits =
        (vec4)SHUFFLED(doubled, LOW, LOW, LOW + 2, LOW + 2, LOW + 4, LOW + 4, LOW + 6, LOW + 6);
    const bytes right = (bytes)SHUFFLED(limits, 2, 2, 2, 2);
    const bytes bottom = (bytes)SHUFFLED(limits, 3, 3, 3, 3);
    const bytes left = (bytes)SHUFFLED(limits, 0, 0, 0, 0);
    const bytes top = (bytes)SHUFFLED(limits, 1, 1, 1, 1);
    bytes misses = {0};
#pragma GCC unroll 4
    for (size_t group = 0; group < GROUP_COUNT; group++) {
        const bytes *edges = (const bytes *)groups + group * EDGE_COUNT;
        misses |=
            ((edges[0] > right) | (edges[1] > bottom) | (edges[2] > left) | (edges[3] > top)) &
            (int8_t)(1 << 2 * group);
    }
    return ~(((halves)misses)[0] | ((halves)misses)[1] << 1);
}

#endif
