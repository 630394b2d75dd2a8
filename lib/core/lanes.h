/* The vector code: 64 boxes of four bytes, tested against one box at once.
 *
 * It is written in the compiler's vector extensions, which become SSE2, NEON or WebAssembly SIMD.
 * -DVG3_NO_VECTORS gives plain loops, to check the results against. */
#ifndef VG3_LANES_H
#define VG3_LANES_H

#include <string.h>

#include "box.h"

enum { LANE_COUNT = 64, GROUP_SIZE = 16, GROUP_COUNT = LANE_COUNT / GROUP_SIZE, EDGE_COUNT = 4 };

/* A box on a grid of 256 by 256. */
struct small_box {
    uint32_t lo[2], hi[2];
};

/* A group is one cache line. High edges are stored upside down, so that for each of the four edges
 * "stored > limit" means a miss. */
struct lanes {
    _Alignas(64) int8_t edges[GROUP_COUNT][EDGE_COUNT][GROUP_SIZE];
};

/* Lanes are numbered so that lanes_overlapping can pack its result without moving any bits. */
static inline unsigned lane_group(unsigned lane)
{
    return lane >> 1 & 3;
}

static inline unsigned lane_byte(unsigned lane)
{
    const unsigned byte = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 7 - (lane >> 3) : lane >> 3;
    return (lane & 1) * 8 + byte;
}

static inline void lanes_set(struct lanes *lanes, unsigned lane, struct small_box box)
{
    int8_t(*edges)[GROUP_SIZE] = lanes->edges[lane_group(lane)];
    const unsigned byte = lane_byte(lane);
    edges[0][byte] = (int8_t)(box.lo[X] ^ 0x80);
    edges[1][byte] = (int8_t)(box.lo[Y] ^ 0x80);
    edges[2][byte] = (int8_t)(box.hi[X] ^ 0x7f);
    edges[3][byte] = (int8_t)(box.hi[Y] ^ 0x7f);
}

/* Gives a bit for each lane whose box overlaps `box`. */
ALWAYS_INLINE uint64_t lanes_overlapping(const struct lanes *lanes, struct small_box box)
{
    const uint32_t limits[EDGE_COUNT] = {box.hi[X] ^ 0x80, box.hi[Y] ^ 0x80, box.lo[X] ^ 0x7f,
                                         box.lo[Y] ^ 0x7f};
#ifdef VG3_NO_VECTORS
    uint64_t hits = 0;
    for (unsigned lane = 0; lane < LANE_COUNT; lane++) {
        bool miss = false;
        for (int edge = 0; edge < EDGE_COUNT; edge++) {
            miss |= lanes->edges[lane_group(lane)][edge][lane_byte(lane)] > (int8_t)limits[edge];
        }
        hits |= (uint64_t)!miss << lane;
    }
    return hits;
#else
    typedef int8_t bytes __attribute__((vector_size(GROUP_SIZE), may_alias));
    typedef uint32_t words __attribute__((vector_size(GROUP_SIZE)));
    typedef uint64_t halves __attribute__((vector_size(GROUP_SIZE)));

    bytes limit[EDGE_COUNT];
#pragma GCC unroll 4
    for (int edge = 0; edge < EDGE_COUNT; edge++) {
        limit[edge] = (bytes)((words){0} + limits[edge] * 0x01010101U);
    }
    bytes misses = {0};
#pragma GCC unroll 4
    for (int group = 0; group < GROUP_COUNT; group++) {
        const bytes *edges = (const bytes *)lanes->edges[group];
        misses |= ((edges[0] > limit[0]) | (edges[1] > limit[1]) | (edges[2] > limit[2]) |
                   (edges[3] > limit[3])) &
                  (int8_t)(1 << 2 * group);
    }
    return ~(((halves)misses)[0] | ((halves)misses)[1] << 1);
#endif
}

/* Gives the first of `boxes[from .. count-1]` that overlaps `box`, or `count`. */
static inline size_t first_overlapping(const struct box *boxes, size_t from, size_t count,
                                       struct box box)
{
#ifndef VG3_NO_VECTORS
    typedef int32_t edges __attribute__((vector_size(sizeof(struct box))));
    typedef uint64_t halves __attribute__((vector_size(sizeof(struct box))));

    const edges upside_down = {0, 0, -1, -1};
    const edges limit = (edges){box.hi[X], box.hi[Y], box.lo[X], box.lo[Y]} ^ upside_down;
#pragma GCC unroll 4
    for (; from < count; from++) {
        edges other;
        memcpy(&other, &boxes[from], sizeof other);
        const halves misses = (halves)((other ^ upside_down) > limit);
        if (UNLIKELY(!(misses[0] | misses[1]))) {
            break;
        }
    }
#else
    while (from < count && !box_overlaps(boxes[from], box)) {
        from++;
    }
#endif
    return from;
}

#endif
