#include "host/level/tmx_tile_layer.h"

#include "host/level/tmx_data.h"
#include "host/level/tmx_properties.h"
#include "host/level/tmx_shape.h"
#include "host/level/tmx_tileset.h"

#include <stdlib.h>
#include <string.h>

/* `picture` is where the tile lies, and `shape` is NULL for all of it. `whole` is the tile's type,
 * and `own` the shape's. */
static struct cell_spawn *make_cell_spawn(struct tmx *tmx, const struct layer *layer, uint32_t gid,
                                          struct box picture, const struct object *shape,
                                          struct choice whole, struct choice own)
{
    struct reader *reader = tmx->reader;
    const struct tile *tile = tmx->map->tiles[gid & GID_MASK];
    const struct tile_traits *traits = tile->traits;
    const struct location user = reader->at;
    const bool has_own_type = shape && *own.type;
    reader->at = has_own_type ? shape->location : traits->location;
    struct blueprint *blueprint = vg3_read_blueprint(reader, has_own_type ? own.type : whole.type);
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
        const bool is_other_type = has_own_type && strcmp(own.type, whole.type) != 0;
        blueprint->properties =
            is_other_type ? shape->properties
                          : vg3_tmx_inherit(reader, traits->properties, shape->properties);
    }
    vg3_rules_mark(blueprint, has_own_type ? own : whole);
    if (blueprint->is_cell_by_rule) {
        /* As in other engines, a plain tile blocks its cell, whatever its picture's size. */
        const struct box cell = {layer->style.offset.x, layer->style.offset.y, tmx->map->tile_width,
                                 tmx->map->tile_height};
        bounds = shape ? bounds : cell;
        /* Only instances are drawn in order with the scenery that their pictures overlap. */
        const struct box both = vg3_tmx_union(picture, cell);
        blueprint->is_cell_by_rule = both.w < cell.w + 1 && both.h < cell.h + 1;
    }
    if (*whole.type) {
        vg3_tmx_note_tile_instance(tmx->map, picture, bounds);
    }
    struct cell_spawn *cell_spawn = SCRATCH(reader, struct cell_spawn, 1);
    *cell_spawn =
        (struct cell_spawn){.blueprint = blueprint, .rect = vg3_tmx_round(reader, bounds)};
    return cell_spawn;
}

/* A shape with no type of its own has its tile's. */
static struct choice choose_for_shape(struct reader *reader, const struct object *shape,
                                      struct choice whole)
{
    if (!*shape->type && *whole.type && !whole.rule) {
        return (struct choice){.type = ""};
    }
    return vg3_rules_apply(reader, &(struct subject){.class = shape->type,
                                                     .properties = shape->properties,
                                                     .rules = whole.rule ? whole.rules : 0,
                                                     .location = shape->location});
}

/* Returns NULL for scenery. */
static struct cell_spawn *make_cell_spawns(struct tmx *tmx, const struct layer *layer, uint32_t gid)
{
    const struct tile *tile = tmx->map->tiles[gid & GID_MASK];
    const struct tile_traits *traits = tile->traits;
    struct box picture = vg3_fit_tile(tile, gid, vg3_box_in_cell(tmx->map, tile, gid));
    picture.x += layer->style.offset.x;
    picture.y += layer->style.offset.y;

    const struct subject subject = vg3_tmx_tile_subject(tile, layer->style.rules);
    const struct choice whole = vg3_rules_apply(tmx->reader, &subject);
    struct cell_spawn *first = NULL;
    struct cell_spawn **tail = &first;
    for (size_t index = 0; index < traits->shape_count; index++) {
        const struct object *shape = &traits->shapes[index];
        const struct choice own = choose_for_shape(tmx->reader, shape, whole);
        if (*whole.type || *own.type) {
            *tail = make_cell_spawn(tmx, layer, gid, picture, shape, whole, own);
            tail = &(*tail)->next;
        }
    }
    if (!first && !*whole.type) {
        return NULL;
    }
    first = first ? first : make_cell_spawn(tmx, layer, gid, picture, NULL, whole, whole);
    first->blueprint->has_picture = *whole.type;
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
    struct tile *tile = (struct tile *)map->tiles[gid & GID_MASK];
    if (!tile->traits) { /* a rule names it or its layer */
        tile->traits = SCRATCH(tmx->reader, struct tile_traits, 1);
        tile->traits->type = "";
        tile->traits->location = tmx->reader->at;
    }
    struct known_spawns *known = &tile->traits->cell_spawns[gid >> FLIP_SHIFT];
    if (known->layer != layer) {
        *known = (struct known_spawns){layer, make_cell_spawns(tmx, layer, gid)};
    }
    for (const struct cell_spawn *cell_spawn = known->first; cell_spawn;
         cell_spawn = cell_spawn->next) {
        struct vg3_rect rect = cell_spawn->rect; /* read_chunk keeps these sums in range */
        rect.x += cell.x * map->tile_width;
        rect.y += cell.y * map->tile_height;
        vg3_read_place(tmx->reader, cell_spawn->blueprint, rect)->cell = cell;
    }
}

struct lost_tile {
    struct tmx *tmx;
    uint32_t gid;
};

/* It fails if the tile's tileset or picture could not be read. */
static void require_files(void *lost_tile)
{
    const struct lost_tile *lost = lost_tile;
    vg3_tmx_find_tile(lost->tmx->reader, lost->tmx->ranges, lost->tmx->range_count, lost->gid);
}

/* Tiled keeps the cells of a tile that has been removed from its tileset. */
static void report_lost_tile(struct tmx *tmx, const struct layer *layer, uint32_t gid,
                             struct vg3_point cell)
{
    const uint64_t key = vg3_key_add_number(5, gid); /* each tile counts as one mistake */
    if (!tmx->reader->mistakes || vg3_read_unique_key(tmx->reader, key) == key) {
        vg3_read_attempt(tmx->reader, require_files, &(struct lost_tile){tmx, gid});
    }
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
    const unsigned char *is_special = layer->style.rules ? tmx->all_special : tmx->is_special;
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
    chunk.area.x = (int)vg3_node_whole(reader, sized, "x", -columns, columns);
    chunk.area.y = (int)vg3_node_whole(reader, sized, "y", -rows, rows);
    chunk.area.w = (int)vg3_node_whole(reader, sized, "width", 1, columns);
    chunk.area.h = (int)vg3_node_whole(reader, sized, "height", 1, rows);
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
    tmx->all_special = SCRATCH(tmx->reader, unsigned char, map->gid_count);
    memset(tmx->all_special + 1, 1, map->gid_count - 1);
    for (uint32_t gid = 1; gid < map->gid_count; gid++) {
        tmx->is_special[gid] = !map->tiles[gid] || map->tiles[gid]->spawns;
    }
}

void vg3_tmx_tile_layer(struct tmx *tmx, const struct node *node, struct layer *layer)
{
    const struct node *data = vg3_node_child(node, "data");
    if (!data) {
        return;
    }
    if (!tmx->is_special) {
        mark_special_gids(tmx);
    }
    const size_t count = vg3_node_count(data, "chunk");
    struct tile_chunk *chunks = KEEP(tmx->reader, struct tile_chunk, count + 1);
    const bool is_blank = data->text[strspn(data->text, " \t\r\n")] == '\0';
    const bool has_area = vg3_node_number(tmx->reader, node, "width", 1) != 0 &&
                          vg3_node_number(tmx->reader, node, "height", 1) != 0;
    if (count == 0 && !is_blank && has_area) {
        chunks[layer->chunk_count++] = read_chunk(tmx, layer, node, data, data);
    }
    for (const struct node *chunk = vg3_node_child(data, "chunk"); chunk;
         chunk = vg3_node_next(chunk)) {
        chunks[layer->chunk_count++] = read_chunk(tmx, layer, chunk, data, chunk);
    }
    qsort(chunks, layer->chunk_count, sizeof *chunks, compare_left);
    layer->chunks = chunks;
    tmx->map->most_chunks = MAX(tmx->map->most_chunks, layer->chunk_count);
}
