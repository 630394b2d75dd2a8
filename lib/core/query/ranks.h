/* Sorting a few numbers, by counting for each how many are lower. That takes more steps than a
 * sort, but no branch that could be mispredicted. */
#ifndef VG3_RANKS_H
#define VG3_RANKS_H

#include "core/base/vec4.h"

enum { RANK_PADDING = 16 };

/* Fills in how many keys are lower than each. Both arrays have room for RANK_PADDING more. */
ALWAYS_INLINE void rank_keys(int32_t *keys, size_t count, int32_t *ranks)
{
    enum { VECTORS = RANK_PADDING / 4 };
    memset(&keys[count], 0, RANK_PADDING * sizeof *keys);
    for (size_t first = 0; first < count; first += RANK_PADDING) {
        vec4 own[VECTORS], lower[VECTORS] = {0};
        memcpy(own, &keys[first], sizeof own);
        for (size_t at = 0; at < count; at++) {
#pragma GCC unroll 4
            for (size_t part = 0; part < VECTORS; part++) {
                lower[part] -= own[part] > keys[at];
            }
        }
        memcpy(&ranks[first], lower, sizeof lower);
    }
}

#endif
