/* What the level tests share. They run in a scratch folder, in which "maps" and "art" lead to the
 * test maps and their tilesets. */
#ifndef TESTS_LEVEL_SUPPORT_H
#define TESTS_LEVEL_SUPPORT_H

#include "suite.h"
#include "types.h"

#include <errno.h>
#include <vg3obj-host/level.h>

#define COUNT(array) ((int)VGAG3_COUNT(array))

/* A map of 2 by 2 cells. Gids: 1-4 scenery (4 is animated), 5 wall, 6 sloping wall, 7 coin. */
#define MAP_START                                                                                  \
    "<map orientation='orthogonal' width='2' height='2' tilewidth='16' tileheight='16'>"
#define MAP(content) MAP_START "<tileset firstgid='1' source='art/tiles.tsx'/>" content "</map>"
#define OBJECTS(objects) "<objectgroup>" objects "</objectgroup>"
#define DATA(attributes, text)                                                                     \
    "<layer width='2' height='2'><data " attributes ">" text "</data></layer>"
#define CELLS(csv) DATA("encoding='csv'", csv)

/* A file's text, and what it returns: a listing, or the start of an error. */
struct example {
    const char *text, *expected;
};

void write_bytes(const char *path, const void *bytes, size_t size);
void write_text(const char *path, const char *text);

/* Reads a file that must be sound. */
struct vg3_level *read_file(const char *path);

/* Writes `text` to the file "level" and reads it. It must be sound. */
struct vg3_level *read_text(const char *text);

/* Frees a level, and returns a line for each object:
 * TYPE X Y W H [slope=L,R] [(X,Y)...] [NAME=KIND:VALUE]... */
const char *listing(struct vg3_level *level);

/* Expects the last error's number, and the start of its text. */
void expect_error(int errnum, const char *start);

/* Expects reading or checking the file "level" with that text to fail. */
void expect_refusal(const char *text, const char *start);

/* Returns a new world with the test types, and the level spawned in it. */
struct vg3_ofunc *spawned(struct vg3_level *level);

int instance_count(struct vg3_ofunc *world);

void add_text_tests(TCase *tests);
void add_spawn_tests(TCase *tests);
void add_grid_tests(TCase *tests);
void add_memory_tests(TCase *tests);
void add_tiled_tests(TCase *tests);
void add_tiled_mistake_tests(TCase *tests);
void add_tiled_warning_tests(TCase *tests);
void add_json_tests(TCase *tests);
void add_rule_tests(TCase *tests);
void add_all_mistakes_tests(TCase *tests);
void add_scenery_tests(TCase *tests);

#endif
