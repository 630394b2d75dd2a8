/* Where a mover fits among its walls, on the cells of one grid.
 *
 * A mover spans so many whole cells on each axis. A spot is such a span, named by its top left
 * cell, and is free if it lies in the grid and no wall overlaps it. A mover whose corner is in a
 * cell covers at least the spot of that cell, so the free spots connect exactly as its places do.
 *
 * Spots are worked out in blocks, when they are first read. */
#ifndef VG3_PATH_MAP_H
#define VG3_PATH_MAP_H

#include "core/paths/walls.h"

/* The neighbours of a spot, the straight ones first. A direction and its opposite differ in bit 0.
 */
enum { DIRECTION_COUNT = 8, STRAIGHT_COUNT = 4 };

static const int8_t direction_steps[DIRECTION_COUNT][2] = {{1, 0}, {-1, 0},  {0, 1},  {0, -1},
                                                           {1, 1}, {-1, -1}, {1, -1}, {-1, 1}};

/* A spot's bits. It has an exit in a direction if all the spots of that move are free. */
enum { ALL_EXITS = 0xff, SPOT_FREE = 0x100, SPOT_KNOWN = 0x200 };

/* A spot of one cell has plain walls if each cell round it is either free, or filled by a plain box
 * of this grid and overlapped by no other wall. It then tells which of its corners are filled. */
enum {
    FILLED_CORNER = 0x40 /* shifted by the direction */,
    FILLED_CORNERS = 0xf0 * FILLED_CORNER,
    PLAIN_WALLS = 0x4000
};

struct path_map {
    const struct grid *grid;
    int32_t span[2];
    int32_t neighbours[DIRECTION_COUNT]; /* what each direction adds to a spot's index */
    uint16_t *spots;
    ARRAY(uint32_t) known_blocks; /* the first spot of each; there is room for all */

    struct vg3_quadtree *tree;
    ARRAY(struct type_watch) wall_types;
    uint64_t wall_changes; /* as of when the known spots were worked out */
    uint32_t removed_wall; /* the id of one that was hidden then, or 0 */
    uint64_t edition;      /* rises when they are forgotten */
    struct type_set walls;
};

/* Sets ENOMEM where it returns NULL. */
struct path_map *vg3_path_map_new(const struct grid *grid, const int32_t span[2],
                                  const struct type_set *walls);
void vg3_path_map_free(struct path_map *map);

void vg3_forget_spots(struct path_map *map);
uint16_t vg3_work_out_spot(struct path_map *map, uint32_t index);

/* Forgets the spots if a wall has changed. */
static inline void renew_path_map(struct path_map *map)
{
    const struct entry *removed = map->tree->removed;
    const uint32_t removed_wall =
        UNLIKELY(removed) && has_type(&map->walls, removed->layer->type) ? removed->id : 0;
    uint64_t changes = 0;
    for (size_t at = 0; at < map->wall_types.count; at++) {
        changes += changes_of(map->wall_types.items[at]);
    }
    if (UNLIKELY(changes != map->wall_changes || removed_wall != map->removed_wall)) {
        map->wall_changes = changes;
        map->removed_wall = removed_wall;
        vg3_forget_spots(map);
    }
}

static inline uint32_t spot_index(const struct path_map *map, int32_t column, int32_t row)
{
    return (uint32_t)(row * map->grid->view.columns + column);
}

/* The pixels of a spot. */
static inline struct box spot_box(const struct path_map *map, int32_t column, int32_t row)
{
    return (struct box){{pixel_of_cell(map->grid, X, column), pixel_of_cell(map->grid, Y, row)},
                        {pixel_of_cell(map->grid, X, column + map->span[X]) - 1,
                         pixel_of_cell(map->grid, Y, row + map->span[Y]) - 1}};
}

static inline unsigned spot_bits(struct path_map *map, uint32_t index)
{
    return LIKELY(map->spots[index]) ? map->spots[index] : vg3_work_out_spot(map, index);
}

static inline struct box widened_by_cells(const struct path_map *map, struct box box, int32_t cells)
{
    for (enum axis axis = X; axis <= Y; axis++) {
        box.lo[axis] -= cells * cell_side(map->grid, axis);
        box.hi[axis] += cells * cell_side(map->grid, axis);
    }
    return box;
}

/* The spots that overlap a box, which may be none. */
struct box vg3_spots_over(const struct path_map *map, struct box box);

/* Whether all the spots in these columns and rows, which lie in the grid, are free. */
bool vg3_are_spots_free(struct path_map *map, struct box spots);

/* Whether a box that is at least the mover's size lies in cells that no wall overlaps. */
bool vg3_is_in_free_spots(struct path_map *map, struct box box);

#endif
