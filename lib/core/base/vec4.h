/* A box as one vector: left, top, right, bottom.
 *
 * All vector code is written in the compiler's vector extensions, which become SSE2, NEON,
 * WebAssembly SIMD, or plain integer code where there is none of those. */
#ifndef VG3_VEC4_H
#define VG3_VEC4_H

#include <string.h>

#include "core/base/box.h"

/* Vectors are only passed to functions that are always inlined, so no calling convention matters.
 */
#pragma GCC diagnostic ignored "-Wpsabi"

typedef int32_t vec4 __attribute__((vector_size(16)));
typedef uint32_t unsigned_vec4 __attribute__((vector_size(16)));
typedef uint64_t halves __attribute__((vector_size(16)));

#if defined(__clang__) || __GNUC__ >= 12
#define MIXED(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define MIXED(a, b, ...) __builtin_shuffle(a, b, (__typeof__(a)){__VA_ARGS__})
#endif
#define SHUFFLED(vector, ...) MIXED(vector, vector, __VA_ARGS__)

/* These two take any four ints. */
ALWAYS_INLINE vec4 vec4_load(const void *ints)
{
    vec4 edges;
    memcpy(&edges, ints, sizeof edges);
    return edges;
}

ALWAYS_INLINE void vec4_store(void *ints, vec4 edges)
{
    memcpy(ints, &edges, sizeof edges);
}

ALWAYS_INLINE vec4 vec4_of(struct box box)
{
    return (vec4){box.lo[X], box.lo[Y], box.hi[X], box.hi[Y]};
}

ALWAYS_INLINE struct box box_of_vec4(vec4 edges)
{
    struct box box;
    vec4_store(&box, edges);
    return box;
}

/* Turns a, b, c, d into a, b, a, b. */
ALWAYS_INLINE vec4 vec4_corner(vec4 fields)
{
    return SHUFFLED(fields, 0, 1, 0, 1);
}

/* Wraps around rather than overflow, as its operands may not have been checked yet. */
ALWAYS_INLINE vec4 vec4_sum(vec4 a, vec4 b)
{
    return (vec4)((unsigned_vec4)a + (unsigned_vec4)b);
}

ALWAYS_INLINE vec4 vec4_of_rect(const struct vg3_rect *rect)
{
    const vec4 fields = vec4_load(rect);
    return vec4_sum(vec4_corner(fields),
                    vec4_sum(fields, (vec4){0, 0, -1, -1}) & (vec4){0, 0, -1, -1});
}

/* A box as x, y, w, h. */
ALWAYS_INLINE vec4 vec4_rect_of(vec4 box)
{
    return box - ((vec4_corner(box) - 1) & (vec4){0, 0, -1, -1});
}

ALWAYS_INLINE void vec4_store_rect(struct vg3_rect *rect, vec4 box)
{
    vec4_store(rect, vec4_rect_of(box));
}

/* What is added to a box to shift it by x and y. */
ALWAYS_INLINE vec4 vec4_offset(int32_t x, int32_t y)
{
    return vec4_corner((vec4){x, y, 0, 0});
}

/* The offset of a step that strikes a side. */
ALWAYS_INLINE vec4 vec4_step(int side)
{
    static const vec4 steps[] = {{1, 0, 1, 0}, {-1, 0, -1, 0}, {0, 1, 0, 1}, {0, -1, 0, -1}};
    return steps[__builtin_ctz((unsigned)side)];
}

ALWAYS_INLINE bool vec4_any(vec4 bits)
{
    return ((halves)(bits | SHUFFLED(bits, 2, 3, 2, 3)))[0] != 0;
}

/* The results of a comparison, as bits 0 to 3. x86 has one instruction for that. */
ALWAYS_INLINE unsigned vec4_true_bits(vec4 results)
{
#ifdef __SSE2__
    typedef float floats __attribute__((vector_size(16)));
    return (unsigned)__builtin_ia32_movmskps((floats)results);
#else
    const vec4 bits = results & (vec4){1, 2, 4, 8};
    const vec4 folded = bits | SHUFFLED(bits, 2, 3, 2, 3);
    return (unsigned)(folded[0] | folded[1]);
#endif
}

ALWAYS_INLINE bool vec4_any_true(vec4 results)
{
#ifdef __SSE2__
    return vec4_true_bits(results) != 0;
#else
    return vec4_any(results);
#endif
}

/* The least and the greatest number for each lane, in a form that one comparison tests. */
struct vec4_range {
    vec4 bias, limits;
};

ALWAYS_INLINE struct vec4_range vec4_range_of(vec4 least, vec4 most)
{
    const vec4 bias = (vec4)((unsigned_vec4){0} + (uint32_t)INT32_MIN - (unsigned_vec4)least);
    return (struct vec4_range){bias, vec4_sum(most, bias)};
}

ALWAYS_INLINE vec4 vec4_outside(vec4 numbers, struct vec4_range range)
{
    return vec4_sum(numbers, range.bias) > range.limits;
}

/* A box as x, y, w - 1, h - 1. */
ALWAYS_INLINE vec4 vec4_corner_and_reach(vec4 box)
{
    return box - MIXED((vec4){0}, box, 0, 1, 4, 5);
}

/* The box around a box and its copy at an offset of x, y, x, y. */
ALWAYS_INLINE vec4 vec4_swept(vec4 box, vec4 offset)
{
    return box + (offset & ((offset >> 31) ^ (vec4){0, 0, -1, -1}));
}

/* Has bits set unless a box is within half of the limits, from where no move can reach them. */
ALWAYS_INLINE vec4 vec4_near_limits(vec4 box)
{
    return vec4_sum(box, (vec4){0} + VGAG3_MAX_COORDINATE / 2) & -VGAG3_MAX_COORDINATE;
}

/* What vec4_misses compares with. Inverting the bits of the right and bottom edges reverses their
 * order, so that one "greater than" tests all four edges. */
ALWAYS_INLINE vec4 vec4_limits(vec4 box)
{
    return SHUFFLED(box, 2, 3, 0, 1) ^ (vec4) { 0, 0, -1, -1 };
}

/* Has bits set unless a box overlaps the one that `limits` was made from. */
ALWAYS_INLINE vec4 vec4_misses(const struct box *box, vec4 limits)
{
    return (vec4_load(box) ^ (vec4){0, 0, -1, -1}) > limits;
}

ALWAYS_INLINE bool vec4_overlaps(const struct box *box, vec4 other)
{
    return !vec4_any_true(vec4_misses(box, vec4_limits(other)));
}

#endif
