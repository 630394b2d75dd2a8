#include "array.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

#include "error.h"

bool vg3_array_grow(void *items_address, size_t *capacity, size_t total, size_t item_size)
{
    const size_t wanted = MAX(total, *capacity + *capacity / 2 + 8);
    void *items = NULL;
    memcpy(&items, items_address, sizeof items);
    items = wanted <= SIZE_MAX / 2 / item_size ? realloc(items, wanted * item_size) : NULL;
    if (!items) {
        vg3_set_error(NO_MEMORY);
        return false;
    }
    memcpy(items_address, &items, sizeof items);
    *capacity = wanted;
    return true;
}

void vg3_array_shift(void *items, size_t *count, size_t dropped, size_t item_size)
{
    *count -= dropped;
    if (*count > 0) {
        memmove(items, (char *)items + dropped * item_size, *count * item_size);
    }
}

void vg3_advise_random_access(void *memory, size_t size)
{
#ifdef MADV_HUGEPAGE
    enum { HUGE_PAGE = 2 << 20 };
    const size_t before = -(uintptr_t)memory % HUGE_PAGE;
    if (size >= before + HUGE_PAGE) {
        (void)madvise((char *)memory + before, (size - before) / HUGE_PAGE * HUGE_PAGE,
                      MADV_HUGEPAGE);
    }
#else
    (void)memory;
    (void)size;
#endif
}
