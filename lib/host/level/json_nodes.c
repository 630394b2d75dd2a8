/* This file knows only where JSON keeps a value. What the value means, and whether it is in range,
 * is left to those who read the nodes. */
#include "host/level/json_nodes.h"

#include "host/level/json_builder.h"
#include "host/level/values.h"

#include <stdlib.h>
#include <string.h>

/* The members of a class are saved without their types. */
static const char *type_of(const json_t *value)
{
    static const char *const names[] = {
        [JSON_OBJECT] = "class", [JSON_ARRAY] = "list", [JSON_STRING] = "string",
        [JSON_INTEGER] = "int",  [JSON_REAL] = "float", [JSON_TRUE] = "bool",
        [JSON_FALSE] = "bool",   [JSON_NULL] = "string"};
    return names[value ? json_typeof(value) : JSON_NULL];
}

static void add_members(struct open_node *parent, json_t *members, const json_t *types);

/* `name` is NULL for an item of a list, and `type` may be NULL. */
static void add_value(struct open_node *parent, const char *name, const json_t *type, json_t *value)
{
    struct reader *reader = parent->reader;
    struct open_node open = vg3_json_add_node(parent, name ? "property" : "item", NULL);
    const bool is_nested = json_is_object(value) || json_is_array(value);
    vg3_json_add_attribute(&open, "name", name);
    vg3_json_add_attribute(&open, "type",
                           json_is_string(type) && !is_nested ? vg3_json_text(reader, type)
                                                              : type_of(value));
    vg3_json_add_attribute(&open, "value",
                           json_is_boolean(value) ? json_is_true(value) ? "true" : "false"
                                                  : vg3_json_text(reader, value));
    if (json_is_object(value)) {
        add_members(&open, value, NULL);
    }
    for (size_t index = 0; index < json_array_size(value); index++) {
        json_t *item = json_array_get(value, index);
        json_t *inner = json_object_get(item, "value");
        add_value(&open, NULL, inner ? json_object_get(item, "type") : NULL, inner ? inner : item);
    }
}

static void add_members(struct open_node *parent, json_t *members, const json_t *types)
{
    struct open_node list = vg3_json_add_node(parent, "properties", NULL);
    const char *key;
    json_t *value;
    json_object_foreach (members, key, value) {
        add_value(&list, vg3_json_copy(list.reader, key), json_object_get(types, key), value);
    }
}

static void add_properties(struct open_node *parent, const json_t *object)
{
    json_t *properties = json_object_get(object, "properties");
    if (json_is_object(properties)) { /* before Tiled 1.2 */
        add_members(parent, properties, json_object_get(object, "propertytypes"));
    } else if (json_array_size(vg3_json_objects(parent, object, "properties")) > 0) {
        struct open_node list = vg3_json_add_node(parent, "properties", NULL);
        for (size_t index = 0; index < json_array_size(properties); index++) {
            const json_t *property = json_array_get(properties, index);
            const char *name = vg3_json_text(list.reader, json_object_get(property, "name"));
            add_value(&list, name ? name : "", json_object_get(property, "type"),
                      json_object_get(property, "value"));
        }
    }
}

static void add_image(struct open_node *parent, const json_t *object)
{
    if (json_object_get(object, "image")) {
        struct open_node image = vg3_json_add_node(parent, "image", NULL);
        vg3_json_add_member(&image, "source", object, "image");
        vg3_json_add_member(&image, "trans", object, "transparentcolor");
    }
}

/* Appends a number, also one in quotes, and a separator. Anything else becomes a mark that no
 * reader takes. */
static char *append_number(struct reader *reader, char *next, const json_t *value, char separator)
{
    const size_t length = json_string_length(value);
    double number;
    if (json_is_number(value)) {
        next += vg3_json_print_number(reader, next, value);
    } else if (length > 0 && length < NUMBER_SIZE &&
               vg3_parse_number(json_string_value(value), &number)) {
        next = (char *)memcpy(next, json_string_value(value), length) + length;
    } else {
        *next++ = '?';
    }
    *next = separator;
    return next + 1;
}

static void add_points(struct open_node *parent, const json_t *object, const char *name)
{
    const json_t *points = vg3_json_objects(parent, object, name);
    if (!json_is_array(points)) {
        return;
    }
    struct open_node open = vg3_json_add_node(parent, name, NULL);
    char *text = SCRATCH(open.reader, char, json_array_size(points) * 2 * NUMBER_SIZE + 1);
    char *next = text;
    for (size_t index = 0; index < json_array_size(points); index++) {
        const json_t *point = json_array_get(points, index);
        next = append_number(open.reader, next, json_object_get(point, "x"), ',');
        next = append_number(open.reader, next, json_object_get(point, "y"), ' ');
    }
    vg3_json_add_attribute(&open, "points", text);
}

static void set_text(struct node *node, const char *text)
{
    node->text = text ? text : "";
    node->text_size = strlen(node->text);
}

static void fill_object(struct open_node *open, json_t *object)
{
    static const char *const marks[] = {"capsule", "ellipse", "point"};
    add_properties(open, object);
    for (size_t index = 0; index < VGAG3_COUNT(marks); index++) {
        if (json_is_true(json_object_get(object, marks[index]))) {
            vg3_json_add_node(open, marks[index], NULL);
        }
    }
    add_points(open, object, "polygon");
    add_points(open, object, "polyline");
    const json_t *text = json_object_get(object, "text");
    if (json_is_object(text)) {
        set_text(vg3_json_add_node(open, "text", NULL).node,
                 vg3_json_text(open->reader, json_object_get(text, "text")));
    }
}

/* `sized` is the layer or chunk. Its "data" is an array only if quote_cells has left it. */
static void set_cells(const struct open_node *open, const struct node *sized, const json_t *object)
{
    const json_t *cells = json_object_get(object, "data");
    if (!json_is_array(cells)) {
        set_text(open->node, vg3_node_text(sized, "data", ""));
        return;
    }
    char *text = SCRATCH(open->reader, char, json_array_size(cells) * NUMBER_SIZE + 1);
    char *next = text;
    for (size_t index = 0; index < json_array_size(cells); index++) {
        next = append_number(open->reader, next, json_array_get(cells, index), ',');
    }
    set_text(open->node, text);
}

static void fill_chunk(struct open_node *open, json_t *chunk)
{
    set_cells(open, open->node, chunk);
}

static void fill_layer(struct open_node *open, json_t *layer)
{
    const char *type = vg3_json_text(open->reader, json_object_get(layer, "type"));
    type = type ? type : "";
    add_properties(open, layer);
    if (strcmp(type, "tilelayer") == 0) {
        open->node->name = "layer";
        struct open_node data = vg3_json_add_node(open, "data", NULL);
        vg3_json_add_member(&data, "encoding", layer, "encoding");
        vg3_json_add_member(&data, "compression", layer, "compression");
        set_cells(&data, open->node, layer);
        vg3_json_add_each(&data, layer, "chunks", "chunk", fill_chunk);
    } else if (strcmp(type, "objectgroup") == 0) {
        open->node->name = type;
        vg3_json_add_each(open, layer, "objects", "object", fill_object);
    } else if (strcmp(type, "imagelayer") == 0) {
        open->node->name = type;
        add_image(open, layer);
    } else if (strcmp(type, "group") == 0) {
        open->node->name = type;
        vg3_json_add_each(open, layer, "layers", "", fill_layer);
    } else {
        open->reader->at = open->node->location;
        REFUSE(open->reader,
               "unknown layer type '%.40s'; use tilelayer, objectgroup, imagelayer or group", type);
    }
}

static void fill_tile(struct open_node *open, json_t *tile)
{
    add_properties(open, tile);
    add_image(open, tile);
    const json_t *shapes = json_object_get(tile, "objectgroup");
    if (shapes) {
        struct open_node group = vg3_json_add_node(open, "objectgroup", NULL);
        add_properties(&group, shapes);
        vg3_json_add_each(&group, shapes, "objects", "object", fill_object);
    }
    if (json_object_get(tile, "animation")) {
        struct open_node animation = vg3_json_add_node(open, "animation", NULL);
        vg3_json_add_each(&animation, tile, "animation", "frame", NULL);
    }
}

/* Before Tiled 1.2, tiles and their properties were in separate objects, with the ids as keys. */
static void add_old_tile(struct open_node *parent, const json_t *tileset, const char *id)
{
    json_t *tile = json_object_get(json_object_get(tileset, "tiles"), id);
    struct open_node open = vg3_json_add_node(parent, "tile", tile);
    vg3_json_add_attribute(&open, "id", vg3_json_copy(open.reader, id));
    vg3_json_locate(&open, "tiles", strtoul(id, NULL, 10));
    add_members(&open, json_object_get(json_object_get(tileset, "tileproperties"), id),
                json_object_get(json_object_get(tileset, "tilepropertytypes"), id));
    fill_tile(&open, tile);
}

static void fill_tileset(struct open_node *open, json_t *tileset)
{
    add_properties(open, tileset);
    add_image(open, tileset);
    vg3_json_add_node(open, "tileoffset", json_object_get(tileset, "tileoffset"));
    json_t *tiles = json_object_get(tileset, "tiles");
    if (!json_is_object(tiles)) {
        vg3_json_add_each(open, tileset, "tiles", "tile", fill_tile);
    }
    const char *id;
    json_t *value;
    json_object_foreach (tiles, id, value) {
        add_old_tile(open, tileset, id);
    }
    json_t *with_properties = json_object_get(tileset, "tileproperties");
    json_object_foreach (with_properties, id, value) {
        if (!json_object_get(tiles, id)) {
            add_old_tile(open, tileset, id);
        }
    }
}

static void fill_map(struct open_node *open, json_t *map)
{
    add_properties(open, map);
    vg3_json_add_each(open, map, "tilesets", "tileset", fill_tileset);
    vg3_json_add_each(open, map, "layers", "", fill_layer);
}

static void fill_template(struct open_node *open, json_t *template)
{
    json_t *tileset = json_object_get(template, "tileset");
    if (json_is_object(tileset)) {
        struct open_node own = vg3_json_add_node(open, "tileset", tileset);
        fill_tileset(&own, tileset);
    }
    json_t *object = json_object_get(template, "object");
    if (json_is_object(object)) {
        struct open_node own = vg3_json_add_node(open, "object", object);
        fill_object(&own, object);
    }
}

static char *skip_blanks(char *text)
{
    while (*text == ' ' || *text == '\n' || *text == '\r' || *text == '\t') {
        text++;
    }
    return text;
}

/* Returns the closing bracket of an array that has only digits between its commas, or NULL. */
static char *end_of_cells(char *next)
{
    do {
        const char *digits = next = skip_blanks(next + 1);
        while (*next >= '0' && *next <= '9') {
            next++;
        }
        if (next == digits) {
            return NULL;
        }
        next = skip_blanks(next);
    } while (*next == ',');
    return *next == ']' ? next : NULL;
}

/* Turns each `"data": [1, 2]` into `"data": "1,2"`, which is CSV. As an array, Jansson would take
 * 40 bytes for each cell. The line breaks move behind the string, so that errors keep their line.
 */
static void quote_cells(char *next)
{
    static const char key[] = "\"data\"";
    while ((next = strstr(next, key))) {
        next = skip_blanks(next + strlen(key));
        char *start = *next == ':' ? skip_blanks(next + 1) : NULL;
        char *end = start && *start == '[' ? end_of_cells(start) : NULL;
        if (!end) {
            continue;
        }
        size_t lines = 0;
        next = start;
        *next++ = '"';
        for (const char *from = next; from < end; from++) {
            lines += *from == '\n';
            *next = *from;
            next += *from > ' ';
        }
        *next++ = '"';
        memset(next, ' ', (size_t)(end + 1 - next));
        memset(next, '\n', lines);
    }
}

const struct node *vg3_json_nodes(struct reader *reader, const char *path, struct content content,
                                  const char *kind)
{
    static const struct {
        const char *kind, *sure_key; /* old files have no "type" */
        void (*fill)(struct open_node *, json_t *);
    } kinds[] = {{"map", "layers", fill_map},
                 {"tileset", "tilewidth", fill_tileset},
                 {"template", "object", fill_template}};
    size_t wanted = 0;
    while (wanted + 1 < VGAG3_COUNT(kinds) && strcmp(kinds[wanted].kind, kind) != 0) {
        wanted++;
    }

    quote_cells(content.bytes);
    json_decref(reader->json);
    reader->json = vg3_json_parse(path, content.bytes, content.size);
    if (!reader->json) {
        vg3_read_abort(reader);
    }
    reader->at = (struct location){path, 0};
    const char *type = json_string_value(json_object_get(reader->json, "type"));
    type = type && *type ? type : NULL;
    if (type ? strcmp(type, kind) != 0 : !json_object_get(reader->json, kinds[wanted].sure_key)) {
        REFUSE(reader, "expected a Tiled %s, but the file holds %s%.40s", kind,
               type ? "a " : "other JSON", type ? type : "");
    }

    struct node document = {.file = path, .location = reader->at};
    struct open_node outside = {.reader = reader, .node = &document, .tail = &document.children};
    struct open_node root = vg3_json_add_node(&outside, kinds[wanted].kind, reader->json);
    root.node->parent = NULL;
    kinds[wanted].fill(&root, reader->json);
    json_decref(reader->json);
    reader->json = NULL;
    reader->at = root.node->location;
    return root.node;
}
