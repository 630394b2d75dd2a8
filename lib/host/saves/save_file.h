/* Save files. */
#ifndef VG3_HOST_SAVE_FILE_H
#define VG3_HOST_SAVE_FILE_H

#include "host/saves/head_chunk.h"

#include <vgagames3.h>

struct save {
    const char *path;
    struct chunk_file file;
    struct head_chunk head;
    struct span world;
};

/* `plugins` may be NULL. */
int vg3_save_write(const char *path, struct vg3_ofunc *world, const struct head_chunk *head,
                   const struct vg3_plugins *plugins);

/* The caller frees the save, after a failure too. */
int vg3_save_read(struct save *save, const char *path);

void vg3_save_free(struct save *save);

#endif
