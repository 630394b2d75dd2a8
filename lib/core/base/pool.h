/* A pool of equal slots that never move. A released slot is not used again before the next
 * vg3_pool_recycle, so that a callback can still read an instance that it has freed. */
#ifndef VG3_POOL_H
#define VG3_POOL_H

#include <stdbool.h>
#include <stddef.h>

/* As strict as any member of a state struct needs. A chunk's link takes this much too. */
enum { ALIGNMENT = 16 };

static inline size_t aligned_size(size_t size)
{
    return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

struct pool_link {
    struct pool_link *next;
};

struct pool {
    size_t slot_size;
    size_t total, available;
    struct pool_link *chunks;
    struct pool_link *free;
    struct pool_link *released, *last_released;
    size_t released_count;
    char *fresh, *fresh_end; /* the part of the newest chunk that was never used */
};

struct pool vg3_pool_of(size_t size);
void vg3_pool_free(struct pool *pool);

/* Makes `count` slots available, or sets ENOMEM and returns false. */
bool vg3_pool_reserve(struct pool *pool, size_t count);

/* Returns a zeroed slot, of which there must be one available. */
void *vg3_pool_take(struct pool *pool);

/* Writes over the slot's first pointer, and leaves the rest. */
void vg3_pool_release(struct pool *pool, void *slot);
void vg3_pool_recycle(struct pool *pool);

#endif
