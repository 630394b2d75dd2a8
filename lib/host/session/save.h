/* Save files. */
#ifndef VG3_HOST_SAVE_H
#define VG3_HOST_SAVE_H

#include "host/session/head_chunk.h"

#include <vgagames3.h>

struct save {
    const char *path;
    struct chunk_file file;
    struct head_chunk head;
    struct span world;
};

/* `level` and `plugins` may be NULL. */
int vg3_save_write(const char *path, struct vg3_ofunc *world, uint64_t seed, const char *level,
                   const struct vg3_plugins *plugins);

/* The caller frees the save, after a failure too. */
int vg3_save_read(struct save *save, const char *path);

int vg3_save_apply(const struct save *save, struct vg3_ofunc *world, void *vgame);

void vg3_save_free(struct save *save);

#endif
