/* Making nodes from the values of a JSON file. */
#ifndef VG3_HOST_JSON_BUILDER_H
#define VG3_HOST_JSON_BUILDER_H

#include "host/files/json_file.h"
#include "host/level/node.h"

enum { NUMBER_SIZE = 32 };

/* A node that is being filled. */
struct open_node {
    struct reader *reader;
    struct node *node;
    struct node **tail; /* where its next child goes */
    size_t attribute_count;
    int depth;
};

/* Writes a number as XML has it, whatever the locale. Returns the length. */
size_t vg3_json_print_number(struct reader *reader, char text[NUMBER_SIZE], const json_t *value);

const char *vg3_json_copy(struct reader *reader, const char *text);

/* Returns NULL for a value that is missing or null. Arrays and objects are named, for errors. */
const char *vg3_json_text(struct reader *reader, const json_t *value);

/* `text` may be NULL, which adds nothing. */
void vg3_json_add_attribute(struct open_node *open, const char *name, const char *text);

void vg3_json_add_member(struct open_node *open, const char *name, const json_t *object,
                         const char *key);

/* The members of `object`, which may be NULL, become the node's attributes. */
struct open_node vg3_json_add_node(struct open_node *parent, const char *name, json_t *object);

/* Jansson keeps no lines, so errors name the way to a node: "map.tmj: layers[2].objects[5]". */
void vg3_json_locate(const struct open_node *open, const char *key, size_t index);

/* Returns an array of objects, or NULL if there is none. */
json_t *vg3_json_objects(const struct open_node *open, const json_t *object, const char *key);

/* Adds a node for each object of an array, which `fill` completes. */
void vg3_json_add_each(struct open_node *parent, const json_t *object, const char *key,
                       const char *name, void (*fill)(struct open_node *, json_t *));

#endif
