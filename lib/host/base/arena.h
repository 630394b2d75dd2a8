/* Memory that is allocated piece by piece and freed all at once. */
#ifndef VG3_HOST_ARENA_H
#define VG3_HOST_ARENA_H

#include <stddef.h>

/* All zero is an empty arena. */
struct arena {
    struct arena_block *blocks;
    unsigned char *next;
    size_t left, total;
};

/* Returns zeroed memory, or NULL. */
void *vg3_arena_allocate(struct arena *arena, size_t size);

/* Returns a terminated copy of `length` bytes, or NULL. */
char *vg3_arena_copy(struct arena *arena, const char *text, size_t length);

void vg3_arena_free(struct arena *arena);

#endif
