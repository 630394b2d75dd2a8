#include "host/level/tmx_tileset.h"

#include "host/level/tmx_picture.h"
#include "host/level/tmx_properties.h"
#include "host/level/values.h"

#include <stdlib.h>
#include <string.h>

static void make_tiles(struct reader *reader, struct tileset *tileset, int64_t count)
{
    if (count > MAX_GID) {
        REFUSE(reader, "the tileset has more than %d tiles", MAX_GID);
    }
    tileset->tile_count = (uint32_t)count;
    tileset->tiles = KEEP(reader, struct tile, tileset->tile_count);
}

/* As in Tiled, the picture as it is now decides the columns, not the numbers saved with it. */
static void cut_sheet(struct reader *reader, const struct node *node, struct tileset *tileset,
                      const struct map_picture *picture)
{
    const int width = (int)vg3_node_whole(reader, node, "tilewidth", 1, MAX_TILE_SIZE);
    const int height = (int)vg3_node_whole(reader, node, "tileheight", 1, MAX_TILE_SIZE);
    const int margin = (int)vg3_node_whole(reader, node, "margin", 0, MAX_TILE_SIZE);
    const int spacing = (int)vg3_node_whole(reader, node, "spacing", 0, MAX_TILE_SIZE);
    const int columns = MAX(0, picture->image.width - margin + spacing) / (width + spacing);
    const int rows = MAX(0, picture->image.height - margin + spacing) / (height + spacing);
    make_tiles(reader, tileset, (int64_t)columns * rows);
    for (int id = 0; id < columns * rows; id++) {
        tileset->tiles[id] =
            (struct tile){.tileset = tileset,
                          .picture = picture,
                          .source = {margin + id % columns * (width + spacing),
                                     margin + id / columns * (height + spacing), width, height}};
    }
}

static int64_t id_of(struct reader *reader, const struct node *tile)
{
    return vg3_node_whole(reader, tile, "id", 0, MAX_GID - 1);
}

/* The picture may have shrunk since the part was chosen. */
static struct vg3_rect part_of(struct reader *reader, const struct node *tile,
                               const struct image *image)
{
    const int x = (int)vg3_node_whole(reader, tile, "x", 0, INT32_MAX);
    const int y = (int)vg3_node_whole(reader, tile, "y", 0, INT32_MAX);
    const int width = (int)vg3_node_whole(reader, tile, "width", 0, INT32_MAX);
    const int height = (int)vg3_node_whole(reader, tile, "height", 0, INT32_MAX);
    struct vg3_rect part = {.x = MIN(x, image->width - 1), .y = MIN(y, image->height - 1)};
    part.w = MIN(width ? width : INT32_MAX, image->width - part.x);
    part.h = MIN(height ? height : INT32_MAX, image->height - part.y);
    return part;
}

static void collect_pictures(struct tmx *tmx, const struct node *node, struct tileset *tileset)
{
    struct reader *reader = tmx->reader;
    int64_t count = 0;
    for (const struct node *tile = vg3_node_child(node, "tile"); tile; tile = vg3_node_next(tile)) {
        const int64_t id = id_of(reader, tile);
        count = MAX(count, id + 1);
    }
    make_tiles(reader, tileset, count);
    for (const struct node *tile = vg3_node_child(node, "tile"); tile; tile = vg3_node_next(tile)) {
        const struct picture_file file = vg3_tmx_picture(tmx, vg3_node_child(tile, "image"));
        if (file.error) {
            struct tile_traits *traits = SCRATCH(reader, struct tile_traits, 1);
            traits->error = file.error;
            tileset->tiles[id_of(reader, tile)] = (struct tile){.traits = traits};
        }
        if (!file.picture) {
            continue;
        }
        const struct vg3_rect part = part_of(reader, tile, &file.picture->image);
        tileset->tiles[id_of(reader, tile)] =
            (struct tile){.tileset = tileset, .picture = file.picture, .source = part};
    }
}

static void read_animation(struct reader *reader, const struct node *node, struct tile *tile)
{
    const struct tileset *tileset = tile->tileset;
    struct tile_frame *frames = KEEP(reader, struct tile_frame, vg3_node_count(node, "frame"));
    size_t count = 0;
    uint64_t end = 0;
    for (const struct node *frame = vg3_node_child(node, "frame"); frame && end < UINT64_MAX;
         frame = vg3_node_next(frame)) {
        const int64_t id = vg3_node_whole(reader, frame, "tileid", INT32_MIN, UINT32_MAX);
        const bool exists = id >= 0 && id < tileset->tile_count && tileset->tiles[id].picture;
        if (!exists) {
            WARN(reader, "the tileset lacks the frame's tile %lld; the animated tile shows instead",
                 (long long)id);
        }
        const int64_t duration = vg3_node_whole(reader, frame, "duration", 0, INT32_MAX);
        end = duration > 0 ? end + (uint64_t)duration : UINT64_MAX;
        frames[count++] = (struct tile_frame){exists ? &tileset->tiles[id] : tile, end};
    }
    tile->frames = frames;
    tile->frame_count = count;
}

static void read_traits(struct tmx *tmx, const struct node *node, struct tile *tile)
{
    struct reader *reader = tmx->reader;
    const struct node *group = vg3_node_child(node, "objectgroup");
    const size_t shape_count = vg3_node_count(group, "object");
    if (shape_count > MAX_SHAPES) {
        REFUSE(reader, "the tile has more than %d collision shapes", MAX_SHAPES);
    }
    struct tile_traits *traits = SCRATCH(reader, struct tile_traits, 1);
    traits->type = vg3_tmx_class(node);
    /* Before Tiled 1.1, the group of shapes could have properties. They count as the tile's. */
    const struct properties of_shapes = vg3_tmx_properties(reader, group);
    traits->properties = vg3_tmx_inherit(reader, of_shapes, vg3_tmx_properties(reader, node));
    traits->location = node->location;
    traits->shapes = SCRATCH(reader, struct object, shape_count);
    tile->traits = traits;
    tile->class_key = *traits->type ? vg3_key_add_text(0, traits->type) : 0;
    for (const struct node *shape = vg3_node_child(group, "object"); shape;
         shape = vg3_node_next(shape)) {
        traits->shapes[traits->shape_count] = vg3_tmx_object(tmx, shape);
        tile->spawns |= *traits->shapes[traits->shape_count++].type != '\0';
    }
    tile->spawns |= *traits->type || reader->rules;
}

static void mark_typed_tiles(const struct reader *reader, struct tileset *tileset)
{
    for (uint32_t id = 0; id < tileset->tile_count; id++) {
        struct tile *tile = &tileset->tiles[id];
        if (tile->picture && (tile->traits || reader->rules)) {
            const struct subject subject = vg3_tmx_tile_subject(tile, 0);
            tile->has_class = *vg3_rules_choose(reader, &subject).type;
            tile->spawns |= tile->has_class;
        }
    }
}

static struct vector anchor_of(const char *alignment)
{
    if (strcmp(alignment, "unspecified") == 0) {
        return (struct vector){0, 1};
    }
    return (struct vector){strstr(alignment, "left")    ? 0
                           : strstr(alignment, "right") ? 1
                                                        : 0.5,
                           strstr(alignment, "top")      ? 0
                           : strstr(alignment, "bottom") ? 1
                                                         : 0.5};
}

struct tile_task {
    struct tmx *tmx;
    struct tileset *tileset;
    const struct node *node;
};

static void read_tile(void *tile_task)
{
    const struct tile_task *task = tile_task;
    struct reader *reader = task->tmx->reader;
    /* Tiled keeps the <tile> of a tile that is gone because the picture has shrunk. */
    const int64_t id = id_of(reader, task->node);
    if (id < task->tileset->tile_count && task->tileset->tiles[id].picture) {
        struct tile *tile = &task->tileset->tiles[id];
        read_traits(task->tmx, task->node, tile);
        read_animation(reader, vg3_node_child(task->node, "animation"), tile);
    }
}

static void read_tileset(struct tmx *tmx, const struct node *node, struct tileset *tileset)
{
    struct reader *reader = tmx->reader;
    tileset->name = vg3_node_text(node, "name", "");
    vg3_rules_note_tileset(reader, tileset->name);
    const struct node *offset = vg3_node_child(node, "tileoffset");
    tileset->offset.x = (int)vg3_node_whole(reader, offset, "x", -MAX_TILE_SIZE, MAX_TILE_SIZE);
    tileset->offset.y = (int)vg3_node_whole(reader, offset, "y", -MAX_TILE_SIZE, MAX_TILE_SIZE);
    tileset->anchor = anchor_of(vg3_node_text(node, "objectalignment", "unspecified"));
    tileset->grid_sized = strcmp(vg3_node_text(node, "tilerendersize", ""), "grid") == 0;
    tileset->keeps_aspect = strcmp(vg3_node_text(node, "fillmode", ""), "preserve-aspect-fit") == 0;

    const struct picture_file sheet = vg3_tmx_picture(tmx, vg3_node_child(node, "image"));
    tileset->error = sheet.error;
    if (sheet.picture) {
        cut_sheet(reader, node, tileset, sheet.picture);
    } else if (!sheet.error) {
        collect_pictures(tmx, node, tileset);
    }
    for (const struct node *tile = vg3_node_child(node, "tile"); tile; tile = vg3_node_next(tile)) {
        vg3_read_attempt(reader, read_tile, &(struct tile_task){tmx, tileset, tile});
    }
    mark_typed_tiles(reader, tileset);
}

struct tileset_file {
    struct reader *reader;
    const char *path;
    const struct node *root;
};

static void parse_file(void *context)
{
    struct tileset_file *file = context;
    const struct content content = vg3_read_content(file->reader, file->path, "tileset");
    file->root = vg3_tmx_parse(file->reader, file->path, content, "tileset");
}

const struct tileset *vg3_tmx_tileset(struct tmx *tmx, const struct node *node)
{
    struct reader *reader = tmx->reader;
    reader->at = node->location;
    const char *source = vg3_node_text(node, "source", "");
    struct tileset *tileset = KEEP(reader, struct tileset, 1);
    if (*source) {
        const char *path = vg3_tmx_path(reader, node, source);
        void **known = vg3_read_lookup(reader, &reader->tilesets, path);
        if (*known) {
            return *known;
        }
        *known = tileset;
        struct tileset_file file = {.reader = reader, .path = path};
        tileset->error = vg3_tmx_try(reader, parse_file, &file);
        if (tileset->error) {
            return tileset;
        }
        node = file.root;
    }
    read_tileset(tmx, node, tileset);
    return tileset;
}

static void note_overhang(struct tile_map *map, const struct tile *tile)
{
    const struct tileset *tileset = tile->tileset;
    const int side = MAX(tile->source.w, tile->source.h);
    const int cell = MAX(map->tile_width, map->tile_height);
    const int shift = MAX(abs(tileset->offset.x), abs(tileset->offset.y));
    const int overhang = tileset->grid_sized ? cell + MIN(shift * cell, 1 << 16) : side + shift;
    map->overhang = MAX(map->overhang, overhang);
}

static int compare_ranges(const void *first, const void *second)
{
    const struct gid_range *a = first;
    const struct gid_range *b = second;
    return a->first != b->first ? (int)a->first - (int)b->first : (int)a->order - (int)b->order;
}

void vg3_tmx_number_tiles(struct tmx *tmx, const struct node *root)
{
    struct reader *reader = tmx->reader;
    struct gid_range *ranges =
        SCRATCH(reader, struct gid_range, vg3_node_count(root, "tileset") + 1);
    size_t count = 0;
    for (const struct node *node = vg3_node_child(root, "tileset"); node;
         node = vg3_node_next(node)) {
        const uint32_t first = (uint32_t)vg3_node_whole(reader, node, "firstgid", 1, MAX_GID);
        ranges[count] = (struct gid_range){vg3_tmx_tileset(tmx, node), first, (uint32_t)count};
        count++;
    }
    qsort(ranges, count, sizeof *ranges, compare_ranges);
    const uint32_t end =
        count ? ranges[count - 1].first + ranges[count - 1].tileset->tile_count : 1;

    /* A picture may have grown since the map was saved. Its tiles end at the next tileset. */
    ranges[count].first = end;
    const struct tile **tiles = KEEP(reader, const struct tile *, end);
    for (size_t index = 0; index < count; index++) {
        const struct gid_range range = ranges[index];
        for (uint32_t id = 0;
             id < range.tileset->tile_count && range.first + id < ranges[index + 1].first; id++) {
            if (range.tileset->tiles[id].picture) {
                tiles[range.first + id] = &range.tileset->tiles[id];
                note_overhang(tmx->map, &range.tileset->tiles[id]);
            }
        }
    }
    tmx->map->tiles = tiles;
    tmx->map->gid_count = end;
    tmx->ranges = ranges;
    tmx->range_count = count;
}

const struct tile *vg3_tmx_find_tile(struct reader *reader, const struct gid_range *ranges,
                                     size_t count, uint32_t gid)
{
    if (count == 0 || gid < ranges[0].first) {
        REFUSE(reader, "the tile id %u is out of range: it comes before every tileset", gid);
    }
    for (; count > 1; count -= count / 2) {
        ranges += ranges[count / 2].first <= gid ? count / 2 : 0;
    }
    const struct tileset *tileset = ranges->tileset;
    vg3_tmx_require(reader, tileset->error);
    if (gid - ranges->first >= tileset->tile_count) {
        return NULL;
    }
    const struct tile *tile = &tileset->tiles[gid - ranges->first];
    vg3_tmx_require(reader, tile->traits ? tile->traits->error : NULL);
    return tile->picture ? tile : NULL;
}
