/* The first chunk of a save or a recording: what the game was started with. */
#ifndef VG3_ORIGIN_H
#define VG3_ORIGIN_H

#include "chunks.h"

#include <vgagames3.h>

struct vg3_plugins;

struct origin {
    uint64_t seed;
    const char *level;   /* "" for the game's own */
    struct span plugins; /* as read: the name and the file of each */
};

/* `level` and `plugins` may be NULL. */
void vg3_origin_write(struct chunk_writer *writer, uint64_t seed, const char *level,
                      const struct vg3_plugins *plugins);

/* Takes the chunk off a file. What it gives lasts as long as the file's bytes. */
int vg3_origin_read(struct origin *origin, struct chunk_file *file, const char *path,
                    const struct format *format);

/* Fails with the name of a plug-in that the file needs and that is neither loaded nor linked. */
int vg3_origin_check(const struct origin *origin, const char *path,
                     const struct vg3_plugins *plugins, vg3_pluginfunc *const *linked);

#endif
