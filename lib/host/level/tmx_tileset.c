#include "host/level/tmx_tileset.h"

#include "host/level/tmx_data.h"
#include "host/level/tmx_properties.h"
#include "host/level/values.h"
#include "host/platform/system_paths.h"

#include <stdio.h>
#include <string.h>

static void refuse_huge(struct tmx *tmx, const char *path, uint64_t width, uint64_t height)
{
    if (width > MAX_PICTURE_SIDE || height > MAX_PICTURE_SIDE) {
        REFUSE(tmx->reader, "the picture %s is more than %d pixels wide or high", path,
               MAX_PICTURE_SIDE);
    }
    if (tmx->pixels + width * height > MAX_PIXELS) {
        REFUSE(tmx->reader, "with %s, the pictures have more than %d pixels", path, MAX_PIXELS);
    }
}

static uint32_t big_endian(const char *text)
{
    const unsigned char *bytes = (const unsigned char *)text;
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static struct image decode(struct tmx *tmx, const char *path, struct content content)
{
    /* A few bytes of PNG can unpack to gigabytes, so the size in its header is checked first. */
    if (content.size >= 24 && memcmp(content.bytes + 12, "IHDR", 4) == 0) {
        refuse_huge(tmx, path, big_endian(content.bytes + 16), big_endian(content.bytes + 20));
    }
    struct image image;
    const char *cause;
    const int error = vg3_image_decode(&image, path, content.bytes, content.size, &cause);
    if (error == ENOMEM) {
        vg3_read_no_memory(tmx->reader);
    }
    if (error) {
        REFUSE(tmx->reader, "cannot read the picture %s: %s", path, cause);
    }
    return image;
}

static struct map_picture *add_picture(struct tmx *tmx, const char *path, struct content content,
                                       uint32_t transparent)
{
    struct map_picture *picture = KEEP(tmx->reader, struct map_picture, 1);
    const struct image image = decode(tmx, path, content);
    *picture =
        (struct map_picture){image, tmx->reader->at, tmx->map->picture_count++, tmx->map->pictures,
                             vg3_key_add_text(0, vg3_path_file_name(path))};
    tmx->map->pictures = picture;
    refuse_huge(tmx, path, (uint64_t)image.width, (uint64_t)image.height);
    if (image.width < 1 || image.height < 1) {
        REFUSE(tmx->reader, "the picture %s has no pixels", path);
    }
    const size_t count = (size_t)image.width * (size_t)image.height;
    tmx->pixels += count;
    for (size_t index = 0; transparent && index < count; index++) {
        image.pixels[index] = image.pixels[index] == transparent ? 0 : image.pixels[index];
    }
    return picture;
}

const struct map_picture *vg3_tmx_picture(struct tmx *tmx, const struct node *image)
{
    struct reader *reader = tmx->reader;
    const uint32_t transparent = vg3_xml_color(reader, image, "trans", 0);
    const char *source = vg3_xml_text(image, "source", "");
    if (!*source) {
        const struct node *data = vg3_xml_child(image, "data");
        return data ? add_picture(tmx, "in this file", vg3_tmx_base64(reader, data), transparent)
                    : NULL;
    }
    const char *path = vg3_tmx_path(reader, image, source);
    const size_t size = strlen(path) + 9;
    char *key = SCRATCH(reader, char, size);
    (void)snprintf(key, size, "%08x%s", transparent, path);
    void **known = vg3_read_lookup(reader, &reader->pictures, key);
    if (!*known) {
        *known = add_picture(tmx, path, vg3_read_content(reader, path, "picture"), transparent);
    }
    return *known;
}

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
    const int width = (int)vg3_xml_whole(reader, node, "tilewidth", 1, MAX_TILE_SIZE);
    const int height = (int)vg3_xml_whole(reader, node, "tileheight", 1, MAX_TILE_SIZE);
    const int margin = (int)vg3_xml_whole(reader, node, "margin", 0, MAX_TILE_SIZE);
    const int spacing = (int)vg3_xml_whole(reader, node, "spacing", 0, MAX_TILE_SIZE);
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
    return vg3_xml_whole(reader, tile, "id", 0, MAX_GID - 1);
}

static void collect_pictures(struct tmx *tmx, const struct node *node, struct tileset *tileset)
{
    struct reader *reader = tmx->reader;
    int64_t count = 0;
    for (const struct node *tile = vg3_xml_child(node, "tile"); tile; tile = vg3_xml_next(tile)) {
        const int64_t id = id_of(reader, tile);
        count = MAX(count, id + 1);
    }
    make_tiles(reader, tileset, count);
    for (const struct node *tile = vg3_xml_child(node, "tile"); tile; tile = vg3_xml_next(tile)) {
        const struct map_picture *picture = vg3_tmx_picture(tmx, vg3_xml_child(tile, "image"));
        if (!picture) {
            continue;
        }
        const struct image *image = &picture->image;
        struct vg3_rect part = {.x = (int)vg3_xml_whole(reader, tile, "x", 0, image->width - 1),
                                .y = (int)vg3_xml_whole(reader, tile, "y", 0, image->height - 1)};
        part.w = (int)vg3_xml_whole(reader, tile, "width", 0, image->width - part.x);
        part.h = (int)vg3_xml_whole(reader, tile, "height", 0, image->height - part.y);
        part.w = part.w ? part.w : image->width - part.x;
        part.h = part.h ? part.h : image->height - part.y;
        tileset->tiles[id_of(reader, tile)] =
            (struct tile){.tileset = tileset, .picture = picture, .source = part};
    }
}

static void read_animation(struct reader *reader, const struct node *node, struct tile *tile)
{
    const struct tileset *tileset = tile->tileset;
    struct tile_frame *frames = KEEP(reader, struct tile_frame, vg3_xml_count(node, "frame"));
    size_t count = 0;
    uint64_t end = 0;
    for (const struct node *frame = vg3_xml_child(node, "frame"); frame;
         frame = vg3_xml_next(frame)) {
        const int64_t id = vg3_xml_whole(reader, frame, "tileid", 0, UINT32_MAX);
        if (id >= tileset->tile_count || !tileset->tiles[id].picture) {
            REFUSE(reader, "the frame's tile id %lld is out of range: the tileset lacks that tile",
                   (long long)id);
        }
        end += (uint64_t)vg3_xml_whole(reader, frame, "duration", 0, INT32_MAX);
        frames[count++] = (struct tile_frame){&tileset->tiles[id], end};
    }
    tile->frames = frames;
    tile->frame_count = end > 0 ? count : 0;
}

static void read_traits(struct tmx *tmx, const struct node *node, struct tile *tile)
{
    struct reader *reader = tmx->reader;
    const struct node *group = vg3_xml_child(node, "objectgroup");
    const size_t shape_count = vg3_xml_count(group, "object");
    if (shape_count > MAX_SHAPES) {
        REFUSE(reader, "the tile has more than %d collision shapes", MAX_SHAPES);
    }
    struct tile_traits *traits = SCRATCH(reader, struct tile_traits, 1);
    traits->type = vg3_tmx_class(node);
    traits->properties = vg3_tmx_properties(reader, node);
    traits->location = node->location;
    traits->shapes = SCRATCH(reader, struct object, shape_count);
    tile->traits = traits;
    tile->spawns = tile->has_class = *traits->type;
    tile->class_key = tile->has_class ? vg3_key_add_text(0, traits->type) : 0;
    for (const struct node *shape = vg3_xml_child(group, "object"); shape;
         shape = vg3_xml_next(shape)) {
        traits->shapes[traits->shape_count] = vg3_tmx_object(tmx, shape);
        tile->spawns |= *traits->shapes[traits->shape_count++].type != '\0';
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

static void read_tileset(struct tmx *tmx, const struct node *node, struct tileset *tileset)
{
    struct reader *reader = tmx->reader;
    const struct node *offset = vg3_xml_child(node, "tileoffset");
    tileset->offset.x = (int)vg3_xml_whole(reader, offset, "x", -MAX_TILE_SIZE, MAX_TILE_SIZE);
    tileset->offset.y = (int)vg3_xml_whole(reader, offset, "y", -MAX_TILE_SIZE, MAX_TILE_SIZE);
    tileset->anchor = anchor_of(vg3_xml_text(node, "objectalignment", "unspecified"));
    tileset->grid_sized = strcmp(vg3_xml_text(node, "tilerendersize", ""), "grid") == 0;
    tileset->keeps_aspect = strcmp(vg3_xml_text(node, "fillmode", ""), "preserve-aspect-fit") == 0;

    const struct map_picture *sheet = vg3_tmx_picture(tmx, vg3_xml_child(node, "image"));
    if (sheet) {
        cut_sheet(reader, node, tileset, sheet);
    } else {
        collect_pictures(tmx, node, tileset);
    }
    for (const struct node *tile = vg3_xml_child(node, "tile"); tile; tile = vg3_xml_next(tile)) {
        /* Tiled keeps the <tile> of a tile that is gone because the picture has shrunk. */
        const int64_t id = id_of(reader, tile);
        if (id < tileset->tile_count && tileset->tiles[id].picture) {
            read_traits(tmx, tile, &tileset->tiles[id]);
            read_animation(reader, vg3_xml_child(tile, "animation"), &tileset->tiles[id]);
        }
    }
}

const struct tileset *vg3_tmx_tileset(struct tmx *tmx, const struct node *node)
{
    struct reader *reader = tmx->reader;
    reader->at = node->location;
    const char *source = vg3_xml_text(node, "source", NULL);
    struct tileset *tileset = KEEP(reader, struct tileset, 1);
    if (source) {
        const char *path = vg3_tmx_path(reader, node, source);
        void **known = vg3_read_lookup(reader, &reader->tilesets, path);
        if (*known) {
            return *known;
        }
        *known = tileset;
        node = vg3_tmx_parse(reader, path, vg3_read_content(reader, path, "tileset"), "tileset");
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

void vg3_tmx_number_tiles(struct tmx *tmx, const struct node *root)
{
    struct reader *reader = tmx->reader;
    struct range {
        const struct tileset *tileset;
        uint32_t first;
    } *ranges = SCRATCH(reader, struct range, vg3_xml_count(root, "tileset") + 1);
    size_t count = 0;
    uint32_t end = 1;
    for (const struct node *node = vg3_xml_child(root, "tileset"); node;
         node = vg3_xml_next(node)) {
        const int64_t lowest = count > 0 ? ranges[count - 1].first : 1;
        const uint32_t first = (uint32_t)vg3_xml_whole(reader, node, "firstgid", lowest, MAX_GID);
        ranges[count] = (struct range){vg3_tmx_tileset(tmx, node), first};
        end = first + ranges[count++].tileset->tile_count;
    }

    /* A picture may have grown since the map was saved. Its tiles end at the next tileset. */
    ranges[count].first = end;
    const struct tile **tiles = KEEP(reader, const struct tile *, end);
    for (size_t index = 0; index < count; index++) {
        const struct range range = ranges[index];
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
}
