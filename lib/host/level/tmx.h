/* What the parts of the TMX reader share. */
#ifndef VG3_HOST_TMX_H
#define VG3_HOST_TMX_H

#include "host/level/tile_map.h"
#include "host/level/tmx_file.h"

/* doc/tiled.md states these. */
enum {
    MAX_CELLS = 1 << 26, /* of all tile layers together */
    MAX_GID = 1 << 22,
    MAX_LAYERS = 1 << 14,
    MAX_PICTURE_SIDE = 1 << 14,
    MAX_PIXELS = 1 << 28, /* of all pictures together */
    MAX_SHAPES = 256,     /* of one tile */
    MAX_TEMPLATE_DEPTH = 16
};

/* A tileset of the map, and the gid of its first tile. */
struct gid_range {
    const struct tileset *tileset;
    uint32_t first;
    uint32_t order; /* in the file; of two with one first gid, the later counts */
};

struct tmx {
    struct reader *reader;
    struct tile_map *map;
    struct layer **layer_tail;
    struct gid_range *ranges; /* from the lowest up */
    size_t range_count;
    const struct layer *warned; /* the last one that had a cell with no tile */
    struct box extent;          /* of the chunks, in cells */
    size_t cells, pixels;
    unsigned char *is_special;  /* by gid: it spawns, or is out of range */
    unsigned char *all_special; /* the same for a layer that a rule names */
    int template_depth;
    bool infinite;
};

#endif
