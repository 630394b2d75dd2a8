/* The core's one request to the operating system. It changes only speed. */
#ifndef VG3_PAGES_H
#define VG3_PAGES_H

#include <stddef.h>

/* Asks for huge pages, if a block is large enough. Random access to it then misses the TLB less. */
void vg3_advise_random_access(void *memory, size_t size);

#endif
