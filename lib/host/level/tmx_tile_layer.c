#include "host/level/tmx_tile_layer.h"

#include "host/level/tmx_data.h"
#include "host/level/tmx_properties.h"
#include "host/level/tmx_shape.h"
#include "host/level/tmx_tileset.h"

#include <stdlib.h>
#include <string.h>

/* `picture` is where the tile lies, and `shape` is NULL for all of it. */
static struct cell_spawn *make_cell_spawn(struct tmx *tmx, const struct layer *layer, uint32_t gid,
                                          struct box picture, const struct object *shape)
{
    struct reader *reader = tmx->reader;
    const struct tile *tile = tmx->map->tiles[gid & GID_MASK];
    const struct tile_traits *traits = tile->traits;
    const struct location user = reader->at;
    const bool has_own_type = shape && *shape->type;
    reader->at = has_own_type ? shape->location : traits->location;
    struct blueprint *blueprint =
        vg3_read_blueprint(reader, has_own_type ? shape->type : traits->type);
    reader->at = user;
    blueprint->gid = gid;
    blueprint->layer = layer->index;
    blueprint->hidden = !layer->style.visible;
    blueprint->from_tile = blueprint->is_in_grid = true;
    blueprint->key = vg3_key_add_number(layer->key, shape ? (uint64_t)(shape - traits->shapes) : 0);
    blueprint->properties = traits->properties;

    struct box bounds = picture;
    if (shape) {
        const struct shape outline = vg3_tmx_shape_on_tile(reader, shape, tile, gid, picture);
        vg3_tmx_outline(reader, blueprint, outline, true);
        bounds = vg3_tmx_bounds(outline);
        const bool is_other_type = has_own_type && strcmp(shape->type, traits->type) != 0;
        blueprint->properties =
            is_other_type ? shape->properties
                          : vg3_tmx_inherit(reader, traits->properties, shape->properties);
    }
    if (tile->has_class) {
        vg3_tmx_note_tile_instance(tmx->map, picture, bounds);
    }
    struct cell_spawn *cell_spawn = SCRATCH(reader, struct cell_spawn, 1);
    *cell_spawn =
        (struct cell_spawn){.blueprint = blueprint, .rect = vg3_tmx_round(reader, bounds)};
    return cell_spawn;
}

static struct cell_spawn *make_cell_spawns(struct tmx *tmx, const struct layer *layer, uint32_t gid)
{
    const struct tile *tile = tmx->map->tiles[gid & GID_MASK];
    const struct tile_traits *traits = tile->traits;
    struct box picture = vg3_fit_tile(tile, gid, vg3_box_in_cell(tmx->map, tile, gid));
    picture.x += layer->style.offset.x;
    picture.y += layer->style.offset.y;

    struct cell_spawn *first = NULL;
    struct cell_spawn **tail = &first;
    for (size_t index = 0; index < traits->shape_count; index++) {
        if (tile->has_class || *traits->shapes[index].type) {
            *tail = make_cell_spawn(tmx, layer, gid, picture, &traits->shapes[index]);
            tail = &(*tail)->next;
        }
    }
    first = first ? first : make_cell_spawn(tmx, layer, gid, picture, NULL);
    first->blueprint->has_picture = tile->has_class;
    first->blueprint->picture = vg3_tile_picture(tile, gid, layer, picture, first->rect);
    if (layer->style.visible) {
        tmx->map->layers_behind = layer->index + 1U;
    }
    return first;
}

static void spawn_cell(struct tmx *tmx, const struct layer *layer, uint32_t gid,
                       struct vg3_point cell)
{
    const struct tile_map *map = tmx->map;
    struct cell_spawn **cell_spawns =
        &map->tiles[gid & GID_MASK]->traits->cell_spawns[gid >> FLIP_SHIFT];
    if (!*cell_spawns || (*cell_spawns)->blueprint->layer != layer->index) {
        *cell_spawns = make_cell_spawns(tmx, layer, gid);
    }
    for (const struct cell_spawn *cell_spawn = *cell_spawns; cell_spawn;
         cell_spawn = cell_spawn->next) {
        struct vg3_rect rect = cell_spawn->rect; /* read_chunk keeps these sums in range */
        rect.x += cell.x * map->tile_width;
        rect.y += cell.y * map->tile_height;
        vg3_read_place(tmx->reader, cell_spawn->blueprint, rect)->cell = cell;
    }
}

/* Tiled keeps the cells of a tile that has been removed from its tileset. */
static void report_lost_tile(struct tmx *tmx, const struct layer *layer, uint32_t gid,
                             struct vg3_point cell)
{
    vg3_tmx_find_tile(tmx->reader, tmx->ranges, tmx->range_count, gid);
    if (tmx->warned != layer) {
        tmx->warned = layer;
        WARN(tmx->reader,
             "the tile id %u in column %d, row %d is out of range: no tileset has that tile, so "
             "such cells stay empty",
             gid, cell.x, cell.y);
    }
}

/* The loop that a large map spends its time in. */
static void scan_cells(struct tmx *tmx, const struct layer *layer, struct vg3_rect area,
                       uint32_t *next)
{
    const struct tile *const *tiles = tmx->map->tiles;
    const uint32_t gid_count = tmx->map->gid_count;
    const unsigned char *is_special = tmx->is_special;
    for (int row = area.y; row < area.y + area.h; row++) {
        for (int column = area.x; column < area.x + area.w; column++, next++) {
            const uint32_t number = *next & GID_MASK;
            if (number < gid_count && !is_special[number]) {
                continue;
            }
            if (number >= gid_count || !tiles[number]) {
                report_lost_tile(tmx, layer, number, (struct vg3_point){column, row});
                *next = 0;
                continue;
            }
            spawn_cell(tmx, layer, *next, (struct vg3_point){column, row});
        }
    }
}

/* `sized` is the layer or chunk whose attributes have the place and size. `node` has the cells. */
static struct tile_chunk read_chunk(struct tmx *tmx, const struct layer *layer,
                                    const struct node *sized, const struct node *data,
                                    const struct node *node)
{
    struct reader *reader = tmx->reader;
    const int64_t columns = VGAG3_MAX_COORDINATE / 2 / tmx->map->tile_width;
    const int64_t rows = VGAG3_MAX_COORDINATE / 2 / tmx->map->tile_height;
    struct tile_chunk chunk;
    chunk.area.x = (int)vg3_xml_whole(reader, sized, "x", -columns, columns);
    chunk.area.y = (int)vg3_xml_whole(reader, sized, "y", -rows, rows);
    chunk.area.w = (int)vg3_xml_whole(reader, sized, "width", 1, columns);
    chunk.area.h = (int)vg3_xml_whole(reader, sized, "height", 1, rows);
    const int64_t count = (int64_t)chunk.area.w * chunk.area.h;
    if (count > MAX_CELLS - (int64_t)tmx->cells) {
        REFUSE(reader, "with these %d by %d, the tile layers have more than the limit of %d cells",
               chunk.area.w, chunk.area.h, MAX_CELLS);
    }
    const struct box area = {chunk.area.x, chunk.area.y, chunk.area.w, chunk.area.h};
    tmx->extent = tmx->cells ? vg3_tmx_union(tmx->extent, area) : area;
    tmx->cells += (size_t)count;
    uint32_t *gids = vg3_tmx_cells(reader, data, node, (size_t)count);
    scan_cells(tmx, layer, chunk.area, gids);
    chunk.gids = gids;
    return chunk;
}

static int compare_left(const void *first, const void *second)
{
    const struct vg3_rect a = ((const struct tile_chunk *)first)->area;
    const struct vg3_rect b = ((const struct tile_chunk *)second)->area;
    return a.x != b.x ? a.x - b.x : a.y - b.y;
}

/* One byte for each gid keeps scan_cells in the cache, and free of branches on empty cells. */
static void mark_special_gids(struct tmx *tmx)
{
    const struct tile_map *map = tmx->map;
    tmx->is_special = SCRATCH(tmx->reader, unsigned char, map->gid_count);
    for (uint32_t gid = 1; gid < map->gid_count; gid++) {
        tmx->is_special[gid] = !map->tiles[gid] || map->tiles[gid]->spawns;
    }
}

void vg3_tmx_tile_layer(struct tmx *tmx, const struct node *node, struct layer *layer)
{
    const struct node *data = vg3_xml_child(node, "data");
    if (!data) {
        return;
    }
    if (!tmx->is_special) {
        mark_special_gids(tmx);
    }
    const size_t count = vg3_xml_count(data, "chunk");
    struct tile_chunk *chunks = KEEP(tmx->reader, struct tile_chunk, count + 1);
    const bool is_blank = data->text[strspn(data->text, " \t\r\n")] == '\0';
    if (count == 0 && !is_blank) {
        chunks[layer->chunk_count++] = read_chunk(tmx, layer, node, data, data);
    }
    for (const struct node *chunk = vg3_xml_child(data, "chunk"); chunk;
         chunk = vg3_xml_next(chunk)) {
        chunks[layer->chunk_count++] = read_chunk(tmx, layer, chunk, data, chunk);
    }
    qsort(chunks, layer->chunk_count, sizeof *chunks, compare_left);
    layer->chunks = chunks;
    tmx->map->most_chunks = MAX(tmx->map->most_chunks, layer->chunk_count);
}
