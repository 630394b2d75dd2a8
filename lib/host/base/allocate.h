/* Allocations that set the last error when they fail. The caller frees the result. */
#ifndef VG3_HOST_ALLOCATE_H
#define VG3_HOST_ALLOCATE_H

#include "host/base/last_error.h"

#include <stdlib.h>
#include <string.h>

static inline void *allocate_zeroed(size_t size)
{
    void *memory = calloc(1, size);
    return memory ? memory : FAIL_NULL(NO_MEMORY);
}

static inline char *duplicate_text(const char *text)
{
    const size_t size = strlen(text) + 1;
    char *copy = allocate_zeroed(size);
    return copy ? memcpy(copy, text, size) : NULL;
}

#endif
