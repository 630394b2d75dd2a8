/* Bytes that are appended piece by piece, with one check for failure at the end. */
#ifndef VG3_HOST_BUFFER_H
#define VG3_HOST_BUFFER_H

#include "common/array.h"

enum { MAX_BUFFER_SIZE = 1 << 30 };

/* All zero is an empty one, and `free(buffer.items)` releases it. */
struct buffer {
    ARRAY(unsigned char);
    bool failed; /* a piece did not fit, so it and all later ones were dropped */
};

void vg3_buffer_add(struct buffer *buffer, const void *bytes, size_t size);

#endif
