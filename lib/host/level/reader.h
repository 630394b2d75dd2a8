/* What the readers of both formats build a level with.
 *
 * Nothing here returns a failure: it sets the last error and jumps back to VG3_level_read, or to
 * vg3_read_attempt. So all memory must belong to the level or to `struct reader`, or be freed
 * before a call that can fail. */
#ifndef VG3_HOST_READER_H
#define VG3_HOST_READER_H

#include "common/name_map.h"
#include "host/base/buffer.h"
#include "host/level/model.h"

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

struct used_key {
    uint64_t key, uses;
};

struct reader {
    struct vg3_level *level;
    struct arena scratch;          /* freed when the reading ends */
    struct location at;            /* what is being read, for errors */
    ARRAY(struct buffer) contents; /* of the files that were read */
    /* For vg3_read_lookup. They are all here so that they are freed after a jump. */
    struct name_map files, labels, symbols, tilesets, templates, pictures, classes;
    ARRAY(struct used_key) keys; /* for vg3_read_unique_key */
    struct hash_table key_table;
    const struct blueprint **blueprint_tail;
    size_t details;          /* towards MAX_DETAILS */
    struct json_t *json;     /* of the file that is being turned into nodes */
    struct vg3_ofunc *world; /* or NULL */
    struct rules *rules;     /* NULL if there are none */
    const struct unknown_class **class_tail;
    struct mistakes *mistakes; /* NULL: the first ends the reading */
    bool has_skipped;          /* an attempt has failed */
    bool must_stop;            /* all that follows would fail too */
    jmp_buf on_failure;
};

/* A file's bytes, with a zero after them. They last as long as the reader. */
struct content {
    char *bytes;
    size_t size;
};

/* Frees all that is not the level's. */
void vg3_reader_free(struct reader *reader);

/* Ends the reading, with the last error as it is. */
_Noreturn void vg3_read_abort(struct reader *reader);

/* Ends the reading with EINVAL and a text about `reader->at`. */
#define REFUSE(reader, ...)                                                                        \
    (vg3_level_error(EINVAL, (reader)->at, __VA_ARGS__), vg3_read_abort(reader))

/* If the reader collects mistakes, this adds the last error and returns. Otherwise it aborts. */
void vg3_read_go_on(struct reader *reader);

/* As REFUSE, for a mistake that the caller can go on after. */
#define MISTAKE(reader, ...)                                                                       \
    (vg3_level_error(EINVAL, (reader)->at, __VA_ARGS__), vg3_read_go_on(reader))

/* As REFUSE, where every later attempt would fail too. */
#define GIVE_UP(reader, ...) ((reader)->must_stop = true, REFUSE(reader, __VA_ARGS__))

/* Calls `read`. If the reader collects mistakes, one ends only that call, and the result is false.
 */
bool vg3_read_attempt(struct reader *reader, void (*read)(void *context), void *context);

/* Ends an attempt with no new mistake, as it needs what an earlier one could not read. */
_Noreturn void vg3_read_skip(struct reader *reader);

/* Adds a warning about `reader->at` to the level, and goes on. */
#define WARN(reader, ...)                                                                          \
    (vg3_level_warn((reader)->level, (reader)->at, __VA_ARGS__) == 0 ? (void)0                     \
                                                                     : vg3_read_abort(reader))

_Noreturn void vg3_read_no_memory(struct reader *reader);

/* Calls `read`, and returns false if that was ended by an error. Lack of memory, or GIVE_UP,
 * still ends all. */
bool vg3_read_try(struct reader *reader, void (*read)(void *context), void *context);

/* Zeroed arrays that last as long as the level, or as the reading. */
#define KEEP(reader, type, count)                                                                  \
    ((type *)vg3_read_allocate(reader, &(reader)->level->arena, count, sizeof(type)))
#define SCRATCH(reader, type, count)                                                               \
    ((type *)vg3_read_allocate(reader, &(reader)->scratch, count, sizeof(type)))
void *vg3_read_allocate(struct reader *reader, struct arena *arena, size_t count, size_t size);

/* Returns a copy that lasts as long as the level. */
const char *vg3_read_keep_text(struct reader *reader, const char *text);

/* Returns the address of a key's value in one of the reader's maps. A new key's value is NULL. The
 * address stays valid when more keys are added. */
void **vg3_read_lookup(struct reader *reader, struct name_map *map, const char *key);

/* Reads a file whole, and adds it to the level's files. `what` is its role, for errors. */
struct content vg3_read_content(struct reader *reader, const char *path, const char *what);

/* Adds a property, in place of any of the same name. `list` needs room for one more. */
void vg3_read_set_property(struct reader *reader, struct properties *list, struct property property,
                           bool (*is_same)(const char *, const char *));

/* Returns the number of the label with that name, whether or not an object has it yet. */
size_t vg3_read_label(struct reader *reader, const char *name);

/* Returns `key` the first time, and another key each time that the level uses it again. */
uint64_t vg3_read_unique_key(struct reader *reader, uint64_t key);

/* Makes an empty blueprint of a type, with `reader->at` as its origin. */
struct blueprint *vg3_read_blueprint(struct reader *reader, const char *type);

/* Adds an object. The result is valid until the next one is added. */
struct placement *vg3_read_place(struct reader *reader, struct blueprint *blueprint,
                                 struct vg3_rect rect);

/* Rounds to whole pixels, halves up, and refuses what lies outside the world. */
int vg3_read_pixels(struct reader *reader, double value);

/* Makes `settings` the level's own. */
void vg3_read_settings(struct reader *reader, struct properties settings);

#endif
