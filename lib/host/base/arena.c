#include "host/base/arena.h"

#include <stdlib.h>
#include <string.h>

/* With a block for each piece, AddressSanitizer sees every overrun, and tests can fail each. */
#ifdef VG3_ARENA_UNSHARED
enum { BLOCK_SIZE = 0 };
#else
enum { BLOCK_SIZE = 1 << 16 };
#endif
enum { ALIGNMENT = 8 };

struct arena_block {
    struct arena_block *older;
    _Alignas(ALIGNMENT) unsigned char bytes[];
};

static unsigned char *add_block(struct arena *arena, size_t size)
{
    struct arena_block *block = calloc(1, sizeof *block + size);
    if (!block) {
        return NULL;
    }
    block->older = arena->blocks;
    arena->blocks = block;
    arena->total += size;
    return block->bytes;
}

void *vg3_arena_allocate(struct arena *arena, size_t size)
{
    if (size == 0 || size > BLOCK_SIZE / 8) {
        return add_block(arena, size);
    }
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size > arena->left) {
        unsigned char *bytes = add_block(arena, BLOCK_SIZE);
        if (!bytes) {
            return NULL;
        }
        arena->next = bytes;
        arena->left = BLOCK_SIZE;
    }
    arena->next += size;
    arena->left -= size;
    return arena->next - size;
}

char *vg3_arena_copy(struct arena *arena, const char *text, size_t length)
{
    char *copy = vg3_arena_allocate(arena, length + 1);
    return copy && length > 0 ? memcpy(copy, text, length) : copy;
}

void vg3_arena_free(struct arena *arena)
{
    while (arena->blocks) {
        struct arena_block *block = arena->blocks;
        arena->blocks = block->older;
        free(block);
    }
    *arena = (struct arena){0};
}
