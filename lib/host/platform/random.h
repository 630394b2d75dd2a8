/* The system's source of numbers that nobody can guess. */
#ifndef VG3_HOST_RANDOM_H
#define VG3_HOST_RANDOM_H

#include <stddef.h>

/* Writes up to 256 bytes, or sets the last error and returns -1. */
int vg3_random_bytes(void *bytes, size_t size);

#endif
