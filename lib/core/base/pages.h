/* The core's only requests to the operating system. They change only speed. */
#ifndef VG3_PAGES_H
#define VG3_PAGES_H

#include <stddef.h>

/* Asks for huge pages, if a block is large enough. Random access to it then misses the TLB less. */
void vg3_advise_random_access(void *memory, size_t size);

/* Asks for all pages of a new block at once, which costs less than a fault for each. */
void vg3_advise_writing(void *memory, size_t size);

#endif
