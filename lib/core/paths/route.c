#include "core/paths/route.h"

#include "core/paths/path_cache.h"

/* Chooses the spot with the shortest way among those near that the mover can get into directly. */
static void join_from_astray(struct route *route, uint32_t limit)
{
    struct path_map *map = route->field->map;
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
                *route =
                    (struct route){route->field, route->mover, {column, row}, index, length, true};
            }
        }
    }
}

bool vg3_begin_route(struct route *route, const struct type *type, struct box mover,
                     const struct vg3_goal *goal)
{
    if (UNLIKELY(!goal || goal->range < 0)) {
        goal ? vg3_set_error(EINVAL, "the goal's range is %d; pass 0 or more", goal->range)
             : vg3_set_error(IS_NULL("goal"));
        return false;
    }
    if (!(route->field = vg3_field_for(type, mover, goal))) {
        return false;
    }
    struct path_map *map = route->field->map;
    const uint32_t limit = goal->range == 0 || goal->range > 2 * VGAG3_MAX_CELLS
                               ? UNREACHED
                               : (uint32_t)goal->range * STRAIGHT_LENGTH;
    route->mover = mover;
    route->is_astray = !box_contains(map->grid->box, mover);
    if (LIKELY(!route->is_astray)) {
        route->spot[X] = cell_of_pixel(map->grid, X, mover.lo[X]);
        route->spot[Y] = cell_of_pixel(map->grid, Y, mover.lo[Y]);
        route->index = spot_index(map, route->spot[X], route->spot[Y]);
        route->is_astray = (spot_bits(map, route->index) & ALL_EXITS) != ALL_EXITS &&
                           !vg3_is_in_free_spots(map, mover);
    }
    if (UNLIKELY(route->is_astray)) {
        join_from_astray(route, limit);
    } else {
        route->length = length_from(route->field, route->index, limit);
    }
    return true;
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
