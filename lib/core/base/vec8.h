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

/* Turns eight rows of four numbers, two to a vector, into four columns. */
ALWAYS_INLINE void vec8_transpose(vec8 rows[4])
{
#pragma GCC unroll 3
    for (int round = 0; round < 3; round++) {
        const vec8 a = rows[0];
        const vec8 b = rows[1];
        const vec8 c = rows[2];
        const vec8 d = rows[3];
        rows[0] = MIXED(a, c, 0, 8, 1, 9, 2, 10, 3, 11);
        rows[1] = MIXED(a, c, 4, 12, 5, 13, 6, 14, 7, 15);
        rows[2] = MIXED(b, d, 0, 8, 1, 9, 2, 10, 3, 11);
        rows[3] = MIXED(b, d, 4, 12, 5, 13, 6, 14, 7, 15);
    }
}

/* Loads eight rows of four numbers as four columns. */
ALWAYS_INLINE void vec8_load_columns(vec8 columns[4], const void *rows)
{
    memcpy(columns, rows, 4 * sizeof *columns);
    vec8_transpose(columns);
}

/* The low halves of four numbers, in the first four lanes; and of four more in the others. */
ALWAYS_INLINE vec8 vec8_narrowed(vec4 first, vec4 second)
{
    enum { L = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ };
    return MIXED((vec8)first, (vec8)second, L, L + 2, L + 4, L + 6, L + 8, L + 10, L + 12, L + 14);
}

/* The first four lanes. */
ALWAYS_INLINE vec4 vec8_widened(unsigned_vec8 lanes)
{
    const unsigned_vec8 zero = {0};
    return (vec4)(__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
                      ? MIXED(zero, lanes, 0, 8, 1, 9, 2, 10, 3, 11)
                      : MIXED(lanes, zero, 0, 8, 1, 9, 2, 10, 3, 11));
}

#endif
