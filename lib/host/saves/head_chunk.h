/* The first chunk of a save or a recording: what the game was started with. */
#ifndef VG3_HEAD_CHUNK_H
#define VG3_HEAD_CHUNK_H

#include "host/saves/chunks.h"
#include "host/saves/level_place.h"

#include <vgagames3.h>

struct vg3_plugins;

/* No text is NULL. */
struct head_chunk {
    uint64_t seed;
    struct level_place level;
    const char *game_name;   /* "" if it is not known */
    const char *first_level; /* the config's, or "" */
    const char *map_rules;   /* of the command line, or "" */
    uint32_t rules_version;  /* the config's */
    bool timers_last;        /* those with id 0 outlive levels, as in version 1 */
    struct span settings;    /* of a recording: the messages that set them, 4 bytes each */
    struct span plugins;     /* as read: the name and the file of each */
};

/* The head of a world that is no game's. */
extern const struct head_chunk vg3_empty_head;

/* It takes the plug-ins from `plugins`, which may be NULL. */
void vg3_head_write(struct chunk_writer *writer, const struct head_chunk *head,
                    const struct vg3_plugins *plugins);

/* Reads the chunk from a file's start. `head` then points into the file's bytes. */
int vg3_head_read(struct head_chunk *head, struct chunk_file *file, const char *path,
                  const struct format *format);

/* Fails with the name of a plug-in that the file needs and that is neither loaded nor linked.
 * `plugins` and `linked` may be NULL. */
int vg3_head_check_plugins(const struct head_chunk *head, const struct vg3_plugins *plugins,
                           vg3_pluginfunc *const *linked);

#endif
