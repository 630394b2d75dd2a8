#include "core/base/pool.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/error.h"
#include "core/base/pages.h"

struct pool vg3_pool_of(size_t size)
{
    return (struct pool){.slot_size = aligned_size(size)};
}

void vg3_pool_free(struct pool *pool)
{
    while (pool->chunks) {
        struct pool_link *chunk = pool->chunks;
        pool->chunks = chunk->next;
        free(chunk);
    }
    *pool = vg3_pool_of(pool->slot_size);
}

static void push(struct pool_link **list, void *slot)
{
    struct pool_link *link = slot;
    link->next = *list;
    *list = link;
}

bool vg3_pool_reserve(struct pool *pool, size_t count)
{
    if (count <= pool->available) {
        return true;
    }
    /* Small steps, since slots are large and chunks are never copied. */
    const size_t slots = MAX(count - pool->available, pool->total / 16 + 4096 / pool->slot_size);
    char *chunk =
        slots < SIZE_MAX / 2 / pool->slot_size ? malloc(ALIGNMENT + slots * pool->slot_size) : NULL;
    if (!chunk) {
        vg3_set_error(NO_MEMORY);
        return false;
    }
    vg3_advise_random_access(chunk, slots * pool->slot_size);
    for (; pool->fresh != pool->fresh_end; pool->fresh += pool->slot_size) {
        push(&pool->free, pool->fresh);
    }
    push(&pool->chunks, chunk);
    pool->fresh = chunk + ALIGNMENT;
    pool->fresh_end = pool->fresh + slots * pool->slot_size;
    pool->total += slots;
    pool->available += slots;
    return true;
}

void *vg3_pool_take(struct pool *pool)
{
    void *slot = pool->free;
    if (slot) {
        pool->free = pool->free->next;
    } else {
        slot = pool->fresh;
        pool->fresh += pool->slot_size;
    }
    pool->available--;
    return memset(slot, 0, pool->slot_size);
}

void vg3_pool_release(struct pool *pool, void *slot)
{
    if (!pool->released) {
        pool->last_released = slot;
    }
    push(&pool->released, slot);
    pool->released_count++;
}

void vg3_pool_recycle(struct pool *pool)
{
    if (pool->released) {
        pool->last_released->next = pool->free;
        pool->free = pool->released;
        pool->released = NULL;
        pool->available += pool->released_count;
        pool->released_count = 0;
    }
}
