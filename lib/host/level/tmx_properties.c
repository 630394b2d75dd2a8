#include "host/level/tmx_properties.h"

#include "host/level/tmx_file.h"
#include "host/level/values.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

const char *vg3_tmx_class(const struct node *node)
{
    const char *type = vg3_xml_text(node, "type", "");
    return *type ? type : vg3_xml_text(node, "class", "");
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
    const char *type = vg3_xml_text(node, "type", "string");
    const char *text = vg3_xml_text(node, "value", node->text); /* several lines are content */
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
            (int64_t)vg3_tmx_label(reader, vg3_xml_whole(reader, node, "value", 0, UINT32_MAX));
    } else if (vg3_convert_property(&written, &declared, &property.value) != 0) {
        vg3_read_abort(reader);
    }
    return property;
}

static const struct node *first_property(const struct node *node)
{
    return vg3_xml_child(vg3_xml_child(node, "properties"), "property");
}

static size_t count_values(const struct node *node)
{
    size_t count = 0;
    for (const struct node *child = first_property(node); child; child = vg3_xml_next(child)) {
        count += 1 + count_values(child);
    }
    return count;
}

/* The members of a class are named "property.member". */
static void read_values(struct reader *reader, const struct node *node, const char *prefix,
                        struct properties *list)
{
    for (const struct node *child = first_property(node); child; child = vg3_xml_next(child)) {
        reader->at = child->location;
        const char *own = vg3_xml_text(child, "name", "");
        const size_t size = strlen(prefix) + strlen(own) + 2;
        char *name = KEEP(reader, char, size);
        (void)snprintf(name, size, "%s%s%s", prefix, *prefix ? "." : "", own);
        if (strcmp(vg3_xml_text(child, "type", ""), "class") == 0) {
            read_values(reader, child, name, list);
        } else {
            vg3_read_set_property(reader, list, read_value(reader, child, name));
        }
    }
}

struct properties vg3_tmx_properties(struct reader *reader, const struct node *node)
{
    struct properties list = {0};
    const size_t count = count_values(node);
    if (count > 0) {
        list.items = KEEP(reader, struct property, count);
        read_values(reader, node, "", &list);
        reader->at = node->location;
    }
    return list;
}

struct properties vg3_tmx_inherit(struct reader *reader, struct properties inherited,
                                  struct properties own)
{
    if (inherited.count == 0 || own.count == 0) {
        return own.count ? own : inherited;
    }
    struct properties list = {KEEP(reader, struct property, inherited.count + own.count),
                              inherited.count};
    memcpy(list.items, inherited.items, inherited.count * sizeof *list.items);
    for (size_t index = 0; index < own.count; index++) {
        vg3_read_set_property(reader, &list, own.items[index]);
    }
    return list;
}

struct properties vg3_tmx_add_default(struct reader *reader, struct properties list,
                                      struct vg3_property fallback)
{
    fallback.text = vg3_read_keep_text(reader, fallback.text);
    struct property *property = KEEP(reader, struct property, 1);
    *property = (struct property){.value = fallback, .location = reader->at, .optional = true};
    return vg3_tmx_inherit(reader, (struct properties){property, 1}, list);
}
