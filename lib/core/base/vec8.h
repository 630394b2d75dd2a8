/* Eight numbers of 16 bits as one vector, in the same extensions as vec4.h. A comparison gives a
 * mask: all bits set in the lanes where it holds. */
#ifndef VG3_VEC8_H
#define VG3_VEC8_H

#include "core/base/vec4.h"

enum { VEC8_LANES = 8 };

typedef int16_t vec8 __attribute__((vector_size(2 * VEC8_LANES)));
typedef uint16_t unsigned_vec8 __attribute__((vector_size(2 * VEC8_LANES)));

ALWAYS_INLINE vec8 vec8_load(const int16_t *numbers)
{
    vec8 lanes;
    memcpy(&lanes, numbers, sizeof lanes);
    return lanes;
}

ALWAYS_INLINE void vec8_store(int16_t *numbers, vec8 lanes)
{
    memcpy(numbers, &lanes, sizeof lanes);
}

ALWAYS_INLINE vec8 vec8_all(int16_t number)
{
    return (vec8){0} + number;
}

/* Compilers make one instruction of each of these two loops. */
ALWAYS_INLINE vec8 vec8_min(vec8 a, vec8 b)
{
    for (int lane = 0; lane < VEC8_LANES; lane++) {
        a[lane] = (int16_t)MIN(a[lane], b[lane]);
    }
    return a;
}

ALWAYS_INLINE vec8 vec8_max(vec8 a, vec8 b)
{
    for (int lane = 0; lane < VEC8_LANES; lane++) {
        a[lane] = (int16_t)MAX(a[lane], b[lane]);
    }
    return a;
}

/* a * b / 65536, rounded down. These are no loops, as GCC 12 miscompiles such a one where the
 * processor has no vectors. Nor does it find x86's instruction by itself. */
ALWAYS_INLINE vec8 vec8_high_product(vec8 a, vec8 b)
{
#ifdef __SSE2__
    return __builtin_ia32_pmulhw128(a, b);
#else
    typedef int32_t wide __attribute__((vector_size(4 * VEC8_LANES)));
    return __builtin_convertvector(
        __builtin_convertvector(a, wide) * __builtin_convertvector(b, wide) >> 16, vec8);
#endif
}

ALWAYS_INLINE unsigned_vec8 vec8_unsigned_high_product(unsigned_vec8 a, unsigned_vec8 b)
{
    const vec8 x = (vec8)a;
    const vec8 y = (vec8)b;
#ifdef __SSE2__
    return (unsigned_vec8)__builtin_ia32_pmulhuw128(x, y);
#else
    /* A number with its top bit set is 65536 more without a sign than with one. */
    return (unsigned_vec8)vec8_high_product(x, y) + (unsigned_vec8)(x >> 15 & y) +
           (unsigned_vec8)(y >> 15 & x);
#endif
}

ALWAYS_INLINE vec8 vec8_abs(vec8 lanes)
{
    return vec8_max(lanes, -lanes);
}

/* Within -most..most. */
ALWAYS_INLINE vec8 vec8_clamped(vec8 lanes, int16_t most)
{
    return vec8_max(vec8_min(lanes, vec8_all(most)), -vec8_all(most));
}

ALWAYS_INLINE vec8 vec8_select(vec8 mask, vec8 if_set, vec8 otherwise)
{
    return (mask & if_set) | (~mask & otherwise);
}

ALWAYS_INLINE vec8 vec8_negated_if(vec8 mask, vec8 lanes)
{
    return (lanes ^ mask) - mask;
}

ALWAYS_INLINE void vec8_interleave(vec8 vectors[4])
{
    const vec8 a = vectors[0];
    const vec8 b = vectors[1];
    const vec8 c = vectors[2];
    const vec8 d = vectors[3];
    vectors[0] = MIXED(a, c, 0, 8, 1, 9, 2, 10, 3, 11);
    vectors[1] = MIXED(a, c, 4, 12, 5, 13, 6, 14, 7, 15);
    vectors[2] = MIXED(b, d, 0, 8, 1, 9, 2, 10, 3, 11);
    vectors[3] = MIXED(b, d, 4, 12, 5, 13, 6, 14, 7, 15);
}

/* These two turn eight rows of four numbers, two to a vector, into four columns, and back. */
ALWAYS_INLINE void vec8_to_columns(vec8 rows[4])
{
    vec8_interleave(rows);
    vec8_interleave(rows);
    vec8_interleave(rows);
}

ALWAYS_INLINE void vec8_to_rows(vec8 columns[4])
{
    vec8_interleave(columns);
    vec8_interleave(columns);
}

/* Loads eight rows of four numbers as four columns. */
ALWAYS_INLINE void vec8_load_columns(vec8 columns[4], const void *rows)
{
    memcpy(columns, rows, 4 * sizeof *columns);
    vec8_to_columns(columns);
}

/* Four numbers in the first four lanes, and four more in the others. They must fit. */
ALWAYS_INLINE vec8 vec8_narrowed(vec4 first, vec4 second)
{
#ifdef __SSE2__
    return __builtin_ia32_packssdw128(first, second);
#else
    enum { L = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ };
    return MIXED((vec8)first, (vec8)second, L, L + 2, L + 4, L + 6, L + 8, L + 10, L + 12, L + 14);
#endif
}

/* The first four lanes, or with a `half` of 1 the others. */
ALWAYS_INLINE vec4 vec8_widened(unsigned_vec8 lanes, int half)
{
    const unsigned_vec8 zero = {0};
    const unsigned_vec8 a = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? zero : lanes;
    const unsigned_vec8 b = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? lanes : zero;
    return (vec4)(half ? MIXED(a, b, 4, 12, 5, 13, 6, 14, 7, 15)
                       : MIXED(a, b, 0, 8, 1, 9, 2, 10, 3, 11));
}

#endif
