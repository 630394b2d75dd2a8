#include "host/level/tmx_object_layer.h"

#include "host/level/tmx_edges.h"
#include "host/level/tmx_properties.h"
#include "host/level/tmx_shape.h"
#include "host/level/tmx_tileset.h"

#include <stdlib.h>
#include <string.h>

/* A template numbers tiles by its own tileset. */
static const struct tile *look_up_tile(struct tmx *tmx, const struct node *node, uint32_t gid)
{
    struct reader *reader = tmx->reader;
    const bool is_template = strcmp(node->parent->name, "template") == 0;
    const struct node *tileset = is_template ? vg3_node_child(node->parent, "tileset") : NULL;
    struct gid_range own = {0};
    if (tileset) {
        own.first = (uint32_t)vg3_node_whole(reader, tileset, "firstgid", 1, MAX_GID);
        own.tileset = vg3_tmx_tileset(tmx, tileset);
    }
    reader->at = node->location;
    const struct tile *tile = is_template
                                  ? vg3_tmx_find_tile(reader, &own, tileset != NULL, gid)
                                  : vg3_tmx_find_tile(reader, tmx->ranges, tmx->range_count, gid);
    if (!tile) {
        WARN(reader,
             "the tile id %u is out of range: no tileset has that tile, so the object has no "
             "picture",
             gid);
    }
    return tile;
}

/* Returns NULL for an object that is no tile, or whose tile has been removed from its tileset. */
static const struct tile *tile_of(struct tmx *tmx, struct object *object)
{
    struct tile_reference *reference = object->tile_reference;
    if (!reference) {
        return NULL;
    }
    if (!reference->is_looked_up) {
        reference->tile = look_up_tile(tmx, reference->node, reference->gid);
        reference->is_looked_up = true;
        tmx->reader->at = object->location;
    }
    if (!reference->tile) { /* a tile stands on its position, and a rectangle hangs from it */
        const struct vector up = vg3_rotate((struct vector){0, -object->size.y}, object->degrees);
        object->position = (struct vector){object->position.x + up.x, object->position.y + up.y};
    }
    return reference->tile;
}

static struct tile_object tile_object_of(const struct object *object, const struct tile *tile,
                                         int number, bool has_type)
{
    const double width = object->size.x != 0 ? object->size.x : tile->source.w;
    const double height = object->size.y != 0 ? object->size.y : tile->source.h;
    const struct vector anchor = tile->tileset->anchor;
    /* A negative size mirrors the tile about its anchor. */
    return (struct tile_object){
        .tile = tile,
        .flips = object->flips ^ (width < 0 ? FLIP_X : 0) ^ (height < 0 ? FLIP_Y : 0),
        .box = {fmin(width, 0) - anchor.x * width, fmin(height, 0) - anchor.y * height, fabs(width),
                fabs(height)},
        .pivot = object->position,
        .degrees = fmod(object->degrees, 360),
        .opacity = fmax(0, fmin(object->opacity, 1)),
        .number = number,
        .has_class = has_type};
}

/* One object is one instance, so it spans all the collision shapes of its tile. */
static struct box bounds_of_tile_object(struct tmx *tmx, const struct tile_object *tile_object,
                                        struct vector offset, struct blueprint *blueprint)
{
    struct reader *reader = tmx->reader;
    const struct tile_traits *traits = tile_object->tile->traits;
    const struct box box = vg3_fit_tile(tile_object->tile, tile_object->flips, tile_object->box);
    const struct vector pivot = {tile_object->pivot.x + offset.x, tile_object->pivot.y + offset.y};
    struct shape shape = vg3_tmx_rectangle(reader, box);
    vg3_tmx_place_shape(&shape, tile_object->degrees, pivot);
    const struct box picture = vg3_tmx_bounds(shape);

    struct box bounds = picture;
    const size_t count = traits && tile_object->has_class ? traits->shape_count : 0;
    for (size_t index = 0; index < count; index++) {
        shape = vg3_tmx_shape_on_tile(reader, &traits->shapes[index], tile_object->tile,
                                      tile_object->flips, box);
        vg3_tmx_place_shape(&shape, tile_object->degrees, pivot);
        bounds = index == 0 ? vg3_tmx_bounds(shape) : vg3_tmx_union(bounds, vg3_tmx_bounds(shape));
    }
    if (count == 1) {
        vg3_tmx_outline(reader, blueprint, shape, true);
    }
    if (tile_object->has_class) {
        blueprint->from_tile = blueprint->has_picture = true;
        vg3_tmx_note_tile_instance(tmx->map, picture, bounds);
    }
    return bounds;
}

static struct properties add_default_text(struct reader *reader, struct properties list,
                                          const char *name, const char *text)
{
    const struct vg3_property fallback = {.name = name, .kind = VGAG3_PROPERTY_TEXT, .text = text};
    return *text ? vg3_tmx_add_default(reader, list, fallback) : list;
}

/* Adds to an object what it inherits from its tile, which may be NULL. */
static struct subject subject_of(struct reader *reader, struct object *object,
                                 const struct tile *tile, const struct layer *layer)
{
    const struct tile_traits *traits = tile ? tile->traits : NULL;
    if (traits) {
        object->type = *object->type ? object->type : traits->type;
        object->properties = vg3_tmx_inherit(reader, traits->properties, object->properties);
    }
    return (struct subject){.class = object->type,
                            .name = object->name,
                            .tile = tile,
                            .properties = object->properties,
                            .has_shapes = traits && traits->shape_count > 0,
                            .rules = layer->style.rules,
                            .location = object->location};
}

static struct blueprint *blueprint_of(struct reader *reader, const struct object *object,
                                      struct choice choice)
{
    struct blueprint *blueprint =
        vg3_read_blueprint(reader, *choice.type ? choice.type : object->type);
    blueprint->name = *object->name ? vg3_read_keep_text(reader, object->name) : NULL;
    blueprint->is_scenery = !*choice.type && *object->type;
    vg3_rules_mark(blueprint, choice);
    /* A shape that a rule makes a wall of lies over scenery, which it is not to cover. */
    blueprint->from_tile = blueprint->is_cell_by_rule;
    blueprint->properties = add_default_text(reader, object->properties, "name", object->name);
    if (object->outline) {
        blueprint->properties =
            add_default_text(reader, blueprint->properties, "text", object->outline->text);
    }
    return blueprint;
}

static struct tile_picture picture_of(const struct tile_object *object, const struct layer *layer,
                                      struct vg3_rect rect)
{
    struct box box = vg3_tile_object_box(object, object->tile);
    box.x += layer->style.offset.x;
    box.y += layer->style.offset.y;
    struct tile_picture picture = vg3_tile_picture(object->tile, object->flips, layer, box, rect);
    picture.degrees = vg3_round_to_16_bits(object->degrees);
    return picture;
}

static int compare_depth(const void *first, const void *second)
{
    const struct tile_object *a = first;
    const struct tile_object *b = second;
    if (a->pivot.y != b->pivot.y) {
        return a->pivot.y < b->pivot.y ? -1 : 1;
    }
    return a->number - b->number;
}

/* `shape` is empty for a tile. */
static void place(struct reader *reader, struct blueprint *blueprint, struct shape shape,
                  struct vg3_rect rect, int number)
{
    const bool is_slope = blueprint->slope.left || blueprint->slope.right;
    if (blueprint->is_cell_by_rule && !is_slope && vg3_tmx_needs_edges(shape)) {
        vg3_tmx_place_edges(reader, blueprint, shape);
    } else {
        vg3_read_place(reader, blueprint, rect)->cell.x = number;
    }
}

struct object_task {
    struct tmx *tmx;
    struct layer *layer;
    struct tile_object *tile_objects;
    const struct node *node;
    int number;
};

static void read_object(void *object_task)
{
    const struct object_task *task = object_task;
    struct tmx *tmx = task->tmx;
    struct reader *reader = tmx->reader;
    struct layer *layer = task->layer;
    struct tile_object *tile_objects = task->tile_objects;
    const int number = task->number;
    tmx->template_depth = 0; /* an earlier attempt may have failed within a template */
    struct object object = vg3_tmx_object(tmx, task->node);
    const struct tile *tile = tile_of(tmx, &object);
    const struct subject subject = subject_of(reader, &object, tile, layer);
    const struct choice choice = vg3_rules_apply(reader, &subject);
    struct blueprint *blueprint = blueprint_of(reader, &object, choice);
    struct box bounds;
    struct shape shape = {0};
    if (tile) {
        tile_objects[layer->tile_object_count] =
            tile_object_of(&object, tile, number, *choice.type);
        bounds = bounds_of_tile_object(tmx, &tile_objects[layer->tile_object_count],
                                       layer->style.offset, blueprint);
        blueprint->picture = picture_of(&tile_objects[layer->tile_object_count], layer,
                                        vg3_tmx_round(reader, bounds));
        layer->tile_object_count += object.visible;
    } else {
        shape = vg3_tmx_shape(reader, &object);
        vg3_tmx_place_shape(&shape, 0, layer->style.offset);
        vg3_tmx_outline(reader, blueprint, shape, blueprint->is_cell_by_rule);
        bounds = vg3_tmx_bounds(shape);
    }

    const int64_t id = vg3_node_whole(reader, task->node, "id", 0, UINT32_MAX);
    const size_t label = vg3_tmx_label(reader, id);
    const struct vg3_rect rect = vg3_tmx_round(reader, bounds);
    const struct vg3_point corner = {rect.x, rect.y};
    blueprint->key =
        vg3_read_unique_key(reader, id ? (uint64_t)id : vg3_key_add_point(blueprint->key, corner));
    blueprint->layer = layer->index;
    blueprint->hidden = !object.visible || !layer->style.visible;
    place(reader, blueprint, shape, rect, number);
    vg3_rules_note_place(reader, &subject, rect);
    if (label && !reader->level->labels.items[label].placement) {
        reader->level->labels.items[label].placement = reader->level->placements.count;
    }
    if (*choice.type && layer->style.visible) {
        tmx->map->layers_behind = layer->index + 1U;
    }
}

void vg3_tmx_object_layer(struct tmx *tmx, const struct node *node, struct layer *layer)
{
    struct reader *reader = tmx->reader;
    struct tile_object *tile_objects =
        KEEP(reader, struct tile_object, vg3_node_count(node, "object"));
    int number = 0;
    for (const struct node *child = vg3_node_child(node, "object"); child;
         child = vg3_node_next(child), number++) {
        vg3_read_attempt(reader, read_object,
                         &(struct object_task){tmx, layer, tile_objects, child, number});
    }
    if (strcmp(vg3_node_text(node, "draworder", "topdown"), "index") != 0) {
        qsort(tile_objects, layer->tile_object_count, sizeof *tile_objects, compare_depth);
    }
    layer->tile_objects = tile_objects;
}
