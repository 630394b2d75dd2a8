/* VG3_path: a flow field's way from one place, as few straight legs. */
#include "core/paths/route.h"
#include "core/query/query.h"

struct legs {
    struct vg3_point *points;
    int capacity, count;
    struct box mover; /* at the end of the last one */
};

static void add_leg(struct legs *legs, struct box end)
{
    if (memcmp(&end, &legs->mover, sizeof end) == 0 && legs->count > 0) {
        return;
    }
    if (legs->count < legs->capacity) {
        legs->points[legs->count] = (struct vg3_point){end.lo[X], end.lo[Y]};
    }
    legs->count++;
    legs->mover = end;
}

/* Grows a box of free spots to hold one more, which is next to it or in it. Returns false if that
 * takes in a spot that is not free. */
static bool grow(struct path_map *map, struct box *spots, const int32_t spot[2])
{
    for (enum axis axis = X; axis <= Y; axis++) {
        if (spot[axis] < spots->lo[axis] || spot[axis] > spots->hi[axis]) {
            struct box strip = *spots;
            strip.lo[axis] = strip.hi[axis] = spot[axis];
            if (!vg3_are_spots_free(map, strip)) {
                return false;
            }
            *spots = box_union(*spots, strip);
        }
    }
    return true;
}

static struct box only(const int32_t spot[2])
{
    return (struct box){{spot[X], spot[Y]}, {spot[X], spot[Y]}};
}

/* Adds the legs to the last spot of a route. A leg is as long as the box round it is free. */
static void follow(struct route *route, struct legs *legs)
{
    struct path_map *map = route->map;
    const struct box first = spot_box(map, route->spot[X], route->spot[Y]);
    if (!box_contains(first, legs->mover)) {
        add_leg(legs, box_inside(legs->mover, first));
    }
    struct box spots = only(route->spot);
    while (length_so_far(route->field, route->index) > 0) {
        const int8_t *step = direction_steps[route->field->flows[route->index].direction];
        const int32_t next[2] = {route->spot[X] + step[X], route->spot[Y] + step[Y]};
        if (grow(map, &spots, next)) {
            memcpy(route->spot, next, sizeof next);
            route->index = spot_index(map, next[X], next[Y]);
        } else {
            add_leg(legs, box_inside(legs->mover, spot_box(map, route->spot[X], route->spot[Y])));
            spots = only(route->spot);
        }
    }
}

int VG3_path(struct vg3_ofunc *ofstruct, const char *oid, struct vg3_rect from,
             const struct vg3_goal *goal, struct vg3_point *points, int capacity)
{
    const struct type *type = check_world(ofstruct) ? type_named(ofstruct, "oid", oid) : NULL;
    if (!type || !vg3_check_capacity("points", points, capacity)) {
        return -1;
    }
    if (!rect_is_valid(from, 0)) {
        return vg3_refuse_rect("from", from);
    }
    struct route route;
    if (!begin_route(&route, type, box_of(from), goal)) {
        return -1;
    }
    if (route.length == UNREACHED) {
        return 0;
    }
    const struct path_map *map = route.map;
    const struct box target = target_from(route.field, route.index);
    struct legs legs = {points, capacity, 0, route.mover};
    const struct box reaching = box_reaching(route.mover, target);
    if (box_overlaps(route.mover, target) ||
        (route.length == 0 && vg3_meets_no_wall(map->tree, &map->walls, route.mover, reaching))) {
        add_leg(&legs, reaching);
        return legs.count;
    }
    follow(&route, &legs);
    const struct box last = spot_box(map, route.spot[X], route.spot[Y]);
    if (!box_contains(last, legs.mover)) {
        add_leg(&legs, box_inside(legs.mover, last));
    }
    while (!box_overlaps(legs.mover, target)) {
        add_leg(&legs, vg3_last_leg(map, legs.mover, last, target));
    }
    return legs.count;
}
