#include "host/level/tmx_properties.h"

#include "host/base/ascii.h"
#include "host/level/tmx_file.h"
#include "host/level/values.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

const char *vg3_tmx_class(const struct node *node)
{
    const char *type = vg3_node_text(node, "type", "");
    return *type ? type : vg3_node_text(node, "class", "");
}

size_t vg3_tmx_label(struct reader *reader, int64_t id)
{
    char name[24];
    (void)snprintf(name, sizeof name, "%" PRId64, id);
    return id == 0 ? 0 : vg3_read_label(reader, name);
}

static enum vg3_property_kind kind_of(const char *type)
{
    static const struct vg3_property types[] = {{.name = "int", .kind = VGAG3_PROPERTY_INT},
                                                {.name = "float", .kind = VGAG3_PROPERTY_DECIMAL},
                                                {.name = "bool", .kind = VGAG3_PROPERTY_BOOL},
                                                {.name = "color", .kind = VGAG3_PROPERTY_COLOR},
                                                {.name = "object", .kind = VGAG3_PROPERTY_OBJECT},
                                                {0}};
    const struct vg3_property *known = vg3_find_declared(types, type);
    return known ? known->kind : VGAG3_PROPERTY_TEXT;
}

static struct property read_value(struct reader *reader, const struct node *node, const char *name)
{
    const char *type = vg3_node_text(node, "type", "string");
    const char *text = vg3_node_text(node, "value", node->text); /* several lines are content */
    text = strcmp(type, "file") == 0 && *text ? vg3_tmx_path(reader, node, text)
                                              : vg3_read_keep_text(reader, text);
    const struct property written = {
        .value = {.name = name, .kind = VGAG3_PROPERTY_TEXT, .text = text},
        .location = node->location};
    const struct vg3_property declared = {.name = name, .kind = kind_of(type)};
    struct property property = written;
    property.too_large =
        (declared.kind == VGAG3_PROPERTY_INT || declared.kind == VGAG3_PROPERTY_DECIMAL) &&
        vg3_is_too_large(text);
    if (property.too_large) {
        return property;
    }
    property.value.kind = declared.kind;
    if (!*text) { /* as Tiled saves a colour that is not set */
        return property;
    }
    if (declared.kind == VGAG3_PROPERTY_OBJECT) {
        property.value.number =
            (int64_t)vg3_tmx_label(reader, vg3_node_whole(reader, node, "value", 0, UINT32_MAX));
    } else if (vg3_convert_property(&written, &declared, &property.value) != 0) {
        vg3_read_go_on(reader);
        property.has_mistake = true;
    }
    return property;
}

/* Tiled tells HP from hp. */
static bool equal_texts(const char *first, const char *second)
{
    return strcmp(first, second) == 0;
}

static const struct node *first_property(const struct node *node)
{
    return vg3_node_child(vg3_node_child(node, "properties"), "property");
}

static const struct node *first_item(const struct node *node)
{
    return vg3_node_child(node, "item");
}

/* Counts the members of a class and the items of a list, and theirs. */
static size_t count_values(const struct node *node)
{
    size_t count = 0;
    for (const struct node *child = first_property(node); child; child = vg3_node_next(child)) {
        count += 1 + count_values(child);
    }
    for (const struct node *child = first_item(node); child; child = vg3_node_next(child)) {
        count += 1 + count_values(child);
    }
    return count;
}

static const char *join_names(struct reader *reader, const char *outer, const char *own)
{
    const size_t size = strlen(outer) + strlen(own) + 2;
    char *name = KEEP(reader, char, size);
    (void)snprintf(name, size, "%s.%s", outer, own);
    return name;
}

/* A class becomes "name.member" for each member. A list becomes its length as "name", and
 * "name.0" onwards. */
static void read_property(struct reader *reader, const struct node *node, const char *name,
                          uint32_t owner_length, struct properties *list)
{
    reader->at = node->location;
    const char *type = vg3_node_text(node, "type", "");
    const bool is_list = strcmp(type, "list") == 0;
    const struct node *first = is_list ? first_item(node) : first_property(node);
    struct property property = {.value = {.name = name, .kind = VGAG3_PROPERTY_TEXT, .text = ""},
                                .location = node->location,
                                .optional = true};
    char number[24];
    if (is_list) {
        (void)snprintf(number, sizeof number, "%zu", vg3_node_count(node, "item"));
        property.value.text = vg3_read_keep_text(reader, number);
        vg3_classify(&property.value);
    } else if (strcmp(type, "class") != 0) {
        property = read_value(reader, node, name);
        first = NULL;
    }
    /* A class with no member set is listed itself, so that it can override one that has. */
    if (is_list || !first) {
        property.owner_length = owner_length;
        vg3_read_set_property(reader, list, property, equal_texts);
    }
    size_t index = 0;
    for (const struct node *child = first; child; child = vg3_node_next(child)) {
        (void)snprintf(number, sizeof number, "%zu", index++);
        const char *own = is_list ? number : vg3_node_text(child, "name", "");
        read_property(reader, child, join_names(reader, name, own),
                      owner_length ? owner_length : (uint32_t)strlen(name), list);
    }
}

struct properties vg3_tmx_properties(struct reader *reader, const struct node *node)
{
    struct properties list = {0};
    const size_t count = count_values(node);
    if (count > 0) {
        list.items = KEEP(reader, struct property, count);
        for (const struct node *child = first_property(node); child; child = vg3_node_next(child)) {
            const char *name = vg3_read_keep_text(reader, vg3_node_text(child, "name", ""));
            read_property(reader, child, name, 0, &list);
        }
        reader->at = node->location;
    }
    return list;
}

static size_t owner_length_of(const struct property *property)
{
    return property->owner_length ? property->owner_length : strlen(property->value.name);
}

/* A class or a list is one value, which is overridden as a whole. */
static bool is_overridden(const struct property *property, struct properties own)
{
    const size_t length = owner_length_of(property);
    for (size_t index = 0; index < own.count; index++) {
        const struct property *other = &own.items[index];
        if ((property->owner_length || other->owner_length) && owner_length_of(other) == length &&
            memcmp(other->value.name, property->value.name, length) == 0) {
            return true;
        }
    }
    return false;
}

struct properties vg3_tmx_inherit(struct reader *reader, struct properties inherited,
                                  struct properties own)
{
    if (inherited.count == 0 || own.count == 0) {
        return own.count ? own : inherited;
    }
    struct properties list = {KEEP(reader, struct property, inherited.count + own.count), 0};
    for (size_t index = 0; index < inherited.count; index++) {
        if (!is_overridden(&inherited.items[index], own)) {
            list.items[list.count++] = inherited.items[index];
        }
    }
    for (size_t index = 0; index < own.count; index++) {
        vg3_read_set_property(reader, &list, own.items[index], equal_texts);
    }
    return list;
}

struct properties vg3_tmx_add_default(struct reader *reader, struct properties list,
                                      struct vg3_property fallback)
{
    for (size_t index = 0; index < list.count; index++) {
        if (equal_any_case(list.items[index].value.name, fallback.name)) {
            return list;
        }
    }
    fallback.text = vg3_read_keep_text(reader, fallback.text);
    struct property *property = KEEP(reader, struct property, 1);
    *property = (struct property){.value = fallback, .location = reader->at, .optional = true};
    return vg3_tmx_inherit(reader, (struct properties){property, 1}, list);
}
