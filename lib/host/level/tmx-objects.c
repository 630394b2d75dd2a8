/* Object layers and templates. */
#include "tmx.h"

#include <stdlib.h>
#include <string.h>

struct template_file {
    struct object object;
    bool complete;
};

static _Noreturn void refuse_gid(struct reader *reader, uint32_t gid)
{
    REFUSE(reader, "the tile id %u is out of range: no tileset has that tile", gid);
}

/* A template numbers tiles by its own tileset. */
static const struct tile *tile_of(struct tmx *tmx, const struct node *node, uint32_t gid)
{
    const struct tile *tile = gid < tmx->map->gid_count ? tmx->map->tiles[gid] : NULL;
    if (strcmp(node->parent->name, "template") == 0) {
        const struct node *own = vg3_xml_child(node->parent, "tileset");
        if (!own) {
            refuse_gid(tmx->reader, gid);
        }
        const uint32_t id = gid - (uint32_t)vg3_xml_whole(tmx->reader, own, "firstgid", 1, MAX_GID);
        const struct tileset *tileset = vg3_tmx_tileset(tmx, own);
        tile = id < tileset->tile_count ? &tileset->tiles[id] : NULL;
        tmx->reader->at = node->origin;
    }
    if (!tile || !tile->picture) {
        refuse_gid(tmx->reader, gid);
    }
    return tile;
}

static struct object read_template(struct tmx *tmx, const struct node *user, const char *source)
{
    struct reader *reader = tmx->reader;
    const char *path = vg3_tmx_path(reader, user, source);
    void **known = vg3_read_lookup(reader, &tmx->templates, path);
    struct template_file *file = *known;
    /* A path such as ../folder/self.tx grows with each round, and only the depth shows it. */
    if ((file && !file->complete) || tmx->template_depth == MAX_TEMPLATE_DEPTH) {
        REFUSE(reader, "the template %.200s includes itself, or is nested more than %d deep",
               source, MAX_TEMPLATE_DEPTH);
    }
    if (!file) {
        *known = file = SCRATCH(reader, struct template_file, 1);
        const struct node *root =
            vg3_xml_parse(reader, path, vg3_read_content(reader, path, "template"), "template");
        const struct node *node = vg3_xml_child(root, "object");
        if (!node) {
            REFUSE(reader, "the template has no <object>");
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
    static const char *const kinds[] = {"ellipse", "point", "polygon", "polyline", "text"};
    for (size_t index = 0; index < VGAG3_COUNT(kinds); index++) {
        const struct node *outline = vg3_xml_child(node, kinds[index]);
        if (outline) {
            return outline;
        }
    }
    return inherited;
}

struct object vg3_tmx_object(struct tmx *tmx, const struct node *node)
{
    struct reader *reader = tmx->reader;
    reader->at = node->origin;
    const char *source = vg3_xml_text(node, "template", "");
    struct object object = *source ? read_template(tmx, node, source)
                                   : (struct object){.type = "", .name = "", .visible = true};
    const char *type = vg3_tmx_class(node);
    object.type = *type ? type : object.type;
    object.name = vg3_xml_text(node, "name", object.name);
    object.position.x = vg3_xml_number(reader, node, "x", 0);
    object.position.y = vg3_xml_number(reader, node, "y", 0);
    object.size.x = vg3_xml_number(reader, node, "width", object.size.x);
    object.size.y = vg3_xml_number(reader, node, "height", object.size.y);
    object.degrees = vg3_xml_number(reader, node, "rotation", object.degrees);
    object.visible = vg3_xml_flag(reader, node, "visible", object.visible);
    object.outline = outline_of(node, object.outline);
    object.origin = node->origin;
    const uint32_t gid = (uint32_t)vg3_xml_whole(reader, node, "gid", 0, UINT32_MAX);
    if (gid & GID_MASK) {
        object.tile = tile_of(tmx, node, gid & GID_MASK);
        object.flips = gid & ~GID_MASK;
    }
    object.properties =
        vg3_tmx_inherit(reader, object.properties, vg3_tmx_properties(reader, node));
    return object;
}

static struct sprite sprite_of(const struct object *object, int number)
{
    const struct tile *tile = object->tile;
    const double width = object->size.x > 0 ? object->size.x : tile->source.w;
    const double height = object->size.y > 0 ? object->size.y : tile->source.h;
    return (struct sprite){
        .tile = tile,
        .flips = object->flips,
        .box = {-tile->tileset->anchor.x * width, -tile->tileset->anchor.y * height, width, height},
        .pivot = object->position,
        .degrees = fmod(object->degrees, 360),
        .number = number,
        .has_class = *object->type};
}

/* One object is one instance, so it spans all the collision shapes of its tile. */
static struct box bounds_of_sprite(struct tmx *tmx, const struct sprite *sprite,
                                   struct vector offset, struct blueprint *blueprint)
{
    struct reader *reader = tmx->reader;
    const struct tile_traits *traits = sprite->tile->traits;
    const struct box box = vg3_fit_tile(sprite->tile, sprite->flips, sprite->box);
    const struct vector pivot = {sprite->pivot.x + offset.x, sprite->pivot.y + offset.y};
    struct shape shape = vg3_tmx_rectangle(reader, box);
    vg3_tmx_place_shape(&shape, sprite->degrees, pivot);
    const struct box picture = vg3_tmx_bounds(shape);

    struct box bounds = picture;
    const size_t count = traits && sprite->has_class ? traits->shape_count : 0;
    for (size_t index = 0; index < count; index++) {
        shape =
            vg3_tmx_shape_on_tile(reader, &traits->shapes[index], sprite->tile, sprite->flips, box);
        vg3_tmx_place_shape(&shape, sprite->degrees, pivot);
        bounds = index == 0 ? vg3_tmx_bounds(shape) : vg3_tmx_union(bounds, vg3_tmx_bounds(shape));
    }
    if (count == 1) {
        vg3_tmx_outline(reader, blueprint, shape, true);
    }
    if (sprite->has_class) {
        blueprint->from_tile = blueprint->has_picture = true;
        vg3_tmx_note_worn(tmx->map, picture, bounds);
    }
    return bounds;
}

static struct properties imply_text(struct reader *reader, struct properties list, const char *name,
                                    const char *text)
{
    const struct vg3_property implied = {name, VGAG3_PROPERTY_TEXT, 0, .text = text};
    return *text ? vg3_tmx_imply(reader, list, implied) : list;
}

static struct blueprint *blueprint_of(struct reader *reader, struct object *object)
{
    const struct tile_traits *traits = object->tile ? object->tile->traits : NULL;
    if (traits) {
        object->type = *object->type ? object->type : traits->type;
        object->properties = vg3_tmx_inherit(reader, traits->properties, object->properties);
    }
    struct blueprint *blueprint = vg3_read_blueprint(reader, object->type);
    blueprint->properties = imply_text(reader, object->properties, "name", object->name);
    if (object->outline) {
        blueprint->properties =
            imply_text(reader, blueprint->properties, "text", object->outline->text);
    }
    return blueprint;
}

static int compare_depth(const void *first, const void *second)
{
    const struct sprite *a = first;
    const struct sprite *b = second;
    if (a->pivot.y != b->pivot.y) {
        return a->pivot.y < b->pivot.y ? -1 : 1;
    }
    return a->number - b->number;
}

void vg3_tmx_object_layer(struct tmx *tmx, const struct node *node, struct layer *layer)
{
    struct reader *reader = tmx->reader;
    struct sprite *sprites = KEEP(reader, struct sprite, vg3_xml_count(node, "object"));
    int number = 0;
    for (const struct node *child = vg3_xml_child(node, "object"); child;
         child = vg3_xml_next(child), number++) {
        struct object object = vg3_tmx_object(tmx, child);
        struct blueprint *blueprint = blueprint_of(reader, &object);
        struct box bounds;
        if (object.tile) {
            sprites[layer->sprite_count] = sprite_of(&object, number);
            bounds = bounds_of_sprite(tmx, &sprites[layer->sprite_count], layer->style.offset,
                                      blueprint);
            layer->sprite_count += object.visible;
        } else {
            struct shape shape = vg3_tmx_shape(reader, &object);
            vg3_tmx_place_shape(&shape, 0, layer->style.offset);
            vg3_tmx_outline(reader, blueprint, shape, false);
            bounds = vg3_tmx_bounds(shape);
        }

        const size_t label =
            vg3_tmx_label(reader, vg3_xml_whole(reader, child, "id", 0, UINT32_MAX));
        struct placement *placement =
            vg3_read_place(reader, blueprint, vg3_tmx_round(reader, bounds));
        placement->cell.x = number;
        blueprint->layer = layer->index;
        blueprint->hidden = !object.visible || !layer->style.visible;
        if (label && !reader->level->labels[label].placement) {
            reader->level->labels[label].placement = reader->level->placement_count;
        }
        if (*object.type && layer->style.visible) {
            tmx->map->layers_behind = layer->index + 1U;
        }
    }
    if (strcmp(vg3_xml_text(node, "draworder", "topdown"), "index") != 0) {
        qsort(sprites, layer->sprite_count, sizeof *sprites, compare_depth);
    }
    layer->sprites = sprites;
}
