/* Growing arrays. All zero is an empty one. */
#ifndef VG3_ARRAY_H
#define VG3_ARRAY_H

#include <stdbool.h>
#include <stddef.h>

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* NOLINTBEGIN(bugprone-macro-parentheses,bugprone-sizeof-expression): items may be pointers */
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Makes room for `total` items, or sets ENOMEM and gives false. */
#define ARRAY_RESERVE(array, total)                                                                \
    (LIKELY((total) <= (array).capacity) ||                                                        \
     vg3_array_grow(&(array).items, &(array).capacity, (total), sizeof *(array).items))

/* Makes room for one more item. */
#define ARRAY_ROOM(array) ARRAY_RESERVE(array, (array).count + 1)

/* Adds an item for which there is room. */
#define ARRAY_PUSH(array, ...) ((array).items[(array).count++] = (__VA_ARGS__))

/* Drops the first `dropped` items. */
#define ARRAY_SHIFT(array, dropped)                                                                \
    vg3_array_shift((array).items, &(array).count, (dropped), sizeof *(array).items)
/* NOLINTEND(bugprone-macro-parentheses,bugprone-sizeof-expression) */

bool vg3_array_grow(void *items_address, size_t *capacity, size_t total, size_t item_size);
/* Asks for large pages, where a block is large enough to miss the address cache. */
void vg3_advise_random_access(void *memory, size_t size);
void vg3_array_shift(void *items, size_t *count, size_t dropped, size_t item_size);

#endif
