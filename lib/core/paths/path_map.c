#include "core/paths/path_map.h"

enum { BLOCK_SIDE = 16 };

static size_t blocks_along(int32_t cells)
{
    return (size_t)(cells - 1) / BLOCK_SIDE + 1;
}

struct path_map *vg3_path_map_new(const struct grid *grid, const int32_t span[2],
                                  const struct type_set *walls)
{
    const struct registry *registry = grid->world->registry;
    struct path_map *map = calloc(1, sizeof *map);
    if (!map || !(map->spots = calloc(cell_count(grid), sizeof *map->spots)) ||
        !ARRAY_RESERVE(map->known_blocks,
                       blocks_along(grid->view.columns) * blocks_along(grid->view.rows)) ||
        !ARRAY_RESERVE(map->wall_types, registry->types.count)) {
        vg3_path_map_free(map);
        return FAIL_NULL(NO_MEMORY);
    }
    map->grid = grid;
    map->tree = main_tree(grid->world);
    map->walls = *walls;
    memcpy(map->span, span, sizeof map->span);
    for (size_t at = 0; at < DIRECTION_COUNT; at++) {
        map->neighbours[at] = direction_steps[at][Y] * grid->view.columns + direction_steps[at][X];
    }
    for (size_t at = 0; at < registry->types.count; at++) {
        if (has_type(walls, registry->types.items[at])) {
            ARRAY_PUSH(map->wall_types, watch_of(map->tree, registry->types.items[at]));
        }
    }
    return map;
}

void vg3_path_map_free(struct path_map *map)
{
    if (map) {
        free(map->spots);
        free(map->known_blocks.items);
        free(map->wall_types.items);
        free(map);
    }
}

/* The columns and rows of the block that holds a spot. */
static struct box block_around(const struct path_map *map, uint32_t index)
{
    const int32_t column = (int32_t)index % map->grid->view.columns & -BLOCK_SIDE;
    const int32_t row = (int32_t)index / map->grid->view.columns & -BLOCK_SIDE;
    return box_common(box_of((struct vg3_rect){column, row, BLOCK_SIDE, BLOCK_SIDE}),
                      all_cells(map->grid));
}

void vg3_forget_spots(struct path_map *map)
{
    while (map->known_blocks.count > 0) {
        const struct vg3_rect block =
            rect_of(block_around(map, map->known_blocks.items[--map->known_blocks.count]));
        for (int32_t row = block.y; row < block.y + block.h; row++) {
            memset(&map->spots[spot_index(map, block.x, row)], 0,
                   (size_t)block.w * sizeof *map->spots);
        }
    }
    map->edition++;
}

struct box vg3_spots_over(const struct path_map *map, struct box box)
{
    if (!box_overlaps(map->grid->box, box)) {
        return (struct box){{0, 0}, {-1, -1}};
    }
    struct box spots = cells_under(map->grid, box);
    for (enum axis axis = X; axis <= Y; axis++) {
        spots.lo[axis] = MAX(0, spots.lo[axis] - (map->span[axis] - 1));
    }
    return spots;
}

/* The spots of a block and of the ring round it, a bit for each. */
struct block {
    const struct path_map *map;
    struct box ring;
    uint32_t in_grid[BLOCK_SIDE + 2];
    uint32_t filled[BLOCK_SIDE + 2];     /* by a plain cell, in a map whose spots are cells */
    uint32_t overlapped[BLOCK_SIDE + 2]; /* by any other wall */
};

static void add_spots(const struct block *block, uint32_t *rows, struct box spots)
{
    spots = box_shifted(box_common(spots, block->ring), -block->ring.lo[X], -block->ring.lo[Y]);
    for (int32_t row = spots.lo[Y]; row <= spots.hi[Y] && spots.lo[X] <= spots.hi[X]; row++) {
        rows[row] |= (UINT32_C(2) << spots.hi[X]) - (UINT32_C(1) << spots.lo[X]);
    }
}

static bool mark_wall(struct item *item, void *context)
{
    struct block *block = context;
    const struct path_map *map = block->map;
    const struct entry *entry = entry_of(item);
    const struct box spots = vg3_spots_over(map, item->box);
    const bool fills_spot = map->span[X] * map->span[Y] == 1 &&
                            entry->id - map->grid->view.first_id < cell_count(map->grid) &&
                            has_box_shape(entry->object) &&
                            box_contains(item->box, spot_box(map, spots.lo[X], spots.lo[Y]));
    add_spots(block, fills_spot ? block->filled : block->overlapped, spots);
    return true;
}

/* These two take rows of a block, shifted so that the spot's column is in bit 1. */
static unsigned filled_corners(uint32_t above, uint32_t below)
{
    return (FILLED_CORNER << STRAIGHT_COUNT) *
           ((below >> 2 & 1) | (above & 1) << 1 | (above & 4) | (below & 1) << 3);
}

static uint16_t bits_of_spot(uint32_t above, uint32_t level, uint32_t below)
{
    if (!(level & 2)) {
        return SPOT_KNOWN;
    }
    const uint32_t up = above & level & -(above >> 1 & 1);
    const uint32_t down = below & level & -(below >> 1 & 1);
    return (uint16_t)(SPOT_KNOWN | SPOT_FREE | (level >> 2 & 1) | (level & 1) << 1 |
                      (down & 2) << 1 | (up & 2) << 2 | (down & 4) << 2 | (up & 1) << 5 |
                      (up & 4) << 4 | (down & 1) << 7);
}

uint16_t vg3_work_out_spot(struct path_map *map, uint32_t index)
{
    const struct grid *grid = map->grid;
    const struct box spots = block_around(map, index);
    struct block block = {
        .map = map,
        .ring = {{spots.lo[X] - 1, spots.lo[Y] - 1}, {spots.hi[X] + 1, spots.hi[Y] + 1}}};
    struct box in_grid = all_cells(grid);
    struct box pixels;
    for (enum axis axis = X; axis <= Y; axis++) {
        const int32_t last = MIN(block.ring.hi[axis] + map->span[axis] - 1, in_grid.hi[axis]);
        pixels.lo[axis] = pixel_of_cell(grid, axis, MAX(block.ring.lo[axis], 0));
        pixels.hi[axis] = pixel_of_cell(grid, axis, last + 1) - 1;
        in_grid.hi[axis] -= map->span[axis] - 1;
    }
    add_spots(&block, block.in_grid, in_grid);
    vg3_search_walls(map->tree, &map->walls, pixels, mark_wall, &block);
    uint32_t open[BLOCK_SIDE + 2];
    uint32_t plain[BLOCK_SIDE + 2];
    for (size_t y = 0; y < BLOCK_SIDE + 2; y++) {
        open[y] = block.in_grid[y] & ~(block.filled[y] | block.overlapped[y]);
        plain[y] = map->span[X] * map->span[Y] == 1 ? block.in_grid[y] & ~block.overlapped[y] : 0;
    }
    for (int32_t y = 0; y <= spots.hi[Y] - spots.lo[Y]; y++) {
        uint16_t *row = &map->spots[spot_index(map, spots.lo[X], spots.lo[Y] + y)];
        for (int32_t x = 0; x <= spots.hi[X] - spots.lo[X]; x++) {
            const bool is_plain = ((plain[y] & plain[y + 1] & plain[y + 2]) >> x & 7) == 7;
            row[x] = (uint16_t)(bits_of_spot(open[y] >> x, open[y + 1] >> x, open[y + 2] >> x) |
                                filled_corners(block.filled[y] >> x, block.filled[y + 2] >> x) |
                                (is_plain ? PLAIN_WALLS : 0));
        }
    }
    ARRAY_PUSH(map->known_blocks, index);
    return map->spots[index];
}

bool vg3_are_spots_free(struct path_map *map, struct box spots)
{
    for (int32_t row = spots.lo[Y]; row <= spots.hi[Y]; row++) {
        for (int32_t column = spots.lo[X]; column <= spots.hi[X]; column++) {
            if (!(spot_bits(map, spot_index(map, column, row)) & SPOT_FREE)) {
                return false;
            }
        }
    }
    return true;
}

bool vg3_is_in_free_spots(struct path_map *map, struct box box)
{
    if (!box_contains(map->grid->box, box)) {
        return false;
    }
    struct box spots = cells_under(map->grid, box);
    spots.hi[X] -= map->span[X] - 1;
    spots.hi[Y] -= map->span[Y] - 1;
    return vg3_are_spots_free(map, spots);
}
