/* Growing arrays. All zero is an empty one, and `free(array.items)` releases it. */
#ifndef VG3_COMMON_ARRAY_H
#define VG3_COMMON_ARRAY_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <vg3obj/base.h>

#include "common/macros.h"

/* NOLINTBEGIN(bugprone-macro-parentheses,bugprone-sizeof-expression): items may be pointers */
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Makes room for `total` items, or sets ENOMEM and returns false. */
#define ARRAY_RESERVE(array, total)                                                                \
    (LIKELY((total) <= (array).capacity) ||                                                        \
     array_grow(&(array).items, &(array).capacity, (total), sizeof *(array).items))

/* Makes room for one more item. */
#define ARRAY_ROOM(array) ARRAY_RESERVE(array, (array).count + 1)

/* Adds an item for which there is room. */
#define ARRAY_PUSH(array, ...)                                                                     \
    (ASSUME((array).items), (array).items[(array).count++] = (__VA_ARGS__))

/* Drops the first `dropped` items. */
#define ARRAY_SHIFT(array, dropped)                                                                \
    array_shift((array).items, &(array).count, (dropped), sizeof *(array).items)
/* NOLINTEND(bugprone-macro-parentheses,bugprone-sizeof-expression) */

NEVER_INLINE bool array_grow(void *items_address, size_t *capacity, size_t total, size_t item_size)
{
    const size_t wanted = MAX(total, *capacity + *capacity / 2 + 8);
    void *items = NULL;
    memcpy(&items, items_address, sizeof items);
    items = wanted <= SIZE_MAX / 2 / item_size ? realloc(items, wanted * item_size) : NULL;
    if (!items) {
        VG3_seterror(NO_MEMORY);
        return false;
    }
    memcpy(items_address, &items, sizeof items);
    *capacity = wanted;
    return true;
}

/* Gives back the memory beyond `capacity` items, if the allocator can. */
static inline void array_shrink(void *items_address, size_t capacity, size_t item_size)
{
    void *items = NULL;
    memcpy(&items, items_address, sizeof items);
    items = realloc(items, MAX(capacity * item_size, 1));
    if (items) {
        memcpy(items_address, &items, sizeof items);
    }
}

static inline void array_shift(void *items, size_t *count, size_t dropped, size_t item_size)
{
    *count -= dropped;
    if (*count > 0) {
        memmove(items, (char *)items + dropped * item_size, *count * item_size);
    }
}

#endif
