/* Counts the program's allocations, and fails one on request. The linker's --wrap puts it between
 * the library and malloc. */
#ifndef TESTS_ALLOCATOR_H
#define TESTS_ALLOCATOR_H

#include <stdbool.h>
#include <stdint.h>

struct heap {
    int64_t calls; /* that allocate */
    int64_t blocks, bytes, peak_bytes;
    int64_t failing_call; /* the first that returns NULL; 0: none does */
    bool stays_full;      /* so do all after it */
};

extern struct heap heap;

#endif
