/* Snapshots and answers on their way from the server: compressed, one after the other, and cut into
 * pieces. Each is its size in four bytes and a zstd frame. */
#ifndef VG3_HOST_TRANSFER_H
#define VG3_HOST_TRANSFER_H

#include "host/saves/chunks.h"

enum { MAX_TRANSFER_SIZE = 64 << 20 };

/* All zero is an empty one, and `free(transfer.queue.items)` releases it. */
struct transfer {
    struct buffer queue;
    size_t done;     /* bytes at the start of the queue */
    uint32_t pieces; /* sent or received */
};

/* For the server. It fails if the bytes, or all that wait, are more than MAX_TRANSFER_SIZE. */
int vg3_transfer_add(struct transfer *transfer, struct span bytes);

/* Returns up to `most` bytes, or none. They last until the next call. */
struct span vg3_transfer_next_piece(struct transfer *transfer, size_t most);

/* For a joiner. */
int vg3_transfer_add_piece(struct transfer *transfer, struct span piece);

/* Returns 1 and fills an empty buffer if the next one is complete, else 0, or -1. */
int vg3_transfer_take(struct transfer *transfer, struct buffer *bytes);

/* Returns how much of the next one is there. */
int vg3_transfer_percent(const struct transfer *transfer);

#endif
