/* Binary heaps and sorting for one item type. qsort allocates, and is slow on a handful. */
#ifndef VG3_COMMON_HEAP_H
#define VG3_COMMON_HEAP_H

#include <stddef.h>

/* Defines NAME_sink, NAME_rise, NAME_heapify and NAME_sort. `before(a, b)` takes two pointers.
 * The top of the heap is the item that comes last. */
/* NOLINTBEGIN(bugprone-macro-parentheses): TYPE is a type */
#define DEFINE_HEAP(NAME, TYPE, before)                                                            \
    __attribute__((unused)) static inline void NAME##_sink(TYPE *items, size_t count, size_t at)   \
    {                                                                                              \
        const TYPE item = items[at];                                                               \
        for (size_t child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {           \
            child += child + 1 < count && before(&items[child], &items[child + 1]);                \
            if (!before(&item, &items[child])) {                                                   \
                break;                                                                             \
            }                                                                                      \
            items[at] = items[child];                                                              \
        }                                                                                          \
        items[at] = item;                                                                          \
    }                                                                                              \
    __attribute__((unused)) static inline void NAME##_rise(TYPE *items, size_t at)                 \
    {                                                                                              \
        const TYPE item = items[at];                                                               \
        for (; at > 0 && before(&items[(at - 1) / 2], &item); at = (at - 1) / 2) {                 \
            items[at] = items[(at - 1) / 2];                                                       \
        }                                                                                          \
        items[at] = item;                                                                          \
    }                                                                                              \
    __attribute__((unused)) static inline void NAME##_heapify(TYPE *items, size_t count)           \
    {                                                                                              \
        for (size_t at = count / 2; at-- > 0;) {                                                   \
            NAME##_sink(items, count, at);                                                         \
        }                                                                                          \
    }                                                                                              \
    __attribute__((unused)) static inline void NAME##_sort(TYPE *items, size_t count)              \
    {                                                                                              \
        if (count > 24) {                                                                          \
            NAME##_heapify(items, count);                                                          \
            while (--count > 0) {                                                                  \
                const TYPE last = items[0];                                                        \
                items[0] = items[count];                                                           \
                items[count] = last;                                                               \
                NAME##_sink(items, count, 0);                                                      \
            }                                                                                      \
        }                                                                                          \
        for (size_t next = 1; next < count; next++) {                                              \
            const TYPE item = items[next];                                                         \
            size_t at = next;                                                                      \
            for (; at > 0 && before(&item, &items[at - 1]); at--) {                                \
                items[at] = items[at - 1];                                                         \
            }                                                                                      \
            items[at] = item;                                                                      \
        }                                                                                          \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
