/* Tile layers, and the objects that their cells spawn. */
#include "tmx.h"

#include <stdlib.h>
#include <string.h>

void vg3_tmx_note_worn(struct tile_map *map, struct box picture, struct box instance)
{
    const struct box both = vg3_tmx_union(picture, instance);
    const double reach = ceil(fmax(both.w - instance.w, both.h - instance.h));
    /* An instance is drawn between two steps, so a little off the place where it is found. */
    map->reach = (int)fmax(map->reach, fmin(reach + 64, VGAG3_MAX_COORDINATE));
    map->has_classed_tiles = true;
}

/* `picture` is where the tile lies, and `shape` is NULL for all of it. */
static struct stamp *make_stamp(struct tmx *tmx, const struct layer *layer, uint32_t gid,
                                struct box picture, const struct object *shape)
{
    struct reader *reader = tmx->reader;
    const struct tile *tile = tmx->map->tiles[gid & GID_MASK];
    const struct tile_traits *traits = tile->traits;
    const struct origin user = reader->at;
    const bool has_own_type = shape && *shape->type;
    reader->at = has_own_type ? shape->origin : traits->origin;
    struct blueprint *blueprint =
        vg3_read_blueprint(reader, has_own_type ? shape->type : traits->type);
    reader->at = user;
    blueprint->gid = gid;
    blueprint->layer = layer->index;
    blueprint->hidden = !layer->style.visible;
    blueprint->from_tile = true;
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
        vg3_tmx_note_worn(tmx->map, picture, bounds);
    }
    struct stamp *stamp = SCRATCH(reader, struct stamp, 1);
    *stamp = (struct stamp){.blueprint = blueprint, .rect = vg3_tmx_round(reader, bounds)};
    return stamp;
}

static struct stamp *make_stamps(struct tmx *tmx, const struct layer *layer, uint32_t gid)
{
    const struct tile *tile = tmx->map->tiles[gid & GID_MASK];
    const struct tile_traits *traits = tile->traits;
    struct box picture = vg3_fit_tile(tile, gid, vg3_box_in_cell(tmx->map, tile, gid));
    picture.x += layer->style.offset.x;
    picture.y += layer->style.offset.y;

    struct stamp *first = NULL;
    struct stamp **tail = &first;
    for (size_t index = 0; index < traits->shape_count; index++) {
        if (tile->has_class || *traits->shapes[index].type) {
            *tail = make_stamp(tmx, layer, gid, picture, &traits->shapes[index]);
            tail = &(*tail)->next;
        }
    }
    first = first ? first : make_stamp(tmx, layer, gid, picture, NULL);
    first->blueprint->has_picture = tile->has_class;
    if (layer->style.visible) {
        tmx->map->layers_behind = layer->index + 1U;
    }
    return first;
}

static void spawn_cell(struct tmx *tmx, const struct layer *layer, uint32_t gid,
                       struct vg3_point cell)
{
    const struct tile_map *map = tmx->map;
    struct stamp **stamps = &map->tiles[gid & GID_MASK]->traits->stamps[gid >> FLIP_SHIFT];
    if (!*stamps || (*stamps)->blueprint->layer != layer->index) {
        *stamps = make_stamps(tmx, layer, gid);
    }
    for (const struct stamp *stamp = *stamps; stamp; stamp = stamp->next) {
        struct vg3_rect rect = stamp->rect; /* read_chunk keeps these sums in range */
        rect.x += cell.x * map->tile_width;
        rect.y += cell.y * map->tile_height;
        vg3_read_place(tmx->reader, stamp->blueprint, rect)->cell = cell;
    }
}

/* The loop that a large map spends its time in. */
static void scan_cells(struct tmx *tmx, const struct layer *layer, const struct chunk *chunk)
{
    const struct tile *const *tiles = tmx->map->tiles;
    const uint32_t gid_count = tmx->map->gid_count;
    const unsigned char *needs_look = tmx->needs_look;
    const struct vg3_rect area = chunk->area;
    const uint32_t *next = chunk->gids;
    for (int row = area.y; row < area.y + area.h; row++) {
        for (int column = area.x; column < area.x + area.w; column++, next++) {
            const uint32_t number = *next & GID_MASK;
            if (number < gid_count && !needs_look[number]) {
                continue;
            }
            if (number >= gid_count || !tiles[number]) {
                REFUSE(tmx->reader,
                       "the tile id %u in column %d, row %d is out of range: no tileset has that "
                       "tile",
                       number, column, row);
            }
            spawn_cell(tmx, layer, *next, (struct vg3_point){column, row});
        }
    }
}

/* `frame` has the place and size: the layer or a chunk. `node` has the cells. */
static struct chunk read_chunk(struct tmx *tmx, const struct layer *layer, const struct node *frame,
                               const struct node *data, const struct node *node)
{
    struct reader *reader = tmx->reader;
    const int64_t columns = VGAG3_MAX_COORDINATE / 2 / tmx->map->tile_width;
    const int64_t rows = VGAG3_MAX_COORDINATE / 2 / tmx->map->tile_height;
    struct chunk chunk;
    chunk.area.x = (int)vg3_xml_whole(reader, frame, "x", -columns, columns);
    chunk.area.y = (int)vg3_xml_whole(reader, frame, "y", -rows, rows);
    chunk.area.w = (int)vg3_xml_whole(reader, frame, "width", 1, columns);
    chunk.area.h = (int)vg3_xml_whole(reader, frame, "height", 1, rows);
    const int64_t count = (int64_t)chunk.area.w * chunk.area.h;
    if (count > MAX_CELLS - (int64_t)tmx->cells) {
        REFUSE(reader, "with these %d by %d, the tile layers have more than the limit of %d cells",
               chunk.area.w, chunk.area.h, MAX_CELLS);
    }
    const struct box area = {chunk.area.x, chunk.area.y, chunk.area.w, chunk.area.h};
    tmx->extent = tmx->cells ? vg3_tmx_union(tmx->extent, area) : area;
    tmx->cells += (size_t)count;
    chunk.gids = vg3_tmx_cells(reader, data, node, (size_t)count);
    scan_cells(tmx, layer, &chunk);
    return chunk;
}

static int compare_left(const void *first, const void *second)
{
    const struct vg3_rect a = ((const struct chunk *)first)->area;
    const struct vg3_rect b = ((const struct chunk *)second)->area;
    return a.x != b.x ? a.x - b.x : a.y - b.y;
}

/* One byte for each gid keeps scan_cells in the cache, and free of branches on empty cells. */
static void mark_special_gids(struct tmx *tmx)
{
    const struct tile_map *map = tmx->map;
    tmx->needs_look = SCRATCH(tmx->reader, unsigned char, map->gid_count);
    for (uint32_t gid = 1; gid < map->gid_count; gid++) {
        tmx->needs_look[gid] = !map->tiles[gid] || map->tiles[gid]->spawns;
    }
}

void vg3_tmx_tile_layer(struct tmx *tmx, const struct node *node, struct layer *layer)
{
    const struct node *data = vg3_xml_child(node, "data");
    if (!data) {
        REFUSE(tmx->reader, "the tile layer has no <data>");
    }
    if (!tmx->needs_look) {
        mark_special_gids(tmx);
    }
    const size_t count = vg3_xml_count(data, "chunk");
    struct chunk *chunks = KEEP(tmx->reader, struct chunk, count + 1);
    const bool is_blank = data->text[strspn(data->text, " \t\r\n")] == '\0';
    if (count == 0 && !(tmx->infinite && is_blank)) {
        chunks[layer->chunk_count++] = read_chunk(tmx, layer, node, data, data);
    }
    for (const struct node *chunk = vg3_xml_child(data, "chunk"); chunk;
         chunk = vg3_xml_next(chunk)) {
        chunks[layer->chunk_count++] = read_chunk(tmx, layer, chunk, data, chunk);
    }
    qsort(chunks, layer->chunk_count, sizeof *chunks, compare_left);
    layer->chunks = chunks;
    tmx->map->most_chunks = SDL_max(tmx->map->most_chunks, layer->chunk_count);
}
