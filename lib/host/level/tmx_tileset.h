/* Tilesets, and finding their tiles. */
#ifndef VG3_HOST_TMX_TILESET_H
#define VG3_HOST_TMX_TILESET_H

#include "host/level/rules.h"
#include "host/level/tmx_object.h"

/* One of the objects that a tile in a tile layer spawns. */
struct cell_spawn {
    struct blueprint *blueprint;
    struct vg3_rect rect; /* in the cell 0,0 */
    struct cell_spawn *next;
};

/* What a `<tile>` says beyond its picture. */
struct tile_traits {
    const char *type;
    struct properties properties;
    struct object *shapes;
    size_t shape_count;
    struct location location;
    const struct saved_error *error; /* why its own picture is missing */
    /* By flips, for the layer that last used them. */
    struct known_spawns {
        const struct layer *layer;
        const struct cell_spawn *first;
    } cell_spawns[1 << (32 - FLIP_SHIFT)];
};

/* `rules` are those of the tile's layer. */
static inline struct subject vg3_tmx_tile_subject(const struct tile *tile, uint64_t rules)
{
    const struct tile_traits *traits = tile->traits;
    if (!traits) {
        return (struct subject){.class = "", .tile = tile, .rules = rules};
    }
    return (struct subject){.class = traits->type,
                            .tile = tile,
                            .properties = traits->properties,
                            .has_shapes = traits->shape_count > 0,
                            .rules = rules,
                            .location = traits->location};
}

/* Returns the tileset that a `<tileset>` holds or names. */
const struct tileset *vg3_tmx_tileset(struct tmx *tmx, const struct node *node);

/* Reads the `<tileset>` children of the map, and numbers their tiles. */
void vg3_tmx_number_tiles(struct tmx *tmx, const struct node *root);

/* Returns the tile with a gid, without flips, among tilesets that are in the order of their gids.
 * That is NULL if its tileset lacks it. If its file is missing, the reading ends. */
const struct tile *vg3_tmx_find_tile(struct reader *reader, const struct gid_range *ranges,
                                     size_t count, uint32_t gid);

#endif
