#include "host/base/buffer.h"

void vg3_buffer_add(struct buffer *buffer, const void *bytes, size_t size)
{
    buffer->failed = buffer->failed || size > MAX_BUFFER_SIZE - buffer->count ||
                     !ARRAY_RESERVE(*buffer, buffer->count + size);
    if (!buffer->failed && size > 0) {
        memcpy(buffer->items + buffer->count, bytes, size);
        buffer->count += size;
    }
}
