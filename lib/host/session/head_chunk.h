/* The first chunk of a save or a recording: what the game was started with. */
#ifndef VG3_HOST_HEAD_CHUNK_H
#define VG3_HOST_HEAD_CHUNK_H

#include "host/session/chunks.h"

#include <vgagames3.h>

struct vg3_plugins;

struct head_chunk {
    uint64_t seed;
    const char *level;   /* "" for the game's own */
    struct span plugins; /* as read: the name and the file of each */
};

/* `level` and `plugins` may be NULL. */
void vg3_head_write(struct chunk_writer *writer, uint64_t seed, const char *level,
                    const struct vg3_plugins *plugins);

/* Reads the chunk from a file's start. `head` then points into the file's bytes. */
int vg3_head_read(struct head_chunk *head, struct chunk_file *file, const char *path,
                  const struct format *format);

/* Fails with the name of a plug-in that the file needs and that is neither loaded nor linked. */
int vg3_head_check_plugins(const struct head_chunk *head, const char *path,
                           const struct vg3_plugins *plugins, vg3_pluginfunc *const *linked);

#endif
