/* What the readers of both formats build a level with.
 *
 * Nothing here returns a failure: it sets the last error and jumps back to VG3_level_read. So
 * whatever a reader holds belongs to the level or to `scratch`, or is released before it refuses.
 */
#ifndef VG3_LEVEL_READER_H
#define VG3_LEVEL_READER_H

#include "model.h"

#include <errno.h>
#include <setjmp.h>

/* doc/levels.md and doc/tiled.md state these. */
enum {
    MAX_FILE_SIZE = 1 << 28,
    MAX_MEMORY = 1 << 30, /* of each arena */
    MAX_OBJECTS = 1 << 23,
    MAX_PROPERTIES = 1000,
    MAX_SLOPE = 65535,
    MAX_DETAILS = 1 << 28, /* properties and points of all objects together */
    MAX_TILE_SIZE = 1 << 14
};

struct reader {
    struct vg3_level *level;
    struct arena scratch; /* freed when the reading ends */
    struct origin at;     /* what is being read, for errors */
    struct entry *labels, *files;
    const struct blueprint **blueprint_tail;
    size_t placement_capacity, label_capacity, file_capacity, details;
    jmp_buf on_failure;
};

/* A file's content in the scratch arena, terminated. */
struct content {
    char *bytes;
    size_t size;
};

/* Gives up with the last error as it is. */
_Noreturn void vg3_read_abandon(struct reader *reader);

/* Gives up with EINVAL and a text about `reader->at`. */
#define REFUSE(reader, ...)                                                                        \
    (vg3_level_error(EINVAL, (reader)->at, __VA_ARGS__), vg3_read_abandon(reader))

_Noreturn void vg3_read_no_memory(struct reader *reader);

/* Zeroed arrays that last as long as the level, or as the reading. */
#define KEEP(reader, type, count)                                                                  \
    ((type *)vg3_read_take(reader, &(reader)->level->arena, count, sizeof(type)))
#define SCRATCH(reader, type, count)                                                               \
    ((type *)vg3_read_take(reader, &(reader)->scratch, count, sizeof(type)))
void *vg3_read_take(struct reader *reader, struct arena *arena, size_t count, size_t size);

/* Gives a copy that lasts as long as the level. */
const char *vg3_read_keep_text(struct reader *reader, const char *text);

/* Gives the place of a key's value in a table, which is NULL for a new key. An empty table is
 * NULL too. */
void **vg3_read_lookup(struct reader *reader, struct entry **table, const char *key);

/* Reads a file whole, and adds it to the level's files. `what` is its role, for errors. */
struct content vg3_read_content(struct reader *reader, const char *path, const char *what);

/* Adds a property, in place of any of that name. `list` needs room for one more. */
void vg3_read_set_property(struct reader *reader, struct properties *list,
                           struct property property);

/* Gives the number of the label with that name, whether or not an object has it yet. */
size_t vg3_read_label(struct reader *reader, const char *name);

/* Makes an empty blueprint of a type, with `reader->at` as its origin. */
struct blueprint *vg3_read_blueprint(struct reader *reader, const char *type);

/* Adds an object. The result is valid until the next one is added. */
struct placement *vg3_read_place(struct reader *reader, struct blueprint *blueprint,
                                 struct vg3_rect rect);

/* Rounds to whole pixels, halves up, and refuses what lies outside the world. */
int vg3_read_pixels(struct reader *reader, double value);

/* Makes `settings` the level's own. */
void vg3_read_settings(struct reader *reader, struct properties settings);

/* The two formats. `reader->at` is the file's start. */
void vg3_read_text_level(struct reader *reader, struct content content);
void vg3_read_tmx(struct reader *reader, struct content content);

#endif
