#include "core/paths/route.h"

void vg3_join_from_astray(struct route *route, uint32_t limit)
{
    struct path_map *map = route->map;
    struct box near;
    for (enum axis axis = X; axis <= Y; axis++) {
        near.lo[axis] = route->mover.lo[axis] - cell_side(map->grid, axis);
        near.hi[axis] = route->mover.lo[axis] + 2 * cell_side(map->grid, axis);
    }
    route->length = UNREACHED;
    if (!box_overlaps(near, map->grid->box)) {
        return;
    }
    const struct box spots = cells_under(map->grid, near);
    for (int32_t row = spots.lo[Y]; row <= spots.hi[Y]; row++) {
        for (int32_t column = spots.lo[X]; column <= spots.hi[X]; column++) {
            const uint32_t index = spot_index(map, column, row);
            if (!(spot_bits(map, index) & SPOT_FREE) ||
                !vg3_meets_no_wall(map->tree, &map->walls, route->mover,
                                   box_inside(route->mover, spot_box(map, column, row)))) {
                continue;
            }
            const uint32_t length = length_from(route->field, index, MIN(limit, route->length));
            if (length < route->length) {
                route->spot[X] = column;
                route->spot[Y] = row;
                route->index = index;
                route->length = length;
            }
        }
    }
}

struct box vg3_last_leg(const struct path_map *map, struct box mover, struct box spot,
                        struct box target)
{
    const struct box reaching = box_reaching(mover, target);
    if (vg3_meets_no_wall(map->tree, &map->walls, mover, reaching)) {
        return reaching;
    }
    return box_contains(spot, mover) ? box_inside(reaching, spot) : box_inside(mover, spot);
}
