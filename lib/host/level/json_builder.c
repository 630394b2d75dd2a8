#include "host/level/json_builder.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { SPARE_ATTRIBUTES = 3 };

size_t vg3_json_print_number(struct reader *reader, char text[NUMBER_SIZE], const json_t *value)
{
    const double number = json_number_value(value);
    if (number == floor(number) && fabs(number) < 1e18) {
        return (size_t)snprintf(text, NUMBER_SIZE, "%lld", (long long)number);
    }
    const size_t length =
        json_dumpb(value, text, NUMBER_SIZE - 1, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    if (length == 0) {
        vg3_read_no_memory(reader);
    }
    text[length] = '\0';
    return length;
}

const char *vg3_json_copy(struct reader *reader, const char *text)
{
    const size_t size = strlen(text) + 1;
    return memcpy(SCRATCH(reader, char, size), text, size);
}

const char *vg3_json_text(struct reader *reader, const json_t *value)
{
    if (json_is_number(value)) {
        char text[NUMBER_SIZE];
        vg3_json_print_number(reader, text, value);
        return vg3_json_copy(reader, text);
    }
    if (json_is_string(value)) {
        return vg3_json_copy(reader, json_string_value(value));
    }
    if (json_is_boolean(value)) {
        return json_is_true(value) ? "1" : "0";
    }
    return json_is_array(value) ? "[...]" : json_is_object(value) ? "{...}" : NULL;
}

void vg3_json_add_attribute(struct open_node *open, const char *name, const char *text)
{
    if (text) {
        open->node->attributes[open->attribute_count++] = name;
        open->node->attributes[open->attribute_count++] = text;
    }
}

void vg3_json_add_member(struct open_node *open, const char *name, const json_t *object,
                         const char *key)
{
    vg3_json_add_attribute(open, name, vg3_json_text(open->reader, json_object_get(object, key)));
}

struct open_node vg3_json_add_node(struct open_node *parent, const char *name, json_t *object)
{
    struct reader *reader = parent->reader;
    reader->at = parent->node->location;
    if (parent->depth == MAX_NODE_DEPTH) {
        reader->at = (struct location){parent->node->file, 0};
        REFUSE(reader, "elements are nested more than %d deep", MAX_NODE_DEPTH);
    }
    struct node *node = SCRATCH(reader, struct node, 1);
    const size_t room = 2 * (json_object_size(object) + SPARE_ATTRIBUTES) + 1;
    *node = (struct node){.name = name,
                          .attributes = SCRATCH(reader, const char *, room),
                          .text = "",
                          .file = parent->node->file,
                          .location = parent->node->location,
                          .parent = parent->node};
    *parent->tail = node;
    parent->tail = &node->next;

    /* Elsewhere, "type" is not a class but the node's name. */
    const bool has_class = strcmp(name, "tile") == 0 || strcmp(name, "object") == 0;
    struct open_node open = {reader, node, &node->children, 0, parent->depth + 1};
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value) {
        if (has_class || strcmp(key, "type") != 0) {
            vg3_json_add_attribute(&open, vg3_json_copy(reader, key), vg3_json_text(reader, value));
        }
    }
    return open;
}

void vg3_json_locate(const struct open_node *open, const char *key, size_t index)
{
    struct node *node = open->node;
    const char *outer = node->location.file;
    const size_t size = strlen(outer) + strlen(key) + 16;
    char *place = KEEP(open->reader, char, size);
    (void)snprintf(place, size, "%s%s%s[%u]", outer, outer == node->file ? ": " : ".", key,
                   (unsigned int)index);
    node->location.file = place;
}

json_t *vg3_json_objects(const struct open_node *open, const json_t *object, const char *key)
{
    json_t *array = json_object_get(object, key);
    bool is_sound = !array || json_is_null(array) || json_is_array(array);
    for (size_t index = 0; index < json_array_size(array); index++) {
        is_sound = is_sound && json_is_object(json_array_get(array, index));
    }
    if (!is_sound) {
        open->reader->at = open->node->location;
        REFUSE(open->reader, "'%s' must be an array of objects", key);
    }
    return array;
}

void vg3_json_add_each(struct open_node *parent, const json_t *object, const char *key,
                       const char *name, void (*fill)(struct open_node *, json_t *))
{
    const json_t *array = vg3_json_objects(parent, object, key);
    for (size_t index = 0; index < json_array_size(array); index++) {
        struct open_node open = vg3_json_add_node(parent, name, json_array_get(array, index));
        vg3_json_locate(&open, key, index);
        if (fill) {
            fill(&open, json_array_get(array, index));
        }
    }
}
