#include "allocator.h"

#include <errno.h>
#include <malloc.h>

struct heap heap;

void *real_malloc(size_t size) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *real_realloc(void *memory, size_t size) __asm__("__real_realloc");
void *real_aligned_alloc(size_t alignment, size_t size) __asm__("__real_aligned_alloc");
void real_free(void *memory) __asm__("__real_free");

void *counted_malloc(size_t size) __asm__("__wrap_malloc");
void *counted_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *counted_realloc(void *memory, size_t size) __asm__("__wrap_realloc");
void *counted_aligned_alloc(size_t alignment, size_t size) __asm__("__wrap_aligned_alloc");
void counted_free(void *memory) __asm__("__wrap_free");

static bool is_refused(void)
{
    heap.calls++;
    if (heap.failing_call == 0 || heap.calls < heap.failing_call ||
        (heap.calls > heap.failing_call && !heap.stays_full)) {
        return false;
    }
    errno = ENOMEM;
    return true;
}

static void *add(void *memory, int sign)
{
    if (memory) {
        heap.blocks += sign;
        heap.bytes += sign * (int64_t)malloc_usable_size(memory);
        heap.peak_bytes = heap.bytes > heap.peak_bytes ? heap.bytes : heap.peak_bytes;
    }
    return memory;
}

void *counted_malloc(size_t size)
{
    return is_refused() ? NULL : add(real_malloc(size), 1);
}

void *counted_calloc(size_t count, size_t size)
{
    return is_refused() ? NULL : add(real_calloc(count, size), 1);
}

void *counted_realloc(void *memory, size_t size)
{
    if (is_refused()) {
        return NULL;
    }
    void *moved = real_realloc(add(memory, -1), size);
    add(moved || size == 0 ? moved : memory, 1);
    return moved;
}

void *counted_aligned_alloc(size_t alignment, size_t size)
{
    return is_refused() ? NULL : add(real_aligned_alloc(alignment, size), 1);
}

void counted_free(void *memory)
{
    real_free(add(memory, -1));
}
