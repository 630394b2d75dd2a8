/* One of Tiled's files as a tree in the scratch arena, and typed access to its attributes. The
 * nodes are the elements of Tiled's XML, also for a file in JSON.
 *
 * Reading an attribute moves `reader->at` to its node. */
#ifndef VG3_HOST_NODE_H
#define VG3_HOST_NODE_H

#include "host/level/reader.h"

enum { MAX_NODE_DEPTH = 256 };

struct node {
    const char *name;
    const char **attributes; /* names and values in turn, then NULL */
    /* Of data, chunk, property, item and text. A `<tile gid="7"/>` in data is the text "7,". */
    const char *text;
    size_t text_size;
    const char *file;
    struct location location;
    struct node *parent, *children, *next;
};

/* Returns the first child of that name, or NULL; also if `parent` is NULL. */
const struct node *vg3_node_child(const struct node *parent, const char *name);

/* Returns the next sibling of the same name, or NULL. */
const struct node *vg3_node_next(const struct node *node);

size_t vg3_node_count(const struct node *parent, const char *name);

/* These return `fallback` for a missing attribute, or a NULL node. A flag or a colour that cannot
 * be read is a warning. */
const char *vg3_node_text(const struct node *node, const char *name, const char *fallback);
double vg3_node_number(struct reader *reader, const struct node *node, const char *name,
                       double fallback);
bool vg3_node_flag(struct reader *reader, const struct node *node, const char *name, bool fallback);
uint32_t vg3_node_color(struct reader *reader, const struct node *node, const char *name,
                        uint32_t fallback);

/* Returns a whole number from `low` to `high`. A missing one is 0, if that is in range. */
int64_t vg3_node_whole(struct reader *reader, const struct node *node, const char *name,
                       int64_t low, int64_t high);

#endif
