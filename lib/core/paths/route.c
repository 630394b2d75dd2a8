#include "core/paths/route.h"

/* How good a free spot is to begin with; lower is better. Best are those of an outlying target that
 * the mover can reach directly, the nearest first, so that it never turns back from a last leg. */
static int64_t rank_of(const struct route *route, int32_t column, int32_t row, uint32_t limit)
{
    struct flow_field *field = route->field;
    const struct path_map *map = route->map;
    const struct box from = route->mover;
    const uint32_t index = spot_index(map, column, row);
    if (length_so_far(field, index) == 0) {
        const struct box target = target_from(field, index);
        const struct box to = box_reaching(from, target);
        if (!box_overlaps(spot_box(map, column, row), target) &&
            vg3_meets_no_wall(map->tree, &map->walls, from, to)) {
            return INT64_MIN + llabs((int64_t)to.lo[X] - from.lo[X]) +
                   llabs((int64_t)to.lo[Y] - from.lo[Y]);
        }
    }
    const uint32_t length = route->is_astray ? length_from(field, index, limit) : UNREACHED;
    return length < route->length && vg3_meets_no_wall(map->tree, &map->walls, from,
                                                       box_inside(from, spot_box(map, column, row)))
               ? length
               : UNREACHED;
}

void vg3_choose_first_spot(struct route *route, uint32_t limit)
{
    struct path_map *map = route->map;
    struct box near;
    for (enum axis axis = X; axis <= Y; axis++) {
        near.lo[axis] = route->mover.lo[axis] - cell_side(map->grid, axis);
        near.hi[axis] = route->mover.lo[axis] + 2 * cell_side(map->grid, axis);
    }
    if (!box_overlaps(near, map->grid->box)) {
        return;
    }
    const struct box spots = cells_under(map->grid, near);
    int64_t best = UNREACHED;
    for (int32_t row = spots.lo[Y]; row <= spots.hi[Y]; row++) {
        for (int32_t column = spots.lo[X]; column <= spots.hi[X]; column++) {
            const uint32_t index = spot_index(map, column, row);
            const int64_t rank = spot_bits(map, index) & SPOT_FREE
                                     ? rank_of(route, column, row, MIN(limit, route->length))
                                     : UNREACHED;
            if (rank < best) {
                best = rank;
                route->spot[X] = column;
                route->spot[Y] = row;
                route->index = index;
                route->length = length_so_far(route->field, index);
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
