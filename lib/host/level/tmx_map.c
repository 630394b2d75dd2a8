/* A Tiled map: its settings and its tree of layers. */
#include "host/level/formats.h"
#include "host/level/rules.h"
#include "host/level/tmx_object_layer.h"
#include "host/level/tmx_picture.h"
#include "host/level/tmx_properties.h"
#include "host/level/tmx_shape.h"
#include "host/level/tmx_tile_layer.h"
#include "host/level/tmx_tileset.h"

#include <string.h>

static double channel(uint32_t color, int shift)
{
    return (color >> shift & 0xff) / 255.0;
}

static struct layer_style read_style(struct reader *reader, const struct node *node,
                                     struct layer_style style)
{
    enum { MAX_PARALLAX = 1000000 };
    const uint32_t tint = vg3_node_color(reader, node, "tintcolor", UINT32_MAX);
    const double opacity = vg3_node_number(reader, node, "opacity", 1);
    style.offset.x += vg3_node_number(reader, node, "offsetx", 0);
    style.offset.y += vg3_node_number(reader, node, "offsety", 0);
    style.parallax.x *= vg3_node_number(reader, node, "parallaxx", 1);
    style.parallax.y *= vg3_node_number(reader, node, "parallaxy", 1);
    if (fabs(style.parallax.x) > MAX_PARALLAX || fabs(style.parallax.y) > MAX_PARALLAX) {
        REFUSE(reader, "the parallax factor is above %d", MAX_PARALLAX);
    }
    style.red *= channel(tint, 16);
    style.green *= channel(tint, 8);
    style.blue *= channel(tint, 0);
    style.alpha *= channel(tint, 24) * fmax(0, fmin(opacity, 1));
    style.visible = vg3_node_flag(reader, node, "visible", true) && style.visible;
    if (strcmp(node->name, "imagelayer") != 0) {
        style.rules |= vg3_rules_of_layer(reader, vg3_node_text(node, "name", ""));
    }
    return style;
}

static void read_image_layer(struct tmx *tmx, const struct node *node, struct layer *layer)
{
    layer->repeats_x = vg3_node_flag(tmx->reader, node, "repeatx", false);
    layer->repeats_y = vg3_node_flag(tmx->reader, node, "repeaty", false);
    if (!vg3_node_text(node, "offsetx", NULL)) { /* as Tiled saved the offset before 0.15 */
        layer->style.offset.x += vg3_node_number(tmx->reader, node, "x", 0);
        layer->style.offset.y += vg3_node_number(tmx->reader, node, "y", 0);
    }
    const struct picture_file file = vg3_tmx_picture(tmx, vg3_node_child(node, "image"));
    vg3_tmx_require(tmx->reader, layer->style.visible ? file.error : NULL);
    layer->picture = file.picture;
}

/* SDL has no other blend modes on every renderer, and none for a group as a whole. */
static enum layer_blend read_blend(struct reader *reader, const struct node *node)
{
    const char *mode = vg3_node_text(node, "mode", "normal");
    const enum layer_blend blend = strcmp(node->name, "group") == 0 ? BLEND_NORMAL
                                   : strcmp(mode, "add") == 0       ? BLEND_ADD
                                   : strcmp(mode, "multiply") == 0  ? BLEND_MULTIPLY
                                                                    : BLEND_NORMAL;
    if (blend == BLEND_NORMAL && strcmp(mode, "normal") != 0) {
        reader->at = node->location;
        WARN(reader,
             "the blend mode '%.40s' of '%.64s' is drawn as normal; only add and multiply are "
             "drawn, and not for a group",
             mode, vg3_node_text(node, "name", ""));
    }
    return blend;
}

static struct layer *add_layer(struct tmx *tmx, const struct node *node, struct layer_style group)
{
    struct layer *layer = KEEP(tmx->reader, struct layer, 1);
    layer->style = read_style(tmx->reader, node, group);
    layer->blend = read_blend(tmx->reader, node);
    tmx->map->has_multiplied_layers |= layer->blend == BLEND_MULTIPLY;
    if (tmx->map->layer_count == MAX_LAYERS) {
        GIVE_UP(tmx->reader, "the map has more than %d layers", MAX_LAYERS);
    }
    layer->index = (uint16_t)tmx->map->layer_count++;
    const char *id = vg3_node_text(node, "id", NULL);
    layer->key =
        vg3_read_unique_key(tmx->reader, id ? vg3_key_add_text(2, id)
                                            : vg3_key_add_text(3, vg3_node_text(node, "name", "")));
    *tmx->layer_tail = layer;
    tmx->layer_tail = &layer->next;
    return layer;
}

struct layer_task {
    struct tmx *tmx;
    const struct node *node;
    struct layer_style style; /* of its group */
};

static void read_layers(struct tmx *tmx, const struct node *group, struct layer_style style);

static void read_layer(void *layer_task)
{
    const struct layer_task *task = layer_task;
    struct tmx *tmx = task->tmx;
    const struct node *node = task->node;
    if (strcmp(node->name, "group") == 0) {
        read_blend(tmx->reader, node);
        read_layers(tmx, node, read_style(tmx->reader, node, task->style));
    } else if (strcmp(node->name, "layer") == 0) {
        vg3_tmx_tile_layer(tmx, node, add_layer(tmx, node, task->style));
    } else if (strcmp(node->name, "objectgroup") == 0) {
        vg3_tmx_object_layer(tmx, node, add_layer(tmx, node, task->style));
    } else if (strcmp(node->name, "imagelayer") == 0) {
        read_image_layer(tmx, node, add_layer(tmx, node, task->style));
    }
}

static void read_layers(struct tmx *tmx, const struct node *group, struct layer_style style)
{
    for (const struct node *node = group->children; node; node = node->next) {
        vg3_read_attempt(tmx->reader, read_layer, &(struct layer_task){tmx, node, style});
    }
}

static void read_grid(struct tmx *tmx, const struct node *root)
{
    struct reader *reader = tmx->reader;
    const char *orientation = vg3_node_text(root, "orientation", "orthogonal");
    if (strcmp(orientation, "orthogonal") != 0) {
        REFUSE(reader, "the orientation '%.40s' is not supported; only orthogonal maps are",
               orientation);
    }
    struct tile_map *map = tmx->map;
    map->tile_width = (int)vg3_node_whole(reader, root, "tilewidth", 1, MAX_TILE_SIZE);
    map->tile_height = (int)vg3_node_whole(reader, root, "tileheight", 1, MAX_TILE_SIZE);
    const char *order = vg3_node_text(root, "renderorder", "right-down");
    map->leftwards = strstr(order, "left");
    map->upwards = strstr(order, "up");
    map->parallax_origin.x = vg3_node_number(reader, root, "parallaxoriginx", 0);
    map->parallax_origin.y = vg3_node_number(reader, root, "parallaxoriginy", 0);
    tmx->infinite = vg3_node_flag(reader, root, "infinite", false);
}

static void read_bounds(struct tmx *tmx, const struct node *root)
{
    struct reader *reader = tmx->reader;
    struct box cells = {.w = (double)vg3_node_whole(reader, root, "width", 0, INT32_MAX)};
    cells.h = (double)vg3_node_whole(reader, root, "height", 0, INT32_MAX);
    if (tmx->infinite && tmx->cells > 0) {
        cells = tmx->extent;
    }
    const int width = tmx->map->tile_width;
    const int height = tmx->map->tile_height;
    reader->level->info.rect = vg3_tmx_round(
        reader, (struct box){cells.x * width, cells.y * height, cells.w * width, cells.h * height});
}

static void read_settings(struct reader *reader, const struct node *root)
{
    struct properties settings = vg3_tmx_properties(reader, root);
    const uint32_t color = vg3_node_color(reader, root, "backgroundcolor", 0);
    const struct vg3_property background = {.name = "background",
                                            .kind = VGAG3_PROPERTY_COLOR,
                                            .number = color,
                                            .text = vg3_node_text(root, "backgroundcolor", "")};
    reader->level->map->background = color;
    vg3_read_settings(reader, color ? vg3_tmx_add_default(reader, settings, background) : settings);
}

void vg3_read_tmx(struct reader *reader, struct content content)
{
    const struct node *root = vg3_tmx_parse(reader, reader->at.file, content, "map");
    struct tile_map *map = reader->level->map = KEEP(reader, struct tile_map, 1);
    struct tmx tmx = {.reader = reader, .map = map, .layer_tail = &map->layers};
    read_grid(&tmx, root);
    reader->level->cell = (struct vg3_point){map->tile_width, map->tile_height};
    read_settings(reader, root);
    vg3_tmx_number_tiles(&tmx, root);
    read_layers(
        &tmx, root,
        (struct layer_style){
            .parallax = {1, 1}, .red = 1, .green = 1, .blue = 1, .alpha = 1, .visible = true});
    read_bounds(&tmx, root);
    if (map->layers_behind == 0) { /* what a game spawns by itself goes on top */
        map->layers_behind = map->layer_count;
    }
}
