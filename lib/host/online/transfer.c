#include "host/online/transfer.h"

#include "host/base/last_error.h"

#include <zstd.h>

enum { HEAD_SIZE = 4, FASTEST_LEVEL = 1 };

static int fail_too_large(void)
{
    return FAIL(EFBIG, "the world is too large to send: the limit is %d MiB",
                MAX_TRANSFER_SIZE >> 20);
}

static void drop_done(struct transfer *transfer)
{
    if (transfer->done > 0) {
        ARRAY_SHIFT(transfer->queue, transfer->done);
        transfer->done = 0;
    }
}

int vg3_transfer_add(struct transfer *transfer, struct span bytes)
{
    struct buffer *queue = &transfer->queue;
    drop_done(transfer);
    if (bytes.size > MAX_TRANSFER_SIZE || queue->count > MAX_TRANSFER_SIZE) {
        return fail_too_large();
    }
    const size_t room = ZSTD_compressBound(bytes.size);
    if (!ARRAY_RESERVE(*queue, queue->count + HEAD_SIZE + room)) {
        return -1;
    }
    const size_t size = ZSTD_compress(queue->items + queue->count + HEAD_SIZE, room, bytes.bytes,
                                      bytes.size, FASTEST_LEVEL);
    if (ZSTD_isError(size)) {
        return FAIL(NO_MEMORY);
    }
    vg3_put_number(queue, size, HEAD_SIZE);
    queue->count += size;
    return 0;
}

static struct span unread(const struct transfer *transfer)
{
    const struct buffer *queue = &transfer->queue;
    return queue->items
               ? (struct span){queue->items + transfer->done, .size = queue->count - transfer->done}
               : (struct span){0};
}

struct span vg3_transfer_next_piece(struct transfer *transfer, size_t most)
{
    struct span piece = unread(transfer);
    piece.size = MIN(piece.size, most);
    transfer->done += piece.size;
    transfer->pieces += piece.size > 0;
    return piece;
}

int vg3_transfer_add_piece(struct transfer *transfer, struct span piece)
{
    drop_done(transfer);
    if (transfer->queue.count + piece.size > MAX_TRANSFER_SIZE) {
        return fail_too_large();
    }
    vg3_buffer_add(&transfer->queue, piece.bytes, piece.size);
    transfer->pieces++;
    return transfer->queue.failed ? FAIL(NO_MEMORY) : 0;
}

int vg3_transfer_take(struct transfer *transfer, struct buffer *bytes)
{
    struct span rest = unread(transfer);
    const struct span frame = vg3_take_bytes(&rest, (size_t)vg3_take_number(&rest, HEAD_SIZE));
    if (frame.failed) {
        return 0;
    }
    transfer->done += HEAD_SIZE + frame.size;
    /* An error, or an unknown size, is a huge number. */
    const unsigned long long size = ZSTD_getFrameContentSize(frame.bytes, frame.size);
    if (size <= MAX_TRANSFER_SIZE && !ARRAY_RESERVE(*bytes, (size_t)size + 1)) {
        return -1;
    }
    if (size > MAX_TRANSFER_SIZE ||
        ZSTD_decompress(bytes->items, (size_t)size, frame.bytes, frame.size) != size) {
        return FAIL(EBADMSG, "the host has sent a damaged world");
    }
    bytes->count = (size_t)size;
    return 1;
}

int vg3_transfer_percent(const struct transfer *transfer)
{
    struct span rest = unread(transfer);
    const uint64_t size = vg3_take_number(&rest, HEAD_SIZE);
    return size > 0 ? (int)(MIN(rest.size, size) * 100 / size) : 0;
}
