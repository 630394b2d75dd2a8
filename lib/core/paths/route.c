#include "core/paths/route.h"

/* A mover chooses among so many columns and rows of spots. */
enum { NEAR_SIDE = 4 };

/* The spots near a mover, and the boxes that it sweeps on its way into each. */
struct ways_in {
    struct box mover, spots;
    struct box swept[NEAR_SIDE]; /* by column on x, and by row on y */
    unsigned blocked[NEAR_SIDE]; /* by row, a bit for each column */
};

static bool block_ways(struct item *wall, void *context)
{
    struct ways_in *ways = context;
    unsigned columns = 0;
    for (int at = 0; at < NEAR_SIDE; at++) {
        columns |= (unsigned)(box_shared(wall->box, ways->swept[at], X) >= 0) << at;
    }
    columns &= box_overlaps(wall->box, ways->mover) ? 0 : ~0U;
    for (int at = 0; at < NEAR_SIDE; at++) {
        ways->blocked[at] |= columns & -(unsigned)(box_shared(wall->box, ways->swept[at], Y) >= 0);
    }
    return true;
}

/* As vg3_meets_no_wall for each of the ways, with one search. */
static void find_blocked_ways(struct ways_in *ways, const struct path_map *map)
{
    const struct box spots = ways->spots;
    for (int at = 0; at < NEAR_SIDE; at++) {
        const struct box spot =
            spot_box(map, MIN(spots.lo[X] + at, spots.hi[X]), MIN(spots.lo[Y] + at, spots.hi[Y]));
        ways->swept[at] = box_union(ways->mover, box_inside(ways->mover, spot));
    }
    vg3_search_walls(map->tree, &map->walls, box_union(ways->swept[0], ways->swept[NEAR_SIDE - 1]),
                     block_ways, ways);
}

/* How good a free spot is to begin with; lower is better. Best are those of an outlying target that
 * the mover can reach directly, the nearest first, so that it never turns back from a last leg. */
static int64_t rank_of(const struct route *route, int32_t column, int32_t row, uint32_t limit,
                       bool is_blocked)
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
    const uint32_t length =
        route->is_astray && !is_blocked ? length_from(field, index, limit) : UNREACHED;
    return length < route->length ? length : UNREACHED;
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
    struct ways_in ways = {.mover = route->mover, .spots = spots};
    if (route->is_astray) {
        find_blocked_ways(&ways, map);
    }
    int64_t best = UNREACHED;
    for (int32_t row = spots.lo[Y]; row <= spots.hi[Y]; row++) {
        for (int32_t column = spots.lo[X]; column <= spots.hi[X]; column++) {
            const uint32_t index = spot_index(map, column, row);
            const int64_t rank =
                spot_bits(map, index) & SPOT_FREE
                    ? rank_of(route, column, row, MIN(limit, route->length),
                              ways.blocked[row - spots.lo[Y]] >> (column - spots.lo[X]) & 1)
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
