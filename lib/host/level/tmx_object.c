#include "host/level/tmx_object.h"

#include "host/level/tmx_properties.h"

struct template_file {
    struct object object;
    bool complete;
};

static struct object read_template(struct tmx *tmx, const struct node *user, const char *source)
{
    struct reader *reader = tmx->reader;
    const char *path = vg3_tmx_path(reader, user, source);
    void **known = vg3_read_lookup(reader, &reader->templates, path);
    struct template_file *file = *known;
    if (file && !file->complete && tmx->template_depth == 0) {
        vg3_read_skip(reader);
    }
    /* A path such as ../folder/self.tx grows with each round, and only the depth shows it. */
    if ((file && !file->complete) || tmx->template_depth == MAX_TEMPLATE_DEPTH) {
        REFUSE(reader, "the template %.200s includes itself, or is nested more than %d deep",
               source, MAX_TEMPLATE_DEPTH);
    }
    if (!file) {
        *known = file = SCRATCH(reader, struct template_file, 1);
        const struct node *root =
            vg3_tmx_parse(reader, path, vg3_read_content(reader, path, "template"), "template");
        const struct node *node = vg3_node_child(root, "object");
        if (!node) {
            REFUSE(reader, "the template has no object");
        }
        tmx->template_depth++;
        file->object = vg3_tmx_object(tmx, node);
        tmx->template_depth--;
        file->complete = true;
    }
    return file->object;
}

static const struct node *outline_of(const struct node *node, const struct node *inherited)
{
    static const char *const kinds[] = {"capsule", "ellipse",  "point",
                                        "polygon", "polyline", "text"};
    for (size_t index = 0; index < VGAG3_COUNT(kinds); index++) {
        const struct node *outline = vg3_node_child(node, kinds[index]);
        if (outline) {
            return outline;
        }
    }
    return inherited;
}

struct object vg3_tmx_object(struct tmx *tmx, const struct node *node)
{
    struct reader *reader = tmx->reader;
    reader->at = node->location;
    const char *source = vg3_node_text(node, "template", "");
    struct object object =
        *source ? read_template(tmx, node, source)
                : (struct object){.type = "", .name = "", .opacity = 1, .visible = true};
    const char *type = vg3_tmx_class(node);
    object.type = *type ? type : object.type;
    const char *name = vg3_node_text(node, "name", "");
    object.name = *name ? name : object.name;
    object.position.x = vg3_node_number(reader, node, "x", 0);
    object.position.y = vg3_node_number(reader, node, "y", 0);
    const double width = vg3_node_number(reader, node, "width", 0);
    const double height = vg3_node_number(reader, node, "height", 0);
    if (!*source || (width > 0 && height > 0)) {
        object.size = (struct vector){width, height};
    }
    object.opacity = vg3_node_number(reader, node, "opacity", object.opacity);
    object.degrees = vg3_node_number(reader, node, "rotation", object.degrees);
    object.visible = vg3_node_flag(reader, node, "visible", object.visible);
    object.outline = outline_of(node, object.outline);
    object.location = node->location;
    /* Some programs write the gid of a flipped tile with a sign. */
    const uint32_t gid = (uint32_t)vg3_node_whole(reader, node, "gid", INT32_MIN, UINT32_MAX);
    if (gid & GID_MASK) {
        object.tile_reference = SCRATCH(reader, struct tile_reference, 1);
        *object.tile_reference = (struct tile_reference){.node = node, .gid = gid & GID_MASK};
        object.flips = gid & ~GID_MASK;
    }
    object.properties =
        vg3_tmx_inherit(reader, object.properties, vg3_tmx_properties(reader, node));
    return object;
}
