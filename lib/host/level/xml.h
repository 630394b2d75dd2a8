/* An XML file as a tree in the scratch arena, and typed access to its attributes.
 *
 * Reading an attribute moves `reader->at` to its element. */
#ifndef VG3_HOST_XML_H
#define VG3_HOST_XML_H

#include "host/level/reader.h"

enum { MAX_XML_DEPTH = 256 };

struct node {
    const char *name;
    const char **attributes; /* names and values in turn, then NULL */
    /* Of data, chunk, property and text. A `<tile gid="7"/>` in data is the text "7,". */
    const char *text;
    size_t text_size;
    const char *file;
    struct location location;
    struct node *parent, *children, *next;
};

/* Returns the root, which must be a `<name>`. `reader->at` is the start of the file. Unless
 * `is_utf8` is set, the file may declare another encoding. */
const struct node *vg3_xml_parse(struct reader *reader, struct content content, bool is_utf8,
                                 const char *name);

/* Returns the first child of that name, or NULL; also if `parent` is NULL. */
const struct node *vg3_xml_child(const struct node *parent, const char *name);

/* Returns the next sibling of the same name, or NULL. */
const struct node *vg3_xml_next(const struct node *node);

size_t vg3_xml_count(const struct node *parent, const char *name);

/* These return `fallback` for a missing attribute, or a NULL node. */
const char *vg3_xml_text(const struct node *node, const char *name, const char *fallback);
double vg3_xml_number(struct reader *reader, const struct node *node, const char *name,
                      double fallback);
bool vg3_xml_flag(struct reader *reader, const struct node *node, const char *name, bool fallback);
uint32_t vg3_xml_color(struct reader *reader, const struct node *node, const char *name,
                       uint32_t fallback);

/* Returns a whole number from `low` to `high`. A missing one is 0, if that is in range. */
int64_t vg3_xml_whole(struct reader *reader, const struct node *node, const char *name, int64_t low,
                      int64_t high);

#endif
