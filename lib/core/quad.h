/* A box as one vector: left, top, right, bottom.
 *
 * This and lanes.h are all the vector code. They are written in the compiler's vector extensions,
 * which become SSE2, NEON, WebAssembly SIMD, or plain integer code where there is none of those. */
#ifndef VG3_QUAD_H
#define VG3_QUAD_H

#include <string.h>

#include "box.h"

/* Vectors are only passed to functions that are always inlined, so no calling convention matters.
 */
#pragma GCC diagnostic ignored "-Wpsabi"

typedef int32_t quad __attribute__((vector_size(16)));
typedef uint32_t unsigned_quad __attribute__((vector_size(16)));
typedef uint64_t halves __attribute__((vector_size(16)));

#if defined(__clang__) || __GNUC__ >= 12
#define SHUFFLED(vector, ...) __builtin_shufflevector(vector, vector, __VA_ARGS__)
#else
#define SHUFFLED(vector, ...) __builtin_shuffle(vector, (__typeof__(vector)){__VA_ARGS__})
#endif

/* These two take any four ints. */
ALWAYS_INLINE quad quad_at(const void *ints)
{
    quad edges;
    memcpy(&edges, ints, sizeof edges);
    return edges;
}

ALWAYS_INLINE void quad_store(void *ints, quad edges)
{
    memcpy(ints, &edges, sizeof edges);
}

ALWAYS_INLINE quad quad_of(struct box box)
{
    return (quad){box.lo[X], box.lo[Y], box.hi[X], box.hi[Y]};
}

ALWAYS_INLINE struct box box_of_quad(quad edges)
{
    struct box box;
    quad_store(&box, edges);
    return box;
}

/* The first two of four, twice. */
ALWAYS_INLINE quad quad_corner(quad fields)
{
    return SHUFFLED(fields, 0, 1, 0, 1);
}

/* Wraps around rather than overflow, as its operands may not have been checked yet. */
ALWAYS_INLINE quad quad_sum(quad a, quad b)
{
    return (quad)((unsigned_quad)a + (unsigned_quad)b);
}

ALWAYS_INLINE quad quad_of_rect(const struct vg3_rect *rect)
{
    const quad fields = quad_at(rect);
    return quad_sum(quad_corner(fields),
                    quad_sum(fields, (quad){0, 0, -1, -1}) & (quad){0, 0, -1, -1});
}

ALWAYS_INLINE void quad_store_rect(struct vg3_rect *rect, quad box)
{
    quad_store(rect, box - ((quad_corner(box) - 1) & (quad){0, 0, -1, -1}));
}

ALWAYS_INLINE quad quad_twice(int32_t x, int32_t y)
{
    return quad_corner((quad){x, y, 0, 0});
}

/* The offset of a step that strikes a side. */
ALWAYS_INLINE quad quad_step(int side)
{
    static const quad steps[] = {{1, 0, 1, 0}, {-1, 0, -1, 0}, {0, 1, 0, 1}, {0, -1, 0, -1}};
    return steps[__builtin_ctz((unsigned)side)];
}

ALWAYS_INLINE bool quad_any(quad bits)
{
    return ((halves)(bits | SHUFFLED(bits, 2, 3, 2, 3)))[0] != 0;
}

/* The box around a box and its copy at an offset of x, y, x, y. */
ALWAYS_INLINE quad quad_swept(quad box, quad offset)
{
    return box + (offset & ((offset >> 31) ^ (quad){0, 0, -1, -1}));
}

/* Has bits set unless a box is within half of the limits, from where no move can reach them. */
ALWAYS_INLINE quad quad_near_limits(quad box)
{
    return quad_sum(box, (quad){0} + VGAG3_MAX_COORDINATE / 2) & -VGAG3_MAX_COORDINATE;
}

/* With its high edges upside down, a box misses another if any edge exceeds this. */
ALWAYS_INLINE quad quad_limits(quad box)
{
    return SHUFFLED(box, 2, 3, 0, 1) ^ (quad) { 0, 0, -1, -1 };
}

ALWAYS_INLINE quad quad_misses(const struct box *box, quad limits)
{
    return (quad_at(box) ^ (quad){0, 0, -1, -1}) > limits;
}

ALWAYS_INLINE bool quad_overlaps(const struct box *box, quad other)
{
    return !quad_any(quad_misses(box, quad_limits(other)));
}

#endif
