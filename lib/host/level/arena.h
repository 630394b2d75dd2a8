/* Memory that is taken piece by piece and given back all at once. */
#ifndef VG3_ARENA_H
#define VG3_ARENA_H

#include <stddef.h>

/* All zero is an empty arena. */
struct arena {
    struct arena_block *blocks;
    unsigned char *next;
    size_t left, total;
};

/* Gives zeroed memory, or NULL. */
void *vg3_arena_take(struct arena *arena, size_t size);

/* Gives a terminated copy of `length` bytes, or NULL. */
char *vg3_arena_copy(struct arena *arena, const char *text, size_t length);

void vg3_arena_free(struct arena *arena);

#endif
