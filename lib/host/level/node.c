#include "host/level/node.h"

#include "host/level/values.h"

#include <inttypes.h>
#include <string.h>

static const char *find_attribute(const char **attributes, const char *name, const char *fallback)
{
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], name) == 0) {
            return attributes[1];
        }
    }
    return fallback;
}

static const struct node *find(const struct node *first, const char *name)
{
    while (first && strcmp(first->name, name) != 0) {
        first = first->next;
    }
    return first;
}

const struct node *vg3_node_child(const struct node *parent, const char *name)
{
    return parent ? find(parent->children, name) : NULL;
}

const struct node *vg3_node_next(const struct node *node)
{
    return find(node->next, node->name);
}

size_t vg3_node_count(const struct node *parent, const char *name)
{
    size_t count = 0;
    for (const struct node *child = vg3_node_child(parent, name); child;
         child = vg3_node_next(child)) {
        count++;
    }
    return count;
}

const char *vg3_node_text(const struct node *node, const char *name, const char *fallback)
{
    return node ? find_attribute(node->attributes, name, fallback) : fallback;
}

/* Other programs write an empty attribute for one that is not set. */
static const char *visit(struct reader *reader, const struct node *node, const char *name)
{
    if (node) {
        reader->at = node->location;
    }
    const char *text = vg3_node_text(node, name, "");
    return *text ? text : NULL;
}

double vg3_node_number(struct reader *reader, const struct node *node, const char *name,
                       double fallback)
{
    const char *text = visit(reader, node, name);
    double number = fallback;
    if (text && !vg3_parse_number(text, &number)) {
        REFUSE(reader, "'%s' must be a number, not '%.40s'", name, text);
    }
    return number;
}

bool vg3_node_flag(struct reader *reader, const struct node *node, const char *name, bool fallback)
{
    const char *text = visit(reader, node, name);
    double number = fallback;
    if (text && !vg3_parse_number(text, &number)) {
        WARN(reader, "'%s' must be 0 or 1, not '%.40s'; as in Tiled, it is ignored", name, text);
        return fallback;
    }
    return number != 0;
}

uint32_t vg3_node_color(struct reader *reader, const struct node *node, const char *name,
                        uint32_t fallback)
{
    const char *text = visit(reader, node, name);
    uint32_t color = fallback;
    if (!text) {
        return color;
    }
    const char *rgb = text + (*text == '#');
    const bool is_parsed =
        strlen(rgb) == 3
            ? vg3_parse_color((char[]){rgb[0], rgb[0], rgb[1], rgb[1], rgb[2], rgb[2], 0}, &color)
            : vg3_parse_color(text, &color);
    if (!is_parsed) {
        WARN(reader, "'%s' must be a colour such as #ff8000, not '%.40s'; it is ignored", name,
             text);
    }
    return color;
}

int64_t vg3_node_whole(struct reader *reader, const struct node *node, const char *name,
                       int64_t low, int64_t high)
{
    const double number = vg3_node_number(reader, node, name, 0);
    const int64_t whole = (int64_t)number;
    if ((double)whole != number || whole < low || whole > high) {
        const char *text = vg3_node_text(node, name, NULL);
        REFUSE(reader, "'%s' must be a whole number from %" PRId64 " to %" PRId64 ", but is %.40s",
               name, low, high, text ? text : "missing");
    }
    return whole;
}
