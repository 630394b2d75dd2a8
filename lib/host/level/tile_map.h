/* The part of a Tiled map that is drawn. */
#ifndef VG3_HOST_TILE_MAP_H
#define VG3_HOST_TILE_MAP_H

#include "host/assets/image.h"
#include "host/base/pi.h"
#include "host/level/origin.h"

#include <math.h>

/* A gid is a tile's number in a map, with flips in its top bits. The fourth bit is for hexagonal
 * maps, and is ignored. */
#define FLIP_X 0x80000000U
#define FLIP_Y 0x40000000U
#define FLIP_DIAGONAL 0x20000000U
#define GID_MASK 0x0fffffffU
enum { FLIP_SHIFT = 29 };

struct vector {
    double x, y;
};

struct box {
    double x, y, w, h;
};

struct map_picture {
    struct image image;
    struct location location;
    size_t index;
    struct map_picture *next;
    uint64_t key; /* of its file's name */
};

struct tileset {
    const char *name; /* only while reading */
    struct tile *tiles;
    uint32_t tile_count;
    struct vg3_point offset;
    struct vector anchor; /* of its objects, as a share of their size */
    bool grid_sized, keeps_aspect;
    const struct saved_error *error; /* why it or its picture is missing; only while reading */
};

struct tile_frame {
    const struct tile *tile;
    uint64_t end; /* in milliseconds from the start; UINT64_MAX if the animation stops here */
};

struct tile {
    const struct tileset *tileset;
    const struct map_picture *picture; /* NULL for a gap in a collection */
    struct vg3_rect source;            /* its part of the picture */
    const struct tile_frame *frames;
    size_t frame_count;
    struct tile_traits *traits; /* only while reading */
    uint64_t class_key;         /* 0 without a class */
    bool spawns;                /* it may, by a class or a rule */
    bool has_class;             /* one that a type has, or a type by a rule */
};

/* A rectangle of a tile layer, in cells. */
struct tile_chunk {
    struct vg3_rect area;
    const uint32_t *gids;
};

/* A tile in an object layer. It fills `box`, which is measured from `pivot` and is rotated about
 * that point. */
struct tile_object {
    const struct tile *tile;
    uint32_t flips;
    struct box box;
    struct vector pivot;
    double degrees, opacity;
    int number; /* among the objects of its layer */
    bool has_class;
};

/* What a layer gets from the groups around it. */
struct layer_style {
    struct vector offset, parallax;
    double red, green, blue, alpha;
    bool visible;
    uint64_t rules; /* that name it or a group around it; with any, all its tiles have a type */
};

enum layer_blend { BLEND_NORMAL, BLEND_ADD, BLEND_MULTIPLY };

/* A layer has chunks, tile objects or a picture. */
struct layer {
    struct layer_style style;
    enum layer_blend blend;
    uint16_t index;
    uint64_t key;                    /* of its id, or of its name if it has none */
    const struct tile_chunk *chunks; /* from left to right */
    size_t chunk_count;
    const struct tile_object *tile_objects; /* in the order of drawing */
    size_t tile_object_count;
    const struct map_picture *picture;
    bool repeats_x, repeats_y;
    struct layer *next;
};

struct tile_map {
    int tile_width, tile_height;
    bool leftwards, upwards; /* the order in which cells are drawn */
    uint32_t background;     /* 0 for none; the setting of that name may be no colour */
    struct vector parallax_origin;
    const struct tile **tiles; /* by gid */
    uint32_t gid_count;
    int overhang; /* no tile of a tile layer reaches further out of its cell */
    int reach;    /* no picture reaches further from its instance's rectangle */
    struct map_picture *pictures;
    size_t picture_count;
    struct layer *layers; /* from the bottom up */
    size_t layer_count;
    size_t layers_behind; /* so many are drawn behind the instances */
    size_t most_chunks;   /* in one layer */
    bool has_classed_tiles;
    bool has_multiplied_layers;
};

/* Rotates a point clockwise about 0,0. */
static inline struct vector vg3_rotate(struct vector point, double degrees)
{
    if (degrees == 0) {
        return point;
    }
    const double sine = sin(degrees * PI / 180);
    const double cosine = cos(degrees * PI / 180);
    return (struct vector){point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
}

/* Returns the box that a tile of a layer covers, from the corner of its cell. A tile stands on the
 * cell's bottom left corner, also when a diagonal flip swaps its sides. */
static inline struct box vg3_box_in_cell(const struct tile_map *map, const struct tile *tile,
                                         uint32_t flips)
{
    const struct tileset *tileset = tile->tileset;
    const double width = tileset->grid_sized ? map->tile_width : tile->source.w;
    const double height = tileset->grid_sized ? map->tile_height : tile->source.h;
    const bool swapped = flips & FLIP_DIAGONAL;
    return (struct box){0, map->tile_height - (swapped ? width : height), swapped ? height : width,
                        swapped ? width : height};
}

/* Returns where a tile's picture goes when it is to fill `box`. */
static inline struct box vg3_fit_tile(const struct tile *tile, uint32_t flips, struct box box)
{
    const bool swapped = flips & FLIP_DIAGONAL;
    const double width = swapped ? tile->source.h : tile->source.w;
    const double height = swapped ? tile->source.w : tile->source.h;
    struct vector scale = {box.w / width, box.h / height};
    if (tile->tileset->keeps_aspect) {
        scale.x = scale.y = MIN(scale.x, scale.y);
    }
    /* The offset grows with the picture's own sides, but does not turn with them. */
    const struct vector shift = {tile->tileset->offset.x * (swapped ? scale.y : scale.x),
                                 tile->tileset->offset.y * (swapped ? scale.x : scale.y)};
    return (struct box){box.x + (box.w - width * scale.x) / 2 + shift.x,
                        box.y + (box.h - height * scale.y) / 2 + shift.y, width * scale.x,
                        height * scale.y};
}

/* Returns what stands for a tile in saves. Unlike a gid, it stays the same when a tileset is added
 * or grows. */
static inline uint32_t vg3_tile_key(const struct tile *tile)
{
    const struct vg3_point corner = {tile->source.x, tile->source.y};
    const uint64_t key = vg3_key_add_point(tile->picture->key, corner);
    return (uint32_t)vg3_key_add_number(key, tile->class_key) & GID_MASK;
}

static inline int16_t vg3_round_to_16_bits(double value)
{
    return (int16_t)fmax(INT16_MIN, fmin(floor(value + 0.5), INT16_MAX));
}

/* `box` is where the picture lies while its instance is at `rect`. */
static inline struct tile_picture vg3_tile_picture(const struct tile *tile, uint32_t flips,
                                                   const struct layer *layer, struct box box,
                                                   struct vg3_rect rect)
{
    return (struct tile_picture){.tile = vg3_tile_key(tile) | (flips & ~GID_MASK),
                                 .x = vg3_round_to_16_bits(box.x - rect.x),
                                 .y = vg3_round_to_16_bits(box.y - rect.y),
                                 .w = (uint16_t)vg3_round_to_16_bits(box.w),
                                 .h = (uint16_t)vg3_round_to_16_bits(box.h),
                                 .layer = (uint16_t)layer->key};
}

/* Returns where a tile object's picture lies in its layer, before it is rotated about its centre.
 */
static inline struct box vg3_tile_object_box(const struct tile_object *object,
                                             const struct tile *tile)
{
    const struct box box = vg3_fit_tile(tile, object->flips, object->box);
    const struct vector centre =
        vg3_rotate((struct vector){box.x + box.w / 2, box.y + box.h / 2}, object->degrees);
    return (struct box){object->pivot.x + centre.x - box.w / 2,
                        object->pivot.y + centre.y - box.h / 2, box.w, box.h};
}

#endif
