#include "core/base/pages.h"

#include <stdint.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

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

void vg3_advise_writing(void *memory, size_t size)
{
#ifdef MADV_POPULATE_WRITE
    enum { PAGE = 4096, LEAST_PAGES = 8 };
    const size_t before = -(uintptr_t)memory % PAGE;
    if (size >= before + (size_t)LEAST_PAGES * PAGE) {
        (void)madvise((char *)memory + before, (size - before) / PAGE * PAGE, MADV_POPULATE_WRITE);
    }
#else
    (void)memory;
    (void)size;
#endif
}
