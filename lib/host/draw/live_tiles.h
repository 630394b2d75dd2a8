/* Finding the instances in view that were spawned from tiles, and the picture of each. */
#ifndef VG3_LIVE_TILES_H
#define VG3_LIVE_TILES_H

#include "host/draw/scenery_view.h"
#include "host/draw/seen_list.h"
#include "host/level/tile_map.h"

/* A tile that has spawned an instance. Its picture is drawn where that is, while it lives. */
struct live_tile {
    const struct placement *placement;
    struct vector moved; /* since it was spawned */
    bool drawn;
};

/* The same for an instance from a save, whose tile has since been erased, moved or replaced;
 * and for a cell of a tile grid. */
struct unplaced_tile {
    const struct tile *tile;
    const struct layer *layer; /* NULL if that is gone too */
    struct tile_picture picture;
    struct fine_point at; /* the instance's corner */
};

struct live_tiles {
    const struct vg3_level *level;
    struct hash_table by_origin;
    struct hash_table gids; /* by the tile's key; empty until it is needed */
    struct seen_list in_view;
    ARRAY(struct lag) lags;         /* of those */
    size_t next_placed;             /* after the one that was found last */
    ARRAY(struct live_tile) placed; /* by layer and cell */
    ARRAY(struct unplaced_tile) unplaced;
};

/* `level` is a Tiled map. The caller frees `live`, after a failure too. */
int vg3_live_tiles_init(struct live_tiles *live, const struct vg3_level *level);
void vg3_live_tiles_free(struct live_tiles *live);

/* Fills `placed` and `unplaced`. Without memory for all, some are left out. */
void vg3_live_tiles_find(struct live_tiles *live, const struct vg3_scenery_view *view);

/* Returns NULL if the cell has no instance in view. `placed` must not be empty. */
struct live_tile *vg3_live_tile_at(struct live_tiles *live, const struct layer *layer,
                                   struct vg3_point cell);

#endif
