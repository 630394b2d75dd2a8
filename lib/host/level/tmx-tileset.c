/* Tilesets and their pictures. */
#include "tmx.h"
#include "values.h"

#include <SDL_image.h>
#include <string.h>

/* A few bytes of PNG can unpack to gigabytes, so its header is asked first. */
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

static SDL_Surface *decode(struct tmx *tmx, const char *path, struct content content)
{
    uint32_t size[2];
    if (content.size >= 24 && memcmp(content.bytes + 12, "IHDR", 4) == 0) {
        memcpy(size, content.bytes + 16, sizeof size);
        refuse_huge(tmx, path, SDL_SwapBE32(size[0]), SDL_SwapBE32(size[1]));
    }
    const char *extension = strrchr(path, '.'); /* TGA has no signature */
    SDL_RWops *stream = SDL_RWFromConstMem(content.bytes, (int)content.size);
    SDL_Surface *decoded =
        stream ? IMG_LoadTyped_RW(stream, 1, extension ? extension + 1 : NULL) : NULL;
    SDL_Surface *surface =
        decoded ? SDL_ConvertSurfaceFormat(decoded, SDL_PIXELFORMAT_ARGB8888, 0) : NULL;
    SDL_FreeSurface(decoded);
    if (!surface && strcmp(SDL_GetError(), "Out of memory") == 0) {
        vg3_read_no_memory(tmx->reader);
    }
    if (!surface) {
        REFUSE(tmx->reader, "cannot read the picture %s: %s", path,
               content.size ? SDL_GetError() : "it is empty");
    }
    return surface;
}

static void clear_color(SDL_Surface *surface, uint32_t color)
{
    for (int row = 0; row < surface->h; row++) {
        uint32_t *pixels = (uint32_t *)surface->pixels + (ptrdiff_t)row * (surface->pitch / 4);
        for (int column = 0; column < surface->w; column++) {
            pixels[column] = pixels[column] == color ? 0 : pixels[column];
        }
    }
}

static struct picture *add_picture(struct tmx *tmx, const char *path, struct content content,
                                   uint32_t transparent)
{
    struct picture *picture = KEEP(tmx->reader, struct picture, 1);
    *picture = (struct picture){decode(tmx, path, content), tmx->reader->at,
                                tmx->map->picture_count++, tmx->map->pictures};
    tmx->map->pictures = picture;
    SDL_Surface *surface = picture->surface;
    refuse_huge(tmx, path, (uint64_t)surface->w, (uint64_t)surface->h);
    if (surface->w < 1 || surface->h < 1) {
        REFUSE(tmx->reader, "the picture %s has no pixels", path);
    }
    tmx->pixels += (size_t)surface->w * (size_t)surface->h;
    if (transparent) {
        clear_color(surface, transparent);
    }
    return picture;
}

const struct picture *vg3_tmx_picture(struct tmx *tmx, const struct node *image)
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
    void **known = vg3_read_lookup(reader, &tmx->pictures, key);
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
                      const struct picture *picture)
{
    const int width = (int)vg3_xml_whole(reader, node, "tilewidth", 1, MAX_TILE_SIZE);
    const int height = (int)vg3_xml_whole(reader, node, "tileheight", 1, MAX_TILE_SIZE);
    const int margin = (int)vg3_xml_whole(reader, node, "margin", 0, MAX_TILE_SIZE);
    const int spacing = (int)vg3_xml_whole(reader, node, "spacing", 0, MAX_TILE_SIZE);
    const int columns = SDL_max(0, picture->surface->w - margin + spacing) / (width + spacing);
    const int rows = SDL_max(0, picture->surface->h - margin + spacing) / (height + spacing);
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
        count = SDL_max(count, id + 1);
    }
    make_tiles(reader, tileset, count);
    for (const struct node *tile = vg3_xml_child(node, "tile"); tile; tile = vg3_xml_next(tile)) {
        const struct picture *picture = vg3_tmx_picture(tmx, vg3_xml_child(tile, "image"));
        if (!picture) {
            continue;
        }
        const SDL_Surface *surface = picture->surface;
        SDL_Rect part = {.x = (int)vg3_xml_whole(reader, tile, "x", 0, surface->w - 1),
                         .y = (int)vg3_xml_whole(reader, tile, "y", 0, surface->h - 1)};
        part.w = (int)vg3_xml_whole(reader, tile, "width", 0, surface->w - part.x);
        part.h = (int)vg3_xml_whole(reader, tile, "height", 0, surface->h - part.y);
        part.w = part.w ? part.w : surface->w - part.x;
        part.h = part.h ? part.h : surface->h - part.y;
        tileset->tiles[id_of(reader, tile)] =
            (struct tile){.tileset = tileset, .picture = picture, .source = part};
    }
}

static void read_animation(struct reader *reader, const struct node *node, struct tile *tile)
{
    const struct tileset *tileset = tile->tileset;
    struct frame *frames = KEEP(reader, struct frame, vg3_xml_count(node, "frame"));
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
        frames[count++] = (struct frame){&tileset->tiles[id], end};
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
    traits->origin = node->origin;
    traits->shapes = SCRATCH(reader, struct object, shape_count);
    tile->traits = traits;
    tile->spawns = tile->has_class = *traits->type;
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

    const struct picture *sheet = vg3_tmx_picture(tmx, vg3_xml_child(node, "image"));
    if (sheet) {
        cut_sheet(reader, node, tileset, sheet);
    } else {
        collect_pictures(tmx, node, tileset);
    }
    for (const struct node *tile = vg3_xml_child(node, "tile"); tile; tile = vg3_xml_next(tile)) {
        /* Tiled keeps what it knows of tiles that a smaller picture no longer has. */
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
    reader->at = node->origin;
    const char *source = vg3_xml_text(node, "source", NULL);
    struct tileset *tileset = KEEP(reader, struct tileset, 1);
    if (source) {
        const char *path = vg3_tmx_path(reader, node, source);
        void **known = vg3_read_lookup(reader, &tmx->tilesets, path);
        if (*known) {
            return *known;
        }
        *known = tileset;
        node = vg3_xml_parse(reader, path, vg3_read_content(reader, path, "tileset"), "tileset");
    }
    read_tileset(tmx, node, tileset);
    return tileset;
}

static void note_overhang(struct tile_map *map, const struct tile *tile)
{
    const struct tileset *tileset = tile->tileset;
    const int side = SDL_max(tile->source.w, tile->source.h);
    const int cell = SDL_max(map->tile_width, map->tile_height);
    const int shift = SDL_max(abs(tileset->offset.x), abs(tileset->offset.y));
    const int overhang = tileset->grid_sized ? cell + SDL_min(shift * cell, 1 << 16) : side + shift;
    map->overhang = SDL_max(map->overhang, overhang);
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

    /* A picture that has grown since the map was saved gives way to the next tileset. */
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
